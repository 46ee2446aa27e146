#include "tally.h"

enum { SMALLEST_SWEEP = 64 };

Millis tally_wait(const Tally *tally, uint64_t key, Rate rate, Millis now)
{
    const Allowance *allowance = map_get_id(&tally->entries, key);
    return allowance ? rate_wait(rate, rate.count, *allowance, 1, now) : 0;
}

static void forget_the_full(Tally *tally, Millis now)
{
    Map kept = {0};
    map_each (entry, &tally->entries) {
        if (*(Allowance *)entry->value > now * 1000)
            map_put_id(&kept, entry->id, entry->value);
        else
            free(entry->value);
    }
    map_free(&tally->entries);
    *tally = (Tally){kept, kept.count};
}

void tally_spend(Tally *tally, uint64_t key, Rate rate, int64_t amount, Millis now)
{
    if (tally->entries.count > 2 * tally->count_after_sweep + SMALLEST_SWEEP)
        forget_the_full(tally, now);
    Allowance *allowance = map_get_id(&tally->entries, key);
    if (!allowance)
        map_put_id(&tally->entries, key, allowance = mem_new(sizeof *allowance));
    *allowance = rate_spend(rate, *allowance, amount, now);
}

void tally_free(Tally *tally)
{
    map_each (entry, &tally->entries)
        free(entry->value);
    map_free(&tally->entries);
}
