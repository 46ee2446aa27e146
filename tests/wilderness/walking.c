#include "meadow.h"

#include "loam/world/move.h"

TEST(eight_directions_lead_to_the_tiles_beside_and_leave_nothing_behind)
{
    static const char *const steps[][2] = {
        {"n", "test:0,1"}, {"ne", "test:1,2"},  {"e", "test:2,2"},  {"se", "test:3,1"},
        {"s", "test:3,0"}, {"sw", "test:2,-1"}, {"w", "test:1,-1"}, {"nw", "test:0,0"}};
    Play *play = play_new(meadow(.regions = NULL));
    Seat *ana = play_join(play, "Ana");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        shows(ana, steps[i][0],
              "[Exits: north east south west northeast northwest southeast southwest]");
        ck_assert_str_eq(place_now(ana), steps[i][1]);
        ck_assert_uint_eq(tile_objects(play), 1);
    }
    ck_assert_int_eq(object_int(ana->character->holder, F_NUM), 1000 + 64 * 128 + 64);
    refuses(ana, "up", "You cannot go that way.");
    shows(ana, "exits", "northeast - Grassland");
    ck_assert_uint_eq(play->changes, 0);
    play_type(ana, "3n2e");
    ck_assert_str_eq(place_now(ana), "test:2,3");
    play_type(ana, "quit");
    ck_assert_uint_eq(tile_objects(play), 0);
    play_free(play);
}

TEST(the_edge_stops_even_staff)
{
    Play *play = play_new(meadow(.regions = NULL));
    Seat *ana = play_join_as(play, "Ana", (Player){.role = ROLE_BUILDER});
    shows(ana, "goto 63,63", "[Exits: south west southwest]");
    assert_has(play_reply(ana), "no going further northeast.");
    ck_assert_str_eq(minimap_row(ana, 1), "");
    refuses(ana, "north", "You cannot go that way.");
    shows(ana, "goto TEST:-64,-64", "[Exits: north east northeast]");
    refuses(ana, "west", "You cannot go that way.");
    assert_has(play_ask_in_vain(ana, "goto 64,0"), "no such");
    play_type(ana, "goto 1129");
    ck_assert_str_eq(place_now(ana), "test:-63,-63");
    play_free(play);
}

TEST(terrain_takes_stamina_and_deep_water_takes_a_boat)
{
    Play *play = play_new(
        meadow(.regions = "'a': {'type': 'sector', 'terrain': 'mountain', 'shape': 'POINT(2 0)'},"
                          "'b': {'type': 'sector', 'terrain': 'deep-water', 'shape': 'POINT(4 0)'}",
               .paths = "'lane': {'shape': 'LINESTRING(3 0, 3 5)'}",
               .more = "'items': {'canoe': {'name': 'a canoe', 'category': 'boat'}},"
                       "'spawns': [{'item': 'canoe', 'in': [3, 0]}]"));
    Seat *ana = play_join(play, "Ana");
    static const int64_t efforts[] = {2, 6, 1};
    for (size_t i = 0; i < COUNT_OF(efforts); i++) {
        int64_t before = object_int(ana->character, F_STAMINA);
        play_type(ana, "east");
        ck_assert_int_eq(before - object_int(ana->character, F_STAMINA), efforts[i]);
    }
    assert_has(play_ask_in_vain(ana, "east"), "You cannot go");
    play_type(ana, "get canoe");
    shows(ana, "east", "Open Water\n");
    play_free(play);
}

static const char things[] =
    "'items': {'bell': {'name': 'a bell'}}, 'mobs': {'ewe': {'name': 'a ewe'}},"
    "'spawns': [{'item': 'bell', 'in': '0,0'}, {'mob': 'ewe', 'in': '-3,2'}]";

TEST(people_meet_talk_and_see_each_other_from_afar)
{
    Play *play = play_new(meadow(.more = things));
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(ana, "say hi");
    reads(bo, "Ana says, \"hi\"");
    play_type(bo, "follow ana");
    play_type(ana, "east");
    ck_assert_str_eq(place_now(bo), "test:1,0");
    play_type(bo, "unfollow");
    play_type(ana, "east");
    reads(bo, "Ana leaves east.");
    assert_has(minimap_row(ana, 0), ",P@,");
    assert_has(minimap_row(ana, 2), ",m,");
    shows(ana, "survey", "In sight:\n  Bo, 1 step west\n  a ewe, 5 steps west");
    play_type(ana, "shout ho");
    assert_has(play_reply(bo), "ho");
    play_type(ana, "west");
    reads(bo, "Ana arrives from the east.");
    play_free(play);
}

TEST(what_is_dropped_stays_through_restarts_and_changes_of_the_area)
{
    Play *play = play_new(meadow(.more = things));
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "get bell");
    play_type(ana, "north");
    play_type(ana, "drop bell");
    play_type(ana, "north");
    ck_assert_uint_eq(tile_objects(play), 3);

    play_restart(
        play, meadow(.regions = "'a': {'name': 'The Lea', 'shape': 'POINT(0 1)'}", .more = things));
    ck_assert_uint_eq(tile_objects(play), 2);
    ck_assert_int_eq(play_count(play, "test:ewe"), 1);
    ana = play_join(play, "Ana");
    shows(ana, "north", "A bell lies here.");
    assert_has(play_reply(ana), "The Lea\n");

    play_restart(
        play,
        "'rooms': {'cell': {'num': 1, 'name': 'A Cell'}}, 'items': {'bell': {'name': 'a bell'}}");
    ck_assert_int_eq(play_count(play, "test:bell"), 1);
    play_wait(play, SECOND);

    play_restart(play, meadow(.more = test_format(
                                  "%s, 'rooms': {'hut': {'num': 1, 'at': [0, 1], 'name': 'A Hut'}}",
                                  things)));
    ana = play_join(play, "Ana");
    shows(ana, "north", "A Hut\n");
    assert_has(play_reply(ana), "A bell lies here.");
    play_free(play);
}

