/* The eight rules of the stock brain, in their order, and what lies around them. */
#include "ring.h"

#define TOUGH "'hit_dice': '1000', 'damage': '1'"

static const char *state_of(Play *play, const Object *mob)
{
    return object_text(mob, world_variable(play->game->store, "state"));
}

static Object *opponent_of(Play *play, const char *id)
{
    return combat_opponent(play->game, ring_mob(play, id));
}

TEST(rule_1_an_idle_mob_turns_on_an_enemy_of_its_faction)
{
    Play *play = ring_with("'thug': {'name': 'a thug', 'faction': 'outlaws', " TOUGH "},"
                           "'clerk': {'name': 'a clerk', 'faction': 'townsfolk'}",
                           "{'mob': 'thug', 'in': 'lane'}, {'mob': 'clerk', 'in': 'lane'}", "");
    Seat *ana = play_join(play, "Ana");
    play_wait(play, 10 * SECOND);
    reads(ana, "");
    play_type(ana, "east");
    ring_await(ana, "A thug attacks you!", 4 * SECOND);
    ck_assert_str_eq(state_of(play, ring_mob(play, "thug")), "aggro");
    play_wait(play, 10 * SECOND);
    ck_assert_ptr_null(opponent_of(play, "clerk"));
    play_free(play);
}

TEST(rule_2_an_angry_mob_goes_after_one_who_is_not_too_far)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    Object *dummy = ring_mob(play, "dummy");
    ring_do(ana, "kill dummy");
    ring_put(play, ana->character, "field");
    ring_await(ana, "A dummy arrives from the west.", 6 * SECOND);
    ring_await(ana, "A dummy attacks you!", 4 * SECOND);

    ring_put(play, ana->character, "peak");
    play_wait(play, 4 * SECOND);
    ck_assert_uint_eq(value_count(object_get(dummy, F_HATES)), 0);
    play_wait(play, 10 * SECOND);
    is_in(dummy, "yard");
    play_free(play);
}

TEST(rule_3_it_turns_on_whoever_is_nearly_dead)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    ring_do(ana, "kill dummy");
    play_wait(play, 40 * SECOND);
    ring_do(bo, "kill dummy");
    ck_assert_ptr_eq(opponent_of(play, "dummy"), ana->character);
    ring_set(play, bo->character, F_VITALITY, 15);
    ring_await(bo, "A dummy turns on you!", 3 * SECOND);
    play_free(play);
}

TEST(rule_4_it_attacks_whoever_has_hurt_it_most)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(bo, "get sword");
    ring_do(bo, "wield sword");
    ring_do(ana, "kill dummy");
    play_wait(play, 20 * SECOND);
    play_type(bo, "kill dummy");
    ck_assert_ptr_eq(opponent_of(play, "dummy"), ana->character);
    ring_await(bo, "A dummy turns on you!", 30 * SECOND);
    has(ring_mob(play, "dummy"), F_OPPONENT, (int64_t)bo->character->id);
    play_free(play);
}

TEST(rule_5_a_scared_mob_runs_and_fights_only_when_cornered)
{
    Play *play = ring_new(TOUGH ", 'wimpy': 30", "ridge");
    Seat *ana = play_join(play, "Ana");
    Object *dummy = ring_mob(play, "dummy");
    ring_put(play, ana->character, "ridge");
    ring_do(ana, "kill dummy");
    ring_set(play, dummy, F_VITALITY, 200);
    ring_await(ana, "A dummy turns and flees!", 3 * SECOND);
    ck_assert_str_eq(state_of(play, dummy), "scared");
    ck_assert(!is_fighting(ana->character));
    play_wait(play, 10 * SECOND);
    ck_assert(strcmp(ring_room(dummy), "far") == 0 || strcmp(ring_room(dummy), "yard") == 0);

    ring_put(play, dummy, "pit");
    ring_put(play, ana->character, "pit");
    ring_await(ana, "A dummy attacks you!", 3 * SECOND);
    play_free(play);
}

TEST(rule_6_with_nobody_to_hate_it_is_idle_again)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    Object *dummy = ring_mob(play, "dummy");
    ring_do(ana, "kill dummy");
    ck_assert_str_eq(state_of(play, dummy), "aggro");
    ring_put(play, ana->character, "pit");
    play_wait(play, 3 * SECOND);
    ck_assert_str_eq(state_of(play, dummy), "idle");
    ring_put(play, ana->character, "yard");
    play_wait(play, 10 * SECOND);
    ck_assert(!is_fighting(dummy));
    play_free(play);
}

