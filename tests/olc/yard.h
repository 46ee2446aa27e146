/* A small world with the editors on. Ana is an admin, Bo and Di are builders, and Cy a player. */
#ifndef TESTS_OLC_YARD_H
#define TESTS_OLC_YARD_H

#include "play.h"

#include "loam/olc.h"

typedef struct {
    Play *play;
    Olc *olc;
    Seat *ana, *bo, *cy, *di;
    json_t *files; /* By area: what its file would be, with each edit's steps applied to it. */
} Yard;

Yard *yard_new(void);
/* As `loam fmt` would write the area, and as its file would be. NULL for none. */
const char *yard_formatted(const Yard *yard, const char *area);
const char *yard_file(const Yard *yard, const char *area);
/* The area's rules as the game has them, and as its file would. Empty for none. */
const char *yard_rules(const Yard *yard, const char *area);
const char *yard_rule_file(const Yard *yard, const char *area);
/* Types each line, and returns the reply to the last. */
const char *yard_type(Seat *seat, const char *lines);
/* Saves what the lines have typed into the editor of rules, which must take it. */
#define saves(seat, lines) assert_saved(yard_type(seat, lines "\n/s"))
void assert_saved(const char *reply);
void yard_free(Yard *yard);

#endif
