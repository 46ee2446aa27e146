#include "loam/base/dice.h"

#include <ctype.h>

static bool read_number(const char **at, int64_t *number)
{
    const char *start = *at;
    for (*number = 0; isdigit((unsigned char)**at) && *number <= MOST_PIPS; ++*at)
        *number = *number * 10 + (**at - '0');
    return *at > start;
}

bool dice_parse(const char *text, Dice *dice)
{
    Dice read = {0};
    *dice = read;
    bool valid = read_number(&text, &read.bonus);
    if (tolower((unsigned char)*text) == 'd') {
        read = (Dice){.count = valid ? read.bonus : 1};
        text++;
        valid = read_number(&text, &read.sides);
        if (valid && (*text == '+' || *text == '-')) {
            int64_t sign = *text++ == '-' ? -1 : 1;
            valid = read_number(&text, &read.bonus);
            read.bonus *= sign;
        }
    }
    if (!valid || *text || read.count > MOST_DICE || read.bonus < -MOST_PIPS ||
        read.count * read.sides + read.bonus > MOST_PIPS)
        return false;
    *dice = read;
    return true;
}
