#include "social_parts.h"

#include "loam/world/news.h"

Value social_new_record(const Member *members, size_t count)
{
    Value *pairs = mem_new(2 * count * sizeof *pairs);
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = value_new_text(members[i].key);
        pairs[2 * i + 1] = members[i].value;
    }
    Value record = value_new_record(pairs, count);
    free(pairs);
    return record;
}

void social_tell(World *world, Object *hearer, const char *name, Value value)
{
    news_emit(world, (News){.name = name, .value = value, .to = hearer});
}

bool social_check_player(const Object *who, Buf *why)
{
    return (who && who->life == OBJECT_LIVE && is_player(who)) ||
           buf_fail(why, "There is no such player.");
}

void world_dismiss(World *world, Object *player)
{
    trade_dismiss(world, player);
    party_dismiss(world, player);
}
