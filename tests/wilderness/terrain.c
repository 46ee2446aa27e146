#include "meadow.h"

static Play *land_of(int size, unsigned seed, const char *more)
{
    return play_new(
        test_format("'wilderness': {'num': 0, 'size': %d, 'seed': %u%s}", size, seed, more));
}

/* A hash of a grid of 12 by 12 runs of tiles from all over the map, which also counts them. */
static uint64_t sample(const Play *play, int *counts)
{
    Spot spot = spot_in(play, 0, 0);
    Box box = land_box(spot.land);
    Buf bytes = {0};
    for (int i = 0; i < 144 * 8; i++) {
        spot.x = box.x + (2 * (i / 8 % 12) + 1) * box.width / 24 + i % 8;
        spot.y = box.y + (2 * (i / 96) + 1) * box.height / 24;
        Tile tile = spot_tile(spot);
        buf_format(&bytes, "%d %d %d %s,", tile.height, tile.moisture, tile.temperature,
                   ground_names[tile.ground]);
        counts[tile.ground]++;
    }
    uint64_t hash = hash_bytes(bytes.data, bytes.length);
    buf_free(&bytes);
    return hash;
}

/* Players' maps and builders' regions rest on these. If one changes, the change is the fault:
 * never update a hash. A new way of making land needs a new parameter that is off by default. */
TEST(a_seed_gives_the_same_land_for_good)
{
    static const struct {
        int size;
        unsigned seed;
        const char *hash;
    } pinned[] = {
        {2048, 7, "1e466a6c40314582"},
        {256, 0, "a2ea1631b74fc604"},
        {16384, UINT32_MAX, "9f20f51fb86ee069"},
    };
    for (size_t i = 0; i < COUNT_OF(pinned); i++) {
        Play *play = land_of(pinned[i].size, pinned[i].seed, "");
        int counts[GROUND_COUNT] = {0};
        const char *hash = test_format("%016llx", (unsigned long long)sample(play, counts));
        ck_assert_str_eq(hash, pinned[i].hash);
        play_free(play);
    }
}

TEST(the_defaults_give_every_natural_terrain_and_about_half_water)
{
    int counts[GROUND_COUNT] = {0}, all = 0;
    for (unsigned seed = 1; seed <= 3; seed++) {
        Play *play = land_of(256, seed, "");
        sample(play, counts);
        ck_assert_int_gt(spot_tile(spot_in(play, 0, 0)).ground, GROUND_WATER);
        ck_assert_str_eq(terrain_at(play, -128, 127), "deep-water");
        play_free(play);
    }
    for (Ground ground = 0; ground <= GROUND_HIGH_MOUNTAIN; ground++) {
        ck_assert_msg(counts[ground] > 0, "no %s", ground_names[ground]);
        all += counts[ground];
    }
    int percent = (counts[GROUND_DEEP_WATER] + counts[GROUND_WATER]) * 100 / all;
    ck_assert_msg(percent > 35 && percent < 60, "%d%% is water", percent);
}

TEST(parameters_are_data_and_the_cache_follows_them)
{
    Play *play = land_of(64, 1,
                         ", 'land_relief': 0, 'range_height': 0, 'edge_sea': 0,"
                         "'middle_rise': 0, 'land_level': 120, 'forest_from': 0,"
                         "'north_temperature': -30, 'south_temperature': 50");
    ck_assert_str_eq(terrain_at(play, 0, 31), "tundra");
    ck_assert_str_eq(terrain_at(play, 0, -3), "forest");
    ck_assert_str_eq(terrain_at(play, 0, -32), "jungle");
    Seat *ana = play_join(play, "Ana");
    edit(play, "wilderness", "test:wilderness", "sea_level", "200");
    ck_assert_str_eq(terrain_at(play, 0, -3), "water");
    ck_assert_str_eq(object_text(ana->character->holder, F_TERRAIN), "water");
    play_free(play);
}

TEST(a_huge_land_draws_only_what_is_looked_at)
{
    Play *play = land_of(16384, 1, "");
    ck_assert_uint_eq(wilds_chunk_count(play->game->world->wilds), 0);
    play_join(play, "Ana");
    ck_assert_uint_eq(wilds_chunk_count(play->game->world->wilds), 4);
    ck_assert_uint_eq(tile_objects(play), 1);
    play_free(play);
}

TEST(the_cache_is_bounded_and_what_it_drops_comes_back_the_same)
{
    Play *play = play_new(meadow(.paths = "'lane': {'shape': 'LINESTRING(0 -9, 0 9)'}"));
    Wilds *wilds = play->game->world->wilds;
    enum { MOST = 6 };
    wilds_limit_chunks(wilds, MOST);
    Tile first[20];
    for (int lap = 0; lap < 2; lap++) {
        for (int i = 0; i < (int)COUNT_OF(first); i++) {
            Tile tile = spot_tile(spot_in(play, i % 5 * 16 - 32, i / 5 * 16 - 32));
            if (lap == 0)
                first[i] = tile;
            ck_assert(tile.height == first[i].height && tile.ground == first[i].ground);
            ck_assert_uint_le(wilds_chunk_count(wilds), MOST);
        }
    }
    ck_assert_str_eq(terrain_at(play, 0, 0), "road");
    play_free(play);
}

TEST(weather_drifts_with_the_wind_and_a_new_world_is_clear)
{
    Play *play = play_new(meadow(.wilderness = "'wind_east': 10, 'wind_north': 0"));
    Spot west = spot_in(play, -30, 0), east = spot_in(play, 30, 0);
    ck_assert_int_eq(spot_weather(west, world_moment(play->game->world)).sky, SKY_CLEAR);
    ck_assert_int_eq(world_moment(play->game->world).day_part, AT_DAY);
    int skies[SKIES] = {0}, downwind = 0, upwind = 0, minutes = 0;
    for (Millis now = HOUR; now < 4 * DAY; now += 3 * MINUTE, minutes++) {
        Sky sky = spot_weather(west, (Moment){now, AT_DAY}).sky;
        skies[sky]++;
        downwind += sky == spot_weather(east, (Moment){now + 6 * MINUTE, AT_DAY}).sky;
        upwind += sky == spot_weather(east, (Moment){now - 6 * MINUTE, AT_DAY}).sky;
    }
    ck_assert_int_gt(downwind, upwind * 5 / 4);
    ck_assert(skies[SKY_RAIN] && skies[SKY_DOWNPOUR] && skies[SKY_STORM]);
    ck_assert_int_gt(skies[SKY_CLEAR] + skies[SKY_CLOUDY], minutes * 2 / 3);

    Weather summer = spot_weather(west, (Moment){7 * (Millis)HOUR, AT_DAY});
    Weather winter = spot_weather(west, (Moment){19 * (Millis)HOUR, AT_DAY});
    ck_assert(summer.season == SUMMER && winter.season == WINTER);
    ck_assert_int_eq(summer.temperature - winter.temperature, 18);
    play_free(play);
}
