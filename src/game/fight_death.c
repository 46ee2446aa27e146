/* Death: who gains by it, and what becomes of the dead. */
#include "dispatch.h"
#include "mob.h"

#include "loam/game/society.h"
#include "loam/world/move.h"

enum {
    MOST_LEVELS_ABOVE = 5, /* A kill is worth no more than one this far above the earner. */
    REBORN_PERCENT = 50,
};

static int64_t bounty_for(const Object *mob, const Object *earner)
{
    int64_t level = max_int(1, object_int(mob, F_LEVEL));
    int64_t counted = min_int(level, object_int(earner, F_LEVEL) + MOST_LEVELS_ABOVE);
    Value written = object_get(mob, F_BOUNTY);
    return written.type == VALUE_INT ? written.integer * counted * counted / (level * level)
                                     : 100 * counted * counted;
}

static void reward(Game *game, Object *killer, const Object *mob)
{
    Objects present = {0};
    party_find_present(game, killer, &present);
    array_each (member, &present) {
        int64_t share = party_share(&present, *member, bounty_for(mob, *member));
        char figure[24];
        snprintf(figure, sizeof figure, "%lld", (long long)share);
        if (share > 0)
            act(game->world, "You gain $text experience.", .actor = *member, .text = figure,
                .audience = TO_ACTOR);
        experience_grant(game, *member, share);
        standings_note_kill(game, *member, mob);
    }
    array_free(&present);
    int64_t above = object_int(mob, F_LEVEL) - object_int(killer, F_LEVEL);
    if (above > 0)
        fame_grant(game, killer, min_int(above, MOST_LEVELS_ABOVE));
}

static void be_forgotten(Game *game, Object *player)
{
    Objects near = {0};
    find_within(game, player->holder, FARTHEST_UNITS, NEAR_OTHERS, &near);
    array_each (mob, &near) {
        hate_drop(game, *mob, player);
        ids_remove(game->store, *mob, F_GRUDGES, player);
    }
    array_free(&near);
}

static void clear_living_state(Game *game, Object *player)
{
    static const FieldId ended[] = {F_AFFECTED, F_AFFECT_AT, F_PREPARED, F_ROUNDTIME_AT,
                                    F_STUN_AT,  F_WAKE_AT,   F_POSTURE,  F_EXPERIENCE_POOL};
    for (size_t i = 0; i < COUNT_OF(ended); i++)
        store_set(game->store, player, ended[i], NULL_VALUE);
    queue_clear(game, player);
    duels_end(game, player);
    be_forgotten(game, player);
    standings_forgive(game, player);
    figures_refresh(game, player);
    store_set_int(game->store, player, F_VITALITY,
                  max_int(1, object_int(player, F_VITALITY_MAX) * REBORN_PERCENT / 100));
}

static void be_reborn(Game *game, Object *player, const Object *corpse)
{
    World *world = game->world;
    act(world,
        corpse && corpse->first && corpse->holder
            ? "You wake, alive, with nothing. Your things lie with your corpse, at $target: go "
              "and \"loot\" it, or \"recover\" it from here."
            : "You wake, alive.",
        .actor = player, .target = corpse ? corpse->holder : NULL, .audience = TO_ACTOR);
    Object *start = world_start_room(world);
    if (start != player->holder)
        move_to(world, player, place_of(start), &game->reply);
    act(world, "$actor returns from death.", .actor = player, .audience = TO_OTHERS);
}

static void loot_at_once(Game *game, Object *killer, const Object *corpse)
{
    if (!corpse || !corpse->first || !are_face_to_face(killer, corpse) ||
        !object_bool(killer, F_AUTOLOOT))
        return;
    corpse_loot(game, killer, corpse);
}

static bool die(Game *game, Object *victim, Object *killer)
{
    World *world = game->world;
    Event event = {EVENT_DEATH, killer, .target = victim};
    if (!world_allows(world, event))
        return victim->life != OBJECT_LIVE;
    bool by_another = killer && killer != victim && killer->life == OBJECT_LIVE;
    if (by_another && are_face_to_face(killer, victim))
        act(world, "$actor $(have|has) slain $target!", .actor = killer, .target = victim);
    else
        act(world, "$actor $(are|is) dead!", .actor = victim);
    fight_withdraw(game, victim, victim->holder);
    event.thing = corpse_make(game, victim);
    if (is_player(victim))
        clear_living_state(game, victim);
    else if (by_another && is_player(killer))
        reward(game, killer, victim);
    world_happened(world, event);
    if (victim->life == OBJECT_LIVE && is_player(victim)) {
        be_reborn(game, victim, event.thing);
    } else if (victim->life == OBJECT_LIVE) {
        /* A hook may have given it something, or set it fighting again. */
        spill(game, victim);
        fight_withdraw(game, victim, victim->holder);
        world_remove(world, victim);
    }
    if (by_another && is_player(killer) && !is_player(victim))
        loot_at_once(game, killer, event.thing);
    return true;
}

bool combat_kill(Game *game, Object *victim, Object *killer)
{
    if (victim->life != OBJECT_LIVE || !victim->holder || !is_fighter(victim))
        return false;
    Objects *dying = &game->combat->dying;
    /* A hook for its death may well kill it again. */
    array_each (other, dying)
        if (*other == victim)
            return false;
    array_push(dying, victim);
    bool died = die(game, victim, killer);
    dying->count--;
    return died;
}
