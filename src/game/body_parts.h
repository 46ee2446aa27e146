/* What the files about bodies and belongings share. */
#ifndef LOAM_GAME_BODY_PARTS_H
#define LOAM_GAME_BODY_PARTS_H

#include "describe.h"
#include "society_parts.h"

#include "loam/game/combat.h"
#include "loam/world/ledger.h"

#include <stdio.h>

#define PULSE (5 * SECOND)
#define YEAR ((Millis)30 * DAY)

enum { FULL_BELLY = 120, OLDEST = 100000, MOST_HELD = 500, NEARBY = AMONG_CARRIED | AMONG_FLOOR };

struct Bodies {
    Kind *origins[ORIGINS];
    Kind *skills, *honours, *shops;
    Map shops_by_keeper;
    uint64_t shops_edition;
    Senses senses;
};

/* ---- Schemas ---- */

extern const Schema origin_schemas[ORIGINS], skill_schema, honour_schema, shop_schema, bonus_schema;
extern const FieldId origin_fields[ORIGINS];
/* Each ends with NULL. */
extern const char *const gender_names[], *const hand_names[];

#define BONUSES_FIELD(words)                                                                       \
    {                                                                                              \
        F_BONUSES, "bonuses", FIELD_MAP, .members = &bonus_schema, .help = (words)                 \
    }

void check_bonuses(Store *store, Template *template, Complaints *complaints);

/* ---- Figures and growth ---- */

typedef enum { YOUNG, GROWN, OLD } LifeStage;

int64_t lifespan_of(Game *game, const Object *character);
LifeStage life_stage_of(Game *game, const Object *character);
/* 0 is new, and MOON_FULL is full. */
enum { MOON_FULL = 2, MOON_PHASES = 4 };
int moon_phase(const Game *game, const Template *moon);
/* The total at which a level is reached. */
int64_t experience_for_level(int64_t level);
/* A pulse's worth of the pool, and the level that it may bring. */
void experience_absorb(Game *game, Object *character);
void vitals_fill(Game *game, Object *character);
/* How much of each vital a pulse brings back, as a percentage. */
int64_t percent_by_posture(const Object *character);
/* From 0 to 23. */
int64_t hour_of_day(const World *world);
/* A mob here that trains this skill or, with NULL, any. */
Object *find_trainer(const Call *call, const char *skill);

/* ---- Origins ---- */

/* Gives a new character the usual ones. */
void origins_begin(Game *game, Object *character);
bool origin_is_open_to(const Object *character, Origin origin, const Template *choice);
/* NULL is none. Refresh the figures afterwards. */
void origin_set(Game *game, Object *character, Origin origin, const Template *choice);
void origins_refresh_affects(Game *game, Object *character);
/* Takes the answers to the guided creation. */
LineHook origins_on_word;
/* Appends a line with its id, its description and its bonuses. */
void add_choice(Buf *out, const Template *choice);
/* Appends " (vitality +10, power +1)", or nothing. */
void add_bonuses_in_words(Buf *out, Value bonuses);

/* ---- Things ---- */

int64_t weight_of(const Object *thing, int64_t count);
int64_t load_of(const Object *who);
int64_t most_load_of(const Object *who);
bool item_is(const Object *item, const char *category);
bool gives_light(const Object *thing);
bool is_vessel(const Object *thing);
/* INT64_MAX for one that never runs dry. */
int64_t sips_in(const Object *vessel);
bool is_in_hand(const Object *thing);
/* Whether its F_WEAR lists the slot. */
bool item_fits(const Object *item, const char *slot);
/* Refuses one who is of too low a level for it. */
Outcome check_level_for(Call *call, const Object *item);
/* Removes one of a stack, or the thing. */
void use_up(World *world, Object *thing);
/* Tells the hooks of an EVENT_USE, and then uses its thing up. */
void use_and_finish(Call *call, Event use);
/* Whatever it is for. `target_words` may be "". */
Outcome use_item(Call *call, Object *item, const char *target_words);
bool is_edible(const Object *item);
Outcome eat_item(Call *call, Object *food);
Outcome drink_from(Call *call, Object *vessel);
unsigned sight_missed(void *game, const Act *act, const Object *reader, unsigned *notes);

/* ---- Money ---- */

#define COINS_KEY "loam-body:coins"

/* Loose coins, which can be parted and joined; not a builder's treasure. */
static inline bool is_heap(const Object *thing)
{
    return strcmp(template_key(thing->template), COINS_KEY) == 0;
}

/* The gold that so many of a thing are. It may be above MOST_MONEY. */
int64_t money_in(const Object *thing, int64_t count);
/* Parts so much from a heap, as a heap of its own in the same holder. */
Object *coins_split(Game *game, Object *heap, int64_t amount);
/* Moves any heaps that a character holds to its purse, as far as that has room. */
void coins_collect(Game *game, Object *character);

/* ---- Passing things on ---- */

/* The way that one command's items go. */
typedef struct {
    uint32_t event;
    Object *from, *to;
    Object *other; /* The container or the person, if there is one. */
    const char *format, *to_other;
    int64_t held, load; /* What `to` has so far. */
} Passage;

/* Moves the items or the gold that a phrase names. */
Outcome pass_items(Call *call, const char *phrase, Passage passage);
/* It is carried or on the floor, and is not closed. */
bool is_in_reach(const Call *call, const Object *object);
/* The amount in "20 gold", or in "20 coins" where the holder has nothing else so called; or 0. */
int64_t read_gold(const Call *call, const char *phrase, const Object *holder);

/* ---- Ground and water ---- */

/* The stamina that a step takes; or -1, with the refusal in the reply. */
int64_t step_effort(Call *call, const Ways *beyond);
/* What water, air and deadly rooms do on a pulse. False if it leaves no rest. */
bool hazards_pulse(Game *game, Object *character);
HookResult hazards_on_step(void *game, const Event *action);

/* Each ends with one that has no name. */
extern const Command wear_commands[], food_commands[], use_commands[], shop_commands[],
    bank_commands[], origin_commands[], name_commands[], skill_commands[], faith_commands[];

/* ---- Shops ---- */

/* The shop that a mob keeps where it stands, or NULL. */
Template *shop_kept_by(Game *game, const Object *mob);
void shops_forget(Game *game);

#endif
