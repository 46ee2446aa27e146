/* Where a character looks out over a wilderness from, and whom it sees there. */
#ifndef LOAM_GAME_WILD_SIGHT_H
#define LOAM_GAME_WILD_SIGHT_H

#include "loam/game.h"
#include "loam/world/wilds.h"

/* Someone on another tile. */
typedef struct {
    const Object *who;
    int32_t east, north;
} Afar;

typedef ARRAY(Afar) Afars;

/* The tile that it looks out from; nowhere in a room that is at no tile, or is zoomed in. */
Spot wild_outlook(const Game *game, const Object *viewer);
/* Appends one for each tile in view that has anyone to be seen, in no lasting order. */
void wild_find_figures(Game *game, const Vista *vista, const Object *viewer, Afars *found);

#endif
