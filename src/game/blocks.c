/* Whom and what an account will not hear. Each account that blocks anything has one object, which
 * is always in memory, so that a block holds for its absent characters too. Those in the game have
 * a copy, so that one who blocks nothing costs a speaker one look at its fields. */
#include "society_parts.h"

#include <inttypes.h>
#include <stdio.h>

static Object *keeper_of(Game *game, int64_t account, bool make)
{
    char name[24];
    snprintf(name, sizeof name, "%" PRId64, account);
    return keeper(game->store, game->society->blocks, name, make);
}

Value blocks_of_account(Game *game, int64_t account)
{
    const Object *kept = keeper_of(game, account, false);
    return kept ? object_get(kept, F_BLOCKS) : NULL_VALUE;
}

bool blocks_class(const Object *hearer, const char *class)
{
    return value_as_bool(value_member(value_member(object_get(hearer, F_BLOCKS), "off"), class));
}

bool blocks_author(Value blocks, const char *name, int64_t account)
{
    Value people = value_member(blocks, "people");
    for (size_t i = 0; people.type == VALUE_RECORD && i < value_count(people); i++) {
        int64_t blocked = value_as_int(value_at(people, i));
        if (blocked ? blocked == account : text_equal(value_key_at(people, i), name))
            return true;
    }
    return false;
}

bool blocks_person(const Object *hearer, const Object *other)
{
    Value blocks = object_get(hearer, F_BLOCKS);
    return blocks.type != VALUE_NULL && is_player(other) &&
           blocks_author(blocks, object_text(other, F_NAME), object_int(other, F_ACCOUNT));
}
