/* A small world to fight in, and short ways to set up and read its people. */
#ifndef TESTS_COMBAT_RING_H
#define TESTS_COMBAT_RING_H

#include "play.h"

#include "loam/game/body.h"
#include "loam/game/combat.h"

/* West to east: yard (where all begin), lane, field, ridge, hill, peak, far. North of the yard is a
 * chapel that is peaceful, warded and without magic; south, an arena; below it, a pit with no way
 * out. A sword, a shield and a helm lie in the yard. `mobs` and `spawns` are the insides of those
 * sections, and `more` is "" or further sections, each after a comma. */
Play *ring_with(const char *mobs, const char *spawns, const char *more);
/* With one mob, "dummy", which has these fields besides its name. */
Play *ring_new(const char *fields, const char *room);

/* The oldest in the game with this id, or NULL. */
Object *ring_mob(Play *play, const char *id);
/* The id of the room that it is in. */
const char *ring_room(const Object *who);
void ring_set(Play *play, Object *object, FieldId field, int64_t number);
/* Takes it there with no step, as a spell would. */
void ring_put(Play *play, Object *who, const char *room);
/* Sets its level, teaches it every circle and style, and fills its vitals. */
void ring_master(Seat *seat, int64_t level);
/* Types a line, and waits out its roundtime. Returns what the line itself answered. */
const char *ring_do(Seat *seat, const char *line);
/* Repeats a line, with full vitals, until it answers with these words. */
const char *ring_until(Seat *seat, const char *line, const char *part);
/* Waits until the seat reads these words, and returns the screen of that tick. */
const char *ring_await(Seat *seat, const char *part, Millis longest);

#define is_in(who, room) ck_assert_str_eq(ring_room(who), room)
#define has(who, field, number) ck_assert_int_eq(object_int(who, field), number)

#endif
