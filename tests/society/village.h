/* The small world that these tests share. */
#ifndef TESTS_SOCIETY_VILLAGE_H
#define TESTS_SOCIETY_VILLAGE_H

#include "play.h"

#include "loam/game/body.h"
#include "loam/game/comfort.h"
#include "loam/game/society.h"

typedef struct {
    Play *play;
    Seat *ana, *bo, *cy;
} Village;

extern const char village_area[];

/* With Ana, Bo and Cy on the green, free of the talk limits. */
Village village_new(void);
/* Another character of the same account. */
Seat *join_as_twin(Seat *first, const char *name);

/* Each in a transaction of its own. `put` takes the value. */
void put(Seat *seat, FieldId field, Value value);
void give_gold(Seat *seat, int64_t amount);
void give_item(Seat *seat, const char *id, int64_t count);
/* A mob is made beside it, and hooks hear that it has killed it. */
void slay(Seat *seat, const char *id);

#endif
