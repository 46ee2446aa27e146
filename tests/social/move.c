/* Steps, ways, and what is near, on tiles and in rooms. */
#include "town.h"

#include "loam/base/random.h"

static Place tile(const Town *town, int x, int y)
{
    return place_tile(town->world, x, y);
}

static Place along(const Town *town, int east)
{
    return town->game ? place_named(town->world, test_format("town:r%d", east), NULL)
                      : tile(town, east, 0);
}

static bool is_at(Object *who, Place place)
{
    return place_equal(place_of(who), place);
}

static Object *new_rat(Town *town, const char *where)
{
    Template *rat = kind_template(store_kind(town->store, "mob"), "town:rat");
    return world_make_in(town->world, rat, where, NULL, 0);
}

static const char *open_ground(int width, int height)
{
    Buf rows = {0};
    for (int i = 0; i < (width + 1) * height; i++)
        buf_add_char(&rows, i % (width + 1) == width ? '\n' : '.');
    return test_keep(rows.data);
}

/* Lets Ana travel to her way's end, and counts her steps, each of which must be a lawful one. */
static int walk(Town *town)
{
    int steps = 0;
    while (value_count(object_get(town->ana, F_DESTINATION)) > 0) {
        Place before = place_of(town->ana);
        town_wait(town, TICK_MILLIS);
        Place after = place_of(town->ana);
        int64_t moved = place_distance(town->world, before, after, 1);
        if (moved < 0 || moved > 1 || !place_is_walkable(town->world, after))
            ck_abort_msg("a jump, or a step into a wall");
        steps += (int)moved;
    }
    return steps;
}

TEST(a_step_takes_time_and_a_jump_does_not)
{
    Town *town = town_new_on("....\n..#.\n");
    MUST(move_to, town->ana, tile(town, 1, 1));
    ck_assert_str_eq(object_text(town->ana, F_FACING), "southeast");
    town_wait(town, 200);
    assert_has(RUN(move_to, town->ana, tile(town, 1, 0)), "before your last step has ended");
    MUST(move_to, town->ana, tile(town, 3, 1));
    ck_assert_str_eq(object_text(town->ana, F_FACING), "southeast");
    town_wait(town, 100);
    assert_has(RUN(move_to, town->ana, tile(town, 2, 1)), "You cannot go there.");
    assert_has(RUN(move_to, town->ana, tile(town, 4, 1)), "You cannot go there.");
    assert_has(RUN(move_to, town->ana, (Place){0}), "You cannot go there.");
    MUST(move_to, town->ana, place_ahead(town->world, place_of(town->ana), NORTH));
    ck_assert(is_at(town->ana, tile(town, 3, 0)));
    town_free(town);
}

TEST(travel_keeps_the_exact_speed_until_a_move_ends_it)
{
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = town_new(ground);
        MUST(move_travel, town->ana, along(town, 9));
        town_wait(town, 2 * SECOND);
        ck_assert(is_at(town->ana, along(town, 8)));
        MUST(move_to, town->ana, along(town, 2));
        town_wait(town, SECOND);
        ck_assert(is_at(town->ana, along(town, 2)));
        MUST(move_travel, town->ana, along(town, 9));
        MUST(move_travel, town->ana, along(town, 0));
        ck_assert_int_eq(walk(town), 2);
        ck_assert(is_at(town->ana, along(town, 0)));
        town_free(town);
    }
}

enum { MAZE = 12, UNREACHED = 999 };

static bool is_open(const char *rows, int x, int y)
{
    return x >= 0 && y >= 0 && x < MAZE && y < MAZE && rows[y * (MAZE + 1) + x] == '.';
}

/* By relaxing every step until nothing changes, which shares nothing with the search. */
static int fewest_steps(const char *rows, int to_x, int to_y)
{
    int steps[MAZE * MAZE];
    for (int i = 0; i < MAZE * MAZE; i++)
        steps[i] = i ? UNREACHED : 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < MAZE * MAZE * 9; i++) {
            int from = i / 9, x = from % MAZE + i % 3 - 1, y = from / MAZE + i % 9 / 3 - 1;
            if (is_open(rows, x, y) && steps[from] + 1 < steps[y * MAZE + x] &&
                (is_open(rows, x, from / MAZE) || is_open(rows, from % MAZE, y))) {
                steps[y * MAZE + x] = steps[from] + 1;
                changed = true;
            }
        }
    }
    return steps[to_y * MAZE + to_x];
}

TEST(travel_takes_a_shortest_way_through_any_maze)
{
    Random random = {.state = 3};
    int found = 0, refused = 0;
    for (int round = 0; round < 60; round++) {
        char *rows = (char *)open_ground(MAZE, MAZE);
        for (char *at = rows + 3; *at; at++)
            if (*at == '.' && random_next(&random) % 100 < 35)
                *at = '#';
        int x = (int)random_between(&random, 6, MAZE - 1),
            y = (int)random_between(&random, 0, MAZE - 1);
        Town *town = town_new_on(rows);
        const char *outcome = RUN(move_travel, town->ana, tile(town, x, y));
        int fewest = fewest_steps(rows, x, y);
        if (fewest == UNREACHED) {
            assert_has(outcome, "refused: You cannot go there");
            refused++;
        } else {
            ck_assert_int_eq(walk(town), fewest);
            ck_assert(is_at(town->ana, tile(town, x, y)));
            found++;
        }
        town_free(town);
    }
    ck_assert(found > 10 && refused > 10);
}

