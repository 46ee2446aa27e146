/* Steps, jumps and travel. */
#include "internal.h"

#include "loam/world/act.h"
#include "loam/world/wilds.h"

enum {
    MICROS = 1000000,
    /* Places that a search may visit. A chase searches at every step, for every beast. */
    TRAVEL_EFFORT = (2 * FARTHEST_WAY + 1) * (2 * FARTHEST_WAY + 1),
    CHASE_EFFORT = 256,
    /* The mean pause between a wanderer's steps, in seconds. */
    TILE_PAUSE = 1,
    ROOM_PAUSE = 15,
};

static int64_t micros_at(const World *world, int64_t tick)
{
    return tick * MICROS / store_tick_rate(world->store);
}

static int64_t micros_now(const World *world)
{
    return micros_at(world, store_tick(world->store));
}

bool move_is_ready(const World *world, const Object *mover)
{
    return object_int(mover, F_STEP_ENDS) <= micros_now(world);
}

/* One that walks by itself keeps its exact speed: its step begins when the last ended, though that
 * fell between two ticks. */
static void take_step_time(World *world, Object *mover, bool by_itself)
{
    int64_t ended = object_int(mover, F_STEP_ENDS);
    bool follows_on = by_itself && ended > micros_at(world, store_tick(world->store) - 1);
    store_set_int(world->store, mover, F_STEP_ENDS,
                  (follows_on ? ended : micros_now(world)) + object_int(mover, F_STEP_MICROS));
}

void world_put(World *world, Object *mover, Object *room)
{
    store_move(world->store, mover, room);
    if (is_player(mover)) {
        Value key = world_new_room_key(room);
        store_set(world->store, mover, F_PLACE, key);
        value_release(key);
    }
}

void move_put(World *world, Object *mover, Place place)
{
    if (!is_tile(world, place)) {
        world_put(world, mover, place.space);
        return;
    }
    if (mover->holder != place.space)
        store_move(world->store, mover, place.space);
    Value at = place_new_value(world, place);
    store_set(world->store, mover, F_AT, at);
    value_release(at);
}

static const char *leaving_format(const Exit *exit)
{
    static const char *const adverbs[] = {"in", "out", "inside", "outside", "back", NULL};
    if (exit->direction != NO_DIRECTION)
        return "$actor leaves $text.";
    return choice_index(adverbs, exit->name) < 0 ? "$actor leaves by the $text."
                                                 : "$actor goes $text.";
}

static void cross(World *world, Object *mover, const Exit *exit)
{
    act(world, leaving_format(exit), .actor = mover, .text = exit->name, .audience = TO_OTHERS);
    const Exit *back = world_exit_back(world, mover->holder, exit);
    const char *from =
        back && back->direction != NO_DIRECTION ? directions[back->direction].from : NULL;
    world_put(world, mover, world_beyond(world, mover->holder, exit));
    act(world, from ? "$actor arrives $text." : "$actor arrives.", .actor = mover, .text = from,
        .audience = TO_OTHERS);
    world_tell_hooks(world, (Event){EVENT_MOVED, .actor = mover});
}

bool move_through_exit(World *world, Object *mover, const Exit *found)
{
    /* A copy, since a hook that changes a template frees every room's exits. */
    const Exit copy = *found, *exit = &copy;
    Event leave = {EVENT_LEAVE, mover, .target = mover->holder,
                   .detail = value_new_text(exit->name)};
    Event enter = {EVENT_ENTER, mover, .target = world_beyond(world, mover->holder, exit)};
    if (exit->direction != NO_DIRECTION)
        enter.detail = world->facings[directions[exit->direction].opposite];
    bool allowed = world_allows(world, leave) && world_allows(world, enter);
    if (allowed) {
        cross(world, mover, exit);
        world_happened(world, leave);
        world_happened(world, enter);
    }
    value_release(leave.detail);
    return allowed;
}

/* To a neighbour. */
static void step(World *world, Object *mover, Place to, bool by_itself)
{
    take_step_time(world, mover, by_itself);
    if (!is_tile(world, to)) {
        Place here = place_of(mover);
        size_t index = 0;
        while (!place_equal(way_neighbour(world, here, index), to))
            index++;
        move_through_exit(world, mover, &world_ways(world, here.space)->exits[index]);
        return;
    }
    Direction facing = NORTH;
    while (tile_offsets[facing].x != to.x - mover->x || tile_offsets[facing].y != to.y - mover->y)
        facing++;
    store_set(world->store, mover, F_FACING, world->facings[facing]);
    move_put(world, mover, to);
}

void move_end_travel(World *world, Object *mover)
{
    store_set(world->store, mover, F_DESTINATION, NULL_VALUE);
    store_set(world->store, mover, F_TRAVEL_AT, NULL_VALUE);
}

bool move_to(World *world, Object *mover, Place to, Buf *why)
{
    if (!place_is_walkable(world, to))
        return buf_fail(why, "You cannot go there.");
    Place here = place_of(mover);
    bool is_step = is_tile(world, to) && place_distance(world, here, to, 0) == 1;
    if (is_step && !move_is_ready(world, mover))
        return buf_fail(why, "You cannot go on before your last step has ended.");
    move_end_travel(world, mover);
    if (is_step) {
        step(world, mover, to, false);
    } else if (!place_equal(here, to)) {
        move_put(world, mover, to);
        if (!is_tile(world, to))
            world_tell_hooks(world, (Event){EVENT_MOVED, .actor = mover});
    }
    return true;
}

/* ---- Travel. F_DESTINATION is [where it expects to be, the rest of the way]. ---- */

