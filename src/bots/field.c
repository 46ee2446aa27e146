/* The world that is made for bots. */
#include "loam/base/file.h"
#include "loam/base/random.h"
#include "loam/bots.h"

enum {
    LANE = 4,              /* Every fourth row has no walls, and heroes begin there. */
    TILES_FOR_A_WALL = 12, /* In the other rows. */
    GULF = 48,             /* Between the field and the far beasts: more than wakes a brain. */
    TILES_FOR_A_FAR_BEAST = 8,
    PIXELS = 16,
};

static int64_t far_width(Field field)
{
    return (field.far_beasts * TILES_FOR_A_FAR_BEAST + field.size - 1) / field.size;
}

static void add_zone(Buf *out, const char *name, int64_t x, int64_t width, int64_t height)
{
    buf_format(out,
               "  <object name=\"%s\" type=\"zone\" x=\"%lld\" y=\"0\" width=\"%lld\" "
               "height=\"%lld\"/>\n",
               name, (long long)x * PIXELS, (long long)width * PIXELS, (long long)height * PIXELS);
}

static void add_map(Buf *out, Field field)
{
    int64_t far = field.size + GULF, width = field.far_beasts ? far + far_width(field) : field.size;
    buf_format(out,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
               "<map version=\"1.10\" orientation=\"orthogonal\" width=\"%lld\" height=\"%lld\" "
               "tilewidth=\"%d\" tileheight=\"%d\">\n"
               " <tileset firstgid=\"1\" name=\"plain\" tilewidth=\"%d\" tileheight=\"%d\" "
               "tilecount=\"1\" columns=\"0\"><tile id=\"0\" type=\"wall\"/></tileset>\n"
               " <layer name=\"walls\" width=\"%lld\" height=\"%lld\">\n  <data encoding=\"csv\">",
               (long long)width, (long long)field.size, PIXELS, PIXELS, PIXELS, PIXELS,
               (long long)width, (long long)field.size);
    for (int64_t y = 0; y < field.size; y++) {
        /* By row, so that the field is the same with and without the far part. */
        Random random = {.state = (uint64_t)y << 32};
        buf_add_char(out, '\n');
        for (int64_t x = 0; x < width; x++)
            buf_add(out, (x >= field.size && x < far) ||
                                 (y % LANE && random_next(&random) % TILES_FOR_A_WALL == 0)
                             ? "1,"
                             : "0,");
    }
    buf_set_length(out, out->length - 1);
    buf_add(out, "\n</data>\n </layer>\n <objectgroup name=\"zones\">\n");
    add_zone(out, "field", 0, field.size, field.size);
    if (field.far_beasts)
        add_zone(out, "far", far, far_width(field), field.size);
    buf_add(out, " </objectgroup>\n</map>\n");
}

static void add_spawn(Buf *out, const char *area, int64_t count)
{
    if (count > 0)
        buf_format(out, "  <q:spawn entity=\"beast\" area=\"%s\" count=\"%lld\" />\n", area,
                   (long long)count);
}

static void add_rules(Buf *out, Field field)
{
    buf_format(
        out,
        "<q:application id=\"field\" type=\"gameserver\">\n"
        "<q:gameserver name=\"field\" tick=\"10\" players=\"%d\">\n"
        "  <q:map name=\"field\" tiled=\"field.tmx\" walls=\"walls\" />\n"
        "  <q:entity name=\"hero\" kind=\"Hero\" per-player=\"true\" speed=\"5/s\" hp=\"30\">\n"
        "    <q:field name=\"name\" value=\"{account.name}\" />\n"
        "    <q:field name=\"steps\" value=\"0\" private=\"true\" />\n"
        "  </q:entity>\n"
        "  <q:entity name=\"beast\" kind=\"Beast\" speed=\"2/s\" hp=\"10\">\n"
        "    <q:brain>\n"
        "      <q:state name=\"roam\" do=\"wander\" within=\"5\">\n"
        "        <q:when condition=\"{nearest(it, 'Hero', 3) != null}\" become=\"hunt\" />\n"
        "      </q:state>\n"
        "      <q:state name=\"hunt\" do=\"chase\" target=\"{nearest(it, 'Hero', 6)}\">\n"
        "        <q:when condition=\"{it.target == ''}\" become=\"roam\" />\n"
        "      </q:state>\n"
        "    </q:brain>\n"
        "  </q:entity>\n",
        MOST_BOTS);
    add_spawn(out, "field", field.beasts);
    add_spawn(out, "far", field.far_beasts);
    buf_format(
        out,
        "  <q:view name=\"around\" where=\"{near(it, me, 9)}\" />\n"
        "  <q:command name=\"step\" params=\"dir\">\n"
        "    <q:require condition=\"{walkable(ahead(me, dir))}\" else=\"A wall.\" />\n"
        "    <q:move entity=\"{me}\" to=\"{ahead(me, dir)}\" />\n"
        "    <q:set name=\"me.steps\" value=\"{me.steps + 1}\" />\n"
        "  </q:command>\n"
        "  <q:on-join>\n"
        "    <q:move entity=\"{me}\" to=\"{ {'x': random(0, %lld), 'y': %d * random(0, %lld)} "
        "}\" />\n"
        "  </q:on-join>\n"
        "</q:gameserver>\n"
        "</q:application>\n",
        (long long)field.size - 1, LANE, (long long)(field.size - 1) / LANE);
}

static bool write_file(Field field, const char *folder, const char *name,
                       void (*add)(Buf *out, Field field), Buf *error)
{
    Buf text = {0};
    add(&text, field);
    char *path = mem_format("%s/%s", folder, name);
    bool written = file_create(path, text.data, text.length, error);
    free(path);
    buf_free(&text);
    return written;
}

bool field_write(Field field, const char *folder, Buf *error)
{
    if (field.beasts > field.size * field.size / 2)
        return buf_fail(error, "%lld beasts do not fit on %lld by %lld tiles; raise --size",
                        (long long)field.beasts, (long long)field.size, (long long)field.size);
    return folder_make(folder, 0777, error) &&
           write_file(field, folder, "field.q", add_rules, error) &&
           write_file(field, folder, "field.tmx", add_map, error);
}
