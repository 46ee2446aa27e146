/* The ledger counts what was made and spent of each currency, by source, so that what all hold
 * between them can be checked against it. */
#ifndef LOAM_WORLD_LEDGER_H
#define LOAM_WORLD_LEDGER_H

#include "loam/world.h"

/* A positive amount was made, and a negative one spent. */
void ledger_book(World *world, const char *currency, const char *source, int64_t amount);
/* All that was made, less all that was spent. */
int64_t ledger_balance(const World *world, const char *currency);
/* As {"gold":{"admin":{"made":500,"spent":0}}}. */
json_t *ledger_new_json(const World *world);

#endif
