/* Sets up what society.h offers, and passes on to each part the happenings that concern it. */
#include "society_parts.h"

enum { PARTY_SIZE = 8 };

void society_open(Game *game)
{
    Store *store = game->store;
    Society *society = game->society = mem_new(sizeof *society);
    society->languages = store_define_kind(store, &language_schema);
    society->socials = store_define_kind(store, &social_schema);
    society->channels = store_define_kind(store, &channel_schema);
    society->achievements = store_define_kind(store, &achievement_schema);
    society->boards = store_define_kind(store, &board_schema);
    store_begin(store);
    society->blocks = world_define_builtin(store, &blocks_schema);
    society->history = world_define_builtin(store, &history_schema);
    society->postings = world_define_builtin(store, &postings_schema);
    store_commit(store);
    game->world->party_size = PARTY_SIZE;
}

void society_close(Game *game)
{
    array_free(&game->society->hearers);
    free(game->society);
}

void society_join(Game *game, Object *character)
{
    store_set(game->store, character, F_BLOCKS,
              blocks_of_account(game, object_int(character, F_ACCOUNT)));
}

void society_lose_link(Game *game, Object *character)
{
    trade_dismiss(game->world, character);
}

void society_leave(Game *game, Object *character)
{
    trade_dismiss(game->world, character);
}
