/* What a spell does, whether a player, a mob or an item casts it. */
#include "fight.h"
#include "find.h"

#include "loam/game/comfort.h"
#include "loam/game/society.h"

enum { RESISTING_WILLPOWER = 5, WILLED_RESISTANCE = 15 };

Template *spell_named(Game *game, const char *id)
{
    return catalog_find(game, game->combat->spells, id);
}

Template *circle_named(Game *game, const char *id)
{
    return catalog_find(game, game->combat->circles, id);
}

Aim spell_aim(const Template *spell)
{
    return (Aim)max_int(0, choice_index(aim_names, template_text(spell, F_AIM)));
}

int64_t casting_level(const Object *caster)
{
    return object_int(caster, F_LEVEL) + figure_of(caster, FIGURE_SPELLCRAFT);
}

/* ---- Aim ---- */

/* A player's storm spares other players, and a mob's other mobs, unless they are fighting it. */
static bool is_in_blast(const Casting *casting, const Object *other)
{
    const Object *caster = casting->caster;
    return !fight_objection(caster, other) && !is_cloaked_from(other, caster) &&
           (is_player(other) != is_player(caster) ||
            combat_opponent(casting->game, other) == caster);
}

static const char *objection_to(const Casting *casting)
{
    const Object *caster = casting->caster, *target = casting->target;
    if (object_bool(caster->holder, F_NO_MAGIC))
        return "No magic works in this place.";
    switch (spell_aim(casting->spell)) {
    case AIM_FOES:
        contents_each (other, caster->holder)
            if (is_in_blast(casting, other))
                return NULL;
        return "There is nobody here to harm.";
    case AIM_FOE:
        return target ? fight_objection(caster, target) : "Name your target.";
    case AIM_SELF:
        if (target != caster)
            return "That spell works only on its caster.";
        break;
    case AIM_FRIEND:
        if (!target || !is_fighter(target) || !are_face_to_face(caster, target))
            return "They are not here.";
        break;
    case AIM_ITEM:
    case AIM_AFAR:
        if (!target)
            return "Name your target.";
    }
    return feat_objection(casting);
}

static Object *natural_target(const Casting *casting)
{
    Aim aim = spell_aim(casting->spell);
    return aim == AIM_FOE                         ? combat_opponent(casting->game, casting->caster)
           : aim == AIM_SELF || aim == AIM_FRIEND ? casting->caster
                                                  : NULL;
}

static Object *named_target(Call *call, Aim aim, const char *words)
{
    if (aim == AIM_ITEM)
        return find_one(call, words, AMONG_CARRIED | AMONG_FLOOR);
    if (aim != AIM_AFAR)
        return find_one(call, words, AMONG_PEOPLE);
    Object *player = world_player_named(call->world, words);
    return player && !is_cloaked_from(player, call->actor) ? player : NULL;
}

Outcome casting_aim(Call *call, Casting *casting, const char *words)
{
    Aim aim = spell_aim(casting->spell);
    if (text_begins(words, "at ") || text_begins(words, "on "))
        words += strlen("at ");
    casting->target = *words ? named_target(call, aim, words) : natural_target(casting);
    if (*words && !casting->target)
        return refuse(call, aim == AIM_ITEM   ? "You see no such thing here."
                            : aim == AIM_AFAR ? "Nobody in the game has that name."
                                              : "Nobody here has that name.");
    const char *objection = objection_to(casting);
    return objection ? refuse(call, "%s", objection) : DONE;
}

/* ---- Effects ---- */

static bool resists(const Casting *casting, Object *victim)
{
    int64_t chance = 20 + 2 * (object_int(victim, F_LEVEL) - casting->level);
    if (is_player(victim) && spend(casting->game, victim, F_WILLPOWER, RESISTING_WILLPOWER))
        chance += WILLED_RESISTANCE;
    return happens(casting->game, max_int(5, min_int(90, chance)));
}

static int64_t strength(const Casting *casting, FieldId dice)
{
    const char *written = template_text(casting->spell, dice);
    return *written ? roll(casting->game, dice_in(written)) + casting->level / 2 : 0;
}

static void tell_gain(const Casting *casting, Object *who, const char *format, int64_t amount)
{
    char figure[24];
    snprintf(figure, sizeof figure, "%lld", (long long)amount);
    if (amount > 0)
        act(casting->game->world, format, .actor = who, .target = casting->caster, .text = figure,
            .audience = TO_BOTH);
}

static void heal(const Casting *casting, Object *who, int64_t amount)
{
    if (amount > 0)
        tell_gain(casting, who, "$actor $(regain) $text vitality.",
                  combat_heal(casting->game, who, amount));
}

/* Whether it died. */
static bool wound(const Casting *casting, Object *victim, bool resisted)
{
    Game *game = casting->game;
    int64_t damage = strength(casting, F_DAMAGE);
    if (damage == 0)
        return false;
    Figures figures = figures_of(game, victim);
    damage = soaked(&figures, resisted ? damage / 2 : damage);
    const char *wording = template_text(casting->spell, F_WORDING);
    char figure[24];
    snprintf(figure, sizeof figure, "%lld", (long long)damage);
    fight_act(game,
              (Act){victim == casting->caster ? "$actor $(are|is) struck by $markup for $text."
                    : resisted                ? "$actor $(graze) $target with $markup for $text."
                                              : "$actor $(strike) $target with $markup for $text.",
                    .actor = casting->caster, .target = victim, .text = figure,
                    .markup = *wording ? wording : template_text(casting->spell, F_NAME)});
    if (value_as_bool(template_get(casting->spell, F_DRAINS)))
        heal(casting, casting->caster, min_int(damage, combat_vitality(game, victim)) / 2);
    return combat_harm(game, victim, damage, casting->caster);
}

