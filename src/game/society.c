/* Sets up what society.h offers, and passes on to each part the happenings that concern it. */
#include "inquiry.h"

enum { PARTY_SIZE = 8 };

static Outcome on_typed(Call *call, const char *line)
{
    if (slots_find(&call->actor->fields, F_AWAY) && line[strspn(line, " ")])
        talk_end_absence(call);
    return slots_find(&call->actor->fields, F_DRAFT) ? draft_take_line(call, line) : PASSED;
}

static void on_moved(Game *game, Object *player)
{
    if (slots_find(&player->fields, F_OFFERS))
        trades_drop(game, player, false);
    quests_hint(game, player);
    deed_note_first(game, player, object_text(player->holder, F_DEED));
}

static void on_death(Game *game, Object *killer, Object *dead)
{
    if (is_player(dead)) {
        deed_note(game, dead, "deaths");
        return;
    }
    if (!killer || !is_player(killer))
        return;
    Objects present = {0};
    party_find_present(game, killer, &present);
    array_each (member, &present) {
        quests_count_kill(game, *member, dead);
        deed_note(game, *member, object_text(dead, F_DEED));
        deed_note(game, *member, "kills");
    }
    array_free(&present);
}

static HookResult after_action(void *game, const Event *action)
{
    Object *actor = action->actor;
    if (action->kind == EVENT_LEAVE && slots_find(&actor->fields, F_FOLLOWERS)) {
        follow_after_step(game, action);
    } else if (action->kind == EVENT_DEATH) {
        on_death(game, actor, action->target);
    } else if (!actor || !is_player(actor)) {
        return HOOK_PASS;
    } else if (action->kind == EVENT_MOVED && actor->holder) {
        on_moved(game, actor);
    } else if (action->kind == EVENT_GET) {
        deed_note_first(game, actor, object_text(action->thing, F_DEED));
        achievements_review(game, actor);
    } else if (action->kind == EVENT_DEED || action->kind == EVENT_LEVEL) {
        achievements_review(game, actor);
    }
    return HOOK_PASS;
}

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
    society->letter = world_define_builtin(store, &letter_schema);
    society->post = world_define_builtin(store, &post_schema);
    store_commit(store);
    game->world->party_size = PARTY_SIZE;
    world_add_hook(game->world, HOOK_AFTER, after_action, game);
    /* First, so that no alias rewrites a line of a letter. */
    game_add_line_hook(game, LINE_TYPED, on_typed, NULL);
}

void society_add_commands(Game *game)
{
    static const Command *const families[] = {
        more_talk_commands, follow_commands,      party_commands,  trade_commands,
        quest_commands,     achievement_commands, mail_commands,   board_commands,
        channel_commands,   ignore_commands,      social_commands, language_commands,
    };
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const Command *command = families[i]; command->name; command++)
            game_add_command(game, command, NULL);
    game_add_line_hook(game, LINE_WORD, channel_on_word, NULL);
    game_add_line_hook(game, LINE_WORD, social_on_word, NULL);
    game_add_line_hook(game, LINE_UNKNOWN, social_on_unknown, NULL);
}

void society_close(Game *game)
{
    array_free(&game->society->hearers);
    map_free(&game->society->givers);
    free(game->society);
}

void society_join(Game *game, Object *character)
{
    store_set(game->store, character, F_BLOCKS,
              blocks_of_account(game, object_int(character, F_ACCOUNT)));
    quests_hint(game, character);
    boards_hint(game, character);
    draft_remind(game, character);
    inquiry_if_owner(game, character, "mail check");
}

void society_lose_link(Game *game, Object *character)
{
    trades_drop(game, character, false);
}

void society_leave(Game *game, Object *character)
{
    trades_drop(game, character, false);
    follow_drop(game, character, false);
    party_tell_leaving(game, character);
}

void society_shun(Game *game, Object *character)
{
    trades_drop(game, character, true);
    follow_drop(game, character, true);
}
