/* Potions, scrolls, wands and staves, and things whose use is up to an area's rules. */
#include "body_parts.h"

enum { POTION, SCROLL, WAND, STAFF, ANYTHING };
enum { RECHARGE_ARCANA = 1, RECHARGE_ESSENCE = 30 };

static const struct {
    const char *category, *format;
    bool lasts;
} magics[] = {
    [POTION] = {"potion", "$actor $(swallow) $thing.", false},
    [SCROLL] = {"scroll", "$actor $(recite) $thing, which falls to dust.", false},
    [WAND] = {"wand", "$actor $(point) $thing.", true},
    [STAFF] = {"staff", "$actor $(brandish|brandishes) $thing.", true},
};

static int magic_in(const Object *item)
{
    int magic = POTION;
    while (magic < ANYTHING && !item_is(item, magics[magic].category))
        magic++;
    return magic;
}

void use_and_finish(Call *call, Event use)
{
    world_happened(call->world, use);
    if (use.thing->life != OBJECT_LIVE)
        return;
    use_up(call->world, use.thing);
    figures_refresh(call->game, call->actor);
}

static Outcome use_plain(Call *call, Event use)
{
    if (world_allows(call->world, use)) {
        act(call->world, "$actor $(try|tries) $thing.", .actor = call->actor, .thing = use.thing);
        world_happened(call->world, use);
    }
    return DONE;
}

Outcome use_item(Call *call, Object *item, const char *target_words)
{
    int magic = magic_in(item);
    Object *target = *target_words ? find_one(call, target_words, AMONG_PEOPLE | NEARBY) : NULL;
    Event use = {EVENT_USE, call->actor, item, target, NULL_VALUE};
    if (magic == ANYTHING && *target_words && !target)
        return refuse(call, "You see no such thing here.");
    if (magic == ANYTHING)
        return !target && is_vessel(item)                                  ? drink_from(call, item)
               : !target && is_edible(item) && item->holder == call->actor ? eat_item(call, item)
                                                                           : use_plain(call, use);
    if (item->holder != call->actor && !(magics[magic].lasts && object_bool(item, F_FIXED)))
        return refuse(call, "You are not carrying that.");
    if (magic == SCROLL && room_is_dark_to(call->game, call->room, call->actor))
        return refuse(call, "You cannot see to read.");
    if (magics[magic].lasts && object_int(item, F_CHARGES) <= 0)
        return refuse(call, "%s has no charges left.", name_of(call, item));
    if (check_level_for(call, item) == REFUSED)
        return REFUSED;
    if (!world_allows(call->world, use))
        return DONE;
    act(call->world, magics[magic].format, .actor = call->actor, .thing = item);
    /* Before the spell, which may kill its user and leave the rest of its things in a corpse. */
    use.thing = item = store_split(call->store, item, 1);
    if (magics[magic].lasts)
        store_set_int(call->store, item, F_CHARGES, object_int(item, F_CHARGES) - 1);
    if (magics[magic].lasts)
        world_happened(call->world, use);
    else
        use_and_finish(call, use);
    if (call->actor->life != OBJECT_LIVE || call->actor->holder != call->room)
        return DONE;
    return magic_use_item(call, item, magic == POTION ? NULL : target_words);
}

static bool fits_use(const Call *call, const Halves *halves)
{
    return find_one(call, halves->head, NEARBY) &&
           (halves->linked || find_one(call, halves->tail, AMONG_PEOPLE | NEARBY));
}

/* As in any Diku, `zap` and `brandish` need not name what is in the hand. */
static Object *held_for(const Call *call, int magic)
{
    Object *held = worn_at(call->actor, "hold");
    return held && magic != ANYTHING && magics[magic].lasts && magic_in(held) == magic ? held
                                                                                       : NULL;
}

static Outcome use_run(Call *call)
{
    int magic = call->command->variant;
    const char *target_words = "";
    Halves halves;
    Object *item = *call->args ? find_one(call, call->args, NEARBY) : NULL;
    if (!item && find_halves(call, "on at", fits_use, &halves)) {
        item = find_one(call, halves.head, NEARBY);
        target_words = halves.tail;
    } else if (!item && (item = held_for(call, magic))) {
        target_words = call->args;
    }
    if (!item)
        return *call->args ? refuse(call, "You are not carrying that.") : refuse_with_usage(call);
    if (magic != ANYTHING && magic_in(item) != magic)
        return refuse(call, "%s is not a %s.", name_of(call, item), magics[magic].category);
    return use_item(call, item, target_words);
}

static Outcome recharge_run(Call *call)
{
    Object *item = find_one(call, call->args, AMONG_CARRIED);
    if (!item)
        return refuse(call, "You are not carrying that.");
    if (magic_in(item) != WAND && magic_in(item) != STAFF)
        return refuse(call, "%s is neither a wand nor a staff.", name_of(call, item));
    int64_t full = template_int(item->template, F_CHARGES);
    if (object_int(item, F_CHARGES) >= full)
        return refuse(call, "%s can hold no more.", name_of(call, item));
    if (check_level_for(call, item) == REFUSED)
        return REFUSED;
    if (!points_spend(call->game, call->actor, F_ARCANA, RECHARGE_ARCANA) ||
        !points_spend(call->game, call->actor, F_ESSENCE, RECHARGE_ESSENCE))
        return refuse(call, "That takes %d arcana and %d essence.", RECHARGE_ARCANA,
                      RECHARGE_ESSENCE);
    item = store_split(call->store, item, 1);
    store_set(call->store, item, F_CHARGES, NULL_VALUE);
    act(call->world, "$actor $(breathe) power into $thing.", .actor = call->actor, .thing = item);
    return DONE;
}

const Command use_commands[] = {
    {"use", NULL, "ITEM [on TARGET]", "Things",
     "Does with a thing what it is made for.\nExamples: use wand on rat, use lever", use_run,
     ANYTHING, .needs = NEEDS_TURN},
    {"quaff", NULL, "POTION", "Things", "Swallows a potion, whose spells then act on you.", use_run,
     POTION, .needs = NEEDS_TURN},
    {"recite", NULL, "SCROLL [at TARGET]", "Things",
     "Reads a scroll aloud, which casts its spells and destroys it. You need light to read by.",
     use_run, SCROLL, .needs = NEEDS_TURN},
    {"zap", NULL, "[WAND] [at TARGET]", "Things",
     "Spends a charge of a wand. One that you hold need not be named.\nExample: zap wand at rat",
     use_run, WAND, .needs = NEEDS_TURN},
    {"brandish", NULL, "[STAFF] [at TARGET]", "Things",
     "Spends a charge of a staff. One that you hold need not be named.", use_run, STAFF,
     .needs = NEEDS_TURN},
    {"recharge", NULL, "WAND | STAFF", "Things",
     "Gives a wand or a staff all its charges back, for 1 arcana and 30 essence.", recharge_run,
     .needs = NEEDS_PLAYER | NEEDS_TURN | NEEDS_PEACE, .needs_args = true},
    {0},
};
