/* The commands that move items. They differ in where from and where to, and share the rest. */
#include "body_parts.h"
#include "describe.h"

enum { DEEPEST_NESTING = 10 };

/* The way that one command's items go. */
typedef struct {
    uint32_t event;
    Object *from, *to;
    Object *other; /* The container or the person, if there is one. */
    const char *format, *to_other;
    int64_t held, load; /* What `to` has so far. */
} Passage;

static int depth_within(const Object *thing)
{
    int deepest = 0;
    contents_each (inner, thing)
        deepest = (int)max_int(deepest, 1 + depth_within(inner));
    return deepest;
}

static void count_in(Passage *passage, const Object *thing, int64_t count)
{
    passage->held++;
    if (is_item(passage->to))
        passage->load = min_int(INT64_MAX / 4, passage->load + weight_of(thing, count));
}

/* With its count, since fewer may fit. */
static Outcome refuse_unfitting(Call *call, Pick pick, const Object *container)
{
    Buf *out = reply_begin(call);
    act_add_name(out, pick.thing, pick.count);
    buf_format(out, " will not fit in %s.", name_of(call, container));
    text_capitalize(out, 0);
    return REFUSED;
}

static Outcome check_passage(Call *call, const Passage *passage, Pick pick)
{
    const Object *to = passage->to, *thing = pick.thing;
    if (to == call->room)
        return DONE;
    if (to == call->actor && object_bool(thing, F_FIXED))
        return refuse(call, "You cannot take %s.", name_of(call, thing));
    if (to == thing)
        return refuse(call, "You cannot put %s inside itself.", name_of(call, thing));
    if (!is_item(to))
        return passage->held < MOST_HELD ? DONE
                                         : refuse(call, "%s cannot carry any more things.",
                                                  to == call->actor ? "You" : name_of(call, to));
    if (passage->held >= MOST_HELD || depth_within(thing) >= DEEPEST_NESTING ||
        weight_of(thing, pick.count) > object_int(to, F_CAPACITY) - passage->load)
        return refuse_unfitting(call, pick, to);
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
    count_in(passage, pick.thing, pick.count);
    action.thing = world_transfer(call->world, pick.thing, pick.count, passage->to);
    world_happened(call->world, action);
}

static bool is_in_reach(const Call *call, const Object *object)
{
    return (object->holder == call->room || object->holder == call->actor) &&
           lid_state(object) <= DOOR_OPEN;
}

/* A hook for an earlier item may have moved, removed or shut anything. */
static bool is_still_possible(const Call *call, const Passage *passage, Pick pick)
{
    return pick.thing->holder == passage->from && call->actor->holder == call->room &&
           (!passage->other || is_in_reach(call, passage->other));
}

/* Things that were asked for by name or number all pass, or none does. Of `all`, those pass that
 * can, and the first that cannot is explained. */
static Outcome pass_picks(Call *call, const Picks *picks, Passage *passage)
{
    contents_each (thing, passage->to)
        count_in(passage, thing, object_count(thing));
    bool any_passed = false, explained = false;
    array_each (pick, &picks->list) {
        if (!is_still_possible(call, passage, *pick))
            continue;
        if (check_passage(call, passage, *pick) == DONE) {
            pass_one(call, passage, *pick);
            any_passed = true;
        } else if (!picks->all) {
            return REFUSED;
        } else if (!explained) {
            reply_send(call);
            explained = true;
        }
    }
    return any_passed ? DONE : REFUSED;
}

/* `all` does not mean the furniture, nor the bag that it all goes in. */
static void drop_unmeant(const Call *call, Picks *picks, const Passage *passage, bool everything)
{
    size_t kept = 0;
    array_each (pick, &picks->list) {
        bool is_furniture = passage->to == call->actor && object_bool(pick->thing, F_FIXED);
        if (pick->thing != passage->to && !(everything && is_furniture))
            picks->list.items[kept++] = *pick;
    }
    picks->list.count = kept;
}

