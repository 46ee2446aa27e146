/* The fields of fighting, magic and mobs' conduct. Those of rooms are in room.h. */
#ifndef LOAM_GAME_COMBAT_FIELDS_H
#define LOAM_GAME_COMBAT_FIELDS_H

#include "loam/game/fields.h"

enum {
    /* Figures of items, mobs and affects */
    F_DAMAGE = COMBAT_FIELDS,
    F_ATTACK,
    F_SWING,
    F_ARMOUR,
    F_ACCURACY,
    F_POWER,
    F_AFFECTS,
    F_SPELLS,
    F_SPELL_LEVEL,
    /* Mobs */
    F_HIT_DICE,
    F_IMMUNE,
    F_COINS,
    F_BOUNTY,
    F_PROTECTED,
    F_FACTION,
    F_FRIENDS,
    F_AGGRESSION,
    F_WANDERS,
    F_HELPER,
    F_SCAVENGER,
    F_MEMORY,
    F_HABITS,
    F_HATES,
    F_GRUDGES,
    F_SENTINEL,
    F_BRAIN,
    F_PROVOKED,
    F_POST,
    F_THINK_AT,
    /* Whoever fights */
    F_WIMPY,
    F_OPPONENT,
    F_SWING_AT,
    F_ROUNDTIME_AT,
    F_STUN_AT,
    F_WAKE_AT,
    F_AFFECTED,
    F_AFFECT_AT,
    /* Characters */
    F_QUEUE,
    F_CIRCLES,
    F_PREPARED,
    F_STYLES,
    F_STYLE,
    F_STANDINGS,
    F_DUELS,
    F_AUTOLOOT,
    /* Corpses */
    F_CORPSE_OF,
    F_ROT_AT,
    /* Spells, circles, affects, styles and factions */
    F_CIRCLE,
    F_SHORT_NAME,
    F_SPELL_COST,
    F_AIM,
    F_HEALS,
    F_REFRESHES,
    F_DRAINS,
    F_GRANTS,
    F_LASTS,
    F_CURES,
    F_FEAT,
    F_STUNS,
    F_WORDING,
    F_TRAITS,
    F_SOAK,
    F_HARMFUL,
    F_BEGINS,
    F_ENDS,
    F_AURA,
    F_LEARNING_COST,
    F_COMMON,
    F_MOVES,
    F_UNARMED,
    F_RIVALS,
    F_FIRST_STANDING,
    COMBAT_FIELDS_END
};

_Static_assert((int)COMBAT_FIELDS_END <= SOCIETY_FIELDS, "combat has too many fields");

enum { MOST_BONUS = 10000 };

/* X(word, what one does, what another does) */
// clang-format off
#define ATTACKS(X)                                                                                 \
    X("hit", "hit", "hits"), X("sting", "sting", "stings"), X("whip", "whip", "whips"),            \
    X("slash", "slash", "slashes"), X("bite", "bite", "bites"),                                    \
    X("bludgeon", "bludgeon", "bludgeons"), X("crush", "crush", "crushes"),                        \
    X("pound", "pound", "pounds"), X("claw", "claw", "claws"), X("maul", "maul", "mauls"),         \
    X("thrash", "thrash", "thrashes"), X("pierce", "pierce", "pierces"),                           \
    X("blast", "blast", "blasts"), X("punch", "punch", "punches"), X("stab", "stab", "stabs"),     \
    X("slice", "slice", "slices"), X("cleave", "cleave", "cleaves"), X("peck", "peck", "pecks"),   \
    X("kick", "kick", "kicks"), X("gore", "gore", "gores"), X("burn", "burn", "burns")
// clang-format on

/* Each ends with NULL. */
extern const char *const attack_names[],
    *const stance_names[], *const aggression_names[], *const wander_names[], *const habit_names[];

// clang-format off
#define BONUS_FIELDS                                                                               \
    {F_ARMOUR, "armour", FIELD_INT, .min = -MOST_BONUS, .max = MOST_BONUS,                         \
     .help = "Each 5 take one in a hundred from the chance of being hit."},                        \
    {F_ACCURACY, "accuracy", FIELD_INT, .min = -MOST_BONUS, .max = MOST_BONUS,                     \
     .help = "Each adds three in a hundred to the chance of hitting."},                            \
    {F_POWER, "power", FIELD_INT, .min = -MOST_BONUS, .max = MOST_BONUS,                           \
     .help = "Added to the damage of each blow."}

