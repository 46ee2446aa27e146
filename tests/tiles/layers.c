#include "folder.h"

#include "loam/base/random.h"

static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};

/* The fourth is empty, though it has flip bits. */
static const uint32_t six_tiles[] = {1, 0, 0x80000002, 0xf0000000, 0, 0x00010000};

static const char *walled(int width, int height, const char *data)
{
    return bounded(width, height, test_format("<layer name='w'>" COLLISION "%s</layer>", data));
}

TEST(every_encoding_gives_the_same_walls)
{
    static const char *const texts[] = {
        "<data encoding='csv'>\r\n1,0,2147483650,\r\n4026531840, 0 ,65536\r\n</data>",
        "<data><tile gid='1'/><tile/>\n<tile gid='2147483650'/><tile gid='4026531840'/>"
        "<tile gid='0'></tile><tile gid='65536'/></data>",
        "<data encoding='base64'>AQAAAAAAAAAC\n AACAAAAA8AAAAAAAAAEA</data>",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_str_eq(outcome(walled(3, 2, texts[i])), "|#.#|..#");
    for (size_t i = 0; i < COUNT_OF(compressions); i++)
        ck_assert_str_eq(outcome(walled(3, 2, packed(compressions[i], six_tiles, 6, 0))),
                         "|#.#|..#");
}

TEST(packed_layers_of_any_length_come_back_tile_for_tile)
{
    /* On both sides of the block that they pass through, and of zstd's own. */
    static const int widths[] = {1, 4095, 4096, 4097, 8192, 32768, 100001};
    Random random = {.state = 1};
    uint32_t *tiles = test_keep(mem_new(100001 * sizeof *tiles));
    for (size_t i = 0; i < COUNT_OF(widths) * COUNT_OF(compressions); i++) {
        int width = widths[i / COUNT_OF(compressions)];
        Buf row = {0};
        buf_add_char(&row, '|');
        for (int x = 0; x < width; x++) {
            tiles[x] = random_next(&random) % 2 ? (uint32_t)random_next(&random) | 1 : 0;
            buf_add_char(&row, tiles[x] ? '#' : '.');
        }
        const char *data =
            packed(compressions[i % COUNT_OF(compressions)], tiles, (size_t)width, 0);
        ck_assert(strcmp(outcome(walled(width, 1, data)), row.data) == 0);
        buf_free(&row);
    }
}

TEST(a_layer_must_have_as_many_tiles_as_its_size)
{
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        const char *data = packed(compressions[i], six_tiles, 6, 0);
        ck_assert_str_eq(outcome(walled(4, 2, data)), "map.tmx:3: the layer \"w\" has 6 tiles, but "
                                                      "its width and height ask for 8\n");
        assert_has(outcome(walled(5, 1, data)), "has more than the 5 tiles");
        assert_has(outcome(walled(3, 2, packed(compressions[i], six_tiles, 6, 2))),
                   i ? "cannot be unpacked: it is cut short" : "ends in the middle of a tile");
    }
}