TEST(a_way_leads_no_further_than_40_tiles)
{
    Town *town = town_new_on(open_ground(50, 1));
    assert_has(RUN(move_travel, town->ana, tile(town, 41, 0)), "no way within 40");
    MUST(move_travel, town->ana, tile(town, 40, 0));
    ck_assert_int_eq(walk(town), 40);
    town_free(town);
}

TEST(a_closed_door_bars_a_way_but_adds_no_distance)
{
    Town *town = town_new(IN_ROOMS);
    Place cellar = place_named(town->world, "town:cellar", NULL);
    const Exit *door = world_exit(town->world, along(town, 0).space, NORTH);
    town_put(town, town->ana, 3);
    ck_assert_int_eq(place_distance(town->world, along(town, 3), cellar, 4), 4);
    ck_assert_int_eq(place_distance(town->world, along(town, 3), cellar, 3), -1);
    assert_has(RUN(move_travel, town->ana, cellar), "refused");
    door_set(town->store, door, DOOR_OPEN);
    MUST(move_travel, town->ana, cellar);
    door_set(town->store, door, DOOR_CLOSED);
    ck_assert_int_eq(walk(town), 3);
    door_set(town->store, door, DOOR_OPEN);
    MUST(move_travel, town->ana, cellar);
    ck_assert_int_eq(walk(town), 1);
    ck_assert(is_at(town->ana, cellar));
    town_free(town);
}

TEST(a_chaser_goes_round_a_wall_and_stops_beside_its_goal)
{
    Town *town = town_new_on("...#...\n...#...\n...#...\n.......\n");
    for (int tick = 0; tick < 40; tick++, town_wait(town, TICK_MILLIS))
        move_towards(town->world, town->ana, tile(town, 6, 0));
    ck_assert_int_eq(place_distance(town->world, place_of(town->ana), tile(town, 6, 0), 0), 1);
    ck_assert(!place_sees(town->world, place_of(town->ana), tile(town, 0, 0)));
    town_free(town);
}

TEST(chasing_fleeing_and_wandering_work_on_both_grounds)
{
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = town_new(ground);
        World *world = town->world;
        town_put(town, town->bo, 1);
        town_put(town, town->cy, 5);
        int strayed = 0;
        for (int tick = 0; tick < 2000; tick++, town_wait(town, TICK_MILLIS)) {
            move_towards(world, town->ana, along(town, 6));
            move_away(world, town->bo, along(town, 1));
            move_wander(world, town->cy, along(town, 5), 2);
            int64_t from_home = place_distance(world, place_of(town->cy), along(town, 5), 9);
            strayed = (int)max_int(strayed, from_home);
        }
        ck_assert(is_at(town->ana, along(town, ground == ON_TILES ? 5 : 6)));
        ck_assert(!is_at(town->bo, along(town, 1)));
        ck_assert_int_eq(strayed, 2);
        town_free(town);
    }
}

static size_t count_awake(const Town *town)
{
    Objects awake = {0};
    world_find_awake(town->world, &awake);
    size_t count = awake.count;
    array_free(&awake);
    return count;
}

TEST(a_beast_is_awake_within_32_tiles_of_a_player)
{
    Town *town = town_new_on(open_ground(80, 80));
    Object *rat = new_rat(town, "pen");
    Random random = {.state = 5};
    for (int round = 0; round < 300; round++, town_wait(town, 300)) {
        bool near = false;
        for (int i = -1; i < TOWN_PLAYERS; i++) {
            Place to = tile(town, (int)random_between(&random, i < 0 ? 0 : 30, 79),
                            (int)random_between(&random, i < 0 ? 0 : 30, 79));
            ck_assert(move_to(town->world, i < 0 ? rat : town->players[i], to, &town->why));
            near |= i >= 0 && place_distance(town->world, to, place_of(rat), 0) <= 32;
        }
        ck_assert_uint_eq(count_awake(town), near);
    }
    town_free(town);
}

TEST(a_beast_is_awake_within_two_exits_of_a_player)
{
    Town *town = town_new(IN_ROOMS);
    new_rat(town, "town:r2");
    new_rat(town, "town:r3");
    ck_assert_uint_eq(count_awake(town), 1);
    town_put(town, town->ana, 5);
    ck_assert_uint_eq(count_awake(town), 2);
    town_free(town);
}

TEST(a_newcomer_needs_a_free_tile_of_its_zone)
{
    Town *town = town_new(ON_TILES);
    town_put(town, town->ana, 1);
    ck_assert(is_at(new_rat(town, "pen"), tile(town, 2, 0)));
    ck_assert_ptr_null(new_rat(town, "pen"));
    ck_assert_ptr_null(new_rat(town, "nowhere"));
    town_free(town);
}
