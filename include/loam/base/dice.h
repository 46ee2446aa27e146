/* Dice as builders write them: "2d6+1", "d20", "1d4-1", or a plain "25". */
#ifndef LOAM_BASE_DICE_H
#define LOAM_BASE_DICE_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_DICE = 1000, MOST_PIPS = 100000000 };

/* Zeroed, they always come to 0. */
typedef struct {
    int64_t count, sides, bonus;
} Dice;

/* False, and zeroed, unless all of the text is dice that can come to at most MOST_PIPS. */
bool dice_parse(const char *text, Dice *dice);

/* Twice their mean, which keeps it whole. */
static inline int64_t dice_double_mean(Dice dice)
{
    return (dice.sides ? dice.count * (dice.sides + 1) : 0) + 2 * dice.bonus;
}

#endif
