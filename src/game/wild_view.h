#ifndef LOAM_GAME_WILD_VIEW_H
#define LOAM_GAME_WILD_VIEW_H

#include "loam/game/wild.h"
#include "loam/world/wilds.h"

/* Someone on another tile. */
typedef struct {
    const Object *who;
    int32_t east, north;
} Afar;

typedef ARRAY(Afar) Afars;

/* The tile that it looks out from; nowhere in a room that is at no tile, or is zoomed in. */
Spot wild_outlook(const Game *game, const Object *viewer);
unsigned wild_picture_options(const Object *viewer);
/* Appends one for each tile in view that has anyone to be seen, in no lasting order. */
void wild_find_figures(Game *game, const Vista *vista, const Object *viewer, Afars *found);

/* For staff whose minimap is "marks": marks regions, paths and encounters. */
void wild_mark_workings(Picture *picture, const Object *viewer, Spot middle, int32_t across,
                        int32_t down);

TimerHandler wild_on_sky_watch;
Hook wild_hear_before, wild_hear_after;

#endif
