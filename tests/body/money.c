/* Coins, shops and the bank. */
#include "means.h"

#include "loam/base/random.h"
#include "loam/world/ledger.h"

static const char market[] =
    "'reset': 'never',"
    "'rooms': {'stall': {'num': 1, 'name': 'The Stall', 'exits': {'north': 'bank', 'up': 'den'}},"
    " 'bank': {'num': 2, 'name': 'The Bank', 'bank': true, 'exits': {'south': 'stall'}},"
    " 'den': {'num': 3, 'name': 'The Den', 'exits': {'down': 'stall'}}},"
    "'items': {'fig': {'name': 'a fig', 'value': 10, 'nourishes': 5, 'stacks': true},"
    " 'sword': {'name': 'a sword', 'value': 100, 'damage': '1d8', 'weight': 30},"
    " 'axe': {'name': 'an axe', 'value': 200, 'damage': '1d8'},"
    " 'bag': {'name': 'a bag', 'value': 20, 'capacity': 50},"
    " 'ring': {'name': 'a gold ring', 'value': 50, 'wear': 'finger'},"
    " 'idol': {'name': 'the idol', 'value': 5, 'unique': true},"
    " 'hoard': {'name': 'a hoard', 'money': 500}},"
    "'mobs': {'grocer': {'name': 'the grocer'}, 'fence': {'name': 'the fence'}},"
    "'shops': {'stall': {'keeper': 'grocer', 'premises': ['stall'],"
    "  'sells': ['fig', {'item': 'sword', 'price': 150}, 'idol'], 'buys': 'food weapon container'},"
    " 'den': {'keeper': 'fence', 'sells': ['fig'], 'buys': 'all', 'asks': 10, 'pays': 900,"
    "  'hours': [{'open': 22, 'close': 2}]}},"
    "'spawns': [{'mob': 'grocer', 'in': 'stall'}, {'mob': 'grocer', 'in': 'bank'},"
    " {'mob': 'fence', 'in': 'den'}, {'item': 'hoard', 'in': 'den'}]";

TEST(coins_are_dropped_got_and_given)
{
    Play *play = play_new(market);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    grant_gold(ana, 100);
    grant_item(ana, "ring", 1);
    grant_item(ana, "bag", 1);
    refuses(ana, "drop 101 gold", "You do not have that much gold.");
    refuses(ana, "drop -5 gold", "You are not carrying that.");
    answers(ana, "drop 1 gold", "You drop a gold coin.");
    answers(ana, "drop 29 coins", "You drop 29 gold coins.");
    shows(bo, "look", "30 gold coins lie here.");
    refuses(bo, "get 31 gold", "You do not see that much gold.");
    answers(bo, "get 10 coins", "You get 10 gold coins.");
    answers(bo, "get gold", "You get 20 gold coins.");
    answers(ana, "give 5 gold to bo", "You give 5 gold coins to Bo.");
    reads(bo, "Ana gives you 5 gold coins.");
    answers(ana, "put 15 gold in bag", "You put 15 gold coins in a bag.");
    answers(ana, "give bag bo", "You give a bag to Bo.");
    answers(bo, "get all bag", "You get 15 gold coins from a bag.");
    answers(bo, "i", "You are carrying:\n  a bag");
    has(ana, F_GOLD, 50);
    has(bo, F_GOLD, 50);
    type_each(bo, "up;get hoard");
    has(bo, F_GOLD, 550);
    assert_ledger_balances(play);
    play_free(play);
}

static HookResult forbid_gifts(void *context, const Event *action)
{
    (void)context;
    return action->kind == EVENT_GIVE ? HOOK_VETO : HOOK_PASS;
}

TEST(gold_that_is_not_taken_stays_in_the_purse)
{
    Play *play = play_new(market);
    Seat *ana = play_join(play, "Ana");
    world_add_hook(play->game->world, HOOK_BEFORE, forbid_gifts, NULL);
    grant_gold(ana, 9);
    play_type(ana, "give 5 gold grocer");
    has(ana, F_GOLD, 9);
    answers(ana, "i", "You are carrying:\n  nothing");
    play_free(play);
}

TEST(a_full_purse_loses_nothing)
{
    Play *play = play_new(market);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    grant_gold(ana, MOST_MONEY);
    grant_gold(bo, 2);
    grant_item(ana, "axe", 1);
    refuses(bo, "give 1 gold ana", "Ana cannot carry so much gold.");
    play_type(bo, "drop 1 gold");
    refuses(ana, "get coin", "You cannot carry so much gold.");
    refuses(ana, "sell axe", "You cannot carry so much gold.");
    refuses(ana, "drop 99999999999999999999 gold", "You are not carrying that.");
    type_each(ana, "north;deposit all;south;get coin;north");
    refuses(ana, "deposit 1", "The bank cannot hold so much gold.");
    refuses(ana, "withdraw all", "Your purse cannot hold so much gold.");
    assert_ledger_balances(play);
    play_free(play);
}

TEST(a_shop_sells)
{
    Play *play = play_new(market);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    answers(ana, "list",
            "The grocer sells:\n  1. a fig, 12 gold\n  2. a sword, 177 gold\n"
            "  3. the idol, 6 gold (1 left)");
    refuses(ana, "list hat", "There is nothing like that for sale.");
    refuses(ana, "buy fig", "That costs 12 gold, and you have 0.");
    grant_gold(ana, 1000);
    refuses(ana, "buy 9", "That is not for sale here. Try \"list\".");
    refuses(ana, "buy 99999999999999999999 fig", "You can buy only 1000 of those.");
    refuses(ana, "buy 4 sword", "You could not carry that.");
    answers(ana, "buy 3 figs", "You buy a fig (x3) from the grocer for 36 gold.");
    reads(bo, "Ana buys a fig (x3) from the grocer for 36 gold.");
    answers(ana, "buy 3", "You buy the idol from the grocer for 6 gold.");
    hides(ana, "list", "idol");
    has(ana, F_GOLD, 958);
    grant_fame(ana, 5000);
    shows(ana, "list sword", "  2. a sword, 159 gold");
    play_type(ana, "north");
    refuses(ana, "list", "There is no shop here.");
    assert_ledger_balances(play);
    play_free(play);
}

