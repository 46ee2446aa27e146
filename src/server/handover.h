/* What a hot reboot carries besides the saved game, as JSON that stays in memory: who is in the
 * world, the fields that are never saved, and the sessions. Later versions must go on reading it.
 */
#ifndef LOAM_SERVER_HANDOVER_H
#define LOAM_SERVER_HANDOVER_H

#include "internal.h"

enum { HANDOVER_FORMAT = 1 };

/* While the journal is open: stops the logins, and closes the sessions that cannot be carried. */
void handover_prepare(Server *server);
/* Once all is saved. The server is then fit only for an exec. */
json_t *handover_new(Server *server);

/* The new program calls these in order, and boots the world after the first. */
void handover_load_players(Server *server, const json_t *state);
void handover_set_fields(Server *server, const json_t *state);
void handover_resume_sessions(Server *server, const json_t *state);

#endif
