/* What the files of fighting, magic and mobs' conduct share. */
#ifndef LOAM_GAME_FIGHT_H
#define LOAM_GAME_FIGHT_H

#include "internal.h"
#include "keep.h"

#include "loam/base/dice.h"
#include "loam/game/body.h"
#include "loam/game/catalog.h"
#include "loam/game/combat.h"

struct Combat {
    Kind *spells, *circles, *affects, *styles, *factions;
    Objects dying;  /* Those whose deaths are under way. */
    int harm_depth; /* How many harms are running, one set off by another's hooks. */
};

extern const Schema spell_schema, circle_schema, affect_schema, style_schema, faction_schema;
/* Each ends with NULL, and is in the order of its enum. */
extern const char *const trait_names[], *const aim_names[], *const feat_names[];
/* Each ends with one that has no name. */
extern const Command duel_commands[], loot_commands[], style_commands[], learn_commands[],
    affect_commands[], faction_commands[];

#define ROUND (2 * SECOND)

static inline bool is_mob(const Object *object)
{
    return object_is(object, &mob_schema);
}

static inline bool is_fighter(const Object *object)
{
    return is_player(object) || is_mob(object);
}

/* Either may have gone since it was found. */
static inline bool are_face_to_face(const Object *one, const Object *other)
{
    return one->life == OBJECT_LIVE && other->life == OBJECT_LIVE && one->holder &&
           one->holder == other->holder;
}

/* ---- Values (fight_values.c) ---- */

/* Zeroed if the text is no dice. */
Dice dice_in(const char *text);
/* Never below 0. */
int64_t roll(Game *game, Dice dice);
bool happens(Game *game, int64_t percent);
/* A builder's text, as a line for one reader. */
void tell_markup(Game *game, Object *reader, const char *markup);

/* ---- Figures (fight_figures.c) ---- */

typedef enum { OFFENSIVE, NEUTRAL, PARRYING, DEFENSIVE } Stance;

/* All that decides how one fights, summed from its nature, things, affects, style and skills. */
typedef struct {
    int64_t level, accuracy, armour, power, soak;
    unsigned traits;
    Stance stance;
    Dice damage;
    const char *attack;
    Millis swing;
    bool is_armed, can_parry;
} Figures;

Figures figures_of(Game *game, const Object *fighter);
/* In a hundred. */
int64_t chance_to_hit(const Figures *attacker, const Figures *victim);
/* What a roll of its dice comes to, before the victim's soak. */
int64_t blow_damage(const Figures *attacker, int64_t rolled);
/* For a mob whose hit dice have not been rolled, their mean. Neither changes anything. */
int64_t vitality_most(const Object *fighter);
int64_t vitality_percent(const Object *fighter);
/* The style that it fights in, if it has one that suits what it holds. */
Template *style_in_use(Game *game, const Object *fighter);
/* What it wields, if that is a weapon. */
Object *weapon_of(const Object *fighter);
/* Whether the one can make out the other, to fight it or to notice it. */
bool perceives(Game *game, const Object *viewer, const Object *other);
/* Takes some of a vital; those who are spared pay nothing. False if it has too little. */
bool spend(Game *game, Object *character, FieldId vital, int64_t amount);

/* ---- Fights (fight_round.c) ---- */

/* NULL if the one may harm the other; or else why not, for the attacker to read. */
const char *fight_objection(const Object *attacker, const Object *victim);
/* Sets them fighting. The victim keeps an opponent that it has already. */
void fight_begin(Game *game, Object *attacker, Object *victim);
void fight_turn_on(Game *game, Object *fighter, Object *opponent);
/* It alone stops, and turns on anyone who is still fighting it. */
void fight_carry_on(Game *game, Object *fighter);
void fight_cease(Game *game, Object *fighter);
/* It stops, and so does everyone in that room who was fighting it. */
void fight_withdraw(Game *game, Object *fighter, const Object *room);

/* A blow that is more than the usual one. Zeroed, it is the usual one. */
typedef struct {
    const char *name; /* Markup: "a crescent kick". */
    int64_t accuracy;
    int64_t extra_percent;
} Blow;

