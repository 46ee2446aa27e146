#ifndef LOAM_GAME_WILD_VIEW_H
#define LOAM_GAME_WILD_VIEW_H

#include "loam/game/wild.h"
#include "loam/game/wild_sight.h"

unsigned wild_picture_options(const Object *viewer);

/* For staff whose minimap is "marks": marks regions, paths and encounters. */
void wild_mark_workings(Picture *picture, const Object *viewer, Spot middle, int32_t across,
                        int32_t down);

TimerHandler wild_on_sky_watch;
Hook wild_hear_before, wild_hear_after;

#endif
