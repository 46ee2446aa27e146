#include "meadow.h"

static const char *sector(const char *id, const char *terrain, int priority, const char *shape)
{
    return test_format("'%s': {'type': 'sector', 'terrain': '%s', 'priority': %d, 'shape': '%s'}",
                       id, terrain, priority, shape);
}

TEST(the_higher_priority_wins_and_then_the_smaller)
{
    Play *play = play_new(
        meadow(.regions = test_format("%s, %s, %s", sector("a", "desert", 5, square(0, 0, 9, 9)),
                                      sector("b", "forest", 1, square(8, 8, 12, 12)),
                                      sector("c", "marsh", 5, "POINT(2 2)"))));
    ck_assert_str_eq(terrain_at(play, 9, 9), "desert");
    ck_assert_str_eq(terrain_at(play, 10, 9), "forest");
    ck_assert_str_eq(terrain_at(play, 2, 2), "marsh");
    ck_assert_str_eq(terrain_at(play, 2, 3), "desert");
    play_free(play);
}

TEST(sixty_regions_lie_on_one_tile_and_pool_their_properties)
{
    const char *regions = "'calm': {'shape': 'POINT(0 0)', 'properties': {'peaceful': true}}";
    for (int i = 0; i < 59; i++)
        regions = test_format("%s, 'r%d': {'name': 'Ring %d', 'priority': %d, 'shape': '%s',"
                              "'properties': {'top': %d, 'p%d': 'x'}}",
                              regions, i, i, i, square(-i - 1, -9, 9, 9), i, i);
    Play *play = play_new(meadow(.regions = regions));
    Seat *ana = play_join(play, "Ana");
    const Object *tile = ana->character->holder;
    ck_assert_str_eq(object_text(tile, F_NAME), "Ring 58");
    ck_assert_uint_eq(value_count(object_get(tile, F_PROPERTIES)), 61);
    ck_assert_int_eq(value_as_int(value_member(object_get(tile, F_PROPERTIES), "top")), 58);
    ck_assert(object_bool(tile, F_PEACEFUL));
    shows(ana, "survey", "Within: Ring 1\nWithin: Ring 0\n");
    play_type(ana, "east");
    ck_assert(!object_bool(ana->character->holder, F_PEACEFUL));
    play_free(play);
}

TEST(a_transform_has_the_terrain_chosen_again)
{
    Play *play = play_new(
        meadow(.regions =
                   "'crater': {'type': 'transform', 'elevation': -255, 'shape': 'POINT(1 0)'},"
                   "'peak': {'type': 'transform', 'elevation': 255, 'shape': 'POINT(2 0)'}"));
    ck_assert_str_eq(terrain_at(play, 1, 0), "deep-water");
    ck_assert_str_eq(terrain_at(play, 2, 0), "high-mountain");
    assert_has(minimap_row(play_join(play, "Ana"), 0), ",@≈▲");
    play_free(play);
}

TEST(paths_lay_terrain_and_names_over_regions)
{
    Play *play = play_new(
        meadow(.regions = test_format("'vale': {'name': 'The Vale', 'shape': '%s'}, %s",
                                      square(-5, -5, 5, 5),
                                      sector("sea", "deep-water", 0, square(-9, 7, 9, 9))),
               .paths =
                   "'a': {'name': 'The Highway', 'shape': 'LINESTRING(-4 0, 4 0)'},"
                   "'b': {'name': 'The Wend', 'type': 'river', 'shape': 'LINESTRING(1 -4, 1 8)'},"
                   "'c': {'name': 'The Rill', 'type': 'stream', 'shape': 'LINESTRING(1 2, 4 2)'},"
                   "'d': {'name': 'The March', 'type': 'geographic', 'shape': 'LINESTRING(-2 1, -2 "
                   "4)'},"
                   "'e': {'type': 'dirt-road', 'shape': 'LINESTRING(-3 0, -3 -3)'}, 'f': {}"));
    static const struct {
        int x, y;
        const char *terrain, *name;
    } tiles[] = {{0, 0, "road", "The Highway"}, {1, 0, "road", "The Highway"},
                 {1, 1, "water", "The Wend"},   {3, 2, "field", "The Rill"},
                 {-2, 2, "field", "The March"}, {-3, -2, "road", "The Vale"},
                 {0, 6, "field", "Grassland"},  {1, 8, "deep-water", "The Wend"}};
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        ck_assert_str_eq(terrain_at(play, tiles[i].x, tiles[i].y), tiles[i].terrain);
        ck_assert_str_eq(name_at(play, tiles[i].x, tiles[i].y), tiles[i].name);
    }
    Seat *ana = play_join(play, "Ana");
    assert_has(minimap_row(ana, 2), ",,╠───,");
    assert_has(minimap_row(ana, 0), ",─┬──@────,");
    shows(ana, "east", " the Wend");
    assert_has(play_reply(ana), "bridge");
    play_free(play);
}

