#include "body_parts.h"

static Outcome refuse_wrong_way(Call *call, Direction direction)
{
    if (direction != NO_DIRECTION)
        call->on_refusal = (Event){EVENT_WRONG_WAY, call->actor,
                                   .detail = value_new_text(directions[direction].short_name)};
    const char *wall = direction == NO_DIRECTION ? "" : room_wall(call->room->template, direction);
    return refuse(call, "You cannot go that way.%s%s", *wall ? " " : "", rendered(call, wall));
}

Outcome move_through(Call *call, const Exit *exit)
{
    if (exit_is_veiled_to(exit, call->actor))
        return refuse_wrong_way(call, exit->direction);
    if (door_state(exit) > DOOR_OPEN && !exit->window)
        return exit->hidden ? refuse_wrong_way(call, exit->direction)
                            : refuse(call, "The %s is closed.", rendered(call, door_name(exit)));
    if (exit_bars(call->store, exit, call->actor, reply_begin(call)))
        return REFUSED;
    int64_t effort = 0;
    if (is_player(call->actor) && !is_spared(call->game, call->actor))
        effort =
            step_effort(call, world_ways(call->world, world_beyond(call->world, call->room, exit)));
    if (effort < 0)
        return REFUSED;
    if (effort > object_int(call->actor, F_STAMINA))
        return refuse(call, "You cannot go on until you have your breath back. Try \"rest\".");
    move_end_travel(call->world, call->actor);
    if (move_through_exit(call->world, call->actor, exit) && effort > 0 &&
        call->actor->life == OBJECT_LIVE)
        store_set_int(call->store, call->actor, F_STAMINA,
                      max_int(0, object_int(call->actor, F_STAMINA) - effort));
    return DONE;
}

const Exit *move_find_named(Call *call, const char *phrase, bool abbreviated)
{
    const Ways *ways = world_ways(call->world, call->room);
    const Exit *best = NULL;
    Match best_match = NO_MATCH;
    for (const Exit *exit = ways->exits; exit < ways->exits + ways->count; exit++) {
        if (exit->direction != NO_DIRECTION || exit_is_veiled_to(exit, call->actor))
            continue;
        if (text_equal(exit->name, phrase))
            return exit;
        Match match = abbreviated && (exit->window || exit_is_obvious_to(exit, call->actor))
                          ? match_words(phrase, value_member(exit->record, "keywords"), exit->name)
                          : NO_MATCH;
        if (match > best_match) {
            best = exit;
            best_match = match;
        }
    }
    return best;
}

static Outcome walk(Call *call, Direction direction)
{
    const Exit *exit = world_exit(call->world, call->room, direction);
    return exit ? move_through(call, exit) : refuse_wrong_way(call, direction);
}

static Outcome direction_run(Call *call)
{
    return walk(call, (Direction)call->command->variant);
}

static Outcome enter_portal(Call *call, Object *portal)
{
    Object *actor = call->actor;
    Object *room = world_room_named(call->world, object_text(portal, F_PORTAL), NULL);
    if (!room || room == call->room || !gates_admit(actor, object_get(room, F_GATES)))
        return refuse(call, "You cannot go through %s.", name_of(call, portal));
    Event use = {EVENT_USE, actor, .thing = portal}, enter = {EVENT_ENTER, actor, .target = room};
    if (!world_allows(call->world, use) || !world_allows(call->world, enter))
        return DONE;
    act(call->world, "$actor $(step) into $thing.", .actor = actor, .thing = portal);
    if (!move_to(call->world, actor, place_of(room), reply_begin(call)))
        return REFUSED;
    if (actor->holder == room)
        act(call->world, "$actor arrives.", .actor = actor, .audience = TO_OTHERS);
    world_happened(call->world, use);
    world_happened(call->world, enter);
    return DONE;
}

static Outcome go_run(Call *call)
{
    Direction direction = direction_typed(call->args);
    const Exit *exit = move_find_named(call, call->args, direction == NO_DIRECTION);
    if (exit)
        return move_through(call, exit);
    if (direction != NO_DIRECTION)
        return walk(call, direction);
    Object *portal = find_one(call, call->args, NEARBY);
    return portal && *object_text(portal, F_PORTAL) ? enter_portal(call, portal)
                                                    : refuse_wrong_way(call, direction);
}

#define DIRECTION_COMMAND(word, letters, direction)                                                \
    {                                                                                              \
        word, letters, .group = "Moving", .help = "Takes the exit that leads " word ".",           \
                       .run = direction_run, .needs = NEEDS_WAY, .variant = (direction)            \
    }

const Command move_commands[] = {
    DIRECTION_COMMAND("north", "n", NORTH),
    DIRECTION_COMMAND("east", "e", EAST),
    DIRECTION_COMMAND("south", "s", SOUTH),
    DIRECTION_COMMAND("west", "w", WEST),
    DIRECTION_COMMAND("up", "u", UP),
    DIRECTION_COMMAND("down", "d", DOWN),
    DIRECTION_COMMAND("northeast", "ne", NORTHEAST),
    DIRECTION_COMMAND("northwest", "nw", NORTHWEST),
    DIRECTION_COMMAND("southeast", "se", SOUTHEAST),
    DIRECTION_COMMAND("southwest", "sw", SOUTHWEST),
    {"go", "enter", "EXIT", "Moving",
     "Takes an exit, by its direction or its name. The exit's word alone does the same. It also "
     "takes you through a portal.\n"
     "Examples: go ladder, enter mirror",
     go_run, .needs = NEEDS_WAY, .needs_args = true},
    {0},
};
