/* A room's exits, worked out from its template when they are first needed. */
#include "terrain.h"

#include "loam/room.h"

static DoorState state_named(Value name)
{
    return (DoorState)choice_index(door_state_names, value_as_text(name));
}

static Template *destination(const Template *room, Value exit)
{
    return kind_template(room->kind, value_as_text(value_member(exit, "to")));
}

static const char *full_name(const char *name, Direction direction)
{
    return direction == NO_DIRECTION ? name : directions[direction].name;
}

/* The index of the exit from `room` to `to` in this direction, or -1. */
static int find_towards(const Template *room, const Template *to, Direction direction)
{
    Value exits = template_get(room, F_EXITS);
    for (size_t i = 0; i < value_count(exits); i++)
        if (direction_named(value_key_at(exits, i)) == direction &&
            destination(room, value_at(exits, i)) == to)
            return (int)i;
    return -1;
}

static int find_opposite(const Template *room, const Template *to, const char *name)
{
    Direction direction = direction_named(name);
    return direction == NO_DIRECTION ? -1 : find_towards(to, room, directions[direction].opposite);
}

/* The index of the only exit from `room` to `to` that has no opposite, or -1. */
static int find_only_unpaired(const Template *room, const Template *to)
{
    Value exits = template_get(room, F_EXITS);
    int found = -1, count = 0;
    for (size_t i = 0; i < value_count(exits); i++) {
        if (destination(room, value_at(exits, i)) == to &&
            find_opposite(room, to, value_key_at(exits, i)) < 0) {
            found = (int)i;
            count++;
        }
    }
    return count == 1 ? found : -1;
}

/* The index of the far side among the exits of `to`, or -1. Each side finds the other. */
static int find_back(const Template *room, const Template *to, const char *name)
{
    int back = find_opposite(room, to, name);
    if (back >= 0 || to == room || find_only_unpaired(room, to) < 0)
        return back;
    return find_only_unpaired(to, room);
}

static void settle_door(Store *store, Template *room, Exit *exit)
{
    const char *side = exit->name;
    exit->door_room = room;
    int back = exit->built ? find_back(room, exit->built, exit->name) : -1;
    Value far_exits = back < 0 ? NULL_VALUE : template_get(exit->built, F_EXITS);
    DoorState far =
        back < 0 ? DOOR_NONE : state_named(value_member(value_at(far_exits, (size_t)back), "door"));
    if (far != DOOR_NONE) {
        exit->at_reset = far > exit->at_reset ? far : exit->at_reset;
        const char *far_side = value_key_at(far_exits, (size_t)back);
        far_side = full_name(far_side, direction_named(far_side));
        /* Numbers never change, so the state stays with the same room for good. */
        int64_t order = template_int(exit->built, F_NUM) - template_int(room, F_NUM);
        if (order < 0 || (order == 0 && strcmp(far_side, side) < 0)) {
            exit->door_room = exit->built;
            side = far_side;
        }
    }
    char *field = mem_format("door:%s", side);
    exit->door_field = store_field(store, field);
    free(field);
}

static void add_exit(Store *store, Template *room, Ways *ways, const char *name, Value record)
{
    Direction direction = direction_named(name);
    Exit exit = {
        .name = full_name(name, direction),
        .direction = direction,
        .built = destination(room, record),
        .record = record,
        .at_reset = state_named(value_member(record, "door")),
        .hidden = value_as_bool(value_member(record, "hidden")),
        .window = value_as_bool(value_member(record, "window")),
    };
    if (!exit.built && !strchr(value_as_text(value_member(record, "to")), ','))
        return;
    exit.gated = value_count(value_member(record, "gates")) || value_count(exit_far_gates(&exit));
    if (exit.at_reset != DOOR_NONE)
        settle_door(store, room, &exit);
    size_t at = ways->count++;
    for (; at > 0 && ways->exits[at - 1].direction > direction; at--)
        ways->exits[at] = ways->exits[at - 1];
    ways->exits[at] = exit;
}

