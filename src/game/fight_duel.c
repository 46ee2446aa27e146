/* Consent to a fight between players. Each has the other's id in F_DUELS. */
#include "fight.h"
#include "find.h"

#include "loam/game/society.h"

enum { MOST_DUELS = 8 };

void duels_end(Game *game, Object *player)
{
    Value duels = value_retain(object_get(player, F_DUELS));
    store_set(game->store, player, F_DUELS, NULL_VALUE);
    for (size_t i = 0; i < value_count(duels); i++) {
        Object *other = store_object(game->store, (ObjectId)value_as_int(value_at(duels, i)));
        if (other)
            ids_remove(game->store, other, F_DUELS, player);
    }
    value_release(duels);
}

static Outcome duel_run(Call *call)
{
    Object *actor = call->actor, *other = find_one(call, call->args, AMONG_PEOPLE);
    if (!other || other == actor || !is_player(other))
        return refuse(call, "No other player here has that name.");
    if (ids_hold(object_get(actor, F_DUELS), other))
        return refuse(call, "You have already agreed to fight %s.", name_of(call, other));
    ids_add(call->store, actor, F_DUELS, other, MOST_DUELS);
    if (ids_hold(object_get(other, F_DUELS), actor))
        act(call->world, "$actor $(accept) a duel with $target. Either may now strike.",
            .actor = actor, .target = other);
    else
        act(call->world, "$actor $(challenge) $target to a duel.",
            "$actor challenges you to a duel. To accept, type \"duel $actor\".", actor,
            .target = other, .audience = blocks_person(other, actor) ? TO_ACTOR : TO_BOTH);
    return DONE;
}

static Outcome yield_run(Call *call)
{
    Game *game = call->game;
    Object *actor = call->actor;
    if (!value_count(object_get(actor, F_DUELS)))
        return refuse(call, "You have agreed to no duel.");
    duels_end(game, actor);
    act(call->world, "$actor $(yield).", .actor = actor);
    records_each (player, call->room) {
        const Object *opponent = combat_opponent(game, player);
        if (opponent && fight_objection(player, opponent))
            fight_carry_on(game, player);
    }
    return DONE;
}

const Command duel_commands[] = {
    {"duel", "challenge", "PLAYER", "Fighting",
     "Agrees to fight a player. Once you both have, either may strike. A duel ends when one yields "
     "or is knocked out; nobody dies of it, or loses anything. In an arena no agreement is needed.",
     duel_run, .needs_args = true},
    {"yield", NULL, NULL, "Fighting", "Ends your duels, and withdraws your challenges.", yield_run,
     .needs = NEEDS_NOTHING},
    {0},
};
