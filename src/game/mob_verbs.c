/* What the rule language can ask and do about fights. lib/base/combat.q builds the stock brain of
 * these. */
#include "mob.h"

#include "loam/rules/verbs.h"

/* ---- Functions. Asked of anything but a mob, those that search give null. ---- */

static Object *mob_asked(const RuleCall *call)
{
    Object *mob = call->args[0].object;
    return is_mob(mob) && mob->holder && is_room(mob->holder) ? mob : NULL;
}

static bool gives_found(RuleCall *call, Object *found)
{
    return rule_gives(call, value_object(found));
}

static bool hated_run(RuleCall *call)
{
    Object *mob = mob_asked(call);
    int64_t under = call->count > 2 ? call->args[2].integer : INT64_MAX;
    return gives_found(call,
                       mob ? hate_find(call->context, mob, call->args[1].integer, under) : NULL);
}

static bool enemy_run(RuleCall *call)
{
    Object *mob = mob_asked(call);
    return gives_found(call,
                       mob ? mob_find_enemy(call->context, mob, call->args[1].integer) : NULL);
}

static bool friends_foe_run(RuleCall *call)
{
    Object *mob = mob_asked(call);
    return gives_found(call, mob ? mob_find_friends_foe(call->context, mob) : NULL);
}

static bool watched_run(RuleCall *call)
{
    const Object *mob = mob_asked(call);
    return rule_gives(
        call, value_bool(mob && mob_has_company(call->context, mob, call->args[1].integer)));
}

static bool health_run(RuleCall *call)
{
    return rule_gives(call, value_int(vitality_percent(call->args[0].object)));
}

static bool standing_run(RuleCall *call)
{
    return rule_gives(call, value_int(standing_with(call->context, call->args[0].object,
                                                    value_as_text(call->args[1]))));
}

typedef struct {
    const char *id;
    bool found;
} Search;

static void match_affect(void *context, Template *affect)
{
    Search *search = context;
    search->found |= strcmp(template_id(affect), search->id) == 0;
}

static bool affected_run(RuleCall *call)
{
    Search search = {value_as_text(call->args[1]), false};
    affects_each(call->context, call->args[0].object, match_affect, &search);
    return rule_gives(call, value_bool(search.found));
}

static bool prize_run(RuleCall *call)
{
    Object *mob = mob_asked(call);
    return gives_found(call, mob ? mob_find_loose(mob, false) : NULL);
}

static bool litter_run(RuleCall *call)
{
    Object *mob = mob_asked(call);
    return gives_found(call, mob ? mob_find_loose(mob, true) : NULL);
}

static bool carrion_run(RuleCall *call)
{
    Object *mob = mob_asked(call);
    return gives_found(call, mob ? mob_find_carrion(mob) : NULL);
}

static bool troublemaker_run(RuleCall *call)
{
    Object *mob = mob_asked(call);
    return gives_found(call, mob ? mob_find_troublemaker(call->context, mob) : NULL);
}

static const RuleFunction functions[] = {
    {"hated", "mob, units, percent", "ei|i", hated_run,
     "The one it hates most within that distance, or null. With a percent, only among those "
     "whose health is below it. A tile is 50 units, and an exit 200.",
     .gives = GIVES_ENTITY},
    {"enemy", "mob, units", "ei", enemy_run,
     "A player within that distance whom it would attack unprovoked, or null.",
     .gives = GIVES_ENTITY},
    {"friends_foe", "mob", "e", friends_foe_run,
     "A player whom one of its friends nearby is facing in anger, or null.", .gives = GIVES_ENTITY},
    {"watched", "mob, units", "ei", watched_run, "Whether a player is within that distance.",
     .gives = GIVES_ANY},
    {"health", "x", "e", health_run, "The percentage of its vitality that it has left.",
     .gives = GIVES_ANY},
    {"standing", "player, faction", "et", standing_run,
     "How the faction regards that player. Below 0 is hostile.", .gives = GIVES_ANY},
    {"affected", "x, affect", "eA", affected_run, "Whether it has that affect, from any source.",
     .gives = GIVES_ANY},
    {"prize", "mob", "e", prize_run, "The dearest thing beside it that it can lift, or null.",
     .gives = GIVES_ENTITY},
    {"litter", "mob", "e", litter_run, "Something cheap that was dropped beside it, or null.",
     .gives = GIVES_ENTITY},
    {"carrion", "mob", "e", carrion_run, "A mob's corpse beside it, or null.",
     .gives = GIVES_ENTITY},
    {"troublemaker", "mob", "e", troublemaker_run,
     "A mob beside it that attacks unprovoked and is fighting a player in good standing, or null.",
     .gives = GIVES_ENTITY},
    {0},
};

