/* What is seen from a tile: the weather, the field of view, and both as a map and in words. */
#ifndef LOAM_WILDERNESS_VISTA_H
#define LOAM_WILDERNESS_VISTA_H

#include "loam/wilderness/land.h"

typedef enum { AT_DAWN, AT_DAY, AT_DUSK, AT_NIGHT, DAY_PARTS } DayPart;
typedef enum { SPRING, SUMMER, AUTUMN, WINTER, SEASONS } Season;

typedef enum {
    SKY_CLEAR,
    SKY_CLOUDY,
    SKY_FOG,
    SKY_RAIN,
    SKY_DOWNPOUR,
    SKY_STORM,
    SKY_SNOW,
    SKY_BLIZZARD,
    SKIES
} Sky;

typedef struct {
    const char *word; /* For phrases' conditions. */
    const char *told; /* "heavy rain" */
    const char *onset;
    int sight; /* In tiles. */
} SkyType;

extern const SkyType sky_types[SKIES];
extern const char *const season_names[SEASONS], *const day_part_names[DAY_PARTS];

typedef struct {
    Millis now; /* Game time. */
    DayPart day_part;
} Moment;

typedef struct {
    Sky sky;
    Season season;
    DayPart day_part;
    int temperature; /* In degrees Celsius. */
    int sight;       /* In tiles, over open ground. */
} Weather;

/* It follows from the seed, the place and the time alone, so nothing keeps or moves it. */
Weather spot_weather(Spot spot, Moment moment);

enum { VISTA_REACH = 10, VISTA_SIZE = 2 * VISTA_REACH + 1, MOST_TRACES = 48 };

/* A bit for each tile in view, by rows from the south and from the west in each. */
typedef struct {
    uint32_t rows[VISTA_SIZE];
} VistaMask;

typedef struct {
    const Feature *feature;
    VistaMask covers;
} Trace;

/* It lasts until the store changes. */
typedef struct {
    Spot spot;
    Weather weather;
    Tile tiles[VISTA_SIZE][VISTA_SIZE]; /* Laid out as a mask is. */
    VistaMask seen;
    Trace traces[MOST_TRACES]; /* The paths and regions that have names to tell. */
    size_t trace_count;
} Vista;

void vista_take(Vista *vista, Spot spot, Moment moment);

/* These two take a tile's distance east and north of the viewer. */
static inline bool mask_holds(const VistaMask *mask, int32_t east, int32_t north)
{
    return abs(east) <= VISTA_REACH && abs(north) <= VISTA_REACH &&
           (mask->rows[north + VISTA_REACH] >> (east + VISTA_REACH) & 1);
}

/* The nearest of the eight directions. */
Direction bearing_of(int32_t east, int32_t north);

/* Appends a paragraph of markup, with no newline. The same tile in the same weather reads the same.
 */
void vista_describe(Buf *out, const Vista *vista);
/* Appends a line for each direction, with what a walk that way would cross. */
void vista_add_bearings(Buf *out, const Vista *vista);
/* Appends a line for each path, region and landmark in sight. */
void vista_add_sights(Buf *out, const Vista *vista);
/* Appends one more such line. */
void vista_add_sight(Buf *out, const char *name, int32_t east, int32_t north);

/* Each begins the picture, and draws the viewer in its middle. The second needs no line of sight.
 */
void vista_draw(Picture *picture, const Vista *vista);
void spot_draw_chart(Picture *picture, Spot spot, int32_t across, int32_t down);

#endif