static Outcome refuse_none(Call *call, const Object *from, bool everything)
{
    if (from == call->actor)
        return refuse(call, "You are not carrying %s.", everything ? "anything" : "that");
    if (from == call->room)
        return refuse(call, "You see %s here.", everything ? "nothing to take" : "no such thing");
    return refuse(call, "There is %s in %s.", everything ? "nothing to take" : "no such thing",
                  name_of(call, from));
}

static Outcome pass_items(Call *call, const char *phrase, Passage passage)
{
    Picks picks = find_items(phrase, passage.from);
    bool everything = phrase_is_all(phrase);
    if (picks.all && (picks.list.count > 1 || passage.to == call->actor))
        drop_unmeant(call, &picks, &passage, everything);
    Outcome outcome;
    if (picks.list.count == 0)
        outcome = refuse_none(call, passage.from, everything);
    else if (picks.total < picks.wanted)
        outcome =
            refuse(call, "%s only %lld of those.",
                   passage.from == call->actor ? "You have" : "You see", (long long)picks.total);
    else
        outcome = pass_picks(call, &picks, &passage);
    array_free(&picks.list);
    return outcome;
}

static bool names_items(const char *phrase, const Object *holder)
{
    Picks picks = find_items(phrase, holder);
    bool found = picks.list.count > 0;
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

static Outcome get_from(Call *call, const char *phrase, Object *container)
{
    return pass_items(call, phrase,
                      (Passage){EVENT_GET, container, call->actor, container,
                                .format = "$actor $(get) $thing from $target."});
}

/* The items that a phrase names among those carried and those on the floor. */
static Picks find_nearby(const Call *call, const char *phrase)
{
    Picks nearby = find_items(phrase, call->actor), floor = find_items(phrase, call->room);
    array_each (pick, &floor.list)
        array_push(&nearby.list, *pick);
    array_free(&floor.list);
    return nearby;
}

/* `get all.coin all.bag`. Containers that are closed or yield nothing are passed over. */
static Outcome get_from_each(Call *call, const Halves *halves)
{
    Picks containers = find_nearby(call, halves->tail);
    Outcome outcome = refuse(call, "You see no such container here.");
    array_each (pick, &containers.list) {
        Object *container = pick->thing;
        if (!is_container(container) || call->actor->holder != call->room)
            continue;
        Savepoint before = store_savepoint(call->store);
        if (!is_in_reach(call, container))
            refuse(call, "%s is closed.", name_of(call, container));
        else if (get_from(call, halves->head, container) == DONE)
            outcome = DONE;
        else
            store_rollback_to(call->store, before);
    }
    array_free(&containers.list);
    return outcome;
}

/* "apple basket" may be the name of something on the floor, or an apple in a basket. */
static bool fits_get(const Call *call, const Halves *halves)
{
    if (phrase_is_several(halves->tail))
        return true;
    const Object *container = find_one(call, halves->tail, NEARBY | ONLY_CONTAINERS);
    return container && (phrase_is_all(halves->head) || !names_items(call->args, call->room) ||
                         (is_in_reach(call, container) && names_items(halves->head, container)));
}

static Outcome get_run(Call *call)
{
    Halves halves;
    if (!find_halves(call, "from", fits_get, &halves) &&
        (!halves.linked || names_items(call->args, call->room)))
        return pass_items(
            call, call->args,
            (Passage){EVENT_GET, call->room, call->actor, .format = "$actor $(get) $thing."});
    if (phrase_is_several(halves.tail))
        return get_from_each(call, &halves);
    Object *container;
    if (find_open_container(call, halves.tail, &container) == REFUSED)
        return REFUSED;
    return get_from(call, halves.head, container);
}

static Outcome drop_run(Call *call)
{
    return pass_items(
        call, call->args,
        (Passage){EVENT_DROP, call->actor, call->room, .format = "$actor $(drop) $thing."});
}

static bool fits_put(const Call *call, const Halves *halves)
{
    return names_items(halves->head, call->actor) &&
           find_one(call, halves->tail, NEARBY | ONLY_CONTAINERS);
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
    return names_items(halves->head, call->actor) && find_one(call, halves->tail, AMONG_PEOPLE);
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
