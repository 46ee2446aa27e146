/* The triggers of regions. In each, `self` is the tile or room where it happens. */
#include "wild_view.h"

#include "loam/game/comfort.h"
#include "loam/rules.h"

typedef ARRAY(const Template *) Regions;

/* Templates, because a trigger may change what is drawn. */
static Regions regions_over(const World *world, const Object *room)
{
    Regions regions = {0};
    Features covering = {0};
    Spot spot = room ? world_spot_of(world, room) : (Spot){0};
    if (spot.land)
        spot_find_features(spot, &covering);
    array_each (feature, &covering)
        if ((*feature)->region)
            array_push(&regions, (*feature)->template);
    array_free(&covering);
    return regions;
}

static bool regions_hold(const Regions *regions, const Template *region)
{
    array_each (held, regions)
        if (*held == region)
            return true;
    return false;
}

/* For each region that covers the occasion's `self`, and not the other room. False on a veto. */
static bool fire_at_border(Game *game, Occasion occasion, const Object *other)
{
    if (!rules_listen(game->rules, occasion.event, occasion.time))
        return true;
    Regions these = regions_over(game->world, occasion.self);
    Regions those = regions_over(game->world, other);
    const Object *was_in = occasion.actor->holder;
    bool goes_on = true;
    array_each (region, &these)
        if (goes_on && occasion.actor->holder == was_in && !regions_hold(&those, *region))
            goes_on = rules_fire(game->rules, *region, &occasion);
    array_free(&these);
    array_free(&those);
    return goes_on;
}

static HookResult hear_step(Game *game, HookTime time, Object *walker, Object *from, Object *to)
{
    bool goes_on =
        !walker->holder || is_cloaked_from(walker, NULL) ||
        (fire_at_border(game, (Occasion){TRIGGER_LEAVE, time, from, .actor = walker}, to) &&
         (walker->holder != (time == HOOK_BEFORE ? from : to) ||
          fire_at_border(game, (Occasion){TRIGGER_ENTER, time, to, .actor = walker}, from)));
    return goes_on ? HOOK_PASS : HOOK_VETO;
}

/* Of a step's two events, these are the ones that know both its ends. */
HookResult wild_hear_before(void *game, const Event *action)
{
    return action->kind == EVENT_ENTER
               ? hear_step(game, HOOK_BEFORE, action->actor, action->actor->holder, action->target)
               : HOOK_PASS;
}

HookResult wild_hear_after(void *context, const Event *action)
{
    Game *game = context;
    if (action->kind == EVENT_LEAVE)
        hear_step(game, HOOK_AFTER, action->actor, action->target, action->actor->holder);
    else if (action->kind == EVENT_REGION && action->actor->holder)
        rules_fire(game->rules, action->thing->template,
                   &(Occasion){TRIGGER_CHANGE, HOOK_AFTER, action->actor->holder, action->actor,
                               .word = value_as_text(action->detail)});
    return HOOK_PASS;
}

static bool any_region_pulses(Game *game)
{
    array_each (region, &game->world->regions->templates)
        if (rules_concern(game->rules, *region, TRIGGER_PULSE, HOOK_AFTER))
            return true;
    return false;
}

/* Once a second for each place that has a player. Players take turns by their ids, so that no tick
 * has them all. */
void wild_tick(Game *game)
{
    if (!rules_listen(game->rules, TRIGGER_PULSE, HOOK_AFTER) || !any_region_pulses(game))
        return;
    Store *store = game->store;
    ARRAY(ObjectId) due = {0};
    Objects players = {0};
    for (Object *player = world_first_player(game->world); player; player = player->next_instance)
        if (player->holder && player->holder->first == player &&
            (player->id + (uint64_t)store_tick(store)) % (uint64_t)store_tick_rate(store) == 0)
            array_push(&players, player);
    objects_sort(&players);
    array_each (player, &players)
        array_push(&due, (*player)->holder->id);
    array_each (id, &due) {
        store_begin(store);
        Object *room = store_object(store, *id);
        Regions regions = regions_over(game->world, room);
        array_each (region, &regions)
            rules_fire(game->rules, *region, &(Occasion){TRIGGER_PULSE, HOOK_AFTER, .self = room});
        array_free(&regions);
        store_commit(store);
    }
    array_free(&players);
    array_free(&due);
}
