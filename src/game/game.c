#include "loam/game.h"

Game *game_new(const Settings *settings, uint64_t seed)
{
    Game *game = mem_new(sizeof *game);
    Store *store = game->store = store_new(seed);
    game->world = world_new(store, settings);
    game->items = store_define_kind(store, &item_schema);
    game->mobs = store_define_kind(store, &mob_schema);
    game->help = store_define_kind(store, &help_schema);
    store_begin(store);
    game->character = world_define_builtin(store, &character_schema);
    store_commit(store);
    return game;
}

void game_free(Game *game)
{
    world_free(game->world);
    store_free(game->store);
    array_free(&game->commands);
    buf_free(&game->reply);
    for (size_t i = 0; i < COUNT_OF(game->names); i++)
        buf_free(&game->names[i]);
    free(game);
}
