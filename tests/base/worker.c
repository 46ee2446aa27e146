#include "loam/base/worker.h"
#include "test.h"

#include <poll.h>
#include <pthread.h>
#include <semaphore.h>

typedef struct {
    Job job;
    Mailbox *mailbox;
    Worker *worker;
    sem_t gate;
    pthread_t ran_on, done_on;
    int runs, deliveries, repeats;
    size_t backlogs; /* Summed over the deliveries. */
} Probe;

static void run_probe(Job *job)
{
    Probe *probe = (Probe *)job;
    sem_wait(&probe->gate);
    probe->ran_on = pthread_self();
    probe->runs++;
}

static void finish_probe(Job *job)
{
    Probe *probe = (Probe *)job;
    probe->done_on = pthread_self();
    probe->backlogs += worker_backlog(probe->worker);
    if (probe->deliveries++ < probe->repeats)
        worker_submit(probe->worker, job);
}

/* Its first `passes` runs do not wait at the gate. */
static Probe *start_probe(unsigned passes, int repeats)
{
    Probe *probe = test_keep(mem_new(sizeof *probe));
    *probe = (Probe){{run_probe, finish_probe, NULL}, mailbox_new(&(Buf){0}), .repeats = repeats};
    probe->worker = worker_new(probe->mailbox, WORKER_PROMPT, &(Buf){0});
    sem_init(&probe->gate, 0, passes);
    worker_submit(probe->worker, &probe->job);
    return probe;
}

static void stop_probe(Probe *probe)
{
    worker_free(probe->worker);
    mailbox_free(probe->mailbox);
}

static bool has_mail(const Probe *probe, int timeout)
{
    return poll(&(struct pollfd){mailbox_fd(probe->mailbox), POLLIN, 0}, 1, timeout) == 1;
}

TEST(a_job_runs_elsewhere_and_comes_back_through_the_mailbox)
{
    Probe *probe = start_probe(0, 0);
    mailbox_deliver(probe->mailbox);
    ck_assert(!has_mail(probe, 0) && worker_backlog(probe->worker) == 1);
    sem_post(&probe->gate);
    ck_assert(has_mail(probe, -1) && probe->deliveries == 0);
    mailbox_deliver(probe->mailbox);
    ck_assert(probe->runs == 1 && probe->deliveries == 1 && !has_mail(probe, 0));
    ck_assert(!pthread_equal(probe->ran_on, pthread_self()));
    ck_assert(pthread_equal(probe->done_on, pthread_self()));
    stop_probe(probe);
}

TEST(draining_follows_jobs_that_deliveries_submit)
{
    Probe *probe = start_probe(51, 50);
    worker_drain(probe->worker);
    ck_assert_int_eq(probe->deliveries, 51);
    stop_probe(probe);
    worker_free(NULL);
}

TEST(a_delivered_job_is_no_longer_in_the_backlog)
{
    enum { ROUNDS = 3000 };
    Probe *probe = start_probe(ROUNDS, ROUNDS - 1);
    while (probe->deliveries < ROUNDS && has_mail(probe, -1))
        mailbox_deliver(probe->mailbox);
    ck_assert_int_eq(probe->deliveries, ROUNDS);
    ck_assert_uint_eq(probe->backlogs, 0);
    stop_probe(probe);
}

typedef struct {
    Job job;
    int number, *runs, *deliveries;
} Numbered;

static void run_numbered(Job *job)
{
    Numbered *numbered = (Numbered *)job;
    *numbered->runs += *numbered->runs == numbered->number;
}

static void finish_numbered(Job *job)
{
    Numbered *numbered = (Numbered *)job;
    *numbered->deliveries += *numbered->deliveries == numbered->number;
    free(numbered);
}

TEST(more_jobs_than_a_pipe_holds_run_and_come_back_in_order)
{
    enum { JOBS = 70000 };
    Mailbox *mailbox = mailbox_new(&(Buf){0});
    Worker *worker = worker_new(mailbox, WORKER_BACKGROUND, &(Buf){0});
    int runs = 0, deliveries = 0;
    for (int number = 0; number < JOBS; number++) {
        Numbered *job = mem_new(sizeof *job);
        *job = (Numbered){{run_numbered, finish_numbered, NULL}, number, &runs, &deliveries};
        worker_submit(worker, &job->job);
    }
    worker_free(worker);
    ck_assert(runs == JOBS && deliveries == JOBS);
    mailbox_free(mailbox);
}
