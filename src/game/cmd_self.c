/* Commands about one's own character. */
#include "body_parts.h"

static void add_figure(Buf *out, const char *before, int64_t figure)
{
    buf_add(out, before);
    buf_add_int(out, figure);
}

static void add_holdings(Buf *out, const Object *actor)
{
    add_figure(out, "\nExperience ", object_int(actor, F_EXPERIENCE));
    add_figure(out, "/", object_int(actor, F_EXPERIENCE_TO_LEVEL));
    if (object_int(actor, F_EXPERIENCE_POOL))
        add_figure(out, ", yet to absorb ", object_int(actor, F_EXPERIENCE_POOL));
    add_figure(out, "\nSkill points ", object_int(actor, F_SKILL_POINTS));
    add_figure(out, ", Lessons ", object_int(actor, F_LESSONS));
    add_figure(out, "/", object_int(actor, F_LESSONS_MAX));
    add_figure(out, ", Arcana ", object_int(actor, F_ARCANA));
    add_figure(out, ", Fame ", object_int(actor, F_FAME));
    add_figure(out, "\nGold ", object_int(actor, F_GOLD));
    if (object_int(actor, F_SAVINGS))
        add_figure(out, ", in the bank ", object_int(actor, F_SAVINGS));
    add_figure(out, ", Load ", load_of(actor));
    add_figure(out, "/", figure_of(actor, FIGURE_CARRYING));
}

static Outcome score_run(Call *call)
{
    const Object *actor = call->actor;
    Buf *out = reply_begin(call);
    buf_add(out, SGR_BOLD);
    game_add_full_name(out, actor);
    add_figure(out, SGR_RESET "\nLevel ", object_int(actor, F_LEVEL));
    buf_format(out, " %s %s, %s%s%s\n", object_text(actor, F_RACE),
               object_text(actor, F_PROFESSION), object_text(actor, F_POSTURE),
               object_int(actor, F_FULLNESS) ? "" : ", hungry",
               object_int(actor, F_HYDRATION) ? "" : ", thirsty");
    for (size_t i = 0; i < COUNT_OF(vitals); i++) {
        buf_add(out, i ? ", " : "");
        buf_add(out, vitals[i].title);
        add_figure(out, " ", object_int(actor, vitals[i].field));
        add_figure(out, "/", object_int(actor, vitals[i].field + 1));
    }
    add_holdings(out, actor);
    if (object_int(actor, F_RANK) > ROLE_PLAYER)
        buf_format(out, "\nStaff role: %s", role_names[object_int(actor, F_RANK)]);
    return reply_send(call);
}

static bool is_slumbering(Call *call, const Object *sleeper)
{
    return (traits_of(call->game, sleeper) & TRAIT_SLUMBERING) != 0;
}

static Outcome posture_run(Call *call)
{
    static const char *const formats[] = {[STANDING] = "$actor $(stand) up.",
                                          [SITTING] = "$actor $(sit) down.",
                                          [RESTING] = "$actor $(settle) down to rest.",
                                          [SLEEPING] =
                                              "$actor $(lie) down and $(go|goes) to sleep."};
    Object *actor = call->actor;
    Posture posture = (Posture)call->command->variant, before = posture_of(actor);
    if (is_unconscious(actor))
        return refuse(call, "You cannot do that while you are unconscious.");
    if (before == posture)
        return refuse(call, "You are already %s.", posture_names[posture]);
    if (before == SLEEPING && is_slumbering(call, actor))
        return refuse(call, "You cannot wake.");
    Footing footing = world_ways(call->world, call->room)->footing;
    if (posture != STANDING && is_floundering(call->game, actor, footing))
        return refuse(call, "You cannot %s with nothing to bear you.", call->command->name);
    store_set_text(call->store, actor, F_POSTURE, posture_names[posture]);
    if (before == SLEEPING)
        act(call->world, "$actor $(wake).", .actor = actor);
    act(call->world, formats[posture], .actor = actor);
    return DONE;
}

static Outcome wake_run(Call *call)
{
    Object *sleeper = *call->args ? find_one(call, call->args, AMONG_PEOPLE) : call->actor;
    if (sleeper == call->actor)
        return is_asleep(sleeper) || is_unconscious(sleeper)
                   ? posture_run(call)
                   : refuse(call, "You are already awake.");
    if (is_asleep(call->actor) || is_unconscious(call->actor))
        return refuse(call, "You must wake yourself first.");
    if (!sleeper)
        return refuse(call, "Nobody else here has that name.");
    if (is_unconscious(sleeper) || is_slumbering(call, sleeper) ||
        blocks_person(sleeper, call->actor))
        return refuse(call, "You cannot wake %s.", name_of(call, sleeper));
    if (!is_asleep(sleeper))
        return refuse(call, "%s is already awake.", name_of(call, sleeper));
    store_set_text(call->store, sleeper, F_POSTURE, posture_names[SITTING]);
    act(call->world, "$actor $(shake) $target awake.", .actor = call->actor, .target = sleeper);
    return DONE;
}

static Outcome save_run(Call *call)
{
    return reply(call, "Everything you do is saved as you do it.");
}

static Outcome quit_run(Call *call)
{
    reply(call, "Goodbye, %s. Your things will be as you left them.", name_of(call, call->actor));
    game_leave(call->game, call->actor);
    return DONE;
}

enum { AT_EASE = NEEDS_NOTHING | NEEDS_PEACE };

const Command self_commands[] = {
    {"score", "stats level experience gold worth", NULL, "Yourself",
     "Shows your level, vitals, experience, gold and load.", .run = score_run,
     .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"stand", NULL, NULL, "Yourself", "Gets you to your feet.", posture_run, .variant = STANDING,
     .needs = NEEDS_NOTHING | NEEDS_TURN},
    {"sit", NULL, NULL, "Yourself",
     "Sits you down. You recover and learn twice as fast as when standing.", posture_run,
     .variant = SITTING, .needs = AT_EASE},
    {"rest", NULL, NULL, "Yourself",
     "Rests you. You recover and learn three times as fast as when standing.", posture_run,
     .variant = RESTING, .needs = AT_EASE},
    {"sleep", NULL, NULL, "Yourself",
     "You recover and learn four times as fast as when standing, but notice nothing around you.",
     posture_run, .variant = SLEEPING, .needs = AT_EASE},
    {"wake", NULL, "[PERSON]", "Yourself", "Wakes you and gets you up, or wakes someone else.",
     wake_run, .variant = STANDING, .needs = NEEDS_NOTHING},
    {"save", NULL, NULL, "Yourself", "Is never needed: the game saves each command as it answers.",
     .run = save_run, .needs = NEEDS_NOTHING},
    {"quit", NULL, NULL, "Yourself",
     "Leaves the game. You come back where you left, with all you carry.", quit_run,
     .needs = NEEDS_PLAYER | AT_EASE, .in_full = true},
    {0},
};
