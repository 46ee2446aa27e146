/* The one route by which words reach their hearers. It settles blocks and languages, words each
 * version once, and tells listeners who heard what. */
#include "society_parts.h"

enum { TALK_CHANNEL, TALK_TALKER, TALK_FIRST, TALK_COUNT };

Heard talk_heard(const ChangeSet *changes, const Event *talk)
{
    Value detail = talk->detail;
    return (Heard){value_as_text(value_at(detail, TALK_CHANNEL)),
                   value_as_text(value_at(detail, TALK_TALKER)),
                   changes->messages.items + value_as_int(value_at(detail, TALK_FIRST)),
                   (size_t)value_as_int(value_at(detail, TALK_COUNT))};
}

const Objects *players_with(Game *game, Object *who)
{
    Objects *players = &game->society->hearers;
    const Object *room = world_room_of(who);
    players->count = 0;
    if (room)
        records_each (player, room)
            array_push(players, player);
    return players;
}

bool are_together(Object *one, Object *other)
{
    return place_of(one).space && place_equal(place_of(one), place_of(other));
}

static bool listens(const Object *hearer, const Object *speaker, const char *channel)
{
    return !slots_find(&hearer->fields, F_BLOCKS) ||
           !(blocks_class(hearer, channel) || blocks_person(hearer, speaker));
}

typedef struct {
    Game *game;
    const char *channel;
    Object *speaker;
    const Template *language;
} Route;

static bool reaches(const Route *route, const Object *hearer, bool understood)
{
    return hearer != route->speaker && listens(hearer, route->speaker, route->channel) &&
           (!route->language ||
            language_is_known(route->game, hearer, route->language) == understood);
}

static void send_version(const Route *route, const Act *act, const Objects *audience,
                         bool understood)
{
    World *world = route->game->world;
    if (act->target && is_player(act->target) && reaches(route, act->target, understood))
        act_tell_bystander(world, act, act->target, &(bool){false});
    bool worded = false;
    array_each (hearer, audience)
        if (*hearer != act->target && reaches(route, *hearer, understood))
            act_tell_bystander(world, act, *hearer, &worded);
}

void talk_send(Game *game, const Talk *talk, const Objects *audience)
{
    Store *store = game->store;
    Act act = talk->act;
    Object *speaker = act.actor ? act.actor : act.thing;
    Route route = {game, talk->channel, speaker,
                   talk->spoken ? language_in_use(game, speaker) : NULL};
    size_t first = store_savepoint(store).messages;
    char *tongue =
        route.language ? mem_format(" in %s", template_text(route.language, F_NAME)) : NULL;
    if (talk->spoken)
        act.markup = tongue ? tongue : "";
    if (is_player(speaker))
        act_tell_bystander(game->world, &act, speaker, &(bool){false});
    send_version(&route, &act, audience, true);
    if (route.language) {
        Buf garbled = {0};
        language_add_garbled(&garbled, route.language, act.text);
        act.text = buf_text(&garbled);
        send_version(&route, &act, audience, false);
        buf_free(&garbled);
    }
    free(tongue);
    Value parts[] = {
        [TALK_CHANNEL] = value_new_text(talk->channel),
        [TALK_TALKER] = value_retain(object_get(speaker, F_NAME)),
        [TALK_FIRST] = value_int((int64_t)first),
        [TALK_COUNT] = value_int((int64_t)(store_savepoint(store).messages - first)),
    };
    Event event = {EVENT_TALK, speaker, .detail = value_new_list(parts, COUNT_OF(parts))};
    store_emit(store, event);
    value_release(event.detail);
}

void talk_say(Game *game, Object *speaker, const char *words)
{
    Talk talk = {"say", {"$actor $(say)$markup, \"$text\"", .actor = speaker, .text = words}, true};
    talk_send(game, &talk, players_with(game, speaker));
}

void talk_emote(Game *game, Object *actor, const char *action)
{
    /* With no actor named, Ana too reads "Ana waves". */
    const char *format = text_begins(action, "'s ") ? "$thing$text" : "$thing $text";
    Talk talk = {"emote", .act = {format, .thing = actor, .text = action}};
    talk_send(game, &talk, players_with(game, actor));
}

void talk_tell(Game *game, Object *speaker, Object *hearer, const char *words)
{
    Talk talk = {"tell", .act = {SGR_MAGENTA "$actor $(tell) $target, \"$text\"" SGR_RESET,
                                 .actor = speaker, .target = hearer, .text = words}};
    talk_send(game, &talk, &(Objects){0});
}
