/* Skills, training, and the figures that they add to. */
#include "body_parts.h"

void add_bonuses_in_words(Buf *out, Value bonuses)
{
    for (size_t i = 0; i < value_count(bonuses); i++) {
        int64_t amount = member_int(value_at(bonuses, i), "amount");
        int64_t per_level = member_int(value_at(bonuses, i), "per_level");
        buf_format(out, "%s%s", i ? ", " : " (", value_key_at(bonuses, i));
        if (amount || !per_level)
            buf_format(out, " %+lld", (long long)amount);
        if (per_level)
            buf_format(out, "%s %+lld a level", amount ? " and" : "", (long long)per_level);
    }
    buf_add(out, value_count(bonuses) ? ")" : "");
}

Object *find_trainer(const Call *call, const char *skill)
{
    contents_each (mob, call->room) {
        Value skills = object_is(mob, &mob_schema) ? object_get(mob, F_TRAINS) : NULL_VALUE;
        if (value_count(skills) && !is_fighting(mob) &&
            (!skill || list_find(skills, "all") >= 0 || list_find(skills, skill) >= 0))
            return mob;
    }
    return NULL;
}

static int64_t cost_of_next_rank(const Object *pupil, const Template *skill)
{
    return template_int(skill, F_POINTS) * (skill_rank(pupil, template_id(skill)) + 1);
}

static Outcome list_skills(Call *call, bool taught_here)
{
    const Object *actor = call->actor;
    Buf *out = reply_begin(call);
    array_each (skill, &catalog_of(call->game, skill_kind(call->game))->all) {
        const char *id = template_id(*skill);
        if (taught_here && !find_trainer(call, id))
            continue;
        int64_t rank = skill_rank(actor, id), most = template_int(*skill, F_MOST_RANKS);
        buf_format(out, "  %-12s rank %lld/%lld", id, (long long)rank, (long long)most);
        if (rank < most)
            buf_format(out, ", next for %lld", (long long)cost_of_next_rank(actor, *skill));
        add_bonuses_in_words(out, template_get(*skill, F_BONUSES));
        buf_add_char(out, '\n');
    }
    buf_format(
        out, "Skill points %lld, Lessons %lld/%lld", (long long)object_int(actor, F_SKILL_POINTS),
        (long long)object_int(actor, F_LESSONS), (long long)object_int(actor, F_LESSONS_MAX));
    return reply_send(call);
}

static Outcome refuse_unknown_skill(Call *call)
{
    return refuse(call, "There is no such skill. \"skills\" lists them.");
}

static Outcome skills_run(Call *call)
{
    if (!*call->args)
        return list_skills(call, false);
    const Template *skill = catalog_match(call->game, skill_kind(call->game), call->args);
    if (!skill)
        return refuse_unknown_skill(call);
    Buf *out = reply_begin(call);
    add_choice(out, skill);
    return reply_send(call);
}

static Outcome train_run(Call *call)
{
    Object *actor = call->actor;
    if (!find_trainer(call, NULL))
        return refuse(call, "Nobody here can train you.");
    if (!*call->args)
        return list_skills(call, true);
    const Template *skill = catalog_match(call->game, skill_kind(call->game), call->args);
    if (!skill)
        return refuse_unknown_skill(call);
    const char *id = template_id(skill);
    Object *trainer = find_trainer(call, id);
    int64_t rank = skill_rank(actor, id) + 1, cost = cost_of_next_rank(actor, skill);
    if (!trainer)
        return refuse(call, "Nobody here can train you in %s.", id);
    if (rank > template_int(skill, F_MOST_RANKS))
        return refuse(call, "You have nothing more to learn of %s.", id);
    if (rank > object_int(actor, F_LEVEL))
        return refuse(call, "You must be level %lld for that rank.", (long long)rank);
    if (!points_spend(call->game, actor, F_SKILL_POINTS, cost))
        return refuse(call, "That rank takes %lld skill point%s, and you have %lld.",
                      (long long)cost, cost == 1 ? "" : "s",
                      (long long)object_int(actor, F_SKILL_POINTS));
    if (!points_spend(call->game, actor, F_LESSONS, 1))
        return refuse(call, "You can take in no more lessons for now.");
    keep_member(call->store, actor, F_SKILLS, id, value_int(rank));
    figures_refresh(call->game, actor);
    act(call->world, "$actor $(train) with $target.", .actor = actor, .target = trainer);
    return reply(call, "You now have rank %lld in %s.", (long long)rank, id);
}

static Outcome figures_run(Call *call)
{
    Buf *out = reply_begin(call);
    for (Figure figure = 0; figure < FIGURES; figure++)
        if (figure_of(call->actor, figure))
            buf_format(out, "  %-12s %lld\n", figure_names[figure],
                       (long long)figure_of(call->actor, figure));
    return reply_send(call);
}

const Command skill_commands[] = {
    {"skills", NULL, "[SKILL]", "Yourself",
     "Lists your skills, with the skill points that the next rank takes and what each rank gives.",
     skills_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"train", "practice practise", "[SKILL]", "Yourself",
     "Raises a skill by one rank, for skill points and a lesson. You need a trainer, and no rank "
     "can pass your level. By itself it lists what is taught here.",
     train_run, .needs = NEEDS_PLAYER | NEEDS_PEACE},
    {"figures", "attributes", NULL, "Yourself",
     "Shows what your level, origins, age, skills and worn things add up to.\nSee also: help "
     "growth",
     figures_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {0},
};
