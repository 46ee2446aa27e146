/* A small world, and ways to talk that others' doings cannot confuse. */
#ifndef TESTS_SERVER_FIXTURE_H
#define TESTS_SERVER_FIXTURE_H

#include "server.h"
#include "test.h"

/* Writes the area "farm", and returns its folder. It starts in the yard, which has a spade and a
 * sack. The barn is north, the maze east behind a gate, and the cellar below a hidden hatch. */
const char *farm(void);
/* Takes the fields of LoamOptions, of which `.limited = false` stands for none. */
#define start_farm(...) loam_start(.world = farm(), __VA_ARGS__)
#define SET(setting) "--set", setting

/* Defines a test for each build of the loop. Its body gets `program`. */
#define TEST_BOTH_LOOPS(name)                                                                      \
    static void name##_on(const char *program);                                                    \
    TEST(name)                                                                                     \
    {                                                                                              \
        name##_on(LOAM_ASAN);                                                                      \
    }                                                                                              \
    TEST(name##_with_plain_poll)                                                                   \
    {                                                                                              \
        name##_on(LOAM_POLL);                                                                      \
    }                                                                                              \
    static void name##_on(const char *program)

/* Both return the unread text up to the first prompt after `text`. */
const char *hear(Client *client, const char *text);
const char *ask(Client *client, const char *line, const char *text);
/* Returns all that a player has been sent by now, and has not read. */
const char *catch_up(Client *client);

int count_of(const char *text, const char *part);
const char *repeat(const char *text, int times);
void wait_for_stat(const Loam *loam, const char *name, int64_t value);
/* Runs sqlite3 on the database in test_path("data"), and returns what it printed. */
const char *sql(const char *statements);

#endif