#define BLOW_FIELDS(damage_help)                                                                   \
    {F_DAMAGE, "damage", FIELD_WORD, .help = (damage_help)},                                       \
    {F_ATTACK, "attack", FIELD_WORD, .fallback = "\"hit\"", .choices = attack_names,               \
     .help = "What its blows are called."},                                                        \
    {F_SWING, "swing", FIELD_DURATION, .fallback = "2000", .min = 500,                             \
     .help = "The time from one blow to the next."}

#define FIGHTER_FIELDS                                                                             \
    {F_OPPONENT, "opponent", FIELD_INT, FIELD_STATE | FIELD_UNSAVED, .max = INT64_MAX,             \
     .help = "The id of whom it is fighting."},                                                    \
    {F_SWING_AT, "swing_at", FIELD_TIMER, FIELD_STATE | FIELD_UNSAVED, .help = "Its next blow."},  \
    {F_ROUNDTIME_AT, "roundtime_at", FIELD_TIMER, FIELD_STATE | FIELD_UNSAVED,                     \
     .help = "When it can act again."},                                                            \
    {F_STUN_AT, "stun_at", FIELD_TIMER, FIELD_STATE | FIELD_UNSAVED,                               \
     .help = "When it is no longer stunned."},                                                     \
    {F_WAKE_AT, "wake_at", FIELD_TIMER, FIELD_STATE, .help = "When it is no longer unconscious."}, \
    {F_AFFECTED, "affected", FIELD_ANY, FIELD_STATE,                                               \
     .help = "From the ids of its timed affects to the ticks at which they end."},                 \
    {F_AFFECT_AT, "affect_at", FIELD_TIMER, FIELD_STATE, .help = "When an affect next acts or ends."}

#define COMBAT_ITEM_FIELDS                                                                         \
    BLOW_FIELDS("Makes it a weapon that does this much, as dice: `2d6+1`."),                       \
    BONUS_FIELDS,                                                                                  \
    {F_AFFECTS, "affects", FIELD_WORDS, .help = "The ids of affects that it gives while worn."},   \
    {F_SPELLS, "spells", FIELD_WORDS, .help = "The ids of the spells that a use of it casts."},    \
    {F_SPELL_LEVEL, "spell_level", FIELD_INT, .fallback = "10", .min = 1, .max = 1000,             \
     .help = "The level at which it casts them."},                                                 \
    {F_CORPSE_OF, "corpse_of", FIELD_TEXT, FIELD_STATE, .help = "The player whose corpse it is."}, \
    {F_ROT_AT, "rot_at", FIELD_TIMER, FIELD_STATE, .help = "When a corpse is gone."}

