/* The figures by which one fights, and what they come to. docs/combat.md has the formulas. */
#include "fight.h"

#include "loam/game/comfort.h"

enum { EVEN_CHANCE = 70, LEAST_CHANCE = 10, MOST_CHANCE = 95, MOST_SOAK = 90, HINDERED = 20 };

static const struct {
    int64_t to_hit, to_be_hit, damage_percent;
} stances[] = {
    [OFFENSIVE] = {15, 15, 125},
    [NEUTRAL] = {0, 0, 100},
    [PARRYING] = {-10, 0, 100},
    [DEFENSIVE] = {-25, -25, 100},
};

Object *weapon_of(const Object *fighter)
{
    Object *wielded = worn_at(fighter, "wield");
    return wielded && *object_text(wielded, F_DAMAGE) ? wielded : NULL;
}

Template *style_in_use(Game *game, const Object *fighter)
{
    Template *style = is_player(fighter) ? style_named(game, object_text(fighter, F_STYLE)) : NULL;
    return style && !(value_as_bool(template_get(style, F_UNARMED)) && weapon_of(fighter)) ? style
                                                                                           : NULL;
}

bool perceives(Game *game, const Object *viewer, const Object *other)
{
    if (is_player(viewer))
        return can_see(game, viewer, other);
    /* Mobs are at home in the dark. */
    unsigned traits = traits_of(game, viewer);
    return !(traits & TRAIT_BLIND) && !is_cloaked_from(other, NULL) &&
           ((traits & TRAIT_SEES_INVISIBLE) || !(traits_of(game, other) & TRAIT_INVISIBLE));
}

bool spend(Game *game, Object *character, FieldId vital, int64_t amount)
{
    return is_spared(game, character) || points_spend(game, character, vital, amount);
}

static void add_own(Figures *figures, const Object *object)
{
    figures->accuracy += object_int(object, F_ACCURACY);
    figures->armour += object_int(object, F_ARMOUR);
    figures->power += object_int(object, F_POWER);
}

static void add_template(Figures *figures, const Template *template)
{
    figures->accuracy += template_int(template, F_ACCURACY);
    figures->armour += template_int(template, F_ARMOUR);
    figures->power += template_int(template, F_POWER);
}

typedef struct {
    Game *game;
    Figures *figures;
} Sum;

static void add_affect(void *context, Template *affect)
{
    Sum *sum = context;
    add_template(sum->figures, affect);
    sum->figures->soak =
        min_int(MOST_SOAK, max_int(sum->figures->soak, template_int(affect, F_SOAK)));
    sum->figures->traits |= affect_traits(sum->game, affect);
}

static void take_blow_from(Figures *figures, const Object *source)
{
    figures->damage = dice_in(object_text(source, F_DAMAGE));
    figures->attack = object_text(source, F_ATTACK);
    figures->swing = object_int(source, F_SWING);
}

static void add_mob(Figures *figures, const Object *mob, const Object *weapon)
{
    add_own(figures, mob);
    take_blow_from(figures, mob);
    if (!*object_text(mob, F_DAMAGE))
        figures->damage = (Dice){1, 2 + figures->level / 2, 0};
    Dice own = figures->damage;
    if (weapon)
        take_blow_from(figures, weapon);
    if (dice_double_mean(own) > dice_double_mean(figures->damage))
        figures->damage = own;
}

static void add_character(Game *game, Figures *figures, const Object *who, const Object *weapon)
{
    const Template *style = style_in_use(game, who);
    int64_t skill = figure_of(who, weapon ? FIGURE_WEAPONS : FIGURE_BRAWLING);
    bool has_shield = worn_at(who, "shield") != NULL;
    figures->stance = (Stance)max_int(0, choice_index(stance_names, object_text(who, F_STANCE)));
    figures->can_parry = weapon || has_shield;
    figures->accuracy += figure_of(who, FIGURE_ACCURACY) + skill;
    figures->power += figure_of(who, FIGURE_POWER) + (weapon ? 0 : skill);
    figures->armour +=
        figure_of(who, FIGURE_ARMOUR) + (has_shield ? figure_of(who, FIGURE_SHIELDS) : 0);
    if (style)
        add_template(figures, style);
    if (weapon)
        take_blow_from(figures, weapon);
    else if (style && *template_text(style, F_DAMAGE))
        figures->damage = dice_in(template_text(style, F_DAMAGE));
}

Figures figures_of(Game *game, const Object *fighter)
{
    const Object *weapon = weapon_of(fighter);
    Figures figures = {object_int(fighter, F_LEVEL),
                       .stance = NEUTRAL,
                       .damage = {1, 3, 1},
                       .attack = "punch",
                       .swing = ROUND,
                       .is_armed = weapon != NULL};
    if (is_mob(fighter))
        add_mob(&figures, fighter, weapon);
    else
        add_character(game, &figures, fighter, weapon);
    contents_each (thing, fighter)
        if (is_in_use(thing))
            add_own(&figures, thing);
    affects_each(game, fighter, add_affect, &(Sum){game, &figures});
    if (object_int(fighter, F_STUN_AT))
        figures.armour -= 5 * HINDERED;
    if (figures.swing == 0)
        figures.swing = ROUND;
    if (figures.traits & TRAIT_HASTED)
        figures.swing = figures.swing * 2 / 3;
    if (figures.traits & TRAIT_SLOWED)
        figures.swing = figures.swing * 3 / 2;
    return figures;
}

int64_t chance_to_hit(const Figures *attacker, const Figures *victim)
{
    int64_t chance = EVEN_CHANCE + 2 * (attacker->level - victim->level) + 3 * attacker->accuracy -
                     victim->armour / 5 + stances[attacker->stance].to_hit +
                     stances[victim->stance].to_be_hit -
                     (attacker->traits & TRAIT_BLIND ? HINDERED : 0);
    return max_int(LEAST_CHANCE, min_int(MOST_CHANCE, chance));
}

int64_t blow_damage(const Figures *attacker, int64_t rolled)
{
    int64_t damage = rolled + attacker->power + attacker->level / 3;
    return max_int(1, (damage * stances[attacker->stance].damage_percent + 50) / 100);
}
