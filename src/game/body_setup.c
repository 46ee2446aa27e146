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

    game_add_line_hook(game, LINE_WORD, origins_on_word, NULL);

    World *world = game->world;
    body->senses = (Senses){game, sight_missed, pronoun_possessive};
    world->senses = &body->senses;
    world->day = world->settings->world.day;
    world->night = 1.0 / 3;
}

void body_add_commands(Game *game)
{
    static const Command *const families[] = {
        wear_commands,  shop_commands,   food_commands, use_commands,   bank_commands,
        skill_commands, origin_commands, name_commands, faith_commands,
    };
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const Command *command = families[i]; command->name; command++)
            game_add_command(game, command, NULL);
    world_add_hook(game->world, HOOK_AFTER, hazards_on_step, game);
}

void body_free(Game *game)
{
    shops_forget(game);
    free(game->body);
}
