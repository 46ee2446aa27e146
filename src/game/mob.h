/* What mobs' brains are made of. Distances are in units: nothing within a room or a tile, 50 for a
 * tile and 200 for an exit. */
#ifndef LOAM_GAME_MOB_H
#define LOAM_GAME_MOB_H

#include "fight.h"

enum { TILE_UNITS = 50, EXIT_UNITS = 200, SIGHT_UNITS = 100, FARTHEST_UNITS = 1000 };

/* ---- Ways (mob_ways.c) ---- */

/* Between two rooms; -1 if it is more than `most`. */
int64_t units_between(Game *game, Object *room, Object *other_room, int64_t most);
/* Fills an empty list with players (NEAR_RECORDS) or mobs (NEAR_OTHERS) around a room, in a lasting
 * order. */
void find_within(Game *game, Object *room, int64_t units, unsigned which, Objects *found);
/* Whether one could run through it without looking: it is plain to see, open and safe. */
bool is_way_out(Game *game, const Object *mover, const Exit *exit);

/* Each takes at most one step, and says whether it did. */
bool mob_pursue(Game *game, Object *mob, Object *quarry);
bool mob_retreat(Game *game, Object *mob, Object *foe);
bool mob_stray(Game *game, Object *mob);
/* Towards where it was when a fight drew it away. */
bool mob_return(Game *game, Object *mob);

/* ---- Hate (mob_hate.c) ---- */

/* Puts it on the list if it is not there, and keeps the mob's anger fresh. */
void hate_add(Game *game, Object *mob, Object *hated, int64_t amount);
void hate_drop(Game *game, Object *mob, const Object *hated);
/* Drops those who are gone or out of all reach, and everyone after a minute of peace. */
void hate_prune(Game *game, Object *mob);
/* The most hated of those within reach who have under this percentage of their vitality. */
Object *hate_find(Game *game, Object *mob, int64_t units, int64_t under_percent);
/* A player that it would attack unprovoked. */
Object *mob_find_enemy(Game *game, Object *mob, int64_t units);
/* The one most hated by a friend that is within earshot. */
Object *mob_find_friends_foe(Game *game, Object *mob);

static inline bool mob_is_scared(const Object *fighter)
{
    return is_mob(fighter) && vitality_percent(fighter) < object_int(fighter, F_WIMPY);
}

/* ---- Brains (mob_brain.c) and habits (mob_habits.c) ---- */

void brain_wake(Game *game, Object *mob);
/* Wakes the mobs around a player that could have anything to do. */
void brains_notice(Game *game, Object *player);
/* Wakes a new mob if it could have anything to do and a player is near. */
void brain_begin(Game *game, Object *mob);
void brain_on_timer(void *context, Object *mob);
/* Tends a share of its wounds. */
void mob_regenerate(Game *game, Object *mob);
/* Whether a player is within reach. */
bool mob_has_company(Game *game, const Object *mob, int64_t units);

/* The dearest thing beside it that can be lifted, or else something cheap that was dropped. */
Object *mob_find_loose(const Object *mob, bool only_litter);
Object *mob_find_carrion(const Object *mob);
/* An aggressive mob beside it that is fighting a player in good standing. */
Object *mob_find_troublemaker(Game *game, const Object *mob);
void mob_devour(Game *game, Object *mob, Object *corpse);
void mob_steal(Game *game, Object *mob, Object *player);

/* Gives the rule language all of the above (mob_verbs.c). */
void mob_add_verbs(Game *game);

#endif
