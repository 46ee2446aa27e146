#include "describe.h"
#include "find.h"

enum { ANYWHERE = AMONG_PEOPLE | AMONG_CARRIED | AMONG_FLOOR };

typedef struct {
    const char *description;
    Match match;
} Detail;

static void consider(Detail *best, const char *phrase, Value keywords, const char *name,
                     Value description)
{
    Match match = match_words(phrase, keywords, name);
    if (match > best->match)
        *best = (Detail){value_as_text(description), match};
}

static void consider_extras(Detail *best, const char *phrase, const Object *owner)
{
    Value extras = object_get(owner, F_EXTRAS);
    for (size_t i = 0; i < value_count(extras); i++)
        consider(best, phrase, value_member(value_at(extras, i), "keywords"), "",
                 value_member(value_at(extras, i), "description"));
}

static Detail find_detail(const Call *call, const char *phrase)
{
    Detail best = {0};
    consider_extras(&best, phrase, call->room);
    contents_each (thing, call->actor)
        consider_extras(&best, phrase, thing);
    contents_each (thing, call->room)
        consider_extras(&best, phrase, thing);
    return best;
}

static Outcome look_through(Call *call, const Exit *exit)
{
    if (!exit || !exit_is_obvious(exit))
        return refuse(call, "You see nothing special that way.");
    Buf *out = reply_begin(call);
    describe_prose(out, value_as_text(value_member(exit->record, "description")));
    DoorState door = door_state(exit);
    if (door != DOOR_NONE)
        buf_format(out, "You see the %s, %s.\n", rendered(call, door_name(exit)),
                   door == DOOR_OPEN ? "open" : "closed");
    if (door <= DOOR_OPEN)
        buf_format(out, "That way lies %s.\n",
                   name_of(call, world_beyond(call->world, call->room, exit)));
    return reply_send(call);
}

static Outcome look_inside(Call *call, const char *phrase)
{
    Object *container = find_one(call, phrase, AMONG_CARRIED | AMONG_FLOOR | ONLY_CONTAINERS);
    if (!container)
        return refuse(call, "%s",
                      find_one(call, phrase, ANYWHERE) ? "That is not a container."
                                                       : "You see no such thing here.");
    describe_container(reply_begin(call), container);
    return reply_send(call);
}

static Outcome look_at_object(Call *call, Object *object)
{
    describe_object(reply_begin(call), object);
    reply_send(call);
    if (!is_item(object) && object != call->actor)
        act(call->world, "$actor looks at $target.", .actor = call->actor, .target = object,
            .audience = TO_OTHERS);
    return DONE;
}

/* A detail stands in for the description of an object that has none, and is named as well. */
static Outcome look_at_detail(Call *call, Detail detail, const Object *namesake)
{
    Buf *out = reply_begin(call);
    describe_prose(out, detail.description);
    if (namesake && is_container(namesake))
        describe_container(out, namesake);
    return reply_send(call);
}

static Outcome look_towards(Call *call, Direction direction)
{
    return look_through(call, world_exit(call->world, call->room, direction));
}

static Outcome look_at_exit(Call *call, const char *phrase)
{
    const Exit *exit = move_find_named(call, phrase, true);
    if (exit || (exit = door_find(call, phrase, DOOR_NONE)))
        return look_through(call, exit);
    Direction direction = direction_typed(phrase);
    return direction == NO_DIRECTION ? refuse(call, "You see no such thing here.")
                                     : look_towards(call, direction);
}

static Outcome look_at(Call *call, const char *phrase)
{
    if (direction_named(phrase) != NO_DIRECTION)
        return look_towards(call, direction_named(phrase));
    Object *object = find_one(call, phrase, ANYWHERE);
    Detail detail = find_detail(call, phrase);
    if (!detail.match)
        return object ? look_at_object(call, object) : look_at_exit(call, phrase);
    Match match = object ? match_object(phrase, object) : NO_MATCH;
    if (!object || (match && match < detail.match))
        return look_at_detail(call, detail, NULL);
    if (match > detail.match || is_player(object) || *object_text(object, F_DESCRIPTION))
        return look_at_object(call, object);
    return look_at_detail(call, detail, object);
}

static Outcome look_run(Call *call)
{
    const char *rest = call->args;
    char word[8];
    if (!text_next_word(&rest, word, sizeof word) || text_equal(call->args, "here") ||
        text_equal(call->args, "around")) {
        look_around(call->game, call->actor);
        return DONE;
    }
    bool inside = text_equal(word, "in") || text_equal(word, "inside");
    if ((!inside && !text_equal(word, "at")) || move_find_named(call, call->args, false))
        return look_at(call, call->args);
    if (!*rest)
        return refuse(call, "Look %s what?", inside ? "in" : "at");
    return inside ? look_inside(call, rest) : look_at(call, rest);
}

static Outcome exits_run(Call *call)
{
    const Ways *ways = world_ways(call->world, call->room);
    const Exit *end = ways->exits + ways->count;
    int width = 0;
    for (const Exit *exit = ways->exits; exit < end; exit++)
        if (exit_is_obvious(exit))
            width = (int)max_int(width, (int64_t)strlen(exit->name));
    Buf *out = reply_begin(call);
    for (const Exit *exit = ways->exits; exit < end; exit++) {
        if (!exit_is_obvious(exit))
            continue;
        bool closed = door_state(exit) > DOOR_OPEN;
        buf_format(out, "  %-*s - %s%s\n", width, exit->name, closed ? "a closed " : "",
                   closed ? rendered(call, door_name(exit))
                          : name_of(call, world_beyond(call->world, call->room, exit)));
    }
    return out->length ? reply_send(call) : reply(call, "You see no way out.");
}

const Command look_commands[] = {
    {"look", "l", "[THING | in CONTAINER | DIRECTION]", "Looking",
     "Shows the place where you are, or something in it. Many descriptions mention details that "
     "repay a look.\nExamples: look gull, look in chest, look north",
     .run = look_run},
    {"exits", NULL, NULL, "Looking", "Lists the ways out of here, and where they lead.",
     .run = exits_run},
    {"examine", "x read", "THING", "Looking", "Takes a close look at something, and into it.",
     look_run, .needs_args = true},
    {0},
};
