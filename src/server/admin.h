/* The admin socket, DATA/admin.sock. A request is a line of JSON: a list of words. The answer is
 * "ok" or "error", a newline, some text and a NUL, and then the socket closes. */
#ifndef LOAM_SERVER_ADMIN_H
#define LOAM_SERVER_ADMIN_H

#include "internal.h"

typedef struct AdminCall AdminCall;

/* Call it with the data folder's lock held. `state` is NULL, or what was handed over. */
Admin *admin_open(Server *server, const json_t *state, Buf *error);
/* Keeps its sockets open through an exec. A call that is running is the reboot's own. */
json_t *admin_hand_over(Admin *admin);
/* The calls that have been read, and whose answers have not left. */
size_t admin_count_running(const Admin *admin);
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
void admin_run(Server *server, AdminCall *call, const json_t *list);

/* It lasts only until the function that is given it returns. */
typedef struct {
    const char *const *words;
    size_t count;
    const char *line; /* The words, with spaces between. */
} Request;

/* Its line, from this word on. */
const char *request_from(const Request *request, size_t index);

void request_role(Server *server, AdminCall *call, const Request *request);
void request_password(Server *server, AdminCall *call, const Request *request);
void request_export(Server *server, AdminCall *call, const Request *request);
void request_erase(Server *server, AdminCall *call, const Request *request);

#endif
