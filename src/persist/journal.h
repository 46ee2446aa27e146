/* The journal's writer. It runs on the loop, and leaves each fsync to a worker. */
#ifndef LOAM_PERSIST_JOURNAL_H
#define LOAM_PERSIST_JOURNAL_H

#include "frame.h"

#include "loam/base/worker.h"
#include "loam/store.h"

typedef struct Journal Journal;

/* Starts a segment whose first frame will follow `sequence`. Borrows the folder. */
Journal *journal_open(const char *folder, const Identity *identity, int64_t sequence,
                      Mailbox *mailbox, Buf *error);
/* Writes and syncs what is left, and waits for that. */
bool journal_finish(Journal *journal, Buf *error);
/* Accepts NULL. */
void journal_free(Journal *journal);

void journal_add_commit(Journal *journal, const Store *store, const ChangeSet *changes);
/* Has the next flush save this state, even without a commit. */
void journal_add_state(Journal *journal, StoreState state);
/* As persist_flush. */
const char *journal_flush(Journal *journal, Millis now);

/* The frame that has, or will have, the last thing added. */
int64_t journal_sequence(const Journal *journal);
/* How much has been written since it was opened. */
int64_t journal_bytes(const Journal *journal);
Millis journal_sync_lag(const Journal *journal, Millis now);
/* Why it cannot write or sync just now, or NULL. */
const char *journal_failure(const Journal *journal);

/* False for the moment that the last sealed segment waits for its fsync. */
bool journal_can_seal(const Journal *journal);
/* After a flush with no failure: leaves every frame in segments that will not be written again,
 * and returns a number that all of those are below. 0 if it failed. */
int64_t journal_seal(Journal *journal, Buf *error);

#endif
