/* The terrains and the types of path that a wilderness has, and how each looks. */
#ifndef LOAM_WILDERNESS_GROUND_H
#define LOAM_WILDERNESS_GROUND_H

#include "loam/base/picture.h"
#include "loam/wilderness.h"

/* Noise gives those up to high mountain. Regions, paths and rooms may lay any. */
typedef enum {
    GROUND_NONE = -1,
    GROUND_DEEP_WATER,
    GROUND_WATER,
    GROUND_BEACH,
    GROUND_MARSH,
    GROUND_FIELD,
    GROUND_DESERT,
    GROUND_TUNDRA,
    GROUND_FOREST,
    GROUND_TAIGA,
    GROUND_JUNGLE,
    GROUND_HILLS,
    GROUND_MOUNTAIN,
    GROUND_HIGH_MOUNTAIN,
    GROUND_ROAD,
    GROUND_CITY,
    GROUND_CAVE,
    GROUND_INSIDE,
    GROUND_COUNT
} Ground;

/* By Ground, then NULL. They are words for a room's terrain too. */
extern const char *const ground_names[];

/* The sides on which a path goes on, as bits by Direction from NORTH to WEST. */
enum { JOIN_PATTERNS = 16 };

typedef struct {
    const char *name;
    Ground lays;
    int network;  /* Paths of one network join where they meet. 0 for one that is not drawn. */
    bool bridges; /* Where it crosses water. */
    uint32_t colour;
    const char *label;
    const char *glyphs, *ascii; /* One character for each pattern of joins. */
    const char *on, *afar;      /* Phrases. */
} PathType;

enum { MOST_PATH_TYPES = 16 };

/* Of two with the same priority, the later lies on top. It ends with one that has no name. */
extern const PathType path_types[];

typedef struct {
    uint16_t height; /* Its elevation, in 256ths. */
    uint8_t ground;
    uint8_t bed; /* Its ground before any path was laid. */
    uint8_t moisture;
    int8_t temperature; /* The year's mean, in degrees Celsius. */
    uint8_t path;       /* One more than the index of its path's type, or 0. */
    uint8_t joins : 4;
    bool landmark : 1; /* A hand-built room that the map marks. */
} Tile;

static inline int tile_elevation(Tile tile)
{
    return tile.height >> 8;
}

#endif
