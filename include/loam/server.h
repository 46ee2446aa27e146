/* The running game: the wiring of the loop, the game, the journal and the players' sessions. */
#ifndef LOAM_SERVER_H
#define LOAM_SERVER_H

#include "loam/server/replay.h"

#include <signal.h>

typedef struct Server Server;

typedef struct {
    const char *data;
    const char *record;   /* The file to record into, or NULL. */
    const char *secret;   /* What tickets are signed with, or NULL. */
    int64_t digest_every; /* In ticks. */
    Millis stats_every;   /* 0 for never. */
    bool fresh_world, bench, step;
} ServerOptions;

/* Takes the core, loads the saved world into it and listens. Borrows the rest. */
Server *server_open(Core *core, const Settings *settings, ServerOptions options, Buf *error);
/* Appends ", telnet 127.0.0.1:4000" for each port that it has. */
void server_add_ports(Buf *out, const Server *server);
/* Returns when *stop is set, or an admin asks. */
void server_run(Server *server, const volatile sig_atomic_t *stop);
/* Tells the players, checkpoints and frees. False if the checkpoint failed. */
bool server_close(Server *server, Buf *error);

/* Sends a request, such as {"grant", "Ana", "admin"}, to the server that runs on a data folder,
 * and waits for its answer. Appends that, or why there is none. */
bool server_ask(const char *data, char *const *words, size_t count, Buf *answer);

#endif