static const char village[] =
    "'rooms': {"
    "'cairn': {'num': 1, 'at': [0, 2], 'name': 'The Cairn', 'description': 'Stones.', 'terrain': "
    "'field',"
    "  'exits': {'down': 'barrow'}, 'walls': {'north': 'A cliff.'}},"
    "'barrow': {'num': 2, 'name': 'The Barrow', 'exits': {'up': 'cairn', 'south': {'to': '9,-9', "
    "'door': 'closed'}}},"
    "'hut': {'num': 3, 'at': [2, 0], 'name': 'A Hut', 'description': 'Mud.', 'zoomed': true},"
    "'glade': {'num': 4, 'at': [-1, 0], 'name': 'A Glade', 'terrain': 'forest'},"
    "'shrine': {'num': 5, 'at': [0, -1], 'name': 'A Shrine', 'gates': [{'level': 9, 'refusal': "
    "'You cannot go in.'}]}},"
    "'mobs': {'ewe': {'name': 'a ewe'}}, 'spawns': [{'mob': 'ewe', 'in': '-5,-5'}]";

TEST(rooms_stand_among_tiles_and_lead_into_areas_and_back)
{
    Play *play = play_new(meadow(.more = village));
    Seat *ana = play_join(play, "Ana");
    assert_has(minimap_row(ana, 0), "♣@,Ω,");
    assert_has(play_ask_in_vain(ana, "south"), "You cannot go in.");
    shows(ana, "west", "A Glade\n");
    ck_assert_uint_gt(strlen(minimap_row(ana, -VISTA_REACH - 1)), 30);
    play_type(ana, "northeast");
    shows(ana, "north",
          "Stones.\n[Exits: east south west down northeast northwest southeast southwest]");
    assert_has(minimap_row(ana, 0), ",@,");
    answers(ana, "down", "The Barrow\n[Exits: south up]");
    refuses(ana, "survey", "You can survey the land only in the open wilderness.");
    refuses(ana, "south", "The door is closed.");
    play_type(ana, "open south");
    play_type(ana, "south");
    ck_assert_str_eq(place_now(ana), "test:9,-9");
    put_at(ana, "3,0");
    answers(ana, "west",
            "A Hut\nMud.\n[Exits: north east south west northeast northwest southeast southwest]");
    shows(ana, "map", "@");
    play_free(play);
}

TEST(a_room_that_is_moved_onto_a_tile_takes_in_those_who_were_there)
{
    Play *play = play_new(meadow(.more = village));
    Seat *ana = play_join(play, "Ana");
    edit(play, "room", "test:hut", "at", "'test:0,0'");
    ck_assert_str_eq(place_now(ana), "test:hut");
    play_type(ana, "2e");
    ck_assert_str_eq(place_now(ana), "test:2,0");
    play_free(play);
}

TEST(distances_and_ways_run_over_tiles_and_through_entrances)
{
    Play *play =
        play_new(meadow(.regions = test_format(
                            "'lake': {'type': 'sector', 'terrain': 'deep-water', 'shape': '%s'}",
                            square(-9, -3, -1, -2)),
                        .more = village));
    World *world = play->game->world;
    Object *ewe = kind_template(play->game->mobs, "test:ewe")->first_instance;
    store_begin(world->store);
    Place barrow = place_named(world, "barrow", world->start);
    ck_assert_int_eq(place_distance(world, place_of(ewe), barrow, 40), 8);
    ck_assert_int_eq(place_distance(world, barrow, place_of(ewe), 40), 8);
    ck_assert_int_eq(place_distance(world, barrow, place_of(ewe), 7), -1);
    ck_assert_int_eq(place_distance(world, barrow, place_named(world, "9,-12", world->start), 9),
                     4);
    for (int reach = 7; reach <= 8; reach++) {
        Objects found = {0};
        place_find_near(world, barrow, reach, NEAR_OTHERS, &found);
        ck_assert_uint_eq(found.count, reach == 8);
        array_free(&found);
    }
    Buf why = {0};
    ck_assert_msg(move_travel(world, ewe, barrow, &why), "%s", why.data);
    store_commit(world->store);
    for (int ticks = 0; ewe->holder != barrow.space; ticks++) {
        ck_assert_int_lt(ticks, 100);
        ck_assert_str_ne(object_text(ewe->holder, F_TERRAIN), "deep-water");
        play_wait(play, TICK_MILLIS);
    }
    ck_assert_uint_eq(tile_objects(play), 0);
    play_free(play);
}

TEST(two_wildernesses_keep_apart_and_a_room_may_stand_in_another_s)
{
    test_write_json(
        "areas/x.json",
        "{'format': 1, 'id': 'moon', 'name': 'The Moon', 'wilderness': {'num': 20000, 'size': 9},"
        "'rooms': {'pad': {'num': 7, 'at': 'test:0,1', 'name': 'A Pad', 'exits': {'up': '4,4'}}}}");
    Play *play = play_new(meadow(.more = things));
    play_set(play, "world.spare", "on");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "north");
    shows(ana, "up", "[Exits: south west southwest]");
    hides(ana, "4sw", "bell");
    ck_assert_str_eq(place_now(ana), "moon:0,0");
    ck_assert_int_eq(object_int(ana->character->holder, F_NUM), 20040);
    play_free(play);
}
