/* A rule world under --step, with players over real WebSockets and a harness that steps it.
 *
 *     Table *table = table_open(.world = "yard.q");
 *     Seat *ana = table_join(table, "ana");
 *     assert_done(ana, "step", "{'dir':'north'}");
 *     assert_json(seat_sees(ana, "world/hero:ana/at"), "{'x':2,'y':2}");
 *     table_close(table);
 *
 * JSON in texts has ' for ". A path leads into JSON by keys and indexes, parted by slashes. */
#ifndef TESTS_TABLE_H
#define TESTS_TABLE_H

#include "server.h"
#include "test.h"
#include "web_client.h"

typedef struct Table Table;

/* It keeps its views as a game would, and fails the test on a delta that makes no sense. */
typedef struct {
    Table *table;
    WebClient *web;
    int64_t seq;
    json_t *welcome, *frame; /* The last tick's. */
    json_t *views;           /* By name, then by id. */
    json_t *events;          /* Not yet taken. */
    json_t *answers;         /* By seq: "" or the reason of a refusal. */
} Seat;

struct Table {
    Loam *loam;
    WebClient *control;
    int64_t tick;
    ARRAY(Seat *) seats;
};

/* Takes the fields of LoamOptions. */
#define table_open(...) table_open_with((LoamOptions){__VA_ARGS__})
Table *table_open_with(LoamOptions options);
/* Like loam_stop and loam_kill. */
const char *table_close(Table *table);
const char *table_kill(Table *table);

/* Says hello with these members, such as "'name':'ana'", and takes no step. */
Seat *table_hello(Table *table, const char *members);
/* A guest's hello, and one step. */
Seat *table_join(Table *table, const char *name);
/* All that the players have sent arrives first, and they read every frame. */
void table_step(Table *table, int64_t ticks);
json_t *table_peek(Table *table, const char *path);

/* Closes its connection, waits until the server has noticed, and takes no step. */
void seat_leave(Seat *seat);
/* For one that the server has closed. Returns the reason that it was given. */
const char *seat_wait_error(Seat *seat);
/* Returns its seq. */
int64_t seat_send(Seat *seat, const char *name, const char *args);
/* "" for an ack, or the reason of a refusal. */
const char *seat_answer(const Seat *seat, int64_t seq);
/* Sends, takes one step, and returns the answer. */
const char *seat_do(Seat *seat, const char *name, const char *args);
#define assert_done(seat, name, args) assert_answer(seat_do(seat, name, args), "")
#define assert_refused(seat, name, args, reason) assert_answer(seat_do(seat, name, args), reason)
#define assert_answer(answer, expected) ck_assert_str_eq(answer, expected)
/* The path begins with a view's name. */
json_t *seat_sees(const Seat *seat, const char *path);
/* The events since the last call, as a list; with a name, only those that have it. */
json_t *seat_events(Seat *seat, const char *name);

/* NULL if there is nothing there. */
json_t *json_at(json_t *json, const char *path);
/* Fails the test unless it is a whole number. */
int64_t int_of(const json_t *json);
const char *text_of(const json_t *json);
/* The keys of an object, sorted and parted by spaces. */
const char *keys_of(json_t *json);
#define assert_json(json, expected) test_assert_json(json, expected, __FILE__, __LINE__)
void test_assert_json(const json_t *json, const char *expected, const char *file, int line);

#endif
