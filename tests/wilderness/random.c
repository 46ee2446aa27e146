/* Every command, at random, on tiles and the rooms among them. */
#include "meadow.h"

#include "loam/base/random.h"

static const char *const arguments[] = {
    "",         "",         "",       "bell",  "all",      "bo",          "ana",      "wolf",
    "north",    "se",       "down",   "2",     "bell bo",  "bo hi",       "1,1",      "hut",
    "camp",     "all sack", "here",   "63,63", "0,0",      "item bell",   "mob wolf", "spark wolf",
    "teleport", "corpse",   "bo 1,0", "test",  "2,2 look", "here name X",
};

static const char *const moves[] = {"n", "e", "s", "w", "ne", "nw", "se", "sw", "d", "u", "stand"};

static void assert_sound(const Play *play)
{
    const World *world = play->game->world;
    for (const Object *tile = wilderness_of_area(world->store, "test")->first_instance; tile;
         tile = tile->next_instance) {
        Spot spot = world_spot_of(world, tile);
        if (!tile->first || spot_room(spot) || object_int(tile, F_NUM) != spot_num(spot) ||
            !value_equal(object_get(tile, F_TERRAIN), spot_terrain(spot)))
            ck_abort_msg("the tile %d,%d is empty or stale", spot.x, spot.y);
    }
    for (Object *player = world_first_player(world); player; player = player->next_instance)
        if (world_labelled(world, object_text(player, F_PLACE)) != player->holder)
            ck_abort_msg("%s is not at its place", object_text(player, F_NAME));
}

TEST(no_command_leaves_a_tile_empty_or_stale)
{
    Play *play = play_new(meadow(
            .regions = test_format("'tide': {'type': 'sector', 'terrain': 'deep-water', 'events': "
                                   "[{'after': '3s', 'shape': '%s'},"
                                   "{'after': '2s'}]}, 'range': {'type': 'encounter', 'rooms': "
                                   "['camp'], 'moves_every': '1s', 'shape': '%s'}",
                                   square(1, -2, 3, 2), square(-3, -3, 3, 3)),
            .more =
                "'rooms': {'hut': {'num': 1, 'at': [0, 1], 'name': 'A Hut', 'zoomed': true, "
                "'exits': {'down': 'pit'}},"
                "'pit': {'num': 2, 'name': 'A Pit', 'exits': {'up': 'hut', 'north': {'to': "
                "'-1,-1', 'door': 'open'}}},"
                "'camp': {'num': 3, 'at': [-1, 0], 'name': 'A Camp', 'terrain': 'field'}},"
                "'items': {'bell': {'name': 'a bell'}, 'sack': {'name': 'a sack', 'capacity': 50}},"
                "'mobs': {'wolf': {'name': 'a wolf', 'aggression': 'always', 'wanders': "
                "'anywhere', 'wimpy': 30}},"
                "'spawns': [{'item': 'bell', 'in': '0,0', 'respawn': '2s'}, {'item': 'sack', 'in': "
                "'0,0'},"
                "{'mob': 'wolf', 'in': '-2,-2', 'count': 2, 'respawn': '2s'}]"));
    Seat *seats[] = {play_join_as(play, "Ana", (Player){.role = ROLE_ADMIN, .exempt = true}),
                     play_join_as(play, "Bo", (Player){.exempt = true})};
    Random random = {.state = 1};
    const Game *game = play->game;
    for (size_t turn = 0; turn < 12 * game->commands.count; turn++) {
        Seat *seat = seats[random_next(&random) % 2];
        const Command *command = game->commands.items[turn % game->commands.count].command;
        const char *rest = arguments[random_next(&random) % COUNT_OF(arguments)];
        if (choice_index((const char *const[]){"quit", "freeze", "rename", NULL}, command->name) <
            0)
            play_type(seat, test_format("%s %s", command->name, rest));
        assert_sound(play);
        if (turn % 4 == 0)
            play_type(seat, moves[random_next(&random) % COUNT_OF(moves)]);
        if (turn % 40 == 0)
            put_at(seat, "0,0");
        play_wait(play, TICK_MILLIS);
        assert_sound(play);
    }
    ck_assert_int_gt(store_tick(game->store), 1000);
    play_free(play);
}
