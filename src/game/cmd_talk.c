#include "society_parts.h"

#include "loam/game/combat.h"

static Outcome say_run(Call *call)
{
    if (spend_voice(call, LIMIT_TALK) == REFUSED)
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
    if (spend_voice(call, LIMIT_TALK) == REFUSED)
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
    if (spend_voice(call, LIMIT_TALK) == REFUSED || check_welcome(call, hearer, "tell") == REFUSED)
        return REFUSED;
    if (is_player(call->actor))
        store_set(call->store, hearer, F_REPLY_TO, object_get(call->actor, F_NAME));
    talk_tell(call->game, call->actor, hearer, words);
    if (!slots_find(&hearer->fields, F_AWAY) || is_cloaked_from(hearer, call->actor))
        return DONE;
    const char *reason = is_muted(call->game, hearer) ? "" : object_text(hearer, F_AWAY);
    return reply(call, "%s is away from the keyboard%s%s", name_of(call, hearer),
                 *reason ? ": " : ".", reason);
}

static Outcome tell_run(Call *call)
{
    char name[WORD_SIZE];
    const char *words = call->args;
    if (!text_next_word(&words, name, sizeof name) || !*words)
        return refuse_with_usage(call);
    Object *hearer = player_named(call, name);
    return hearer ? tell(call, hearer, words) : REFUSED;
}

static Outcome reply_run(Call *call)
{
    const char *name = object_text(call->actor, F_REPLY_TO);
    if (!*name)
        return refuse(call, "Nobody has told you anything to reply to.");
    Object *hearer = world_player_named(call->world, name);
    return hearer ? tell(call, hearer, call->args) : refuse(call, "%s has left the game.", name);
}

static Outcome tells_run(Call *call)
{
    Buf *out = reply_begin(call);
    history_add(out, call->game, call->actor, call->actor);
    return out->length ? reply_send(call)
                       : reply(call, "You have had no tells since you entered the game.");
}

static Outcome whisper_run(Call *call)
{
    char name[WORD_SIZE];
    const char *words = call->args;
    if (!text_next_word(&words, name, sizeof name) || !*words)
        return refuse_with_usage(call);
    Object *hearer = other_here(call, name);
    if (hearer && (is_asleep(hearer) || is_unconscious(hearer)))
        return refuse(call, "%s is in no state to hear you.", name_of(call, hearer));
    if (!hearer || spend_voice(call, LIMIT_TALK) == REFUSED ||
        check_welcome(call, hearer, "whisper") == REFUSED)
        return REFUSED;
    Talk talk = {"whisper",
                 {"$actor $(whisper) to $target$markup, \"$text\"", .actor = call->actor,
                  .target = hearer, .text = words},
                 .spoken = true};
    talk_send(call->game, &talk, &(Objects){0});
    Talk seen = {"emote", .act = {"$actor whispers something to $target.", .actor = call->actor,
                                  .target = hearer, .audience = TO_OTHERS}};
    talk_send(call->game, &seen, players_with(call->game, call->actor));
    return DONE;
}

static bool is_in_earshot(const Object *hearer, const void *context)
{
    (void)context;
    return !object_bool(hearer->holder, F_SOUNDPROOF);
}

static Outcome shout_run(Call *call)
{
    if (object_bool(call->room, F_SOUNDPROOF))
        return refuse(call, "These walls would swallow your shout.");
    if (spend_voice(call, LIMIT_SHOUTS) == REFUSED)
        return REFUSED;
    Talk talk = {"shout",
                 {SGR_YELLOW "$actor $(shout)$markup, \"$text\"" SGR_RESET, .actor = call->actor,
                  .text = call->args},
                 .spoken = true};
    talk_send(call->game, &talk, players_anywhere(call->game, is_in_earshot, NULL));
    return DONE;
}

/* It has no speaker, so nobody can block it. */
static Outcome announce_run(Call *call)
{
    if (check_voice(call) == REFUSED)
        return REFUSED;
    reply(call, SGR_BOLD "Announcement: %s" SGR_RESET, call->args);
    array_each (hearer, players_anywhere(call->game, NULL, NULL))
        if (*hearer != call->actor)
            store_send_again(call->store, *hearer);
    return DONE;
}

static Outcome afk_run(Call *call)
{
    if (*call->args && check_voice(call) == REFUSED)
        return REFUSED;
    store_set_text(call->store, call->actor, F_AWAY, call->args);
    return reply(call, "You are marked as away, until you type another command.");
}

void talk_end_absence(Call *call)
{
    store_set(call->store, call->actor, F_AWAY, NULL_VALUE);
    reply(call, "You are back.%s",
          value_count(object_get(call->actor, F_RECENT_TALK)) ? " \"tells\" shows your last tells."
                                                              : "");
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

const Command more_talk_commands[] = {
    {"whisper", NULL, "PERSON WORDS", "Talking",
     "Speaks to one person here. The others see that you whisper, but not what.", whisper_run,
     .needs_args = true},
    {"tells", "replay", NULL, "Talking",
     "Shows the last 20 tells to and from you. They are forgotten when you leave the game.",
     tells_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"afk", "away", "[REASON]", "Talking",
     "Marks you as away from the keyboard until your next command. Whoever tells you something "
     "reads the reason.\nExample: afk Back at noon.",
     afk_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"announce", "broadcast", "WORDS", "Staff",
     "Shows a line to everyone in the game. No block and no wall stops it.", announce_run,
     .role = ROLE_ADMIN, .needs = NEEDS_NOTHING, .needs_args = true, .in_full = true},
    {0},
};
