/* Generated land: its kinds and their fields. wilderness/land.h has what can be asked of it. */
#ifndef LOAM_WILDERNESS_H
#define LOAM_WILDERNESS_H

#include "loam/room.h"

enum {
    /* Wildernesses */
    F_SEED = ROOM_FIELDS_END,
    F_SIZE,
    F_TERRAIN_LOOKS,
    F_PATH_LOOKS,
    F_TILE_KEY,
    /* Regions and paths */
    F_TYPE,
    F_SHAPE,
    F_PRIORITY,
    F_PROPERTIES,
    F_ELEVATION,
    F_MOISTURE,
    F_TEMPERATURE,
    F_REGION_EVENTS,
    F_LAST_EVENT,
    F_EVENT_AT,
    F_ENCOUNTERS,
    F_MOVES_EVERY,
    F_MOVED_TO,
    F_MOVE_AT,
    /* Characters */
    F_MINIMAP,
    F_SKY_SEEN,
    F_SKY_AT,
    WILDERNESS_FIELDS_END
};

/* A wilderness's template holds its parameters, and its objects are those of its tiles that have
 * something on them. A region has an object while it has events or encounters; each object of a
 * region is drawn, with its own fields over the template's. */
extern const Schema wilderness_schema, region_schema, path_schema;

/* By an area's id, or by any key in that area; NULL if it has none. */
Template *wilderness_of_area(const Store *store, const char *area_id);
/* Whether "area:x,y" is on a map. If not, appends the cause. */
bool wilderness_has_tile(const Store *store, const char *key, Buf *why);

static inline bool is_wild_tile(const Object *object)
{
    return object_is(object, &wilderness_schema);
}

/* Whether people can be in it: a room, or a tile of a wilderness. */
static inline bool is_room(const Object *object)
{
    return object_is(object, &room_schema) || is_wild_tile(object);
}

#endif
