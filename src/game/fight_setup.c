/* How fighting, magic and mobs' conduct join the rest of the game. */
#include "mob.h"

static void after_move(Game *game, Object *mover)
{
    if (mover->life != OBJECT_LIVE || !mover->holder)
        return;
    if (is_fighting(mover)) {
        const Object *opponent = combat_opponent(game, mover);
        if (!opponent || !are_face_to_face(mover, opponent))
            fight_withdraw(game, mover, opponent ? opponent->holder : mover->holder);
    }
    if (is_player(mover))
        brains_notice(game, mover);
    else if (is_mob(mover))
        brain_begin(game, mover);
}

static HookResult after_action(void *context, const Event *action)
{
    Game *game = context;
    if (action->kind == EVENT_MOVED)
        after_move(game, action->actor);
    else if (action->kind == EVENT_MADE && is_mob(action->thing))
        brain_begin(game, action->thing);
    else if (action->kind == EVENT_GET && action->target)
        corpse_check_emptied(game, action->target);
    return HOOK_PASS;
}

void combat_setup(Game *game)
{
    static const struct {
        FieldId timer;
        TimerHandler *handler;
    } timers[] = {
        {F_ROUNDTIME_AT, fight_on_turn}, {F_STUN_AT, fight_on_turn},     {F_WAKE_AT, fight_on_wake},
        {F_SWING_AT, fight_on_swing},    {F_AFFECT_AT, affect_on_timer}, {F_ROT_AT, corpse_on_rot},
        {F_THINK_AT, brain_on_timer},
    };
    static const Command *const families[] = {affect_commands, style_commands, loot_commands,
                                              duel_commands,   learn_commands, faction_commands};
    Store *store = game->store;
    Combat *combat = game->combat = mem_new(sizeof *combat);
    combat->circles = store_define_kind(store, &circle_schema);
    combat->spells = store_define_kind(store, &spell_schema);
    combat->affects = store_define_kind(store, &affect_schema);
    combat->styles = store_define_kind(store, &style_schema);
    combat->factions = store_define_kind(store, &faction_schema);
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        store_on_timer(store, timers[i].timer, timers[i].handler, game);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const Command *command = families[i]; command->name; command++)
            game_add_command(game, command, NULL);
    mob_add_verbs(game);
    game_add_line_hook(game, LINE_WORD, style_on_word, NULL);
    game_add_line_hook(game, LINE_UNKNOWN, style_on_unknown, NULL);
    world_add_hook(game->world, HOOK_AFTER, after_action, game);
}

void combat_free(Game *game)
{
    array_free(&game->combat->dying);
    free(game->combat);
}

void combat_join(Game *game, Object *character)
{
    lore_give_common(game, character);
    brains_notice(game, character);
}
