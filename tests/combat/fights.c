#include "ring.h"

#define TOUGH "'hit_dice': '100000', 'damage': '1', 'sentinel': true"

static int count_lines(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* What the seat reads in a long fight in which it is kept whole. */
static const char *long_fight(Seat *seat)
{
    Buf all = {0};
    for (int i = 0; i < 40; i++) {
        ring_set(seat->play, seat->character, F_VITALITY, 100);
        play_wait(seat->play, 10 * SECOND);
        buf_add(&all, play_reply(seat));
    }
    return test_keep(all.data);
}

TEST(a_fight_goes_on_by_itself_until_one_falls)
{
    Play *play = ring_new("'hit_dice': '25', 'damage': '1', 'attack': 'peck'", "yard");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(ana, "get sword");
    play_type(ana, "wield sword");
    shows(ana, "kill dummy", "You attack a dummy!\nYou ");
    assert_has(play_reply(bo), "Ana attacks a dummy!\nAna ");
    shows(bo, "look", "A dummy is here, fighting Ana.");
    shows(ana, "look", "A dummy is here, fighting you.");
    play_wait(play, 30 * SECOND);
    assert_has(play_reply(ana), "You slash a dummy for 10.");
    assert_has(play_reply(ana), "A dummy pecks you for 1.");
    assert_has(play_reply(ana), "You have slain a dummy!\nYou gain 100 experience.");
    assert_has(play_reply(bo), "Ana slashes a dummy for 10.\nAna has slain a dummy!");
    ck_assert(!is_fighting(ana->character));
    ck_assert_int_eq(play_count(play, "test:dummy"), 0);
    shows(ana, "look", "The corpse of a dummy lies here.");
    play_free(play);
}

TEST(kill_says_why_it_cannot)
{
    Play *play = ring_with("'dummy': {'name': 'a dummy', " TOUGH "},"
                           "'monk': {'name': 'a monk', 'protected': true}",
                           "{'mob': 'dummy', 'in': 'yard'}, {'mob': 'monk', 'in': 'yard'},"
                           "{'mob': 'dummy', 'in': 'chapel'}",
                           "");
    Seat *ana = play_join(play, "Ana");
    play_join(play, "Bo");
    refuses(ana, "kill", "Type it like this: kill TARGET");
    refuses(ana, "kill dragon", "Nobody here has that name.");
    refuses(ana, "kill sword", "Nobody here has that name.");
    refuses(ana, "kill me", "You cannot attack yourself.");
    refuses(ana, "kill monk", "They are under a protection that you cannot break.");
    refuses(ana, "kill bo", "Players fight only in an arena, or when both have typed \"duel\".");
    ring_do(ana, "k dummy");
    refuses(ana, "kill dummy", "You are already fighting a dummy.");
    refuses(ana, "east", "You cannot go anywhere in the middle of a fight. Try \"flee\".");
    ring_put(play, ana->character, "chapel");
    refuses(ana, "kill dummy", "Nobody can fight in this place.");
    play_free(play);
}

TEST(input_waits_out_roundtime_and_stop_drops_it)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "stop", "No command is waiting.");
    play_type(ana, "kill dummy");
    ck_assert_int_eq(combat_seconds_left(play->game, ana->character, F_ROUNDTIME_AT), 2);
    answers(ana, "kick", "...in 2 seconds.");
    answers(ana, "jab", "...in 2 seconds, after 1 more.");
    answers(ana, "say ow", "You say, \"ow\"");
    play_wait(play, 2 * SECOND);
    assert_has(play_reply(ana), "a hard kick");
    assert_lacks(play_reply(ana), "a quick jab");
    play_wait(play, 3 * SECOND);
    assert_has(play_reply(ana), "a quick jab");

    play_type(ana, "kick");
    play_type(ana, "kick");
    answers(ana, "stop", "You drop 2 waiting commands.");
    play_wait(play, 10 * SECOND);
    assert_lacks(play_reply(ana), "kick");
    play_free(play);
}

