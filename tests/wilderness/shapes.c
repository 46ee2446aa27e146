#include "meadow.h"

#include "loam/base/random.h"

/* Rows from the north, with a # for each tile that it covers. */
static const char *covered(const char *wkt, int width, int height)
{
    Shape shape;
    Buf out = {0};
    ck_assert_msg(shape_read(&shape, wkt, SHAPE_AREA, &out), "%s", out.data);
    for (int y = height - 1; y >= 0; y--) {
        for (int x = 0; x < width; x++)
            buf_add_char(&out, shape_holds(&shape, x, y) ? '#' : '.');
        buf_add(&out, y ? " " : "");
    }
    shape_free(&shape);
    return test_keep(out.data);
}

TEST(outlines_are_inside_and_holes_are_not)
{
    ck_assert_str_eq(covered("POLYGON((0 0, 2 0, 0 2, 0 0))", 4, 4), ".... #... ##.. ###.");
    ck_assert_str_eq(covered("polygon((0 0,4 0,4 4,0 4,0 0),(1 1,3 1,3 3,1 3,1 1))", 5, 5),
                     "##### ##### ##.## ##### #####");
    ck_assert_str_eq(covered("POLYGON((0 0, 4 0, 4 2, 2 0.5, 0 2, 0 0))", 5, 3),
                     "#...# ##.## #####");
    ck_assert_str_eq(covered("POINT(1 1)", 3, 3), "... .#. ...");
    ck_assert_str_eq(covered("POLYGON((0.6 0.6, 1.4 0.6, 1.4 1.4, 0.6 1.4, 0.6 0.6))", 3, 3),
                     "... .#. ...");
    ck_assert_str_eq(covered("MULTIPOLYGON(((0 0,1 0,0 1,0 0)),\n((3 0,4 0,4 1,3 0)))", 5, 2),
                     "#...# ##.##");
    ck_assert_str_eq(covered("MULTIPOINT(0 0, 2 1)", 3, 2), "..# #..");
    ck_assert_str_eq(covered("POLYGON EMPTY", 2, 1), "..");
    ck_assert_str_eq(covered(" ", 2, 1), "..");
}

static int turn(Corner a, Corner b, Corner c)
{
    int cross = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    return (cross > 0) - (cross < 0);
}

static bool in_triangle(Corner a, Corner b, Corner c, Corner tile)
{
    return turn(a, b, tile) >= 0 && turn(b, c, tile) >= 0 && turn(c, a, tile) >= 0;
}

/* A star is a fan of triangles, which is another way to tell what it covers. */
TEST(chunks_draw_random_concave_polygons_exactly)
{
    static const Corner spokes[] = {{2, 0},  {2, 1},   {1, 2},  {-1, 2},
                                    {-2, 1}, {-2, -1}, {0, -2}, {1, -1}};
    enum { COUNT = COUNT_OF(spokes) };
    Play *play = play_new(meadow(.regions = "'star': {'type': 'sector', 'terrain': 'cave'}"));
    Random random = {.state = 1};
    for (int round = 0; round < 12; round++) {
        Corner middle = {(int32_t)random_between(&random, -5, 5),
                         (int32_t)random_between(&random, -5, 5)};
        Corner corners[COUNT];
        const char *rest = "";
        for (int i = 0; i < COUNT; i++) {
            int32_t far = (int32_t)random_between(&random, 1, 9);
            corners[i] = (Corner){middle.x + spokes[i].x * far, middle.y + spokes[i].y * far};
            rest = test_format("%s, %d %d", rest, corners[i].x, corners[i].y);
        }
        edit(play, "region", "test:star", "shape",
             test_format("'POLYGON((%d %d%s))'", corners[COUNT - 1].x, corners[COUNT - 1].y, rest));
        Spot spot = spot_in(play, 0, 0);
        for (int tile = 0; tile < 49 * 49; tile++) {
            spot.x = tile % 49 - 24, spot.y = tile / 49 - 24;
            bool inside = false;
            for (int i = 0; i < COUNT; i++)
                inside |= in_triangle(middle, corners[i], corners[(i + 1) % COUNT],
                                      (Corner){spot.x, spot.y});
            if (inside != (spot_tile(spot).ground == GROUND_CAVE))
                ck_abort_msg("%d,%d of%s", spot.x, spot.y, rest);
        }
    }
    play_free(play);
}

TEST(a_line_of_any_slant_can_be_followed_by_its_joins_across_chunks)
{
    Play *play = play_new(meadow(.paths = "'lane': {}"));
    Random random = {.state = 2};
    for (int round = 0; round < 20; round++) {
        int ends[4];
        for (int i = 0; i < 4; i++)
            ends[i] = (int)random_between(&random, -30, 30);
        edit(play, "path", "test:lane", "shape",
             test_format("'LINESTRING(%d %d, %d %d)'", ends[0], ends[1], ends[2], ends[3]));
        Spot at = spot_in(play, ends[0], ends[1]);
        unsigned back = 0;
        for (int left = abs(ends[2] - ends[0]) + abs(ends[3] - ends[1]); left > 0; left--) {
            unsigned joins = spot_tile(at).joins;
            ck_assert((joins & back) == back && __builtin_popcount(joins & ~back) == 1);
            Direction way = __builtin_ctz(joins & ~back);
            back = 1U << directions[way].opposite;
            at = spot_beside(at, way);
        }
        ck_assert(at.x == ends[2] && at.y == ends[3] && spot_tile(at).joins == back);
    }
    play_free(play);
}
