/* Wounds and their mending, roundtime, stun and unconsciousness. */
#include "dispatch.h"
#include "fight.h"
#include "mob.h"

enum {
    DEEPEST_HARM = 16,
    STUNNING_PERCENT = 30, /* A blow that takes this much of one's whole vitality stuns. */
    BEATEN_TIME = 10 * SECOND,
};

Object *combat_opponent(const Game *game, const Object *fighter)
{
    ObjectId id = (ObjectId)object_int(fighter, F_OPPONENT);
    return id ? store_object(game->store, id) : NULL;
}

/* ---- Timers ---- */

int64_t combat_seconds_left(const Game *game, const Object *fighter, FieldId timer)
{
    int64_t rate = store_tick_rate(game->store);
    return max_int(0, object_int(fighter, timer) - store_tick(game->store) + rate - 1) / rate;
}

static void extend_timer(Game *game, Object *fighter, FieldId timer, Millis time)
{
    Store *store = game->store;
    if (store_tick(store) + store_ticks_in(store, time) > object_int(fighter, timer))
        store_start_timer(store, fighter, timer, time);
}

void combat_start_roundtime(Game *game, Object *fighter, Millis time)
{
    extend_timer(game, fighter, F_ROUNDTIME_AT, time);
}

void fight_on_turn(void *game, Object *fighter)
{
    queue_run(game, fighter);
}

void fight_stun(Game *game, Object *fighter, Millis time)
{
    /* A stun is never renewed, or two attackers could keep one helpless for good. */
    if (object_int(fighter, F_STUN_AT) || is_unconscious(fighter) ||
        words_hold(object_get(fighter, F_IMMUNE), "stun"))
        return;
    store_start_timer(game->store, fighter, F_STUN_AT, time);
    act(game->world, "$actor $(are|is) stunned!", .actor = fighter);
    magic_lose_prepared(game, fighter);
}

void fight_knock_out(Game *game, Object *fighter, Millis time)
{
    if (!is_unconscious(fighter))
        act(game->world, "$actor $(fall) unconscious.", .actor = fighter);
    extend_timer(game, fighter, F_WAKE_AT, time);
    magic_lose_prepared(game, fighter);
    queue_clear(game, fighter);
    fight_withdraw(game, fighter, fighter->holder);
}

void fight_on_wake(void *game, Object *fighter)
{
    act(((Game *)game)->world, "$actor $(come) round.", .actor = fighter);
    if (is_mob(fighter))
        brain_wake(game, fighter);
}

void fight_rouse(Game *game, Object *fighter)
{
    if (!is_unconscious(fighter))
        return;
    store_set(game->store, fighter, F_WAKE_AT, NULL_VALUE);
    fight_on_wake(game, fighter);
}

/* ---- Vitality ---- */

static Dice hit_dice(const Object *mob)
{
    const char *written = object_text(mob, F_HIT_DICE);
    return *written ? dice_in(written) : (Dice){.bonus = 10 * max_int(1, object_int(mob, F_LEVEL))};
}

int64_t vitality_most(const Object *fighter)
{
    int64_t most = object_int(fighter, F_VITALITY_MAX);
    return most ? most : max_int(1, dice_double_mean(hit_dice(fighter)) / 2);
}

int64_t vitality_percent(const Object *fighter)
{
    Value left = object_get(fighter, F_VITALITY);
    return left.type == VALUE_INT ? left.integer * 100 / vitality_most(fighter) : 100;
}

int64_t combat_vitality(Game *game, Object *fighter)
{
    if (!is_mob(fighter))
        return object_int(fighter, F_VITALITY);
    if (!object_int(fighter, F_VITALITY_MAX))
        store_set_int(game->store, fighter, F_VITALITY_MAX,
                      max_int(1, roll(game, hit_dice(fighter))));
    if (object_get(fighter, F_VITALITY).type != VALUE_INT)
        store_set(game->store, fighter, F_VITALITY, object_get(fighter, F_VITALITY_MAX));
    return object_int(fighter, F_VITALITY);
}

int64_t combat_heal(Game *game, Object *fighter, int64_t amount)
{
    if (!is_fighter(fighter))
        return 0;
    int64_t left = combat_vitality(game, fighter);
    amount = max_int(0, min_int(amount, vitality_most(fighter) - left));
    store_set_int(game->store, fighter, F_VITALITY, left + amount);
    return amount;
}

