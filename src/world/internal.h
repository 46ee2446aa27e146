#ifndef LOAM_WORLD_INTERNAL_H
#define LOAM_WORLD_INTERNAL_H

#include "loam/world/move.h"

/* Runs the after-hooks, and emits nothing. */
void world_tell_hooks(World *world, Event action);
/* A rule world's one area; NULL in a world of areas. */
const Template *world_sole_area(const World *world);
void world_tag_player(World *world, Object *player);

/* Hooks may do anything, so they hear of new things only once all are in place. The second frees
 * the list. */
void world_make_quietly(World *world, Template *template, int64_t count, Object *holder,
                        Objects *made);
void world_announce_made(World *world, Objects *made);
/* Destroys it, and books what it held as spent. Its spawn is not told. */
void world_discard(World *world, Object *thing);
void ledger_forfeit(World *world, const Object *thing);

typedef struct {
    int32_t x, y;
} Offset;

/* By direction. Up and down lead nowhere. */
extern const Offset tile_offsets[NO_DIRECTION];

static inline bool is_tile(const World *world, Place place)
{
    return place.space && place.space == world->map;
}

/* A room, or a free tile of a zone; else nowhere. */
Place place_for_newcomer(World *world, const char *where, const Template *near);
/* With no step, message or hook. */
void move_put(World *world, Object *mover, Place place);

/* Grows a list of rooms by those within `reach` exits or tiles of them, each once. Tiles with
 * nothing on them are left out. With a goal it stops there, and returns how far that is, or -1. */
int64_t rooms_spread(const World *world, Objects *rooms, int64_t reach, const Object *goal);

struct TileWays {
    Map by_key;
    uint64_t layout;
};

void tile_ways_forget(TileWays *cache);
/* Makes saved tiles and regions agree with the areas, and keeps them so from then on. */
void wilds_boot(World *world);
Settler wilds_settle;
/* Gives each region that has events or encounters an object, with its timers. */
void regions_reconcile(World *world);

/* A neighbour that cannot be reached is nowhere. A tile of a wilderness is made if need be. */
size_t way_count_neighbours(const World *world, Place place);
Place way_neighbour(const World *world, Place place, size_t index);
/* Appends the shortest way, with a letter for each step, if visiting `effort` places finds it. */
bool way_find(const World *world, Place from, Place to, size_t effort, Buf *way);
Place way_follow(const World *world, Place place, char letter);

/* Brings the spawn's members and vacancies to its count, and no higher. */
void spawn_reconcile(World *world, Template *spawn);
void spawn_reset(World *world, Template *spawn, bool at_once);
/* Ends a thing's standing for its spawn, if it has one, and leaves a vacancy. */
void spawn_release(World *world, Object *member);
/* Whether an object has the tag of a spawn that would not make it as it is. */
bool spawn_is_stale(const World *world, Object *member);
/* Removes a spawned thing. What players have put in it falls to the floor. */
void spawn_withdraw(World *world, Object *member);

TimerHandler region_on_event, region_on_move;
TimerHandler spawn_on_timer, reset_on_timer, litter_on_timer, lifetime_on_timer, travel_on_timer;

#endif
