/* Three players do anything at all among mobs that do too. */
#include "ring.h"

#include "loam/base/random.h"
#include "loam/world/ledger.h"

static int64_t gold_in_heaps(const Game *game)
{
    int64_t gold = 0;
    array_each (item, &game->items->templates)
        for (const Object *heap = (*item)->first_instance; heap; heap = heap->next_instance)
            gold += object_int(heap, F_MONEY) * object_count(heap);
    return gold;
}

static void assert_sound(Play *play, int64_t all_gold)
{
    int64_t purses = 0;
    array_each (seat, &play->seats) {
        const Object *player = (*seat)->character;
        const Object *opponent = combat_opponent(play->game, player);
        purses += object_int(player, F_GOLD);
        ck_assert(object_int(player, F_VITALITY) > 0);
        ck_assert(!opponent || opponent->holder == player->holder);
        ck_assert(is_fighting(player) == (object_int(player, F_SWING_AT) != 0));
        ck_assert(is_busy(player) || value_count(object_get(player, F_QUEUE)) == 0);
    }
    ck_assert_int_eq(ledger_balance(play->game->world, "gold"), purses);
    ck_assert_int_eq(purses + gold_in_heaps(play->game), all_gold);
    ck_assert_int_eq(play_count(play, "test:sword"), 1);
    ck_assert_int_eq(play_count(play, "test:helm"), 1);
}

TEST(a_random_melee_neither_doubles_nor_loses_anything)
{
    static const char *const lines[] = {"kill wolf",
                                        "kill mage",
                                        "kill ana",
                                        "kill bo",
                                        "flee",
                                        "east",
                                        "west",
                                        "get all",
                                        "drop all",
                                        "wield sword",
                                        "wear helm",
                                        "loot",
                                        "recover",
                                        "duel ana",
                                        "duel bo",
                                        "yield",
                                        "assist bo",
                                        "rescue ana",
                                        "bash wolf",
                                        "kick",
                                        "cast teleport",
                                        "cast recall",
                                        "cast earthquake",
                                        "cast slumber bo",
                                        "cast poison mage",
                                        "prepare drain",
                                        "cast",
                                        "stop",
                                        "wimpy 50",
                                        "sleep",
                                        "wake",
                                        "stand",
                                        "autoloot",
                                        "drop 7 gold",
                                        "cast invisibility"};
    static const char *const names[] = {"Ana", "Bo", "Cy"};
    Play *play = ring_with(
        "'wolf': {'name': 'a wolf', 'level': 14, 'hit_dice': '90', 'damage': '6d20', 'wimpy': 40,"
        "  'aggression': 'always', 'wanders': 'area', 'friends': 'mage', 'scavenger': true},"
        "'mage': {'name': 'a mage', 'level': 20, 'hit_dice': '60', 'memory': true,"
        "  'habits': 'mage thief fido janitor poisoner', 'wanders': 'anywhere'}",
        "{'mob': 'wolf', 'in': 'lane', 'count': 2, 'respawn': '5s'},"
        "{'mob': 'mage', 'in': 'yard', 'respawn': '5s'}",
        ", 'reset': 'never'");
    int64_t all_gold = 0, deaths = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Seat *seat = play_join(play, names[i]);
        ring_master(seat, 15);
        store_begin(play->game->store);
        ck_assert(gold_give(play->game, seat->character, 300, "test", &play->game->reply));
        store_commit(play->game->store);
        all_gold += object_int(seat->character, F_GOLD);
    }
    Random random = {.state = 7};
    for (int turn = 0; turn < 4000; turn++) {
        Seat *seat = play->seats.items[random_between(&random, 0, COUNT_OF(names) - 1)];
        play_type(seat, lines[random_between(&random, 0, COUNT_OF(lines) - 1)]);
        assert_sound(play, all_gold);
        play_wait(play, random_between(&random, 0, SECOND));
        deaths += strstr(play_reply(seat), "You wake, alive") != NULL;
        assert_sound(play, all_gold);
    }
    ck_assert_int_gt(deaths, 3);
    play_free(play);
}
