#include "find.h"

#include "loam/world/move.h"

static Outcome refuse_wrong_way(Call *call, Direction direction)
{
    if (direction != NO_DIRECTION)
        call->on_refusal = (Event){EVENT_WRONG_WAY, call->actor,
                                   .detail = value_new_text(directions[direction].short_name)};
    return refuse(call, "You cannot go that way.");
}

Outcome move_through(Call *call, const Exit *exit)
{
    if (door_state(exit) > DOOR_OPEN)
        return exit->hidden ? refuse_wrong_way(call, exit->direction)
                            : refuse(call, "The %s is closed.", rendered(call, door_name(exit)));
    int64_t effort =
        is_spared(call->game, call->actor)
            ? 0
            : world_ways(call->world, world_beyond(call->world, call->room, exit))->effort;
    if (effort > object_int(call->actor, F_STAMINA))
        return refuse(call, "You cannot go on until you have your breath back. Try \"rest\".");
    move_end_travel(call->world, call->actor);
    if (move_through_exit(call->world, call->actor, exit) && effort > 0)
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
        if (exit->direction != NO_DIRECTION)
            continue;
        if (text_equal(exit->name, phrase))
            return exit;
        Match match = abbreviated && exit_is_obvious(exit)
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

static Outcome go_run(Call *call)
{
    Direction direction = direction_typed(call->args);
    const Exit *exit = move_find_named(call, call->args, direction == NO_DIRECTION);
    if (exit)
        return move_through(call, exit);
    return direction == NO_DIRECTION ? refuse_wrong_way(call, direction) : walk(call, direction);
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
     "Takes an exit, by its direction or its name. The exit's word alone does the same.\n"
     "Example: go ladder",
     go_run, .needs = NEEDS_WAY, .needs_args = true},
    {0},
};
