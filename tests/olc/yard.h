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
void yard_free(Yard *yard);

#endif
