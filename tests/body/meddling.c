/* Every command about things, typed at random by players and a mob, while hooks forbid it, kill
 * whoever gives it, carry them off, or destroy what they handle. */
#include "means.h"

#include "loam/base/random.h"
#include "loam/game/combat.h"
#include "loam/world/ledger.h"

static const char fair[] =
    "'reset': 'never',"
    "'rooms': {'fair': {'num': 1, 'name': 'The Fair', 'bank': true, 'storage': true,"
    "  'exits': {'north': 'tent'}},"
    " 'tent': {'num': 2, 'name': 'The Tent', 'storage': true, 'exits': {'south': 'fair'}}},"
    "'items': {'ring': {'name': 'a ring', 'wear': 'finger', 'bonuses': {'vitality': 5}},"
    " 'bag': {'name': 'a bag', 'capacity': 50, 'value': 9},"
    " 'fig': {'name': 'a fig', 'value': 4, 'nourishes': 5, 'stacks': true},"
    " 'cup': {'name': 'a cup', 'value': 4, 'sips_max': 3, 'liquid': 'tea', 'stacks': true},"
    " 'vial': {'name': 'a vial', 'value': 4, 'category': 'potion', 'spells': 'heal'},"
    " 'wand': {'name': 'a wand', 'value': 4, 'category': 'wand', 'spells': 'glow', 'charges': 9},"
    " 'door': {'name': 'a door', 'portal': 'tent', 'fixed': true}},"
    "'mobs': {'seller': {'name': 'the seller', 'protected': true},"
    " 'ape': {'name': 'an ape', 'protected': true}},"
    "'shops': {'stall': {'keeper': 'seller', 'buys': 'all',"
    "  'sells': ['bag', 'fig', 'cup', 'vial', 'wand']}},"
    "'spawns': [{'mob': 'seller', 'in': 'fair'}, {'mob': 'ape', 'in': 'fair'},"
    " {'item': 'door', 'in': 'fair'}]";

enum { SEEDS = 4 };

typedef struct {
    Game *game;
    Random random;
    bool destroys;
    int meddled;
} Meddler;

static bool is_about_things(uint32_t kind)
{
    return (kind >= EVENT_GET && kind <= EVENT_WEAR) ||
           (kind >= EVENT_REMOVE && kind <= EVENT_SELL);
}

static HookResult meddle(void *context, const Event *action)
{
    Meddler *meddler = context;
    World *world = meddler->game->world;
    int64_t trick = random_between(&meddler->random, 0, 60);
    if (trick > 3 || !is_about_things(action->kind) || action->actor->life != OBJECT_LIVE)
        return HOOK_PASS;
    meddler->meddled++;
    if (trick == 0 && is_player(action->actor))
        combat_kill(meddler->game, action->actor, NULL);
    if (trick == 1)
        world_put(world, action->actor, world_room_named(world, "test:tent", NULL));
    if (trick == 2 && meddler->destroys && action->thing && action->thing->life == OBJECT_LIVE)
        world_remove(world, action->thing);
    return trick == 3 ? HOOK_VETO : HOOK_PASS;
}

static void add_random_line(Buf *line, Random *random)
{
    static const char *const verbs[] = {
        "get",   "get",     "drop",     "put",   "give",  "buy",  "buy",  "sell", "wear",
        "hold",  "remove",  "eat",      "drink", "fill",  "pour", "use",  "zap",  "quaff",
        "enter", "deposit", "withdraw", "south", "south", "look", "loot", "wake"};
    static const char *const things[] = {"all",  "all", "7 gold", "coins", "bag",    "2 fig", "fig",
                                         "ring", "cup", "vial",   "wand",  "corpse", "door",  ""};
    static const char *const places[] = {"",    "",    "",    "",       "",
                                         "bag", "ana", "ape", "corpse", "2.cup"};
    buf_clear(line);
    buf_format(line, "%s ", any_of(random, verbs));
    buf_format(line, "%s ", any_of(random, things));
    buf_add(line, any_of(random, places));
}

static void assert_all_is_somewhere(const Play *play, const char *line)
{
    array_each (item, &play->game->items->templates)
        for (Object *thing = (*item)->first_instance; thing; thing = thing->next_instance)
            if (!world_room_of(thing))
                ck_abort_msg("after \"%s\", %s is nowhere", line, template_key(*item));
}

static void play_meddled(uint64_t seed, bool destroys)
{
    Play *play = play_new(fair);
    Game *game = play->game;
    Meddler meddler = {game, {seed, 1}, destroys, 0};
    Random random = {seed, 0};
    Seat *seats[] = {play_join(play, "Ana"), play_join(play, "Bo")};
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        grant_gold(seats[i], 5000);
        grant_item(seats[i], "ring", 3);
    }
    world_add_hook(game->world, HOOK_BEFORE, meddle, &meddler);
    world_add_hook(game->world, HOOK_AFTER, meddle, &meddler);
    int64_t gold = all_gold(play);
    Buf line = {0};
    for (int turn = 1; turn <= 3000; turn++) {
        add_random_line(&line, &random);
        if (turn % 5 == 0) {
            store_begin(game->store);
            game_run_line(game, kind_template(game->mobs, "test:ape")->first_instance, line.data);
            store_commit(game->store);
        } else {
            play_type(any_of(&random, seats), line.data);
        }
        if (turn % 20 == 0)
            play_wait(play, 3 * SECOND);
        if (!destroys && (all_gold(play) != gold || play_count(play, "test:ring") != 6))
            ck_abort_msg("seed %d, turn %d: %s", (int)seed, turn, line.data);
        assert_all_is_somewhere(play, line.data);
        assert_ledger_balances(play);
    }
    ck_assert_int_gt(meddler.meddled, 5);
    buf_free(&line);
    play_free(play);
}

TEST(a_death_in_mid_command_doubles_and_loses_nothing)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        play_meddled(seed, false);
}

TEST(what_is_destroyed_in_mid_command_stays_destroyed)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        play_meddled(seed, true);
}
