#ifndef LOAM_WORLD_INTERNAL_H
#define LOAM_WORLD_INTERNAL_H

#include "loam/world.h"

/* Brings the spawn's members and vacancies to its count, and no higher. */
void spawn_reconcile(World *world, Template *spawn);
void spawn_reset(World *world, Template *spawn, bool at_once);
/* Ends a thing's standing for its spawn, if it has one, and leaves a vacancy. */
void spawn_release(World *world, Object *member);
/* Whether an object has the tag of a spawn that would not make it as it is. */
bool spawn_is_stale(const World *world, const Object *member);
/* Removes a spawned thing. What players have put in it falls to the floor. */
void spawn_withdraw(World *world, Object *member);

void spawn_on_timer(void *world, Object *vacancy);
void reset_on_timer(void *world, Object *area);
void litter_on_timer(void *world, Object *litter);

#endif
