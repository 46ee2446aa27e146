/* The world's day. */
#include "internal.h"

#include "loam/world/wilds.h"

/* How much of the day dawn and dusk each take. Dawn ends the night, so a new world is in daylight.
 */
#define TWILIGHT 0.05

static double daytime_at(const World *world, int64_t tick)
{
    int64_t ticks = world->day ? store_ticks_in(world->store, world->day) : 1;
    return (double)(tick % ticks) / (double)ticks;
}

static bool is_night_at(const World *world, int64_t tick)
{
    return world->day && daytime_at(world, tick) >= 1 - world->night;
}

double world_daytime(const World *world)
{
    return daytime_at(world, store_tick(world->store));
}

bool world_is_night(const World *world)
{
    return is_night_at(world, store_tick(world->store));
}

Moment world_moment(const World *world)
{
    double time = world_daytime(world);
    DayPart part = world_is_night(world) ? (time < 1 - TWILIGHT ? AT_NIGHT : AT_DAWN)
                                         : (time < 1 - world->night - TWILIGHT ? AT_DAY : AT_DUSK);
    return (Moment){store_now(world->store), part};
}

void world_tick(World *world)
{
    Store *store = world->store;
    if (world_is_night(world) != is_night_at(world, store_tick(store) - 1)) {
        store_begin(store);
        array_each (spawn, &world->spawns->templates)
            if (template_get(*spawn, F_NIGHT_COUNT).type == VALUE_INT)
                spawn_reconcile(world, *spawn);
        store_commit(store);
    }
    while (store_run_timer(store))
        continue;
}
