/* A rate that is counted apart for each of many keys. A full allowance is the rate's count. */
#ifndef LOAM_SERVER_TALLY_H
#define LOAM_SERVER_TALLY_H

#include "internal.h"

/* How long until the key may have one more; 0 means now. */
Millis tally_wait(const Tally *tally, uint64_t key, Rate rate, Millis now);
/* -1 gives one back. */
void tally_spend(Tally *tally, uint64_t key, Rate rate, int64_t amount, Millis now);
void tally_free(Tally *tally);

#endif
