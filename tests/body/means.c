#include "means.h"

#include "loam/game/combat.h"
#include "loam/world/ledger.h"

static Game *begin(Seat *seat)
{
    store_begin(seat->play->game->store);
    return seat->play->game;
}

static void commit(Seat *seat)
{
    figures_refresh(seat->play->game, seat->character);
    store_commit(seat->play->game->store);
}

void grant_gold(Seat *seat, int64_t amount)
{
    ck_assert(gold_give(begin(seat), seat->character, amount, "test", &(Buf){0}));
    commit(seat);
}

void grant_experience(Seat *seat, int64_t amount)
{
    experience_grant(begin(seat), seat->character, amount);
    commit(seat);
}

void grant_fame(Seat *seat, int64_t amount)
{
    fame_grant(begin(seat), seat->character, amount);
    commit(seat);
}

void grant_affect(Seat *seat, const char *id)
{
    ck_assert(affect_give(begin(seat), seat->character, id, MINUTE));
    commit(seat);
}

void grant_item(Seat *seat, const char *id, int64_t count)
{
    Game *game = begin(seat);
    Template *item = kind_template(game->items, test_format("test:%s", id));
    ck_assert_msg(item, "there is no item %s", id);
    world_make(game->world, item, count, seat->character);
    commit(seat);
}

void set_number(Seat *seat, FieldId field, int64_t number)
{
    store_set_int(begin(seat)->store, seat->character, field, number);
    commit(seat);
}

void type_each(Seat *seat, const char *lines)
{
    char *rest = test_keep(mem_copy_text(lines));
    while (rest)
        play_type(seat, strsep(&rest, ";"));
}

void assert_ledger_balances(const Play *play)
{
    int64_t purses = 0;
    array_each (seat, &play->seats)
        purses += object_int((*seat)->character, F_GOLD);
    if (ledger_balance(play->game->world, "gold") != purses)
        ck_abort_msg("the ledger does not agree with the %lld gold in purses", (long long)purses);
}

int64_t all_gold(const Play *play)
{
    int64_t gold = -ledger_net(play->game->world, "gold", "shop");
    array_each (seat, &play->seats)
        gold += object_int((*seat)->character, F_GOLD) + object_int((*seat)->character, F_SAVINGS);
    array_each (item, &play->game->items->templates)
        for (const Object *thing = (*item)->first_instance; thing; thing = thing->next_instance)
            gold += world_room_of((Object *)thing) ? object_int(thing, F_MONEY) : 0;
    return gold;
}
