/* Places, and getting from one to another. It is the same for rooms and for tiles: a step takes
 * the mover's time, and a way goes round walls and closed doors. A refusal appends its reason, for
 * the player, to `why`. */
#ifndef LOAM_WORLD_MOVE_H
#define LOAM_WORLD_MOVE_H

#include "loam/world.h"

/* A room, or a tile of the map. Zeroed, it is nowhere. A tile of a wilderness counts as a room, and
 * whatever returns one may make it, so in a world of areas these need a transaction. */
typedef struct {
    Object *space;
    int32_t x, y;
} Place;

/* How far a way may lead from where it starts, in tiles or exits. */
enum { FARTHEST_WAY = 40 };

/* A room's is itself, and a carried thing's is its carrier's. */
Place place_of(Object *object);
Place place_tile(const World *world, int32_t x, int32_t y);
/* A zone's middle, or a room by the names that `goto` takes; otherwise nowhere. */
Place place_named(const World *world, const char *name, const Template *near);
/* As it is kept in a field: {x, y}, a room's key, or null. place_read reads either. */
Value place_new_value(const World *world, Place place);
Place place_read(const World *world, Value value);

static inline bool place_equal(Place a, Place b)
{
    return a.space == b.space && a.x == b.x && a.y == b.y;
}

bool place_is_walkable(const World *world, Place place);
/* The neighbouring tile, wall or not; or where the room's exit leads; or nowhere. */
Place place_ahead(const World *world, Place place, Direction direction);
/* Tiles, with a diagonal as one; or exits, doors or no doors. -1 if either is nowhere, or if rooms
 * or tiles of a wilderness are further apart than `farthest`. */
int64_t place_distance(const World *world, Place a, Place b, int64_t farthest);
/* No wall between two tiles; or the same room. */
bool place_sees(const World *world, Place a, Place b);
/* Appends who is within `reach` tiles or exits, in no lasting order: players with NEAR_RECORDS,
 * mobs with NEAR_OTHERS. */
void place_find_near(const World *world, Place place, int64_t reach, unsigned which,
                     Objects *found);

/* Appends each mob that has a player within 32 tiles, or two exits, once, oldest first. The work
 * follows the players, not the size of the world. */
void world_find_awake(const World *world, Objects *found);

/* To a tile beside it, this is a step: it faces that way, and is refused before the last step has
 * ended. To anywhere else it is a jump. Either ends its travel. */
bool move_to(World *world, Object *mover, Place to, Buf *why);
/* Sets it on the shortest way, which it then walks by itself. */
bool move_travel(World *world, Object *mover, Place to, Buf *why);
void move_end_travel(World *world, Object *mover);

/* For brains. Each takes at most one step, and none before the last has ended. */
bool move_is_ready(const World *world, const Object *mover);
/* It stops beside the tile, or in the room. */
void move_towards(World *world, Object *mover, Place goal);
void move_away(World *world, Object *mover, Place from);
/* Only now and then. It heads home if it is further than `within`. */
void move_wander(World *world, Object *mover, Place home, int64_t within);

/* Takes an exit, whatever its door, and tells those on both sides. False if a hook forbade it. */
bool move_through_exit(World *world, Object *mover, const Exit *exit);

/* Makes a mob on a walkable tile of a zone that nobody stands on, or in a room, named as for
 * place_named. With a lifetime it goes by itself after that long. NULL if there is no such tile. */
Object *world_make_in(World *world, Template *mob, const char *where, const Template *near,
                      Millis lifetime);

#endif
