/* Layered Perlin noise, a row at a time. A gradient comes from a hash of its corner, not from a
 * table, so the loops over a row have no lookups and vectorise. */
#include "climate.h"

#include <float.h>

#if FLT_EVAL_METHOD != 0 || defined __FAST_MATH__
#error "Terrain needs plain IEEE arithmetic: no -ffast-math, and on 32-bit x86 -mfpmath=sse -msse2."
#endif

/* Each width of vector gives the same bits, so the processor may choose. */
#if defined __x86_64__ && defined __GLIBC__ && !defined __clang__
#define WIDE __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDE
#endif
#define INLINE static inline __attribute__((always_inline))
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot be bracketed
#define each_lane(i) for (int i = 0; i < CHUNK_SIZE; i++)

typedef enum { LAND, BEND_EAST, BEND_NORTH, RANGES, UPLANDS, MOISTURE, CLOUD, GUSTS } Layer;

enum { BEND_OCTAVES = 3, UPLAND_OCTAVES = 2 };

typedef struct {
    float x[CHUNK_SIZE], y[CHUNK_SIZE];
} Points;

INLINE uint32_t scramble(uint32_t hash)
{
    hash *= 0x9e3779b1U;
    return (hash ^ hash >> 15) * 0x85ebca6bU;
}

INLINE float slope(uint32_t corner, float x, float y)
{
    uint32_t hash = scramble(corner);
    return (float)(int32_t)hash * x + (float)(int32_t)(hash << 11) * y;
}

