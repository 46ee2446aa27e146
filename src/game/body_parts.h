/* What the files about bodies and belongings share. */
#ifndef LOAM_GAME_BODY_PARTS_H
#define LOAM_GAME_BODY_PARTS_H

#include "find.h"

#include "loam/game/catalog.h"
#include "loam/game/combat.h"
#include "loam/game/comfort.h"
#include "loam/game/society.h"
#include "loam/world/ledger.h"

#define PULSE (5 * SECOND)

enum { FULL_BELLY = 120, MOST_HELD = 500, NEARBY = AMONG_CARRIED | AMONG_FLOOR };

struct Bodies {
    Kind *origins[ORIGINS];
    Kind *skills, *honours, *shops;
    Map shops_by_keeper;
    uint64_t shops_edition;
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

/* ---- Things ---- */

int64_t weight_of(const Object *thing, int64_t count);
int64_t load_of(const Object *who);
int64_t most_load_of(const Object *who);
bool item_is(const Object *item, const char *category);
bool gives_light(const Object *thing);

/* ---- Shops ---- */

/* The shop that a mob keeps where it stands, or NULL. */
Template *shop_kept_by(Game *game, const Object *mob);
void shops_forget(Game *game);

#endif
