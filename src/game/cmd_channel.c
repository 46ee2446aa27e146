/* Channels, and the switch for each class of message. */
#include "society_parts.h"

/* Each begins with its name. */
static const char *const class_words[] = {"say says",          "emote emotes social socials",
                                          "whisper whispers",  "tell tells",
                                          "shout shouts yell", "party group invite invites gsay",
                                          "trade trades",      "follow followers",
                                          "mail letters",      NULL};

static const char *const class_helps[] = {"What is said where you are.",
                                          "Emotes and socials.",
                                          "Whispers to you.",
                                          "Tells to you.",
                                          "Shouts.",
                                          "Invitations, and your party's talk.",
                                          "Offers to trade.",
                                          "People following you.",
                                          "Letters to you."};

static const Template *channel_named(const Call *call, const char *word)
{
    array_each (channel, &catalog_of(call->game, call->game->society->channels)->all)
        if ((text_equal(template_id(*channel), word) ||
             match_words(word, template_get(*channel, F_KEYWORDS), "") == IS_KEYWORD) &&
            has_role_for(call->actor, *channel, F_HEARD_BY))
            return *channel;
    return NULL;
}

static bool is_off(const Call *call, const char *class)
{
    return blocks_class(object_get(call->actor, F_BLOCKS), class);
}

static Object *history_of(const Call *call, const Template *channel, bool make)
{
    return keeper(call->store, call->game->society->history, template_id(channel), make);
}

static Outcome show_history(Call *call, const Template *channel)
{
    Buf *out = reply_begin(call);
    history_add(out, call->game, history_of(call, channel, false), call->actor);
    return out->length ? reply_send(call)
                       : reply(call, "Nothing has been said on %s lately.", template_id(channel));
}

static bool may_hear(const Object *hearer, const void *channel)
{
    return has_role_for(hearer, channel, F_HEARD_BY);
}

static Outcome use_channel(Call *call, const Template *channel, const char *words)
{
    const char *id = template_id(channel);
    if (is_off(call, id))
        return refuse(call, "You have turned %s off. Type \"channel %s on\".", id, id);
    if (!*words)
        return show_history(call, channel);
    if (!has_role_for(call->actor, channel, F_WRITTEN_BY))
        return refuse(call, "Only the staff speak on %s.", id);
    if (object_int(call->actor, F_LEVEL) < template_int(channel, F_LEVEL) &&
        object_int(call->actor, F_RANK) == ROLE_PLAYER)
        return refuse(call, "You must be level %d to speak on %s.",
                      (int)template_int(channel, F_LEVEL), id);
    if (spend_voice(call, LIMIT_CHANNELS) == REFUSED)
        return REFUSED;
    char *label = mem_format("<%s>[%s]</>", template_text(channel, F_TINT), id);
    Talk talk = {
        id, .act = {"$markup $thing: $text", .thing = call->actor, .text = words, .markup = label}};
    bool is_open = strcmp(template_text(channel, F_HEARD_BY), role_names[ROLE_PLAYER]) == 0;
    talk_send(call->game, &talk, players_anywhere(call->game, is_open ? NULL : may_hear, channel));
    free(label);
    history_keep(call->game, history_of(call, channel, true), call->actor, NULL, words);
    return DONE;
}

Outcome channel_on_word(Call *call, const char *line)
{
    char word[WORD_SIZE];
    text_next_word(&line, word, sizeof word);
    const Template *channel = channel_named(call, word);
    return channel ? use_channel(call, channel, line) : PASSED;
}

static void add_row(Call *call, const char *name, const char *help)
{
    buf_format(&call->game->reply, "  %-10s %-3s  %s\n", name, is_off(call, name) ? "off" : "on",
               rendered(call, help));
}

static Outcome list_channels(Call *call)
{
    Buf *out = reply_begin(call);
    buf_add(out, "Channels, on which you speak by typing their names:\n");
    array_each (channel, &catalog_of(call->game, call->game->society->channels)->all)
        if (may_hear(call->actor, *channel))
            add_row(call, template_id(*channel), template_text(*channel, F_DESCRIPTION));
    buf_add(out, "Other classes of message:\n");
    for (size_t i = 0; class_words[i]; i++) {
        char name[WORD_SIZE];
        text_next_word(&(const char *){class_words[i]}, name, sizeof name);
        add_row(call, name, class_helps[i]);
    }
    return reply_send(call);
}

static Outcome turn(Call *call, const char *class, bool on)
{
    if (is_off(call, class) != on)
        return reply(call, "You have %s %s already.", class, on ? "on" : "off");
    blocks_set(call->game, call->actor, "off", class, on ? NULL_VALUE : value_bool(true));
    society_shun(call->game, call->actor);
    return reply(call, "You turn %s %s.", class, on ? "on" : "off");
}

static Outcome channel_run(Call *call)
{
    enum { ON, OFF, HISTORY };
    static const char *const verbs[] = {"on", "off", "history last", NULL};
    char name[WORD_SIZE];
    const char *words = call->args;
    if (!text_next_word(&words, name, sizeof name))
        return list_channels(call);
    const Template *channel = channel_named(call, name);
    int class = channel ? -1 : take_verb(&(const char *){name}, class_words);
    if (!channel && class < 0)
        return refuse(call, "There is no such channel. \"channel\" lists them.");
    if (!channel)
        text_next_word(&(const char *){class_words[class]}, name, sizeof name);
    const char *rest = words;
    int verb = take_verb(&rest, verbs);
    if (!*rest && (verb == ON || verb == OFF))
        return turn(call, channel ? template_id(channel) : name, verb == ON);
    if (!channel)
        return refuse(call, "Type \"channel %s on\" or \"channel %s off\".", name, name);
    return use_channel(call, channel, *rest ? words : "");
}

const Command channel_commands[] = {
    {"channel", "channels", "[NAME on | NAME off | NAME history]", "Talking",
     "Lists the channels and the other classes of message, or turns one on or off for your whole "
     "account. To speak on a channel, type its name and your words. Its name alone shows its last "
     "20 lines.\nExamples: chat Good evening, channel chat off, channel shout off",
     channel_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {0},
};
