/* The running game: the wiring of the loop, the game, the journal and the players' sessions. */
#ifndef LOAM_SERVER_H
#define LOAM_SERVER_H

#include "loam/game.h"

#include <signal.h>

typedef struct Server Server;

/* A game with its templates and no objects. After an error it is fit only to be counted and
 * freed. `lib` is the folder of what ships with the program, and may be NULL. */
Game *server_read_world(const Settings *settings, const char *folder, const char *lib,
                        Faults *faults);

/* Counts of templates, without those of the base area. */
typedef struct {
    int64_t areas, rooms, exits, mobs, items, spawns;
} WorldSize;

WorldSize server_measure_world(const Game *game);

typedef struct {
    const char *data;
    bool fresh_world, bench;
} ServerOptions;

/* Takes the game, loads the saved world into it and listens. Borrows the settings. */
Server *server_open(Game *game, const Settings *settings, ServerOptions options, Buf *error);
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
