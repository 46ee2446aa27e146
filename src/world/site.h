/* A room or a tile of a wilderness, which unlike a Place needs no object to stand for it. */
#ifndef LOAM_WORLD_SITE_H
#define LOAM_WORLD_SITE_H

#include "internal.h"

#include "loam/world/wilds.h"

/* A room with an `at` has both. Zeroed, it is nowhere. */
typedef struct {
    Template *room;
    Spot spot;
} Site;

static inline bool site_exists(Site site)
{
    return site.room || site.spot.land;
}

static inline bool site_equal(Site a, Site b)
{
    return a.room == b.room && spot_equal(a.spot, b.spot);
}

Site site_of(const World *world, const Object *room);
Site site_at(Spot spot);
const Ways *site_ways(const World *world, Site site);
Site site_beyond(const World *world, Site site, const Exit *exit);
/* NULL for nowhere. The first is also NULL for a tile with nothing on it, and the second makes it.
 */
Object *site_peek(const World *world, Site site);
Object *site_object(const World *world, Site site);

/* ---- tile.c ---- */

Object *tile_peek(const World *world, Spot spot);
Object *tile_make(const World *world, Spot spot);

/* ---- tile_ways.c ---- */

/* `own` has the exits of the room that stands there, or is NULL. */
const Ways *tile_ways(const World *world, Spot spot, const Ways *own);

#endif
