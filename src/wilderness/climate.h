/* Terrain from a seed. It is the same in every build, and must stay so in every version: nothing
 * but whole numbers and IEEE sums, products and quotients goes into it. */
#ifndef LOAM_WILDERNESS_CLIMATE_H
#define LOAM_WILDERNESS_CLIMATE_H

#include "loam/wilderness/land.h"

/* Each parameter's name, default, least and greatest value, and meaning. */
// clang-format off
#define PARAMETERS(ROW)                                                                            \
    ROW(land_scale, "0", 0, 16384,                                                                 \
        "About how many tiles lie between one sea and the next. 0: a quarter of the size, from "   \
        "96 to 1024.")                                                                              \
    ROW(land_octaves, "8", 1, 12, "Layers of noise in the land's height, each twice as fine.")     \
    ROW(land_roughness, "54", 0, 90, "How strong each layer is, in percent of the one before.")    \
    ROW(land_relief, "90", 0, 255, "How far that noise raises and lowers the land.")               \
    ROW(land_level, "112", 0, 255, "The elevation that it varies about.")                          \
    ROW(middle_rise, "22", -255, 255, "Added around 0,0, so that most seeds have land there.")     \
    ROW(edge_sea, "22", 0, 100,                                                                    \
        "The land sinks into the sea over this percentage of the size, at each edge.")             \
    ROW(distortion, "8", 0, 100, "How far noise bends coasts and ranges, in percent of the scale.")\
    ROW(distortion_scale, "45", 1, 1000, "The size of those bends, likewise.")                     \
    ROW(range_scale, "42", 1, 1000, "How far apart mountain ranges are, likewise.")                \
    ROW(range_octaves, "6", 1, 12, "Layers of noise in the ranges.")                               \
    ROW(range_height, "130", 0, 255, "How far their crests rise above the land.")                  \
    ROW(moisture_scale, "32", 1, 1000, "The size of wet and dry lands, in percent of the scale.")  \
    ROW(moisture_octaves, "7", 1, 12, "Layers of noise in the moisture, which is from 0 to 255.")  \
    ROW(moisture_level, "128", 0, 255, "The moisture that it varies about.")                       \
    ROW(north_temperature, "-7", -60, 60, "At the northern edge, in degrees Celsius.")            \
    ROW(south_temperature, "35", -60, 60, "At the southern edge.")                                 \
    ROW(height_cooling, "14", 0, 60, "Degrees lost for each 100 of elevation above the sea.")      \
    ROW(deep_water_below, "96", 0, 256, "An elevation, from 0 to 255.")                            \
    ROW(sea_level, "100", 0, 256, "Below it is water.")                                            \
    ROW(beach_below, "101", 0, 256, "An elevation.")                                               \
    ROW(marsh_below, "107", 0, 256, "An elevation: wet land that is this low is marsh.")           \
    ROW(hills_from, "150", 0, 256, "An elevation.")                                                \
    ROW(mountain_from, "175", 0, 256, "An elevation.")                                             \
    ROW(high_mountain_from, "208", 0, 256, "An elevation.")                                        \
    ROW(desert_below, "112", 0, 256, "A moisture: hot land that is this dry is desert.")           \
    ROW(forest_from, "134", 0, 256, "A moisture: trees grow from it on.")                          \
    ROW(marsh_from, "168", 0, 256, "A moisture.")                                                  \
    ROW(tundra_below, "-2", -128, 127, "A temperature.")                                           \
    ROW(taiga_below, "5", -128, 127, "A temperature: colder forest is taiga.")                     \
    ROW(hot_from, "21", -128, 127, "A temperature: from it on, forest is jungle.")                 \
    ROW(weather_scale, "160", 8, 16384, "The size of a spell of weather, in tiles.")               \
    ROW(wind_east, "12", -600, 600, "How many tiles the weather moves east in a minute.")          \
    ROW(wind_north, "3", -600, 600, "And north.")                                                  \
    ROW(cloud_from, "130", 0, 256, "A cloudiness, from 0 to 255.")                                 \
    ROW(rain_from, "166", 0, 256, "A cloudiness. Rain is snow below freezing.")                    \
    ROW(downpour_from, "192", 0, 256, "A cloudiness.")                                             \
    ROW(storm_from, "212", 0, 256, "A cloudiness.")                                                \
    ROW(season_minutes, "360", 1, 1000000, "The length of a season. A new world begins in spring.")\
    ROW(season_swing, "9", 0, 60, "Degrees that summer adds, and winter takes.")
// clang-format on

#define PARAMETER_MEMBER(name, ...) int32_t name;

struct Climate {
    uint32_t seed;
    int32_t size;
    PARAMETERS(PARAMETER_MEMBER)
};

/* Fills in a row of CHUNK_SIZE tiles, from this one eastwards. */
void climate_generate(const Climate *climate, int32_t x, int32_t y, Tile *row);
/* The terrain that a tile's elevation, moisture and temperature call for. */
Ground climate_classify(const Climate *climate, Tile tile);
/* From 0 to 255. */
int climate_cloudiness(const Climate *climate, int32_t x, int32_t y, Millis now);

static inline int clamp_int(int value, int least, int most)
{
    return value < least ? least : value > most ? most : value;
}

static inline int64_t divide_down(int64_t a, int64_t positive)
{
    return a / positive - (a % positive < 0);
}

#endif
