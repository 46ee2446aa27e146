/* A small wilderness to test in: 128 tiles square, with the middle 81 by 81 turned to grass. */
#ifndef TESTS_WILDERNESS_MEADOW_H
#define TESTS_WILDERNESS_MEADOW_H

#include "play.h"

#include "loam/game/command.h"
#include "loam/world/wilds.h"

/* Each is the members of its section, or NULL; `more` is whole sections. */
typedef struct {
    const char *wilderness, *regions, *paths, *more;
} Meadow;

#define meadow(...) meadow_sections((Meadow){__VA_ARGS__})
const char *meadow_sections(Meadow parts);
/* WKT for the tiles from one corner to the other. */
const char *square(int west, int south, int east, int north);

Spot spot_in(const Play *play, int32_t x, int32_t y);
const char *terrain_at(const Play *play, int32_t x, int32_t y);
const char *name_at(const Play *play, int32_t x, int32_t y);
/* With no step and no look. */
void put_at(Seat *seat, const char *place);
const char *place_now(const Seat *seat);
size_t tile_objects(const Play *play);
/* A row of the minimap on the screen, by how far north of the viewer it is. */
const char *minimap_row(const Seat *seat, int north);
/* The first has a transaction of its own, and the second needs one. The value is JSON, with each '
 * as ". */
void edit(Play *play, const char *kind, const char *key, const char *field, const char *json);
void edit_within(Play *play, const char *kind, const char *key, const char *field,
                 const char *json);

#endif
