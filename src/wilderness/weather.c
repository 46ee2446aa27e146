/* Weather and seasons. */
#include "internal.h"

/* A new world begins clear, and clouds over no faster than this. */
#define FIRST_CLOUDS (15 * MINUTE)

enum { FOG_MOISTURE = 160, FOG_BAND = 10 };

const char *const season_names[SEASONS] = {"spring", "summer", "autumn", "winter"};
const char *const day_part_names[DAY_PARTS] = {"dawn", "day", "dusk", "night"};

const SkyType sky_types[SKIES] = {
    [SKY_CLEAR] = {"clear", "a clear sky", "The sky clears.", VISTA_REACH},
    [SKY_CLOUDY] = {"cloudy", "cloud", "The sky settles to a dry, even grey.", VISTA_REACH},
    [SKY_FOG] = {"fog", "fog", "Fog gathers, and the distance goes.", 3},
    [SKY_RAIN] = {"rain", "rain", "A light, steady rain sets in.", 8},
    [SKY_DOWNPOUR] = {"downpour", "heavy rain", "The rain comes down hard.", 6},
    [SKY_STORM] = {"storm", "a thunderstorm", "Thunder breaks overhead.", 4},
    [SKY_SNOW] = {"snow", "snow", "Snow comes drifting down.", 6},
    [SKY_BLIZZARD] = {"blizzard", "a blizzard", "The wind rises, thick with snow.", 2},
};

static Sky sky_of(const Climate *climate, Tile tile, int cloud, bool freezing)
{
    if (cloud < climate->cloud_from)
        return SKY_CLEAR;
    if (cloud < climate->rain_from)
        return cloud >= climate->rain_from - FOG_BAND && tile.moisture >= FOG_MOISTURE ? SKY_FOG
                                                                                       : SKY_CLOUDY;
    if (cloud >= climate->storm_from)
        return freezing ? SKY_BLIZZARD : SKY_STORM;
    return freezing ? SKY_SNOW : cloud < climate->downpour_from ? SKY_RAIN : SKY_DOWNPOUR;
}

Weather spot_weather(Spot spot, Moment moment)
{
    static const int swings[SEASONS] = {[SUMMER] = 1, [WINTER] = -1};
    static const int warmth[DAY_PARTS] = {[AT_DAWN] = -2, [AT_DAY] = 3, [AT_NIGHT] = -4};
    static const int sight_tenths[DAY_PARTS] = {10, 10, 7, 3};
    Tile tile = spot_tile(spot);
    const Climate *climate = &spot.land->climate;
    Weather weather = {
        .season = (Season)(moment.now / ((Millis)climate->season_minutes * MINUTE) % SEASONS),
        .day_part = moment.day_part,
    };
    weather.temperature =
        tile.temperature + swings[weather.season] * climate->season_swing + warmth[moment.day_part];
    /* Wet lands have more rain, and deserts hardly any. */
    int64_t cloud = climate_cloudiness(climate, spot.x, spot.y, moment.now) +
                    (tile.ground == GROUND_DESERT ? -50 : (tile.moisture - 128) / 8);
    cloud = clamp_int((int)cloud, 0, UINT8_MAX) * min_int(moment.now, FIRST_CLOUDS) / FIRST_CLOUDS;
    weather.sky = sky_of(climate, tile, (int)cloud, weather.temperature <= 0);
    weather.sight =
        (int)max_int(1, (sky_types[weather.sky].sight * sight_tenths[moment.day_part] + 5) / 10);
    return weather;
}
