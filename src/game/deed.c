/* Deeds, and the achievements that they earn. */
#include "society_parts.h"

void deed_note(Game *game, Object *character, const char *deed)
{
    if (!*deed || !is_player(character))
        return;
    keep_member(game->store, character, F_DEEDS, deed,
                value_int(min_int(deed_count(character, deed), INT32_MAX - 1) + 1));
    Event done = {EVENT_DEED, character, .detail = value_new_text(deed)};
    world_happened(game->world, done);
    value_release(done.detail);
}

void deed_note_first(Game *game, Object *character, const char *deed)
{
    if (*deed && deed_count(character, deed) == 0)
        deed_note(game, character, deed);
}
