/* Parties, as the text game has them. */
#include "society_parts.h"

bool party_is_shared(const Object *one, const Object *other)
{
    const char *party = object_text(one, F_PARTY);
    return *party && strcmp(party, object_text(other, F_PARTY)) == 0;
}

void party_find_present(Game *game, Object *earner, Objects *present)
{
    Objects members = {0};
    party_members(game->world, earner, &members);
    array_push(present, earner);
    array_each (member, &members)
        if (*member != earner && are_together(*member, earner) && !object_int(*member, F_LEAVE_AT))
            array_push(present, *member);
    array_free(&members);
}

int64_t party_share(const Objects *present, const Object *member, int64_t experience)
{
    int64_t levels = 0;
    array_each (other, present)
        levels += max_int(1, object_int(*other, F_LEVEL));
    if (experience <= 0 || levels == 0)
        return 0;
    int64_t whole = min_int(experience, INT32_MAX) * (9 + (int64_t)present->count) / 10;
    return max_int(1, whole * max_int(1, object_int(member, F_LEVEL)) / levels);
}
