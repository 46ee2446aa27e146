#ifndef LOAM_PERSIST_INTERNAL_H
#define LOAM_PERSIST_INTERNAL_H

#include "fold.h"
#include "journal.h"
#include "names.h"

typedef struct {
    CheckpointDone *done;
    void *context;
} Waiter;

typedef ARRAY(Waiter) Waiters;

typedef struct {
    Worker *worker;
    bool running;
    Waiters waiting;                  /* For the next one. */
    int64_t sequence, bytes;          /* How much of the journal is folded. */
    Millis due, retry_at, retry_wait; /* The wait is 0 unless the last one failed. */
    int64_t count;
    Millis took;
} Checkpoints;

typedef struct {
    Worker *worker;
    Sql *sql; /* The worker's. */
    Names names;
    FieldId owner_fields[TABLE_COUNT];
    Map resting;   /* By id: those that were unloaded, until a checkpoint has them. */
    int64_t epoch; /* Rises whenever some stop resting, which makes earlier reads doubtful. */
} Records;

struct Persist {
    char *folder;
    const Settings *settings;
    int lock;
    Sql *sql; /* After boot, the checkpoint worker's. */
    Journal *journal;
    Store *store; /* NULL until it is loaded. */
    bool edited, closing;
    bool playing; /* The loop has turned, so the commits of the boot are in the journal. */
    Millis now;
    Checkpoints checkpoints;
    Records records;
};

/* Takes the lock of a game that is not running, folds its journal, and does the work. */
typedef bool StoppedWork(Sql *sql, const Fold *fold, void *context, Buf *error);
bool persist_while_stopped(const char *folder, StoppedWork *work, void *context, Buf *error);

/* Fills the store and the index of names. */
bool load_world(Persist *persist, Store *store, Buf *error);

/* Before a flush: adds to the journal what a checkpoint that is asked for should include. */
void checkpoints_prepare(Persist *persist);
/* After a flush: starts one, if it is due. */
void checkpoints_consider(Persist *persist);
/* With the workers at rest: ends the journal, and folds all of it on this thread. */
bool checkpoints_finish(Persist *persist, Buf *error);

/* After the journal has the commit. */
void records_follow(Persist *persist, const ChangeSet *changes);
/* Lets go of the images that the database has now. */
void records_folded(Records *records, int64_t sequence);
void records_free(Records *records);

#endif
