#include "town.h"

#include "loam/base/random.h"

static const char *offer(Town *town, Object *from, Object *to, const char *gold, const char *items)
{
    Value amount = town_new_value(gold), counts = town_new_value(items);
    const char *outcome = RUN(trade_offer, from, to, amount, counts);
    value_release(amount);
    value_release(counts);
    return outcome;
}

static const char *holdings(const Town *town, const Object *player)
{
    return test_format("%d gold, %d swords, %d furs", (int)ledger_held(player, town->gold),
                       (int)ledger_held(player, town->sword), (int)ledger_held(player, town->fur));
}

TEST(both_sides_move_when_both_accept)
{
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = town_new(ground);
        town_give(town, town->bo, town->sword, 2);
        town_give(town, town->bo, town->fur, 5);
        offer(town, town->ana, town->bo, "30", "{}");
        ck_assert_str_eq(town_hearers(town), "Ana Bo ");
        ck_assert_str_eq(town_heard(town, "Bo"),
                         "trade {'state':'offered','by':'hero:ana','with':'hero:bo','offers':{"
                         "'hero:ana':{'gold':30,'items':{}},'hero:bo':{'gold':0,'items':{}}},"
                         "'accepted':[]}");
        assert_has(offer(town, town->bo, town->ana, "1.0", "{'sword':1,'fur':3}"), "fur':3}");
        assert_has(RUN(trade_accept, town->ana, town->bo), "'accepted':['hero:ana']");
        ck_assert_str_eq(RUN(trade_accept, town->ana, town->bo), "");
        ck_assert_str_eq(holdings(town, town->ana), "100 gold, 0 swords, 0 furs");

        assert_has(RUN(trade_accept, town->bo, town->ana), "'state':'done'");
        ck_assert_str_eq(town_hearers(town), "Bo Ana ");
        ck_assert_str_eq(holdings(town, town->ana), "71 gold, 1 swords, 3 furs");
        ck_assert_str_eq(holdings(town, town->bo), "129 gold, 1 swords, 2 furs");
        assert_has(RUN(trade_accept, town->ana, town->bo), "You have no trade with them.");
        town_free(town);
    }
}

TEST(a_new_offer_takes_back_both_acceptances)
{
    Town *town = town_new(ON_TILES);
    offer(town, town->ana, town->bo, "50", "null");
    MUST(trade_accept, town->bo, town->ana);
    assert_has(offer(town, town->ana, town->bo, "5", "null"), "'accepted':[]");
    assert_has(RUN(trade_accept, town->ana, town->bo), "'state':'accepted'");
    assert_has(offer(town, town->ana, town->bo, "6", "null"), "'accepted':[]");
    assert_has(RUN(trade_accept, town->bo, town->ana), "'state':'accepted'");
    /* A gift needs no offer in return. */
    MUST(trade_accept, town->ana, town->bo);
    ck_assert_int_eq(ledger_held(town->bo, town->gold), 106);
    town_free(town);
}

TEST(an_acceptance_that_cannot_be_honoured_changes_nothing)
{
    Town *town = town_new(ON_TILES);
    offer(town, town->ana, town->bo, "100", "{}");
    offer(town, town->bo, town->ana, "100", "{}");
    MUST(trade_accept, town->ana, town->bo);
    /* Bo's gold would cover it, if it moved first. */
    MUST(ledger_pay, town->ana, town->cy, town->gold, 1);
    ck_assert_str_eq(RUN(trade_accept, town->bo, town->ana),
                     "refused: They no longer have what they offered.");
    MUST(ledger_pay, town->bo, town->ana, town->gold, 1);
    ck_assert_str_eq(RUN(trade_accept, town->bo, town->ana), "refused: Not enough gold.");
    MUST(ledger_pay, town->cy, town->bo, town->gold, 1);
    assert_has(RUN(trade_accept, town->bo, town->ana), "'state':'done'");
    town_free(town);
}

