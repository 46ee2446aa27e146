/* The running game: the wiring of the loop, the game, the journal and the players' sessions. */
#ifndef LOAM_SERVER_H
#define LOAM_SERVER_H

#include "loam/mind.h"
#include "loam/server/replay.h"

#include <signal.h>

typedef struct Server Server;

/* How a program that a reboot runs knows its part: it is REBOOT_TRIAL, or a descriptor. */
#define REBOOT_VARIABLE "LOAM_REBOOT"
#define REBOOT_TRIAL "trial"

typedef struct {
    const char *world, *data;
    const char *lib;      /* The folder of what ships with the program, or NULL. */
    const char *program;  /* What a reboot runs, */
    char *const *words;   /* and with which command line. */
    int handover;         /* The descriptor that a reboot has left, or 0. */
    const char *record;   /* The file to record into, or NULL. */
    const char *secret;   /* What tickets are signed with, or NULL. */
    MindAccess minds;     /* Its base_url is NULL for no language model. */
    int64_t digest_every; /* In ticks. */
    Millis stats_every;   /* 0 for never. */
    bool fresh_world, bench, step, no_minds;
} ServerOptions;

/* Takes the core, loads the saved world into it and listens. Borrows the rest. */
Server *server_open(Core *core, const Settings *settings, ServerOptions options, Buf *error);
/* For a reboot's trial: takes the core, and does all that server_open does but listen, on a copy of
 * the data. Appends the line that the running server waits for, or what is wrong. */
bool server_try(Core *core, const Settings *settings, ServerOptions options, Buf *verdict);
/* Appends ", telnet 127.0.0.1:4000" for each port that it has. */
void server_add_ports(Buf *out, const Server *server);
/* Returns when *stop is set, or an admin asks. A reboot replaces the process, and never returns. */
void server_run(Server *server, const volatile sig_atomic_t *stop);
/* Tells the players, checkpoints and frees. False if the checkpoint failed. */
bool server_close(Server *server, Buf *error);

/* Whether the words are a request, and if not why. */
bool server_check_request(char *const *words, size_t count, Buf *why);
void server_add_request_help(Buf *out);
/* Sends a request, such as {"grant", "Ana", "admin"}, to the server that runs on a data folder,
 * and waits for its answer. Appends that, or why there is none. */
bool server_ask(const char *data, char *const *words, size_t count, Buf *answer);

#endif
