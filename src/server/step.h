/* What sessions ask of the world. It is done at once, except under --step, where the world ticks
 * only when a client says so and everything waits for that, in order. */
#ifndef LOAM_SERVER_STEP_H
#define LOAM_SERVER_STEP_H

#include "internal.h"

typedef struct {
    enum { ORDER_JOIN, ORDER_LOSE_LINK, ORDER_LINE, ORDER_TEXT, ORDER_COMMAND } kind;
    ObjectId hero; /* For a lost link. The others are for the session's own. */
    int64_t seq;
    const char *text; /* Both borrowed. */
    Value args;
    bool typed; /* A command that came as a line, and is answered in words. */
} Order;

void order_give(Session *session, Order order);

Steps *steps_new(void);
/* Accepts NULL. */
void steps_free(Steps *steps);
/* The session waits, and is then told "stepped". */
void steps_ask(Session *session, int64_t ticks);
/* Runs some of the ticks that were asked for, and returns whether more could run at once. */
bool steps_run(Server *server);
/* A join that had to wait for its record is over. */
void steps_resume(Server *server);
/* How many more players there will be after what is waiting, not counting this one's account. */
int64_t steps_count_coming(const Server *server, const Session *session);

#endif
