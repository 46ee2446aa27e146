#include "ring.h"

#include "loam/world/ledger.h"

#define DEADLY "'hit_dice': '100000', 'damage': '1000', 'accuracy': 50"

static void give_gold(Seat *seat, int64_t amount)
{
    Game *game = seat->play->game;
    store_begin(game->store);
    ck_assert(gold_give(game, seat->character, amount, "test", &game->reply));
    store_commit(game->store);
}

static void die_in_the_pit(Seat *seat)
{
    ring_put(seat->play, seat->character, "pit");
    play_type(seat, "kill dummy");
    assert_has(ring_await(seat, "A dummy has slain you!", MINUTE), "with your corpse, at Pit");
}

TEST(the_dead_wake_at_the_start_and_their_corpse_keeps_everything)
{
    Play *play = ring_new(DEADLY, "pit");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "recover", "No corpse of yours lies anywhere else.");
    refuses(ana, "loot", "You see no corpse here.");
    give_gold(ana, 70);
    int64_t gold = object_int(ana->character, F_GOLD);
    int64_t balance = ledger_balance(play->game->world, "gold");
    play_type(ana, "get sword");
    ring_do(ana, "wield sword");
    ring_do(ana, "cast glow");
    die_in_the_pit(ana);
    is_in(ana->character, "yard");
    reads(bo, "Ana returns from death.");
    has(ana->character, F_VITALITY, object_int(ana->character, F_VITALITY_MAX) / 2);
    has(ana->character, F_GOLD, 0);
    ck_assert_ptr_null(ana->character->first);
    answers(ana, "affects", "Nothing affects you.");
    ck_assert_int_eq(play_count(play, "test:sword"), 1);

    assert_has(ring_do(ana, "recover"), "You call to the dead, and the corpse of Ana appears.");
    refuses(bo, "loot", "Only its owner, or one of their party, may touch the corpse of Ana.");
    refuses(bo, "get sword corpse",
            "Only its owner, or one of their party, may touch the corpse of Ana.");
    refuses(bo, "get all corpse",
            "Only its owner, or one of their party, may touch the corpse of Ana.");
    shows(ana, "loot", "You get a sword from the corpse of Ana.");
    has(ana->character, F_GOLD, gold);
    ck_assert_int_eq(ledger_balance(play->game->world, "gold"), balance);
    ring_await(ana, "The corpse of Ana rots away.", 2 * SECOND);
    ck_assert_int_eq(play_count(play, "test:sword"), 1);
    play_free(play);
}

TEST(recovering_takes_willpower)
{
    Play *play = ring_new(DEADLY, "pit");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "get sword");
    die_in_the_pit(ana);
    ring_set(play, ana->character, F_WILLPOWER, 3);
    assert_has(play_ask_in_vain(ana, "recover"), " willpower. Rest first.");
    play_free(play);
}

TEST(a_mob_leaves_its_things_and_coins)
{
    Play *play = ring_with(
        "'dummy': {'name': 'a dummy', 'hit_dice': '1', 'coins': '25', 'level': 3}",
        "{'mob': 'dummy', 'in': 'yard', 'respawn': '10s', 'contents': [{'item': 'helm'}]}", "");
    Seat *ana = play_join(play, "Ana");
    int64_t gold = object_int(ana->character, F_GOLD);
    play_type(ana, "kill dummy");
    play_wait(play, 8 * SECOND);
    has(ana->character, F_FAME, 2);
    shows(ana, "loot corpse", "You get a helm from the corpse of a dummy.");
    has(ana->character, F_GOLD, gold + 25);
    refuses(ana, "loot", "There is nothing to take in the corpse of a dummy.");
    refuses(ana, "loot sword", "You see no such corpse here.");

    ring_await(ana, "A dummy arrives.", 20 * SECOND);
    answers(ana, "autoloot", "You will loot the corpses of what you kill.");
    play_type(ana, "kill dummy");
    play_wait(play, 8 * SECOND);
    has(ana->character, F_GOLD, gold + 50);
    answers(ana, "autoloot off", "You will leave the corpses of what you kill.");
    refuses(ana, "autoloot maybe", "Type it like this: autoloot [on | off]");

    ring_await(ana, "A dummy arrives.", 20 * SECOND);
    play_type(ana, "kill dummy");
    play_wait(play, 6 * MINUTE);
    assert_has(play_reply(ana), "The corpse of a dummy rots away.");
    shows(ana, "look", "A helm lies here. (x2)");
    play_free(play);
}

