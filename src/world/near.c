/* Which rooms are near others. Exits are followed one by one, but a wilderness is crossed in one
 * stride, so the work follows what is on it and not its area. */
#include "site.h"

typedef struct {
    Site site;
    int64_t depth;
    bool strode; /* It was reached over its land, so all that is near on that land has been too. */
} Reached;

typedef struct {
    const World *world;
    ARRAY(Reached) queue;
    Map depths; /* From a room's id to its least depth, plus one. */
    Objects *rooms;
    int64_t reach;
    Site goal;
    int64_t goal_depth;
} Spread;

static int64_t steps_between(Spot a, Spot b)
{
    return max_int(abs(a.x - b.x), abs(a.y - b.y));
}

static void note_goal(Spread *spread, int64_t depth)
{
    if (depth > spread->reach)
        return;
    spread->goal_depth = depth;
    spread->reach = depth - 1;
}

static void arrive(Spread *spread, Site site, Object *room, int64_t depth, bool strode)
{
    int64_t known = room ? (int64_t)(uintptr_t)map_get_id(&spread->depths, room->id) : 0;
    if (known && known - 1 <= depth && (strode || !site.spot.land || known - 1 < depth))
        return;
    if (room && !known)
        array_push(spread->rooms, room);
    if (room)
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds a number, never followed
        map_put_id(&spread->depths, room->id, (void *)(uintptr_t)(depth + 1));
    if (site_exists(spread->goal) && site_equal(site, spread->goal))
        note_goal(spread, depth);
    if (depth < spread->reach && (site.room || !strode))
        array_push(&spread->queue, (Reached){site, depth, strode});
}

static void stride(Spread *spread, Reached from)
{
    if (spread->goal.spot.land == from.site.spot.land)
        note_goal(spread, from.depth + steps_between(from.site.spot, spread->goal.spot));
    if (from.depth >= spread->reach)
        return;
    Objects near = {0};
    world_find_rooms_near(spread->world, from.site.spot, (int32_t)(spread->reach - from.depth),
                          &near);
    array_each (room, &near) {
        Site site = site_of(spread->world, *room);
        arrive(spread, site, *room, from.depth + steps_between(from.site.spot, site.spot), true);
    }
    array_free(&near);
}

int64_t rooms_spread(const World *world, Objects *rooms, int64_t reach, const Object *goal)
{
    Objects first = *rooms;
    *rooms = (Objects){0};
    Spread spread = {world, .rooms = rooms, .reach = reach, .goal_depth = -1};
    if (goal)
        spread.goal = site_of(world, goal);
    array_each (room, &first)
        arrive(&spread, site_of(world, *room), *room, 0, false);
    for (size_t at = 0; at < spread.queue.count; at++) {
        Reached from = spread.queue.items[at];
        if (from.site.spot.land && !from.strode)
            stride(&spread, from);
        const Ways *own = from.site.room ? room_ways(world->store, from.site.room) : NULL;
        for (size_t i = 0; own && i < own->count && from.depth < spread.reach; i++) {
            Site next = site_beyond(world, from.site, &own->exits[i]);
            arrive(&spread, next, site_peek(world, next), from.depth + 1, false);
        }
    }
    array_free(&first);
    array_free(&spread.queue);
    map_free(&spread.depths);
    return spread.goal_depth;
}