TEST(broken_data_is_named)
{
    static const char *const cases[][2] = {
        {"<data encoding='csv'>1,x</data>", "has \"x\" as tile 2"},
        {"<data encoding='csv'>1,,2</data>", "has \"\" as tile 2"},
        {"<data encoding='csv'>1 2</data>", "has \"1 2\" as tile 1"},
        {"<data encoding='csv'>1,-1</data>", "has \"-1\" as tile 2"},
        {"<data encoding='csv'>4294967296,1</data>", "has \"4294967296\" as tile 1"},
        {"<data encoding='csv'/>", "has 0 tiles"},
        {"<data encoding='hex'>00</data>", "has the encoding \"hex\""},
        {"<data encoding='base64'>A*AA</data>", "is not valid base64"},
        {"<data encoding='base64' compression='lz4'>AAAA</data>", "has the compression \"lz4\""},
        {"<data encoding='base64' compression='zlib'>AAAAAAAA</data>", "cannot be unpacked"},
        {"<data encoding='base64' compression='zstd'>AAAAAAAAAAAA</data>", "cannot be unpacked"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_has(outcome(walled(2, 1, cases[i][0])),
                   test_format("map.tmx:3: the layer \"w\" %s", cases[i][1]));
}

TEST(collision_counts_unless_it_says_no)
{
    static const char *const cases[][2] = {
        {"name='collision' type='bool' value='true'", "|#."},
        {"name='Collision' value=''", "|#."},
        {"name='collision' type='int' value='1'", "|#."},
        {"name='collision' type='bool' value='false'", "|.."},
        {"name='collision' value='False'", "|.."},
        {"name='collision' type='int' value='0'", "|.."},
        {"name='colour' value='true'", "|.."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *start =
            test_format("visible='0'><properties><property %s/></properties>", cases[i][0]);
        ck_assert_str_eq(outcome(bounded(2, 1, layer(start, "1,0"))), cases[i][1]);
    }
    assert_has(outcome(bounded(1, 1, "<objectgroup name='o'>" COLLISION "</objectgroup>")),
               "only tile layers make walls (warning)\n|.");
}

TEST(a_group_passes_on_its_collision_and_its_offset)
{
    const char *open = layer("><properties><property name='collision' value='false'/></properties>",
                             "1,1,1,1,1,1,1,1");
    const char *groups =
        test_format("<group offsetx='16'>" COLLISION
                    "%s<group offsetx='16' offsety='16'>%s</group>%s</group>%s",
                    layer(">", "1,0,0,1,0,0,0,0"), layer("offsetx='16'>", "1,1,0,0,1,0,0,0"), open,
                    layer(">", "1,1,1,1,1,1,1,1"));
    ck_assert_str_eq(outcome(bounded(4, 2, groups)), "|.#..|...#");
}

TEST(walls_offset_by_part_of_a_tile_go_to_the_nearest)
{
    assert_has(outcome(bounded(3, 1, layer("offsetx='-8'>" COLLISION, "0,1,0"))),
               "(warning)\n|.#.");
    assert_has(outcome(bounded(3, 1, layer("offsetx='-9'>" COLLISION, "0,1,0"))),
               "(warning)\n|#..");
}

TEST(a_named_layer_or_group_is_the_only_wall)
{
    const char *layers =
        test_format("%s<group name='town'>%s%s</group>", layer("name='trees'>" COLLISION, "1,0,0"),
                    layer("name='rocks'>", "0,1,0"), layer("name='huts'>", "0,0,1"));
    File files[] = {{"map.tmx", bounded(3, 1, layers)}, {0}};
    ck_assert_str_eq(folder_outcome(files, NULL), "|#..");
    ck_assert_str_eq(folder_outcome(files, "rocks"), "|.#.");
    ck_assert_str_eq(folder_outcome(files, "town"), "|.##");
    ck_assert_str_eq(folder_outcome(files, "roks"),
                     "map.tmx:2: walls= names \"roks\", but no tile layer has that name. Did you "
                     "mean \"rocks\"?\n");
}

TEST(an_infinite_map_is_where_its_tiles_are)
{
    const char *walls = layer(">" COLLISION, "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,2"
                                             "</chunk>");
    const char *ground =
        layer(">", "\n<chunk x='-2' y='-2' width='2' height='2'>0,0,1,1</chunk>\n"
                   "<chunk x='0' y='0' width='4' height='2'>1,0,1,0,0,0,0,0</chunk>");
    ck_assert_str_eq(outcome(infinite(test_format("%s%s%s", walls, ground, layer(">", "\n")))),
                     "from -2,-1 |.####|##.#.");
    ck_assert_str_eq(outcome(infinite("<layer><data><chunk x='5' y='7' width='2' height='1'><tile/>"
                                      "<tile gid='1'/></chunk></data></layer>")),
                     "from 6,7 |.");
    assert_has(outcome(infinite(layer(">", ""))), "map.tmx:2: the map has no tiles");
}

TEST(sizes_past_the_limits_are_refused_before_any_work)
{
    assert_has(outcome(bounded(8193, 8192, "")), "the map spans 8193 by 8192 tiles; the most is");
    assert_has(outcome(bounded(0, 4, "")), "the map has no tiles");
    assert_has(outcome(bounded(-1, 4, "")), "width= of <map> must be a whole number from 0 to");
    assert_has(outcome(bounded(2, 2, layer("width='1000000' height='1000000'>", "1"))),
               "the layers have more than 536870912 tiles");
    assert_has(outcome(bounded(1, 1, layer("name='far' offsetx='1e9'>", "1"))),
               "the layer \"far\" reaches more than 1000000 tiles");
    assert_has(
        outcome(infinite(layer(">", "<chunk x='-9000' y='0' width='1' height='1'>1</chunk>"
                                    "<chunk x='0' y='9000' width='1' height='1'>1</chunk>"))),
        "the map spans 9001 by 9001 tiles");
}

TEST(a_map_of_4096_by_4096_is_read)
{
    enum { SIDE = 4096 };
    uint32_t *tiles = test_keep(mem_new((size_t)SIDE * SIDE * sizeof *tiles));
    for (size_t i = 0; i < SIDE; i++)
        tiles[i * SIDE + i] = 1;
    const char *data = packed("zstd", tiles, (size_t)SIDE * SIDE, 0);
    Faults faults = {0};
    TileMap *map = folder_read((File[]){{"map.tmx", walled(SIDE, SIDE, data)}, {0}}, NULL, &faults);
    ck_assert_ptr_nonnull(map);
    for (int i = 0; i < SIDE; i++)
        ck_assert(!tiles_walkable(map, i, i) && tiles_walkable(map, i, SIDE - 1 - i));
    ck_assert(!tiles_walkable(map, SIDE, 0) && !tiles_walkable(map, 1, -1));
    ck_assert(tiles_sees(map, 1, 0, SIDE - 1, SIDE - 2));
    ck_assert(!tiles_sees(map, 0, 9, SIDE - 1, 9));
    tiles_free(map);
    assert_has(outcome(walled(2, 2, data)), "has more than the 4 tiles");
}
