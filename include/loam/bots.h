/* A load generator: bots that play a server on 127.0.0.1, over telnet or the JSON protocol, and
 * what that costs the server. docs/bots.md describes its profiles and its figures. */
#ifndef LOAM_BOTS_H
#define LOAM_BOTS_H

#include "loam/base/duration.h"

#include <signal.h>

enum { MOST_BOTS = 100000, MOST_BEASTS = 200000, SMALLEST_FIELD = 16, LARGEST_FIELD = 4096 };

/* A rule world that is made for bots: a square field with scattered walls. */
typedef struct {
    int64_t size;
    int64_t beasts;     /* They wander, and chase a hero who comes near. */
    int64_t far_beasts; /* More of them, on a part of the map that no hero can come near. */
} Field;

/* Writes field.q and field.tmx into a folder, where neither may exist yet. */
bool field_write(Field field, const char *folder, Buf *error);

typedef struct {
    /* Without a port, each count of players gets a new server: on `world`, or else on the field. */
    int port;
    bool web;    /* The bots speak the JSON protocol, and not telnet. */
    int64_t pid; /* Of the server at that port, or 0. */
    const char *world;
    Field field;
    ARRAY(char *) settings; /* Each is KEY=VALUE, for a new server. */

    const char *profile; /* A file, or NULL. */
    const char *secret;  /* With it, bots say hello with tickets. */
    bool gmcp, mccp2;
    bool tls,
        page; /* For a running server. With `page`, the text game is played at its web port. */
    int64_t logins; /* How many at a time. */
    ARRAY(int64_t) players;
    ARRAY(Millis) paces; /* From one command of a bot to its next. 0 is as soon as answered. */
    Millis duration;
} BotsPlan;

/* Of one count of players at one pace. A figure that was not measured is negative. */
typedef struct {
    int64_t bots, sent, answered, refused, timeouts, disconnects;
    Millis pace;
    double per_second, p50_ms, p99_ms, max_ms;
    double bytes_per_command, kilobytes_per_second;
    double cpu_us_per_command, cpu_share, rss_mb;
    /* What the server itself says. */
    double beasts, tick_p50_ms, tick_p99_ms, tick_max_ms, loop_p50_ms, loop_p99_ms;
} BotsFigures;

typedef void BotsReport(void *context, const BotsFigures *figures);

/* Plays each count of players at each pace. It fails if no bot can play, or once *stop is set. */
bool bots_run(const BotsPlan *plan, BotsReport *report, void *context,
              const volatile sig_atomic_t *stop, Buf *error);

#endif
