/* The admin socket, DATA/admin.sock. A request is a line of JSON: a list of words. The answer is
 * "ok" or "error", a newline and some text, and then the socket closes. */
#ifndef LOAM_SERVER_ADMIN_H
#define LOAM_SERVER_ADMIN_H

#include "internal.h"

typedef struct AdminCall AdminCall;

/* Call it with the data folder's lock held. */
Admin *admin_open(Server *server, const char *data, Buf *error);
/* Sends the answers that are ready. Those that promise a change wait until `durable`. */
void admin_flush(Admin *admin, bool durable);
/* Takes no more requests. Call it before the lock is let go. */
void admin_stop_listening(Admin *admin);
/* Answers those who wait for the shutdown, with NULL or with why it failed. Accepts NULL. */
void admin_close(Admin *admin, const char *failure);

/* For the requests. Each call gets one answer, now or later; `shutdown` leaves it to admin_close.
 */
typedef enum { ANSWER_ERROR, ANSWER_OK, ANSWER_OK_ONCE_SAVED } AnswerKind;
PRINTF_LIKE(3, 4) void admin_answer(AdminCall *call, AnswerKind kind, const char *format, ...);
void admin_run(Server *server, AdminCall *call, const json_t *words);

#endif
