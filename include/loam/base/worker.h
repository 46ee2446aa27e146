/* Threads for slow work. A job runs on a worker, then comes back through a mailbox to the thread
 * that submitted it. Every function here is for that one thread. */
#ifndef LOAM_BASE_WORKER_H
#define LOAM_BASE_WORKER_H

#include "loam/base/buf.h"

typedef struct Mailbox Mailbox;
typedef struct Worker Worker;

/* Put it first in a struct that holds the job's data. */
typedef struct Job {
    void (*run)(struct Job *job);  /* On the worker, which must not touch the store. */
    void (*done)(struct Job *job); /* In mailbox_deliver. It may free the job. */
    struct Job *next;
} Job;

Mailbox *mailbox_new(Buf *error);
/* Readable when there is something to deliver. */
int mailbox_fd(const Mailbox *mailbox);
/* Calls `done` for each finished job, without waiting. */
void mailbox_deliver(Mailbox *mailbox);
/* Its workers must be freed first. */
void mailbox_free(Mailbox *mailbox);

typedef enum {
    WORKER_PROMPT,    /* It mostly waits for the disk, and someone waits for it. */
    WORKER_BACKGROUND /* It computes, and gives way to the loop. */
} WorkerPace;

/* One thread, which runs its jobs in order. */
Worker *worker_new(Mailbox *mailbox, WorkerPace pace, Buf *error);
void worker_submit(Worker *worker, Job *job);
/* How many jobs have not finished running. */
size_t worker_backlog(Worker *worker);
/* Waits until every job has run, and delivers. */
void worker_drain(Worker *worker);
/* Drains it first. Accepts NULL. */
void worker_free(Worker *worker);

#endif
