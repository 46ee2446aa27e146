#include "village.h"

#include "loam/base/random.h"
#include "loam/world/ledger.h"

static int64_t gold_of(const Seat *seat)
{
    return object_int(seat->character, F_GOLD);
}

TEST(nothing_changes_hands_until_both_accept)
{
    Village v = village_new();
    give_item(v.ana, "sword", 1);
    give_item(v.ana, "pearl", 5);
    give_gold(v.bo, 30);
    int64_t had = gold_of(v.ana);
    refuses(v.ana, "trade accept", "You have no trade open. \"trade NAME\" opens one.");
    answers(v.ana, "trade bo", "You open a trade with Bo.");
    assert_has(play_reply(v.bo), "Ana wants to trade.");
    refuses(v.ana, "trade accept", "Nothing has been offered yet.");
    play_type(v.ana, "trade add sword");
    play_type(v.ana, "trade add pearl");
    answers(v.ana, "trade add 2 pearls", "You offer: a sword, a pearl (x3)\nBo offers: nothing");
    refuses(v.ana, "trade add 3 pearl", "You have no more of that to offer.");
    refuses(v.ana, "trade add moon", "You are not carrying that.");
    refuses(v.bo, "trade add 9223372036854775807 gold", "You do not have that much gold.");
    refuses(v.bo, "trade add -5 gold", "Name an amount of at least 1.");
    answers(v.ana, "trade accept", "You accept, and wait for Bo.");
    answers(v.bo, "trade", "You offer: nothing\nAna offers: a sword, a pearl (x3) (accepted)");
    answers(v.bo, "trade add 20 gold", "You offer: 20 gold\nAna offers: a sword, a pearl (x3)");
    answers(v.bo, "trade accept", "You accept, and wait for Ana.");
    hides(v.bo, "inventory", "sword");
    answers(v.ana, "trade accept", "Your trade with Bo is done.");
    shows(v.bo, "inventory", "a pearl (x3)");
    shows(v.ana, "inventory", "a pearl (x2)");
    ck_assert_int_eq(gold_of(v.ana), had + 20);
    play_free(v.play);
}

TEST(what_was_shown_is_what_is_traded)
{
    Village v = village_new();
    give_item(v.ana, "bag", 1);
    give_item(v.ana, "sword", 1);
    play_type(v.ana, "put sword bag");
    play_type(v.ana, "trade bo add bag");
    assert_has(play_reply(v.bo), "Ana offers: a bag (holding a sword)");
    play_type(v.bo, "trade accept");
    play_type(v.ana, "get sword bag");
    refuses(v.ana, "trade accept",
            "Something that you offered has changed, and must be offered again.");
    answers(v.ana, "trade add bag", "You offer: a bag\nBo offers: nothing");
    play_type(v.ana, "trade accept");
    refuses(v.bo, "trade accept", "Something has just been taken off the table. Look again first.");
    answers(v.ana, "trade remove bag", "You offer: nothing\nBo offers: nothing");
    refuses(v.ana, "trade remove bag", "You have not offered that.");
    play_free(v.play);
}

TEST(a_trade_that_one_cannot_carry_is_refused)
{
    Village v = village_new();
    give_item(v.ana, "anvil", 1);
    give_item(v.bo, "anvil", 1);
    play_type(v.ana, "trade bo add anvil");
    play_type(v.bo, "trade accept");
    refuses(v.ana, "trade accept", "Bo cannot carry all that.");
    play_free(v.play);
}

static HookResult forbid_gifts(void *context, const Event *action)
{
    (void)context;
    return action->kind == EVENT_GIVE ? HOOK_VETO : HOOK_PASS;
}

