/* The game's figures, for `loam admin stats` and --stats. */
#ifndef LOAM_SERVER_STATS_H
#define LOAM_SERVER_STATS_H

#include "internal.h"

/* With `every` above 0, the figures are logged that often. */
Stats *stats_new(Millis every, Millis now);
/* At the end of the turn in which a tick ran, which began at this microsecond. */
void stats_note_tick(Server *server, int64_t began);
/* The same for a turn in which commands ran. */
void stats_note_answers(Server *server, int64_t began);
void stats_log_if_due(Server *server);
/* The times of ticks are over the last minute's worth. */
/* The times are of the last ticks, as far as they are kept. */
json_t *stats_new_json(const Server *server, int64_t last_ticks);

#endif