TEST(a_shop_buys_what_it_deals_in_and_sells_it_on)
{
    Play *play = play_new(market);
    Seat *ana = play_join(play, "Ana");
    grant_item(ana, "axe", 2);
    grant_item(ana, "fig", 3);
    grant_item(ana, "ring", 1);
    grant_item(ana, "bag", 1);
    refuses(ana, "value axe", "The grocer would pay 102 gold for an axe.");
    refuses(ana, "sell ring", "The grocer has no use for a gold ring.");
    refuses(ana, "sell 4 figs", "You have only 3 of those.");
    play_type(ana, "put fig bag");
    refuses(ana, "sell bag", "You must empty a bag first.");
    answers(ana, "sell all",
            "You sell an axe to the grocer for 102 gold.\nYou sell an axe to the grocer for 102 "
            "gold.\nYou sell a fig (x2) to the grocer for 10 gold.");
    shows(ana, "list", "(1 left)\n  4. an axe, 236 gold (2 left)");
    grant_gold(ana, 1000);
    refuses(ana, "buy 3 axe", "You can buy only 2 of those.");
    answers(ana, "buy 2 axe", "You buy an axe (x2) from the grocer for 472 gold.");
    ck_assert_int_eq(play_count(play, "test:axe"), 2);
    ck_assert_int_eq(play_count(play, "test:fig"), 1);
    grant_item(ana, "axe", 60);
    play_type(ana, "sell all.axe");
    shows(ana, "list axe", "(50 left)");
    assert_ledger_balances(play);
    play_free(play);
}

TEST(a_shop_keeps_hours_and_no_margin_makes_money)
{
    Play *play = play_new(market);
    Seat *ana = play_join(play, "Ana");
    grant_gold(ana, 10);
    play_type(ana, "up");
    refuses(ana, "buy fig", "The fence has shut up shop until 22:00.");
    play_wait(play, 95 * MINUTE);
    shows(ana, "time", "It is past 1:00, and night.");
    answers(ana, "buy fig", "You buy a fig from the fence for 10 gold.");
    answers(ana, "sell fig", "You sell a fig to the fence for 10 gold.");
    play_wait(play, 6 * MINUTE);
    refuses(ana, "list", "The fence has shut up shop until 22:00.");
    play_free(play);
}

TEST(the_bank_keeps_gold)
{
    Play *play = play_new(market);
    Seat *ana = play_join(play, "Ana");
    grant_gold(ana, 100);
    refuses(ana, "balance", "There is no bank here.");
    play_type(ana, "north");
    refuses(ana, "deposit -1", "Type it like this: deposit AMOUNT | all");
    refuses(ana, "deposit 5 figs", "Type it like this: deposit AMOUNT | all");
    refuses(ana, "deposit 101", "You have only 100 gold in your purse.");
    refuses(ana, "withdraw all", "You have only 0 gold in the bank.");
    answers(ana, "deposit 70 gold", "You deposit 70 gold, and have 70 in the bank.");
    answers(ana, "withdraw 20", "You withdraw 20 gold, and have 50 in the bank.");
    refuses(ana, "balance", "You have 50 gold in the bank, and 50 in your purse.");
    assert_ledger_balances(play);
    play_free(play);
}

TEST(random_dealing_makes_and_loses_no_gold)
{
    static const char *const verbs[] = {"get",     "get",      "drop", "put",  "give",
                                        "buy",     "sell",     "wear", "hold", "remove",
                                        "deposit", "withdraw", "go"};
    static const char *const things[] = {"all", "7 gold", "1 coin", "300 gold", "coins",
                                         "bag", "fig",    "2 fig",  "ring",     "axe",
                                         "4",   "north",  "south"};
    static const char *const places[] = {"", "", "", "", "bag", "ana", "bo", "all.bag"};
    Random random = {4, 0};
    Play *play = play_new(market);
    Seat *seats[] = {play_join(play, "Ana"), play_join(play, "Bo")};
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        grant_gold(seats[i], 50000);
        grant_item(seats[i], "bag", 3);
        grant_item(seats[i], "ring", 3);
        grant_item(seats[i], "axe", 3);
    }
    int64_t gold = all_gold(play), payments = 0;
    Buf line = {0};
    for (int turn = 0; turn < 30000; turn++) {
        Seat *seat = any_of(&random, seats);
        int64_t purse = object_int(seat->character, F_GOLD);
        buf_clear(&line);
        buf_format(&line, "%s ", any_of(&random, verbs));
        buf_format(&line, "%s ", any_of(&random, things));
        buf_add(&line, any_of(&random, places));
        play_type(seat, line.data);
        if (!*play_reply(seat) || all_gold(play) != gold || play_count(play, "test:ring") != 6)
            ck_abort_msg("turn %d: %s\n%s", turn, line.data, play_reply(seat));
        assert_ledger_balances(play);
        payments += purse != object_int(seat->character, F_GOLD);
    }
    ck_assert_int_gt(payments, 1000);
    buf_free(&line);
    play_free(play);
}