TEST(stances_and_armour_change_who_hits)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    answers(ana, "stance", "Your stance is neutral.");
    refuses(ana, "stance odd",
            "Type it like this: stance [offensive | neutral | parry | defensive]");
    answers(ana, "stance off", "Your stance is now offensive.");
    play_type(ana, "kill dummy");
    const char *fight = long_fight(ana);
    ck_assert_int_gt(count_lines(fight, "You punch"), 150);
    ck_assert_int_gt(count_lines(fight, "hits you"), 145);

    answers(ana, "stance defensive", "Your stance is now defensive.");
    fight = long_fight(ana);
    ck_assert_int_lt(count_lines(fight, "You punch"), 125);
    ck_assert_int_lt(count_lines(fight, "hits you"), 115);

    answers(ana, "stance parry",
            "Your stance is now parry. You need a weapon or a shield to parry with.");
    assert_lacks(long_fight(ana), "You parry");
    ring_do(ana, "get all");
    ring_do(ana, "wear shield");
    ring_do(ana, "hold helm");
    fight = long_fight(ana);
    ck_assert_int_gt(count_lines(fight, "You parry a blow from a dummy."), 15);
    ck_assert_int_gt(count_lines(fight, "hits you"), 60);
    ring_do(ana, "remove helm");
    ring_do(ana, "wear helm");
    ck_assert_int_lt(count_lines(long_fight(ana), "hits you"), 35);
    play_free(play);
}

TEST(fleeing_needs_a_fight_and_a_way_out)
{
    Play *play = ring_with("'dummy': {'name': 'a dummy', " TOUGH "}",
                           "{'mob': 'dummy', 'in': 'yard'}, {'mob': 'dummy', 'in': 'pit'}", "");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "flee", "You are not fighting anyone.");
    ring_do(ana, "kill dummy");
    assert_has(ring_until(ana, "flee", "Lane"), "You turn and flee!\n");
    reads(bo, "Ana turns and flees!\nAna leaves east.");
    ck_assert(!is_fighting(ana->character) && !is_fighting(ring_mob(play, "dummy")));

    ring_put(play, bo->character, "pit");
    ring_do(bo, "kill dummy");
    refuses(bo, "flee", "You cannot flee: there is no way out.");
    play_free(play);
}

TEST(wimpy_flees_by_itself)
{
    Play *play = ring_new("'hit_dice': '100000', 'damage': '10', 'sentinel': true", "yard");
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "wimpy 101", "Give a percentage from 0 to 100, or \"off\".");
    answers(ana, "wimpy 60", "You will flee below 60% of your vitality.");
    play_type(ana, "kill dummy");
    ring_await(ana, "You turn and flee!", MINUTE);
    is_in(ana->character, "lane");
    ck_assert_int_lt(object_int(ana->character, F_VITALITY),
                     object_int(ana->character, F_VITALITY_MAX) * 6 / 10);
    answers(ana, "wimpy off", "You will flee only when you choose to.");
    play_free(play);
}

TEST(friends_assist_and_rescue)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    Object *dummy = ring_mob(play, "dummy");
    refuses(bo, "assist ana", "Ana is not fighting.");
    refuses(bo, "assist bo", "Nobody else here has that name.");
    refuses(bo, "rescue ana", "No creature is attacking Ana.");
    ring_do(ana, "kill dummy");
    play_wait(play, 20 * SECOND);
    refuses(bo, "assist dummy",
            "Players fight only in an arena, or when both have typed \"duel\".");
    shows(bo, "assist ana", "You come to help Ana.\nYou attack a dummy!");
    ck_assert_ptr_eq(combat_opponent(play->game, dummy), ana->character);
    ring_until(bo, "rescue ana", "You step between Ana and a dummy!");
    ck_assert(!is_fighting(ana->character));
    play_wait(play, 10 * SECOND);
    ck_assert_ptr_eq(combat_opponent(play->game, dummy), bo->character);
    play_free(play);
}

