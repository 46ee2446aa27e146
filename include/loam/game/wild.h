/* The wilderness, as players see it. */
#ifndef LOAM_GAME_WILD_H
#define LOAM_GAME_WILD_H

#include "loam/game/command.h"

// clang-format off
#define WILD_CHARACTER_FIELDS                                                                      \
    {F_MINIMAP, "minimap", FIELD_WORD, .fallback = "\"on\"", .choices = minimap_choices,           \
     .help = "Whether the wilderness is drawn beside its descriptions, and in what characters."},  \
    {F_SKY_SEEN, "sky_seen", FIELD_ANY, FIELD_UNSAVED, .help = "The weather it was last told of."},\
    {F_SKY_AT, "sky_at", FIELD_TIMER, FIELD_UNSAVED, .help = "When it next notices the weather."}
// clang-format on

extern const char *const minimap_choices[];

void wild_setup(Game *game);
/* Outside a transaction, in each tick. */
void wild_tick(Game *game);

/* Appends what a look shows between a place's name and its exits. False, with nothing appended, for
 * a room that is at no tile. */
bool wild_add_view(Game *game, Buf *out, Object *reader, bool brief);
/* The `map` command. PASSED where the actor is not shown a wilderness. */
Outcome wild_map(Call *call);

#endif
