/* Times steps in a wilderness with no socket and no journal. `wilderness WORLD` prints microseconds
 * of processor time, as lines of NAME VALUE. */
#include "loam/base/clock.h"
#include "loam/server/core.h"
#include "loam/view.h"
#include "loam/world/wilds.h"

#include <stdio.h>

enum { ROUTES = 200, ROUTE_STEPS = 40, LAPS = 5, JUMPS = 400 };

typedef struct {
    Game *game;
    Object *walker;
    bool lays_out;
    Buf screen;
    int64_t pictures;
} Bench;

static void on_commit(void *context, const ChangeSet *changes)
{
    Bench *bench = context;
    array_each (message, &changes->messages) {
        const char *text = changes->words.data + message->offset;
        bench->pictures += memchr(text, PICTURE, message->length) != NULL;
        buf_clear(&bench->screen);
        if (bench->lays_out)
            view_add_text(&bench->screen, text, message->length,
                          (Style){.width = 80, .colour = COLOUR_256});
    }
}

/* It leaves the chunks around the tile as they were. */
static void put_at(Bench *bench, int32_t x, int32_t y)
{
    World *world = bench->game->world;
    store_begin(world->store);
    world_put(world, bench->walker,
              world_room_at(world, (Spot){wilds_land(world->wilds, world->start), x, y}));
    store_commit(world->store);
}

static int64_t walk_routes(Bench *bench)
{
    static const char *const ways[] = {"n", "e", "ne", "se", "s", "w", "sw", "nw"};
    int64_t spent = 0;
    for (int route = 0; route < ROUTES; route++) {
        put_at(bench, route % 20 * 60 - 600, route / 20 * 120 - 600);
        int64_t began = clock_thread_micros();
        for (int step = 0; step < ROUTE_STEPS; step++)
            game_command(bench->game, bench->walker, ways[(size_t)route % COUNT_OF(ways)]);
        spent += clock_thread_micros() - began;
    }
    return spent;
}

static double time_cached_step(Bench *bench)
{
    int64_t least = INT64_MAX;
    for (int lap = 0; lap < LAPS; lap++)
        least = min_int(least, walk_routes(bench));
    return (double)least / (ROUTES * ROUTE_STEPS);
}

/* Each step is taken where nothing has been seen, so it draws the most chunks that one can. */
static void time_new_steps(Bench *bench)
{
    int64_t spent = 0, worst = 0;
    for (int jump = 0; jump < JUMPS; jump++) {
        put_at(bench, jump % 20 * 64 - 632, jump / 20 * 64 - 633);
        int64_t began = clock_thread_micros();
        game_command(bench->game, bench->walker, "n");
        int64_t took = clock_thread_micros() - began;
        spent += took;
        worst = max_int(worst, took);
    }
    printf("new %.0f\nnew_worst %lld\n", (double)spent / JUMPS, (long long)worst);
}

static bool measure(Core *core)
{
    Bench bench = {.game = core->game};
    store_begin(core->store);
    core_boot(core);
    bench.walker = game_create_character(core->game, "Ana", 1);
    game_join(core->game, bench.walker, (Player){.exempt = true});
    store_commit(core->store);
    store_listen(core->store, on_commit, &bench);
    time_new_steps(&bench);
    printf("cached %.1f\n", time_cached_step(&bench));
    bench.lays_out = true;
    printf("laid_out %.1f\n", time_cached_step(&bench));
    buf_free(&bench.screen);
    return bench.pictures == JUMPS + 2 * LAPS * ROUTES * ROUTE_STEPS;
}

int main(int argc, char **argv)
{
    Settings *settings = settings_new();
    settings->world.spare = true;
    Faults faults = {0};
    Core *core = core_read(settings, argc == 2 ? argv[1] : ".", "lib", &faults);
    faults_print(&faults);
    bool measured = faults.errors.count == 0 && measure(core);
    if (!measured)
        fputs("wilderness: not every step showed a minimap\n", stderr);
    core_free(core);
    faults_free(&faults);
    settings_free(settings);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
