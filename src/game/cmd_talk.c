#include "society_parts.h"

enum { NAME_SIZE = 32 };

static Outcome spend_breath(Call *call, const char *limit, Rate rate)
{
    Millis wait =
        object_bool(call->actor, F_EXEMPT) ? 0 : world_use(call->world, call->actor, limit, rate);
    if (!wait)
        return DONE;
    Buf *out = reply_begin(call);
    buf_add(out, "You are talking too fast. Wait ");
    duration_add_words(out, wait);
    buf_add_char(out, '.');
    return REFUSED;
}

static Outcome spend_talk(Call *call)
{
    return spend_breath(call, "limits.talk", call->world->settings->limits.talk);
}

static Outcome say_run(Call *call)
{
    if (spend_talk(call) == REFUSED)
        return REFUSED;
    Event action = {EVENT_SAY, call->actor, .detail = value_new_text(call->args)};
    if (world_allows(call->world, action)) {
        talk_say(call->game, call->actor, call->args);
        world_happened(call->world, action);
    }
    value_release(action.detail);
    return DONE;
}

static Outcome emote_run(Call *call)
{
    if (spend_talk(call) == REFUSED)
        return REFUSED;
    talk_emote(call->game, call->actor, call->args);
    return DONE;
}

static Outcome tell(Call *call, Object *hearer, const char *words)
{
    if (hearer == call->actor)
        return refuse(call, "You know that already.");
    if (object_int(hearer, F_LEAVE_AT))
        return refuse(call, "%s has lost the link, and would not hear you.", name_of(call, hearer));
    if (spend_talk(call) == REFUSED)
        return REFUSED;
    store_set(call->store, hearer, F_REPLY_TO, object_get(call->actor, F_NAME));
    talk_tell(call->game, call->actor, hearer, words);
    return DONE;
}

static Outcome tell_run(Call *call)
{
    char name[NAME_SIZE];
    const char *words = call->args;
    if (!text_next_word(&words, name, sizeof name) || !*words)
        return refuse_with_usage(call);
    /* Only a whole name will do: "tell ann" must not reach Anna when Ann has just left. */
    Object *hearer = world_player_named(call->world, name);
    if (hearer)
        return tell(call, hearer, words);
    Suggestion suggestion = {.typed = name};
    for (Object *other = call->game->character->first_instance; other;
         other = other->next_instance) {
        const char *other_name = object_text(other, F_NAME);
        if (other != call->actor && text_begins(other_name, name) &&
            (!suggestion.best || strcmp(other_name, suggestion.best) < 0))
            suggestion.best = other_name;
    }
    refuse(call, "Nobody of that name is in the game.");
    suggestion_add(&call->game->reply, &suggestion);
    return REFUSED;
}

static Outcome reply_run(Call *call)
{
    const char *name = object_text(call->actor, F_REPLY_TO);
    if (!*name)
        return refuse(call, "Nobody has told you anything to reply to.");
    Object *hearer = world_player_named(call->world, name);
    return hearer ? tell(call, hearer, call->args) : refuse(call, "%s has left the game.", name);
}

static Outcome shout_run(Call *call)
{
    if (object_bool(call->room, F_SOUNDPROOF))
        return refuse(call, "These walls would swallow your shout.");
    if (spend_breath(call, "limits.shouts", call->world->settings->limits.shouts) == REFUSED)
        return REFUSED;
    Act shout = {SGR_YELLOW "$actor $(shout), \"$text\"" SGR_RESET, .actor = call->actor,
                 .text = call->args, .audience = TO_ACTOR};
    world_act(call->world, &shout);
    bool worded = false;
    for (Object *hearer = call->game->character->first_instance; hearer;
         hearer = hearer->next_instance)
        if (hearer != call->actor && hearer->holder && !object_bool(hearer->holder, F_SOUNDPROOF))
            act_tell_bystander(call->world, &shout, hearer, &worded);
    return DONE;
}

const Command talk_commands[] = {
    {"say", "' \"", "WORDS", "Talking",
     "Speaks to everyone here. A quotation mark at the start of a line does the same.\n"
     "Example: say Good morning!",
     say_run, .needs_args = true},
    {"tell", NULL, "NAME WORDS", "Talking",
     "Speaks to one player in private, wherever they are.\nExample: tell bo Meet me on the quay.",
     tell_run, .needs_args = true},
    {"reply", "r", "WORDS", "Talking", "Answers whoever last told you something.", reply_run,
     .needs_args = true},
    {"emote", ": pose", "ACTION", "Talking",
     "Shows you doing something. A colon at the start of a line does the same.\n"
     "Example: emote waves.",
     emote_run, .needs_args = true},
    {"shout", "yell", "WORDS", "Talking", "Speaks to everyone in the game.", shout_run,
     .needs_args = true},
    {0},
};
