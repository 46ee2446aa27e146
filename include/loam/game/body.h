/* A character's body and belongings: origins, vitals, growth, what it wears, sees and pays.
 * Whatever changes the store needs an open transaction. */
#ifndef LOAM_GAME_BODY_H
#define LOAM_GAME_BODY_H

#include "loam/game.h"

enum {
    /* Items */
    F_CATEGORY = BODY_FIELDS,
    F_VALUE,
    F_WEAR,
    F_TWO_HANDED,
    F_CURSED,
    F_UNSEEN,
    F_PICKPROOF,
    F_BONUSES,
    F_BURNS,
    F_NOURISHES,
    F_QUENCHES,
    F_LIQUID,
    F_SIPS,
    F_SIPS_MAX,
    F_TAINT,
    F_CHARGES,
    F_PORTAL,
    F_MONEY,
    F_MONEY_SOURCE,
    /* Mobs */
    F_TRAINS,
    /* Shops */
    F_KEEPER,
    F_PREMISES,
    F_SELLS,
    F_BUYS,
    F_ASKS,
    F_PAYS,
    F_HOURS,
    /* Characters */
    F_EXPERIENCE,
    F_EXPERIENCE_POOL,
    F_EXPERIENCE_TO_LEVEL, /* The total at which it gains its next level. */
    F_FAME,
    F_FAME_LIFETIME,
    F_SKILL_POINTS,
    F_SKILLS, /* From skills' ids to ranks. */
    F_ARCANA,
    F_LESSONS,
    F_LESSONS_MAX,
    F_LESSON_DUE,
    F_HONOURS,
    F_SAVINGS,
    F_FULLNESS,
    F_HYDRATION,
    F_BIRTHDAY,
    F_ENDOWED,
    F_PRAYED,
    F_FIGURES,
    F_QUESTION,
    /* Origins, skills and honours */
    F_LIFESPAN,
    F_BLESSING,
    F_PERIOD,
    F_MOST_RANKS,
    F_POINTS,
    F_RENOWN,
    BODY_FIELDS_END
};

_Static_assert((int)BODY_FIELDS_END <= COMBAT_FIELDS, "the body has too many fields");

enum {
    EVENT_REMOVE = BODY_EVENTS, /* `thing` is taken off. */
    EVENT_BUY, /* `target` is the keeper, and `detail` the key. `thing` may be NULL before it. */
    EVENT_SELL,
    EVENT_LEVEL, /* `actor` has gained one. Only after-hooks hear it. */
};

enum { HIGHEST_LEVEL = 1000, MOST_POINTS = 1000000000 };

/* ---- Origins ---- */

typedef enum {
    ORIGIN_RACE,
    ORIGIN_SUBRACE,
    ORIGIN_PROFESSION,
    ORIGIN_DEITY,
    ORIGIN_MOON,
    ORIGINS
} Origin;

/* NULL where it has none, or the world no longer has that one. Each has F_NAME and F_DESCRIPTION,
 * and a race's and a subrace's F_AFFECTS are copied to the character. */
Template *origin_of(Game *game, const Object *character, Origin origin);
/* Each has F_NAME, F_DESCRIPTION and F_MOST_RANKS. See catalog.h. */
const Kind *skill_kind(const Game *game);
int64_t skill_rank(const Object *character, const char *id);

/* "his", "her", "their" or "its". */
const char *pronoun_possessive(const Object *who);

/* ---- Figures: what level, origins, age, skills and worn things add up to ---- */

/* In the order of figure_names. */
typedef enum {
    FIGURE_VITALITY, /* These four are added to the vitals' maxima. */
    FIGURE_ESSENCE,
    FIGURE_STAMINA,
    FIGURE_WILLPOWER,
    FIGURE_ARMOUR, /* These three are besides items' own F_ARMOUR, F_ACCURACY and F_POWER. */
    FIGURE_ACCURACY,
    FIGURE_POWER,
    FIGURE_WEAPONS,    /* Accuracy with a weapon. */
    FIGURE_BRAWLING,   /* Accuracy and power with none. */
    FIGURE_SHIELDS,    /* Armour while a shield is worn. */
    FIGURE_SPELLCRAFT, /* Levels added to its spells. */
    FIGURE_CARRYING,
    FIGURE_RECOVERY,
    FIGURE_LEARNING,
    FIGURE_LESSONS,
    FIGURE_HAGGLING,
    FIGURE_PATHFINDING,
    FIGURE_SWIMMING,
    FIGURE_LOCKPICKING,
    FIGURES
} Figure;

