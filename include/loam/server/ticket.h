/* Tickets, with which a site that knows the passwords lets its accounts into a world.
 * docs/tickets.md has the format. Times are Unix seconds. */
#ifndef LOAM_SERVER_TICKET_H
#define LOAM_SERVER_TICKET_H

#include "loam/base/buf.h"

#define TICKET_SECRET_VARIABLE "LOAM_WORLD_SECRET"

enum { TICKET_SECONDS = 60 };

/* Each text is one clean line, and not empty. */
typedef struct {
    char account[255 + 1], name[64 + 1], nonce[64 + 1];
    int64_t expires;
} Ticket;

/* Appends a new ticket, or else what is wrong with the account, the name or the secret. */
bool ticket_issue(const char *account, const char *name, const char *secret, int64_t now, Buf *out);
/* Checks all but whether its nonce has been seen before. `why` is a sentence for the player. */
bool ticket_read(const char *ticket, const char *secret, int64_t now, Ticket *out, Buf *why);

#endif