INLINE float fade(float t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/* At a point within a cell of the lattice. It is nearly always between -1 and 1. */
INLINE float perlin(uint32_t seed, int32_t column, int32_t row, float x, float y)
{
    const uint32_t across = 0x27d4eb2fU, down = 0x165667b1U;
    uint32_t west = (uint32_t)column * across, south = (uint32_t)row * down;
    uint32_t below = south ^ seed, above = (south + down) ^ seed;
    float a = slope(west + below, x, y), b = slope(west + across + below, x - 1, y);
    float c = slope(west + above, x, y - 1), d = slope(west + across + above, x - 1, y - 1);
    float u = fade(x), low = a + u * (b - a), high = c + u * (d - c);
    return (low + fade(y) * (high - low)) * 0x1.8p-31F;
}

INLINE int32_t round_down(float value)
{
    int32_t whole = (int32_t)value;
    return whole - (value < (float)whole);
}

/* Without a branch, which would keep a loop from vectorising. */
INLINE float positive(float value)
{
    return (value + __builtin_fabsf(value)) * 0.5F;
}

INLINE float clamp(float value, float least, float most)
{
    return least + (positive(value - least) - positive(value - most));
}

INLINE float smooth(float t)
{
    t = clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

INLINE uint32_t layer_seed(const Climate *climate, Layer layer, int octave)
{
    return scramble(scramble(climate->seed + 1) + layer * 16 + (uint32_t)octave);
}

/* Samples the points, then doubles and turns them, so that no two octaves' lattices line up. */
INLINE void next_octave(uint32_t seed, Points *restrict at, float *restrict noise)
{
    each_lane (i) {
        float x = at->x[i], y = at->y[i];
        int32_t column = round_down(x), row = round_down(y);
        noise[i] = perlin(seed, column, row, x - (float)column, y - (float)row);
        at->x[i] = 1.6F * x - 1.2F * y + 0.37F;
        at->y[i] = 1.2F * x + 1.6F * y + 0.71F;
    }
}

/* `percent` of the land's scale becomes one cell. */
INLINE Points scaled(const Climate *climate, const Points *tiles, int32_t percent)
{
    float frequency = 100 / ((float)climate->land_scale * (float)percent);
    Points at;
    each_lane (i) {
        at.x[i] = (0.96F * tiles->x[i] - 0.28F * tiles->y[i]) * frequency + 0.43F;
        at.y[i] = (0.28F * tiles->x[i] + 0.96F * tiles->y[i]) * frequency + 0.59F;
    }
    return at;
}

INLINE void sum_octaves(const Climate *climate, Layer layer, Points at, int octaves, float keep,
                        float *restrict sum)
{
    float noise[CHUNK_SIZE], strength = 1;
    each_lane (i)
        sum[i] = 0;
    for (int octave = 0; octave < octaves; octave++) {
        next_octave(layer_seed(climate, layer, octave), &at, noise);
        each_lane (i)
            sum[i] += strength * noise[i];
        strength *= keep;
    }
}

/* Crests lie where noise crosses zero. Each octave counts where the last was high, so spurs branch
 * from crests and valleys stay smooth. From 0 to about 1. */
INLINE void sum_ridges(const Climate *climate, Points at, float *restrict sum)
{
    float noise[CHUNK_SIZE], weight[CHUNK_SIZE], strength = 0.5F;
    each_lane (i)
        sum[i] = 0, weight[i] = 1;
    for (int octave = 0; octave < climate->range_octaves; octave++) {
        next_octave(layer_seed(climate, RANGES, octave), &at, noise);
        each_lane (i) {
            float crest = positive(1 - 1.5F * __builtin_fabsf(noise[i]));
            crest *= crest * weight[i];
            sum[i] += strength * crest;
            weight[i] = 1 - positive(1 - 1.7F * crest);
        }
        strength *= 0.58F;
    }
}

INLINE Points bent(const Climate *climate, Points tiles)
{
    float east[CHUNK_SIZE], north[CHUNK_SIZE];
    float reach = (float)climate->land_scale * (float)climate->distortion / 100;
    Points at = scaled(climate, &tiles, climate->distortion_scale);
    sum_octaves(climate, BEND_EAST, at, BEND_OCTAVES, 0.4F, east);
    sum_octaves(climate, BEND_NORTH, at, BEND_OCTAVES, 0.4F, north);
    each_lane (i) {
        tiles.x[i] += reach * east[i];
        tiles.y[i] += reach * north[i];
    }
    return tiles;
}

/* From 0 inland to 1 at the edge of the map. It begins gently, so that coasts stay ragged. */
INLINE float seaward(float coordinate, float half_size, float band)
{
    float part = positive(__builtin_fabsf(coordinate) - half_size + band) / (band + 0.01F);
    return part * part * part;
}

INLINE void find_elevation(const Climate *climate, const Points *tiles, float *restrict elevation)
{
    Points at = bent(climate, *tiles);
    float land[CHUNK_SIZE], ridges[CHUNK_SIZE], uplands[CHUNK_SIZE];
    sum_octaves(climate, LAND, scaled(climate, &at, 100), climate->land_octaves,
                (float)climate->land_roughness / 100, land);
    sum_ridges(climate, scaled(climate, &at, climate->range_scale), ridges);
    sum_octaves(climate, UPLANDS, scaled(climate, &at, 2 * climate->range_scale), UPLAND_OCTAVES,
                0.5F, uplands);
    float sea = (float)climate->sea_level, per_tile = 1 / (float)climate->land_scale;
    float half = (float)climate->size / 2, band = half * (float)climate->edge_sea / 50;
    each_lane (i) {
        float x = tiles->x[i] * per_tile, y = tiles->y[i] * per_tile;
        float middle = smooth(1 - 1.4F * (x * x + y * y));
        float height = (float)climate->land_level + (float)climate->middle_rise * middle +
                       (float)climate->land_relief * land[i] * (1 - 0.6F * middle);
        height -= sea * (seaward(tiles->x[i], half, band) + seaward(tiles->y[i], half, band));
        /* Lowlands are broad and flat, and ranges rise only well away from the sea and from 0,0. */
        float above = height - sea;
        float rugged = smooth(above * 0.04F) * (0.12F + 0.88F * smooth(0.45F + 1.5F * uplands[i]));
        rugged *= 1 - 0.7F * smooth(1 - 8 * (x * x + y * y));
        elevation[i] =
            height - 0.45F * positive(above) + (float)climate->range_height * rugged * ridges[i];
    }
}

INLINE Ground classify(const Climate *climate, Tile tile)
{
    int elevation = tile_elevation(tile);
    bool frozen = tile.temperature < climate->tundra_below;
    bool hot = tile.temperature >= climate->hot_from;
    if (elevation < climate->sea_level)
        return elevation < climate->deep_water_below ? GROUND_DEEP_WATER : GROUND_WATER;
    if (elevation >= climate->high_mountain_from)
        return GROUND_HIGH_MOUNTAIN;
    if (elevation >= climate->mountain_from)
        return GROUND_MOUNTAIN;
    if (elevation >= climate->hills_from)
        return GROUND_HILLS;
    if (elevation < climate->marsh_below && tile.moisture >= climate->marsh_from && !frozen)
        return GROUND_MARSH;
    if (elevation < climate->beach_below)
        return GROUND_BEACH;
    if (frozen)
        return GROUND_TUNDRA;
    if (tile.moisture < climate->forest_from)
        return hot && tile.moisture < climate->desert_below ? GROUND_DESERT : GROUND_FIELD;
    return tile.temperature < climate->taiga_below ? GROUND_TAIGA
           : hot                                   ? GROUND_JUNGLE
                                                   : GROUND_FOREST;
}

WIDE static void generate(const Climate *climate, int32_t x, int32_t y, Tile *row)
{
    Points tiles;
    each_lane (i)
        tiles.x[i] = (float)(x + i), tiles.y[i] = (float)y;
    float elevation[CHUNK_SIZE], wet[CHUNK_SIZE];
    find_elevation(climate, &tiles, elevation);
    sum_octaves(climate, MOISTURE, scaled(climate, &tiles, climate->moisture_scale),
                climate->moisture_octaves, 0.75F, wet);
    float south = (float)climate->south_temperature;
    float latitude = south + ((float)climate->north_temperature - south) *
                                 ((float)y / (float)climate->size + 0.5F);
    int32_t heights[CHUNK_SIZE], moistures[CHUNK_SIZE], temperatures[CHUNK_SIZE];
    each_lane (i) {
        float above = positive(elevation[i] - (float)climate->sea_level);
        heights[i] = round_down(elevation[i] * 256);
        moistures[i] = climate->moisture_level + round_down(80 * wet[i]);
        /* Wet lands are cooler, which keeps the belts of climate from having straight edges. */
        temperatures[i] =
            round_down(latitude - above * (float)climate->height_cooling * 0.01F - 3 * wet[i]);
    }
    each_lane (i) {
        Tile tile = {.height = (uint16_t)clamp_int(heights[i], 0, UINT16_MAX),
                     .moisture = (uint8_t)clamp_int(moistures[i], 0, UINT8_MAX),
                     .temperature = (int8_t)clamp_int(temperatures[i], INT8_MIN, INT8_MAX)};
        tile.ground = tile.bed = (uint8_t)classify(climate, tile);
        row[i] = tile;
    }
}

void climate_generate(const Climate *climate, int32_t x, int32_t y, Tile *row)
{
    generate(climate, x, y, row);
}

Ground climate_classify(const Climate *climate, Tile tile)
{
    return classify(climate, tile);
}

/* Takes its place in whole numbers, so that it is as exact after years of drift as on the first
 * day. */
static float drifting(uint32_t seed, int64_t x, int64_t y, int64_t cell)
{
    int64_t column = divide_down(x, cell), row = divide_down(y, cell);
    return perlin(seed, (int32_t)column, (int32_t)row, (float)(x - column * cell) / (float)cell,
                  (float)(y - row * cell) / (float)cell);
}

int climate_cloudiness(const Climate *climate, int32_t x, int32_t y, Millis now)
{
    int64_t cell = (int64_t)climate->weather_scale * MINUTE;
    int64_t east = (int64_t)x * MINUTE - climate->wind_east * now;
    int64_t north = (int64_t)y * MINUTE - climate->wind_north * now;
    /* Gusts slide across the clouds, so that a front changes its shape as it goes. */
    float noise = drifting(layer_seed(climate, CLOUD, 0), east, north, cell) +
                  0.4F * drifting(layer_seed(climate, GUSTS, 0), east + 2 * now, north - 3 * now,
                                  cell * 2 / 5);
    return clamp_int(128 + round_down(115 * noise), 0, UINT8_MAX);
}
