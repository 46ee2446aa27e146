#include "folder.h"

enum { SIDE = 7, TILES = SIDE * SIDE };

/* A wall hides two tiles from each other if the line runs within half a tile of its middle. */
TEST(one_wall_blocks_the_lines_through_it_from_either_end)
{
    uint8_t open[TILES / 8 + 1];
    TileMap map = {.box = {-3, -3, SIDE, SIDE}, .open = open};
    memset(open, 0xff, sizeof open);
    open[TILES / 2 / 8] ^= 1 << TILES / 2 % 8;
    for (int pair = 0; pair < TILES * TILES; pair++) {
        int x = pair % SIDE - 3, y = pair / SIDE % SIDE - 3;
        int to_x = pair / TILES % SIDE - 3, to_y = pair / TILES / SIDE - 3;
        bool sees = tiles_sees(&map, x, y, to_x, to_y);
        ck_assert(sees == tiles_sees(&map, to_x, to_y, x, y));

        int across = abs(to_x - x), down = abs(to_y - y), length = (int)max_int(across, down);
        bool between = across >= down ? x * to_x < 0 : y * to_y < 0;
        int twice_off_line = 2 * abs(x * to_y - y * to_x);
        if (!between || twice_off_line != length)
            ck_assert(sees == (!between || twice_off_line > length));
    }
    ck_assert(!tiles_sees(&map, 3, 3, 4, 3));
    ck_assert(!tiles_sees(&map, INT32_MIN, 0, INT32_MAX, 0));
}