#define COMBAT_MOB_FIELDS                                                                          \
    {F_HIT_DICE, "hit_dice", FIELD_WORD,                                                           \
     .help = "Its vitality, as dice: `3d8+20`. Without it: by its level."},                        \
    BLOW_FIELDS("What its own blows do, as dice. Without it: by its level."),                      \
    BONUS_FIELDS,                                                                                  \
    {F_AFFECTS, "affects", FIELD_WORDS, .help = "The ids of affects that it always has."},         \
    {F_IMMUNE, "immune", FIELD_WORDS,                                                             \
     .help = "The ids of affects that it cannot be given; also `stun` and `summon`."},             \
    {F_SPELLS, "spells", FIELD_WORDS, .help = "What it casts, with the habit `caster`."},          \
    {F_COINS, "coins", FIELD_WORD, .help = "The gold that it leaves, as dice: `2d10` or `25`."},   \
    {F_BOUNTY, "bounty", FIELD_INT, .max = 1000000000,                                             \
     .help = "The experience for killing it. Without it: by its level."},                          \
    {F_PROTECTED, "protected", FIELD_BOOL, .help = "It neither fights nor can be harmed."},        \
    {F_FACTION, "faction", FIELD_WORD, .help = "The id of its faction."},                          \
    {F_FRIENDS, "friends", FIELD_WORDS, .help = "The ids of mobs whose fights it joins."},         \
    {F_AGGRESSION, "aggression", FIELD_WORD, .fallback = "\"enemies\"",                            \
     .choices = aggression_names,                                                                  \
     .help = "Whom it attacks unprovoked. `enemies` stand below neutral with its faction."},       \
    {F_WANDERS, "wanders", FIELD_WORD, .fallback = "\"never\"", .choices = wander_names,           \
     .help = "How far it strays by itself."},                                                      \
    {F_BRAIN, "brain", FIELD_WORD, .fallback = "\"stock\"",                                        \
     .help = "The name of the q:brain that it runs, if no rule gives it one of its own."},         \
    {F_SENTINEL, "sentinel", FIELD_BOOL, .help = "It does not chase those who run from it."},      \
    {F_WIMPY, "wimpy", FIELD_INT, .max = 100,                                                      \
     .help = "It takes fright below this percentage of its vitality."},                            \
    {F_HELPER, "helper", FIELD_BOOL, .help = "It joins the fight of any mob beside it."},          \
    {F_SCAVENGER, "scavenger", FIELD_BOOL, .help = "It picks up what lies about."},                \
    {F_MEMORY, "memory", FIELD_BOOL, .help = "It attacks on sight whoever has attacked it."},      \
    {F_HABITS, "habits", FIELD_WORDS,                                                              \
     .help = "Any of: guard, janitor, fido, thief, mage, cleric, healer, undead, poisoner, "       \
             "caster."},                                                                           \
    FIGHTER_FIELDS,                                                                                \
    {F_VITALITY, "vitality", FIELD_INT, FIELD_STATE, .max = 1000000000,                            \
     .help = "How much is left. Its hit dice are rolled when needed."},                               \
    {F_VITALITY_MAX, "vitality_max", FIELD_INT, FIELD_STATE, .min = 1, .max = 1000000000,          \
     .help = "What its hit dice gave."},                                                           \
    {F_THINK_AT, "think_at", FIELD_TIMER, FIELD_STATE | FIELD_UNSAVED,                             \
     .help = "Its brain's next step. Without it the brain sleeps."},                               \
    {F_PROVOKED, "provoked", FIELD_INT, FIELD_STATE | FIELD_UNSAVED, .max = INT64_MAX,             \
     .help = "The tick at which it was last provoked, or struck a blow."},                         \
    {F_POST, "post", FIELD_TEXT, FIELD_STATE, .help = "The room that a fight drew it away from."}, \
    {F_HATES, "hates", FIELD_ANY, FIELD_STATE | FIELD_UNSAVED,                                     \
     .help = "Ids, each with how much it is hated, the most hated first."},                        \
    {F_GRUDGES, "grudges", FIELD_ANY, FIELD_STATE, .help = "The ids that it remembers."}

#define COMBAT_CHARACTER_FIELDS                                                                    \
    FIGHTER_FIELDS,                                                                                \
    {F_STANCE, "stance", FIELD_WORD, .fallback = "\"neutral\"", .choices = stance_names,           \
     .help = "How it holds itself in a fight."},                                                   \
    {F_WIMPY, "wimpy", FIELD_INT, .max = 100,                                                      \
     .help = "It flees below this percentage of its vitality."},                                   \
    {F_QUEUE, "queue", FIELD_ANY, FIELD_UNSAVED, .help = "The lines that wait for its turn."},     \
    {F_CIRCLES, "circles", FIELD_WORDS, .help = "The ids of the spell circles that it knows."},    \
    {F_PREPARED, "prepared", FIELD_WORD, .help = "The id of the spell that it holds ready."},      \
    {F_STYLES, "styles", FIELD_WORDS, .help = "The ids of the martial styles that it knows."},     \
    {F_STYLE, "style", FIELD_WORD, .help = "The one that it fights in."},                          \
    {F_STANDINGS, "standings", FIELD_ANY, .help = "From factions' ids to how they regard it."},    \
    {F_DUELS, "duels", FIELD_ANY, FIELD_UNSAVED, .help = "The ids of those it agrees to fight."},  \
    {F_AUTOLOOT, "autoloot", FIELD_BOOL, .help = "It empties the corpses of what it kills."}
// clang-format on

#endif
