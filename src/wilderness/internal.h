#ifndef LOAM_WILDERNESS_INTERNAL_H
#define LOAM_WILDERNESS_INTERNAL_H

#include "climate.h"
#include "phrase.h"

/* ---- How things look. The tables hold the defaults, and an area's own go over them. ---- */

typedef struct {
    const char *title, *label, *glyph, *ascii;
    uint32_t colour;
    int cover;    /* Tiles of sight that it takes away. */
    int stature;  /* How tall it stands. What is lower than the viewer's feet hides nothing. */
    int footing;  /* How high a viewer on it stands. */
    int interest; /* How much it is worth a mention from afar. */
} GroundType;

typedef enum { WORDS_GROUND, WORDS_DETAIL, WORDS_AFAR, GROUND_WORD_SORTS } GroundWords;

typedef enum {
    WORDS_FAIR_SKY,
    WORDS_FOUL_SKY,
    WORDS_SLOPE,
    WORDS_IN_REGION,
    WORDS_REGION_EDGE,
    WORDS_REGION_AFAR,
    WORDS_LANDMARK,
    WORDS_PATH_END,
    WORDS_PATH_FORK,
    WORDS_BRIDGE,
    WORDS_CROSSING,
    WORDS_MAP_EDGE,
    COMMON_WORD_SORTS
} CommonWords;

extern const GroundType ground_types[GROUND_COUNT];
extern const char *const ground_words[GROUND_COUNT][GROUND_WORD_SORTS];
extern const char *const common_words[COMMON_WORD_SORTS];
/* The members of an area's own look for a terrain that hold each sort. */
extern const char *const ground_word_members[GROUND_WORD_SORTS];

typedef struct {
    Value title, word;
    Glyph glyph;
    uint32_t colour;
    int cover;
    Phrases words[GROUND_WORD_SORTS];
} GroundLook;

typedef struct {
    Value title; /* For one that has no name. */
    Glyph glyphs[JOIN_PATTERNS];
    uint32_t colour;
    Phrases on, afar;
} PathLook;

typedef struct {
    Value terrains, paths; /* The template's, whose texts the rest borrows. */
    GroundLook grounds[GROUND_COUNT];
    PathLook path_looks[MOST_PATH_TYPES];
    Phrases words[COMMON_WORD_SORTS];
} Looks;

Looks *looks_new(const Template *wilderness);
void looks_free(Looks *looks);
void looks_check(const Template *wilderness, Complaints *complaints);
/* Complains of the first wrong line. */
void check_phrases(const char *text, const char *field, Complaints *complaints);

extern const char *const path_type_names[], *const region_type_names[];

/* NULL if there is none of that name. */
const PathType *path_type_named(const char *name);
const RegionType *region_type_named(const char *name);

/* ---- Lands ---- */

enum { FEATURE_SOURCES = 10 };

typedef struct {
    Feature feature;
    Value sources[FEATURE_SOURCES]; /* The fields that it was made from. */
    Phrases words;
    Land *land;
    bool current;
} Drawn;

/* Apart from the rest, so that a search of thousands stays within the processor's cache. */
typedef struct {
    Box box;
    const Feature *feature;
} Listed;

typedef ARRAY(Listed) Listing;

struct Land {
    Wilds *wilds;
    Template *template, *area; /* The area is NULL while the template is undefined. */
    uint32_t index;
    Climate climate;
    Box box, changed;
    int64_t num;
    Looks *looks;
    Listing features; /* Regions before paths, and of each the lowest first. */
    Map built;        /* From a chunk's key to the first room in it. */
};

/* A bit for each tile, by rows from the south and from the west in each. */
typedef struct {
    uint16_t rows[CHUNK_SIZE];
} ChunkMask;

typedef struct {
    const Feature *feature;
    ChunkMask covers;
} Patch;

/* Hand-built rooms are not in it, so they move at no cost. */
typedef struct {
    Spot corner;          /* Its southwestern tile. */
    bool used;            /* Since the cache last looked for one to drop. */
    size_t index;         /* In the cache. */
    ARRAY(Patch) patches; /* In the order of the land's features. */
    Tile tiles[CHUNK_SIZE][CHUNK_SIZE];
} Chunk;

