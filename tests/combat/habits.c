#include "ring.h"

#include "loam/world/ledger.h"

#define TOUGH "'hit_dice': '100000', 'damage': '1', 'level': 1"

TEST(a_janitor_takes_litter_and_leaves_what_belongs)
{
    Play *play = ring_new("'habits': 'janitor'", "yard");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "get helm");
    play_type(ana, "drop helm");
    ring_await(ana, "A dummy gets a helm.", 2 * MINUTE);
    play_wait(play, 2 * MINUTE);
    shows(ana, "look", "A sword lies here.");
    play_free(play);
}

TEST(a_scavenger_takes_what_has_value)
{
    Play *play = ring_new("'scavenger': true", "yard");
    Seat *ana = play_join(play, "Ana");
    ring_await(ana, "A dummy gets a sword.", 2 * MINUTE);
    play_wait(play, 2 * MINUTE);
    shows(ana, "look", "A helm lies here.");
    play_free(play);
}

TEST(a_fido_eats_the_corpses_of_mobs_only)
{
    Play *play = ring_with("'dog': {'name': 'a dog', 'habits': 'fido'},"
                           "'rat': {'name': 'a rat', 'hit_dice': '1', 'coins': '3'}",
                           "{'mob': 'dog', 'in': 'yard'}, {'mob': 'rat', 'in': 'yard'}", "");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "get sword");
    store_begin(play->game->store);
    combat_kill(play->game, ana->character, NULL);
    store_commit(play->game->store);
    play_type(ana, "kill rat");
    ring_await(ana, "A dog devours the corpse of a rat.", 2 * MINUTE);
    play_wait(play, 2 * MINUTE);
    shows(ana, "look", "The corpse of Ana");
    shows(ana, "get coins", "3 gold");
    play_free(play);
}

TEST(what_a_thief_takes_is_on_its_corpse)
{
    Play *play = ring_new("'habits': 'thief', 'hit_dice': '1'", "yard");
    Seat *ana = play_join(play, "Ana");
    Game *game = play->game;
    store_begin(game->store);
    ck_assert(gold_give(game, ana->character, 500, "test", &game->reply));
    store_commit(game->store);
    int64_t gold = object_int(ana->character, F_GOLD);
    play_wait(play, 15 * MINUTE);
    assert_has(play_reply(ana), "You catch a dummy with a hand in your purse!");
    ck_assert_int_lt(object_int(ana->character, F_GOLD), gold);
    play_type(ana, "kill dummy");
    play_wait(play, 10 * SECOND);
    play_type(ana, "loot");
    has(ana->character, F_GOLD, gold);
    ck_assert_int_eq(ledger_balance(game->world, "gold"), gold);
    play_free(play);
}

TEST(a_guard_defends_its_own_and_the_innocent)
{
    Play *play = ring_with(
        "'guard': {'name': 'a guard', 'habits': 'guard', 'faction': 'townsfolk', " TOUGH "},"
        "'clerk': {'name': 'a clerk', 'faction': 'townsfolk', " TOUGH "},"
        "'wolf': {'name': 'a wolf', 'aggression': 'always', 'hit_dice': '12', 'damage': '1'}",
        "{'mob': 'guard', 'in': 'yard'}, {'mob': 'clerk', 'in': 'yard'},"
        "{'mob': 'wolf', 'in': 'yard'}",
        "");
    Seat *ana = play_join(play, "Ana");
    ring_await(ana, "A guard attacks a wolf!", 6 * SECOND);
    ring_await(ana, "slain a wolf!", MINUTE);
    play_wait(play, 5 * SECOND);
    play_type(ana, "kill clerk");
    ring_await(ana, "A guard attacks you!", 6 * SECOND);
    play_free(play);
}

TEST(a_healer_tends_the_young)
{
    Play *play = ring_new("'habits': 'healer'", "yard");
    Seat *ana = play_join(play, "Ana");
    ring_set(play, ana->character, F_VITALITY, 1);
    ring_await(ana, "A dummy casts Mend Light at you.", MINUTE);
    ring_await(ana, "A dummy casts Bless at you.", 10 * MINUTE);
    play_free(play);
}

TEST(casters_use_their_spells_in_a_fight)
{
    static const char *const cases[][2] = {
        {"'habits': 'mage'", "A dummy casts Magic Missile at you."},
        {"'habits': 'cleric'", "A dummy casts Smite at you."},
        {"'habits': 'undead'", "A dummy casts Chill Touch at you."},
        {"'habits': 'poisoner'", "Your stomach turns"},
        {"'habits': 'caster', 'spells': 'fire-breath'", "you with a gout of flame"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Play *play = ring_new(test_format(TOUGH ", %s", cases[i][0]), "yard");
        Seat *ana = play_join(play, "Ana");
        play_type(ana, "kill dummy");
        ring_await(ana, cases[i][1], 2 * MINUTE);
        play_free(play);
    }
}
