/* Mobs: how hard they are to fight, and how they behave. */
#include "convert.h"

#include "loam/base/text.h"

enum { WIMPY_PERCENTAGE = 25, GOOD = 350, NAKED_ARMOUR_CLASS = 10, MOST_ARMOUR = 300 };

/* ---- Figures ---- */

static bool gives_nothing(OldDice dice)
{
    return (dice.count <= 0 || dice.sides <= 0) && dice.plus <= 0;
}

/* As Merc has them, and SMAUG where the file gives none. */
static void follow_level(DraftRecord *mob, int64_t level)
{
    enum { LEVELS_TO_BEST_ARMOUR = 32 };
    MobFacts *facts = mob->mob;
    if (facts->vitality.count <= 0)
        facts->vitality = convert_dice_between(max_int(1, 8 * level + level * level / 4),
                                               8 * level + level * level);
    else if (mob->dialect == &dialect_smaug && facts->vitality.sides <= 0)
        facts->vitality.sides = 1;
    if (gives_nothing(facts->damage))
        facts->damage = convert_dice_between(max_int(1, level / 2), 3 * level / 2);
    if (facts->armour_class == NO_ARMOUR_CLASS)
        facts->armour_class = NAKED_ARMOUR_CLASS - 20 * level / LEVELS_TO_BEST_ARMOUR;
}

static void convert_figures(Draft *draft, DraftRecord *mob)
{
    MobFacts *facts = mob->mob;
    json_t *fields = mob->fields;
    int64_t level = convert_within(draft, mob, "level", facts->level, TOP_LEVEL);
    json_object_set_new(fields, "level", json_integer(level));
    if (terms_find("male female", facts->gender) >= 0)
        convert_set_word(fields, "gender", facts->gender);
    if (!mob->dialect->is_circle)
        follow_level(mob, level);
    convert_set_dice(fields, "hit_dice", facts->vitality);
    convert_set_dice(fields, "damage", facts->damage);
    convert_attack(mob, facts->attack);
    int64_t armour = 10 * (NAKED_ARMOUR_CLASS - facts->armour_class);
    convert_set_number(fields, "armour", max_int(0, min_int(armour, MOST_ARMOUR)));
    convert_set_number(fields, "accuracy",
                       max_int(-LARGEST_BONUS, min_int(facts->accuracy, LARGEST_BONUS)));
    convert_set_dice(fields, "coins", (OldDice){.plus = facts->gold});
    if (terms_find("sleeping resting sitting", facts->position) >= 0)
        report_tally(&draft->report, mob->origin, "Mobs that sleep, rest or sit; they stand");
}

/* ---- Special procedures ---- */

static bool convert_special(DraftRecord *mob, const char *name)
{
    static const char habits[] =
        "guard=guard cityguard=guard executioner=guard cast_judge=guard patrolman=guard "
        "janitor=janitor fido=fido thief=thief nasty=thief rogue=thief cast_mage=mage "
        "magic_user=mage mage=mage cast_cleric=cleric cleric=cleric cast_undead=undead "
        "undead=undead poison=poisoner snake=poisoner cast_adept=healer healer=healer";
    static const char breaths[] = "fire frost acid gas lightning";
    char word[WORD_SIZE];
    name += text_begins(name, "spec_") ? strlen("spec_") : 0;
    if (terms_translate(habits, name, word)) {
        convert_add_word(mob->fields, "habits", word);
    } else if (text_begins(name, "breath_")) {
        const char *kind = name + strlen("breath_");
        convert_add_word(mob->fields, "habits", "caster");
        for (const char *rest = breaths; text_next_word(&rest, word, sizeof word);) {
            char *spell = mem_format("%s-breath", word);
            if (strcmp(kind, word) == 0 || terms_find(breaths, kind) < 0)
                convert_add_word(mob->fields, "spells", spell);
            free(spell);
        }
    } else if (strcmp(name, "guild") == 0) {
        convert_add_word(mob->fields, "trains", "all");
    } else {
        return false;
    }
    return true;
}

