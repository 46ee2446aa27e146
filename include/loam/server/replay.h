/* Recordings: a snapshot of the core, then its inputs, with a hash of what each did. */
#ifndef LOAM_SERVER_REPLAY_H
#define LOAM_SERVER_REPLAY_H

#include "loam/server/core.h"

typedef struct Recorder Recorder;

/* In ticks. A longer silence in a recording is damage. */
enum { LONGEST_DIGEST_GAP = 10000000 };

/* Makes the file, or adds to the recording that it is, starting with a snapshot. Call it before
 * anyone joins. */
Recorder *recorder_open(const char *path, Core *core, int64_t digest_every, Buf *error);
/* In place of core_apply. */
InputResult recorder_apply(Recorder *recorder, const Input *input, Buf *reason);
/* Writes what is waiting. After a failure it logs that, and records no more. */
void recorder_flush(Recorder *recorder);
/* Ends with a digest. The store must commit nothing afterwards. Accepts NULL. */
void recorder_close(Recorder *recorder);

/* Runs a recording again on a world. Appends what was replayed; or, returning false, the first tick
 * that differs or why it could not be run. Faults in the world go to `faults`. */
bool replay_conform(const char *world, const char *lib, const char *recording, Faults *faults,
                    Buf *verdict);

#endif
