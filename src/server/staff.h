/* What staff ask for that lies outside the world: kicks, bans, new names, and reading records. */
#ifndef LOAM_SERVER_STAFF_H
#define LOAM_SERVER_STAFF_H

#include "internal.h"

#include "loam/game/comfort.h"

/* Whoever can reach the admin socket outranks every account. */
enum { RANK_OF_CONSOLE = ROLE_ADMIN + 1 };

typedef struct {
    const char *name; /* For the log, and as a ban's author. */
    int rank;         /* A Role, or RANK_OF_CONSOLE. */
    ObjectId account; /* Or 0. */
    /* Called once, now or later, with no transaction open. What was done is committed by then. */
    void (*answer)(void *context, bool done, const char *text);
    void *context;
} Asker;

/* Outside a transaction. It copies the texts. */
void staff_request(Server *server, Asker asker, StaffRequest request);

/* The store's listener: notes what commands ask for. */
void staff_on_commit(void *context, const ChangeSet *changes);
/* After a line: begins what it asked for. Its session's input and prompt wait for the answer. */
void staff_begin_requests(Server *server);

/* Whether bans and the lock let a session enter with its account, or make one; if not, appends
 * why. */
bool staff_admit(const Session *session, Buf *why);

/* ---- For the files behind this header ---- */

/* Outside a transaction: the character leaves the game, and its connection is told why and closed.
 */
void staff_put_out(Server *server, Object *character, const char *why);
/* `done` may be NULL, and is called later. */
typedef void Deleted(void *context, bool deleted);
void staff_delete_record(Server *server, ObjectId id, Deleted *done, void *context);

/* A row may have been written by hand, so its text is cleaned. */
void row_add_text(Buf *out, const json_t *row, const char *column);
int64_t row_int(const json_t *row, const char *column);

struct Errand {
    Server *server;
    Asker asker;
    StaffRequest request;
    Object *account; /* The subject's, held until the answer. */
    void (*then)(Errand *errand);
    ObjectId subject; /* A character. */
    Buf text;         /* The answer so far. */
};

/* Adds to the answer, gives it, and frees the errand. */
PRINTF_LIKE(3, 4) void errand_finish(Errand *errand, bool done, const char *format, ...);

void errand_kick(Errand *errand);
void errand_ban(Errand *errand);
void errand_unban(Errand *errand);
void errand_rename(Errand *errand);
void errand_sanction(Errand *errand);
void errand_list_bans(Errand *errand);
void errand_read(Errand *errand);
void errand_close_report(Errand *errand);

#endif