/* Whether it landed. Afterwards either of them may be dead or elsewhere. */
bool fight_strike(Game *game, Object *attacker, Object *victim, Blow blow);
/* Tells of one blow among many: in a crowd, only the two of them read it. */
void fight_act(Game *game, Act act);
void fight_on_swing(void *context, Object *fighter);
/* The one who is named, or with "" the actor's opponent, if it may be harmed. */
Outcome fight_find_victim(Call *call, const char *phrase, Object **victim);

/* ---- Harm (fight_harm.c) and death (fight_death.c, fight_loot.c) ---- */

/* What is left of it after the victim's soak. */
int64_t soaked(const Figures *victim, int64_t damage);
void fight_stun(Game *game, Object *fighter, Millis time);
void fight_knock_out(Game *game, Object *fighter, Millis time);
void fight_rouse(Game *game, Object *fighter);
void fight_on_turn(void *game, Object *fighter);
void fight_on_wake(void *game, Object *fighter);
/* Ends its every duel, and withdraws its challenge. */
void duels_end(Game *game, Object *player);

/* Moves all that the dead had into it. NULL for a player who had nothing. */
Object *corpse_make(Game *game, Object *dead);
/* As `get all` from it does. */
Outcome corpse_loot(Game *game, Object *looter, const Object *corpse);
/* Moves all that it holds to its room. */
void spill(Game *game, Object *holder);
bool is_corpse(const Object *object);
void corpse_on_rot(void *game, Object *corpse);
/* Spills what it holds, and removes it. */
void corpse_destroy(Game *game, Object *corpse);
/* After an EVENT_GET. */
void corpse_check_emptied(Game *game, Object *corpse);

/* ---- Styles (fight_style.c), and learning them and circles (fight_lore.c) ---- */

/* Line hooks: the word of a move of one's own style, and of any other. */
Outcome style_on_word(Call *call, const char *line);
Outcome style_on_unknown(Call *call, const char *line);

/* Its name and description. */
void lore_add_heading(Buf *out, const Template *template);
/* A line for each circle or style: known to the actor, or at what price. */
void lore_add_list(Buf *out, Call *call, const Kind *kind);
void lore_give_common(Game *game, Object *character);

/* ---- Affects (affect.c) ---- */

unsigned affect_traits(Game *game, Template *affect);
/* Ends a timed affect, and says so. False if it had none such. */
bool affect_end(Game *game, Object *fighter, const char *id);
/* Ends the timed ones that give any of these traits. */
void affects_end_traits(Game *game, Object *fighter, unsigned traits);
void affect_on_timer(void *context, Object *fighter);

/* ---- Magic (magic_cast.c, magic_feats.c) ---- */

typedef enum { AIM_SELF, AIM_FRIEND, AIM_FOE, AIM_FOES, AIM_ITEM, AIM_AFAR } Aim;
typedef enum {
    FEAT_RECALL,
    FEAT_TELEPORT,
    FEAT_SUMMON,
    FEAT_IDENTIFY,
    FEAT_DISPEL,
    FEAT_UNCURSE
} Feat;

typedef struct {
    Game *game;
    Template *spell;
    Object *caster, *target; /* AIM_FOES has no target. */
    int64_t level;
} Casting;

Aim spell_aim(const Template *spell);
/* Sets the target from the words, or to the natural one, and refuses what cannot be cast. */
Outcome casting_aim(Call *call, Casting *casting, const char *words);
int64_t casting_level(const Object *caster);
/* Tells of it. False if a hook forbids it. */
bool casting_begin(const Casting *casting);
/* Afterwards anyone may be dead or elsewhere. */
void casting_run(const Casting *casting);
/* NULL, or why the spell's feat cannot be done. */
const char *feat_objection(const Casting *casting);
void feat_run(const Casting *casting, Object *target);
/* Says that its prepared spell, if it has one, is lost. */
void magic_lose_prepared(Game *game, Object *fighter);

/* ---- Factions (faction.c) ---- */

/* How a faction, by its id, regards a player. 0 is neutral, and is what no faction at all gives. */
int64_t standing_with(Game *game, const Object *player, const char *id);
void standings_note_kill(Game *game, Object *player, const Object *mob);
/* Death settles its debts. */
void standings_forgive(Game *game, Object *player);

#endif