TEST(rule_7_it_heals_only_with_no_player_near_and_then_sleeps)
{
    Play *play = ring_new(TOUGH, "lane");
    Seat *ana = play_join(play, "Ana");
    Object *dummy = ring_mob(play, "dummy");
    ring_set(play, dummy, F_VITALITY, 500);
    play_type(ana, "east");
    play_wait(play, 20 * SECOND);
    has(dummy, F_VITALITY, 500);
    play_type(ana, "west");
    play_wait(play, 10 * SECOND);
    has(dummy, F_VITALITY, 750);
    play_wait(play, 12 * SECOND);
    has(dummy, F_VITALITY, 1000);
    has(dummy, F_THINK_AT, 0);
    play_free(play);
}

TEST(rule_8_its_friends_come_to_help)
{
    Play *play = ring_with("'dummy': {'name': 'a dummy', 'friends': 'mate', " TOUGH "},"
                           "'mate': {'name': 'a mate', " TOUGH "},"
                           "'nurse': {'name': 'a nurse', 'helper': true, " TOUGH "},"
                           "'idler': {'name': 'an idler', " TOUGH "}",
                           "{'mob': 'dummy', 'in': 'yard'}, {'mob': 'mate', 'in': 'lane'},"
                           "{'mob': 'nurse', 'in': 'yard'}, {'mob': 'idler', 'in': 'yard'}",
                           "");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "kill dummy");
    play_wait(play, 8 * SECOND);
    assert_has(play_reply(ana), "A nurse attacks you!");
    assert_has(play_reply(ana), "A mate arrives from the east.");
    ck_assert_ptr_eq(opponent_of(play, "mate"), ana->character);
    ck_assert_str_eq(state_of(play, ring_mob(play, "mate")), "aggro");
    ck_assert_ptr_null(opponent_of(play, "idler"));
    play_free(play);
}

TEST(with_no_player_near_no_brain_runs)
{
    Play *play =
        ring_new("'aggression': 'always', 'wanders': 'anywhere', 'habits': 'janitor'", "far");
    play_wait(play, 10 * MINUTE);
    ck_assert_uint_eq(play->changes, 0);
    play_join(play, "Ana");
    play_wait(play, 10 * SECOND);
    has(ring_mob(play, "dummy"), F_THINK_AT, 0);
    play_free(play);
}

TEST(aggression_passes_over_staff_and_the_invisible)
{
    Play *play = ring_new(TOUGH ", 'aggression': 'always'", "lane");
    Seat *ana = play_join(play, "Ana");
    Seat *bo = play_join_as(play, "Bo", (Player){.role = ROLE_BUILDER});
    ring_master(ana, 10);
    ring_do(ana, "cast invisibility");
    play_type(ana, "east");
    play_type(bo, "east");
    play_wait(play, 10 * SECOND);
    ck_assert_ptr_null(opponent_of(play, "dummy"));
    shows(ana, "kill dummy", "You can be seen again.");
    play_free(play);
}

TEST(a_mob_with_memory_keeps_its_post_and_its_grudge)
{
    Play *play = ring_new(TOUGH ", 'memory': true, 'sentinel': true", "lane");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "east");
    play_type(ana, "kill dummy");
    play_wait(play, 20 * SECOND);
    ring_put(play, ana->character, "yard");
    play_wait(play, 5 * MINUTE);
    is_in(ring_mob(play, "dummy"), "lane");
    play_type(ana, "east");
    ring_await(ana, "A dummy attacks you!", 4 * SECOND);
    play_free(play);
}

TEST(mobs_keep_out_of_rooms_that_bar_them)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "open south");
    ring_do(ana, "kill dummy");
    ring_put(play, ana->character, "arena");
    play_wait(play, 20 * SECOND);
    reads(ana, "");
    is_in(ring_mob(play, "dummy"), "yard");
    play_free(play);
}

TEST(a_mob_runs_the_brain_that_it_names)
{
    test_write("areas/test.q", "<q:rules><q:brain name='shy'><q:state name='shy'>"
                               "<q:retreat from=\"{first(players(it))}\"/>"
                               "</q:state></q:brain></q:rules>");
    Play *play = ring_new("'brain': 'shy'", "yard");
    ring_await(play_join(play, "Ana"), "A dummy turns and flees!", 2 * SECOND);
    play_free(play);
}

TEST(a_mob_with_a_brain_of_its_own_still_fights_back_and_heals)
{
    test_write("areas/test.q",
               "<q:rules><q:brain mob='dummy'><q:state name='still'/></q:brain></q:rules>");
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "kill dummy");
    ring_await(ana, "A dummy hits you", 30 * SECOND);
    ring_set(play, ring_mob(play, "dummy"), F_VITALITY, 900);
    ring_put(play, ana->character, "lane");
    play_wait(play, 70 * SECOND);
    is_in(ring_mob(play, "dummy"), "yard");
    has(ring_mob(play, "dummy"), F_VITALITY, 1000);
    play_free(play);
}

TEST(a_wanderer_strays_while_it_is_watched)
{
    Play *play = ring_new("'wanders': 'area'", "yard");
    ring_await(play_join(play, "Ana"), "A dummy leaves east.", 20 * MINUTE);
    play_free(play);
}
