/* The real program, under the sanitizers and on loopback, as a test drives it from outside.
 *
 *     Loam *loam = loam_start(.world = "areas", .args = WORDS("--set", "world.link_dead=1s"));
 *     Client *ana = loam_create(loam, "Ana", NULL);
 *     assert_has(client_command(ana, "say hi"), "You say");
 *     loam_stop(loam);
 */
#ifndef TESTS_SERVER_H
#define TESTS_SERVER_H

#include "client.h"
#include "program.h"

#include <jansson.h>

#define LOAM_ASAN "build/loam-asan"
#define LOAM_POLL "build/loam-poll"
#define TEST_PASSWORD "testpass1"

typedef struct {
    const char *program; /* LOAM_ASAN if NULL. */
    const char *world;   /* "areas" if NULL. */
    const char *data;    /* test_path("data") if NULL, so a second start finds what was saved. */
    const char *folder;  /* Where it runs. */
    /* Unless this is set, 127.0.0.1 is exempt from the limits. */
    bool limited;
    /* These follow, and so overrule, `--port 0 --web-port off` and the cheapest password hash. */
    const char *const *args;
} LoamOptions;

typedef struct {
    Program *program;
    const char *data;
    const char *ready;            /* The ready line, without its newline. */
    int port, web_port, tls_port; /* The first of each in that line, or 0. */
    ARRAY(Client *) clients;
} Loam;

/* Both take the fields of LoamOptions, at least one. The first waits until the server is ready;
 * the second until it has refused to start. */
#define loam_start(...) loam_start_with((LoamOptions){__VA_ARGS__})
#define loam_refusal(...) program_wait(loam_launch((LoamOptions){__VA_ARGS__}))
Loam *loam_start_with(LoamOptions options);
/* Does not wait. */
Program *loam_launch(LoamOptions options);

/* Both free its clients, and return its log. The first sends SIGTERM, unless the server has ended
 * already, and asserts an exit with 0. The second sends SIGKILL, and asserts that this ended it. */
const char *loam_stop(Loam *loam);
const char *loam_kill(Loam *loam);
/* For a server that is to end by itself, with this status. */
const char *loam_wait_exit(Loam *loam, int status);

const char *loam_log(const Loam *loam);
/* Waits until the whole log holds the text. */
void loam_wait_log(const Loam *loam, const char *text);

/* Any subcommand: loam_run("check", "areas"). */
#define loam_run(...) program_run(LOAM_ASAN, __VA_ARGS__)
#define loam_admin(loam, ...) loam_run("admin", "--data", (loam)->data, __VA_ARGS__)
/* A whole number from `loam admin stats`. */
int64_t loam_stat(const Loam *loam, const char *name);

/* These clients belong to the server's handle: end one early with loam_hang_up, never with
 * client_free. `options` may be NULL. */

/* It has read the banner and the first prompt. */
Client *loam_dial(Loam *loam, const ClientOptions *options);
/* Each logs in with TEST_PASSWORD, and reads up to the first prompt in the game. */
Client *loam_create(Loam *loam, const char *name, const ClientOptions *options);
Client *loam_connect(Loam *loam, const char *name, const ClientOptions *options);
void loam_hang_up(Loam *loam, Client *client);

#endif
