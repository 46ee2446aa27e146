/* What regions do in time: their events, and the moving of encounter rooms. */
#include "site.h"

#include "loam/world/act.h"

/* Tiles of the region that are tried for a room, and points of its envelope that may be drawn to
 * find them: a sliver of a region fills little of its envelope. */
enum { MOST_TRIES = 128, MOST_DRAWS = 128 * MOST_TRIES };

/* The one that is to come, or null. */
static Value next_event(const Object *region, int64_t *number)
{
    Value events = object_get(region, F_REGION_EVENTS);
    if (value_count(events) == 0)
        return NULL_VALUE;
    int64_t last = object_int(region, F_LAST_EVENT);
    *number = last < (int64_t)value_count(events) ? last + 1 : 1;
    return value_at(events, (size_t)*number - 1);
}

static Millis wait_for_event(const Object *region)
{
    int64_t number;
    return value_as_int(value_member(next_event(region, &number), "after"));
}

static Millis wait_for_move(const World *world, const Object *region)
{
    const Feature *feature = wilds_feature_of(world->wilds, region);
    return feature && feature->region && feature->region->moves_rooms
               ? object_int(region, F_MOVES_EVERY)
               : 0;
}

/* A timer that runs is left alone, unless it would now take too long. */
static void keep_timer(Store *store, Object *region, FieldId timer, Millis wait)
{
    int64_t due = object_int(region, timer);
    if (wait == 0)
        store_set(store, region, timer, NULL_VALUE);
    else if (!due || due - store_tick(store) > store_ticks_in(store, wait))
        store_start_timer(store, region, timer, wait);
}

void regions_reconcile(World *world)
{
    Store *store = world->store;
    array_each (template, &world->regions->templates) {
        bool has_life = value_count(template_get(*template, F_REGION_EVENTS)) ||
                        value_count(template_get(*template, F_ENCOUNTERS));
        while ((*template)->missing && (*template)->first_instance)
            store_destroy(store, (*template)->first_instance);
        if (has_life && !(*template)->first_instance)
            store_create(store, *template, NULL);
    }
    array_each (template, &world->regions->templates) {
        for (Object *region = (*template)->first_instance; region; region = region->next_instance) {
            keep_timer(store, region, F_EVENT_AT, wait_for_event(region));
            /* Each gets a phase of its own, so that they do not all move in one tick. */
            Millis wait = wait_for_move(world, region);
            bool begins = wait > 0 && !object_int(region, F_MOVE_AT);
            keep_timer(store, region, F_MOVE_AT,
                       begins ? store_random(store, wait / 2, wait) : wait);
        }
    }
}

static void find_players_in(const World *world, const Object *region, Objects *players)
{
    const Feature *feature = wilds_feature_of(world->wilds, region);
    const Land *land = wilds_land(world->wilds, region->template);
    for (Object *player = world_first_player(world); feature && player;
         player = player->next_instance) {
        Spot spot = player->holder ? world_spot_of(world, player->holder) : (Spot){0};
        if (spot.land == land && shape_holds(&feature->shape, spot.x, spot.y))
            array_push(players, player);
    }
}

void region_on_event(void *context, Object *region)
{
    World *world = context;
    int64_t number = 0;
    Value event = value_retain(next_event(region, &number));
    const char *message = value_as_text(value_member(event, "message"));
    /* Those whom it leaves notice it, as do those whom it reaches. */
    Objects players = {0};
    find_players_in(world, region, &players);
    store_set_int(world->store, region, F_LAST_EVENT, number);
    keep_timer(world->store, region, F_EVENT_AT, wait_for_event(region));
    find_players_in(world, region, &players);
    wilds_settle(world);
    objects_sort(&players);
    array_each (player, &players) {
        if ((player > players.items && player[-1] == *player) || (*player)->life != OBJECT_LIVE)
            continue;
        if (*message)
            act(world, "$markup", .actor = *player, .markup = message, .audience = TO_ACTOR);
        world_happened(
            world, (Event){EVENT_REGION, *player, region, .detail = value_member(event, "name")});
    }
    array_free(&players);
    value_release(event);
}

/* A room never lands on another, or on a tile that has anyone or anything on it. */
static Spot find_place_for(World *world, const Feature *region, const Template *room)
{
    Spot spot = {.land = wilds_land(world->wilds, region->template)};
    Box box = region->shape.box;
    for (int draws = 0, tries = 0; box.width && draws < MOST_DRAWS && tries < MOST_TRIES; draws++) {
        spot.x = box.x + (int32_t)store_random(world->store, 0, box.width - 1);
        spot.y = box.y + (int32_t)store_random(world->store, 0, box.height - 1);
        if (!shape_holds(&region->shape, spot.x, spot.y))
            continue;
        tries++;
        if (box_holds(land_box(spot.land), spot.x, spot.y) &&
            value_equal(spot_terrain(spot), template_get(room, F_TERRAIN)) &&
            !tile_peek(world, spot) && !spot_is_taken(spot))
            return spot;
    }
    return (Spot){0};
}

static void move_room(World *world, Object *region, const Template *room)
{
    const Object *inside = room_object(room)->first;
    if (inside && is_player(inside))
        return;
    Spot spot = find_place_for(world, wilds_feature_of(world->wilds, region), room);
    if (!spot.land)
        return;
    Value key = spot_new_key(spot);
    Value places = value_with(object_get(region, F_MOVED_TO), template_key(room), key);
    store_set(world->store, region, F_MOVED_TO, places);
    value_release(places);
    value_release(key);
}

void region_on_move(void *context, Object *region)
{
    World *world = context;
    Millis wait = wait_for_move(world, region);
    Value rooms = object_get(region, F_ENCOUNTERS);
    for (size_t i = 0; wait > 0 && i < value_count(rooms); i++) {
        const Template *room =
            kind_template(world->rooms, value_as_text(value_member(value_at(rooms, i), "room")));
        if (room && room_object(room))
            move_room(world, region, room);
    }
    keep_timer(world->store, region, F_MOVE_AT, wait);
}