TEST(a_side_that_does_not_fit_undoes_the_other)
{
    Town *town = town_new(ON_TILES);
    town_give(town, town->bo, town->gold, MOST_MONEY - 100);
    town_give(town, town->bo, town->sword, 1);
    offer(town, town->ana, town->bo, "1", "{}");
    offer(town, town->bo, town->ana, "0", "{'sword':1}");
    MUST(trade_accept, town->ana, town->bo);
    ck_assert(!trade_accept(town->world, town->bo, town->ana, &town->why));
    assert_has(buf_text(&town->why), "too much gold");
    ck_assert_str_eq(holdings(town, town->ana), "100 gold, 0 swords, 0 furs");
    town_free(town);
}

TEST(no_argument_makes_anything)
{
    static const char *const amounts[] = {"-1",  "0.5",  "1e300", "9223372036854775807",
                                          "'1'", "true", "[1]",   "{}"};
    static const char *const bags[][2] = {
        {"{'sword':2}", "Not enough sword."}, {"{'sword':1,'town:sword':1}", "Not enough sword."},
        {"{'crown':1}", "no such item"},      {"{'':1}", "no such item"},
        {"{'gold':1}", "no such item"},       {"{'sword':null}", "whole number"},
        {"['sword']", "record of counts"},    {"'sword'", "record of counts"},
    };
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = town_new(ground);
        town_give(town, town->ana, town->sword, 1);
        for (size_t i = 0; i < COUNT_OF(amounts); i++) {
            assert_has(offer(town, town->ana, town->bo, amounts[i], "{}"), "whole number");
            assert_has(
                offer(town, town->ana, town->bo, "0", test_format("{'sword':%s}", amounts[i])),
                "whole number");
        }
        for (size_t i = 0; i < COUNT_OF(bags); i++)
            assert_has(offer(town, town->ana, town->bo, "0", bags[i][0]), bags[i][1]);
        assert_has(offer(town, town->ana, town->bo, "101", "{}"), "Not enough gold.");
        assert_has(offer(town, town->ana, town->ana, "1", "{}"), "yourself");
        assert_has(offer(town, town->ana, NULL, "1", "{}"), "no such player");
        assert_has(RUN(trade_cancel, town->bo, town->ana), "no trade");
        town_free(town);
    }
}

TEST(cancelling_and_leaving_tell_the_partner)
{
    Town *town = town_new(ON_TILES);
    offer(town, town->ana, town->bo, "1", "{}");
    assert_has(RUN(trade_cancel, town->bo, town->ana), "'state':'cancelled','by':'hero:bo'");
    ck_assert_str_eq(town_hearers(town), "Bo Ana ");
    assert_has(RUN(trade_accept, town->ana, town->bo), "no trade");

    offer(town, town->ana, town->bo, "1", "{}");
    offer(town, town->cy, town->ana, "1", "{}");
    world_dismiss(town->world, town->ana);
    assert_has(town_settle(town, true), "'state':'cancelled','by':'hero:ana','with':'hero:cy'");
    ck_assert_str_eq(town_hearers(town), "Bo Cy ");
    assert_has(RUN(trade_accept, town->cy, town->ana), "no trade");
    town_free(town);
}

TEST(trades_and_offers_have_a_size)
{
    Town *town = town_new(ON_TILES);
    Object *last = NULL;
    const char *bag = "'sword':0";
    for (int i = 0; i < MOST_KINDS_OFFERED; i++)
        bag = test_format("%s,'%d':0", bag, i);
    assert_has(offer(town, town->ana, town->bo, "0", test_format("{%s}", bag)), "at most 64 kinds");
    for (int i = 0; i < MOST_TRADES; i++) {
        last = town_join(town, test_format("Guest%c", 'a' + i));
        assert_has(offer(town, town->ana, last, "1", "{}"), "offered");
    }
    assert_has(offer(town, town->ana, town->bo, "1", "{}"), "Cancel one first.");
    assert_has(offer(town, town->bo, town->ana, "1", "{}"), "They have too many trades open.");
    assert_has(offer(town, last, town->ana, "2", "{}"), "offered");
    MUST(trade_cancel, town->ana, last);
    assert_has(offer(town, town->bo, town->ana, "1", "{}"), "offered");
    town_free(town);
}