/* A tile of a vista, and the two nearer ones that the line of sight to it passes between. */
typedef struct {
    int8_t east, north;
    uint8_t bearing;
    uint16_t cell, inner[2];
    uint16_t share;    /* The second's, in 256ths. */
    uint16_t distance; /* In 256ths of a tile. */
    uint16_t weight;   /* How much of the view it fills. */
} Ray;

/* A neighbouring tile's weight, and that of one three times as far. */
enum { NEAREST_WEIGHT = 1000, SPECK_WEIGHT = NEAREST_WEIGHT / 9 };

struct Wilds {
    Store *store;
    Kind *wildernesses, *regions, *paths, *rooms;
    uint64_t edition, revision; /* Of the store and its regions, when they were last read. */
    ARRAY(Land *) lands;
    Map land_of_area;
    Map drawn;          /* From a region's object, or else a template, to its Drawn. */
    ARRAY(Built) built; /* The rooms that have an `at`. */
    Map built_of_room;
    uint64_t layout;
    Buf key; /* Scratch space. */
    ARRAY(Chunk *) chunks;
    Map chunk_of_key;
    size_t most_chunks, next_dropped;
    Ray rays[VISTA_SIZE * VISTA_SIZE]; /* Nearest first. */
    size_t ray_count;
};

void wilds_reread(Wilds *wilds);

/* Whatever is public calls this first. */
static inline void wilds_follow(Wilds *wilds)
{
    if (wilds->edition != store_edition(wilds->store) ||
        wilds->revision != wilds->regions->revision)
        wilds_reread(wilds);
}

/* These two do not follow the store, and so serve while it is being read. */
Land *land_near(const Wilds *wilds, const Template *near);
Spot spot_of_key(const Wilds *wilds, const char *key, const Template *near);
/* Notes that these tiles have changed. */
void land_touch(Land *land, Box box);
Box box_of_size(int64_t size);

void features_reread(Wilds *wilds);
/* False, with nothing done, unless that object of a region is drawn already. */
bool feature_reread(Wilds *wilds, const Object *region);
void features_free(Wilds *wilds);
/* Its builder's own sentences. */
const Phrases *feature_words(const Feature *feature);

/* `edited` says that rooms' templates may have changed. */
void built_reread(Wilds *wilds, bool edited);
const Built *built_at(Spot spot);

ChunkMask raster_area(const Shape *shape, int32_t x, int32_t y);
/* Adds to the joins of the tiles that it covers. */
ChunkMask raster_line(const Shape *shape, int32_t x, int32_t y, uint8_t joins[][CHUNK_SIZE]);

static inline int32_t chunk_floor(int32_t coordinate)
{
    return coordinate & -CHUNK_SIZE;
}

static inline uint64_t chunk_key(Spot spot)
{
    return (uint64_t)spot.land->index << 32 | (uint64_t)(uint16_t)chunk_floor(spot.x) << 16 |
           (uint16_t)chunk_floor(spot.y);
}

/* Draws the terrain at its corner, then those of these features that reach it. */
void chunk_paint(Chunk *chunk, const Listing *features);
/* The one that holds the spot. It lasts until the next is asked for. */
const Chunk *chunk_at(Spot spot);
void chunks_drop(Land *land, Box box);
void chunks_free(Wilds *wilds);

static inline bool patch_holds(const Patch *patch, Spot spot)
{
    return patch->covers.rows[spot.y - chunk_floor(spot.y)] >> (spot.x - chunk_floor(spot.x)) & 1;
}

void built_overlay(const Built *built, Tile *tile);
void rays_cast(Wilds *wilds);

void wilderness_check(Store *store, Template *wilderness, Complaints *complaints);
void region_check(Store *store, Template *region, Complaints *complaints);
void path_check(Store *store, Template *path, Complaints *complaints);

#endif
