/* The files of a map: their names, their XML, and damage to them. */
#include "folder.h"

#include "loam/base/random.h"
#include "loam/base/text.h"

#define ONE_TILE "<map width='1' height='1' tilewidth='8' tileheight='8'/>"

TEST(what_is_not_supported_is_refused_by_name)
{
    static const char *const orientations[] = {"isometric", "staggered", "hexagonal", "oblique"};
    for (size_t i = 0; i < COUNT_OF(orientations); i++)
        assert_has(outcome(test_format("<map orientation='%s'/>", orientations[i])),
                   test_format("map.tmx:1: %s maps are not supported", orientations[i]));
    assert_has(outcome("\xef\xbb\xbf\n { 'type':'map' }"), "Tiled's JSON format is not supported");
    assert_has(outcome("<tileset/>"), "this is not a Tiled map: it begins with <tileset>");
    assert_has(outcome("<map width='1' height='1'/>"), "tilewidth= of <map> must be");
    assert_has(outcome(""), "map.tmx:1: this is not well-formed XML");
    assert_has(outcome("<map>\n<layer>\n</map>"), "map.tmx:3: this is not well-formed XML");
}

TEST(a_doctype_is_fine_but_defines_nothing)
{
    ck_assert_str_eq(outcome("\xef\xbb\xbf<!DOCTYPE map SYSTEM 'map.dtd'>\r\n" ONE_TILE), "|.");
    assert_has(outcome("<!DOCTYPE map [<!ENTITY a 'b'>]>" ONE_TILE), "may not define entities");
    assert_has(outcome("<!DOCTYPE map [<!ENTITY a SYSTEM 'b.txt'>]>" ONE_TILE),
               "may not define entities");
}

TEST(deep_nesting_is_refused)
{
    const char *groups = "<group/>";
    for (int depth = 2; depth < 64; depth++)
        groups = test_format("<group>%s</group>", groups);
    ck_assert_str_eq(outcome(bounded(1, 1, groups)), "|.");
    ck_assert_str_eq(outcome(bounded(1, 1, test_format("<group>%s</group>", groups))),
                     "map.tmx:3: elements are nested more than 64 deep\n");
}

TEST(each_missing_or_broken_file_is_reported_once)
{
    File files[] = {
        {"maps/map.tmx",
         bounded(1, 1,
                 "<tileset firstgid='1' source='gone.tsx'/>\n"
                 "<tileset firstgid='2' source='cut.tsx'/><tileset firstgid='3' source='a.tsj'/>\n"
                 "<tileset firstgid='4' source='../../up.tsx'/>\n"
                 "<tileset firstgid='5' source='/top.tsx'/>\n"
                 "<objectgroup><object template='gone.tx'/><object template='./gone.tx'/>\n"
                 "<object template='bare.tx'/><object template='map.tmx'/></objectgroup>")},
        {"maps/cut.tsx", "<tileset>\n<tile"},
        {"maps/a.tsj", "{}"},
        {"maps/bare.tx", "<template/>"},
        {0},
    };
    ck_assert_str_eq(
        folder_outcome(files, NULL),
        "maps/map.tmx:3: the tileset \"maps/gone.tsx\" cannot be read: no such file\n"
        "maps/cut.tsx:2: this is not well-formed XML: unclosed token\n"
        "maps/a.tsj:1: Tiled's JSON format is not supported; save it as XML (.tmx, .tsx or .tx)\n"
        "maps/map.tmx:5: the tileset \"../up.tsx\" cannot be read: no such file\n"
        "maps/map.tmx:6: the tileset \"/top.tsx\" cannot be read: no such file\n"
        "maps/map.tmx:7: the template \"maps/gone.tx\" cannot be read: no such file\n"
        "maps/map.tmx:8: the template \"maps/bare.tx\" has no <object>\n"
        "maps/map.tmx:2: this is not a Tiled template: it begins with <map>, not <template>\n");
}

