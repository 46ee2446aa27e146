/* The bytes of a segment: a header, then frames. docs/data.md draws both. */
#ifndef LOAM_PERSIST_FRAME_H
#define LOAM_PERSIST_FRAME_H

#include "loam/store/changes.h"

enum { SEGMENT_HEADER_SIZE = 40, FRAME_HEADER_SIZE = 64 };

/* A database's random name. It is also the key of each frame's checksum, so that no text a player
 * types can pass for a frame. */
typedef struct {
    unsigned char bytes[16];
} Identity;

typedef enum { HEADER_OURS, HEADER_BROKEN, HEADER_FOREIGN, HEADER_NEWER } HeaderVerdict;

void segment_header_write(char header[SEGMENT_HEADER_SIZE], const Identity *identity);
HeaderVerdict segment_header_judge(const char *bytes, size_t length, const Identity *identity);

typedef struct {
    size_t size; /* With its header. */
    int64_t sequence;
    int64_t synced; /* The last sequence that was known to be on the disk when this was made. */
    int64_t commits;
    StoreState state;
} Frame;

/* Fills in the header at `bytes`, which the effects follow. */
void frame_write(char *bytes, const Frame *frame, const Identity *identity);
/* False unless a whole, sound frame begins at `bytes`. */
bool frame_read(const char *bytes, size_t length, const Identity *identity, Frame *frame);
/* Whether the bytes are too few for the frame that they begin. */
bool frame_is_cut_short(const char *bytes, size_t length);

#endif
