/* The journal's reader. It tells what a crash left unfinished from what was damaged later. */
#ifndef LOAM_PERSIST_SCAN_H
#define LOAM_PERSIST_SCAN_H

#include "frame.h"

#include "loam/base/faults.h"

typedef struct {
    char *path;
    Buf bytes;
    size_t sound_end; /* Of its last frame, or else of its header. */
} Segment;

typedef struct {
    Frame frame;
    const Segment *segment;
    size_t offset;
} FoundFrame;

/* Empty when zeroed. */
typedef struct {
    ARRAY(Segment) segments;
    ARRAY(FoundFrame) frames; /* Those to fold: in order, each once, and with no gap. */
    int64_t last_sequence;    /* The highest that was ever used, as far as anything shows. */
} Scan;

/* Reads the segments numbered below `below`, for the frames after `folded`. Changes no file. */
bool scan_journal(Scan *scan, const char *folder, const Identity *identity, int64_t folded,
                  int64_t below, Faults *notes, Buf *error);
void scan_free(Scan *scan);

#endif
