/* A ticket comes in once. Those that have are journaled, so that a restart forgets none. */
#ifndef LOAM_SERVER_SPENT_TICKETS_H
#define LOAM_SERVER_SPENT_TICKETS_H

#include "loam/store.h"

extern const Schema spent_ticket_schema;

/* Outside a transaction. False if it was spent before. The times are Unix seconds. */
bool ticket_spend(Store *store, const char *nonce, int64_t expires, int64_t now);

#endif
