#include "meadow.h"

static const char *after_comma(const char *members)
{
    return members ? test_format(", %s", members) : "";
}

const char *square(int west, int south, int east, int north)
{
    return test_format("POLYGON((%d %d, %d %d, %d %d, %d %d, %d %d))", west, south, east, south,
                       east, north, west, north, west, south);
}

const char *meadow_sections(Meadow parts)
{
    return test_format("'start': '0,0', 'wilderness': {'num': 1000, 'size': 128, 'seed': 3%s},"
                       "'regions': {'turf': {'type': 'sector', 'terrain': 'field', 'priority': -1,"
                       "'shape': '%s'}%s}, 'paths': {%s}%s",
                       after_comma(parts.wilderness), square(-40, -40, 40, 40),
                       after_comma(parts.regions), parts.paths ? parts.paths : "",
                       after_comma(parts.more));
}

Spot spot_in(const Play *play, int32_t x, int32_t y)
{
    Spot spot = wilds_spot_named(play->game->world->wilds, test_format("test:%d,%d", x, y), NULL);
    ck_assert_ptr_nonnull(spot.land);
    return spot;
}

const char *terrain_at(const Play *play, int32_t x, int32_t y)
{
    return ground_names[spot_tile(spot_in(play, x, y)).ground];
}

const char *name_at(const Play *play, int32_t x, int32_t y)
{
    return test_format("%s", value_as_text(spot_name(spot_in(play, x, y))));
}

void put_at(Seat *seat, const char *place)
{
    World *world = seat->play->game->world;
    store_begin(world->store);
    Object *room = world_room_named(world, place, world->start);
    ck_assert_ptr_nonnull(room);
    world_put(world, seat->character, room);
    store_commit(world->store);
}

const char *place_now(const Seat *seat)
{
    return object_text(seat->character, F_PLACE);
}

size_t tile_objects(const Play *play)
{
    return wilderness_of_area(play->game->store, "test")->instance_count;
}

const char *minimap_row(const Seat *seat, int north)
{
    const char *line = play_reply(seat);
    for (int skipped = 0; skipped <= VISTA_REACH - north; skipped++) {
        line = strchr(line, '\n');
        ck_assert_ptr_nonnull(line);
        line++;
    }
    return test_format("%.*s", (int)strcspn(line, "\n"), line);
}

void edit_within(Play *play, const char *kind, const char *key, const char *field, const char *json)
{
    Store *store = play->game->store;
    json_t *parsed = json_loads(test_read(test_write_json("value", json)), JSON_DECODE_ANY, NULL);
    ck_assert_ptr_nonnull(parsed);
    Value value = value_new_from_json(parsed);
    store_template_set(store, kind_template(store_kind(store, kind), key),
                       store_field(store, field), value);
    value_release(value);
    json_decref(parsed);
}

void edit(Play *play, const char *kind, const char *key, const char *field, const char *json)
{
    store_begin(play->game->store);
    edit_within(play, kind, key, field, json);
    store_commit(play->game->store);
}
