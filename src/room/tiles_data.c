/* The ways in which Tiled writes a layer's tiles. Packed tiles pass through a small block, and
 * unpacking stops at the first tile too many, so a small file cannot take much time or memory. */
#include "tiles_reader.h"

#include <sodium.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

enum { BLOCK_SIZE = 16384, TILE_BYTES = 4, ZLIB_OR_GZIP = MAX_WBITS + 32 };

#define SPACES " \t\r\n"

typedef struct {
    uint8_t *bits;
    uint32_t *numbers;
    size_t count, wanted;
    Buf *error;
} Tiles;

static bool add_tile(Tiles *tiles, uint32_t number)
{
    if (tiles->count == tiles->wanted)
        return buf_fail(tiles->error, "has more than the %zu tiles of its width and height",
                        tiles->wanted);
    if (number & TILE_NUMBER_BITS)
        tiles->bits[tiles->count / 8] |= (uint8_t)(1 << tiles->count % 8);
    if (tiles->numbers)
        tiles->numbers[tiles->count] = number;
    tiles->count++;
    return true;
}

static bool add_bytes(Tiles *tiles, const uint8_t *bytes, size_t length)
{
    for (; length >= TILE_BYTES; bytes += TILE_BYTES, length -= TILE_BYTES)
        if (!add_tile(tiles, bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                                 (uint32_t)bytes[3] << 24))
            return false;
    return length == 0 || buf_fail(tiles->error, "ends in the middle of a tile");
}

static const char *after_spaces(const char *text)
{
    while (*text && (unsigned char)*text <= ' ')
        text++;
    return text;
}

static bool add_csv(Tiles *tiles, const char *text)
{
    while (*(text = after_spaces(text))) {
        const char *start = text;
        uint64_t number = 0;
        for (; *text >= '0' && *text <= '9' && number <= UINT32_MAX; text++)
            number = number * 10 + (uint64_t)(*text - '0');
        text = after_spaces(text);
        if (text == start || number > UINT32_MAX || (*text && *text != ','))
            return buf_fail(
                tiles->error, "has \"%.*s\" as tile %zu, where a tile's number and a comma belong",
                (int)min_int((int64_t)strcspn(start, ",\n"), 20), start, tiles->count + 1);
        if (!add_tile(tiles, (uint32_t)number))
            return false;
        text += *text == ',';
    }
    return true;
}

static bool add_deflated(Tiles *tiles, const uint8_t *bytes, size_t length)
{
    uint8_t block[BLOCK_SIZE];
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)length};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    bool added = true;
    while (added && status == Z_OK) {
        stream.next_out = block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_STREAM_END || (status == Z_OK && stream.avail_out == 0))
            added = add_bytes(tiles, block, sizeof block - stream.avail_out);
    }
    if (added && status != Z_STREAM_END)
        added = buf_fail(tiles->error, "cannot be unpacked: %s",
                         stream.msg ? stream.msg : "it is cut short");
    inflateEnd(&stream);
    return added;
}

static bool add_zstd(Tiles *tiles, const uint8_t *bytes, size_t length)
{
    uint8_t block[BLOCK_SIZE];
    ZSTD_DStream *stream = ZSTD_createDStream();
    if (!stream)
        abort();
    ZSTD_inBuffer in = {bytes, length, 0};
    bool added = true;
    for (size_t left = 1; added && left > 0;) {
        ZSTD_outBuffer out = {block, sizeof block, 0};
        left = ZSTD_decompressStream(stream, &out, &in);
        if (ZSTD_isError(left) || (left > 0 && out.pos < out.size))
            added = buf_fail(tiles->error, "cannot be unpacked: %s",
                             ZSTD_isError(left) ? ZSTD_getErrorName(left) : "it is cut short");
        else
            added = add_bytes(tiles, block, out.pos);
    }
    ZSTD_freeDStream(stream);
    return added;
}

static const struct {
    const char *name;
    bool (*add)(Tiles *tiles, const uint8_t *bytes, size_t length);
} compressions[] = {
    {"", add_bytes},
    {"zlib", add_deflated},
    {"gzip", add_deflated},
    {"zstd", add_zstd},
};

static bool add_base64(Tiles *tiles, const Buf *text, const char *compression)
{
    size_t which = 0;
    while (strcmp(compressions[which].name, compression) != 0)
        if (++which == COUNT_OF(compressions))
            return buf_fail(tiles->error,
                            "has the compression \"%.40s\"; use zlib, gzip, zstd or none",
                            compression);
    size_t length = text->length / 4 * 3 + 3;
    uint8_t *bytes = mem_new(length);
    bool added = sodium_base642bin(bytes, length, buf_text(text), text->length, SPACES, &length,
                                   NULL, sodium_base64_VARIANT_ORIGINAL) == 0
                     ? compressions[which].add(tiles, bytes, length)
                     : buf_fail(tiles->error, "is not valid base64");
    free(bytes);
    return added;
}

bool tiles_decode(const Element *data, const Buf *text, size_t count, uint8_t *bits,
                  uint32_t *numbers, Buf *error)
{
    Tiles tiles = {.bits = bits, .numbers = numbers, .wanted = count, .error = error};
    const char *encoding = tiles_text(data, "encoding");
    bool added;
    if (strcmp(encoding, "base64") == 0)
        added = add_base64(&tiles, text, tiles_text(data, "compression"));
    else if (strcmp(encoding, "csv") == 0 || !*encoding)
        added = add_csv(&tiles, buf_text(text));
    else
        added = buf_fail(error, "has the encoding \"%.40s\"; use csv or base64", encoding);
    return added && (tiles.count == count ||
                     buf_fail(error, "has %zu tiles, but its width and height ask for %zu",
                              tiles.count, count));
}