TEST(too_many_files_are_refused)
{
    Buf tilesets = {0};
    for (int i = 1; i <= 5000; i++)
        buf_format(&tilesets, "<tileset firstgid='%d' source='%d.tsx'/>", i, i);
    const char *faults = outcome(bounded(1, 1, tilesets.data));
    assert_has(faults, "the map uses more than 4096 files");
    assert_lacks(faults, "4096.tsx");
    buf_free(&tilesets);
}

/* Most changes keep the XML well-formed, so that they reach what reads it. */
static const char *mutated(Random *random, const char *text)
{
    static const char *const values[] = {"",    "0",   "-1",      "1",       "7",    "2147483648",
                                         "1e9", "nan", "-999999", "1000000", "zone", "a.tx",
                                         "csv", "..",  "zstd",    "map.tmx", "0.5",  "\x1b[2J"};
    const char *at = text + random_between(random, 0, (int64_t)strlen(text) - 1);
    const char *value = strstr(at, "='"), *end = value ? strchr(value + 2, '\'') : NULL;
    if (end && random_next(random) % 4)
        return test_format("%.*s%s%s", (int)(value + 2 - text), text,
                           values[random_next(random) % COUNT_OF(values)], end);
    return test_format("%.*s%c%s", (int)(at - text), text, (int)random_between(random, ' ', '~'),
                       at + 1);
}

static void check_whole(const TileMap *map)
{
    ck_assert(map->box.width > 0 && map->box.height > 0);
    array_each (zone, &map->zones) {
        Box box = zone->box;
        ck_assert(box_holds(map->box, box.x, box.y));
        ck_assert(box_holds(map->box, box.x + box.width - 1, box.y + box.height - 1));
        ck_assert(!zone->has_walkable || (box_holds(box, zone->middle_x, zone->middle_y) &&
                                          tiles_walkable(map, zone->middle_x, zone->middle_y)));
    }
}

TEST(a_damaged_map_is_read_whole_or_refused_with_a_place)
{
    static const uint32_t tiles[] = {1, 0, 0, 2, 0, 1};
    const char *objects = "<tileset firstgid='1' source='a.tsx'/><objectgroup offsety='0'>"
                          "<object name='a' type='zone' x='0' y='0' width='32' height='32'/>"
                          "<object template='a.tx' x='16' y='16' rotation='0'/></objectgroup>";
    const char *maps[] = {
        bounded(3, 2,
                test_format("<group offsetx='0'>" COLLISION "<layer width='3' height='2'>%s</layer>"
                            "<layer>%s</layer></group>%s",
                            packed("zlib", tiles, 6, 0), packed("zstd", tiles, 6, 0), objects)),
        infinite(test_format(
            "%s<layer><data><chunk x='1' y='1' width='1' height='1'>"
            "<tile gid='1'/></chunk></data></layer>%s",
            layer("x='0'>", "<chunk x='-1' y='0' width='2' height='1'>1,1</chunk>"), objects)),
    };
    Random random = {.state = 7};
    int read = 0, refused = 0;
    for (int round = 0; round < 6000; round++) {
        File files[] = {
            {"map.tmx", maps[round % 2]},
            {"a.tsx",
             "<tileset tilewidth='16' tileheight='16'><tile id='0' type='zone'/></tileset>"},
            {"a.tx", "<template><tileset firstgid='1' source='a.tsx'/><object name='b' gid='1'/>"
                     "</template>"},
            {0}};
        for (int64_t changes = random_between(&random, 1, 3); changes > 0; changes--) {
            File *file = &files[max_int(0, random_between(&random, -5, 2))];
            file->text = mutated(&random, file->text);
        }
        Faults faults = {0};
        TileMap *map = folder_read(files, NULL, &faults);
        if (map)
            check_whole(map);
        *(map ? &read : &refused) += 1;
        array_each (line, &faults.errors) {
            const char *colon = strchr(*line, ':');
            ck_assert(colon && colon[1] >= '1' && colon[1] <= '9');
            ck_assert(text_is_clean(*line, strlen(*line)));
        }
        tiles_free(map);
        faults_free(&faults);
    }
    ck_assert_int_gt(read, 300);
    ck_assert_int_gt(refused, 300);
}
