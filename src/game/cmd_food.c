/* Eating and drinking. */
#include "body_parts.h"

#define TAINT_TIME (2 * MINUTE)

static void feed(Call *call, FieldId need, int64_t minutes, const char *relief)
{
    if (!is_player(call->actor) || minutes == 0)
        return;
    int64_t before = object_int(call->actor, need);
    store_set_int(call->store, call->actor, need,
                  max_int(0, min_int(before + minutes, FULL_BELLY)));
    if (before == 0 && minutes > 0)
        reply(call, "%s", relief);
}

static void digest(Call *call, const Object *source)
{
    feed(call, F_FULLNESS, object_int(source, F_NOURISHES), "You are no longer hungry.");
    if (is_vessel(source))
        feed(call, F_HYDRATION, object_int(source, F_QUENCHES), "You are no longer thirsty.");
    if (*object_text(source, F_TAINT))
        affect_give(call->game, call->actor, object_text(source, F_TAINT), TAINT_TIME);
}

bool is_edible(const Object *item)
{
    return !is_vessel(item) && !is_container(item) &&
           (object_int(item, F_NOURISHES) > 0 || item_is(item, "food"));
}

Outcome eat_item(Call *call, Object *food)
{
    Event action = {EVENT_USE, call->actor, .thing = food};
    if (!world_allows(call->world, action))
        return DONE;
    act(call->world, "$actor $(eat) $thing.", .actor = call->actor, .thing = food);
    digest(call, food);
    use_and_finish(call, action);
    return DONE;
}

static Outcome eat_run(Call *call)
{
    Object *food = find_one(call, call->args, AMONG_CARRIED);
    if (!food)
        return refuse(call, "You are not carrying that.");
    if (item_is(food, "potion"))
        return use_item(call, food, "");
    return is_edible(food) ? eat_item(call, food)
                           : refuse(call, "You cannot eat %s.", name_of(call, food));
}

/* One of a stack, so that the others keep what they have. */
static Object *with_sips(Call *call, Object *vessel, int64_t sips)
{
    if (!object_int(vessel, F_SIPS_MAX))
        return vessel;
    vessel = store_split(call->store, vessel, 1);
    store_set_int(call->store, vessel, F_SIPS, sips);
    return vessel;
}

Outcome drink_from(Call *call, Object *vessel)
{
    if (sips_in(vessel) == 0)
        return refuse(call, "%s is empty.", name_of(call, vessel));
    Event action = {EVENT_USE, call->actor, .thing = vessel};
    if (!world_allows(call->world, action))
        return DONE;
    act(call->world, "$actor $(drink) $markup from $thing.", .actor = call->actor, .thing = vessel,
        .markup = object_text(vessel, F_LIQUID));
    action.thing = with_sips(call, vessel, max_int(0, sips_in(vessel) - 1));
    digest(call, action.thing);
    world_happened(call->world, action);
    return DONE;
}

/* What stands here with something in it and, if there are words, has that liquid. */
static Object *find_spring(const Call *call, const char *words)
{
    contents_each (thing, call->room)
        if (is_vessel(thing) && sips_in(thing) && (*words || object_bool(thing, F_FIXED)) &&
            (!*words || match_words(words, NULL_VALUE, object_text(thing, F_LIQUID))) &&
            can_see(call->game, call->actor, thing))
            return thing;
    return NULL;
}

static Object *find_liquid_carried(const Call *call, const char *words)
{
    contents_each (thing, call->actor)
        if (is_vessel(thing) && sips_in(thing) &&
            match_words(words, NULL_VALUE, object_text(thing, F_LIQUID)))
            return thing;
    return NULL;
}

static Outcome drink_run(Call *call)
{
    const char *phrase = call->args + (text_begins(call->args, "from ") ? strlen("from ") : 0);
    Object *vessel = *phrase ? find_one(call, phrase, NEARBY) : NULL;
    if (!vessel && !(vessel = find_spring(call, phrase)) &&
        !(vessel = find_liquid_carried(call, phrase)))
        return refuse(call, "You see nothing %sto drink from.", *phrase ? "like that " : "here ");
    if (item_is(vessel, "potion") && vessel->holder == call->actor)
        return use_item(call, vessel, "");
    return is_vessel(vessel) ? drink_from(call, vessel)
                             : refuse(call, "You cannot drink from %s.", name_of(call, vessel));
}

