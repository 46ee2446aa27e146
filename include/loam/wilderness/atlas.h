/* A land as an image: a pixel for each tile, with shaded relief, regions, paths and rooms. */
#ifndef LOAM_WILDERNESS_ATLAS_H
#define LOAM_WILDERNESS_ATLAS_H

#include "loam/wilderness/land.h"

enum { ATLAS_COLOURS = 256 };

typedef struct Atlas Atlas;

/* The part must be on the map, and the store must not change while it is drawn. It takes memory for
 * the width alone, and leaves the cache of chunks as it is. */
Atlas *atlas_new(Land *land, Box part);
void atlas_free(Atlas *atlas);
/* ATLAS_COLOURS of 0xRRGGBB. */
const uint32_t *atlas_palette(const Atlas *atlas);
/* From the north: an index in the palette for each tile. Ask for as many as the part is high. */
const uint8_t *atlas_next_row(Atlas *atlas);

#endif
