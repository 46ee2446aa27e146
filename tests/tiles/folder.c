#include "folder.h"

#include <sodium.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

static const char *map_of(const char *size, const char *inside)
{
    return test_format("<?xml version='1.0' encoding='UTF-8'?>\n<map orientation='orthogonal' %s "
                       "tilewidth='16' tileheight='16'>\n%s\n</map>\n",
                       size, inside);
}

const char *bounded(int width, int height, const char *inside)
{
    return map_of(test_format("width='%d' height='%d' infinite='0'", width, height), inside);
}

const char *infinite(const char *inside)
{
    return map_of("width='30' height='20' infinite='1'", inside);
}

const char *layer(const char *start, const char *csv)
{
    return test_format("<layer %s<data encoding='csv'>%s</data></layer>", start, csv);
}

static size_t deflate_all(const uint8_t *bytes, size_t length, uint8_t *out, size_t size, bool gzip)
{
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)length, .next_out = out, .avail_out = (uInt)size};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

const char *packed(const char *compression, const uint32_t *tiles, size_t count, size_t cut)
{
    size_t length = 4 * count, size = length + length / 8 + 1024;
    uint8_t *plain = mem_new(length), *out = mem_new(size);
    for (size_t i = 0; i < length; i++)
        plain[i] = (uint8_t)(tiles[i / 4] >> i % 4 * 8);
    if (strcmp(compression, "zstd") == 0)
        length = ZSTD_compress(out, size, plain, length, 1);
    else if (*compression)
        length = deflate_all(plain, length, out, size, strcmp(compression, "gzip") == 0);
    else
        memcpy(out, plain, length);
    size = sodium_base64_encoded_len(length, sodium_base64_VARIANT_ORIGINAL);
    const char *text = sodium_bin2base64(test_keep(mem_new(size)), size, out, length - cut,
                                         sodium_base64_VARIANT_ORIGINAL);
    free(plain);
    free(out);
    return test_format("<data encoding='base64' compression='%s'>\n   %s\n  </data>", compression,
                       text);
}

static bool read_file(void *context, const char *path, Buf *bytes, Buf *error)
{
    for (const File *file = context; file->path; file++) {
        if (strcmp(file->path, path) != 0)
            continue;
        buf_add(bytes, file->text);
        for (size_t i = 0; i < bytes->length; i++)
            if (bytes->data[i] == '\'')
                bytes->data[i] = '"';
        return true;
    }
    return buf_fail(error, "no such file");
}

TileMap *folder_read(const File *files, const char *walls, Faults *faults)
{
    TileMap *map = tiles_read(files->path, walls, read_file, (void *)files, faults);
    ck_assert((map == NULL) == (faults->errors.count > 0));
    return map;
}

static void draw(Buf *out, const TileMap *map)
{
    Box box = map->box;
    if (box.x || box.y)
        buf_format(out, "from %d,%d ", box.x, box.y);
    for (int y = box.y; y < box.y + box.height; y++) {
        buf_add_char(out, '|');
        for (int x = box.x; x < box.x + box.width; x++)
            buf_add_char(out, tiles_walkable(map, x, y) ? '.' : '#');
    }
    array_each (zone, &map->zones) {
        ck_assert_ptr_eq(tiles_zone(map, zone->name), zone);
        buf_format(out, " %s %d,%d %dx%d at %d,%d", zone->name, zone->box.x, zone->box.y,
                   zone->box.width, zone->box.height, zone->middle_x, zone->middle_y);
    }
}

const char *folder_outcome(const File *files, const char *walls)
{
    Faults faults = {0};
    Buf out = {0};
    TileMap *map = folder_read(files, walls, &faults);
    array_each (line, &faults.errors)
        buf_format(&out, "%s\n", *line);
    array_each (line, &faults.warnings)
        buf_format(&out, "%s (warning)\n", *line);
    if (map)
        draw(&out, map);
    tiles_free(map);
    faults_free(&faults);
    return test_keep(out.data);
}

const char *outcome(const char *text)
{
    return folder_outcome((File[]){{"map.tmx", text}, {0}}, NULL);
}
