/* A map made in Tiled: its walls, its zones, and what a page needs to draw it. Coordinates are
 * Tiled's columns and rows, so north is y - 1. An infinite map's may be negative. */
#ifndef LOAM_ROOM_TILES_H
#define LOAM_ROOM_TILES_H

#include "loam/base/buf.h"
#include "loam/base/faults.h"
#include "loam/base/json.h"
#include "loam/base/map.h"

enum {
    MOST_MAP_TILES = 8192 * 8192,
    FARTHEST_TILE = 1000000,    /* No column or row is further from 0. */
    MOST_DRAWN_TILES = 4 << 20, /* In all visible layers. A larger map keeps none of them. */
};

typedef struct {
    int32_t x, y, width, height;
} Box;

/* An object of class "zone". */
typedef struct {
    char *name;
    Box box;                    /* The part of it that is on the map. */
    bool has_walkable;          /* If not, its middle is outside it. */
    int32_t middle_x, middle_y; /* Its middle, or the walkable tile nearest to that. */
} Zone;

typedef struct {
    /* The visible layers, from the bottom. Each has Tiled's number for each tile of the map's box.
     */
    ARRAY(uint32_t *) layers;
    json_t *tilesets; /* As docs/protocol.md has them. */
    /* By their numbers in `tilesets`: paths from the world's folder, unchecked. */
    ARRAY(char *) images;
} TileArt;

typedef struct {
    Box box;
    uint8_t *open; /* A bit for each tile of the box, row by row: set where it is walkable. */
    ARRAY(Zone) zones;
    Map zones_by_name;
    TileArt art;
} TileMap;

/* Gives the bytes of the map itself, or of a file that it names, by a path from the world's
 * folder. The caller keeps it within that folder. On failure it appends the cause to `error`. */
typedef bool TileFileReader(void *context, const char *path, Buf *bytes, Buf *error);

/* The walls are the layer named `walls`, or with NULL every layer that has the property
 * "collision". Returns NULL after adding errors, each with its file and line. */
TileMap *tiles_read(const char *path, const char *walls, TileFileReader *read, void *context,
                    Faults *faults);
void tiles_free(TileMap *map);

static inline bool box_holds(Box box, int64_t x, int64_t y)
{
    return x >= box.x && y >= box.y && x - box.x < box.width && y - box.y < box.height;
}

/* Counted row by row. The box must hold the tile. */
static inline size_t box_index(Box box, int64_t x, int64_t y)
{
    return (size_t)(y - box.y) * (size_t)box.width + (size_t)(x - box.x);
}

/* On the map, and no wall. */
static inline bool tiles_walkable(const TileMap *map, int64_t x, int64_t y)
{
    if (!box_holds(map->box, x, y))
        return false;
    size_t index = box_index(map->box, x, y);
    return map->open[index / 8] >> index % 8 & 1;
}

/* NULL if there is none. */
const Zone *tiles_zone(const TileMap *map, const char *name);
/* Whether no wall stands on the straight line between two tiles of the map, which gives the same
 * answer from either end. */
bool tiles_sees(const TileMap *map, int32_t x, int32_t y, int32_t to_x, int32_t to_y);

#endif
