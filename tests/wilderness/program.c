/* The wilderness through the real program. */
#include "meadow.h"
#include "server.h"

#include <png.h>
#include <unistd.h>

static const char *write_world(void)
{
    const char *sections = meadow(
            .regions =
                test_format("'vale': {'name': 'The Vale', 'shape': '%s'}", square(-9, -9, 9, 9)),
            .paths = "'lane': {'name': 'The Lane', 'shape': 'LINESTRING(1 -20, 1 20)'}",
            .more =
                "'rooms': {'hut': {'num': 5, 'at': [0, 1], 'name': 'A Hut', 'zoomed': true}},"
                "'items': {'bell': {'name': 'a bell'}}, 'spawns': [{'item': 'bell', 'in': '0,0'}]");
    test_write_json("world/test.json",
                    test_format("{'format': 1, 'id': 'test', 'name': 'Test', %s}", sections));
    return test_path("world");
}

TEST(tiles_reach_gmcp_and_survive_a_kill)
{
    const char *world = write_world();
    Loam *loam = loam_start(.world = world);
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.gmcp = true});
    const char *info = client_wait_gmcp(ana, "Room.Info");
    assert_has(info, "\"num\":9256,\"id\":\"test:0,0\",\"name\":\"The Vale\"");
    assert_has(info, "\"terrain\":\"field\"");
    assert_has(info, "\"exits\":{\"n\":5,\"e\":9257,\"s\":9128,\"w\":9255,\"ne\":9385,");
    assert_lacks(info, "\"desc\":\"\"");
    client_command(ana, "get bell");
    assert_has(client_command(ana, "southeast"), "│");
    info = client_wait_gmcp(ana, "Room.Info");
    assert_has(info, "\"name\":\"The Lane\"");
    assert_has(info, "\"x\":1,\"y\":-1");
    client_command(ana, "drop bell");
    client_command(ana, "south");
    loam_kill(loam);

    loam = loam_start(.world = world);
    ana = loam_connect(loam, "Ana", &(ClientOptions){.charset = "US-ASCII"});
    const char *screen = client_command(ana, "north");
    assert_has(screen, "A bell lies here.");
    assert_has(screen, "|");
    assert_lacks(screen, "?");
    Client *bo = loam_create(loam, "Bo", &(ClientOptions){.names = {"MTTS 68"}});
    assert_lacks(client_command(bo, "look"), ",,");
    screen = client_command(bo, "map");
    assert_has(screen, "east: road, grassland from 2");
    assert_lacks(screen, ",,");
    loam_stop(loam);
}

typedef struct {
    uint32_t width, height;
    uint8_t *pixels;
} Image;

static Image read_image(const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&png, path));
    png.format = PNG_FORMAT_RGB;
    Image image = {png.width, png.height, test_keep(mem_new(PNG_IMAGE_SIZE(png)))};
    ck_assert(png_image_finish_read(&png, NULL, image.pixels, 0, NULL));
    return image;
}

static uint32_t pixel(Image image, uint32_t column, uint32_t row)
{
    const uint8_t *at = &image.pixels[3 * (row * image.width + column)];
    return (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]);
}

TEST(loam_map_draws_the_whole_or_a_part)
{
    const char *world = write_world(), *out = test_path("map.png");
    Ran ran = loam_run("map", world, "test", "--out", out);
    ck_assert_int_eq(ran.status, 0);
    assert_has(ran.errors, "50%");
    Image whole = read_image(out);
    ck_assert(whole.width == 128 && whole.height == 128);
    ck_assert_uint_eq(pixel(whole, 64, 62), 0xff2020);
    ck_assert_uint_eq(pixel(whole, 65, 43), 0xe8dcc0);
    ck_assert_uint_ne(pixel(whole, 65, 42), 0xe8dcc0);
    ck_assert_uint_eq(pixel(whole, 55, 60), region_types[0].colour);

    ck_assert_int_eq(
        loam_run("map", world, "test", "--out", out, "--part", "16,15,-16,-4", "--zoom", "2")
            .status,
        0);
    Image part = read_image(out);
    ck_assert(part.width == 66 && part.height == 40);
    for (uint32_t i = 0; i < part.width * part.height; i++)
        if (pixel(part, i % 66, i / 66) != pixel(whole, 48 + i % 66 / 2, 48 + i / 66 / 2))
            ck_abort_msg("the part differs from the whole at pixel %u", i);
}

TEST(loam_map_says_what_is_wrong_and_leaves_no_file)
{
    const char *world = write_world(), *out = test_path("map.png");
    Ran ran = loam_run("map", world, "tset", "--out", out);
    ck_assert_int_eq(ran.status, 1);
    assert_has(ran.errors, "there is no area \"tset\". These have one: test");
    assert_has(loam_run("map", world, "test", "--out", out, "--part", "0,0,64,1").errors,
               "off the map");
    ck_assert_int_eq(loam_run("map", world, "test", "--out", out, "--part", "0,0").status, 2);
    ck_assert_int_eq(loam_run("map", world, "test").status, 2);
    assert_has(loam_run("map", world, "test", "--out", test_path("no/map.png")).errors,
               "No such file");
    ck_assert_int_ne(access(out, F_OK), 0);
}
