/* Who fights whom, and the blows that they trade. */
#include "fight.h"
#include "find.h"
#include "mob.h"

#include "loam/world/move.h"

enum {
    CROWD = 12, /* With more players than this in a room, each reads only its own fight. */
    PARRY_PERCENT = 25,
    PARRY_STAMINA = 2,
};

static bool have_agreed(const Object *one, const Object *other)
{
    return ids_hold(object_get(one, F_DUELS), other) && ids_hold(object_get(other, F_DUELS), one);
}

const char *fight_objection(const Object *attacker, const Object *victim)
{
    if (!is_fighter(attacker) || !is_fighter(victim) || !are_face_to_face(attacker, victim))
        return "They are not here.";
    if (attacker == victim)
        return "You cannot attack yourself.";
    if (object_bool(attacker->holder, F_PEACEFUL))
        return "Nobody can fight in this place.";
    if (object_bool(victim, F_PROTECTED) || object_bool(attacker, F_PROTECTED))
        return "They are under a protection that you cannot break.";
    if (!is_player(attacker) || !is_player(victim))
        return NULL;
    if (!object_bool(attacker->holder, F_ARENA) && !have_agreed(attacker, victim))
        return "Players fight only in an arena, or when both have typed \"duel\".";
    return is_unconscious(victim) ? "They are down already." : NULL;
}

Outcome fight_find_victim(Call *call, const char *phrase, Object **victim)
{
    *victim =
        *phrase ? find_one(call, phrase, AMONG_PEOPLE) : combat_opponent(call->game, call->actor);
    if (!*victim)
        return refuse(call, *phrase ? "Nobody here has that name."
                                    : "You are not fighting anyone. Name your target.");
    const char *objection = fight_objection(call->actor, *victim);
    return objection ? refuse(call, "%s", objection) : DONE;
}

/* ---- Opponents ---- */

void fight_turn_on(Game *game, Object *fighter, Object *opponent)
{
    Store *store = game->store;
    if (is_unconscious(fighter))
        return;
    store_set_int(store, fighter, F_OPPONENT, (int64_t)opponent->id);
    move_end_travel(game->world, fighter);
    if (is_player(fighter) && posture_of(fighter) != STANDING) {
        store_set(store, fighter, F_POSTURE, NULL_VALUE);
        act(game->world, "$actor $(scramble) up.", .actor = fighter);
    }
    /* Its own phase, so that fights which begin together do not all swing in one tick. */
    if (!object_int(fighter, F_SWING_AT))
        store_start_timer(store, fighter, F_SWING_AT, store_random(store, ROUND / 2, ROUND));
}

void fight_begin(Game *game, Object *attacker, Object *victim)
{
    affects_end_traits(game, attacker, TRAIT_INVISIBLE);
    fight_turn_on(game, attacker, victim);
    if (is_mob(attacker))
        hate_add(game, attacker, victim, 0);
    if (is_mob(victim))
        hate_add(game, victim, attacker, 0);
    /* One who is running away is not turned back by it. */
    if (!is_fighting(victim) && !mob_is_scared(victim))
        fight_turn_on(game, victim, attacker);
}

bool combat_attack(Game *game, Object *attacker, Object *victim)
{
    if (fight_objection(attacker, victim) || is_unconscious(attacker))
        return false;
    if (combat_opponent(game, attacker) != victim) {
        act(game->world,
            is_fighting(attacker) ? "$actor $(turn) on $target!" : "$actor $(attack) $target!",
            .actor = attacker, .target = victim);
        fight_begin(game, attacker, victim);
    }
    return true;
}

void fight_cease(Game *game, Object *fighter)
{
    store_set(game->store, fighter, F_OPPONENT, NULL_VALUE);
    store_set(game->store, fighter, F_SWING_AT, NULL_VALUE);
}

