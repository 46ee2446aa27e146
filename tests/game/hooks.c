/* Commands meet hooks that forbid, break, and pull things from under them. */
#include "play.h"

#include "loam/world/act.h"

static const char shrine[] =
    "'rooms': {'nave': {'num': 1, 'name': 'The Nave',"
    "  'exits': {'north': 'apse', 'east': {'to': 'apse', 'door': 'closed'}}},"
    " 'apse': {'num': 2, 'name': 'The Apse'}},"
    "'items': {'cup': {'name': 'a cup'}, 'box': {'name': 'a box', 'capacity': 9, 'lid': 'open'}},"
    "'spawns': [{'item': 'cup', 'in': 'nave', 'count': 3}, {'item': 'box', 'in': 'nave'}]";

typedef enum { SPEAK, BANISH_ACTOR, REMOVE_THING, REMOVE_TARGET, SHUT_TARGET, RENAME_ROOM } Deed;

typedef struct {
    World *world;
    uint32_t kind;
    Deed deed;
    HookResult result;
} Trap;

static HookResult spring(void *context, const Event *action)
{
    const Trap *trap = context;
    World *world = trap->world;
    if (action->kind != trap->kind)
        return HOOK_PASS;
    act(world, "A bell rings.", .actor = action->actor);
    if (trap->deed == BANISH_ACTOR)
        world_put(world, action->actor, room_object(kind_template(world->rooms, "test:apse")));
    else if (trap->deed == REMOVE_THING)
        world_remove(world, action->thing);
    else if (trap->deed == REMOVE_TARGET)
        world_remove(world, action->target);
    else if (trap->deed == SHUT_TARGET)
        store_set_text(world->store, action->target, F_LID, "closed");
    else if (trap->deed == RENAME_ROOM)
        store_template_set(world->store, world->start, F_NAME, NULL_VALUE);
    return trap->result;
}

/* Ana holds two cups when the trap is set, and a third lies beside the box. */
static void check_trap(HookTime time, Trap trap, const char *line, const char *reply, int64_t cups)
{
    Play *play = play_new(shrine);
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "get 2 cup");
    trap.world = play->game->world;
    world_add_hook(trap.world, time, spring, &trap);
    answers(ana, line, reply);
    ck_assert_int_eq(play_count(play, "test:cup"), cups);
    play_free(play);
}

TEST(a_veto_cancels_the_action_and_keeps_what_the_hook_said)
{
    static const struct {
        uint32_t kind;
        const char *line;
    } actions[] = {{EVENT_LEAVE, "north"},    {EVENT_ENTER, "north"},     {EVENT_GET, "get cup"},
                   {EVENT_DROP, "drop cup"},  {EVENT_PUT, "put cup box"}, {EVENT_SAY, "say hi"},
                   {EVENT_OPEN, "open door"}, {EVENT_CLOSE, "close box"}};
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        check_trap(HOOK_BEFORE, (Trap){.kind = actions[i].kind, .result = HOOK_VETO},
                   actions[i].line, "A bell rings.", 3);
}

TEST(a_broken_hook_is_undone_and_the_action_goes_on)
{
    Trap trap = {.kind = EVENT_GET, .deed = REMOVE_THING, .result = HOOK_BROKEN};
    check_trap(HOOK_BEFORE, trap, "get cup", "You get a cup.", 3);
    check_trap(HOOK_AFTER, trap, "get cup", "You get a cup.", 3);
}

TEST(an_action_ends_when_a_hook_takes_away_its_parts)
{
    check_trap(HOOK_BEFORE, (Trap){.kind = EVENT_GET, .deed = REMOVE_THING}, "get cup",
               "A bell rings.", 2);
    check_trap(HOOK_BEFORE, (Trap){.kind = EVENT_PUT, .deed = REMOVE_TARGET}, "put all box",
               "A bell rings.", 3);
    check_trap(HOOK_BEFORE, (Trap){.kind = EVENT_LEAVE, .deed = BANISH_ACTOR}, "north",
               "A bell rings.", 3);
    const char *one_put = "You put a cup in a box.\nA bell rings.";
    check_trap(HOOK_AFTER, (Trap){.kind = EVENT_PUT, .deed = REMOVE_TARGET}, "put all box", one_put,
               2);
    check_trap(HOOK_AFTER, (Trap){.kind = EVENT_PUT, .deed = SHUT_TARGET}, "put all box", one_put,
               3);
    check_trap(HOOK_AFTER, (Trap){.kind = EVENT_PUT, .deed = BANISH_ACTOR}, "put all box", one_put,
               3);
}

TEST(an_exit_outlasts_a_hook_that_edits_a_template)
{
    check_trap(HOOK_BEFORE, (Trap){.kind = EVENT_LEAVE, .deed = RENAME_ROOM}, "north",
               "A bell rings.\nThe Apse\n[Exits: none]", 3);
    check_trap(HOOK_BEFORE, (Trap){.kind = EVENT_OPEN, .deed = RENAME_ROOM}, "open door",
               "A bell rings.\nYou open the door.", 3);
}
