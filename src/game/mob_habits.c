/* What scavengers, janitors, thieves and guards look for, and do with it. */
#include "mob.h"

enum { CHEAP = 15, CAUGHT_PERCENT = 30, STOLEN_PERCENT = 5, MOST_STOLEN_A_LEVEL = 20 };

Object *mob_find_loose(const Object *mob, bool only_litter)
{
    Object *best = NULL;
    contents_each (thing, mob->holder) {
        if (!is_item(thing) || object_bool(thing, F_FIXED))
            continue;
        int64_t value = object_int(thing, F_VALUE);
        if (only_litter ? object_int(thing, F_DECAY_AT) && value < CHEAP && !thing->first
                        : value > (best ? object_int(best, F_VALUE) : 0))
            best = thing;
    }
    return best;
}

static bool is_carrion(const Object *thing)
{
    return is_corpse(thing) && !*object_text(thing, F_CORPSE_OF);
}

Object *mob_find_carrion(const Object *mob)
{
    contents_each (thing, mob->holder)
        if (is_carrion(thing))
            return thing;
    return NULL;
}

void mob_devour(Game *game, Object *mob, Object *corpse)
{
    if (!is_carrion(corpse) || !are_face_to_face(mob, corpse))
        return;
    act(game->world, "$actor devours $thing.", .actor = mob, .thing = corpse);
    corpse_destroy(game, corpse);
}

Object *mob_find_troublemaker(Game *game, const Object *mob)
{
    const char *faction = object_text(mob, F_FACTION);
    contents_each (other, mob->holder) {
        const Object *victim = is_mob(other) ? combat_opponent(game, other) : NULL;
        if (victim && is_player(victim) && standing_with(game, victim, faction) >= 0 &&
            strcmp(object_text(other, F_AGGRESSION), "always") == 0 && !fight_objection(mob, other))
            return other;
    }
    return NULL;
}

void mob_steal(Game *game, Object *mob, Object *player)
{
    int64_t gold = min_int(object_int(player, F_GOLD) / 100 * STOLEN_PERCENT +
                               (object_int(player, F_GOLD) > 0),
                           MOST_STOLEN_A_LEVEL * max_int(1, object_int(mob, F_LEVEL)));
    if (!is_player(player) || gold == 0 || is_spared(game, player) ||
        object_int(player, F_LEAVE_AT) || fight_objection(mob, player) ||
        !perceives(game, mob, player))
        return;
    if (!is_asleep(player) && happens(game, CAUGHT_PERCENT))
        act(game->world, "$actor is caught with a hand in the purse of $target!",
            "You catch $actor with a hand in your purse!", mob, .target = player);
    else if (gold_take(game, player, gold, "theft", &game->reply))
        coins_make(game, mob, gold, "theft");
}
