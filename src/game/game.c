#include "internal.h"

#include "loam/game/catalog.h"
#include "loam/game/combat.h"
#include "loam/game/comfort.h"
#include "loam/game/society.h"
#include "loam/game/wild.h"
#include "loam/world/ledger.h"

/* In the order that decides what an abbreviation means. */
static const Command *const families[] = {
    move_commands, look_commands, item_commands,  talk_commands,  door_commands,
    self_commands, info_commands, fight_commands, magic_commands,
};

/* Where the families' order would break a habit that every Diku player has. */
static const char *const first_claims[] = {"look",  "get",  "inventory", "say",
                                           "score", "kill", "cast",      "flee"};

static int precedence(const Command *command)
{
    if (direction_named(command->name) != NO_DIRECTION)
        return 0;
    for (size_t i = 0; i < COUNT_OF(first_claims); i++)
        if (strcmp(command->name, first_claims[i]) == 0)
            return 1;
    return 2;
}

static void add_commands(Game *game)
{
    for (int rank = 0; rank <= 2; rank++)
        for (size_t i = 0; i < COUNT_OF(families); i++)
            for (const Command *command = families[i]; command->name; command++)
                if (precedence(command) == rank)
                    game_add_command(game, command, NULL);
}

Game *game_new(const Settings *settings, uint64_t seed)
{
    Game *game = mem_new(sizeof *game);
    Store *store = game->store = store_new(seed);
    game->world = world_new(store, settings);
    dispatcher_setup(game);
    game->items = store_define_kind(store, &item_schema);
    game->mobs = store_define_kind(store, &mob_schema);
    game->help = store_define_kind(store, &help_schema);
    store_begin(store);
    game->character = world_define_builtin(store, &character_schema);
    store_commit(store);
    ledger_add_currency(game->world, "gold");
    area_rules_open(game);
    body_setup(game);
    store_on_timer(store, F_PULSE_AT, character_on_pulse, game);
    store_on_timer(store, F_LEAVE_AT, character_on_leave, game);
    world_add_hook(game->world, HOOK_AFTER, look_on_arrival, game);
    society_open(game);
    add_commands(game);
    combat_setup(game);
    body_add_commands(game);
    comfort_open(game);
    society_add_commands(game);
    wild_setup(game);
    area_rules_listen(game);
    return game;
}

void game_tick(Game *game)
{
    world_tick(game->world);
    rules_tick(game->rules);
    wild_tick(game);
}

void game_free(Game *game)
{
    comfort_close(game);
    society_close(game);
    catalogs_free(game);
    rules_free(game->rules);
    world_free(game->world);
    store_free(game->store);
    combat_free(game);
    body_free(game);
    dispatcher_free(game);
    buf_free(&game->reply);
    for (size_t i = 0; i < COUNT_OF(game->names); i++)
        buf_free(&game->names[i]);
    free(game);
}
