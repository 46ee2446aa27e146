/* A world's life, and its hooks. */
#include "internal.h"

#include "loam/wilderness/land.h"
#include "loam/world/social.h"

Template *world_define_builtin(Store *store, const Schema *schema)
{
    return store_add_template(store, store_define_kind(store, schema), schema->name, NULL, NULL, 0);
}

Template *world_builtin(const Store *store, const Schema *schema)
{
    return kind_template(store_kind(store, schema->name), schema->name);
}

World *world_new(Store *store, const Settings *settings)
{
    World *world = mem_new(sizeof *world);
    world->store = store;
    world->settings = settings;
    world->areas = store_define_kind(store, &area_schema);
    world->rooms = store_define_kind(store, &room_schema);
    world->spawns = store_define_kind(store, &spawn_schema);
    world->quests = store_define_kind(store, &quest_schema);
    world->wilds = wilds_new(store);
    world->regions = store_kind(store, region_schema.name);
    world->tile_ways = mem_new(sizeof *world->tile_ways);
    world->player_label = "player";
    for (Direction direction = NORTH; direction < NO_DIRECTION; direction++)
        world->facings[direction] = value_new_text(directions[direction].name);
    store_begin(store);
    world_define_builtin(store, &map_schema);
    world->ledger = world_define_builtin(store, &ledger_schema);
    store_commit(store);
    store_on_timer(store, F_RESET_AT, reset_on_timer, world);
    store_on_timer(store, F_RESPAWN_AT, spawn_on_timer, world);
    store_on_timer(store, F_DECAY_AT, litter_on_timer, world);
    store_on_timer(store, F_EXPIRE_AT, lifetime_on_timer, world);
    store_on_timer(store, F_TRAVEL_AT, travel_on_timer, world);
    store_on_timer(store, F_EVENT_AT, region_on_event, world);
    store_on_timer(store, F_MOVE_AT, region_on_move, world);
    return world;
}

void world_free(World *world)
{
    array_free(&world->hooks[HOOK_BEFORE]);
    array_free(&world->hooks[HOOK_AFTER]);
    array_each (currency, &world->currencies) {
        free((*currency)->name);
        free(*currency);
    }
    array_free(&world->currencies);
    for (Direction direction = NORTH; direction < NO_DIRECTION; direction++)
        value_release(world->facings[direction]);
    if (world->tiles)
        tiles_free(world->tiles);
    store_before_commit(world->store, NULL, NULL);
    tile_ways_forget(world->tile_ways);
    free(world->tile_ways);
    wilds_free(world->wilds);
    value_release(world->start_key);
    chat_free(world->chat);
    buf_free(&world->label);
    buf_free(&world->words);
    free(world);
}

void world_add_hook(World *world, HookTime time, Hook *hook, void *context)
{
    array_push(&world->hooks[time], (HookEntry){hook, context});
}

static HookResult run_hook(World *world, HookEntry entry, const Event *action)
{
    Savepoint savepoint = store_savepoint(world->store);
    HookResult result = entry.hook(entry.context, action);
    if (result == HOOK_BROKEN)
        store_rollback_to(world->store, savepoint);
    return result;
}

bool world_allows(World *world, Event action)
{
    const Object *involved[] = {action.actor, action.thing, action.target};
    const Object *holders[COUNT_OF(involved)];
    for (size_t i = 0; i < COUNT_OF(involved); i++)
        holders[i] = involved[i] ? involved[i]->holder : NULL;
    array_each (entry, &world->hooks[HOOK_BEFORE]) {
        if (run_hook(world, *entry, &action) == HOOK_VETO)
            return false;
        for (size_t i = 0; i < COUNT_OF(involved); i++)
            if (involved[i] &&
                (involved[i]->life != OBJECT_LIVE || involved[i]->holder != holders[i]))
                return false;
    }
    return true;
}

void world_tell_hooks(World *world, Event action)
{
    array_each (entry, &world->hooks[HOOK_AFTER])
        run_hook(world, *entry, &action);
}

void world_happened(World *world, Event action)
{
    store_emit(world->store, action);
    world_tell_hooks(world, action);
}
