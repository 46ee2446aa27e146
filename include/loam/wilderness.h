/* Generated land: terrain, regions, paths, weather and sight. */
#ifndef LOAM_WILDERNESS_H
#define LOAM_WILDERNESS_H

#include "loam/room.h"

enum { F_SEED = ROOM_FIELDS_END, F_SIZE, F_TYPE, F_SHAPE, F_PRIORITY, WILDERNESS_FIELDS_END };

/* Whether people can be in it: a room, or a tile of a wilderness. */
static inline bool is_room(const Object *object)
{
    return object_is(object, &room_schema);
}

#endif
