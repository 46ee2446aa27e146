/* The commands of a fight. */
#include "dispatch.h"
#include "find.h"
#include "mob.h"

#include "loam/world/move.h"

enum {
    FLEE_STAMINA = 5,
    FLEE_PERCENT = 80,
    RESCUE_STAMINA = 15,
    RESCUE_PERCENT = 75,
    RESCUE_HATE = 50,
};

static Outcome open_fight(Call *call, Object *victim)
{
    Game *game = call->game;
    Object *actor = call->actor;
    if (combat_opponent(game, actor) == victim)
        return refuse(call, "You are already fighting %s.", name_of(call, victim));
    bool was_fighting = is_fighting(actor);
    Millis swing = figures_of(game, actor).swing;
    combat_attack(game, actor, victim);
    combat_start_roundtime(game, actor, swing);
    /* Turning to another wins no extra blow. */
    if (!was_fighting) {
        /* Its own phase, as in fight_turn_on. */
        store_start_timer(call->store, actor, F_SWING_AT,
                          swing + store_random(call->store, 0, swing / 2));
        fight_strike(game, actor, victim, (Blow){0});
    }
    return DONE;
}

static Outcome kill_run(Call *call)
{
    Object *victim;
    return fight_find_victim(call, call->args, &victim) == DONE ? open_fight(call, victim)
                                                                : REFUSED;
}

static Outcome find_ally(Call *call, Object **ally)
{
    *ally = find_one(call, call->args, AMONG_PEOPLE);
    return *ally && *ally != call->actor ? DONE : refuse(call, "Nobody else here has that name.");
}

static Outcome assist_run(Call *call)
{
    Object *ally;
    if (find_ally(call, &ally) == REFUSED)
        return REFUSED;
    Object *foe = combat_opponent(call->game, ally);
    if (!foe)
        return refuse(call, "%s is not fighting.", name_of(call, ally));
    const char *objection = fight_objection(call->actor, foe);
    if (objection)
        return refuse(call, "%s", objection);
    act(call->world, "$actor $(come) to help $target.", .actor = call->actor, .target = ally);
    return open_fight(call, foe);
}

static Outcome rescue_run(Call *call)
{
    Game *game = call->game;
    Object *actor = call->actor, *ally, *foe = NULL;
    if (find_ally(call, &ally) == REFUSED)
        return REFUSED;
    contents_each (other, call->room)
        if (!foe && is_mob(other) && combat_opponent(game, other) == ally &&
            !fight_objection(actor, other))
            foe = other;
    if (!foe)
        return refuse(call, "No creature is attacking %s.", name_of(call, ally));
    if (!spend(game, actor, F_STAMINA, RESCUE_STAMINA))
        return refuse(call, "That takes %d stamina, and you are too tired.", RESCUE_STAMINA);
    combat_start_roundtime(game, actor, ROUND);
    if (!happens(game, RESCUE_PERCENT)) {
        act(call->world, "$actor $(try|tries) to reach $target, in vain.", .actor = actor,
            .target = ally);
        return DONE;
    }
    act(call->world, "$actor $(step) between $target and $thing!", .actor = actor, .thing = foe,
        .target = ally);
    hate_drop(game, foe, ally);
    hate_add(game, foe, actor, RESCUE_HATE + vitality_most(foe) / 4);
    fight_turn_on(game, foe, actor);
    fight_begin(game, actor, foe);
    fight_carry_on(game, ally);
    return DONE;
}

static bool has_way_out(const Call *call)
{
    const Ways *ways = world_ways(call->world, call->room);
    for (size_t i = 0; i < ways->count; i++)
        if (is_way_out(call->game, call->actor, &ways->exits[i]))
            return true;
    return false;
}

/* Tries each way in turn, from one chosen at random. A refusal is that of the last. */
static Outcome run_away(Call *call)
{
    size_t count = world_ways(call->world, call->room)->count;
    size_t first = (size_t)store_random(call->store, 0, (int64_t)count);
    for (size_t i = 0; i < count && i < world_ways(call->world, call->room)->count; i++) {
        const Ways *ways = world_ways(call->world, call->room);
        const Exit *exit = &ways->exits[(first + i) % ways->count];
        if (!is_way_out(call->game, call->actor, exit))
            continue;
        Savepoint before = store_savepoint(call->store);
        act(call->world, "$actor $(turn) and $(flee)!", .actor = call->actor);
        if (move_through(call, exit) == DONE)
            return DONE;
        store_rollback_to(call->store, before);
    }
    return REFUSED;
}

static Outcome flee_run(Call *call)
{
    Game *game = call->game;
    Object *actor = call->actor;
    if (!is_fighting(actor))
        return refuse(call, "You are not fighting anyone.");
    if (!has_way_out(call))
        return refuse(call, "You cannot flee: there is no way out.");
    if (figures_of(game, actor).stance != DEFENSIVE && !happens(game, FLEE_PERCENT))
        act(call->world, "$actor $(try|tries) to flee, but cannot break away.", .actor = actor);
    else if (run_away(call) == REFUSED)
        return REFUSED;
    spend(game, actor, F_STAMINA, min_int(FLEE_STAMINA, object_int(actor, F_STAMINA)));
    combat_start_roundtime(game, actor, SECOND);
    return DONE;
}

