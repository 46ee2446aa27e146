/* The maps that come with Tiled, and those of the three sample worlds. */
#include "test.h"

#include "loam/base/file.h"
#include "loam/room/tiles.h"

static bool read_file(void *context, const char *path, Buf *bytes, Buf *error)
{
    (void)context;
    ck_assert_msg(getenv("LOAM_CORPUS"), "run this with `make test-corpus`");
    return file_read(test_format("%s/%s", getenv("LOAM_CORPUS"), path), 1 << 20, bytes, error);
}

static TileMap *read_map(const char *path, const char *walls)
{
    Faults faults = {0};
    TileMap *map = tiles_read(path, walls, read_file, NULL, &faults);
    faults_print(&faults);
    ck_assert_msg(map && faults.errors.count + faults.warnings.count == 0, "%s has faults", path);
    return map;
}

static const char *box_text(Box box)
{
    return test_format("%d,%d %dx%d", box.x, box.y, box.width, box.height);
}

static int count_open(const TileMap *map)
{
    int open = 0;
    for (int i = 0; i < map->box.width * map->box.height; i++)
        open +=
            tiles_walkable(map, map->box.x + i % map->box.width, map->box.y + i / map->box.width);
    return open;
}

static const char *zone_text(const TileMap *map, const char *name)
{
    const Zone *zone = tiles_zone(map, name);
    ck_assert(zone && zone->has_walkable);
    return test_format("%s at %d,%d", box_text(zone->box), zone->middle_x, zone->middle_y);
}

TEST(tileds_orthogonal_maps_have_their_sizes_and_walls)
{
    static const struct {
        const char *path, *walls, *box;
        int open;
    } maps[] = {
        {"examples/desert.tmx", "Ground", "0,0 40x40", 0},
        {"examples/forest/forest.tmx", "platforms", "0,0 40x16", 618},
        {"examples/orthogonal-outside.tmx", "Fringe", "0,0 45x31", 1205},
        {"examples/perspective_walls.tmx", "Walls", "0,0 32x32", 947},
        {"examples/rpg/island.tmx", "Over", "0,0 58x47", 2657},
        {"examples/sewers.tmx", "Top", "0,0 50x50", 2470},
        {"examples/sticker-knight/map/sandbox.tmx", NULL, "0,0 79x45", 3555},
        {"tests/automapping/ignore-flip/map.tmx", "set", "0,0 4x2", 0},
        {"tests/automapping/infinite-target-map/map.tmx", NULL, "-3,-3 6x6", 24},
        {"tests/data/mapobject.tmx", "Ground", "0,0 100x80", 8000},
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        TileMap *map = read_map(test_format("open/tiled/%s", maps[i].path), maps[i].walls);
        ck_assert_str_eq(box_text(map->box), maps[i].box);
        ck_assert_int_eq(count_open(map), maps[i].open);
        tiles_free(map);
    }
}

TEST(tileds_other_maps_are_refused_by_name)
{
    static const char *const maps[][2] = {
        {"examples/isometric_grass_and_water.tmx", ":2: isometric maps are not supported"},
        {"examples/isometric_staggered_grass_and_water.tmx", ":2: staggered maps are not"},
        {"examples/hexagonal-mini.tmx", ":2: hexagonal maps are not supported"},
        {"examples/test_hexagonal_tile_60x60x30.tmx", ":2: hexagonal maps are not supported"},
        {"examples/sticker-knight/ui/title.json", ":1: Tiled's JSON format is not supported"},
        {"examples/desert.tsx", ":2: this is not a Tiled map"},
        {"tests/errors/tileset_not_found.tmx", "in_tileset_typo.tsx\" cannot be read"},
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        Faults faults = {0};
        const char *path = test_format("open/tiled/%s", maps[i][0]);
        ck_assert_ptr_null(tiles_read(path, NULL, read_file, NULL, &faults));
        ck_assert_uint_ge(faults.errors.count, 1);
        assert_has(faults.errors.items[faults.errors.count - 1], maps[i][1]);
        faults_free(&faults);
    }
}

TEST(the_yard_has_its_pillar_its_gate_and_its_pen)
{
    TileMap *map = read_map("yard/yard.tmx", NULL);
    ck_assert_str_eq(box_text(map->box), "0,0 12x8");
    ck_assert_int_eq(count_open(map), 10 * 6 - 1);
    ck_assert(!tiles_walkable(map, 5, 3));
    ck_assert(!tiles_sees(map, 2, 3, 8, 3));
    ck_assert(tiles_sees(map, 2, 4, 8, 4));
    ck_assert_str_eq(zone_text(map, "gate"), "2,3 1x1 at 2,3");
    ck_assert_str_eq(zone_text(map, "pen"), "8,4 3x3 at 9,5");
    tiles_free(map);
}

TEST(the_meadow_and_the_den_are_one_map_saved_in_two_ways)
{
    static const char *const paths[] = {"meadow/meadow.tmx", "den/den.tmx"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        TileMap *map = read_map(paths[i], NULL);
        ck_assert_str_eq(box_text(map->box), "0,0 48x32");
        ck_assert_int_eq(count_open(map), 1363);
        ck_assert_str_eq(zone_text(map, "west"), "3,14 5x5 at 5,16");
        ck_assert_str_eq(zone_text(map, "square"), "22,14 5x5 at 24,16");
        ck_assert_str_eq(zone_text(map, "east"), "40,14 5x5 at 42,16");
        tiles_free(map);
    }
}
