/* WebSocket frames (RFC 6455), packed and unpacked by wslay. Its context takes 4 KB, so a Framer
 * is only ever given whole frames, and one serves every connection. */
#ifndef LOAM_NET_FRAMES_H
#define LOAM_NET_FRAMES_H

#include "loam/base/buf.h"

#include <wslay/wslay.h>

typedef struct Framer Framer;

typedef struct {
    size_t size; /* Of the head itself. */
    uint64_t payload;
    uint8_t opcode;
    bool last, masked, extended;
} FrameHead;

/* A client's masks the frames that it adds. */
Framer *net_framer_new(bool for_client);
/* Accepts NULL. */
void net_framer_free(Framer *framer);
/* Appends a whole frame. */
void net_framer_add(Framer *framer, Buf *out, uint8_t opcode, const char *payload, size_t length);
/* Appends the payload of exactly one whole frame. False if the frame is malformed. */
bool net_framer_unpack(Framer *framer, Buf *out, const char *frame, size_t length);

/* Looks at the head of the frame that begins the bytes. False until its length has arrived. */
bool net_frame_peek(const char *bytes, size_t length, FrameHead *head);

#endif