TEST(edits_show_at_once_and_so_does_their_undoing)
{
    Play *play = play_new(meadow(.regions = sector("mere", "marsh", 0, square(0, 0, 3, 3))));
    Store *store = play->game->store;
    Seat *ana = play_join(play, "Ana");
    const Object *tile = ana->character->holder;
    ck_assert_str_eq(terrain_at(play, 30, 30), "field");
    size_t chunks = wilds_chunk_count(play->game->world->wilds);

    edit(play, "region", "test:mere", "terrain", "'desert'");
    ck_assert_str_eq(object_text(tile, F_TERRAIN), "desert");
    ck_assert_uint_eq(wilds_chunk_count(play->game->world->wilds), chunks);

    store_begin(store);
    edit_within(play, "region", "test:mere", "shape", "'POINT(30 30)'");
    Slot fields[] = {{F_NAME, value_new_text("Black Mere")},
                     {F_SHAPE, value_new_text("POINT(0 0)")}};
    store_add_template(store, play->game->world->regions, "test:new", tile->template->area, fields,
                       2);
    ck_assert_str_eq(terrain_at(play, 30, 30), "desert");
    ck_assert_str_eq(name_at(play, 0, 0), "Black Mere");
    store_rollback(store);
    ck_assert_str_eq(terrain_at(play, 30, 30), "field");
    ck_assert_str_eq(name_at(play, 0, 0), "Desert");

    edit(play, "wilderness", "test:wilderness", "terrains",
         "{'desert': {'name': 'Waste', 'glyph': '%'}}");
    shows(ana, "look", "Waste\n");
    assert_has(minimap_row(ana, 0), ",@%%%,");
    play_free(play);
}

TEST(each_object_of_a_region_is_drawn_with_its_own_shape)
{
    Play *play = play_new(meadow(.regions = "'scorch': {'type': 'sector', 'terrain': 'desert'}"));
    Store *store = play->game->store;
    store_begin(store);
    Object *made = NULL;
    for (int x = 1; x <= 2; x++) {
        made = store_create(store, kind_template(play->game->world->regions, "test:scorch"), NULL);
        store_set_text(store, made, F_SHAPE, test_format("POINT(%d 0)", x));
    }
    ck_assert_str_eq(terrain_at(play, 2, 0), "desert");
    store_destroy(store, made);
    store_commit(store);
    ck_assert_str_eq(terrain_at(play, 1, 0), "desert");
    ck_assert_str_eq(terrain_at(play, 2, 0), "field");
    play_free(play);
}

static const char tide[] =
    "'tide': {'type': 'sector', 'terrain': 'water', 'shape': 'POINT(5 0)', 'events': ["
    "{'after': '10s', 'name': 'flood', 'message': 'The tide comes in.', 'shape': 'MULTIPOINT(0 0, "
    "5 0)'},"
    "{'after': '4s', 'message': 'The tide goes out.'}]}";

TEST(events_change_a_shape_in_turn_and_outlast_a_restart)
{
    Play *play = play_new(meadow(.regions = tide));
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(bo, "north");
    play_wait(play, 10 * SECOND);
    reads(ana, "The tide comes in.");
    reads(bo, "");
    ck_assert_str_eq(object_text(ana->character->holder, F_TERRAIN), "water");
    play_wait(play, 4 * SECOND);
    reads(ana, "The tide goes out.");
    ck_assert_str_eq(object_text(ana->character->holder, F_TERRAIN), "field");
    play_wait(play, 11 * SECOND);
    play_restart(play, meadow(.regions = tide));
    ck_assert_str_eq(terrain_at(play, 0, 0), "water");
    play_wait(play, 3 * SECOND);
    ck_assert_str_eq(terrain_at(play, 0, 0), "field");
    play_restart(play, meadow(.regions = NULL));
    play_wait(play, 20 * SECOND);
    ck_assert_str_eq(terrain_at(play, 5, 0), "field");
    play_free(play);
}

