/* What a character's level, origins, age, skills and worn things add up to. */
#include "body_parts.h"

enum { USUAL_LIFESPAN = 80 };

static const int64_t at_first_level[FIGURES] = {
    [FIGURE_VITALITY] = 100,  [FIGURE_ESSENCE] = 100,  [FIGURE_STAMINA] = 200,
    [FIGURE_WILLPOWER] = 100, [FIGURE_CARRYING] = 100, [FIGURE_LESSONS] = 3,
};

static const int64_t each_level[FIGURES] = {
    [FIGURE_VITALITY] = 10, [FIGURE_ESSENCE] = 5,  [FIGURE_STAMINA] = 5,
    [FIGURE_WILLPOWER] = 3, [FIGURE_CARRYING] = 5,
};

static const int64_t by_stage[][FIGURES] = {
    [YOUNG] = {[FIGURE_RECOVERY] = 0},
    [GROWN] = {[FIGURE_CARRYING] = 20, [FIGURE_WILLPOWER] = 10, [FIGURE_STAMINA] = -20},
    [OLD] = {[FIGURE_LEARNING] = 20, [FIGURE_WILLPOWER] = 30, [FIGURE_STAMINA] = -50},
};

Template *origin_of(Game *game, const Object *character, Origin origin)
{
    const char *id = object_text(character, origin_fields[origin]);
    return *id ? catalog_find(game, game->body->origins[origin], id) : NULL;
}

const Kind *skill_kind(const Game *game)
{
    return game->body->skills;
}

int64_t skill_rank(const Object *character, const char *id)
{
    int64_t rank = value_as_int(value_member(object_get(character, F_SKILLS), id));
    return max_int(0, min_int(rank, HIGHEST_LEVEL));
}

const char *pronoun_possessive(const Object *who)
{
    static const char *const words[] = {"their", "his", "her"};
    int gender = choice_index(gender_names, object_text(who, F_GENDER));
    return gender > 0 ? words[gender] : is_player(who) ? words[0] : "its";
}

int64_t lifespan_of(Game *game, const Object *character)
{
    const Template *race = origin_of(game, character, ORIGIN_RACE);
    return race ? max_int(1, template_int(race, F_LIFESPAN)) : USUAL_LIFESPAN;
}

LifeStage life_stage_of(Game *game, const Object *character)
{
    int64_t fifths = object_int(character, F_AGE) * 5 / lifespan_of(game, character);
    return fifths < 2 ? YOUNG : fifths < 3 ? GROWN : OLD;
}

int moon_phase(const Game *game, const Template *moon)
{
    Millis period = template_int(moon, F_PERIOD);
    return period ? (int)(store_now(game->store) % period * MOON_PHASES / period) : MOON_FULL;
}

/* An admin may have written anything in a character's own. */
static int64_t bounded(Value amount)
{
    return max_int(-MOST_BONUS, min_int(value_as_int(amount), MOST_BONUS));
}

static void add_bonuses(int64_t figures[], Value bonuses, int64_t times, int64_t level)
{
    for (size_t i = 0; bonuses.type == VALUE_RECORD && i < value_count(bonuses); i++) {
        int figure = choice_index(figure_names, value_key_at(bonuses, i));
        Value bonus = value_at(bonuses, i);
        if (figure >= 0)
            figures[figure] += times * (bounded(value_member(bonus, "amount")) +
                                        bounded(value_member(bonus, "per_level")) * (level - 1));
    }
}

static void add_learnt(Game *game, const Object *character, int64_t figures[], int64_t level)
{
    Value skills = object_get(character, F_SKILLS), honours = object_get(character, F_HONOURS);
    for (size_t i = 0; skills.type == VALUE_RECORD && i < value_count(skills); i++) {
        const char *id = value_key_at(skills, i);
        const Template *skill = catalog_find(game, game->body->skills, id);
        if (skill)
            add_bonuses(figures, template_get(skill, F_BONUSES), skill_rank(character, id), level);
    }
    for (size_t i = 0; i < value_count(honours); i++) {
        const Template *honour =
            catalog_find(game, game->body->honours, value_as_text(value_at(honours, i)));
        if (honour && value_equal(template_get(honour, F_NAME), object_get(character, F_PRETITLE)))
            add_bonuses(figures, template_get(honour, F_BONUSES), 1, level);
    }
}

static void add_up(Game *game, const Object *character, int64_t figures[])
{
    int64_t level = max_int(1, min_int(object_int(character, F_LEVEL), HIGHEST_LEVEL));
    LifeStage stage = life_stage_of(game, character);
    for (Figure figure = 0; figure < FIGURES; figure++)
        figures[figure] =
            at_first_level[figure] + each_level[figure] * (level - 1) + by_stage[stage][figure];
    figures[FIGURE_LESSONS] += level / 5;
    /* Few have practised against a left hand, and few shields are strapped for a right arm. */
    if (strcmp(object_text(character, F_DOMINANT_HAND), "left") == 0) {
        figures[FIGURE_WEAPONS] += 1;
        figures[FIGURE_SHIELDS] -= 15;
    }
    for (Origin origin = 0; origin < ORIGINS; origin++) {
        const Template *its = origin_of(game, character, origin);
        if (its && (origin != ORIGIN_MOON || moon_phase(game, its) == MOON_FULL))
            add_bonuses(figures, template_get(its, F_BONUSES), 1, level);
    }
    add_learnt(game, character, figures, level);
    add_bonuses(figures, object_get(character, F_BONUSES), 1, level);
    contents_each (thing, character)
        if (is_in_use(thing))
            add_bonuses(figures, object_get(thing, F_BONUSES), 1, level);
}

/* Where it says what the default does, the character keeps no field for it. */
static void set_if_other(Store *store, Object *character, FieldId field, int64_t amount)
{
    if (object_int(character, field) != amount)
        store_set_int(store, character, field, amount);
}

static void set_most(Store *store, Object *character, FieldId field, int64_t most)
{
    most = max_int(1, min_int(most, MOST_POINTS));
    set_if_other(store, character, field + 1, most);
    set_if_other(store, character, field, min_int(object_int(character, field), most));
}

void figures_refresh(Game *game, Object *character)
{
    if (!is_player(character) || character->life != OBJECT_LIVE)
        return;
    Store *store = game->store;
    int64_t figures[FIGURES];
    origins_refresh_affects(game, character);
    add_up(game, character, figures);
    Value known = object_get(character, F_FIGURES), values[FIGURES];
    bool same = value_count(known) == FIGURES;
    for (Figure figure = 0; figure < FIGURES; figure++) {
        values[figure] = value_int(figures[figure]);
        same = same && value_equal(values[figure], value_at(known, figure));
    }
    if (same)
        return;
    Value list = value_new_list(values, FIGURES);
    store_set(store, character, F_FIGURES, list);
    value_release(list);
    for (size_t i = 0; i < COUNT_OF(vitals); i++)
        set_most(store, character, vitals[i].field, figures[FIGURE_VITALITY + i]);
    set_most(store, character, F_LESSONS, figures[FIGURE_LESSONS]);
    set_if_other(store, character, F_EXPERIENCE_TO_LEVEL,
                 experience_for_level(object_int(character, F_LEVEL) + 1));
}
