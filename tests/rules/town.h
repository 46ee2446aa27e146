/* A small world of areas, for trying rules in.
 *
 *     gate -north- yard -east, through a closed door- shed
 *                   '-north- lane -north- field -north- hill
 *
 * A guard stands at the gate, where players begin, and a bell and a chest lie there. */
#ifndef TESTS_RULES_TOWN_H
#define TESTS_RULES_TOWN_H

#include "play.h"

/* Takes what stands within <q:rules>, with each ` for a ". It begins on line 1. */
Play *town_new(const char *rules);
void town_restart(Play *play, const char *rules);
/* What `loam check` would say of those rules: a line for each warning and error, with no folder. */
const char *town_faults(const char *rules);
/* The failures at run time so far, a line each. */
const char *town_errors(const Play *play);

/* With each ` as ". */
const char *with_quotes(const char *text);
/* A list of texts, a line each. Takes the list. */
const char *lines_of(Value list);
/* Frees the faults. */
const char *fault_lines(Faults *faults);

#endif
