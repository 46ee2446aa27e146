/* Which tiles of a chunk a shape covers. */
#include "internal.h"

/* The tiles of a row from this column on. */
static uint16_t from_column(int64_t column)
{
    return (uint16_t)(0xffffU << min_int(max_int(column, 0), CHUNK_SIZE));
}

static int64_t divide_up(int64_t a, int64_t positive)
{
    return -divide_down(-a, positive);
}

/* A tile is inside if an odd number of edges pass west of it. An edge's upper end is not counted,
 * so that a corner counts once. `low` and `high` are measured from the chunk's first tile. */
static void cross_rows(Corner low, Corner high, ChunkMask *inside, ChunkMask *outline)
{
    int64_t rise = high.y - low.y, run = high.x - low.x;
    int64_t last = min_int(divide_down(high.y, TILE_PARTS), CHUNK_SIZE - 1);
    for (int64_t row = max_int(divide_up(low.y, TILE_PARTS), 0); row <= last; row++) {
        if (rise == 0) {
            outline->rows[row] |= from_column(divide_up(min_int(low.x, high.x), TILE_PARTS)) &
                                  ~from_column(divide_down(max_int(low.x, high.x), TILE_PARTS) + 1);
            continue;
        }
        int64_t crossing = low.x * rise + (row * TILE_PARTS - low.y) * run;
        int64_t column = divide_down(crossing, rise * TILE_PARTS);
        if (column * rise * TILE_PARTS == crossing)
            outline->rows[row] |= from_column(column) ^ from_column(column + 1);
        if (row * TILE_PARTS < high.y)
            inside->rows[row] ^= from_column(column + 1);
    }
}

ChunkMask raster_area(const Shape *shape, int32_t x, int32_t y)
{
    ChunkMask inside = {0}, outline = {0};
    array_each (edge, &shape->edges) {
        Corner a = {edge->from.x - x * TILE_PARTS, edge->from.y - y * TILE_PARTS};
        Corner b = {edge->to.x - x * TILE_PARTS, edge->to.y - y * TILE_PARTS};
        if (max_int(a.y, b.y) >= 0 && min_int(a.y, b.y) < CHUNK_SIZE * TILE_PARTS &&
            min_int(a.x, b.x) < CHUNK_SIZE * TILE_PARTS)
            cross_rows(a.y < b.y ? a : b, a.y < b.y ? b : a, &inside, &outline);
    }
    for (int row = 0; row < CHUNK_SIZE; row++)
        inside.rows[row] |= outline.rows[row];
    return inside;
}

bool shape_holds(const Shape *shape, int32_t x, int32_t y)
{
    return box_holds(shape->box, x, y) && (raster_area(shape, x, y).rows[0] & 1);
}

/* ---- Lines. Each slanting step of Bresenham's line gains a corner tile, so that glyphs join and
 * nobody slips across a river between two of its tiles. ---- */

typedef struct {
    ChunkMask mask;
    uint8_t (*joins)[CHUNK_SIZE];
    bool steep; /* Then a corner's x is north, and its y east. */
} Pen;

static void mark(Pen *pen, Corner tile, unsigned joins)
{
    int32_t column = pen->steep ? tile.y : tile.x, row = pen->steep ? tile.x : tile.y;
    if (column >= 0 && column < CHUNK_SIZE && row >= 0 && row < CHUNK_SIZE) {
        pen->mask.rows[row] |= (uint16_t)(1U << column);
        pen->joins[row][column] |= (uint8_t)joins;
    }
}

static void join(Pen *pen, Corner a, Corner b)
{
    bool rising = a.x + a.y < b.x + b.y, eastwards = (a.x != b.x) != pen->steep;
    Direction way = eastwards ? (rising ? EAST : WEST) : (rising ? NORTH : SOUTH);
    mark(pen, a, 1U << way);
    mark(pen, b, 1U << directions[way].opposite);
}

static Corner along(Corner a, Corner b, int64_t x)
{
    int64_t run = b.x - a.x;
    return (Corner){(int32_t)x,
                    a.y + (int32_t)divide_down(2 * (x - a.x) * (b.y - a.y) + run, 2 * run)};
}

/* It rises no faster than it runs, and `a` is before `b`. */
static void draw_edge(Pen *pen, Corner a, Corner b)
{
    if (a.x == b.x) {
        mark(pen, a, 0);
        return;
    }
    Corner at = along(a, b, max_int(a.x, -1)), end = along(a, b, min_int(b.x, CHUNK_SIZE));
    if (max_int(at.y, end.y) < 0 || min_int(at.y, end.y) >= CHUNK_SIZE)
        return;
    while (at.x < end.x) {
        Corner next = along(a, b, at.x + 1), turn = {next.x, at.y};
        join(pen, at, turn);
        if (next.y != at.y)
            join(pen, turn, next);
        at = next;
    }
}

ChunkMask raster_line(const Shape *shape, int32_t x, int32_t y, uint8_t joins[][CHUNK_SIZE])
{
    Pen pen = {.joins = joins};
    array_each (edge, &shape->edges) {
        Corner a = {edge->from.x / TILE_PARTS - x, edge->from.y / TILE_PARTS - y};
        Corner b = {edge->to.x / TILE_PARTS - x, edge->to.y / TILE_PARTS - y};
        if (max_int(a.x, b.x) < 0 || min_int(a.x, b.x) >= CHUNK_SIZE || max_int(a.y, b.y) < 0 ||
            min_int(a.y, b.y) >= CHUNK_SIZE)
            continue;
        pen.steep = abs(b.y - a.y) > abs(b.x - a.x);
        if (pen.steep)
            a = (Corner){a.y, a.x}, b = (Corner){b.y, b.x};
        draw_edge(&pen, a.x < b.x ? a : b, a.x < b.x ? b : a);
    }
    return pen.mask;
}
