/* Asking a mob, and how it is seen to answer. */
#include "rules_parts.h"
#include "society_parts.h"

#include "loam/game/combat.h"
#include "loam/rules/npc.h"

static void voice(void *context, Object *npc, Object *asker, const char *words)
{
    Game *game = context;
    if (!words)
        talk_emote(game, npc, "is thinking.");
    else if (are_together(npc, asker))
        talk_say(game, npc, words);
    else
        talk_tell(game, npc, asker, words);
}

static Outcome put_to_mind(Call *call, Object *mob, const char *words)
{
    Buf why = {0};
    Outcome outcome = npc_ask(call->game->rules, mob, call->actor, words, &why)
                          ? DONE
                          : refuse(call, "%s", why.data);
    buf_free(&why);
    return outcome;
}

static Outcome ask_run(Call *call)
{
    char name[WORD_SIZE];
    const char *words = call->args;
    if (!text_next_word(&words, name, sizeof name) || !*words)
        return refuse_with_usage(call);
    Object *mob = other_here(call, name);
    if (!mob)
        return REFUSED;
    if (is_player(mob))
        return refuse(call, "To ask a player something, use say or tell.");
    if (is_asleep(mob) || is_unconscious(mob))
        return refuse(call, "%s is in no state to hear you.", name_of(call, mob));
    if (spend_voice(call, LIMIT_TALK) == REFUSED)
        return REFUSED;
    /* It is said aloud, so triggers hear it as they hear any speech. */
    Outcome outcome = DONE;
    Event action = {EVENT_SAY, call->actor, .detail = value_new_text(words)};
    if (world_allows(call->world, action)) {
        Talk talk = {"say",
                     {"$actor $(ask) $target$markup, \"$text\"", .actor = call->actor,
                      .target = mob, .text = value_as_text(action.detail)},
                     .spoken = true};
        talk_send(call->game, &talk, players_with(call->game, call->actor));
        if (npc_can_be_asked(call->game->rules, mob))
            outcome = put_to_mind(call, mob, value_as_text(action.detail));
        if (outcome == DONE)
            world_happened(call->world, action);
    }
    value_release(action.detail);
    return outcome;
}

static const Command ask_command = {
    "ask",
    .usage = "NPC TEXT",
    .group = "Talking",
    .help = "Asks one of the world's own people something, aloud. Some think it over and answer.\n"
            "If the admin has set a language model, what you ask those is sent to it with your "
            "name, and it may be another company's. Otherwise your words stay on this server.\n"
            "Example: ask smith what do you know of the mine?",
    .run = ask_run,
    .needs = NEEDS_PLAYER,
    .needs_args = true,
    .in_full = true};

void ask_setup(Game *game)
{
    npc_set_voice(game->rules, voice);
    game_add_command(game, &ask_command, NULL);
}