/* ---- Statements. The first argument of each is who does it. ---- */

static Object *doer(RuleCall *call)
{
    Object *mob = mob_asked(call);
    if (!mob)
        rule_fail(call, "only a mob in a room can do this");
    return mob;
}

static bool hate_run(RuleCall *call)
{
    Object *mob = doer(call), *hated = call->args[1].object;
    if (mob && hated && hated != mob && is_fighter(hated))
        hate_add(call->context, mob, hated, max_int(0, min_int(INT32_MAX, call->args[2].integer)));
    return mob;
}

static bool forget_run(RuleCall *call)
{
    Object *mob = doer(call);
    if (mob && call->args[1].object)
        hate_drop(call->context, mob, call->args[1].object);
    return mob;
}

static bool attack_run(RuleCall *call)
{
    Object *victim = call->args[1].object;
    return rule_gives(
        call, value_bool(victim && combat_attack(call->context, call->args[0].object, victim)));
}

static bool pursue_run(RuleCall *call)
{
    Object *mob = doer(call), *quarry = call->args[1].object;
    return mob && rule_gives(call, value_bool(quarry && is_fighter(quarry) &&
                                              mob_pursue(call->context, mob, quarry)));
}

static bool retreat_run(RuleCall *call)
{
    Object *mob = doer(call), *foe = call->args[1].object;
    return mob && rule_gives(call, value_bool(foe && is_fighter(foe) &&
                                              mob_retreat(call->context, mob, foe)));
}

static bool go_home_run(RuleCall *call)
{
    Object *mob = doer(call);
    return mob && rule_gives(call, value_bool(mob_return(call->context, mob)));
}

static bool stray_run(RuleCall *call)
{
    Object *mob = doer(call);
    return mob && rule_gives(call, value_bool(mob_stray(call->context, mob)));
}

static bool regenerate_run(RuleCall *call)
{
    Object *mob = doer(call);
    if (mob)
        mob_regenerate(call->context, mob);
    return mob;
}

static bool steal_run(RuleCall *call)
{
    Object *mob = doer(call);
    if (mob && call->args[1].object)
        mob_steal(call->context, mob, call->args[1].object);
    return mob;
}

static bool devour_run(RuleCall *call)
{
    Object *mob = doer(call), *corpse = call->args[1].object;
    if (mob && corpse)
        mob_devour(call->context, mob, corpse);
    return mob;
}

// clang-format off
#define BY {"by", ATTRIBUTE_EXPR, 'e', .fallback = "self", .help = "Who does it."}
#define WHOM(name, text) {name, ATTRIBUTE_EXPR, 'o', ATTRIBUTE_REQUIRED, .help = text " With null, nothing happens."}
#define DONE_AS {"as", ATTRIBUTE_IDENT, 0, ATTRIBUTE_RESULT, .help = "A variable for whether it could."}

static const Tag statements[] = {
    {"q:hate", "Puts someone on a mob's hate list, or higher on it.", hate_run,
     .attributes = {BY, WHOM("who", "Whom."),
                    {"amount", ATTRIBUTE_EXPR, 'i', .fallback = "0", .help = "As so much harm would."}}},
    {"q:forget", "Takes someone off a mob's hate list.", forget_run,
     .attributes = {BY, WHOM("who", "Whom.")}},
    {"q:attack", "Starts a fight with someone in the same place, or turns to them.", attack_run,
     .attributes = {BY, WHOM("who", "Whom."), DONE_AS}},
    {"q:pursue", "One step towards someone, unless the mob is a sentinel.", pursue_run,
     .attributes = {BY, WHOM("who", "Whom."), DONE_AS}},
    {"q:retreat", "One step further from someone.", retreat_run,
     .attributes = {BY, WHOM("from", "Whom."), DONE_AS}},
    {"q:go-home", "One step back to where a fight drew the mob away from.", go_home_run,
     .attributes = {BY, DONE_AS}},
    {"q:stray", "One step at random, within the range of the mob's `wanders`.", stray_run,
     .attributes = {BY, DONE_AS}},
    {"q:regenerate", "Gives a mob a twentieth of its vitality, unless it is poisoned.",
     regenerate_run, .attributes = {BY}},
    {"q:steal", "Tries for a little of a player's gold, which the mob then carries.", steal_run,
     .attributes = {BY, WHOM("from", "Whom.")}},
    {"q:devour", "Eats a mob's corpse. What it held falls to the ground.", devour_run,
     .attributes = {BY, WHOM("corpse", "Which.")}},
    {0},
};
// clang-format on

void mob_add_verbs(Game *game)
{
    rules_add_functions(game->rules, "Fighting", functions);
    rules_add_statements(game->rules, statements);
}
