/* The fields and events that rules add to those of the world. */
#ifndef LOAM_RULES_FIELDS_H
#define LOAM_RULES_FIELDS_H

#include "loam/world.h"

enum { RULES_FIELDS_END = WORLD_FIELDS_END };

enum { RULES_EVENTS_END = WORLD_EVENTS_END };

#endif
