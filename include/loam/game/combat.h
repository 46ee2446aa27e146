/* Fighting, magic and affects, as the rest of the game sees them. A `fighter` is a character or a
 * mob. Whatever changes one needs an open transaction. */
#ifndef LOAM_GAME_COMBAT_H
#define LOAM_GAME_COMBAT_H

#include "loam/game/combat_fields.h"
#include "loam/game/command.h"

void combat_setup(Game *game);
void combat_free(Game *game);

/* ---- State ---- */

static inline bool is_fighting(const Object *fighter)
{
    return object_int(fighter, F_OPPONENT) != 0;
}

static inline bool is_unconscious(const Object *fighter)
{
    return object_int(fighter, F_WAKE_AT) != 0;
}

static inline bool is_asleep(const Object *fighter)
{
    return strcmp(object_text(fighter, F_POSTURE), "sleeping") == 0;
}

/* It is in roundtime, or stunned. */
static inline bool is_busy(const Object *fighter)
{
    return object_int(fighter, F_ROUNDTIME_AT) || object_int(fighter, F_STUN_AT);
}

/* Whom it is fighting, or NULL. */
Object *combat_opponent(const Game *game, const Object *fighter);
/* Of F_ROUNDTIME_AT, F_STUN_AT or F_WAKE_AT, rounded up. */
int64_t combat_seconds_left(const Game *game, const Object *fighter, FieldId timer);
/* Never shortens the roundtime that it is in. */
void combat_start_roundtime(Game *game, Object *fighter, Millis time);

/* ---- Affects ---- */

/* In the order of trait_names. */
enum {
    TRAIT_BLIND = 1 << 0,
    TRAIT_INVISIBLE = 1 << 1,
    TRAIT_SEES_INVISIBLE = 1 << 2,
    TRAIT_SEES_IN_DARK = 1 << 3,
    TRAIT_GLOWING = 1 << 4,
    TRAIT_FLYING = 1 << 5,
    TRAIT_WALKS_ON_WATER = 1 << 6,
    TRAIT_BREATHES_WATER = 1 << 7,
    TRAIT_POISONED = 1 << 8,
    TRAIT_HASTED = 1 << 9,
    TRAIT_SLUMBERING = 1 << 10
};

/* What its timed affects, its worn things and its nature give it. With no affect at all, it costs
 * one pass over what the fighter carries. */
unsigned traits_of(Game *game, const Object *fighter);
/* By its id; NULL if there is none. It has F_NAME, F_DESCRIPTION and F_HARMFUL. */
Template *affect_named(Game *game, const char *id);
/* Starts it or lengthens it, and says so. False if there is no such affect, or it is immune. */
bool affect_give(Game *game, Object *fighter, const char *id, Millis time);

/* ---- Harm and magic ---- */

/* Takes vitality with no blow struck. It may kill: a mob is then gone, and a player elsewhere.
 * `by` may be NULL. Returns whether it died. */
bool combat_harm(Game *game, Object *victim, int64_t amount, Object *by);
/* Casts an item's F_SPELLS for the actor, at whom or what the words name; with "", at whoever is
 * the natural target; with NULL, at the actor whatever the spell, as a potion does. It starts
 * roundtime. Use the item up first, and return a refusal: that undoes it. */
Outcome magic_use_item(Call *call, const Object *item, const char *target_words);

/* Each by its id, or NULL, with an F_NAME. A spell also has F_SHORT_NAME, and a style F_MOVES,
 * a record whose keys are its moves. */
Template *spell_named(Game *game, const char *id);
Template *circle_named(Game *game, const char *id);
Template *style_named(Game *game, const char *id);

#endif
