/* Who is kept out. Bans are records; a copy of each stays in memory, so no login waits for one. */
#ifndef LOAM_SERVER_BANS_H
#define LOAM_SERVER_BANS_H

#include "staff.h"

extern const Schema ban_schema;

/* It is of an account, or else of a range. */
typedef struct {
    ObjectId record, account;
    AddressRange range;
    char *name, *author, *reason;
    int64_t until;
} Ban;

struct Bans {
    ARRAY(Ban) all; /* Oldest first. Some may have lapsed. */
};

/* After persist_load, before the first commit. */
bool bans_open(Server *server, Buf *error);
void bans_close(Server *server);

/* Sets a ban's account or range from a name or an address. False if it is neither. */
bool ban_aim(const Server *server, const char *name, Ban *ban);
bool bans_are_alike(const Ban *a, const Ban *b);
/* Appends "banned for 2 days: cheating". */
void ban_add_terms(Buf *out, const Ban *ban);

/* Outside a transaction: saves a copy, and puts out all whom it covers. Returns how many. */
size_t bans_add(Server *server, Ban ban);
/* Ends the one at this index at once, and goes on as staff_delete_record. */
void bans_remove(Server *server, size_t index, Deleted *done, void *context);

/* Whether a session may enter with its account, or without one; if not, appends why. */
bool bans_admit(const Session *session, Buf *why);

#endif