TEST(rules_hear_of_a_region_s_borders_pulses_and_events)
{
    test_write_json(
        "areas/test.q",
        "<q:rules>"
        "<q:on event='enter' region='fen'><q:echo text='Into the {self.properties.mood} "
        "fen.'/></q:on>"
        "<q:on event='leave' region='fen' time='after'><q:echo to='actor' text='Out.'/></q:on>"
        "<q:on event='pulse' region='fen' interval='1s'><q:echo text='Bubbles.'/></q:on>"
        "<q:on event='enter' region='pit'><q:echo to='actor' text='No.'/><q:veto/></q:on>"
        "<q:on event='change' region='tide'><q:echo to='actor' text='{word}: "
        "{self.terrain}'/></q:on>"
        "</q:rules>");
    Play *play = play_new(
        meadow(.regions = test_format(
                   "%s, 'pit': {'shape': 'POINT(-1 0)'},"
                   "'fen': {'shape': 'MULTIPOINT(0 1, 0 2)', 'properties': {'mood': 'grim'}}",
                   tide)));
    Seat *ana = play_join(play, "Ana");
    answers(ana, "west", "No.");
    shows(ana, "north", "Into the grim fen.");
    hides(ana, "north", "fen.");
    play_wait(play, 2 * SECOND);
    reads(ana, "Bubbles.\nBubbles.");
    hides(ana, "south", "Out.");
    shows(ana, "south", "Out.");
    play_wait(play, 8 * SECOND);
    reads(ana, "The tide comes in.\nFlood: water");
    play_free(play);
}

/* An L, with forest along one arm. */
static const char *camp_world(const char *terrain)
{
    return meadow(
            .regions =
                test_format("'range': {'type': 'encounter', 'rooms': ['camp'], 'moves_every': '1s',"
                            "'shape': 'POLYGON((1 1, 9 1, 9 2, 2 2, 2 9, 1 9, 1 1))'}, %s",
                            sector("wood", "forest", 0, square(-20, 3, 20, 20))),
            .more = test_format(
                "'rooms': {'camp': {'num': 1, 'at': [1, 1], 'name': 'A Camp', 'terrain': '%s'},"
                "'well': {'num': 2, 'at': [5, 1], 'name': 'A Well', 'terrain': 'field'}},"
                "'mobs': {'thug': {'name': 'a thug'}}, 'spawns': [{'mob': 'thug', 'in': 'camp'}]",
                terrain));
}

static Spot camp_spot(const Play *play)
{
    const World *world = play->game->world;
    return wilds_spot_of(world->wilds, kind_template(world->rooms, "test:camp"));
}

TEST(an_encounter_moves_within_its_region_to_free_tiles_of_its_terrain)
{
    Play *play = play_new(camp_world("field"));
    Seat *ana = play_join(play, "Ana");
    put_at(ana, "7,2");
    unsigned columns = 0;
    for (int i = 0; i < 60; i++) {
        play_wait(play, SECOND);
        Spot at = camp_spot(play);
        ck_assert_msg(at.x >= 1 && at.x <= 9 && at.y >= 1 && at.y <= 2, "at %d,%d", at.x, at.y);
        ck_assert(!(at.x == 5 && at.y == 1) && !(at.x == 7 && at.y == 2));
        columns |= 1U << at.x;
    }
    ck_assert_int_ge(__builtin_popcount(columns), 8);
    hides(ana, "survey", "Camp");

    Spot at = camp_spot(play);
    put_at(ana, test_format("%d,%d", at.x, at.y + 1));
    shows(ana, "south", "A Camp\n");
    assert_has(play_reply(ana), "A thug is here.");
    play_wait(play, 10 * SECOND);
    ck_assert(spot_equal(camp_spot(play), at));

    play_restart(play, camp_world("desert"));
    play_wait(play, 3 * SECOND);
    ck_assert(camp_spot(play).x == at.x && camp_spot(play).y == at.y);
    play_free(play);
}

/* The cache follows one region at a time here, and a land that is read afresh must agree. */
TEST(after_many_events_the_land_is_as_a_restart_finds_it)
{
    const char *regions = NULL;
    for (int i = 0; i < 12; i++)
        regions =
            test_format("%s%s'r%d': {'type': 'sector', 'terrain': '%s', 'priority': %d, 'events': ["
                        "{'after': '%ds', 'shape': '%s'}, {'after': '2s', 'shape': '%s'},"
                        "{'after': '1s'}]}",
                        regions ? regions : "", regions ? "," : "", i, ground_names[i], i % 2,
                        1 + i % 5, square(-i - 1, -2, 20 - i, i + 1), square(i - 20, -9, i, 2));
    Play *play = play_new(meadow(.regions = regions));
    for (int round = 0; round < 3; round++) {
        Buf lands[2] = {0};
        for (int second = 0; second < 11; second++) {
            play_wait(play, SECOND);
            for (int i = 0; i < 9; i++)
                spot_tile(spot_in(play, i % 3 * 16 - 16, i / 3 * 16 - 16));
        }
        for (int side = 0; side < 2; side++) {
            Spot spot = spot_in(play, 0, 0);
            for (spot.y = -10; spot.y < 14; spot.y++)
                for (spot.x = -22; spot.x < 22; spot.x++)
                    buf_add_char(&lands[side], (char)('a' + spot_tile(spot).ground));
            if (side == 0)
                play_restart(play, meadow(.regions = regions));
        }
        ck_assert_str_eq(test_keep(lands[0].data), test_keep(lands[1].data));
    }
    play_free(play);
}