static Outcome decant(Call *call, Object *from, Object *to)
{
    static const FieldId qualities[] = {F_LIQUID, F_QUENCHES, F_NOURISHES, F_TAINT};
    int64_t had = sips_in(to), room = object_int(to, F_SIPS_MAX) - had;
    if (!is_vessel(from) || !object_int(to, F_SIPS_MAX))
        return refuse(call, "%s is not made to be %s.", name_of(call, is_vessel(from) ? to : from),
                      is_vessel(from) ? "filled" : "poured from");
    if (from == to)
        return refuse(call, "You cannot pour %s into itself.", name_of(call, to));
    if (sips_in(from) == 0 || room <= 0)
        return refuse(call, "%s is %s.", name_of(call, room <= 0 ? to : from),
                      room <= 0 ? "full" : "empty");
    if (had && !value_equal(object_get(from, F_LIQUID), object_get(to, F_LIQUID)))
        return refuse(call, "%s has something else in it. Pour that out first.", name_of(call, to));
    int64_t sips = min_int(room, sips_in(from));
    from = with_sips(call, from, sips_in(from) - sips);
    to = with_sips(call, to, had + sips);
    for (size_t i = 0; i < COUNT_OF(qualities); i++) {
        Value quality = object_get(from, qualities[i]);
        if (quality.type != VALUE_NULL)
            store_set(call->store, to, qualities[i], quality);
    }
    /* Null would bring back the template's, and fresh water does not cleanse what is tainted. */
    if (!had && object_int(to, F_NOURISHES) && !object_int(from, F_NOURISHES))
        store_set_int(call->store, to, F_NOURISHES, 0);
    if (!had && *object_text(to, F_TAINT) && !*object_text(from, F_TAINT))
        store_set_text(call->store, to, F_TAINT, "none");
    act(call->world, "$actor $(fill) $thing with $markup from $target.", .actor = call->actor,
        .thing = to, .target = from, .markup = object_text(from, F_LIQUID));
    return DONE;
}

static bool fits_pair(const Call *call, const Halves *halves)
{
    const Object *one = find_one(call, halves->head, AMONG_CARRIED);
    const Object *other = find_one(call, halves->tail, NEARBY);
    return one && other && (one != other || halves->linked);
}

static Outcome fill_run(Call *call)
{
    Halves halves;
    if (find_halves(call, "from with at", fits_pair, &halves))
        return decant(call, find_one(call, halves.tail, NEARBY),
                      find_one(call, halves.head, AMONG_CARRIED));
    Object *vessel = find_one(call, halves.linked ? halves.head : call->args, AMONG_CARRIED);
    if (!vessel)
        return refuse(call, "You are not carrying that.");
    Object *spring = find_spring(call, halves.linked ? halves.tail : "");
    return spring ? decant(call, spring, vessel)
                  : refuse(call, "You see nothing here to fill it from.");
}

static bool fits_out(const Call *call, const Halves *halves)
{
    (void)call;
    return text_equal(halves->tail, "out");
}

static Outcome pour_run(Call *call)
{
    Halves halves;
    if (find_halves(call, "in into", fits_pair, &halves))
        return decant(call, find_one(call, halves.head, AMONG_CARRIED),
                      find_one(call, halves.tail, NEARBY));
    if (halves.linked)
        return refuse(call, "You see no such things to pour between.");
    const char *phrase = find_halves(call, "", fits_out, &halves) ? halves.head : call->args;
    Object *vessel = find_one(call, phrase, AMONG_CARRIED);
    if (!vessel)
        return refuse(call, "You are not carrying that.");
    if (!object_int(vessel, F_SIPS_MAX) || sips_in(vessel) == 0)
        return refuse(call, "You cannot empty %s.", name_of(call, vessel));
    act(call->world, "$actor $(pour) the $markup out of $thing.", .actor = call->actor,
        .thing = with_sips(call, vessel, 0), .markup = object_text(vessel, F_LIQUID));
    return DONE;
}

const Command food_commands[] = {
    {"eat", NULL, "FOOD", "Things",
     "Eats something that you carry. Hunger and thirst each halve your recovery.", eat_run,
     .needs = NEEDS_TURN, .needs_args = true},
    {"drink", "sip", "[VESSEL]", "Things",
     "Takes a sip from something or, by itself, from a fountain that is here.", drink_run,
     .needs = NEEDS_TURN},
    {"fill", NULL, "VESSEL [from SOURCE]", "Things",
     "Fills something that you carry from a fountain, or from another vessel.\n"
     "Example: fill flask from pump",
     fill_run, .needs = NEEDS_TURN, .needs_args = true},
    {"pour", "empty", "VESSEL [out | into VESSEL]", "Things",
     "Empties a vessel on the ground, or into another.", pour_run, .needs = NEEDS_TURN,
     .needs_args = true},
    {0},
};
