/* Wearing, wielding, holding and removing. */
#include "body_parts.h"

typedef struct {
    const char *slot, *format;
    int room; /* How many things it takes. */
} BodyPlace;

static const BodyPlace places[] = {
    {"light", "$actor $(light) $thing.", 1},
    {"finger", "$actor $(slip) $thing on a finger.", 2},
    {"neck", "$actor $(wear) $thing around $their neck.", 2},
    {"body", "$actor $(wear) $thing on $their body.", 1},
    {"head", "$actor $(wear) $thing on $their head.", 1},
    {"legs", "$actor $(wear) $thing on $their legs.", 1},
    {"feet", "$actor $(wear) $thing on $their feet.", 1},
    {"hands", "$actor $(wear) $thing on $their hands.", 1},
    {"arms", "$actor $(wear) $thing on $their arms.", 1},
    {"shield", "$actor $(strap) on $thing as a shield.", 1},
    {"about", "$actor $(wear) $thing about $their shoulders.", 1},
    {"waist", "$actor $(wear) $thing around $their waist.", 1},
    {"wrist", "$actor $(wear) $thing on a wrist.", 2},
    {"ears", "$actor $(wear) $thing on an ear.", 2},
    {"eyes", "$actor $(wear) $thing over $their eyes.", 1},
    {"face", "$actor $(wear) $thing on $their face.", 1},
    {"ankle", "$actor $(wear) $thing on an ankle.", 2},
    {"float", "$actor $(set) $thing floating nearby.", 1},
    {"wield", "$actor $(wield) $thing.", 1},
    {"hold", "$actor $(hold) $thing.", 1},
};

enum { WEAR, WIELD, HOLD };

static const BodyPlace *place_called(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (text_equal(places[i].slot, word))
            return &places[i];
    return NULL;
}

static bool is_place(const BodyPlace *place, const char *slot)
{
    return strcmp(place->slot, slot) == 0;
}

static bool is_meant_for(const Object *item, const BodyPlace *place)
{
    return item_fits(item, place->slot) || (is_place(place, "light") && item_is(item, "light")) ||
           (is_place(place, "wield") && *object_text(item, F_DAMAGE));
}

/* What must come off first, or NULL. */
static Object *obstacle_to(const Object *who, const Object *item, const BodyPlace *place)
{
    int taken = 0;
    contents_each (thing, who)
        if (thing != item && is_place(place, object_text(thing, F_SLOT)) && ++taken == place->room)
            return thing;
    Object *other = NULL;
    if (is_place(place, "wield") && object_bool(item, F_TWO_HANDED)) {
        other = worn_at(who, "hold");
        return other && other != item ? other : worn_at(who, "shield");
    }
    if (is_place(place, "hold") || is_place(place, "shield"))
        other = worn_at(who, "wield");
    return other && other != item && object_bool(other, F_TWO_HANDED) ? other : NULL;
}

/* The first that is free, or else the first that suits it. */
static const BodyPlace *place_for(const Object *who, const Object *item)
{
    const BodyPlace *taken = NULL;
    for (const BodyPlace *place = places; place < places + COUNT_OF(places); place++) {
        if (!is_meant_for(item, place))
            continue;
        if (!obstacle_to(who, item, place))
            return place;
        taken = taken ? taken : place;
    }
    return taken;
}

static Outcome check_wearing(Call *call, const Object *item, const BodyPlace *place)
{
    if (!place)
        return refuse(call, "You cannot wear %s, though you could hold it.", name_of(call, item));
    if (is_worn(item) && (!is_in_hand(item) || is_place(place, object_text(item, F_SLOT)) ||
                          object_bool(item, F_CURSED)))
        return refuse(call, "You are already using %s.", name_of(call, item));
    bool only_held = is_place(place, "hold") && !is_meant_for(item, place);
    if (!only_held && !is_meant_for(item, place))
        return is_place(place, "wield")
                   ? refuse(call, "%s is no weapon, though you could hold it.", name_of(call, item))
                   : refuse(call, "You cannot wear %s there.", name_of(call, item));
    const Object *obstacle = obstacle_to(call->actor, item, place);
    if (obstacle)
        return refuse(call, "You must remove %s first.", name_of(call, obstacle));
    return only_held ? DONE : check_level_for(call, item);
}

