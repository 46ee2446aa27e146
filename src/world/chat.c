/* Channels, whispers and the world's own lines. */
#include "social_parts.h"

#include "loam/base/text.h"
#include "loam/world/move.h"

enum { REACHES_ALL = -1, REACHES_PARTY = -2 };

/* With its space, it is the name of no command. */
#define USE_NAME "chat line"
#define SPACES " \t\r\n"

typedef struct {
    char *name;
    int64_t reach;
} Channel;

struct Chat {
    ARRAY(Channel) channels;
    Rate limit;
    WordFilter filter;
};

static char *trim(char *text)
{
    text += strspn(text, SPACES);
    for (char *end = text + strlen(text); end > text && strchr(SPACES, end[-1]);)
        *--end = '\0';
    return text;
}

static const Channel *channel_named(const Chat *chat, const char *name)
{
    array_each (channel, &chat->channels)
        if (text_equal(channel->name, name))
            return channel;
    return NULL;
}

static bool add_channel(Chat *chat, char *entry, Buf *error)
{
    const char *name = trim(strsep(&entry, ":"));
    bool is_party = text_equal(name, "party");
    int64_t reach = is_party ? REACHES_PARTY : REACHES_ALL;
    if (!*name && !entry)
        return true;
    if (!*name || strpbrk(name, SPACES))
        return buf_fail(error, "\"%s\" cannot name a channel; write them as \"say:7, help\"", name);
    if (channel_named(chat, name))
        return buf_fail(error, "the channel \"%s\" is named twice", name);
    if (entry && is_party)
        return buf_fail(error, "the channel \"party\" reaches the party, and takes no number");
    if (entry && !(text_to_int(trim(entry), &reach) && reach >= 0 && reach <= FARTHEST_TILE))
        return buf_fail(error, "the channel \"%s\" must reach from 0 to %d tiles, not \"%s\"", name,
                        FARTHEST_TILE, trim(entry));
    array_push(&chat->channels, (Channel){mem_copy_text(name), reach});
    return true;
}

bool chat_open(World *world, const char *channels, Rate limit, const char *filter, Buf *error)
{
    Chat *chat = mem_new(sizeof *chat);
    chat->limit = limit;
    char *copy = mem_copy_text(channels);
    bool read = word_filter_read(&chat->filter, filter ? filter : "", error);
    for (char *rest = copy; read && rest;)
        read = add_channel(chat, strsep(&rest, ","), error);
    free(copy);
    chat_free(read ? world->chat : chat);
    if (read)
        world->chat = chat;
    return read;
}

void chat_free(Chat *chat)
{
    if (!chat)
        return;
    array_each (channel, &chat->channels)
        free(channel->name);
    array_free(&chat->channels);
    word_filter_free(&chat->filter);
    free(chat);
}

const char *chat_channel_at(const World *world, size_t index)
{
    const Chat *chat = world->chat;
    return chat && index < chat->channels.count ? chat->channels.items[index].name : NULL;
}

static Value new_line(const char *channel, const char *who, const char *text)
{
    return NEW_RECORD({"channel", value_new_text(channel)}, {"who", value_new_text(who)},
                      {"text", value_new_text(text)});
}

static const char *name_of(World *world, const Object *speaker)
{
    Value name = object_get(speaker, world_variable(world->store, "name"));
    return name.type == VALUE_TEXT ? value_as_text(name) : object_text(speaker, F_NAME);
}

static bool use_allowance(World *world, Object *speaker, Buf *why)
{
    Millis wait = world_use(world, speaker, USE_NAME, world->chat->limit);
    if (wait == 0)
        return true;
    buf_add(why, "You are talking too fast. Wait ");
    duration_add_words(why, wait);
    return buf_fail(why, ".");
}

void chat_add_fit_line(Buf *out, const World *world, const char *text, size_t most)
{
    Buf clean = {0};
    text_add_clean(&clean, text, strlen(text));
    word_filter_apply(world->chat ? &world->chat->filter : &(WordFilter){0},
                      clean.data ? trim(clean.data) : "", most, out);
    buf_free(&clean);
}

/* Null after a refusal. It counts against the limit, so it comes after all other checks. */
static Value new_spoken_line(World *world, Object *speaker, const char *channel, const char *text,
                             Buf *why)
{
    Buf shown = {0};
    Value line = NULL_VALUE;
    chat_add_fit_line(&shown, world, text, LONGEST_CHAT_LINE);
    if (shown.length == 0)
        buf_add(why, "Say what?");
    else if (use_allowance(world, speaker, why))
        line = new_line(channel, name_of(world, speaker), shown.data);
    buf_free(&shown);
    return line;
}

static bool check_speaker(const World *world, const Object *speaker, Buf *why)
{
    return world->chat ? social_check_player(speaker, why)
                       : buf_fail(why, "This world has no chat.");
}

static bool refuse_channel(const Chat *chat, Buf *why)
{
    buf_add(why, "There is no such channel.");
    array_each (channel, &chat->channels)
        buf_format(why, "%s%s", channel == chat->channels.items ? " Try: " : ", ", channel->name);
    return false;
}

/* NULL stands for all. */
static void find_hearers(const World *world, Object *speaker, int64_t reach, Objects *hearers)
{
    if (reach == REACHES_ALL) {
        array_push(hearers, NULL);
    } else if (reach == REACHES_PARTY) {
        party_members(world, speaker, hearers);
    } else if (!place_of(speaker).space) {
        array_push(hearers, speaker);
    } else {
        place_find_near(world, place_of(speaker), reach, NEAR_RECORDS, hearers);
        objects_sort(hearers);
    }
}

bool chat_say(World *world, Object *speaker, const char *channel, const char *text, Buf *why)
{
    if (!check_speaker(world, speaker, why))
        return false;
    const Channel *chosen = channel_named(world->chat, channel);
    if (!chosen)
        return refuse_channel(world->chat, why);
    if (chosen->reach == REACHES_PARTY && !*object_text(speaker, F_PARTY))
        return buf_fail(why, "You are not in a party.");
    Value line = new_spoken_line(world, speaker, chosen->name, text, why);
    if (line.type == VALUE_NULL)
        return false;
    Objects hearers = {0};
    find_hearers(world, speaker, chosen->reach, &hearers);
    array_each (hearer, &hearers)
        social_tell(world, *hearer, "chat", line);
    array_free(&hearers);
    value_release(line);
    return true;
}

bool chat_whisper(World *world, Object *speaker, Object *hearer, const char *text, Buf *why)
{
    if (!check_speaker(world, speaker, why) || !social_check_player(hearer, why))
        return false;
    Value line = new_spoken_line(world, speaker, "whisper", text, why);
    if (line.type == VALUE_NULL)
        return false;
    Value label = world_new_label(world, hearer), whisper = value_with(line, "to", label);
    social_tell(world, hearer, "chat", whisper);
    if (speaker != hearer)
        social_tell(world, speaker, "chat", whisper);
    value_release(whisper);
    value_release(label);
    value_release(line);
    return true;
}

void chat_announce(World *world, const char *channel, Object *to, const char *text)
{
    Buf clean = {0};
    text_add_clean(&clean, text, strlen(text));
    Value line = new_line(channel, "world", buf_text(&clean));
    social_tell(world, to, "chat", line);
    value_release(line);
    buf_free(&clean);
}