static void keep_way(World *world, Object *mover, Place here, const char *way)
{
    if (!*way) {
        move_end_travel(world, mover);
        return;
    }
    Value rest = value_new_list((Value[]){place_new_value(world, here), value_new_text(way)}, 2);
    store_set(world->store, mover, F_DESTINATION, rest);
    value_release(rest);
    int64_t ready =
        (object_int(mover, F_STEP_ENDS) * store_tick_rate(world->store) + MICROS - 1) / MICROS;
    store_set_int(world->store, mover, F_TRAVEL_AT, max_int(ready, store_tick(world->store) + 1));
}

bool move_travel(World *world, Object *mover, Place to, Buf *why)
{
    Buf way = {0};
    bool found = way_find(world, place_of(mover), to, TRAVEL_EFFORT, &way);
    if (found)
        keep_way(world, mover, place_of(mover), buf_text(&way));
    buf_free(&way);
    return found ||
           buf_fail(why, "You cannot go there: there is no way within %d steps.", FARTHEST_WAY);
}

void travel_on_timer(void *context, Object *mover)
{
    World *world = context;
    Value rest = value_retain(object_get(mover, F_DESTINATION));
    Place here = place_of(mover);
    bool on_course = value_count(rest) == 2 && here.space &&
                     place_equal(here, place_read(world, value_at(rest, 0)));
    const char *way = on_course ? value_as_text(value_at(rest, 1)) : "";
    Place next = *way ? way_follow(world, here, *way) : (Place){0};
    if (!next.space) {
        move_end_travel(world, mover);
    } else if (!move_is_ready(world, mover)) {
        keep_way(world, mover, here, way);
    } else {
        step(world, mover, next, true);
        /* A hook may have removed it, or sent it on another way. */
        if (mover->life == OBJECT_LIVE && value_equal(object_get(mover, F_DESTINATION), rest))
            keep_way(world, mover, next, way + 1);
    }
    value_release(rest);
}

/* ---- For brains ---- */

/* On tiles it is the square of the straight distance, which tells diagonals from straights. */
static int64_t remoteness(const World *world, Place a, Place b)
{
    if (!is_tile(world, a)) {
        Spot from = world_spot_of(world, a.space), to = world_spot_of(world, b.space);
        if (!from.land || from.land != to.land)
            return place_equal(a, b) ? 0 : INT32_MAX;
        a = (Place){a.space, from.x, from.y};
        b = (Place){b.space, to.x, to.y};
    }
    int64_t across = min_int(llabs((int64_t)a.x - b.x), MICROS),
            down = min_int(llabs((int64_t)a.y - b.y), MICROS);
    return across * across + down * down;
}

/* The neighbour that is nearest to a place (sign 1) or furthest from it (-1), if any beats here. */
static Place best_neighbour(const World *world, Place here, Place mark, int sign)
{
    Place best = {0};
    int64_t best_score = sign * remoteness(world, here, mark);
    for (size_t i = 0, count = way_count_neighbours(world, here); i < count; i++) {
        Place next = way_neighbour(world, here, i);
        if (next.space && sign * remoteness(world, next, mark) < best_score) {
            best = next;
            best_score = sign * remoteness(world, next, mark);
        }
    }
    return best;
}

static bool can_set_off(const World *world, Object *mover, Place other)
{
    return other.space && place_of(mover).space && move_is_ready(world, mover);
}

static void approach(World *world, Object *mover, Place goal)
{
    Place here = place_of(mover), next = {0};
    Buf way = {0};
    /* In the open, which is nearly always, no search is needed. */
    if (!place_sees(world, here, goal) && way_find(world, here, goal, CHASE_EFFORT, &way))
        next = way_follow(world, here, *buf_text(&way));
    buf_free(&way);
    if (!next.space)
        next = best_neighbour(world, here, goal, 1);
    if (next.space)
        step(world, mover, next, true);
    else
        take_step_time(world, mover, true);
}

void move_towards(World *world, Object *mover, Place goal)
{
    if (!can_set_off(world, mover, goal))
        return;
    Place here = place_of(mover);
    if (is_tile(world, goal) ? place_distance(world, here, goal, 0) > 1 : !place_equal(here, goal))
        approach(world, mover, goal);
}

void move_away(World *world, Object *mover, Place from)
{
    Place next = can_set_off(world, mover, from) ? best_neighbour(world, place_of(mover), from, -1)
                                                 : (Place){0};
    if (next.space)
        step(world, mover, next, true);
}

static bool is_within(const World *world, Place home, Place place, int64_t within)
{
    int64_t distance = place_distance(world, home, place, within);
    return distance >= 0 && distance <= within;
}

void move_wander(World *world, Object *mover, Place home, int64_t within)
{
    Store *store = world->store;
    if (!can_set_off(world, mover, home) ||
        store_random(store, 1,
                     store_tick_rate(store) * (is_tile(world, home) ? TILE_PAUSE : ROOM_PAUSE)) > 1)
        return;
    Place here = place_of(mover);
    if (!is_within(world, home, here, within)) {
        approach(world, mover, home);
        return;
    }
    size_t count = way_count_neighbours(world, here);
    Place next =
        count ? way_neighbour(world, here, (size_t)store_random(store, 0, (int64_t)count - 1))
              : (Place){0};
    if (next.space && is_within(world, home, next, within))
        step(world, mover, next, true);
}

Object *world_make_in(World *world, Template *mob, const char *where, const Template *near,
                      Millis lifetime)
{
    Place place = place_for_newcomer(world, where, near);
    if (!place.space)
        return NULL;
    Object *made = store_create(world->store, mob, place.space);
    move_put(world, made, place);
    if (lifetime > 0)
        store_start_timer(world->store, made, F_EXPIRE_AT, lifetime);
    act(world, "$actor arrives.", .actor = made);
    world_happened(world, (Event){EVENT_MADE, .thing = made});
    return made;
}
