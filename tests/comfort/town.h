/* A small town for the tests of comforts and staff commands. */
#ifndef TESTS_COMFORT_TOWN_H
#define TESTS_COMFORT_TOWN_H

#include "play.h"

#include "loam/game/comfort.h"

/*          tower
 *            |
 *  crypt - north   hill      The square has a lamp, a bag, a gull, and a loft above.
 *            |    /          The crypt is dark and warded, the maze unmappable, and the way to
 *   maze - square - east + shop                                         the cache hidden.
 *            :
 *          cache
 */
Play *town_new(void);
Seat *town_join_staff(Play *play, const char *name, Role role);
const char *place_of_seat(const Seat *seat);

#endif