void fight_carry_on(Game *game, Object *fighter)
{
    contents_each (other, fighter->holder) {
        if ((ObjectId)object_int(other, F_OPPONENT) == fighter->id &&
            !fight_objection(fighter, other)) {
            fight_turn_on(game, fighter, other);
            return;
        }
    }
    fight_cease(game, fighter);
}

void fight_withdraw(Game *game, Object *fighter, const Object *room)
{
    fight_cease(game, fighter);
    bool any_left = false;
    contents_each (other, room) {
        if ((ObjectId)object_int(other, F_OPPONENT) == fighter->id) {
            fight_cease(game, other);
            any_left = true;
        }
    }
    /* From the attackers' side, so that a crowd costs one pass and not one for each of them. */
    if (any_left)
        contents_each (other, room) {
            Object *opponent = combat_opponent(game, other);
            if (opponent && !is_fighting(opponent) && !mob_is_scared(opponent) &&
                !fight_objection(opponent, other))
                fight_turn_on(game, opponent, other);
        }
}

/* ---- Blows ---- */

void fight_act(Game *game, Act act)
{
    int present = 0;
    records_each (player, act.actor->holder)
        if (++present > CROWD)
            break;
    act.audience = present > CROWD ? TO_BOTH : TO_ALL;
    world_act(game->world, &act);
}

static const char *hit_format(const char *attack)
{
#define HIT_FORMAT(name, mine, theirs) "$actor $(" mine "|" theirs ") $target for $text."
    static const char *const formats[] = {ATTACKS(HIT_FORMAT)};
    return formats[max_int(0, choice_index(attack_names, attack))];
}

static bool parries(Game *game, Object *victim, const Figures *figures)
{
    return figures->stance == PARRYING && figures->can_parry && !object_int(victim, F_STUN_AT) &&
           happens(game, PARRY_PERCENT) && spend(game, victim, F_STAMINA, PARRY_STAMINA);
}

bool fight_strike(Game *game, Object *attacker, Object *victim, Blow blow)
{
    Event event = {EVENT_FIGHT, attacker, .target = victim};
    if (!world_allows(game->world, event))
        return false;
    Figures own = figures_of(game, attacker), other = figures_of(game, victim);
    own.accuracy += blow.accuracy;
    if (!perceives(game, attacker, victim))
        own.traits |= TRAIT_BLIND;
    if (is_mob(attacker))
        hate_add(game, attacker, victim, 0);

    Act told = {.actor = attacker, .target = victim, .markup = blow.name};
    char figure[24];
    int64_t damage = 0;
    bool helpless = is_unconscious(victim);
    if (!helpless && !happens(game, chance_to_hit(&own, &other))) {
        told.format = blow.name ? "$actor $(miss|misses) $target with $markup."
                                : "$actor $(miss|misses) $target.";
    } else if (!helpless && parries(game, victim, &other)) {
        told = (Act){"$actor $(parry|parries) a blow from $target.", .actor = victim,
                     .target = attacker};
    } else {
        damage = blow_damage(&own, roll(game, own.damage)) * (100 + blow.extra_percent) / 100;
        damage = soaked(&other, damage);
        snprintf(figure, sizeof figure, "%lld", (long long)damage);
        told.text = figure;
        told.format = blow.name ? "$actor $(catch|catches) $target with $markup for $text."
                                : hit_format(own.attack);
    }
    fight_act(game, told);
    if (damage == 0 || !combat_harm(game, victim, damage, attacker))
        if (are_face_to_face(attacker, victim))
            world_happened(game->world, event);
    return damage > 0;
}

void fight_on_swing(void *context, Object *fighter)
{
    Game *game = context;
    Object *opponent = combat_opponent(game, fighter);
    if (!opponent || fight_objection(fighter, opponent)) {
        fight_carry_on(game, fighter);
        return;
    }
    store_start_timer(game->store, fighter, F_SWING_AT, figures_of(game, fighter).swing);
    if (object_int(fighter, F_STUN_AT))
        return;
    fight_begin(game, fighter, opponent);
    fight_strike(game, fighter, opponent, (Blow){0});
}
