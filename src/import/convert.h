/* From what the old records say to Loam's fields. Each function takes the flags that it has a use
 * for, and reports the rest. */
#ifndef LOAM_IMPORT_CONVERT_H
#define LOAM_IMPORT_CONVERT_H

#include "draft.h"

#include <inttypes.h>

enum { LARGEST_AMOUNT = 1000000000, LARGEST_BONUS = 10000, TOP_LEVEL = 1000 };

void convert_room(Draft *draft, DraftRecord *room);
void convert_item(Draft *draft, DraftRecord *item);
void convert_mob(Draft *draft, DraftRecord *mob);
void convert_shop(Draft *draft, DraftShop *shop);

/* Loam's category for a type of item. False if it has none. */
bool convert_category(const char *type, char category[WORD_SIZE]);
/* Loam's nearest spell or affect. False if it has none. */
bool convert_spell(const char *name, char spell[WORD_SIZE]);
bool convert_affect(const char *name, char affect[WORD_SIZE]);
void convert_affects(Draft *draft, DraftRecord *record);
void convert_attack(DraftRecord *record, const char *name);

/* ---- Setting fields ---- */

void convert_set_word(json_t *fields, const char *name, const char *word);
/* Sets nothing for 0. */
void convert_set_number(json_t *fields, const char *name, int64_t number);
/* Sets it to true if any of these flags was there to take. */
void convert_set_flag(json_t *fields, const char *name, Tags *tags, const char *flags);
/* Adds to a list of words, unless it is there. */
void convert_add_word(json_t *fields, const char *name, const char *word);
/* Sets nothing for dice that give nothing. */
void convert_set_dice(json_t *fields, const char *name, OldDice dice);
/* Dice that give each number from `least` to `most` alike. */
OldDice convert_dice_between(int64_t least, int64_t most);
/* Reports a number that is out of range, and returns the nearest that is in it. */
int64_t convert_within(Draft *draft, const DraftRecord *record, const char *what, int64_t value,
                       int64_t highest);
/* Names the key of a lock, or reports that there is none. */
void convert_set_key(Draft *draft, const DraftRecord *owner, Origin origin, json_t *fields,
                     const char *name, int64_t number);

#endif
