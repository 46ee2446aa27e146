/* Saving. A commit's effects go to the journal; a checkpoint folds the journal into SQLite, off
 * the loop; and a boot folds what is left, then loads the database. It runs no game logic.
 *
 * Objects of an on_demand kind are records. Each has a row in its kind's own table, is saved with
 * what it holds but without its holder, and is loaded only when it is asked for. */
#ifndef LOAM_PERSIST_H
#define LOAM_PERSIST_H

#include "loam/base/settings.h"
#include "loam/base/worker.h"
#include "loam/store.h"

typedef struct Persist Persist;

/* Makes the folder if need be, locks it, migrates its database and folds its journal. Borrows the
 * settings. `bench` is refused on data that was last opened without it. A failure destroys
 * nothing, and `error` says what to do. */
Persist *persist_open(const char *folder, const Settings *settings, bool bench, Mailbox *mailbox,
                      Buf *error);
/* Finishes its workers' jobs, writes what is pending and checkpoints; false if that failed. Frees
 * it either way. Call it before store_free, and commit nothing afterwards. */
bool persist_close(Persist *persist, Buf *error);

/* `loam fold`: brings the database of a stopped server up to date. `commits` counts what it took
 * from the journal. It needs no world. */
bool persist_fold(const char *folder, int64_t *commits, Buf *error);

/* A descriptor that outlives an exec, and holds the folder's lock until it too is closed. */
int persist_share_lock(const Persist *persist);

/* Loads all that is not a record or inside one into a store that has kinds and templates but no
 * objects, and from then on journals the store's commits. What has lost its template gets a
 * stand-in; that and every other oddity is kept, and logged as a warning. */
bool persist_load(Persist *persist, Store *store, Buf *error);

/* The three below block, and are for boot: after persist_load, before the first commit. */

/* Copies the game into a new folder under DATA/backups, usable as --data, and names it. */
bool persist_backup(Persist *persist, Buf *path, Buf *error);
/* Whether an admin has changed a row since a server last ran on this data. Later boots say so too,
 * until a checkpoint after the first persist_flush: so commit what follows from it before that. */
bool persist_was_edited(const Persist *persist);
/* The sum of a whole-number column over all the records of a kind. */
int64_t persist_total(Persist *persist, const char *kind, const char *column);

/* Writes the commits since the last call to the journal, with one write, and starts any fsync or
 * checkpoint that is due. Call it every turn of the loop, at least ten times a second. Returns NULL
 * when replies may leave. Otherwise it returns why not, and a later call tries again. */
const char *persist_flush(Persist *persist, Millis now);

/* Checkpoints all that is committed by now, starting at the next persist_flush. `done` is called
 * from the mailbox (or by persist_close), with NULL or with why it failed. */
typedef void CheckpointDone(void *context, const char *failure);
void persist_checkpoint(Persist *persist, CheckpointDone *done, void *context);

typedef struct {
    int64_t journal_bytes; /* Not yet folded. */
    Millis sync_lag;       /* The age of the oldest write that a power cut could still lose. */
    int64_t checkpoints;
    Millis last_checkpoint_took;
    int64_t resting_records; /* Unloaded, and held in memory until a checkpoint has them. */
} PersistStats;

PersistStats persist_stats(const Persist *persist, Millis now);

/* ---- Records ---- */

/* All that stays in memory of a record that is not loaded. The index follows commits, and an
 * entry is borrowed until the next one. */
typedef struct RecordName {
    ObjectId id;
    ObjectId owner;                /* A character's account; otherwise 0. */
    struct RecordName *next_owned; /* The owner's next record, by rising id. */
    char *name;
} RecordName;

/* By its F_NAME, in any ASCII letter case. NULL if there is none. */
const RecordName *persist_find(const Persist *persist, const char *kind, const char *name);
const RecordName *persist_first_owned(const Persist *persist, ObjectId owner);

typedef struct SavedRecord SavedRecord;

/* Reads a record off the loop. `done` is called once, always later, from the mailbox, with no
 * transaction open. It gets NULL if the record cannot be read (the cause is logged), and
 * otherwise a record that is up to date at that moment and lasts until it returns. */
typedef void FetchDone(void *context, const SavedRecord *record);
void persist_fetch(Persist *persist, ObjectId id, FetchDone *done, void *context);
/* Blocks until each fetch is delivered. It is for boot. */
void persist_await_fetches(Persist *persist);
/* In a transaction: loads the record and its contents, in no holder, unless it is in the store
 * already. Returns it either way. store_unload puts it away again. It must not have been unloaded
 * in this same transaction, nor destroyed since the fetch was delivered. */
Object *persist_restore(Persist *persist, const SavedRecord *record);

/* ---- Rows: a list of records' fields, each with its "id", the newest first ---- */

/* All of a kind, or NULL. It blocks, and is for boot, like persist_total. */
json_t *persist_new_rows(Persist *persist, const char *kind, Buf *error);

/* Off the loop, and after a checkpoint: the newest of a kind whose text columns, read in order with
 * spaces between, hold the words in any ASCII letter case. `done` is called once, always later,
 * with rows that last until it returns, or with NULL and why it failed. */
typedef void SearchDone(void *context, const json_t *rows, const char *failure);
void persist_search(Persist *persist, const char *kind, const char *words, int64_t most,
                    SearchDone *done, void *context);

#endif
