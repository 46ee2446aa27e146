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

static void set_heap(Store *store, Object *heap, int64_t amount)
{
    char *name = amount == 1 ? mem_copy_text("a gold coin")
                             : mem_format("%lld gold coins", (long long)amount);
    store_set_text(store, heap, F_NAME, name);
    free(name);
    store_set_int(store, heap, F_MONEY, amount);
}

static Object *new_heap(Game *game, int64_t amount, const char *source)
{
    Object *heap =
        store_create(game->store, kind_template_or_stand_in(game->items, COINS_KEY), NULL);
    set_heap(game->store, heap, amount);
    store_set_text(game->store, heap, F_MONEY_SOURCE, source);
    return heap;
}

Object *coins_make(Game *game, Object *holder, int64_t amount, const char *source)
{
    if (amount <= 0)
        return NULL;
    contents_each (heap, holder) {
        if (is_heap(heap) && amount <= MOST_MONEY - object_int(heap, F_MONEY) &&
            strcmp(object_text(heap, F_MONEY_SOURCE), source) == 0) {
            set_heap(game->store, heap, object_int(heap, F_MONEY) + amount);
            return world_transfer(game->world, heap, 1, holder);
        }
    }
    return world_transfer(game->world, new_heap(game, amount, source), 1, holder);
}

Object *coins_split(Game *game, Object *heap, int64_t amount)
{
    if (amount >= object_int(heap, F_MONEY))
        return heap;
    set_heap(game->store, heap, object_int(heap, F_MONEY) - amount);
    return world_transfer(game->world, new_heap(game, amount, object_text(heap, F_MONEY_SOURCE)), 1,
                          heap->holder);
}

int64_t money_in(const Object *thing, int64_t count)
{
    int64_t amount;
    return __builtin_mul_overflow(object_int(thing, F_MONEY), count, &amount) ? INT64_MAX : amount;
}

void coins_collect(Game *game, Object *character)
{
    Buf why = {0};
    for (Object *thing = character->first, *next; thing; thing = next) {
        next = thing->next;
        int64_t amount = money_in(thing, object_count(thing));
        if (amount > 0 &&
            gold_give(game, character, amount, object_text(thing, F_MONEY_SOURCE), &why))
            world_remove(game->world, thing);
    }
    buf_free(&why);
}