TEST(a_party_shares_experience_and_may_touch_each_others_corpses)
{
    Play *play = ring_new("'hit_dice': '1'", "yard");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo"), *cy = play_join(play, "Cy");
    play_type(ana, "party invite bo");
    play_type(bo, "party accept ana");
    ring_until(ana, "cast spark dummy", "You gain 55 experience.");
    assert_has(play_reply(bo), "You gain 55 experience.");
    assert_lacks(play_reply(cy), "experience");

    play_type(bo, "get sword");
    store_begin(play->game->store);
    ck_assert(combat_kill(play->game, bo->character, NULL));
    store_commit(play->game->store);
    shows(ana, "loot", "You get a sword from the corpse of Bo.");
    ring_master(ana, 20);
    ring_put(play, bo->character, "far");
    ring_until(ana, "cast summon bo", "Bo appears.");
    play_free(play);
}

TEST(a_faction_remembers_until_death_settles_it)
{
    Play *play = ring_with("'clerk': {'name': 'a clerk', 'hit_dice': '1', 'faction': 'townsfolk'},"
                           "'dummy': {'name': 'a dummy', 'faction': 'townsfolk', " DEADLY "}",
                           "{'mob': 'clerk', 'in': 'yard', 'count': 4},"
                           "{'mob': 'dummy', 'in': 'lane'}",
                           "");
    Seat *ana = play_join(play, "Ana");
    shows(ana, "factions", "The townsfolk: neutral (30).");
    while (ring_mob(play, "clerk")) {
        play_type(ana, "kill clerk");
        play_wait(play, 10 * SECOND);
    }
    shows(ana, "factions", "The townsfolk: hostile (-10).");
    shows(ana, "factions", "The outlaws: hostile (-38).");
    play_type(ana, "east");
    assert_has(ring_await(ana, "slain", MINUTE), "You are no longer an enemy of the townsfolk.");
    play_free(play);
}

typedef struct {
    Game *game;
    int fights, deaths;
    bool vetoes;
} Witness;

/* It kills the dying once more, as a careless trigger might. */
static HookResult meddle(void *context, const Event *action)
{
    Witness *witness = context;
    witness->fights += action->kind == EVENT_FIGHT;
    if (action->kind != EVENT_DEATH)
        return HOOK_PASS;
    witness->deaths++;
    combat_harm(witness->game, action->target, 1000, action->actor);
    return witness->vetoes ? HOOK_VETO : HOOK_PASS;
}

TEST(a_hook_may_forbid_a_death_and_cannot_double_one)
{
    Play *play = ring_new("'hit_dice': '1', 'coins': '5'", "yard");
    Witness witness = {play->game, .vetoes = true};
    world_add_hook(play->game->world, HOOK_BEFORE, meddle, &witness);
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "kill dummy");
    play_wait(play, 20 * SECOND);
    ck_assert(witness.fights >= 18 && witness.deaths > 1);
    has(ring_mob(play, "dummy"), F_VITALITY, 1);

    witness.vetoes = false;
    world_add_hook(play->game->world, HOOK_AFTER, meddle, &witness);
    ring_await(ana, "You have slain a dummy!", 20 * SECOND);
    ck_assert_int_eq(play_count(play, "loam-combat:corpse"), 1);
    play_free(play);
}

static HookResult smite_on_get(void *game, const Event *action)
{
    if (action->kind == EVENT_GET)
        combat_kill(game, action->actor, NULL);
    return HOOK_PASS;
}

TEST(a_death_in_mid_command_loses_nothing)
{
    static const char *const items[] = {"test:sword", "test:shield", "test:helm"};
    for (HookTime time = HOOK_BEFORE; time <= HOOK_AFTER; time++) {
        Play *play = ring_new(DEADLY, "pit");
        Seat *ana = play_join(play, "Ana");
        play_type(ana, "get all");
        play_type(ana, "east");
        play_type(ana, "drop sword");
        play_type(ana, "drop shield");
        world_add_hook(play->game->world, time, smite_on_get, play->game);
        shows(ana, "get all", "You are dead!");
        is_in(ana->character, "yard");
        ck_assert_ptr_null(ana->character->first);
        for (size_t i = 0; i < COUNT_OF(items); i++)
            ck_assert_int_eq(play_count(play, items[i]), 1);
        play_free(play);
    }
}