extern const char *const figure_names[];

/* It looks up no string. A mob's are 0. */
static inline int64_t figure_of(const Object *who, Figure figure)
{
    Value figures = object_get(who, F_FIGURES);
    return value_count(figures) == FIGURES ? value_as_int(value_at(figures, figure)) : 0;
}

/* Works them out again, and the vitals' maxima with them. Call it after a change of level,
 * origins or worn things; otherwise that shows within a minute. It ignores a mob. */
void figures_refresh(Game *game, Object *character);

/* ---- Vitals and growth ---- */

/* Staff, and everyone under world.spare: no fatigue, hunger, darkness, drowning or deadly rooms. */
bool is_spared(const Game *game, const Object *character);

/* It is in water or air with nothing to bear it. */
bool is_floundering(Game *game, const Object *character, Footing footing);

/* Takes from a vital, F_ARCANA, F_LESSONS, F_SKILL_POINTS or F_FAME. False, with nothing taken, if
 * it has too little. */
bool points_spend(Game *game, Object *character, FieldId field, int64_t amount);

/* Neither says a word, and both ignore a mob. Experience goes to the pool. From level L to the
 * next takes 100 * L * L * (L + 4), so a fair kill of level L is worth about 100 * L * L. */
void experience_grant(Game *game, Object *character, int64_t amount);
void fame_grant(Game *game, Object *character, int64_t amount);

/* ---- Worn and carried things ---- */

static inline bool is_worn(const Object *thing)
{
    return slots_find(&thing->fields, F_SLOT) != NULL;
}

/* It is worn where it does its work: boots that are held in the hand give nothing. */
bool is_in_use(const Object *thing);
/* The first thing in one of slot_names, or NULL. "wield" is the dominant hand, and "hold" the
 * other. */
Object *worn_at(const Object *who, const char *slot);
/* Appends the place of a worn thing: "left" or "right" for a hand, "finger2" for the second on a
 * finger, and otherwise its slot. */
void worn_add_place(Buf *out, const Object *thing);
/* Its F_CATEGORY or, without one, what its other fields suggest. */
const char *item_category(const Object *item);

/* It carries more weight, or more things, than it can. Move first, and ask afterwards. */
bool is_overloaded(const Object *who);
/* Whether its carrier may part with it: it is not cursed, nor worn anywhere but in a hand. If not,
 * appends why. */
bool item_may_leave(const Object *thing, Buf *why);

/* ---- Sight. It changes with the room, traits, F_CLOAK, and the lights that are in the room. ----
 */

bool room_is_lit(Game *game, const Object *room);
/* By darkness or blindness. `room` need not be the viewer's. */
bool room_is_dark_to(Game *game, const Object *room, const Object *viewer);
/* Minds darkness, blindness, invisibility and cloaked staff, but not distance or sleep. One always
 * finds oneself and what one carries. */
bool can_see(Game *game, const Object *viewer, const Object *object);

/* The two halves of can_see, for asking it of many pairs. They leave out that one finds oneself and
 * what one carries. Neither has padding, so they can be kept and compared as bytes. */
typedef struct {
    bool dark; /* By darkness or blindness. */
    bool blind, sees_invisible;
    uint8_t rank;
} Vision;

typedef struct {
    bool invisible;
    uint8_t cloak; /* The least rank that sees it. */
} Veil;

Vision vision_of(Game *game, const Object *viewer);
Veil veil_of(Game *game, const Object *object);

static inline bool vision_pierces(Vision vision, Veil veil)
{
    return !vision.dark && vision.rank >= veil.cloak && (vision.sees_invisible || !veil.invisible);
}

/* ---- Money. The ledger's balance is the F_GOLD of all characters. Gold that goes anywhere else
 * (the ground, the bank, a letter) is spent there, and made again when it comes back. ---- */

/* Both book it to `source`, and refuse as the ledger does. */
bool gold_give(Game *game, Object *character, int64_t amount, const char *source, Buf *why);
bool gold_take(Game *game, Object *character, int64_t amount, const char *source, Buf *why);
/* Adds to the heap of coins in a room, container or mob; `get` books it to `source`. For a purse
 * that spills, gold_take it first. NULL for an amount of 0. */
Object *coins_make(Game *game, Object *holder, int64_t amount, const char *source);

/* ---- Services ---- */

enum { SERVICE_SHOP = 1, SERVICE_BANK = 2, SERVICE_TRAINER = 4 };

/* What the room, and those in it, offer. */
unsigned services_in(Game *game, const Object *room);

#endif
