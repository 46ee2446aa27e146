#include "loam/base/duration.h"

#include <ctype.h>
#include <strings.h>

#define LONGEST ((Millis)3660 * DAY)
#define MOST_IN_A_PERIOD 1000000000

static const struct {
    const char *suffix, *word;
    Millis size;
} units[] = {
    {"d", "day", DAY},       {"h", "hour", HOUR},      {"m", "minute", MINUTE},
    {"s", "second", SECOND}, {"ms", "millisecond", 1},
};

/* Reads a unit and returns its size, or 0. */
static Millis read_unit(const char **text)
{
    *text += strspn(*text, " ");
    size_t length = 0;
    while (isalpha((unsigned char)(*text)[length]))
        length++;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strlen(units[i].suffix) == length && strncasecmp(*text, units[i].suffix, length) == 0) {
            *text += length + strspn(*text + length, " ");
            return units[i].size;
        }
    }
    return 0;
}

bool duration_parse(const char *text, Millis *duration)
{
    Millis total = 0;
    do {
        if (!isdigit((unsigned char)*text))
            return false;
        long long count = strtoll(text, (char **)&text, 10);
        Millis unit = read_unit(&text);
        if (!unit || count > (LONGEST - total) / unit)
            return false;
        total += count * unit;
    } while (*text);
    *duration = total;
    return true;
}

void duration_add(Buf *out, Millis duration)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(units) && (duration ? duration : SECOND) % units[i].size != 0)
        i++;
    buf_add_int(out, duration / units[i].size);
    buf_add(out, units[i].suffix);
}

void duration_add_words(Buf *out, Millis duration)
{
    size_t i = 0;
    while (units[i].size > SECOND && duration < 2 * units[i].size)
        i++;
    int64_t count = (duration + units[i].size - 1) / units[i].size;
    buf_add_int(out, count);
    buf_format(out, " %s%s", units[i].word, count == 1 ? "" : "s");
}

bool rate_parse(const char *text, Rate *rate)
{
    if (!isdigit((unsigned char)*text))
        return false;
    Rate read = {.count = strtoll(text, (char **)&text, 10)};
    text += strspn(text, " ");
    if (*text++ != '/' || read.count < 1 || read.count > MOST_IN_A_PERIOD)
        return false;
    text += strspn(text, " ");
    if (!duration_parse(text, &read.period)) {
        read.period = read_unit(&text);
        if (*text)
            return false;
    }
    if (read.period == 0)
        return false;
    *rate = read;
    return true;
}

static int64_t micros_for(Rate rate, int64_t amount)
{
    return (int64_t)((double)amount * (double)rate.period * 1000 / (double)rate.count);
}

Allowance rate_spend(Rate rate, Allowance allowance, int64_t amount, Millis now)
{
    return max_int(allowance, now * 1000) + micros_for(rate, amount);
}

Millis rate_wait(Rate rate, int64_t burst, Allowance allowance, int64_t amount, Millis now)
{
    /* More than a burst could never be saved up, so it passes once the allowance is full. */
    int64_t over = rate_spend(rate, allowance, min_int(amount, burst), now) - now * 1000 -
                   micros_for(rate, burst);
    return over > 0 ? (over + 999) / 1000 : 0;
}
