/* What there is to be seen in a vista. */
#ifndef LOAM_WILDERNESS_SIGHTS_H
#define LOAM_WILDERNESS_SIGHTS_H

#include "internal.h"

/* Clockwise. */
static const Direction compass[] = {NORTH, NORTHEAST, EAST, SOUTHEAST,
                                    SOUTH, SOUTHWEST, WEST, NORTHWEST};

typedef struct {
    int32_t east, north;
} Offset;

static inline Tile tile_at(const Vista *vista, Offset at)
{
    return vista->tiles[VISTA_REACH + at.north][VISTA_REACH + at.east];
}

static inline int32_t steps_to(Offset at)
{
    return (int32_t)max_int(abs(at.east), abs(at.north));
}

typedef struct {
    const Phrases *words;
    Value name;
    Direction way;
    int32_t steps, worth;
    int32_t close; /* Further than this, it is told only now and then. */
} Sighting;

typedef ARRAY(Sighting) Sightings;

/* The nearest tile of a mask; with `outside`, the nearest that is not. It must be in sight. */
bool vista_find_nearest(const Vista *vista, const VistaMask *mask, bool outside, Offset *nearest);
/* These append the paths, regions and landmarks that the viewer is not on; and each other terrain,
 * in the direction where it fills most of the view. */
void sight_named(const Vista *vista, Sightings *sightings);
void sight_terrains(const Vista *vista, Sightings *sightings);

#endif
