/* Real clients, each in a pseudo-terminal, typed at as a player would. */
#ifndef TESTS_TERMINAL_H
#define TESTS_TERMINAL_H

#include "server.h"

/* A way through a world from its start to an item, and on from there. */
typedef struct {
    const char *world, *start;
    const char *const *steps_to_item; /* May be NULL. */
    const char *keyword, *item;
    const char *const *steps_onward;
    const char *destination;
} Tour;

/* Two characters, one made in TinTin++ and one in telnet, take the tour, talk and pass the item.
 * The server is killed, and each then finds its place and its things with the other client. */
void terminals_take_tour(const char *program, Tour tour);
/* TinTin++ reads the script and connects. `dialogue` has lines to type, each followed by what it
 * must bring. Returns all that was shown, as one line. */
const char *terminals_play_with_script(const Loam *loam, const char *script,
                                       const char *const *dialogue);

#endif
