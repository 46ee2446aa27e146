/* The commands that move items. They differ in where from and where to, and share the rest. */
#include "describe.h"
#include "find.h"

enum { MOST_HELD = 500, DEEPEST_NESTING = 10, NEARBY = AMONG_CARRIED | AMONG_FLOOR };

typedef struct {
    uint32_t event;
    Object *from, *to;
    Object *other; /* The container or the person, if there is one. */
    const char *format, *to_other;
    int64_t held, load; /* What `to` has so far. */
} Passage;

static int64_t weight_of(const Object *thing, int64_t count)
{
    int64_t weight = object_int(thing, F_WEIGHT) * count;
    contents_each (inner, thing)
        weight = min_int(INT64_MAX / 4, weight + weight_of(inner, object_count(inner)));
    return weight;
}

static int depth_within(const Object *thing)
{
    int deepest = 0;
    contents_each (inner, thing)
        deepest = (int)max_int(deepest, 1 + depth_within(inner));
    return deepest;
}

static int containers_around(const Object *object)
{
    int count = 0;
    for (; object && is_item(object); object = object->holder)
        count++;
    return count;
}

static Outcome check_passage(Call *call, const Passage *passage, Pick pick)
{
    Object *to = passage->to;
    if (passage->from == call->room && object_bool(pick.thing, F_FIXED))
        return refuse(call, "You cannot take %s.", name_of(call, pick.thing));
    if (to == call->room)
        return DONE;
    if (object_within(to, pick.thing))
        return refuse(call, "You cannot put %s inside itself.", name_of(call, pick.thing));
    if (!is_item(to) && passage->held >= MOST_HELD)
        return refuse(call, "%s cannot carry any more things.",
                      to == call->actor ? "You" : name_of(call, to));
    if (is_item(to) &&
        (passage->held >= MOST_HELD ||
         weight_of(pick.thing, pick.count) > object_int(to, F_CAPACITY) - passage->load ||
         containers_around(to) + depth_within(pick.thing) > DEEPEST_NESTING))
        return refuse(call, "%s will not fit in %s.", name_of(call, pick.thing), name_of(call, to));
    return DONE;
}

static void pass_one(Call *call, Passage *passage, Pick pick)
{
    Event action = {passage->event, call->actor, pick.thing,
                    passage->event == EVENT_GET ? passage->from : passage->to, NULL_VALUE};
    if (!world_allows(call->world, action))
        return;
    act(call->world, passage->format, passage->to_other, call->actor, pick.thing, passage->other,
        .count = pick.count);
    passage->load += is_item(passage->to) ? weight_of(pick.thing, pick.count) : 0;
    passage->held++;
    action.thing = world_transfer(call->world, pick.thing, pick.count, passage->to);
    world_happened(call->world, action);
}

/* A hook for an earlier item may have changed anything. */
static bool is_still_possible(const Call *call, const Passage *passage, Pick pick)
{
    return pick.thing->life == OBJECT_LIVE && pick.thing->holder == passage->from &&
           passage->to->life == OBJECT_LIVE && call->actor->holder == call->room;
}

/* Things that were asked for by name or number all pass, or none does. Of `all`, those pass that
 * can. */
static Outcome pass_items(Call *call, const char *phrase, Passage passage)
{
    Picks picks = find_items(phrase, passage.from);
    if (passage.to != call->room) {
        contents_each (thing, passage.to) {
            passage.held++;
            passage.load =
                min_int(INT64_MAX / 4, passage.load + weight_of(thing, object_count(thing)));
        }
    }
    bool any_passed = false, any_refused = false;
    array_each (pick, &picks.list) {
        if (!is_still_possible(call, &passage, *pick) ||
            (picks.all && (pick->thing == passage.to || (passage.from == call->room && any_passed &&
                                                         object_bool(pick->thing, F_FIXED)))))
            continue;
        if (check_passage(call, &passage, *pick) == DONE) {
            pass_one(call, &passage, *pick);
            any_passed = true;
        } else {
            any_refused = true;
        }
    }
    bool all = picks.all;
    array_free(&picks.list);
    if (any_refused)
        return all && any_passed ? reply_send(call) : REFUSED;
    if (any_passed)
        return DONE;
    bool anything = phrase_is_all(phrase);
    if (passage.from == call->actor)
        return refuse(call, "You are not carrying %s.",
                      anything ? "anything to do that with" : "that");
    if (passage.from == call->room)
        return refuse(call, "You see %s here.", anything ? "nothing to take" : "no such thing");
    return refuse(call, "There is %s in %s.", anything ? "nothing" : "no such thing",
                  name_of(call, passage.from));
}