TEST(a_heavy_blow_stuns)
{
    Play *play = ring_new("'hit_dice': '100000', 'damage': '45', 'accuracy': 50", "yard");
    Seat *ana = play_join(play, "Ana");
    ring_do(ana, "prepare spark");
    play_type(ana, "kill dummy");
    assert_has(ring_await(ana, "You are stunned!", 10 * SECOND), "Spark slips from your mind.");
    ck_assert_int_eq(combat_seconds_left(play->game, ana->character, F_STUN_AT), 2);
    answers(ana, "flee", "...in 2 seconds.");
    play_free(play);
}

TEST(players_fight_by_consent_and_only_to_a_knockout)
{
    Play *play = ring_new(TOUGH, "far");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "duel dummy", "No other player here has that name.");
    refuses(ana, "yield", "You have agreed to no duel.");
    answers(ana, "duel bo", "You challenge Bo to a duel.");
    reads(bo, "Ana challenges you to a duel. To accept, type \"duel Ana\".");
    refuses(ana, "duel bo", "You have already agreed to fight Bo.");
    shows(ana, "kill bo", "Players fight only");
    shows(ana, "cast spark bo", "Players fight only");
    answers(bo, "duel ana", "You accept a duel with Ana. Either may now strike.");
    ring_do(ana, "kill bo");
    answers(bo, "yield", "You yield.");
    ck_assert(!is_fighting(ana->character) && !is_fighting(bo->character));
    shows(ana, "kill bo", "Players fight only");

    ring_put(play, ana->character, "arena");
    ring_put(play, bo->character, "arena");
    ring_set(play, bo->character, F_VITALITY, 15);
    play_type(ana, "kill bo");
    assert_has(ring_await(bo, "Ana has beaten you!", MINUTE), "You fall unconscious.");
    refuses(bo, "look", "You cannot do that while you are unconscious.");
    shows(ana, "look", "Bo lies here, unconscious.");
    play_wait(play, 2 * SECOND);
    refuses(ana, "kill bo", "They are down already.");
    ring_await(bo, "You come round.", 10 * SECOND);
    is_in(bo->character, "arena");
    play_free(play);
}

TEST(in_a_crowd_each_reads_only_its_own_blows)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana"), *last = NULL;
    for (int letter = 'a'; letter <= 'l'; letter++)
        last = play_join(play, test_format("Bo%c", letter));
    play_type(ana, "kill dummy");
    reads(last, "Ana attacks a dummy!");
    play_free(play);
}

/* The figures of CircleMUD's mobs of these levels, as `loam import` carries them over. */
static const char *circle_mob(int level, const char *hit_dice, const char *damage)
{
    return test_format("'level': %d, 'hit_dice': '%s', 'damage': '%s', 'accuracy': %d, "
                       "'armour': %d",
                       level, hit_dice, damage, level / 3, 10 * ((level * 3 + 4) / 5));
}

static int wins_of_ten(const char *mob, const char *verdict)
{
    Play *play = ring_with(test_format("'dummy': {'name': 'a dummy', %s}", mob),
                           "{'mob': 'dummy', 'in': 'pit', 'respawn': '1s'}", "");
    int wins = 0;
    for (int letter = 'a'; letter < 'k'; letter++) {
        Seat *seat = play_join(play, test_format("Ana%c", letter));
        ring_put(play, seat->character, "pit");
        answers(seat, "consider dummy", test_format("A dummy %s", verdict));
        play_type(seat, "kill dummy");
        wins += strstr(ring_await(seat, "slain", 10 * MINUTE), "You have slain") != NULL;
        play_wait(play, 3 * SECOND);
        play_type(seat, "quit");
        play_wait(play, 45 * SECOND);
    }
    play_free(play);
    return wins;
}

TEST(a_new_character_beats_small_mobs_and_not_a_city_guard)
{
    ck_assert_int_eq(wins_of_ten(circle_mob(1, "0d0+10", "1d2+0"), "is no match for you."), 10);
    ck_assert_int_ge(
        wins_of_ten(circle_mob(5, "1d1+50", "1d2+0"), "would hurt you, but you should win."), 9);
    ck_assert_int_eq(wins_of_ten(circle_mob(10, "2d2+100", "1d2+1"), "would surely kill you."), 0);
}

