#include "loam/net/frames.h"

#include <sodium.h>

enum { LENGTH_IN_2 = 126, LENGTH_IN_8 = 127, MASK_SIZE = 4 };

struct Framer {
    wslay_frame_context_ptr wslay;
    bool for_client;
    Buf *out;
    const char *in;
    size_t in_length;
};

static ssize_t give(const uint8_t *bytes, size_t length, int flags, void *context)
{
    (void)flags;
    buf_add_bytes(((Framer *)context)->out, bytes, length);
    return (ssize_t)length;
}

static ssize_t take(uint8_t *bytes, size_t room, int flags, void *context)
{
    (void)flags;
    Framer *framer = context;
    size_t length = room < framer->in_length ? room : framer->in_length;
    memcpy(bytes, framer->in, length);
    framer->in += length;
    framer->in_length -= length;
    return (ssize_t)length;
}

static int make_mask(uint8_t *mask, size_t length, void *context)
{
    (void)context;
    randombytes_buf(mask, length);
    return 0;
}

static void start(Framer *framer)
{
    static const struct wslay_frame_callbacks callbacks = {give, take, make_mask};
    /* It fails only for want of memory. */
    if (wslay_frame_context_init(&framer->wslay, &callbacks, framer) != 0)
        abort();
}

Framer *net_framer_new(bool for_client)
{
    Framer *framer = mem_new(sizeof *framer);
    framer->for_client = for_client;
    start(framer);
    return framer;
}

void net_framer_free(Framer *framer)
{
    if (framer)
        wslay_frame_context_free(framer->wslay);
    free(framer);
}

void net_framer_add(Framer *framer, Buf *out, uint8_t opcode, const char *payload, size_t length)
{
    framer->out = out;
    wslay_frame_send(framer->wslay, &(struct wslay_frame_iocb){.fin = 1,
                                                               .opcode = opcode,
                                                               .mask = framer->for_client,
                                                               .payload_length = length,
                                                               .data = (const uint8_t *)payload,
                                                               .data_length = length});
}

bool net_framer_unpack(Framer *framer, Buf *out, const char *frame, size_t length)
{
    framer->in = frame;
    framer->in_length = length;
    struct wslay_frame_iocb part;
    uint64_t unpacked = 0;
    do {
        if (wslay_frame_recv(framer->wslay, &part) < 0) {
            /* It still holds the rest of that frame. */
            wslay_frame_context_free(framer->wslay);
            start(framer);
            return false;
        }
        buf_add_bytes(out, part.data, part.data_length);
        unpacked += part.data_length;
    } while (unpacked < part.payload_length);
    return true;
}

/* wslay tells a frame's length only along with some of its payload. */
bool net_frame_peek(const char *bytes, size_t length, FrameHead *head)
{
    const uint8_t *byte = (const uint8_t *)bytes;
    if (length < 2)
        return false;
    unsigned brief = byte[1] & 0x7fU;
    size_t more = brief == LENGTH_IN_8 ? 8 : brief == LENGTH_IN_2 ? 2 : 0;
    if (length < 2 + more)
        return false;
    *head = (FrameHead){.size = 2 + more + (byte[1] & 0x80 ? MASK_SIZE : 0),
                        .payload = more ? 0 : brief,
                        .opcode = byte[0] & 0x0f,
                        .last = byte[0] & 0x80,
                        .masked = byte[1] & 0x80,
                        .extended = byte[0] & 0x70};
    for (size_t i = 0; i < more; i++)
        head->payload = head->payload << 8 | byte[2 + i];
    return true;
}
