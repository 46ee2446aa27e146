/* Getting about quickly: speedwalk and recall. */
#include "comfort_parts.h"

#include <ctype.h>

typedef struct {
    int64_t count;
    Direction direction;
} Leg;

static const char gaps[] = " ,";

static Direction direction_spelled(const char *letters, size_t length)
{
    char word[sizeof "northeast"] = {0};
    return length < sizeof word ? direction_named(memcpy(word, letters, length)) : NO_DIRECTION;
}

/* Reads "3n", "2 west" or "u" from a route, and returns what follows; NULL if there is no leg.
 * "ne" is one step only where the room has that exit, so that both habits of writing work. */
static const char *read_leg(const char *at, const World *world, const Object *room, Leg *leg)
{
    leg->count = isdigit((unsigned char)*at) ? 0 : 1;
    for (; isdigit((unsigned char)*at); at++)
        leg->count = min_int(leg->count * 10 + (*at - '0'), LONGEST_WALK + 1);
    at += strspn(at, " ");
    size_t length = 0;
    while (isalpha((unsigned char)at[length]))
        length++;
    if (length <= 2 || (leg->direction = direction_spelled(at, length)) == NO_DIRECTION) {
        Direction pair = length >= 2 ? direction_spelled(at, 2) : NO_DIRECTION;
        length =
            pair != NO_DIRECTION && (pair < NORTHEAST || world_exit(world, room, pair)) ? 2 : 1;
        leg->direction = *at ? direction_spelled(at, length) : NO_DIRECTION;
    }
    if (leg->direction == NO_DIRECTION || leg->count == 0)
        return NULL;
    return at + length + strspn(at + length, gaps);
}

/* -1 if it is no route. */
static int64_t count_steps(const Call *call, const char *route)
{
    int64_t steps = 0;
    for (Leg leg; *route; steps += leg.count)
        if (!(route = read_leg(route, call->world, call->room, &leg)))
            return -1;
    return steps;
}

static Outcome set_out(Call *call, const char *route)
{
    if (call->source != FROM_PLAYER)
        return refuse(call, "A route works only when you type it yourself.");
    if (count_steps(call, route) > LONGEST_WALK)
        return refuse(call, "You cannot go more than %d steps at once.", LONGEST_WALK);
    memcpy(call->game->comfort->sequel.route, route, strlen(route) + 1);
    return DONE;
}

/* It needs a number, or a mistyped word such as "need" would be a walk. */
Outcome speedwalk_recognise(Call *call, const char *line)
{
    return strpbrk(line, "123456789") && count_steps(call, line) > 0 ? set_out(call, line) : PASSED;
}

static Outcome run_run(Call *call)
{
    return count_steps(call, call->args) > 0
               ? set_out(call, call->args)
               : refuse(call, "A route is directions with counts, such as: run 3n2e u");
}

/* Whether it came where the exit leads, or waits for its turn to. */
static bool take_step(Game *game, ObjectId id, Direction direction, bool *on_record)
{
    const Object *walker = store_object(game->store, id);
    const Exit *exit = world_exit(game->world, walker->holder, direction);
    const Template *goal = exit ? exit->built : NULL;
    ObjectId from = walker->holder->id;
    bool waits = is_busy(walker);
    if (dispatch_implied(game, id, directions[direction].name, on_record) == REFUSED ||
        !(walker = store_object(game->store, id)))
        return false;
    return waits || (goal ? walker->holder->template == goal : walker->holder->id != from);
}

void speedwalk_run(Game *game, ObjectId walker, int64_t *steps_left, bool *on_record)
{
    char *route = game->comfort->sequel.route;
    bool going = *route && store_object(game->store, walker);
    Leg leg;
    for (const char *at = route; going && *at;) {
        at = read_leg(at, game->world, store_object(game->store, walker)->holder, &leg);
        for (going = at != NULL; going && leg.count > 0; leg.count--)
            going = (*steps_left)-- > 0 && take_step(game, walker, leg.direction, on_record);
    }
    *route = '\0';
}

void travel_at_once(Game *game, Object *mover, Object *room, const char *going, const char *coming)
{
    World *world = game->world;
    move_end_travel(world, mover);
    act(world, going, .actor = mover, .audience = TO_OTHERS);
    world_put(world, mover, room);
    act(world, coming, .actor = mover, .audience = TO_OTHERS);
    world_happened(world, (Event){EVENT_MOVED, .actor = mover});
}

static Outcome recall_run(Call *call)
{
    Object *home = world_start_room(call->world);
    if (call->room == home)
        return refuse(call, "You are there already.");
    if (!is_spared(call->game, call->actor)) {
        if (object_bool(call->room, F_WARDED))
            return refuse(call, "Something about this place holds you here.");
        points_spend(call->game, call->actor, F_STAMINA, object_int(call->actor, F_STAMINA) / 4);
    }
    travel_at_once(call->game, call->actor, home, "$actor fades away.", "$actor fades into view.");
    return DONE;
}

const Command travel_commands[] = {
    {"run", "speedwalk", "ROUTE", "Moving",
     "Takes up to 50 steps, and stops where one fails. A route is directions, each with a count if "
     "you wish. One that has a number in it needs no \"run\". The letters ne are northeast where "
     "there is such an exit, and otherwise north and then east.\n"
     "Examples: 3n2e, run wwu, run 2 north, 4 east",
     run_run, .needs_args = true},
    {"recall", NULL, NULL, "Moving",
     "Takes you back to where new characters begin, for a quarter of the stamina that you have. It "
     "fails in a fight, and in warded places.",
     recall_run, .needs = NEEDS_TURN | NEEDS_PEACE},
    {0},
};
