/* The stock brain in a wilderness, where a tile is 50 units. */
#include "ring.h"

static Play *downs_with(const char *mobs, const char *spawns)
{
    return play_new(
        test_format("'start': '0,0', 'wilderness': {'num': 1000, 'size': 128, 'seed': 7},"
                    "'regions': {'turf': {'name': 'Turf', 'type': 'sector', 'terrain': 'field',"
                    "  'shape': 'POLYGON((-60 -60, 60 -60, 60 60, -60 60, -60 -60))'}},"
                    "'items': {'bone': {'name': 'a bone'}}, 'mobs': {%s}, 'spawns': [%s]",
                    mobs, spawns));
}

TEST(on_tiles_a_mob_sees_two_tiles_chases_ten_and_goes_home_to_heal)
{
    Play *play = downs_with("'wolf': {'name': 'a wolf', 'aggression': 'always',"
                            "'hit_dice': '1000', 'damage': '1'}",
                            "{'mob': 'wolf', 'in': '3,0'}");
    Seat *ana = play_join(play, "Ana");
    Object *wolf = ring_mob(play, "wolf");
    play_wait(play, 10 * SECOND);
    has(wolf, F_THINK_AT, 0);
    play_type(ana, "east");
    ring_await(ana, "A wolf attacks you!", 8 * SECOND);
    is_in(wolf, "1,0");

    ring_put(play, ana->character, "-8,5");
    ring_await(ana, "A wolf attacks you!", 25 * SECOND);
    ring_set(play, wolf, F_VITALITY, 500);
    ring_put(play, ana->character, "-19,5");
    play_wait(play, 40 * SECOND);
    is_in(wolf, "3,0");
    has(wolf, F_VITALITY, 1000);
    has(wolf, F_THINK_AT, 0);
    play_free(play);
}

TEST(on_tiles_friends_come_and_the_scared_run)
{
    Play *play = downs_with("'deer': {'name': 'a deer', 'hit_dice': '1000', 'wimpy': 50},"
                            "'stag': {'name': 'a stag', 'hit_dice': '1000', 'friends': 'deer'}",
                            "{'mob': 'deer', 'in': '0,0'}, {'mob': 'stag', 'in': '0,4'}");
    Seat *ana = play_join(play, "Ana");
    Object *deer = ring_mob(play, "deer");
    play_type(ana, "kill deer");
    ring_await(ana, "A stag attacks you!", 15 * SECOND);
    ring_set(play, deer, F_VITALITY, 100);
    ring_await(ana, "A deer turns and flees!", 5 * SECOND);
    play_wait(play, 20 * SECOND);
    ck_assert_int_ge(max_int(abs(deer->holder->x), abs(deer->holder->y)), 9);
    ck_assert_ptr_eq(combat_opponent(play->game, ana->character), ring_mob(play, "stag"));
    assert_has(ring_until(ana, "flee", "You turn and flee!"), "[Exits:");
    play_free(play);
}

TEST(a_corpse_stays_on_its_tile)
{
    Play *play = downs_with("'bear': {'name': 'a bear', 'hit_dice': '1000', 'damage': '1000'}",
                            "{'mob': 'bear', 'in': '30,0'}, {'item': 'bone', 'in': '0,0'}");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "get bone");
    ring_put(play, ana->character, "30,0");
    play_type(ana, "kill bear");
    ring_await(ana, "A bear has slain you!", MINUTE);
    is_in(ana->character, "0,0");
    ring_put(play, ana->character, "30,0");
    answers(ana, "loot", "You get a bone from the corpse of Ana.");
    play_free(play);
}