void ways_set_terrain(Ways *ways, const char *terrain)
{
    static const int64_t efforts[] = {TERRAINS(TERRAIN_EFFORT)};
    int index = choice_index(room_terrain_names, terrain);
    ways->effort = index < 0 ? 1 : efforts[index];
    ways->footing = strcmp(terrain, "deep-water") == 0   ? AFLOAT
                    : strcmp(terrain, "underwater") == 0 ? SUBMERGED
                    : strcmp(terrain, "air") == 0        ? ALOFT
                                                         : ON_FOOT;
}

const Ways *room_ways(Store *store, Template *room)
{
    if (room->cache)
        return room->cache;
    Value exits = template_get(room, F_EXITS);
    Ways *ways =
        store_template_cache(store, room, sizeof *ways + value_count(exits) * sizeof(Exit));
    ways_set_terrain(ways, template_text(room, F_TERRAIN));
    for (size_t i = 0; i < value_count(exits); i++)
        add_exit(store, room, ways, value_key_at(exits, i), value_at(exits, i));
    return ways;
}

const Exit *room_exit(Store *store, Template *room, Direction direction)
{
    const Ways *ways = room_ways(store, room);
    for (size_t i = 0; i < ways->count; i++)
        if (ways->exits[i].direction == direction)
            return &ways->exits[i];
    return NULL;
}

const Exit *exit_back(Store *store, Template *room, const Exit *exit)
{
    if (!exit->built)
        return NULL;
    const Ways *far = room_ways(store, exit->built);
    if (exit->direction != NO_DIRECTION) {
        const Exit *opposite = room_exit(store, exit->built, directions[exit->direction].opposite);
        if (opposite && opposite->built == room)
            return opposite;
    }
    int back = find_back(room, exit->built, exit->name);
    for (size_t i = 0; back >= 0 && i < far->count; i++)
        if (far->exits[i].record.list ==
            value_at(template_get(exit->built, F_EXITS), (size_t)back).list)
            return &far->exits[i];
    return NULL;
}

DoorState door_state(const Exit *exit)
{
    if (exit->at_reset == DOOR_NONE)
        return DOOR_NONE;
    DoorState state = state_named(object_get(room_object(exit->door_room), exit->door_field));
    return state == DOOR_NONE ? exit->at_reset : state;
}

static bool any_hides(Value gates)
{
    for (size_t i = 0; i < value_count(gates); i++)
        if (value_as_bool(value_member(value_at(gates, i), "hides")))
            return true;
    return false;
}

Value exit_far_gates(const Exit *exit)
{
    return exit->built ? template_get(exit->built, F_GATES) : NULL_VALUE;
}

static bool is_veiled(const Exit *exit)
{
    return exit->gated &&
           (any_hides(value_member(exit->record, "gates")) || any_hides(exit_far_gates(exit)));
}

bool exit_is_obvious(const Exit *exit)
{
    return (!exit->hidden || door_state(exit) == DOOR_OPEN) && !exit->window && !is_veiled(exit);
}

const char *room_wall(const Template *room, Direction direction)
{
    Value walls = template_get(room, F_WALLS);
    for (size_t i = 0; direction != NO_DIRECTION && i < value_count(walls); i++)
        if (direction_named(value_key_at(walls, i)) == direction)
            return value_as_text(value_member(value_at(walls, i), "description"));
    return "";
}

void door_set(Store *store, const Exit *exit, DoorState state)
{
    Object *room = room_object(exit->door_room);
    if (state == exit->at_reset)
        store_set(store, room, exit->door_field, NULL_VALUE);
    else
        store_set_text(store, room, exit->door_field, door_state_names[state]);
}

const char *door_name(const Exit *exit)
{
    const char *name = value_as_text(value_member(exit->record, "name"));
    return *name ? name : exit->window ? "window" : "door";
}

void room_reset_doors(Store *store, Object *room)
{
    /* By name, so that the state of a door that the area no longer has goes too. Backwards,
     * because clearing a field moves the last one into its place. */
    for (uint32_t i = room->fields.count; i-- > 0;) {
        FieldId field = room->fields.items[i].field;
        if (strncmp(store_field_name(store, field), "door:", 5) == 0)
            store_set(store, room, field, NULL_VALUE);
    }
}