static void convert_specials(Draft *draft, DraftRecord *mob)
{
    Tags *specials = &mob->mob->specials;
    if (tags_take(&mob->flags, "special") && specials->length == 0 && mob->attachments.count == 0)
        report_tally(&draft->report, mob->origin, "Special procedure: one that is not named");
    if (tags_take(&mob->flags, "train practice gain"))
        tags_add(specials, "guild");
    if (tags_take(&mob->flags, "healer"))
        tags_add(specials, "healer");
    char name[WORD_SIZE];
    for (const char *rest = buf_text(specials); text_next_word(&rest, name, sizeof name);)
        if (!convert_special(mob, name))
            report_tally(&draft->report, mob->origin, "Special procedure: %s", name);
}

/* ---- Conduct ---- */

static bool has_habit(const DraftRecord *mob, const char *habit)
{
    json_t *habits = json_object_get(mob->fields, "habits");
    for (size_t i = 0; i < json_array_size(habits); i++)
        if (strcmp(json_string_value(json_array_get(habits, i)), habit) == 0)
            return true;
    return false;
}

/* Loam has factions for alignment: whoever kills townsfolk becomes what their guards attack. */
static void convert_temper(DraftRecord *mob)
{
    bool hunts_evil = tags_take(&mob->flags, "aggressive_to_evil") || has_habit(mob, "guard");
    if (hunts_evil || mob->mob->alignment >= GOOD)
        convert_set_word(mob->fields, "faction", "townsfolk");
    if (tags_take(&mob->flags, "aggressive meta_aggr aggressive_to_good aggressive_to_neutral"))
        convert_set_word(mob->fields, "aggression", "always");
    else if (!hunts_evil && mob->mob->alignment >= GOOD)
        convert_set_word(mob->fields, "aggression", "never");
}

static void convert_conduct(Draft *draft, DraftRecord *mob)
{
    json_t *fields = mob->fields;
    Tags *flags = &mob->flags;
    bool keeps_shop = map_get_id(&draft->shop_by_keeper, (uint64_t)mob->number) != NULL;
    bool stays_in_area = tags_take(flags, "stayarea");
    if (tags_take(flags, "sentinel") || keeps_shop)
        json_object_set_new(fields, "sentinel", json_true());
    else if (!tags_take(flags, "nowander"))
        convert_set_word(fields, "wanders", stays_in_area ? "area" : "anywhere");
    if (tags_take(flags, "wimpy"))
        convert_set_number(fields, "wimpy", WIMPY_PERCENTAGE);
    convert_set_flag(fields, "helper", flags, "helper assist_align assist_race assist_guard");
    if (tags_take(flags, "assist_vnum") && !json_object_get(fields, "helper"))
        json_object_set_new(fields, "friends",
                            json_pack("[o]", draft_reference_new(mob->area, mob)));
    convert_set_flag(fields, "scavenger", flags, "scavenger");
    convert_set_flag(fields, "memory", flags, "memory");
    /* ROM lets nobody attack those whom all need. */
    bool is_needed = mob->dialect == &dialect_rom && json_object_get(fields, "trains");
    if (tags_take(flags, "nokill pacifist immortal") || keeps_shop || is_needed)
        json_object_set_new(fields, "protected", json_true());
    convert_temper(mob);
}

static void convert_immunities(Draft *draft, DraftRecord *mob)
{
    static const char *const immunities[][3] = {
        {"slumber", "nosleep", "sleep"},  {"blindness", "noblind", ""}, {"stun", "nobash", ""},
        {"summon", "nosummon", "summon"}, {"poison", "", "poison"},
    };
    for (size_t i = 0; i < COUNT_OF(immunities); i++)
        if (tags_take(&mob->flags, immunities[i][1]) +
            tags_take(&mob->mob->immunities, immunities[i][2]))
            convert_add_word(mob->fields, "immune", immunities[i][0]);
    if (tags_has(&mob->mob->immunities, "weapon") && tags_has(&mob->mob->immunities, "magic")) {
        tags_take(&mob->mob->immunities, "weapon magic");
        json_object_set_new(mob->fields, "protected", json_true());
    }

    tags_report(&mob->mob->immunities, &draft->report, mob->origin, "Mob immunity");
}

void convert_mob(Draft *draft, DraftRecord *mob)
{
    convert_figures(draft, mob);
    convert_affects(draft, mob);
    convert_specials(draft, mob);
    convert_conduct(draft, mob);
    convert_immunities(draft, mob);
    if (mob->mob->alignment != 0)
        report_tally(&draft->report, mob->origin, "Mobs' alignment; the good are townsfolk");
    tags_report(&mob->flags, &draft->report, mob->origin, "Mob flag");
}