int64_t soaked(const Figures *victim, int64_t damage)
{
    return max_int(1, damage * (100 - victim->soak) / 100);
}

static void lose_bout(Game *game, Object *loser, Object *winner)
{
    act(game->world, "$actor $(have|has) beaten $target!", .actor = winner, .target = loser);
    duels_end(game, loser);
    fight_knock_out(game, loser, BEATEN_TIME);
}

static void survive(Game *game, Object *victim, int64_t amount, Object *by)
{
    affects_end_traits(game, victim, TRAIT_SLUMBERING);
    if (is_mob(victim)) {
        if (by && by != victim && is_fighter(by))
            hate_add(game, victim, by, amount);
        brain_wake(game, victim);
    }
    if (by && !is_fighting(victim) && !mob_is_scared(victim) && is_fighting(by) &&
        !fight_objection(victim, by))
        fight_turn_on(game, victim, by);
    if (amount * 100 >= vitality_most(victim) * STUNNING_PERCENT && is_player(victim))
        fight_stun(game, victim, ROUND);
    /* In its turn, as if typed, and before anything else that waits. */
    if (is_player(victim) && is_fighting(victim) &&
        vitality_percent(victim) < object_int(victim, F_WIMPY)) {
        queue_clear(game, victim);
        game_run_line(game, victim, "flee");
    }
}

static bool take_harm(Game *game, Object *victim, int64_t amount, Object *by)
{
    int64_t left = combat_vitality(game, victim);
    store_set_int(game->store, victim, F_VITALITY, max_int(1, left - amount));
    if (amount < left || (is_player(victim) && is_spared(game, victim)))
        survive(game, victim, amount, by);
    else if (by && by != victim && is_player(by) && is_player(victim))
        lose_bout(game, victim, by);
    else
        return combat_kill(game, victim, by);
    return false;
}

bool combat_harm(Game *game, Object *victim, int64_t amount, Object *by)
{
    Combat *combat = game->combat;
    if (amount <= 0 || victim->life != OBJECT_LIVE || !victim->holder || !is_fighter(victim) ||
        object_bool(victim, F_PROTECTED) || combat->harm_depth >= DEEPEST_HARM)
        return false;
    combat->harm_depth++;
    bool died = take_harm(game, victim, min_int(amount, INT32_MAX), by);
    combat->harm_depth--;
    return died;
}

/* ---- How it looks ---- */

void combat_add_presence(Buf *out, Game *game, const Object *who, const Object *reader)
{
    const Object *opponent = combat_opponent(game, who);
    if (is_unconscious(who) || !opponent) {
        buf_add(out, is_unconscious(who) ? " lies here, unconscious." : " is here.");
        return;
    }
    buf_add(out, " is here, fighting ");
    if (opponent == reader || !perceives(game, reader, opponent))
        buf_add(out, opponent == reader ? "you" : "someone");
    else
        act_add_name(out, opponent, 1);
    buf_add_char(out, '.');
}

typedef struct {
    Buf *out;
    const Object *who;
} Condition;

static void add_line_about(const Condition *condition, const char *markup)
{
    size_t start = condition->out->length;
    act_add_name(condition->out, condition->who, 1);
    text_capitalize(condition->out, start);
    buf_add_char(condition->out, ' ');
    markup_render(condition->out, markup);
    buf_add_char(condition->out, '\n');
}

static void add_aura(void *condition, Template *affect)
{
    if (*template_text(affect, F_AURA))
        add_line_about(condition, template_text(affect, F_AURA));
}

void combat_add_condition(Buf *out, Game *game, const Object *who)
{
    static const char *const wounds[] = {"is close to death.", "is badly hurt.", "is wounded.",
                                         "has a few scratches."};
    if (!is_fighter(who))
        return;
    Condition condition = {out, who};
    int64_t quarter = vitality_percent(who) / 25;
    if (quarter >= 0 && quarter < (int64_t)COUNT_OF(wounds))
        add_line_about(&condition, wounds[quarter]);
    affects_each(game, who, add_aura, &condition);
}
