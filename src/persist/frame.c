#include "frame.h"

#include <sodium.h>

#define SEGMENT_MAGIC "LOAMJRNL"
#define FRAME_MAGIC "\xf5LFR"

enum { FORMAT_VERSION = 1 };

/* Offsets in a segment's header, which every later format must keep. */
enum { HEADER_VERSION = 8, HEADER_IDENTITY = 16, HEADER_CHECKSUM = 32 };

/* Offsets in a frame. The checksum covers all that follows it. */
enum {
    AT_CHECKSUM = 4,
    AT_COMMITS = 12,
    AT_SIZE = 16,
    AT_SEQUENCE = 24,
    AT_SYNCED = 32,
    AT_TICK = 40,
    AT_NEXT_ID = 48,
    AT_RANDOM = 56
};

_Static_assert(sizeof(Identity) == crypto_shorthash_KEYBYTES, "an identity is a checksum's key");

static void put(char *bytes, uint64_t number, size_t width)
{
    for (size_t i = 0; i < width; i++)
        bytes[i] = (char)(number >> 8 * i);
}

static uint64_t get(const char *bytes, size_t width)
{
    uint64_t number = 0;
    for (size_t i = 0; i < width; i++)
        number |= (uint64_t)(unsigned char)bytes[i] << 8 * i;
    return number;
}

static uint64_t checksum(const char *bytes, size_t length, const void *key)
{
    char hash[crypto_shorthash_BYTES];
    crypto_shorthash((unsigned char *)hash, (const unsigned char *)bytes, length, key);
    return get(hash, sizeof hash);
}

static uint64_t header_checksum(const char *header)
{
    return checksum(header, HEADER_CHECKSUM, header + HEADER_IDENTITY);
}

void segment_header_write(char header[SEGMENT_HEADER_SIZE], const Identity *identity)
{
    memcpy(header, SEGMENT_MAGIC, HEADER_VERSION);
    put(header + HEADER_VERSION, FORMAT_VERSION, 8);
    memcpy(header + HEADER_IDENTITY, identity, sizeof *identity);
    put(header + HEADER_CHECKSUM, header_checksum(header), 8);
}

HeaderVerdict segment_header_judge(const char *bytes, size_t length, const Identity *identity)
{
    if (length < SEGMENT_HEADER_SIZE || memcmp(bytes, SEGMENT_MAGIC, HEADER_VERSION) != 0)
        return HEADER_BROKEN;
    if (get(bytes + HEADER_VERSION, 8) > FORMAT_VERSION)
        return HEADER_NEWER;
    if (get(bytes + HEADER_CHECKSUM, 8) != header_checksum(bytes))
        return HEADER_BROKEN;
    return memcmp(bytes + HEADER_IDENTITY, identity, sizeof *identity) ? HEADER_FOREIGN
                                                                       : HEADER_OURS;
}

void frame_write(char *bytes, const Frame *frame, const Identity *identity)
{
    memcpy(bytes, FRAME_MAGIC, AT_CHECKSUM);
    put(bytes + AT_COMMITS, (uint64_t)frame->commits, 4);
    put(bytes + AT_SIZE, frame->size, 8);
    put(bytes + AT_SEQUENCE, (uint64_t)frame->sequence, 8);
    put(bytes + AT_SYNCED, (uint64_t)frame->synced, 8);
    put(bytes + AT_TICK, (uint64_t)frame->state.tick, 8);
    put(bytes + AT_NEXT_ID, frame->state.next_id, 8);
    put(bytes + AT_RANDOM, frame->state.random, 8);
    put(bytes + AT_CHECKSUM, checksum(bytes + AT_COMMITS, frame->size - AT_COMMITS, identity), 8);
}

bool frame_is_cut_short(const char *bytes, size_t length)
{
    return length < FRAME_HEADER_SIZE ||
           (memcmp(bytes, FRAME_MAGIC, AT_CHECKSUM) == 0 && get(bytes + AT_SIZE, 8) > length);
}

bool frame_read(const char *bytes, size_t length, const Identity *identity, Frame *frame)
{
    if (frame_is_cut_short(bytes, length) || memcmp(bytes, FRAME_MAGIC, AT_CHECKSUM) != 0)
        return false;
    size_t size = get(bytes + AT_SIZE, 8);
    if (size < FRAME_HEADER_SIZE ||
        get(bytes + AT_CHECKSUM, 8) != checksum(bytes + AT_COMMITS, size - AT_COMMITS, identity))
        return false;
    *frame = (Frame){.size = size,
                     .sequence = (int64_t)get(bytes + AT_SEQUENCE, 8),
                     .synced = (int64_t)get(bytes + AT_SYNCED, 8),
                     .commits = (int64_t)get(bytes + AT_COMMITS, 4),
                     .state = {.tick = (int64_t)get(bytes + AT_TICK, 8),
                               .next_id = get(bytes + AT_NEXT_ID, 8),
                               .random = get(bytes + AT_RANDOM, 8)}};
    return true;
}
