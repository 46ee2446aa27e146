#include "loam/world/act.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

#include <assert.h>

void act_add_name(Buf *out, const Object *object, int64_t count)
{
    markup_render(out, object_text(object, F_NAME));
    if (count > 1) {
        buf_add(out, " (x");
        buf_add_int(out, count);
        buf_add_char(out, ')');
    }
}

static void add_party(Buf *out, const Object *party, int64_t count, const Object *reader,
                      bool unseen)
{
    if (party == reader)
        buf_add(out, "you");
    else if (!unseen)
        act_add_name(out, party, count);
    else
        buf_add(out, strcmp(party->template->schema->name, "item") == 0 ? "something" : "someone");
}

/* Reads "give)" or "are|is)", and returns what follows it. */
static const char *add_verb(Buf *out, const char *verb, bool second_person)
{
    const char *end = strchr(verb, ')'), *bar = memchr(verb, '|', (size_t)(end - verb));
    if (bar && !second_person)
        verb = bar + 1;
    buf_add_bytes(out, verb, (size_t)((bar && second_person ? bar : end) - verb));
    if (!bar && !second_person)
        buf_add_char(out, 's');
    return end + 1;
}

static bool skip(const char **at, const char *word)
{
    size_t length = strlen(word);
    bool found = strncmp(*at, word, length) == 0;
    *at += found ? length : 0;
    return found;
}

static void add_act(Buf *out, const World *world, const Act *act, const Object *reader,
                    unsigned missed)
{
    size_t start = out->length;
    const char *at =
        reader && reader == act->target && act->to_target ? act->to_target : act->format;
    for (const char *dollar; (dollar = strchr(at, '$'));) {
        buf_add_bytes(out, at, (size_t)(dollar - at));
        at = dollar + 1;
        if (skip(&at, "("))
            at = add_verb(out, at, reader && reader == act->actor);
        else if (skip(&at, "actor"))
            add_party(out, act->actor, 1, reader, missed & MISSES_ACTOR);
        else if (skip(&at, "their"))
            buf_add(out, reader == act->actor ? "your"
                         : world->senses && !(missed & MISSES_ACTOR)
                             ? world->senses->possessive(act->actor)
                             : "their");
        else if (skip(&at, "target"))
            add_party(out, act->target, 1, reader, missed & MISSES_TARGET);
        else if (skip(&at, "thing"))
            add_party(out, act->thing, act->count, NULL, missed & MISSES_THING);
        else if (skip(&at, "text"))
            buf_add(out, act->text);
        else if (skip(&at, "markup"))
            markup_render(out, act->markup);
        else
            assert(!"an unknown $ in a format");
    }
    buf_add(out, at);
    text_capitalize(out, start);
}

static void tell(World *world, const Act *act, Object *reader, unsigned missed)
{
    buf_clear(&world->words);
    add_act(&world->words, world, act, reader, missed);
    store_send(world->store, reader, &world->words);
}

void act_tell_bystander(World *world, const Act *act, Object *reader, bool *worded)
{
    if (*worded)
        store_send_again(world->store, reader);
    else
        tell(world, act, reader, 0);
    *worded = true;
}

static unsigned missed_by(const World *world, const Act *act, const Object *reader, unsigned *notes)
{
    return world->senses ? world->senses->missed(world->senses->context, act, reader, notes) : 0;
}

static void tell_party(World *world, const Act *act, Object *reader)
{
    if (reader && is_player(reader))
        tell(world, act, reader, missed_by(world, act, reader, &(unsigned){0}));
}

void world_act(World *world, const Act *act)
{
    if (act->audience != TO_OTHERS)
        tell_party(world, act, act->actor);
    if (act->audience == TO_ACTOR)
        return;
    if (act->target != act->actor)
        tell_party(world, act, act->target);
    const Object *room = act->room ? act->room : world_room_of(act->actor);
    if (act->audience == TO_BOTH || !room)
        return;
    unsigned notes = 0, last_missed = MISSES_ALL;
    records_each (reader, room) {
        if (reader == act->actor || reader == act->target)
            continue;
        unsigned missed = missed_by(world, act, reader, &notes);
        if (missed & MISSES_ALL)
            continue;
        if (missed == last_missed)
            store_send_again(world->store, reader);
        else
            tell(world, act, reader, missed);
        last_missed = missed;
    }
}
