/* The shapes of regions and paths. GEOS reads and checks them; which tiles they cover is worked out
 * here in whole numbers, so that it is the same with every version of GEOS. */
#ifndef LOAM_WILDERNESS_SHAPE_H
#define LOAM_WILDERNESS_SHAPE_H

#include "loam/base/buf.h"
#include "loam/room/tiles.h"

/* Corners are kept in parts of a tile, whose middle has whole coordinates. */
enum { TILE_PARTS = 256, FARTHEST_CORNER = 32768 };

typedef enum { SHAPE_AREA, SHAPE_LINE } ShapeSort;

typedef struct {
    int32_t x, y;
} Corner;

/* A point is an edge from a corner to itself. */
typedef struct {
    Corner from, to;
} Edge;

/* It covers nothing when zeroed. */
typedef struct {
    ARRAY(Edge) edges;
    Box box; /* Of the tiles that it may cover. */
} Shape;

/* Reads well-known text; blank text covers nothing. A failure appends the cause to `why`. */
bool shape_read(Shape *shape, const char *wkt, ShapeSort sort, Buf *why);
void shape_free(Shape *shape);
/* Whether the tile is inside an area, or on its outline. */
bool shape_holds(const Shape *shape, int32_t x, int32_t y);

static inline bool boxes_meet(Box a, Box b)
{
    /* With no branches: it is asked of thousands in a row, in no order. */
    return (a.x < b.x + b.width) & (b.x < a.x + a.width) & (a.y < b.y + b.height) &
           (b.y < a.y + a.height) & (a.width > 0) & (b.width > 0);
}

#endif