TEST(what_may_not_be_given_may_not_be_traded)
{
    Village v = village_new();
    give_item(v.ana, "sword", 1);
    give_item(v.ana, "cap", 1);
    play_type(v.ana, "wear cap");
    refuses(v.ana, "trade bo add cap", "You must remove a cap first.");
    world_add_hook(v.play->game->world, HOOK_BEFORE, forbid_gifts, NULL);
    play_type(v.ana, "trade bo add sword");
    play_type(v.bo, "trade accept");
    play_type(v.ana, "trade accept");
    shows(v.ana, "inventory", "a sword");
    play_free(v.play);
}

TEST(leaving_in_any_way_calls_a_trade_off)
{
    Village v = village_new();
    play_type(v.ana, "trade bo");
    play_type(v.cy, "trade with bo");
    refuses(v.bo, "trade cancel", "You have several trades open, so put a name after \"trade\".");
    answers(v.bo, "trade cancel cy", "Your trade with Cy is off.");
    play_type(v.ana, "north");
    assert_has(play_reply(v.bo), "Your trade with Ana is off.");
    play_type(v.cy, "trade bo");
    play_lose_link(v.cy);
    assert_has(play_reply(v.bo), "Your trade with Cy is off.");
    refuses(v.bo, "trade cy", "Cy has lost the link.");
    play_free(v.play);
}

static void act_at_random(Random *random, Seat *seat)
{
    static const char *const lines[] = {"trade %s",
                                        "trade %s add sword",
                                        "trade %s add 2 pearl",
                                        "trade %s add all",
                                        "trade %s add bag",
                                        "trade %s add 7 gold",
                                        "trade %s remove pearl",
                                        "trade %s remove gold",
                                        "trade %s accept",
                                        "trade %s accept",
                                        "trade %s accept",
                                        "trade %s accept",
                                        "trade %s accept",
                                        "trade %s accept",
                                        "trade %s add 40",
                                        "trade %s cancel",
                                        "give sword %s",
                                        "give 3 pearl %s",
                                        "put pearl bag",
                                        "put bag bag",
                                        "get all bag",
                                        "drop bag",
                                        "get all",
                                        "wield sword",
                                        "remove sword"};
    static const char *const names[] = {"ana", "bo", "cy"};
    const char *line = lines[random_between(random, 0, COUNT_OF(lines) - 1)];
    const char *gap = strstr(line, "%s"), *name = names[random_between(random, 0, 2)];
    int64_t chance = random_between(random, 0, 59);
    if (chance == 0) {
        play_lose_link(seat);
        play_reconnect(seat);
    } else if (chance < 4) {
        play_wait(seat->play, 3 * SECOND);
    } else {
        play_type(seat,
                  gap ? test_format("%.*s%s%s", (int)(gap - line), line, name, gap + 2) : line);
    }
}

TEST(no_run_of_trades_and_disconnects_doubles_or_loses_anything)
{
    Village v = village_new();
    play_set(v.play, "world.litter", "1d");
    Seat *const seats[] = {v.ana, v.bo, v.cy};
    int64_t gold = 0, trades = 0;
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        give_item(seats[i], "sword", 2);
        give_item(seats[i], "bag", 1);
        give_item(seats[i], "pearl", 9);
        give_gold(seats[i], 100);
        gold += gold_of(seats[i]);
    }
    Random random = {.state = 4};
    for (int step = 0; step < 4000; step++) {
        act_at_random(&random, seats[random_between(&random, 0, 2)]);
        ck_assert(play_count(v.play, "test:sword") == 6 && play_count(v.play, "test:bag") == 3 &&
                  play_count(v.play, "test:pearl") == 27 &&
                  gold_of(v.ana) + gold_of(v.bo) + gold_of(v.cy) == gold &&
                  ledger_balance(v.play->game->world, "gold") == gold &&
                  min_int(gold_of(v.ana), min_int(gold_of(v.bo), gold_of(v.cy))) >= 0);
    }
    for (size_t i = 0; i < COUNT_OF(seats); i++)
        trades += deed_count(seats[i]->character, "trades");
    ck_assert_int_gt(trades / 2, 25);
    play_free(v.play);
}