static bool names_items(const char *phrase, const Object *holder)
{
    Picks picks = find_items(phrase, holder);
    bool found = picks.list.count > 0 || picks.all;
    array_free(&picks.list);
    return found;
}

static Outcome find_open_container(Call *call, const char *phrase, Object **container)
{
    *container = find_one(call, phrase, NEARBY | ONLY_CONTAINERS);
    if (*container && lid_state(*container) > DOOR_OPEN)
        return refuse(call, "%s is closed.", name_of(call, *container));
    if (*container)
        return DONE;
    const Object *other = find_one(call, phrase, NEARBY | AMONG_PEOPLE);
    return other ? refuse(call, "%s is not a container.", name_of(call, other))
                 : refuse(call, "You see no such container here.");
}

static bool fits_get(const Call *call, const Halves *halves)
{
    const Object *container = find_one(call, halves->tail, NEARBY | ONLY_CONTAINERS);
    return container && (phrase_is_all(halves->head) || !names_items(call->args, call->room));
}

static Outcome get_run(Call *call)
{
    Halves halves;
    if (!find_halves(call, "from", fits_get, &halves))
        return pass_items(
            call, call->args,
            (Passage){EVENT_GET, call->room, call->actor, .format = "$actor $(get) $thing."});
    Object *container;
    if (find_open_container(call, halves.tail, &container) == REFUSED)
        return REFUSED;
    return pass_items(call, halves.head,
                      (Passage){EVENT_GET, container, call->actor, container,
                                .format = "$actor $(get) $thing from $target."});
}

static Outcome drop_run(Call *call)
{
    return pass_items(
        call, call->args,
        (Passage){EVENT_DROP, call->actor, call->room, .format = "$actor $(drop) $thing."});
}

static bool fits_put(const Call *call, const Halves *halves)
{
    return find_one(call, halves->tail, NEARBY | ONLY_CONTAINERS) &&
           names_items(halves->head, call->actor);
}

static Outcome put_run(Call *call)
{
    Halves halves;
    find_halves(call, "in into inside", fits_put, &halves);
    if (!halves.tail)
        return refuse_with_usage(call);
    Object *container;
    if (find_open_container(call, halves.tail, &container) == REFUSED)
        return REFUSED;
    return pass_items(call, halves.head,
                      (Passage){EVENT_PUT, call->actor, container, container,
                                .format = "$actor $(put) $thing in $target."});
}

static bool fits_give(const Call *call, const Halves *halves)
{
    return find_one(call, halves->tail, AMONG_PEOPLE) && names_items(halves->head, call->actor);
}

static Outcome give_run(Call *call)
{
    Halves halves;
    find_halves(call, "to", fits_give, &halves);
    if (!halves.tail)
        return refuse_with_usage(call);
    Object *taker = find_one(call, halves.tail, AMONG_PEOPLE);
    if (!taker || taker == call->actor)
        return refuse(call, "Nobody else here has that name.");
    return pass_items(call, halves.head,
                      (Passage){EVENT_GIVE, call->actor, taker, taker,
                                "$actor $(give) $thing to $target.",
                                .to_other = "$actor gives you $thing."});
}

static Outcome inventory_run(Call *call)
{
    Buf *out = reply_begin(call);
    buf_add(out, "You are carrying:\n");
    describe_items(out, call->actor);
    return reply_send(call);
}

const Command item_commands[] = {
    {"get", "take", "ITEM [from CONTAINER]", "Things",
     "Picks something up, or takes it out of a container.\n"
     "Examples: get key, get 2.sword, get all.coin, get all from chest",
     get_run, .needs_args = true},
    {"drop", NULL, "ITEM", "Things",
     "Puts something down. What is left lying about crumbles away in time.\n"
     "Examples: drop key, drop 3 coin, drop all",
     drop_run, .needs_args = true},
    {"put", NULL, "ITEM [in] CONTAINER", "Things",
     "Puts something that you carry into a container.\nExample: put pearl in bag", put_run,
     .needs_args = true},
    {"give", NULL, "ITEM [to] PERSON", "Things",
     "Hands something that you carry to someone here.\nExample: give lamp bo", give_run,
     .needs_args = true},
    {"inventory", "i", NULL, "Things", "Lists what you are carrying.", .run = inventory_run},
    {0},
};
