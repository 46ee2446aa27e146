#include "body_parts.h"

void body_setup(Game *game)
{
    Store *store = game->store;
    Bodies *body = game->body = mem_new(sizeof *body);
    body->shops = store_define_kind(store, &shop_schema);
    for (Origin origin = 0; origin < ORIGINS; origin++)
        body->origins[origin] = store_define_kind(store, &origin_schemas[origin]);
    body->skills = store_define_kind(store, &skill_schema);
    body->honours = store_define_kind(store, &honour_schema);
}

void body_free(Game *game)
{
    shops_forget(game);
    free(game->body);
}
