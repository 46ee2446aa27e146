/* When a mob's brain runs. It sleeps until a player comes near or something provokes it, and again
 * once it has nothing left to do. */
#include "mob.h"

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

static bool has_company(Game *game, const Object *mob)
{
    Objects near = {0};
    find_within(game, mob->holder, SIGHT_UNITS, NEAR_RECORDS, &near);
    bool found = near.count > 0;
    array_free(&near);
    return found;
}

void brain_begin(Game *game, Object *mob)
{
    if (mob->holder && is_room(mob->holder) && has_company(game, mob) && has_urges(mob))
        brain_wake(game, mob);
}

void mob_regenerate(Game *game, Object *mob)
{
    if (!(traits_of(game, mob) & TRAIT_POISONED))
        combat_heal(game, mob, max_int(1, vitality_most(mob) * REGENERATED_PERCENT / 100));
}

static void think(Game *game, Object *mob)
{
    Object *foe = hate_find(game, mob, FARTHEST_UNITS, INT64_MAX);
    if (!foe) {
        if ((foe = mob_find_enemy(game, mob, SIGHT_UNITS)) ||
            (foe = mob_find_friends_foe(game, mob)))
            hate_add(game, mob, foe, 0);
    }
    if (!foe) {
        if (!has_company(game, mob) && vitality_percent(mob) < 100)
            mob_regenerate(game, mob);
        if (!mob_return(game, mob) && happens(game, 10))
            mob_stray(game, mob);
        return;
    }
    if (mob_is_scared(mob) && mob_retreat(game, mob, foe))
        return;
    Object *near = hate_find(game, mob, 0, 20);
    if (near || (near = hate_find(game, mob, 0, INT64_MAX)))
        combat_attack(game, mob, near);
    else if (!mob_is_scared(mob) &&
             (!hate_find(game, mob, 500, INT64_MAX) || !mob_pursue(game, mob, foe)))
        hate_drop(game, mob, foe);
}

static bool stays_awake(Game *game, const Object *mob)
{
    return value_count(object_get(mob, F_HATES)) > 0 || vitality_percent(mob) < 100 ||
           *object_text(mob, F_POST) || (has_urges(mob) && has_company(game, mob));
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
