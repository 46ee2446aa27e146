/* The commands that move items. They differ in where from and where to. */
#include "body_parts.h"

static bool names_items(const Call *call, const char *phrase, const Object *holder)
{
    Picks picks = find_seen_items(call, phrase, holder, 0);
    bool found = picks.list.count > 0 || (holder == call->actor && read_gold(call, phrase, holder));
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

/* The containers that a phrase names among those carried and those on the floor. */
static Picks find_nearby(const Call *call, const char *phrase)
{
    Picks nearby = find_seen_items(call, phrase, call->actor, ONLY_CONTAINERS);
    Picks floor = find_seen_items(call, phrase, call->room, ONLY_CONTAINERS);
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
        if (call->actor->holder != call->room)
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
    return container &&
           (phrase_is_all(halves->head) || !names_items(call, call->args, call->room) ||
            (is_in_reach(call, container) && names_items(call, halves->head, container)));
}

static Outcome get_run(Call *call)
{
    Halves halves;
    if (!find_halves(call, "from", fits_get, &halves) &&
        (!halves.linked || names_items(call, call->args, call->room)))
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
    return names_items(call, halves->head, call->actor) &&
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
    return names_items(call, halves->head, call->actor) &&
           find_one(call, halves->tail, AMONG_PEOPLE);
}

/* "give bo lamp" */
static bool fits_give_reversed(const Call *call, const Halves *halves)
{
    return !halves->linked && names_items(call, halves->tail, call->actor) &&
           find_one(call, halves->head, AMONG_PEOPLE);
}

static Outcome give_run(Call *call)
{
    Halves halves, turned;
    bool is_turned = !find_halves(call, "to", fits_give, &halves) &&
                     find_halves(call, "to", fits_give_reversed, &turned);
    if (!halves.tail)
        return refuse_with_usage(call);
    Object *taker = find_one(call, is_turned ? turned.head : halves.tail, AMONG_PEOPLE);
    if (!taker || taker == call->actor)
        return refuse(call, "Nobody else here has that name.");
    if (is_player(taker) && blocks_person(taker, call->actor))
        return refuse(call, "%s will take nothing from you.", name_of(call, taker));
    return pass_items(call, is_turned ? turned.tail : halves.head,
                      (Passage){EVENT_GIVE, call->actor, taker, taker,
                                "$actor $(give) $thing to $target.",
                                .to_other = "$actor gives you $thing."});
}

static Outcome inventory_run(Call *call)
{
    Buf *out = reply_begin(call);
    buf_add(out, "You are carrying:\n");
    describe_items(out, call->actor, NULL);
    return reply_send(call);
}

const Command item_commands[] = {
    {"get", "take", "ITEM [from CONTAINER]", "Things",
     "Picks something up, or takes it out of a container.\n"
     "Examples: get key, get 2.sword, get all.coin, get all from chest",
     get_run, .needs_args = true},
    {"drop", NULL, "ITEM", "Things",
     "Puts something down. What is left lying about crumbles away in time.\n"
     "Examples: drop key, drop 3 candle, drop 20 gold, drop all",
     drop_run, .needs_args = true},
    {"put", NULL, "ITEM [in] CONTAINER", "Things",
     "Puts something that you carry into a container.\nExample: put pearl in bag", put_run,
     .needs_args = true},
    {"give", NULL, "ITEM [to] PERSON", "Things",
     "Hands something that you carry to someone here.\nExamples: give lamp bo, give 20 gold bo",
     give_run, .needs_args = true},
    {"inventory", "i", NULL, "Things", "Lists what you are carrying and do not wear.",
     .run = inventory_run, .needs = NEEDS_NOTHING},
    {0},
};