/* ---- Random play, beside a model that keeps the same trades in plain arrays ---- */

enum { TRADERS = 3, GOODS = 3 };

typedef struct {
    bool open, accepted;
    int64_t amounts[GOODS];
} Side;

typedef struct {
    int64_t held[TRADERS][GOODS];
    Side sides[TRADERS][TRADERS];
    int completed, dishonoured;
} Model;

static bool model_covers(const Model *model, int who, const Side *side)
{
    for (int good = 0; good < GOODS; good++)
        if (side->amounts[good] < 0 || side->amounts[good] > model->held[who][good])
            return false;
    return true;
}

static void model_close(Model *model, int a, int b)
{
    model->sides[a][b] = model->sides[b][a] = (Side){0};
}

static bool model_accept(Model *model, int a, int b)
{
    Side *own = &model->sides[a][b], *other = &model->sides[b][a];
    if (!own->open)
        return false;
    if (!model_covers(model, a, own) || (other->accepted && !model_covers(model, b, other))) {
        model->dishonoured++;
        return false;
    }
    own->accepted = true;
    if (!other->accepted)
        return true;
    for (int good = 0; good < GOODS; good++) {
        model->held[a][good] += other->amounts[good] - own->amounts[good];
        model->held[b][good] -= other->amounts[good] - own->amounts[good];
    }
    model->completed++;
    model_close(model, a, b);
    return true;
}

static void play_once(Town *town, Model *model, Random *random)
{
    int a = (int)(random_next(random) % TRADERS), b = (int)(random_next(random) % TRADERS);
    int64_t action = random_between(random, 0, 29);
    bool expected = true;
    if (action < 10) {
        Side side = {.open = true};
        for (int good = 0; good < GOODS; good++)
            side.amounts[good] = random_between(random, -1, model->held[a][good] + 1);
        offer(town, town->players[a], town->players[b], test_format("%d", (int)side.amounts[0]),
              test_format("{'town:sword':%d,'town:fur':%d}", (int)side.amounts[1],
                          (int)side.amounts[2]));
        if ((expected = a != b && model_covers(model, a, &side))) {
            model->sides[a][b] = side;
            model->sides[b][a].open = true;
            model->sides[b][a].accepted = false;
        }
    } else if (action < 28) {
        RUN(trade_accept, town->players[a], town->players[b]);
        expected = model_accept(model, a, b);
    } else if (action == 28) {
        RUN(trade_cancel, town->players[a], town->players[b]);
        expected = model->sides[a][b].open;
        model_close(model, a, b);
    } else {
        world_dismiss(town->world, town->players[a]);
        town_settle(town, true);
        for (b = 0; b < TRADERS; b++)
            model_close(model, a, b);
    }
    ck_assert(expected == !strstr(buf_text(&town->outcome), "refused"));
}

TEST(random_trades_agree_with_a_model_and_conserve_the_ledger)
{
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = town_new(ground);
        const Good goods[GOODS] = {town->gold, town->sword, town->fur};
        static const char *const booked[GOODS] = {"gold", "town:sword", "town:fur"};
        Model model = {.held = {{100, 6, 9}, {100, 6, 9}, {100, 6, 9}}};
        for (int who = 0; who < TRADERS; who++)
            for (int good = 1; good < GOODS; good++)
                town_give(town, town->players[who], goods[good], model.held[who][good]);
        Random random = {.state = 3 + ground};
        for (int round = 0; round < 6000; round++) {
            play_once(town, &model, &random);
            for (int good = 0; good < GOODS; good++) {
                int64_t total = 0;
                for (int who = 0; who < TOWN_PLAYERS; who++) {
                    int64_t held = ledger_held(town->players[who], goods[good]);
                    ck_assert(who >= TRADERS || held == model.held[who][good]);
                    total += held;
                }
                ck_assert_int_eq(total, ledger_balance(town->world, booked[good]));
            }
        }
        ck_assert_int_gt(model.completed, 100);
        ck_assert_int_gt(model.dishonoured, 20);
        town_free(town);
    }
}
