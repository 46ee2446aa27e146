/* The wildernesses of a store. All that is here is worked out from the store when it is asked for,
 * and follows every change to templates and to regions' objects, undone ones included.
 * North is +y. A Land lasts as long as its Wilds; any other pointer until the store changes. */
#ifndef LOAM_WILDERNESS_LAND_H
#define LOAM_WILDERNESS_LAND_H

#include "loam/wilderness/ground.h"
#include "loam/wilderness/shape.h"

typedef struct Wilds Wilds;
typedef struct Land Land;

/* A tile of a land. With no land it is nowhere. */
typedef struct {
    Land *land;
    int32_t x, y;
} Spot;

static inline bool spot_equal(Spot a, Spot b)
{
    return a.land == b.land && a.x == b.x && a.y == b.y;
}

/* Defines its kinds in the store, which it borrows. */
Wilds *wilds_new(Store *store);
void wilds_free(Wilds *wilds);

/* The land of an area, or of the area that a template is in; or NULL. */
Land *wilds_land(Wilds *wilds, const Template *near);
/* "area:x,y", or "x,y" within the area of `near`, which may be NULL. Nowhere if it is off the map.
 */
Spot wilds_spot_named(Wilds *wilds, const char *name, const Template *near);
/* Where a hand-built room stands now. */
Spot wilds_spot_of(Wilds *wilds, const Template *room);
/* Rises whenever a template changes or a room moves. */
uint64_t wilds_layout(Wilds *wilds);
/* How many chunks of terrain are in memory, and the most that may be. Set that before any is. */
size_t wilds_chunk_count(const Wilds *wilds);
void wilds_limit_chunks(Wilds *wilds, size_t most);

enum { CHUNK_SIZE = 16, USUAL_MOST_CHUNKS = 16384 };

Template *land_template(const Land *land);
Box land_box(Land *land);
/* Its elevation at the shore. */
int land_sea_level(Land *land);
/* The tiles that may have changed since this was last asked. */
Box land_take_changes(Land *land);

/* The neighbour in a direction. Up, down and off the map are nowhere. */
Spot spot_beside(Spot spot, Direction direction);
int64_t spot_num(Spot spot);
/* Nowhere if no tile has that number. */
Spot wilds_spot_numbered(Wilds *wilds, int64_t num);
/* Appends "area:x,y". */
void spot_add_key(Buf *out, Spot spot);
Value spot_new_key(Spot spot);
/* Generated terrain, under regions, under paths, under a hand-built room. */
Tile spot_tile(Spot spot);
/* That of its path, or else of its geographic region, or else of its terrain. */
Value spot_name(Spot spot);
/* Its terrain's word. */
Value spot_terrain(Spot spot);
/* A record of its regions' and paths' properties, or null. */
Value spot_new_properties(Spot spot);

/* ---- Hand-built rooms ---- */

typedef struct Built {
    Template *room;
    Spot spot, home; /* They differ for an encounter room that has moved. */
    Ground ground;
    bool landmark;
    const struct Built *next_in_chunk;
} Built;

typedef ARRAY(const Built *) Builts;

/* The room that stands there, or NULL. */
Template *spot_room(Spot spot);
/* Appends those within `reach` tiles, across and down. */
void spot_find_built(Spot spot, int32_t reach, Builts *found);
/* Whether a room stands there, or has it as its `at`. */
bool spot_is_taken(Spot spot);

/* ---- Regions and paths ---- */

typedef struct Feature Feature;
typedef struct Climate Climate;

typedef struct {
    const char *name;
    bool names_tiles, moves_rooms;
    uint32_t colour; /* Of its outline in an image; 0 for none. */
    /* Either may be NULL. */
    void (*paint)(const Feature *region, const Climate *climate, Tile *tile);
    void (*check)(const Template *region, Complaints *complaints);
} RegionType;

/* It ends with one that has no name. */
extern const RegionType region_types[];

/* A region or a path, as it is now. */
struct Feature {
    Template *template;
    ObjectId object;          /* 0 if it has none. */
    const RegionType *region; /* One of these two is NULL. */
    const PathType *path;
    Value name, properties;
    Shape shape;
    Ground ground;
    int priority, elevation, moisture, temperature;
};

typedef ARRAY(const Feature *) Features;

static inline bool feature_names_tiles(const Feature *feature)
{
    return *value_as_text(feature->name) && (feature->path || feature->region->names_tiles);
}

/* Appends those that cover it: paths before regions, and of each the uppermost first. */
void spot_find_features(Spot spot, Features *found);
/* What a region's object is drawn as, or NULL. */
const Feature *wilds_feature_of(Wilds *wilds, const Object *region);

#endif
