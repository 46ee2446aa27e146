/* How far things are from a mob, and where it walks by itself. */
#include "mob.h"

#include "loam/game/society.h"
#include "loam/world/move.h"
#include "loam/world/wilds.h"

static int64_t step_units(const Game *game, const Object *room)
{
    return world_spot_of(game->world, room).land ? TILE_UNITS : EXIT_UNITS;
}

int64_t units_between(Game *game, Object *room, Object *other_room, int64_t most)
{
    if (!room || !other_room)
        return -1;
    if (room == other_room)
        return 0;
    int64_t step = max_int(step_units(game, room), step_units(game, other_room));
    int64_t steps = most < step ? -1
                                : place_distance(game->world, place_of(room), place_of(other_room),
                                                 most / step);
    return steps >= 0 && steps * step <= most ? steps * step : -1;
}

void find_within(Game *game, Object *room, int64_t units, unsigned which, Objects *found)
{
    int64_t reach = min_int(units, FARTHEST_UNITS) / step_units(game, room);
    if (reach > 0) {
        place_find_near(game->world, place_of(room), reach, which, found);
        /* From the open, a door counts as an exit and not as a tile. */
        size_t kept = 0;
        array_each (who, found)
            if (step_units(game, (*who)->holder) <= units)
                found->items[kept++] = *who;
        found->count = kept;
        objects_sort(found);
    } else if (which == NEAR_RECORDS) {
        records_each (player, room)
            array_push(found, player);
    } else {
        contents_each (who, room)
            if (is_mob(who))
                array_push(found, who);
    }
}

static bool is_at_home_in(Game *game, const Object *mob, const Object *from, const Object *room)
{
    if (object_bool(room, F_NO_MOBS) || object_bool(room, F_DEADLY))
        return false;
    Footing footing = world_ways(game->world, room)->footing;
    return footing == world_ways(game->world, from)->footing || !is_floundering(game, mob, footing);
}

bool is_way_out(Game *game, const Object *mover, const Exit *exit)
{
    Buf why = {0};
    bool open = door_state(exit) <= DOOR_OPEN && exit_is_obvious_to(exit, mover) &&
                !exit_bars(game->store, exit, mover, &why);
    buf_free(&why);
    if (!open)
        return false;
    const Object *beyond = world_beyond(game->world, mover->holder, exit);
    return beyond != mover->holder &&
           (is_mob(mover) ? is_at_home_in(game, mover, mover->holder, beyond)
                          : !object_bool(beyond, F_DEADLY));
}

static void keep_post(Game *game, Object *mob, const Object *room)
{
    if (*object_text(mob, F_POST) || strcmp(object_text(mob, F_WANDERS), "anywhere") == 0)
        return;
    Value key = world_new_room_key(room);
    store_set(game->store, mob, F_POST, key);
    value_release(key);
}

static bool step_towards(Game *game, Object *mob, Object *goal)
{
    Object *from = mob->holder;
    Savepoint before = store_savepoint(game->store);
    move_towards(game->world, mob, place_of(goal));
    if (mob->life != OBJECT_LIVE || mob->holder == from)
        return false;
    if (is_at_home_in(game, mob, from, mob->holder))
        return true;
    store_rollback_to(game->store, before);
    return false;
}

bool mob_pursue(Game *game, Object *mob, Object *quarry)
{
    Object *from = mob->holder;
    if (object_bool(mob, F_SENTINEL) || !quarry->holder || is_fighting(mob) ||
        object_bool(quarry->holder, F_PEACEFUL) || !step_towards(game, mob, quarry->holder))
        return false;
    keep_post(game, mob, from);
    return true;
}

bool mob_return(Game *game, Object *mob)
{
    if (!*object_text(mob, F_POST) || is_fighting(mob))
        return false;
    Object *post = world_room_named(game->world, object_text(mob, F_POST), NULL);
    bool stepped = post && post != mob->holder && step_towards(game, mob, post);
    if (mob->life != OBJECT_LIVE)
        return true;
    /* With no way back, it slips home unseen: a spawn must not lose its mob for good. */
    if (post && !stepped && post != mob->holder) {
        act(game->world, "$actor goes away.", .actor = mob);
        stepped = move_to(game->world, mob, place_of(post), &game->reply);
        if (stepped && mob->life == OBJECT_LIVE)
            act(game->world, "$actor arrives.", .actor = mob);
    }
    if (mob->life == OBJECT_LIVE && (!stepped || mob->holder == post))
        store_set(game->store, mob, F_POST, NULL_VALUE);
    return stepped;
}

static int64_t remoteness(Game *game, Object *room, Object *foe)
{
    int64_t units = units_between(game, foe->holder, room, FARTHEST_UNITS);
    return units < 0 ? INT64_MAX : units;
}

bool mob_retreat(Game *game, Object *mob, Object *foe)
{
    Object *from = mob->holder;
    const Ways *ways = world_ways(game->world, from);
    const Exit *best = NULL;
    int64_t farthest = remoteness(game, from, foe);
    size_t first = (size_t)store_random(game->store, 0, (int64_t)ways->count);
    for (size_t i = 0; i < ways->count; i++) {
        const Exit *exit = &ways->exits[(first + i) % ways->count];
        int64_t units = is_way_out(game, mob, exit)
                            ? remoteness(game, world_beyond(game->world, from, exit), foe)
                            : -1;
        if (units > farthest) {
            best = exit;
            farthest = units;
        }
    }
    if (!best)
        return false;
    if (foe->holder == from)
        act(game->world, "$actor turns and flees!", .actor = mob);
    keep_post(game, mob, from);
    if (!move_through_exit(game->world, mob, best))
        return false;
    if (mob->life == OBJECT_LIVE)
        fight_withdraw(game, mob, from);
    return true;
}

bool mob_stray(Game *game, Object *mob)
{
    const char *range = object_text(mob, F_WANDERS);
    const Ways *ways = world_ways(game->world, mob->holder);
    if (strcmp(range, "never") == 0 || ways->count == 0 || is_fighting(mob))
        return false;
    const Exit *exit = &ways->exits[store_random(game->store, 0, (int64_t)ways->count - 1)];
    if (!is_way_out(game, mob, exit))
        return false;
    const Object *beyond = world_beyond(game->world, mob->holder, exit);
    return (strcmp(range, "anywhere") == 0 ||
            beyond->template->area == mob->holder->template->area) &&
           move_through_exit(game->world, mob, exit);
}
