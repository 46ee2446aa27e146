/* What every player has, in any kind of world. */
#include "internal.h"

#include "loam/world/move.h"

void world_admit(World *world, Object *player)
{
    Store *store = world->store;
    world_tag_player(world, player);
    move_end_travel(world, player);
    if (!world->map)
        return;
    store_move(store, player, world->map);
    /* The map may have changed while it was away. */
    if (!place_is_walkable(world, place_of(player)))
        store_set(store, player, F_AT, NULL_VALUE);
}

Object *world_first_player(const World *world)
{
    return kind_template(store_kind(world->store, "character"), "character")->first_instance;
}

Millis world_use(World *world, Object *player, const char *name, Rate rate)
{
    /* Long limits are saved, or leaving and coming back would lift them. */
    FieldId field = rate.period < MINUTE ? F_RECENT_USES : F_EARLIER_USES;
    Value uses = object_get(player, field), times = value_member(uses, name);
    Millis now = store_now(world->store);
    size_t count = times.type == VALUE_LIST ? value_count(times) : 0, first = 0;
    while (first < count && value_as_int(value_at(times, first)) <= now - rate.period)
        first++;
    if ((int64_t)(count - first) >= rate.count) {
        Millis oldest = value_as_int(value_at(times, count - (size_t)rate.count));
        return min_int(oldest, now) + rate.period - now;
    }
    ARRAY(Value) kept = {0};
    for (size_t i = first; i < count; i++)
        array_push(&kept, value_int(value_as_int(value_at(times, i))));
    array_push(&kept, value_int(now));
    times = value_new_list(kept.items, kept.count);
    uses = value_with(uses, name, times);
    store_set(world->store, player, field, uses);
    value_release(uses);
    value_release(times);
    array_free(&kept);
    return 0;
}
