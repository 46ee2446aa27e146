/* Fighting, magic and affects, as the rest of the game sees them. A `fighter` is a character or a
 * mob. Whatever changes one needs an open transaction. */
#ifndef LOAM_GAME_COMBAT_H
#define LOAM_GAME_COMBAT_H

#include "loam/game/combat_fields.h"
#include "loam/game/command.h"

/* The families whose abbreviations come early. combat_setup adds the others. */
extern const Command fight_commands[], magic_commands[];

void combat_setup(Game *game);
void combat_free(Game *game);
/* For game_join: gives the character what everyone knows, and lets the mobs there notice it. */
void combat_join(Game *game, Object *character);
/* For the checks of items and mobs: their dice, and the spells and affects that they name. */
void combat_check(Store *store, Template *template, Complaints *complaints);
/* Once rules are read: warns of each mob that names a brain which none defines. */
void combat_check_brains(const Game *game, Faults *faults);

/* ---- State ---- */

static inline bool is_fighting(const Object *fighter)
{
    return object_int(fighter, F_OPPONENT) != 0;
}

static inline bool is_unconscious(const Object *fighter)
{
    return object_int(fighter, F_WAKE_AT) != 0;
}

/* It is fighting or unconscious. Each look asks this of all that it shows. */
static inline bool is_embroiled(const Object *object)
{
    return slots_find(&object->fields, F_OPPONENT) || slots_find(&object->fields, F_WAKE_AT);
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
/* What it has left. A mob's hit dice are rolled the first time that this is asked. */
int64_t combat_vitality(Game *game, Object *fighter);
/* For one who is_embroiled: how its line in a room ends, after its name. */
void combat_add_presence(Buf *out, Game *game, const Object *who, const Object *reader);
/* Appends a line for its wounds, if it has any, and one for each affect that shows. */
void combat_add_condition(Buf *out, Game *game, const Object *who);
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
    TRAIT_SLUMBERING = 1 << 10,
    TRAIT_SLOWED = 1 << 11
};

/* What its timed affects, its worn things and its nature give it. With no affect at all, it costs
 * one pass over what the fighter carries. */
unsigned traits_of(Game *game, const Object *fighter);
/* By its id; NULL if there is none. It has F_NAME, F_DESCRIPTION and F_HARMFUL. */
Template *affect_named(Game *game, const char *id);
typedef void AffectVisitor(void *context, Template *affect);
/* Its timed affects, then those of its nature and its worn things. Each comes once. */
void affects_each(Game *game, const Object *fighter, AffectVisitor *visit, void *context);
/* Starts it or lengthens it, and says so. False if there is no such affect, or it is immune. */
bool affect_give(Game *game, Object *fighter, const char *id, Millis time);

/* ---- Harm and magic ---- */

/* Takes vitality with no blow struck. It may kill: a mob is then gone, and a player elsewhere.
 * `by` may be NULL. Returns whether it died. */
bool combat_harm(Game *game, Object *victim, int64_t amount, Object *by);
/* Returns how much it regained. */
int64_t combat_heal(Game *game, Object *fighter, int64_t amount);
/* Kills it outright, unless a hook vetoes that. `killer` may be NULL. Returns whether it died. */
bool combat_kill(Game *game, Object *victim, Object *killer);
/* Refuses to let the actor take from it or put in it, if it is another player's corpse. */
Outcome corpse_admit(Call *call, const Object *container);
/* Starts a fight with one in the same room. False, with nothing changed, if they may not fight. */
bool combat_attack(Game *game, Object *attacker, Object *victim);
/* Casts a spell, by its id, for nothing. A NULL target is the natural one. False, with nothing
 * changed, if it cannot be cast here or at that target. */
bool magic_cast(Game *game, Object *caster, const char *spell, Object *target);
/* Casts an item's F_SPELLS for the actor, at whom or what the words name; with "", at whoever is
 * the natural target; with NULL, at the actor whatever the spell, as a potion does. It starts
 * roundtime. Use the item up first, and return a refusal: that undoes it. */
Outcome magic_use_item(Call *call, const Object *item, const char *target_words);

/* Appends what the move with this word does, for each style that has one. */
void combat_add_move_help(Buf *out, Game *game, const char *word);

/* Each by its id, or NULL, with an F_NAME. A spell also has F_SHORT_NAME, and a style F_MOVES,
 * a record whose keys are its moves. */
Template *spell_named(Game *game, const char *id);
Template *circle_named(Game *game, const char *id);
Template *style_named(Game *game, const char *id);

#endif
