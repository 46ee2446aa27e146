/* A client's display: the state that it puts together from GMCP alone, in a game with no sockets.
 */
#ifndef TESTS_GMCP_HUD_H
#define TESTS_GMCP_HUD_H

#include "play.h"

#include "loam/gmcp.h"

/* As ck_assert_msg, which is too slow here: it writes to a file even when it passes. */
#define insist(truth, ...) ((truth) ? (void)0 : ck_abort_msg(__VA_ARGS__))

typedef struct {
    const char *name;
    Seat *seat;
    GmcpClient client;
    json_t *last;    /* By name: the body of the last such message. */
    json_t *lists;   /* "players", "room", "inv", "affects" and "slots", each by key. */
    json_t *commit;  /* The messages of this commit, to catch a repeat. */
    int64_t told_at; /* The tick of the last UL.Timers. */
    Buf heard;       /* "Name body\n" for each since the last command, with ' for ". */
} Hud;

/* Boots a world with something of everything. There is one at a time. */
Play *manor_new(void);
void manor_free(Play *play);

Hud *hud_join(Play *play, const char *name, Role role);
/* These first clear what all have heard, and return what this one then hears. */
const char *hud_type(Hud *hud, const char *line);
const char *hud_send(Hud *hud, const char *name, const char *body);
const char *hud_wait(Hud *hud, Millis time);
const char *hud_heard(const Hud *hud);

/* Fails unless the display agrees with the store. `when` is for the message. */
void hud_check(const Hud *hud, const char *when);

#endif
