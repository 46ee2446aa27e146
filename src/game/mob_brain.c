/* When a mob's brain runs. It sleeps until a player comes near or something provokes it, and again
 * once it has nothing left to do. */
#include "mob.h"

#include "loam/rules.h"

enum { REGENERATED_PERCENT = 5 };

void brain_wake(Game *game, Object *mob)
{
    /* A moment's delay lets one who only runs through get by. */
    if (!object_int(mob, F_THINK_AT))
        store_start_timer(game->store, mob, F_THINK_AT,
                          store_random(game->store, ROUND / 4, ROUND / 2));
}

static bool is_set(Slot slot, const char *unless)
{
    return slot.value.type == VALUE_TEXT   ? strcmp(value_as_text(slot.value), unless) != 0
           : slot.value.type == VALUE_BOOL ? value_as_bool(slot.value)
                                           : value_count(slot.value) > 0;
}

/* Every step of every player asks this of each mob there, so it makes one pass. */
static bool has_urges_in(const Slots *fields, const Object *mob)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        Slot slot = fields->items[i];
        switch (slot.field) {
        case F_FACTION:
            if (strcmp(object_text(mob, F_AGGRESSION), "never") != 0)
                return true;
            break;
        case F_AGGRESSION:
            if (strcmp(value_as_text(slot.value), "always") == 0)
                return true;
            break;
        case F_BRAIN:
            if (is_set(slot, "stock"))
                return true;
            break;
        case F_WANDERS:
        case F_SCAVENGER:
        case F_HABITS:
        case F_GRUDGES:
        case F_POST:
            if (is_set(slot, "never"))
                return true;
            break;
        case F_VITALITY:
            if (vitality_percent(mob) < 100)
                return true;
            break;
        default:
            break;
        }
    }
    return false;
}

static bool has_urges(const Object *mob)
{
    return has_urges_in(&mob->template->fields, mob) || has_urges_in(&mob->fields, mob);
}

void brains_notice(Game *game, Object *player)
{
    Objects near = {0};
    find_within(game, player->holder, SIGHT_UNITS, NEAR_OTHERS, &near);
    array_each (mob, &near)
        if (has_urges(*mob))
            brain_wake(game, *mob);
    array_free(&near);
}

bool mob_has_company(Game *game, const Object *mob, int64_t units)
{
    Objects near = {0};
    find_within(game, mob->holder, units, NEAR_RECORDS, &near);
    bool found = near.count > 0;
    array_free(&near);
    return found;
}

void brain_begin(Game *game, Object *mob)
{
    if (mob->holder && is_room(mob->holder) && mob_has_company(game, mob, SIGHT_UNITS) &&
        has_urges(mob))
        brain_wake(game, mob);
}

void mob_regenerate(Game *game, Object *mob)
{
    if (!(traits_of(game, mob) & TRAIT_POISONED))
        combat_heal(game, mob, max_int(1, vitality_most(mob) * REGENERATED_PERCENT / 100));
}

static bool is_angry(const Object *mob)
{
    return value_count(object_get(mob, F_HATES)) > 0;
}

static void think(Game *game, Object *mob)
{
    bool was_angry = is_angry(mob);
    if (!rules_think(game->rules, mob, object_text(mob, F_BRAIN))) {
        /* It has a brain of its own, which knows nothing of wounds. */
        if (!was_angry && vitality_percent(mob) < 100 && !mob_has_company(game, mob, SIGHT_UNITS))
            mob_regenerate(game, mob);
        store_set(game->store, mob, F_POST, NULL_VALUE);
    } else if (mob->life == OBJECT_LIVE && !was_angry && is_angry(mob)) {
        /* It acts on a new anger at once. */
        rules_think(game->rules, mob, object_text(mob, F_BRAIN));
    }
}

static bool stays_awake(Game *game, const Object *mob)
{
    return is_angry(mob) || vitality_percent(mob) < 100 || *object_text(mob, F_POST) ||
           (has_urges(mob) && mob_has_company(game, mob, SIGHT_UNITS));
}

void brain_on_timer(void *context, Object *mob)
{
    Game *game = context;
    if (!mob->holder || !is_room(mob->holder) || is_unconscious(mob))
        return;
    /* First, so that what it does to itself does not wake it sooner. */
    store_start_timer(game->store, mob, F_THINK_AT, ROUND);
    hate_prune(game, mob);
    if (!is_busy(mob))
        think(game, mob);
    if (mob->life == OBJECT_LIVE && !stays_awake(game, mob))
        store_set(game->store, mob, F_THINK_AT, NULL_VALUE);
}

void combat_check_brains(const Game *game, Faults *faults)
{
    array_each (mob, &game->mobs->templates) {
        const Slot *brain = slots_find(&(*mob)->fields, F_BRAIN);
        if (brain && !rules_has_brain(game->rules, value_as_text(brain->value)))
            faults_warning(faults, "mob %s: brain: there is no q:brain named \"%s\"",
                           template_key(*mob), value_as_text(brain->value));
    }
}
