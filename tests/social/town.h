/* A small world with five players, Ana to Ed, who each have 100 gold. On tiles it has the kinds of
 * a rule world; in rooms, those of the text game. The rooms are a street, r0 to r9, with a closed
 * door from r0 north to a cellar. */
#ifndef TESTS_SOCIAL_TOWN_H
#define TESTS_SOCIAL_TOWN_H

#include "test.h"

#include "loam/game.h"
#include "loam/world/ledger.h"
#include "loam/world/move.h"
#include "loam/world/social.h"

typedef enum { ON_TILES, IN_ROOMS } Ground;

enum { TOWN_PLAYERS = 5 };

typedef struct {
    Settings *settings;
    Game *game; /* Only in rooms. */
    Store *store;
    World *world;
    Template *area;
    Good gold, sword, fur;
    union {
        Object *players[TOWN_PLAYERS];
        struct {
            Object *ana, *bo, *cy, *di, *ed;
        };
    };
    Buf why, outcome;
} Town;

/* A transaction is always open. Parties hold three. */
Town *town_new(Ground ground);
/* On tiles, from rows of "." and "#" that each end in a newline. The zone "pen" is the two tiles
 * from 1,0 eastwards. */
Town *town_new_on(const char *rows);
void town_free(Town *town);
/* A new player, at the west end. */
Object *town_join(Town *town, const char *name);
/* So many tiles or rooms from the west end, up to 9. */
void town_put(Town *town, Object *player, int east);
void town_give(Town *town, Object *player, Good good, int64_t amount);
/* Commits what was set up, and lets time pass. */
void town_wait(Town *town, Millis duration);

/* Ends the transaction as a command would. Returns "refused: REASON", or the news with a line for
 * each hearer, as `Ana chat {'channel':...}`. It lasts until the next call. */
const char *town_settle(Town *town, bool done);
/* The same for the news of one hearer alone, as `chat {...}`, from the last town_settle. */
const char *town_heard(const Town *town, const char *name);
/* The names of all who heard something then, as "Ana Bo ". */
const char *town_hearers(const Town *town);

#define RUN(function, ...) town_settle(town, function(town->world, __VA_ARGS__, &town->why))
#define MUST(...) assert_lacks(RUN(__VA_ARGS__), "refused")

/* From JSON with ' for ". The caller releases it. */
Value town_new_value(const char *json);

#endif
