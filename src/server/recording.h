/* What the writer and the reader of recordings share. A recording is lines of JSON:
 *
 *     {"recording":1,"tick":0,"next_id":9,"random":..,"settings":{..}}    begins a run
 *     {"object":7,"kind":..,"template":..,"holder":..,"position":..,"fields":{..}}
 *     {"tick":3,"input":"line","who":8,"text":"look","effects":..}
 *     {"tick":600,"digest":..}
 *
 * Objects come before the input that needs them: the world at the start, and a character before
 * it joins. A tick that did nothing has no line. */
#ifndef LOAM_SERVER_RECORDING_H
#define LOAM_SERVER_RECORDING_H

#include "loam/server/replay.h"

enum { RECORDING_FORMAT = 1 };

#define RECORDING_START "{\"recording\":"

/* By InputKind, then NULL. */
extern const char *const input_names[];

/* Hashes what the core does and is. No hash depends on the order of a list that has none. */
typedef struct {
    Core *core;
    uint64_t effects;
    Buf text;
} Fingerprints;

/* Listens to the store from now on. */
void fingerprints_start(Fingerprints *prints, Core *core);
/* Applies an input, and hashes all that it changed, emitted, said and drew. Nothing hashes to 0. */
InputResult fingerprints_apply(Fingerprints *prints, const Input *input, Buf *reason,
                               int64_t *effects);
int64_t fingerprints_digest(Fingerprints *prints);

/* Appends each object of the core that has no holder, oldest first. Accounts are no part of it. */
void core_find_roots(const Core *core, Objects *roots);

#endif
