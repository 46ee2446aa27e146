/* Whom a mob hates, and whom it would. F_HATES is a list of id, amount, id, amount. */
#include "mob.h"

enum { MOST_HATED = 16, MOST_GRUDGES = 16, EARSHOT_UNITS = EXIT_UNITS, ANGER = MINUTE };

typedef struct {
    int64_t id, amount;
} Hate;

typedef struct {
    Hate items[MOST_HATED];
    size_t count;
} Hates;

static Hates read_hates(const Object *mob)
{
    Value list = object_get(mob, F_HATES);
    Hates hates = {0};
    for (size_t i = 0; i + 1 < value_count(list) && hates.count < MOST_HATED; i += 2)
        hates.items[hates.count++] =
            (Hate){value_as_int(value_at(list, i)), value_as_int(value_at(list, i + 1))};
    return hates;
}

/* Those whose id is 0 are left out. */
static void write_hates(Game *game, Object *mob, const Hates *hates)
{
    Value items[2 * MOST_HATED];
    size_t count = 0;
    for (size_t i = 0; i < hates->count; i++) {
        if (hates->items[i].id) {
            items[count++] = value_int(hates->items[i].id);
            items[count++] = value_int(hates->items[i].amount);
        }
    }
    Value list = count ? value_new_list(items, count) : NULL_VALUE;
    store_set(game->store, mob, F_HATES, list);
    value_release(list);
}

static size_t index_of(const Hates *hates, const Object *hated)
{
    size_t at = 0;
    while (at < hates->count && (ObjectId)hates->items[at].id != hated->id)
        at++;
    return at;
}

static bool lists_as_friend(const Object *mob, const Object *other)
{
    Value friends = object_get(mob, F_FRIENDS);
    return value_count(friends) > 0 && (words_hold(friends, template_key(other->template)) ||
                                        (mob->template->area == other->template->area &&
                                         words_hold(friends, template_id(other->template))));
}

static bool stands_by(const Object *mob, const Object *other)
{
    if (mob == other)
        return false;
    if (lists_as_friend(mob, other) || lists_as_friend(other, mob))
        return true;
    if (mob->holder != other->holder)
        return false;
    const char *faction = object_text(mob, F_FACTION);
    return object_bool(mob, F_HELPER) ||
           (*faction && words_hold(object_get(mob, F_HABITS), "guard") &&
            strcmp(faction, object_text(other, F_FACTION)) == 0);
}

static void alert_friends(Game *game, Object *mob)
{
    Objects near = {0};
    find_within(game, mob->holder, EARSHOT_UNITS, NEAR_OTHERS, &near);
    array_each (other, &near)
        if (stands_by(*other, mob))
            brain_wake(game, *other);
    array_free(&near);
}

void hate_add(Game *game, Object *mob, Object *hated, int64_t amount)
{
    Hates hates = read_hates(mob);
    size_t at = index_of(&hates, hated);
    bool is_new = at == hates.count;
    store_set_int(game->store, mob, F_PROVOKED, store_tick(game->store));
    brain_wake(game, mob);
    if (!is_new && amount == 0)
        return;
    if (is_new) {
        /* On a full list the least hated gives way. */
        at = hates.count < MOST_HATED ? hates.count++ : MOST_HATED - 1;
        hates.items[at] = (Hate){(int64_t)hated->id, 0};
    }
    Hate hate = {hates.items[at].id, min_int(INT32_MAX, hates.items[at].amount + amount)};
    for (; at > 0 && hates.items[at - 1].amount < hate.amount; at--)
        hates.items[at] = hates.items[at - 1];
    hates.items[at] = hate;
    write_hates(game, mob, &hates);
    if (amount > 0 && is_player(hated) && object_bool(mob, F_MEMORY))
        ids_add(game->store, mob, F_GRUDGES, hated, MOST_GRUDGES);
    if (is_new && hates.count == 1)
        alert_friends(game, mob);
}

void hate_drop(Game *game, Object *mob, const Object *hated)
{
    Hates hates = read_hates(mob);
    size_t at = index_of(&hates, hated);
    if (at == hates.count)
        return;
    hates.items[at].id = 0;
    write_hates(game, mob, &hates);
}

static Object *hated_within(Game *game, Object *mob, Hate hate, int64_t units)
{
    Object *hated = store_object(game->store, (ObjectId)hate.id);
    return hated && units_between(game, mob->holder, hated->holder, units) >= 0 ? hated : NULL;
}

void hate_prune(Game *game, Object *mob)
{
    Hates hates = read_hates(mob);
    bool is_calm =
        store_tick(game->store) - object_int(mob, F_PROVOKED) > store_ticks_in(game->store, ANGER);
    for (size_t i = 0; i < hates.count; i++)
        if (is_calm || !hated_within(game, mob, hates.items[i], FARTHEST_UNITS))
            hates.items[i].id = 0;
    write_hates(game, mob, &hates);
}

Object *hate_find(Game *game, Object *mob, int64_t units, int64_t under_percent)
{
    Hates hates = read_hates(mob);
    for (size_t i = 0; i < hates.count; i++) {
        Object *hated = hated_within(game, mob, hates.items[i], min_int(units, FARTHEST_UNITS));
        if (hated && vitality_percent(hated) < under_percent)
            return hated;
    }
    return NULL;
}

static bool is_enemy(Game *game, const Object *mob, const Object *player)
{
    const char *aggression = object_text(mob, F_AGGRESSION);
    return ids_hold(object_get(mob, F_GRUDGES), player) || strcmp(aggression, "always") == 0 ||
           (strcmp(aggression, "enemies") == 0 &&
            standing_with(game, player, object_text(mob, F_FACTION)) < 0);
}

Object *mob_find_enemy(Game *game, Object *mob, int64_t units)
{
    if (object_bool(mob, F_PROTECTED))
        return NULL;
    Objects near = {0};
    Object *enemy = NULL;
    find_within(game, mob->holder, units, NEAR_RECORDS, &near);
    for (size_t i = 0; i < near.count && !enemy; i++) {
        Object *player = near.items[i];
        if (!is_spared(game, player) && !object_int(player, F_LEAVE_AT) &&
            is_enemy(game, mob, player) && !object_bool(player->holder, F_PEACEFUL) &&
            perceives(game, mob, player) &&
            (player->holder == mob->holder || !object_bool(mob, F_SENTINEL)))
            enemy = player;
    }
    array_free(&near);
    return enemy;
}

Object *mob_find_friends_foe(Game *game, Object *mob)
{
    if (object_bool(mob, F_PROTECTED))
        return NULL;
    Objects near = {0};
    Object *foe = NULL;
    find_within(game, mob->holder, object_bool(mob, F_SENTINEL) ? 0 : EARSHOT_UNITS, NEAR_OTHERS,
                &near);
    for (size_t i = 0; i < near.count && !foe; i++) {
        Object *friend = near.items[i];
        if (!value_count(object_get(friend, F_HATES)) || !stands_by(mob, friend))
            continue;
        /* Only a foe who is at hand, or two friends could keep each other angry for ever. */
        foe = hate_find(game, friend, 0, INT64_MAX);
        foe = foe && is_player(foe) ? foe : NULL;
    }
    array_free(&near);
    return foe;
}
