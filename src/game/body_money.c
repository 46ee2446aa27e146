/* Purses, and heaps of coins. */
#include "body_parts.h"

static Good gold(const Game *game)
{
    return (Good){.currency = ledger_currency(game->world, "gold")};
}

bool gold_give(Game *game, Object *character, int64_t amount, const char *source, Buf *why)
{
    return ledger_give(game->world, character, gold(game), amount, source, why);
}

bool gold_take(Game *game, Object *character, int64_t amount, const char *source, Buf *why)
{
    return ledger_take(game->world, character, gold(game), amount, source, why);
}

Object *coins_make(Game *game, Object *holder, int64_t amount, const char *source)
{
    Store *store = game->store;
    Template *coins = kind_template_or_stand_in(game->items, "loam-body:coins");
    Object *heap = holder->first;
    while (heap && !(heap->template == coins && amount <= MOST_MONEY - object_int(heap, F_MONEY) &&
                     strcmp(object_text(heap, F_MONEY_SOURCE), source) == 0))
        heap = heap->next;
    if (heap)
        amount += object_int(heap, F_MONEY);
    else
        heap = store_create(store, coins, NULL);
    char *name = amount == 1 ? mem_copy_text("a gold coin")
                             : mem_format("%lld gold coins", (long long)amount);
    store_set_text(store, heap, F_NAME, name);
    free(name);
    store_set_int(store, heap, F_MONEY, amount);
    store_set_text(store, heap, F_MONEY_SOURCE, source);
    return world_transfer(game->world, heap, 1, holder);
}
