/* Where hand-built rooms stand. */
#include "internal.h"

const Built *built_at(Spot spot)
{
    const Built *built = map_get_id(&spot.land->built, chunk_key(spot));
    while (built && !spot_equal(built->spot, spot))
        built = built->next_in_chunk;
    return built;
}

void built_overlay(const Built *built, Tile *tile)
{
    tile->landmark = built->landmark;
    if (built->ground != GROUND_NONE)
        tile->ground = tile->bed = (uint8_t)built->ground;
}

static void list_rooms(Wilds *wilds)
{
    wilds->built.count = 0;
    map_free(&wilds->built_of_room);
    array_each (room, &wilds->rooms->templates) {
        const Slot *at = slots_find(&(*room)->fields, F_AT);
        Spot home = at ? spot_of_key(wilds, value_as_text(at->value), NULL) : (Spot){0};
        if (!home.land)
            continue;
        const Slot *terrain = slots_find(&(*room)->fields, F_TERRAIN);
        Built built = {*room, .home = home, .ground = GROUND_NONE};
        if (terrain)
            built.ground = (Ground)choice_index(ground_names, value_as_text(terrain->value));
        array_push(&wilds->built, built);
    }
    array_each (built, &wilds->built)
        map_put_id(&wilds->built_of_room, (uintptr_t)built->room, built);
}

static bool is_landmark(const Template *room, bool by_default)
{
    Value chosen = template_get(room, F_LANDMARK);
    return chosen.type == VALUE_BOOL ? value_as_bool(chosen) : by_default;
}

/* A room that has not moved stands at home. So does one whose region has lost it. */
static void place_encounters(Wilds *wilds, const Template *region)
{
    Value rooms = template_get(region, F_ENCOUNTERS);
    for (size_t i = 0; i < value_count(rooms); i++) {
        const char *key = value_as_text(value_member(value_at(rooms, i), "room"));
        Built *built =
            map_get_id(&wilds->built_of_room, (uintptr_t)kind_template(wilds->rooms, key));
        if (!built)
            continue;
        built->landmark = is_landmark(built->room, false);
        Value moved = region->first_instance
                          ? value_member(object_get(region->first_instance, F_MOVED_TO), key)
                          : NULL_VALUE;
        Spot spot = spot_of_key(wilds, value_as_text(moved), NULL);
        if (spot.land == built->home.land)
            built->spot = spot;
    }
}

static bool is_home(const Built *built)
{
    return spot_equal(built->spot, built->home);
}

static void stand(Built *built)
{
    Land *land = built->spot.land;
    built->next_in_chunk = map_get_id(&land->built, chunk_key(built->spot));
    map_put_id(&land->built, chunk_key(built->spot), built);
}

void built_reread(Wilds *wilds, bool edited)
{
    if (edited)
        list_rooms(wilds);
    array_each (land, &wilds->lands)
        map_free(&(*land)->built);
    ARRAY(Spot) before = {0};
    array_each (built, &wilds->built) {
        array_push(&before, built->spot);
        built->spot = built->home;
        built->landmark =
            is_landmark(built->room, value_count(template_get(built->room, F_EXITS)) > 0 ||
                                         value_as_bool(template_get(built->room, F_ZOOMED)));
    }
    array_each (region, &wilds->regions->templates)
        place_encounters(wilds, *region);
    /* One that has moved gives way to a room that has since been built there. */
    array_each (built, &wilds->built)
        if (is_home(built))
            stand(built);
    array_each (built, &wilds->built) {
        if (is_home(built))
            continue;
        if (built_at(built->spot))
            built->spot = built->home;
        stand(built);
    }
    for (size_t i = 0; i < before.count; i++) {
        Spot now = wilds->built.items[i].spot;
        if (spot_equal(now, before.items[i]))
            continue;
        land_touch(now.land, (Box){now.x, now.y, 1, 1});
        wilds->layout++;
    }
    wilds->layout += edited;
    array_free(&before);
}

uint64_t wilds_layout(Wilds *wilds)
{
    wilds_follow(wilds);
    return wilds->layout;
}

Spot wilds_spot_of(Wilds *wilds, const Template *room)
{
    wilds_follow(wilds);
    const Built *built = map_get_id(&wilds->built_of_room, (uintptr_t)room);
    return built ? built->spot : (Spot){0};
}

Template *spot_room(Spot spot)
{
    wilds_follow(spot.land->wilds);
    const Built *built = built_at(spot);
    return built ? built->room : NULL;
}

void spot_find_built(Spot spot, int32_t reach, Builts *found)
{
    wilds_follow(spot.land->wilds);
    for (int32_t y = chunk_floor(spot.y - reach); y <= spot.y + reach; y += CHUNK_SIZE)
        for (int32_t x = chunk_floor(spot.x - reach); x <= spot.x + reach; x += CHUNK_SIZE)
            for (const Built *built =
                     map_get_id(&spot.land->built, chunk_key((Spot){spot.land, x, y}));
                 built; built = built->next_in_chunk)
                if (abs(built->spot.x - spot.x) <= reach && abs(built->spot.y - spot.y) <= reach)
                    array_push(found, built);
}

bool spot_is_taken(Spot spot)
{
    if (spot_room(spot))
        return true;
    array_each (built, &spot.land->wilds->built)
        if (spot_equal(built->home, spot))
            return true;
    return false;
}
