/* Resets are programs, and spawns are descriptions. The first reset of each area is run,
 * placing mobs and items as its server would; what then stands in the world becomes spawns.
 */
#ifndef LOAM_IMPORT_PLACED_H
#define LOAM_IMPORT_PLACED_H

#include "draft.h"

/* One mob or item that a reset has made. */
struct Placed {
    DraftRecord *record;
    int64_t limit;        /* The reset makes none while so many exist. 0 is no limit. */
    char slot[WORD_SIZE]; /* Empty unless it is worn. */
    const DraftRecord *room;
    Placed *holder;
    ARRAY(Placed *) contents;
    int64_t size; /* It and all within it. */
    bool removed;
};

/* The draft owns what these return. */
Placed *placed_in_room(Draft *draft, DraftArea *area, const DraftRecord *room, DraftRecord *record,
                       int64_t limit);
/* NULL, and reported, if a spawn could not hold that much. */
Placed *placed_in_holder(Draft *draft, Origin origin, Placed *holder, DraftRecord *item,
                         int64_t limit);
/* Takes it out of its room again, with its contents. */
void placed_remove(Placed *placed);
void placed_free(Placed *placed);

/* After draft_convert: the area's list of spawns, in which those alike are one with a count. */
json_t *placed_spawns_new(const DraftArea *area);

#endif
