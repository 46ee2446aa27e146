/* Whom and what an account will not hear. Each account that blocks anything has one object, which
 * is always in memory, so that a block holds for its absent characters too. Those in the game have
 * a copy, so that one who blocks nothing costs a speaker one look at its fields. */
#include "society_parts.h"

Value blocks_of_account(Game *game, int64_t account)
{
    const Object *kept = keeper_of_account(game->store, game->society->blocks, account, false);
    return kept ? object_get(kept, F_BLOCKS) : NULL_VALUE;
}

void blocks_set(Game *game, const Object *character, const char *part, const char *key, Value value)
{
    int64_t account = object_int(character, F_ACCOUNT);
    Object *kept = keeper_of_account(game->store, game->society->blocks, account, true);
    keep_member(game->store, kept, F_BLOCKS, part,
                record_new_with(value_member(object_get(kept, F_BLOCKS), part), key, value));
    Value blocks = object_get(kept, F_BLOCKS);
    for (Object *own = game->character->first_instance; own; own = own->next_instance)
        if (object_int(own, F_ACCOUNT) == account)
            store_set(game->store, own, F_BLOCKS, blocks);
    if (blocks.type == VALUE_NULL)
        store_destroy(game->store, kept);
}

bool blocks_class(Value blocks, const char *class)
{
    return value_as_bool(value_member(value_member(blocks, "off"), class));
}

bool blocks_account(Value blocks, int64_t account)
{
    Value people = value_member(blocks, "people");
    for (size_t i = 0; account && i < value_count(people); i++)
        if (value_as_int(value_at(people, i)) == account)
            return true;
    return false;
}

bool blocks_person(const Object *hearer, const Object *other)
{
    return blocks_account(object_get(hearer, F_BLOCKS), object_int(other, F_ACCOUNT));
}
