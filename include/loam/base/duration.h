/* Durations and rates as people write them, in milliseconds. */
#ifndef LOAM_BASE_DURATION_H
#define LOAM_BASE_DURATION_H

#include "loam/base/buf.h"

typedef int64_t Millis;

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* So many in so long. */
typedef struct {
    int64_t count;
    Millis period;
} Rate;

/* Reads 500ms, 2s, 5m, 1h, 3d or a sum such as 1h30m, up to ten years. */
bool duration_parse(const char *text, Millis *duration);
/* Appends it in the largest unit that is exact, as duration_parse reads it. */
void duration_add(Buf *out, Millis duration);
/* Appends it for a player, rounded up: "3 minutes". */
void duration_add_words(Buf *out, Millis duration);

/* Reads 8/s, 1/3s or 30/m. */
bool rate_parse(const char *text, Rate *rate);

/* What a rate has allowed so far, as the microsecond at which all of it will be paid back.
 * Zero is a full allowance. */
typedef int64_t Allowance;

/* How long until `amount` is allowed; 0 means now. A full allowance holds `burst`. */
Millis rate_wait(Rate rate, int64_t burst, Allowance allowance, int64_t amount, Millis now);
/* The allowance after `amount` is used. */
Allowance rate_spend(Rate rate, Allowance allowance, int64_t amount, Millis now);

#endif
