/* Making, moving and removing things, and what follows from each. */
#include "internal.h"

#include "loam/world/act.h"
#include "loam/world/ledger.h"

bool world_may_make(const World *world, const Template *template)
{
    return !value_as_bool(template_get(template, F_UNIQUE)) ||
           (template->instance_count == 0 &&
            ledger_net(world, template_key(template), "unique") <= 0);
}

void world_make_quietly(World *world, Template *template, int64_t count, Object *holder,
                        Objects *made)
{
    bool stacks = value_as_bool(template_get(template, F_STACKS));
    /* The ledger remembers it while it is away with a player, and so not in the store. */
    if (value_as_bool(template_get(template, F_UNIQUE)) &&
        strcmp(template->schema->name, "item") == 0)
        ledger_book(world, template_key(template), "unique", count);
    for (int64_t left = count; left > 0; left -= stacks ? left : 1) {
        Object *thing = store_create(world->store, template, holder);
        if (stacks && left > 1)
            store_set_int(world->store, thing, F_COUNT, left);
        array_push(made, thing);
    }
}

void world_announce_made(World *world, Objects *made)
{
    array_each (thing, made)
        if ((*thing)->life == OBJECT_LIVE)
            world_happened(world, (Event){EVENT_MADE, .thing = *thing});
    array_free(made);
}

Object *world_make(World *world, Template *template, int64_t count, Object *holder)
{
    Objects made = {0};
    world_make_quietly(world, template, count, holder, &made);
    Object *last = made.count ? made.items[made.count - 1] : NULL;
    world_announce_made(world, &made);
    return last;
}

Object *world_transfer(World *world, Object *thing, int64_t count, Object *holder)
{
    Store *store = world->store;
    if (object_within(holder, thing))
        return NULL;
    thing = store_split(store, thing, count);
    spawn_release(world, thing);
    store_move(store, thing, holder);
    store_set(store, thing, F_STOCKED, NULL_VALUE);
    store_set(store, thing, F_SLOT, NULL_VALUE);
    if (is_room(holder) && !object_bool(holder, F_STORAGE))
        store_start_timer(store, thing, F_DECAY_AT, world->settings->world.litter);
    else
        store_set(store, thing, F_DECAY_AT, NULL_VALUE);
    return object_bool(thing, F_STACKS) ? store_merge(store, thing) : thing;
}

void world_discard(World *world, Object *thing)
{
    ledger_forfeit(world, thing);
    store_destroy(world->store, thing);
}

void world_remove(World *world, Object *thing)
{
    spawn_release(world, thing);
    world_discard(world, thing);
}

void litter_on_timer(void *world, Object *litter)
{
    /* An admin may have moved its row, or a builder made the room safe, since it was dropped. */
    Object *room = litter->holder;
    if (!room || !is_room(room) || object_bool(room, F_STORAGE) || room->template->missing)
        return;
    act(world, "$thing crumbles away.", .thing = litter, .count = object_count(litter),
        .room = room);
    world_remove(world, litter);
}

void lifetime_on_timer(void *world, Object *mob)
{
    if (is_player(mob))
        return;
    act(world, "$actor goes away.", .actor = mob);
    world_remove(world, mob);
}
