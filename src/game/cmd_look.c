#include "body_parts.h"

enum { ANYWHERE = AMONG_PEOPLE | AMONG_CARRIED | AMONG_FLOOR };

typedef struct {
    Value extra;
    Match match;
} Detail;

static void consider_extras(Detail *best, const char *phrase, const Object *owner,
                            const Sight *sight)
{
    Value extras = object_get(owner, F_EXTRAS);
    for (size_t i = 0; i < value_count(extras); i++) {
        Value extra = value_at(extras, i);
        Match match = match_words(phrase, value_member(extra, "keywords"), "");
        if (match > best->match && gates_admit(sight->viewer, value_member(extra, "gates")) &&
            (is_room(owner) || sight_shows(sight, owner)))
            *best = (Detail){extra, match};
    }
}

static Detail find_detail(const Call *call, const char *phrase, const Sight *sight)
{
    Detail best = {0};
    consider_extras(&best, phrase, call->room, sight);
    contents_each (thing, call->actor)
        consider_extras(&best, phrase, thing, sight);
    contents_each (thing, call->room)
        consider_extras(&best, phrase, thing, sight);
    return best;
}

static const char *name_beyond(Call *call, const Exit *exit)
{
    const Object *beyond = world_beyond(call->world, call->room, exit);
    return room_is_dark_to(call->game, beyond, call->actor) ? "darkness" : name_of(call, beyond);
}

static Outcome look_through(Call *call, const Exit *exit)
{
    if (!exit || exit_is_veiled_to(exit, call->actor) ||
        !(exit->window || exit_is_obvious_to(exit, call->actor)))
        return refuse(call, "You see nothing special that way.");
    Buf *out = reply_begin(call);
    describe_prose(out, member_text(exit->record, "description"));
    DoorState door = door_state(exit);
    if (door != DOOR_NONE)
        buf_format(out, "You see the %s, %s.\n", rendered(call, door_name(exit)),
                   door == DOOR_OPEN ? "open" : "closed");
    if (door <= DOOR_OPEN && exit->window)
        window_add_view(out, call->game, exit, call->actor);
    else if (door <= DOOR_OPEN)
        buf_format(out, "That way lies %s.\n", name_beyond(call, exit));
    return reply_send(call);
}

static Outcome look_inside(Call *call, const char *phrase, const Sight *sight)
{
    Object *container = find_one(call, phrase, AMONG_CARRIED | AMONG_FLOOR | ONLY_CONTAINERS);
    const Object *other = container ? NULL : find_one(call, phrase, ANYWHERE);
    if (container)
        describe_container(reply_begin(call), container, sight);
    else if (other && is_vessel(other))
        describe_liquid(reply_begin(call), other);
    else
        return refuse(call, "%s",
                      other ? "That is not a container." : "You see no such thing here.");
    return reply_send(call);
}

static Outcome look_at_object(Call *call, Object *object, const Sight *sight)
{
    describe_object(reply_begin(call), object, sight);
    reply_send(call);
    if (!is_item(object) && object != call->actor && !blocks_person(object, call->actor))
        act(call->world, "$actor looks at $target.", .actor = call->actor, .target = object,
            .audience = TO_OTHERS);
    return DONE;
}

/* A detail stands in for the description of an object that has none, and is named as well. */
static Outcome look_at_detail(Call *call, Detail detail, const Object *namesake, const Sight *sight)
{
    Buf *out = reply_begin(call);
    describe_prose(out, member_text(detail.extra, "description"));
    if (namesake)
        describe_particulars(out, namesake, sight);
    reply_send(call);
    deed_note_first(call->game, call->actor, member_text(detail.extra, "deed"));
    return DONE;
}

static Outcome look_towards(Call *call, Direction direction)
{
    const Exit *exit = world_exit(call->world, call->room, direction);
    const char *wall = exit ? "" : room_wall(call->room->template, direction);
    return *wall ? reply(call, "%s", rendered(call, wall)) : look_through(call, exit);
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

static Outcome look_at(Call *call, const char *phrase, const Sight *sight)
{
    if (direction_named(phrase) != NO_DIRECTION)
        return look_towards(call, direction_named(phrase));
    Object *object = find_one(call, phrase, ANYWHERE);
    Detail detail = find_detail(call, phrase, sight);
    if (!detail.match)
        return object ? look_at_object(call, object, sight) : look_at_exit(call, phrase);
    Match match = object ? match_object(phrase, object) : NO_MATCH;
    if (!object || (match && match < detail.match))
        return look_at_detail(call, detail, NULL, sight);
    if (match > detail.match || is_player(object) || *object_text(object, F_DESCRIPTION))
        return look_at_object(call, object, sight);
    return look_at_detail(call, detail, object, sight);
}

static Outcome refuse_dark(Call *call, const Sight *sight)
{
    return refuse(call, "%s", sight->vision.blind ? "You are blind." : "It is too dark to see.");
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
    Sight sight = sight_of(call->game, call->actor);
    if (sight.vision.dark)
        return refuse_dark(call, &sight);
    bool inside = text_equal(word, "in") || text_equal(word, "inside");
    if ((!inside && !text_equal(word, "at")) || move_find_named(call, call->args, false))
        return look_at(call, call->args, &sight);
    if (!*rest)
        return refuse(call, "Look %s what?", inside ? "in" : "at");
    return inside ? look_inside(call, rest, &sight) : look_at(call, rest, &sight);
}

static Outcome exits_run(Call *call)
{
    const Ways *ways = world_ways(call->world, call->room);
    const Exit *end = ways->exits + ways->count;
    int width = 0;
    for (const Exit *exit = ways->exits; exit < end; exit++)
        if (exit_is_obvious_to(exit, call->actor))
            width = (int)max_int(width, (int64_t)strlen(exit->name));
    Buf *out = reply_begin(call);
    for (const Exit *exit = ways->exits; exit < end; exit++) {
        if (!exit_is_obvious_to(exit, call->actor))
            continue;
        bool closed = door_state(exit) > DOOR_OPEN;
        buf_format(out, "  %-*s - %s%s\n", width, exit->name, closed ? "a closed " : "",
                   closed ? rendered(call, door_name(exit)) : name_beyond(call, exit));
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
