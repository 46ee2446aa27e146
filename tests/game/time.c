/* Spawns, resets and litter; and a saved world meeting areas that have changed. */
#include "play.h"

static const char *farm(const char *more)
{
    return test_format(
        "'rooms': {'yard': {'num': 1, 'name': 'The Yard',"
        "  'exits': {'up': 'loft', 'north': {'to': 'loft', 'door': 'closed'}}},"
        " 'loft': {'num': 2, 'name': 'The Loft', 'storage': true, 'exits': {'down': 'yard'}}},"
        "'items': {'egg': {'name': 'an egg', 'stacks': true}, 'hoe': {'name': 'a hoe'},"
        " 'bin': {'name': 'a bin', 'capacity': 99, 'lid': 'closed', 'fixed': true}},"
        "'mobs': {'hen': {'name': 'a hen'}}, %s",
        more);
}

#define STOCKED_BIN "{'item': 'bin', 'in': 'yard', 'contents': [{'item': 'egg', 'count': 3}]}"

TEST(each_thing_taken_comes_back_in_its_own_time)
{
    Play *play =
        play_new(farm("'spawns': [{'item': 'egg', 'in': 'yard', 'count': 3, 'respawn': '1m'}]"));
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "get egg");
    play_wait(play, 30 * SECOND);
    play_type(ana, "get all");
    play_wait(play, 30 * SECOND - TICK_MILLIS);
    hides(ana, "look", "egg");
    play_wait(play, TICK_MILLIS);
    ck_assert_int_eq(play_count(play, "test:egg"), 4);
    play_wait(play, 2 * HOUR);
    shows(ana, "look", "An egg lies here. (x3)");
    ck_assert_int_eq(play_count(play, "test:egg"), 6);
    play_free(play);
}

TEST(a_limit_counts_what_players_hold)
{
    Play *play =
        play_new(farm("'spawns': [{'item': 'hoe', 'in': 'yard', 'limit': 2, 'respawn': '1s'}]"));
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(ana, "get hoe");
    play_wait(play, SECOND);
    answers(bo, "get hoe", "You get a hoe.");
    play_wait(play, MINUTE);
    hides(ana, "look", "hoe");
    play_type(bo, "quit");
    play_wait(play, SECOND);
    shows(ana, "look", "A hoe lies here.");
    play_free(play);
}

TEST(a_reset_shuts_and_refills_and_keeps_what_players_left)
{
    Play *play =
        play_new(farm("'reset': '1m', 'spawns': [{'item': 'hoe', 'in': 'yard'}, " STOCKED_BIN "]"));
    Seat *ana = play_join(play, "Ana");
    const char *lines[] = {"open door", "open bin", "get 2 egg bin", "get hoe", "put hoe bin"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        shows(ana, lines[i], "You ");
    play_wait(play, 5 * MINUTE);
    refuses(ana, "north", "The door is closed.");
    answers(ana, "open bin", "You open a bin.");
    answers(ana, "look in bin", "A bin holds:\n  an egg (x3)\n  a hoe");
    ck_assert_int_eq(play_count(play, "test:hoe"), 2);
    play_free(play);
}

TEST(a_reset_can_wait_until_the_area_is_empty)
{
    Play *play = play_new(farm("'reset': '10m', 'reset_when': 'empty'"));
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "open door");
    play_wait(play, 30 * MINUTE);
    refuses(ana, "open door", "The door is already open.");
    play_type(ana, "quit");
    play_wait(play, MINUTE);
    refuses(play_join(play, "Bo"), "north", "The door is closed.");
    play_free(play);
}

TEST(litter_crumbles_except_in_storage)
{
    Play *play =
        play_new(farm("'reset': 'never', 'spawns': [{'item': 'hoe', 'in': 'yard', 'count': 4}]"));
    play_set(play, "world.litter", "1m");
    Seat *ana = play_join(play, "Ana");
    const char *lines[] = {"get 3 hoe", "up", "drop hoe", "down", "drop 2 hoe", "get 3.hoe"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        play_type(ana, lines[i]);
    play_wait(play, MINUTE - TICK_MILLIS);
    reads(ana, "");
    play_wait(play, HOUR);
    reads(ana, "A hoe crumbles away.");
    ck_assert_int_eq(play_count(play, "test:hoe"), 3);
    shows(ana, "up", "A hoe lies here.");
    play_free(play);
}

TEST(a_restart_changes_nothing)
{
    const char *area =
        farm("'spawns': [{'item': 'hoe', 'in': 'yard', 'respawn': '1m'}, " STOCKED_BIN "]");
    Play *play = play_new(area);
    Seat *ana = play_join(play, "Ana");
    const char *lines[] = {"open door", "open bin", "get egg bin", "get hoe"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        play_type(ana, lines[i]);
    play_restart(play, area);
    ck_assert_uint_eq(play->changes, 0);
    Seat *bo = play_join(play, "Bo");
    hides(bo, "look", "hoe");
    answers(bo, "look in bin", "A bin holds:\n  an egg (x2)");
    refuses(bo, "open door", "The door is already open.");
    play_wait(play, MINUTE);
    shows(bo, "look", "A hoe lies here.");
    play_free(play);
}

TEST(a_restart_follows_changed_spawns)
{
    Play *play = play_new(farm("'spawns': [{'mob': 'hen', 'in': 'yard', 'count': 3}]"));
    play_restart(play, farm("'spawns': [{'mob': 'hen', 'in': 'yard', 'count': 5}]"));
    ck_assert_int_eq(play_count(play, "test:hen"), 5);
    play_restart(play, farm("'spawns': [{'mob': 'hen', 'in': 'yard', 'count': 2}]"));
    ck_assert_int_eq(play_count(play, "test:hen"), 2);
    play_restart(play, farm("'spawns': [{'mob': 'hen', 'in': 'loft'}]"));
    Seat *ana = play_join(play, "Ana");
    hides(ana, "look", "hen");
    answers(ana, "up", "The Loft\n[Exits: down]\nA hen is here.");
    play_free(play);
}

TEST(what_players_left_outlasts_its_container_and_its_template)
{
    Play *play = play_new(farm("'spawns': [{'item': 'hoe', 'in': 'yard'}, " STOCKED_BIN "]"));
    Seat *ana = play_join(play, "Ana");
    const char *lines[] = {"open bin", "get hoe", "put hoe bin"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        play_type(ana, lines[i]);
    play_restart(play, "'rooms': {'yard': {'num': 1, 'name': 'The New Yard'}}");
    Seat *bo = play_join(play, "Bo");
    reads(bo, "The New Yard\n[Exits: none]\nA faded thing lies here.");
    answers(bo, "get thing", "You get a faded thing.");
    play_type(bo, "drop thing");
    play_restart(play, farm("'spawns': []"));
    shows(play_join(play, "Cy"), "look", "[Exits: north up]\nA hoe lies here.");
    play_free(play);
}