static void work_on(const Casting *casting, Object *target)
{
    Game *game = casting->game;
    const Template *spell = casting->spell;
    heal(casting, target, strength(casting, F_HEALS));
    int64_t stamina = object_int(target, F_STAMINA);
    int64_t refreshed =
        min_int(strength(casting, F_REFRESHES), object_int(target, F_STAMINA_MAX) - stamina);
    if (refreshed > 0) {
        store_set_int(game->store, target, F_STAMINA, stamina + refreshed);
        tell_gain(casting, target, "$actor $(regain) $text stamina.", refreshed);
    }
    Value cures = template_get(spell, F_CURES);
    for (size_t i = 0; i < value_count(cures); i++)
        affect_end(game, target, value_as_text(value_at(cures, i)));
    if (template_int(spell, F_STUNS))
        fight_stun(game, target, template_int(spell, F_STUNS));
    if (*template_text(spell, F_GRANTS) &&
        !affect_give(game, target, template_text(spell, F_GRANTS), template_int(spell, F_LASTS)))
        act(game->world, "$actor $(are|is) unaffected.", .actor = target);
    feat_run(casting, target);
}

static void assail(const Casting *casting, Object *victim)
{
    Game *game = casting->game;
    Object *caster = casting->caster, *room = victim->holder;
    bool resisted = victim != caster && resists(casting, victim);
    if (victim != caster) {
        Object *opponent = combat_opponent(game, caster);
        fight_begin(game, caster, victim);
        /* A spell thrown at another does not turn the caster from its foe. */
        if (opponent && opponent->life == OBJECT_LIVE)
            fight_turn_on(game, caster, opponent);
    }
    if (wound(casting, victim, resisted) || victim->life != OBJECT_LIVE || victim->holder != room)
        return;
    if (!resisted)
        work_on(casting, victim);
    else if (!*template_text(casting->spell, F_DAMAGE))
        act(game->world, "$actor $(resist) the spell.", .actor = victim);
}

void casting_run(const Casting *casting)
{
    Aim aim = spell_aim(casting->spell);
    Object *caster = casting->caster;
    if (aim == AIM_ITEM || aim == AIM_AFAR) {
        feat_run(casting, casting->target);
    } else if (aim == AIM_SELF || aim == AIM_FRIEND) {
        work_on(casting, casting->target);
    } else if (aim == AIM_FOE || casting->target == caster) {
        assail(casting, casting->target);
    } else {
        Objects present = {0};
        contents_each (other, caster->holder)
            array_push(&present, other);
        array_each (other, &present)
            if (is_in_blast(casting, *other))
                assail(casting, *other);
        array_free(&present);
    }
}

bool casting_begin(const Casting *casting)
{
    Object *caster = casting->caster, *target = casting->target;
    Aim aim = spell_aim(casting->spell);
    if (aim == AIM_FOE &&
        !world_allows(casting->game->world, (Event){EVENT_FIGHT, caster, .target = target}))
        return false;
    bool is_named = target && target != caster && aim != AIM_FOES && aim != AIM_AFAR;
    act(casting->game->world,
        is_named ? "$actor $(cast) $markup at $target." : "$actor $(cast) $markup.",
        .actor = caster, .target = is_named ? target : NULL,
        .markup = template_text(casting->spell, F_NAME));
    return true;
}

bool magic_cast(Game *game, Object *caster, const char *spell, Object *target)
{
    Casting casting = {game, spell_named(game, spell), caster, target, casting_level(caster)};
    if (!casting.spell || !is_fighter(caster) || caster->life != OBJECT_LIVE || !caster->holder)
        return false;
    if (!target || spell_aim(casting.spell) == AIM_FOES)
        casting.target = natural_target(&casting);
    if (objection_to(&casting))
        return false;
    if (casting_begin(&casting))
        casting_run(&casting);
    return true;
}

/* What is swallowed works on the swallower, even where no magic can be cast. */
static bool aim_inwards(Casting *casting)
{
    Aim aim = spell_aim(casting->spell);
    casting->target = casting->caster;
    return aim != AIM_ITEM && aim != AIM_AFAR && !feat_objection(casting);
}

Outcome magic_use_item(Call *call, const Object *item, const char *target_words)
{
    Game *game = call->game;
    Value spells = value_retain(object_get(item, F_SPELLS));
    int64_t level = object_int(item, F_SPELL_LEVEL);
    Outcome outcome = DONE;
    size_t worked = 0;
    for (size_t i = 0; i < value_count(spells) && call->actor->holder == call->room; i++) {
        Casting casting = {game, spell_named(game, value_as_text(value_at(spells, i))), call->actor,
                           .level = level};
        if (!casting.spell || (!target_words && !aim_inwards(&casting)))
            continue;
        if (target_words && casting_aim(call, &casting, target_words) == REFUSED) {
            outcome = REFUSED;
            continue;
        }
        worked++;
        casting_run(&casting);
    }
    value_release(spells);
    if (worked == 0 && outcome == REFUSED)
        return REFUSED;
    if (call->actor->life == OBJECT_LIVE)
        combat_start_roundtime(game, call->actor, ROUND);
    return worked ? DONE : reply(call, "Nothing happens.");
}