static Outcome put_on(Call *call, Object *item, const BodyPlace *place)
{
    if (check_wearing(call, item, place) == REFUSED)
        return REFUSED;
    Event action = {EVENT_WEAR, call->actor, .thing = item};
    if (!world_allows(call->world, action) || obstacle_to(call->actor, item, place))
        return DONE;
    bool was_dark = room_is_dark_to(call->game, call->room, call->actor);
    action.thing = store_split(call->store, item, 1);
    store_set_text(call->store, action.thing, F_SLOT, place->slot);
    figures_refresh(call->game, call->actor);
    act(call->world, place->format, .actor = call->actor, .thing = action.thing);
    if (was_dark && !room_is_dark_to(call->game, call->room, call->actor))
        look_around(call->game, call->actor);
    world_happened(call->world, action);
    return DONE;
}

static Outcome wear_all(Call *call)
{
    Picks picks = find_items(call->args, call->actor);
    bool any = false;
    array_each (pick, &picks.list) {
        const BodyPlace *place = place_for(call->actor, pick->thing);
        if (place && pick->thing->holder == call->actor && call->actor->holder == call->room)
            any |= put_on(call, pick->thing, place) == DONE;
    }
    array_free(&picks.list);
    return any ? DONE : refuse(call, "You have nothing more that you can wear.");
}

static Object *find_to_wear(const Call *call, const char *phrase)
{
    Object *item = find_one(call, phrase, AMONG_CARRIED | ONLY_UNWORN);
    return item ? item : find_one(call, phrase, AMONG_CARRIED);
}

static bool fits_wear(const Call *call, const Halves *halves)
{
    return place_called(halves->tail) && find_to_wear(call, halves->head);
}

static Outcome wear_run(Call *call)
{
    int variant = call->command->variant;
    if (variant == WEAR && phrase_is_several(call->args))
        return wear_all(call);
    Object *item = find_to_wear(call, call->args);
    Halves halves;
    if (!item && variant == WEAR && find_halves(call, "on", fits_wear, &halves))
        return put_on(call, find_to_wear(call, halves.head), place_called(halves.tail));
    if (!item)
        return refuse(call, "You are not carrying that.");
    return put_on(call, item,
                  variant == WEAR ? place_for(call->actor, item)
                                  : place_called(variant == WIELD ? "wield" : "hold"));
}

static Outcome take_off(Call *call, Object *item)
{
    if (object_bool(item, F_CURSED) && object_int(call->actor, F_RANK) == ROLE_PLAYER)
        return refuse(call, "You cannot remove %s: it is cursed.", name_of(call, item));
    Event action = {EVENT_REMOVE, call->actor, .thing = item};
    if (!world_allows(call->world, action))
        return DONE;
    act(call->world, "$actor $(stop) using $thing.", .actor = call->actor, .thing = item);
    action.thing = world_transfer(call->world, item, object_count(item), call->actor);
    figures_refresh(call->game, call->actor);
    world_happened(call->world, action);
    return DONE;
}

static Outcome remove_run(Call *call)
{
    Picks picks = find_seen_items(call, call->args, call->actor, ONLY_WORN);
    Outcome outcome =
        refuse(call, "You are not using %s.", phrase_is_all(call->args) ? "anything" : "that");
    array_each (pick, &picks.list)
        if (pick->thing->holder == call->actor && take_off(call, pick->thing) == DONE)
            outcome = DONE;
    array_free(&picks.list);
    return outcome;
}

static Outcome equipment_run(Call *call)
{
    Sight sight = sight_of(call->game, call->actor);
    Buf *out = reply_begin(call);
    buf_add(out, "You are using:\n");
    size_t headed = out->length;
    describe_equipment(out, call->actor, &sight);
    if (out->length == headed)
        buf_add(out, "  nothing\n");
    return reply_send(call);
}

const Command wear_commands[] = {
    {"equipment", "eq", NULL, "Things", "Lists what you wear, wield and hold.",
     .run = equipment_run, .needs = NEEDS_NOTHING},
    {"wear", "light", "ITEM [on PLACE] | all", "Things",
     "Puts something on, or lights a lamp or a torch.\n"
     "Examples: wear cloak, wear chain on waist, wear all",
     wear_run, WEAR, .needs = NEEDS_TURN, .needs_args = true},
    {"wield", NULL, "WEAPON", "Things",
     "Takes a weapon in your dominant hand. A big one needs the other free as well.", wear_run,
     WIELD, .needs = NEEDS_TURN, .needs_args = true},
    {"hold", "grab", "ITEM", "Things",
     "Takes anything that you carry in your other hand. A light shines there.", wear_run, HOLD,
     .needs = NEEDS_TURN, .needs_args = true},
    {"remove", "unwield", "ITEM | all", "Things",
     "Takes off what you wear, or puts away what is in your hand.", remove_run, .needs = NEEDS_TURN,
     .needs_args = true},
    {0},
};
