/* The one route by which words reach their hearers. It settles blocks and languages, words each
 * version once, and tells listeners who heard what. */
#include "society_parts.h"

#include "loam/game/combat.h"

#include <assert.h>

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
            if (!is_asleep(player) && !is_unconscious(player))
                array_push(players, player);
    return players;
}

const Objects *players_anywhere(Game *game, bool (*passes)(const Object *, const void *),
                                const void *context)
{
    Objects *players = &game->society->hearers;
    players->count = 0;
    for (Object *player = game->character->first_instance; player; player = player->next_instance)
        if (player->holder && (!passes || passes(player, context)))
            array_push(players, player);
    return players;
}

bool are_together(Object *one, Object *other)
{
    return place_of(one).space && place_equal(place_of(one), place_of(other));
}

/* A hearer's version of the words is made of these and of who is unseen. */
enum { GARBLED = 4, VERSIONS = 8, UNHEARD = VERSIONS };

typedef struct {
    Game *game;
    const Talk *talk;
    Act act;
    Object *speaker;
    const Template *language;
    bool any_cloak;
    unsigned wanted; /* A bit for each version that someone gets. */
} Route;

static unsigned version_for(const Route *route, const Object *hearer)
{
    const Slot *blocks = slots_find(&hearer->fields, F_BLOCKS);
    if (blocks && (blocks_class(blocks->value, route->talk->channel) ||
                   blocks_person(hearer, route->speaker)))
        return UNHEARD;
    unsigned version = 0;
    if (route->language && !language_is_known(route->game, hearer, route->language))
        version |= GARBLED;
    if (route->any_cloak && is_cloaked_from(route->speaker, hearer))
        version |= SPEAKER_UNSEEN;
    if (route->any_cloak && route->act.target && is_cloaked_from(route->act.target, hearer))
        version |= TARGET_UNSEEN;
    return version;
}

static void word_for(const Route *route, Object *reader, unsigned version)
{
    Act act = route->act;
    Buf format = {0}, garbled = {0};
    if (route->talk->personal || (version & ~(unsigned)GARBLED)) {
        talk_add_format(&format, &act, reader, version);
        act.format = buf_text(&format);
    }
    if (version & GARBLED) {
        language_add_garbled(&garbled, route->language, act.text);
        act.text = buf_text(&garbled);
    }
    act_tell_bystander(route->game->world, &act, reader, &(bool){false});
    buf_free(&format);
    buf_free(&garbled);
}

static void send_version(Route *route, const Objects *audience, unsigned version)
{
    bool worded = false;
    array_each (hearer, audience) {
        if (*hearer == route->speaker || *hearer == route->act.target)
            continue;
        unsigned own = version_for(route, *hearer);
        route->wanted |= 1U << own;
        if (own != version)
            continue;
        if (worded)
            store_send_again(route->game->store, *hearer);
        else
            word_for(route, *hearer, version);
        worded = true;
    }
}

static void send_to_all(Route *route, const Objects *audience)
{
    Object *target = route->act.target;
    bool to_both = route->act.audience != TO_OTHERS;
    if (to_both && is_player(route->speaker))
        word_for(route, route->speaker,
                 target && is_cloaked_from(target, route->speaker) ? TARGET_UNSEEN : 0);
    if (to_both && target && target != route->speaker && is_player(target) &&
        version_for(route, target) != UNHEARD)
        word_for(route, target, version_for(route, target));
    for (unsigned version = 0; version < VERSIONS; version++)
        if (version == 0 || route->wanted & 1U << version)
            send_version(route, audience, version);
}

void talk_send(Game *game, const Talk *talk, const Objects *audience)
{
    Store *store = game->store;
    Object *speaker = talk->act.actor ? talk->act.actor : talk->act.thing;
    assert(speaker);
    bool cloaked = is_cloaked_from(speaker, NULL);
    Route route = {game,
                   talk,
                   talk->act,
                   speaker,
                   talk->spoken ? language_in_use(game, speaker) : NULL,
                   .any_cloak =
                       cloaked || (talk->act.target && is_cloaked_from(talk->act.target, NULL))};
    char *tongue =
        route.language ? mem_format(" in %s", template_text(route.language, F_NAME)) : NULL;
    if (talk->spoken)
        route.act.markup = tongue ? tongue : "";
    size_t first = store_savepoint(store).messages;
    send_to_all(&route, audience);
    free(tongue);
    Value parts[] = {
        [TALK_CHANNEL] = value_new_text(talk->channel),
        [TALK_TALKER] =
            cloaked ? value_new_text("someone") : value_retain(object_get(speaker, F_NAME)),
        [TALK_FIRST] = value_int((int64_t)first),
        [TALK_COUNT] = value_int((int64_t)(store_savepoint(store).messages - first)),
    };
    Event event = {EVENT_TALK, speaker, .detail = value_new_list(parts, COUNT_OF(parts))};
    store_emit(store, event);
    value_release(event.detail);
}

void talk_say(Game *game, Object *speaker, const char *words)
{
    Talk talk = {"say",
                 {"$actor $(say)$markup, \"$text\"", .actor = speaker, .text = words},
                 .spoken = true};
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
    if (!is_player(speaker) || !is_player(hearer) || blocks_person(hearer, speaker))
        return;
    history_keep(game, speaker, speaker, hearer, words);
    history_keep(game, hearer, speaker, hearer, words);
}
