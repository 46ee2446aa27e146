/* What the server does by the clock: backups, the log's rotation, and a shutdown that was
 * announced. */
#ifndef LOAM_SERVER_SCHEDULE_H
#define LOAM_SERVER_SCHEDULE_H

#include "internal.h"

bool schedule_open(Server *server, Buf *error);
/* Waits for a backup that is being made. */
void schedule_close(Server *server);
/* With the chores. */
void schedule_tick(Server *server);
bool schedule_is_backing_up(const Server *server);

#define SHUTDOWN_USAGE "DELAY [REASON] | cancel"

/* Takes "now", "5m New areas" or "cancel", and appends the answer or what is wrong. */
bool schedule_shutdown(Server *server, const char *words, Buf *answer);

#endif
