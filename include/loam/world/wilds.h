/* Where rooms and the tiles of wildernesses stand, for those who draw or number them. */
#ifndef LOAM_WORLD_WILDS_H
#define LOAM_WORLD_WILDS_H

#include "loam/wilderness/vista.h"
#include "loam/world.h"

/* A tile's, or that of a room with an `at`; otherwise nowhere. */
Spot world_spot_of(const World *world, const Object *room);
/* The room or tile there, which is made if need be. Needs a transaction. */
Object *world_room_at(const World *world, Spot spot);
/* Appends the rooms that stand within `reach` tiles, and the tiles that have something on them, in
 * no lasting order. */
void world_find_rooms_near(const World *world, Spot spot, int32_t reach, Objects *found);

Moment world_moment(const World *world);

/* Appends a room's description as markup. For a tile, and for a room at a tile that has none of its
 * own, it is composed. */
void world_add_description(Buf *out, const World *world, const Object *room);
/* The num and the key of where an exit leads, without making a tile. */
int64_t world_num_beyond(const World *world, const Object *room, const Exit *exit);
void world_add_key_beyond(Buf *out, const World *world, const Object *room, const Exit *exit);

#endif
