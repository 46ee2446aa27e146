#include "loam/base/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    Job *first, *last;
} JobQueue;

struct Mailbox {
    pthread_mutex_t lock;
    JobQueue finished;
    int wake[2];
};

struct Worker {
    Mailbox *mailbox;
    WorkerPace pace;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    JobQueue waiting;
    size_t backlog;
    bool stopping;
    bool submitted_since_drain; /* The submitting thread's own. */
};

static void enqueue(JobQueue *queue, Job *job)
{
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static Job *dequeue(JobQueue *queue)
{
    Job *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}

Mailbox *mailbox_new(Buf *error)
{
    Mailbox *mailbox = mem_new(sizeof *mailbox);
    if (pipe2(mailbox->wake, O_NONBLOCK | O_CLOEXEC) < 0) {
        buf_format(error, "cannot make a pipe: %s", strerror(errno));
        free(mailbox);
        return NULL;
    }
    pthread_mutex_init(&mailbox->lock, NULL);
    return mailbox;
}

int mailbox_fd(const Mailbox *mailbox)
{
    return mailbox->wake[0];
}

static void post(Mailbox *mailbox, Job *job)
{
    pthread_mutex_lock(&mailbox->lock);
    enqueue(&mailbox->finished, job);
    pthread_mutex_unlock(&mailbox->lock);
    /* Only a full pipe refuses this, and a full pipe is readable already. */
    (void)!write(mailbox->wake[1], "", 1);
}

void mailbox_deliver(Mailbox *mailbox)
{
    char wakes[256];
    while (read(mailbox->wake[0], wakes, sizeof wakes) == sizeof wakes)
        continue;
    for (;;) {
        pthread_mutex_lock(&mailbox->lock);
        Job *job = dequeue(&mailbox->finished);
        pthread_mutex_unlock(&mailbox->lock);
        if (!job)
            return;
        job->done(job);
    }
}

void mailbox_free(Mailbox *mailbox)
{
    if (!mailbox)
        return;
    close(mailbox->wake[0]);
    close(mailbox->wake[1]);
    pthread_mutex_destroy(&mailbox->lock);
    free(mailbox);
}

static void *work(void *argument)
{
    Worker *worker = argument;
#ifdef __linux__
    /* Only Linux keeps a priority for each thread; elsewhere this would slow the loop too. */
    if (worker->pace == WORKER_BACKGROUND)
        setpriority(PRIO_PROCESS, (id_t)gettid(), 10);
#endif
    pthread_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        Job *job = dequeue(&worker->waiting);
        if (!job) {
            pthread_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        pthread_mutex_unlock(&worker->lock);
        job->run(job);
        /* Under one lock, so that a job is never both delivered and in the backlog, nor neither. */
        pthread_mutex_lock(&worker->lock);
        worker->backlog--;
        post(worker->mailbox, job);
        pthread_cond_broadcast(&worker->changed);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

Worker *worker_new(Mailbox *mailbox, WorkerPace pace, Buf *error)
{
    Worker *worker = mem_new(sizeof *worker);
    *worker = (Worker){.mailbox = mailbox, .pace = pace};
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);

    /* The thread inherits this mask, so signals go to the loop. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&worker->thread, NULL, work, worker);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure) {
        buf_format(error, "cannot start a thread: %s", strerror(failure));
        free(worker);
        return NULL;
    }
    return worker;
}

void worker_submit(Worker *worker, Job *job)
{
    pthread_mutex_lock(&worker->lock);
    enqueue(&worker->waiting, job);
    worker->backlog++;
    worker->submitted_since_drain = true;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_broadcast(&worker->changed);
}

size_t worker_backlog(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    size_t backlog = worker->backlog;
    pthread_mutex_unlock(&worker->lock);
    return backlog;
}

void worker_drain(Worker *worker)
{
    /* A delivery may submit more. */
    do {
        worker->submitted_since_drain = false;
        pthread_mutex_lock(&worker->lock);
        while (worker->backlog > 0)
            pthread_cond_wait(&worker->changed, &worker->lock);
        pthread_mutex_unlock(&worker->lock);
        mailbox_deliver(worker->mailbox);
    } while (worker->submitted_since_drain);
}

void worker_free(Worker *worker)
{
    if (!worker)
        return;
    worker_drain(worker);
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
    pthread_join(worker->thread, NULL);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}