TEST(moves_belong_to_a_style_and_take_stamina)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    Object *dummy = ring_mob(play, "dummy");
    shows(ana, "style", "Brawling\n");
    shows(ana, "styles", "  Brawling: known\n  Crane: 1 lesson\n");
    shows(ana, "styles crane", "  sweep: a low sweep; 12 stamina, 3 seconds, gives off-balance\n");
    shows(ana, "help kick",
          "A move of the style Brawling. Name a target if you are not fighting "
          "yet.\n  kick: a hard kick; 12 stamina");
    refuses(ana, "styles yak", "There is no such style.");
    refuses(ana, "sweep dummy",
            "That is a move of Crane, which is not your style. See \"styles\".");
    refuses(ana, "style crane", "You know no such style. \"styles\" lists them.");
    refuses(ana, "kick", "You are not fighting anyone. Name your target.");
    refuses(ana, "bash dummy", "That move needs level 2.");
    ring_set(play, ana->character, F_STAMINA, 11);
    refuses(ana, "kick dummy", "That takes 12 stamina, and you are too tired.");
    shows(ana, "jab dummy", "a dummy with a quick jab");
    has(ana->character, F_STAMINA, 5);

    ring_master(ana, 10);
    ring_until(ana, "bash", "A dummy is stunned!");
    ring_until(ana, "style crane", "You now fight in the style of Crane.");
    ring_until(ana, "poise", "You go into a one-legged poise.\nYou grow light on your feet.");
    ck_assert_int_eq(count_lines(ring_until(ana, "wingbeat", "wing"), "a beat of the wing"), 3);
    ring_until(ana, "style bear", "Bear");
    ring_set(play, dummy, F_VITALITY, 40000);
    ring_until(ana, "choke", "A dummy falls unconscious.");
    ck_assert(is_unconscious(dummy));
    ring_until(ana, "get sword", "sword");
    ring_do(ana, "wield sword");
    refuses(ana, "swipe dummy", "Bear needs empty hands. Remove your weapon first.");
    answers(ana, "style none", "You fight in no style.");
    play_free(play);
}

TEST(no_command_or_social_hides_a_base_move)
{
    Play *play = ring_new(TOUGH, "yard");
    Seat *ana = play_join(play, "Ana");
    ring_master(ana, 20);
    array_each (style, &store_kind(play->game->store, "style")->templates) {
        Value moves = template_get(*style, F_MOVES);
        ring_until(ana, test_format("style %s", template_id(*style)), "You now fight");
        for (size_t i = 0; i < value_count(moves); i++)
            ring_until(ana, test_format("%s dummy", value_key_at(moves, i)),
                       value_as_text(value_member(value_at(moves, i), "name")));
    }
    play_free(play);
}

TEST(circles_and_styles_are_learnt_for_a_price)
{
    Play *play = ring_new(TOUGH, "far");
    Seat *ana = play_join(play, "Ana");
    ring_set(play, ana->character, F_ARCANA, 5);
    ring_set(play, ana->character, F_LESSONS, 1);
    shows(ana, "learn", "Spell circles (your arcana: 5)\n  Ember: 3 arcana\n");
    refuses(ana, "learn juggling", "There is no such circle or style. \"learn\" lists them.");
    refuses(ana, "learn hearth", "You know Hearth already.");
    refuses(ana, "learn storm", "Storm needs level 3.");
    answers(ana, "learn ember", "You learn Ember, for 3 arcana.");
    refuses(ana, "learn tide", "Learning Tide takes 3 arcana, and you have 2.");
    answers(ana, "learn crane", "You learn Crane, for 1 lesson.");
    refuses(ana, "learn bear", "Learning Bear takes 1 lesson, and you have 0.");
    answers(ana, "prepare fire dart", "You prepare Fire Dart.");
    play_free(play);
}