/* How fast it wears the victim down, on a scale that serves only to compare. */
static double harm_rate(const Figures *own, const Figures *other, const Object *victim)
{
    double blow =
        (double)(soaked(other, blow_damage(own, dice_double_mean(own->damage) / 2)) +
                 soaked(other, blow_damage(own, (dice_double_mean(own->damage) + 1) / 2)));
    double left = (double)vitality_most(victim) * (double)max_int(1, vitality_percent(victim));
    return blow * (double)chance_to_hit(own, other) / (double)own->swing / left;
}

static Outcome consider_run(Call *call)
{
    static const struct {
        double odds;
        const char *verdict;
    } verdicts[] = {
        {5, "is no match for you."},
        {2, "should be an easy fight."},
        {1.25, "would hurt you, but you should win."},
        {0.8, "is an even match for you."},
        {0.4, "would probably beat you."},
        {0, "would surely kill you."},
    };
    Object *other;
    if (find_ally(call, &other) == REFUSED)
        return REFUSED;
    if (object_bool(other, F_PROTECTED))
        return reply(call, "%s cannot be fought.", name_of(call, other));
    Figures own = figures_of(call->game, call->actor), its = figures_of(call->game, other);
    double odds = harm_rate(&own, &its, other) / harm_rate(&its, &own, call->actor);
    size_t i = 0;
    while (odds < verdicts[i].odds)
        i++;
    return reply(call, "%s %s", name_of(call, other), verdicts[i].verdict);
}

static Outcome stance_run(Call *call)
{
    if (!*call->args)
        return reply(call, "Your stance is %s.", object_text(call->actor, F_STANCE));
    const char *const *name = stance_names;
    while (*name && !text_begins(*name, call->args))
        name++;
    if (!*name)
        return refuse_with_usage(call);
    store_set_text(call->store, call->actor, F_STANCE, *name);
    Figures figures = figures_of(call->game, call->actor);
    return reply(call, "Your stance is now %s.%s", *name,
                 figures.stance == PARRYING && !figures.can_parry
                     ? " You need a weapon or a shield to parry with."
                     : "");
}

static Outcome wimpy_run(Call *call)
{
    int64_t percent = object_int(call->actor, F_WIMPY);
    if (text_equal(call->args, "off"))
        percent = 0;
    else if (*call->args && (!text_to_int(call->args, &percent) || percent < 0 || percent > 100))
        return refuse(call, "Give a percentage from 0 to 100, or \"off\".");
    store_set(call->store, call->actor, F_WIMPY, percent ? value_int(percent) : NULL_VALUE);
    return percent ? reply(call, "You will flee below %d%% of your vitality.", (int)percent)
                   : reply(call, "You will flee only when you choose to.");
}

static Outcome stop_run(Call *call)
{
    size_t count = queue_clear(call->game, call->actor);
    bool was_travelling = object_get(call->actor, F_DESTINATION).type != VALUE_NULL;
    move_end_travel(call->world, call->actor);
    if (count > 0)
        return reply(call, "You drop %zu waiting command%s.", count, count == 1 ? "" : "s");
    return was_travelling ? reply(call, "You stop.") : refuse(call, "No command is waiting.");
}

const Command fight_commands[] = {
    {"kill", "attack hit", "TARGET", "Fighting",
     "Starts a fight, or turns to another foe. You go on striking by yourself until one of you "
     "falls or flees. See \"help combat\".",
     kill_run, .needs = NEEDS_TURN | NEEDS_FEET, .needs_args = true},
    {"flee", NULL, NULL, "Fighting",
     "Tries to run from a fight, by any open way. In the defensive stance it never fails. Your foe "
     "may follow.",
     flee_run, .needs = NEEDS_TURN},
    {"assist", NULL, "PERSON", "Fighting", "Attacks whomever that person is fighting.", assist_run,
     .needs = NEEDS_TURN | NEEDS_FEET, .needs_args = true},
    {"rescue", NULL, "PERSON", "Fighting",
     "Tries to draw a creature's attack from that person to you. It takes stamina.", rescue_run,
     .needs = NEEDS_TURN | NEEDS_FEET, .needs_args = true},
    {"consider", NULL, "TARGET", "Fighting",
     "Judges how a fight would go, as you both are now, blow for blow and without magic.",
     consider_run, .needs_args = true},
    {"stance", NULL, "[offensive | neutral | parry | defensive]", "Fighting",
     "Chooses how you hold yourself in a fight.\n"
     "  offensive  you hit more often and harder, and are hit more often\n"
     "  parry      you hit a little less, and turn one blow in four with a weapon or shield\n"
     "  defensive  you both hit much less, and you never fail to flee",
     .run = stance_run},
    {"wimpy", NULL, "[PERCENT | off]", "Fighting",
     "Has you flee by yourself when a blow leaves you below this share of your vitality.",
     wimpy_run, .needs = NEEDS_NOTHING},
    {"stop", NULL, NULL, "Fighting", "Drops the commands that wait for your roundtime to end.",
     stop_run, .needs = NEEDS_NOTHING},
    {0},
};
