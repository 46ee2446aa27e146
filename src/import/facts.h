/* What an old record says besides its texts, in the same terms whatever its dialect. Words are the
 * names of dialect.h. */
#ifndef LOAM_IMPORT_FACTS_H
#define LOAM_IMPORT_FACTS_H

#include "tags.h"

enum { ITEM_VALUES = 6 };
/* As Merc works it out from the level. */
enum { NO_ARMOUR_CLASS = INT32_MAX };

typedef struct {
    Origin origin;
    char what[WORD_SIZE];
    int64_t amount;
} ItemApply;

typedef struct {
    char type[WORD_SIZE];
    int64_t values[ITEM_VALUES]; /* As in DikuMUD, by type. */
    char substance[WORD_SIZE];   /* A weapon's attack, or a vessel's liquid. */
    Tags wear, spells;
    OldDice damage;
    int64_t weight, cost, level, timer;
    bool follows_level; /* Merc ignores the figures of the file, and works them out from this. */
    ARRAY(ItemApply) applies;
} ItemFacts;

typedef struct {
    int64_t level, alignment, gold;
    int64_t accuracy, armour_class; /* 0 and 10 are those of a naked novice. */
    OldDice vitality, damage;       /* Zero: as Merc works them out from the level. */
    char attack[WORD_SIZE], position[WORD_SIZE], gender[WORD_SIZE];
    Tags immunities, specials;
} MobFacts;

#endif
