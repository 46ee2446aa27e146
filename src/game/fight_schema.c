/* The schemas of spells, circles, affects, styles and factions, and the checks of what they and
 * items and mobs name. */
#include "fight.h"

#define ATTACK_NAME(name, mine, theirs) name
const char *const attack_names[] = {ATTACKS(ATTACK_NAME), NULL};
const char *const stance_names[] = {"offensive", "neutral", "parry", "defensive", NULL};
const char *const aggression_names[] = {"never", "enemies", "always", NULL};
const char *const wander_names[] = {"never", "area", "anywhere", NULL};
const char *const habit_names[] = {"guard",  "janitor", "fido",     "thief",  "mage", "cleric",
                                   "healer", "undead",  "poisoner", "caster", NULL};
const char *const trait_names[] = {"blind",    "invisible", "sees-invisible", "sees-in-dark",
                                   "glowing",  "flying",    "walks-on-water", "breathes-water",
                                   "poisoned", "hasted",    "slumbering",     "slowed",
                                   NULL};
const char *const aim_names[] = {"self", "friend", "foe", "foes", "item", "afar", NULL};
const char *const feat_names[] = {"recall", "teleport", "summon", "identify",
                                  "dispel", "uncurse",  NULL};

static const char *const other_immunities[] = {"stun", "summon", NULL};
static const char *const no_words[] = {NULL};

/* ---- Checks ---- */

static void check_dice(Value value, const char *path, Complaints *complaints)
{
    Dice dice;
    if (value.type == VALUE_TEXT && !dice_parse(value_as_text(value), &dice))
        complain(complaints, true, path,
                 "must be dice such as 2d6+1 or a number, with at most %d dice and %d in all, "
                 "not \"%s\"",
                 MOST_DICE, MOST_PIPS, value_as_text(value));
}

/* `kind` may be NULL, and `others` has the words that are good besides its ids. */
static void check_word(const Kind *kind, const char *const *others, const char *word,
                       const char *path, Complaints *complaints)
{
    if (choice_index(others, word) >= 0)
        return;
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; kind && i < kind->templates.count; i++)
        if (strcmp(template_id(kind->templates.items[i]), word) == 0)
            return;
    for (size_t i = 0; kind && i < kind->templates.count; i++)
        suggestion_offer(&suggestion, template_id(kind->templates.items[i]));
    for (const char *const *other = others; *other; other++)
        suggestion_offer(&suggestion, *other);
    Buf hint = {0};
    suggestion_add(&hint, &suggestion);
    complain(complaints, false, path, "\"%s\" is no known %s, and does nothing%s%s", word,
             kind ? kind->schema->name : "word for this", hint.length ? "." : "", buf_text(&hint));
    buf_free(&hint);
}

/* Takes a word, a list of them or null. */
static void check_words(Store *store, const char *kind_name, const char *const *others, Value words,
                        const char *path, Complaints *complaints)
{
    const Kind *kind = kind_name ? store_kind(store, kind_name) : NULL;
    /* Read without the base set, there is nothing to check against. */
    if (kind_name && (!kind || kind->templates.count == 0))
        return;
    if (words.type == VALUE_TEXT)
        check_word(kind, others, value_as_text(words), path, complaints);
    for (size_t i = 0; i < value_count(words); i++)
        check_word(kind, others, value_as_text(value_at(words, i)), path, complaints);
}

static void check_moves(Store *store, Value moves, Complaints *complaints)
{
    for (size_t i = 0; i < value_count(moves); i++) {
        const char *word = value_key_at(moves, i);
        char *path = mem_format("moves.%s", word);
        if (strchr(word, ' '))
            complain(complaints, true, path, "a move is typed as one word");
        check_words(store, "affect", no_words, value_member(value_at(moves, i), "grants"), path,
                    complaints);
        free(path);
    }
}

void combat_check(Store *store, Template *template, Complaints *complaints)
{
    static const struct {
        FieldId field;
        const char *kind;
        const char *const *others;
    } lists[] = {
        {F_AFFECTS, "affect", no_words},  {F_IMMUNE, "affect", other_immunities},
        {F_GRANTS, "affect", no_words},   {F_CURES, "affect", no_words},
        {F_SPELLS, "spell", no_words},    {F_CIRCLE, "circle", no_words},
        {F_FACTION, "faction", no_words}, {F_RIVALS, "faction", no_words},
        {F_HABITS, NULL, habit_names},    {F_TRAITS, NULL, trait_names},
    };
    static const FieldId dice[] = {F_DAMAGE, F_HIT_DICE, F_COINS, F_HEALS, F_REFRESHES};
    for (uint32_t at = 0; at < template->fields.count; at++) {
        Slot slot = template->fields.items[at];
        const char *name = store_field_name(store, slot.field);
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            if (lists[i].field == slot.field)
                check_words(store, lists[i].kind, lists[i].others, slot.value, name, complaints);
        for (size_t i = 0; i < COUNT_OF(dice); i++)
            if (dice[i] == slot.field)
                check_dice(slot.value, name, complaints);
        if (slot.field == F_MOVES)
            check_moves(store, slot.value, complaints);
    }
}

static void check_spell(Store *store, Template *spell, Complaints *complaints)
{
    combat_check(store, spell, complaints);
    const char *feat = template_text(spell, F_FEAT);
    Aim aim = spell_aim(spell);
    if (*template_text(spell, F_DAMAGE) && aim != AIM_FOE && aim != AIM_FOES)
        complain(complaints, true, "damage", "a spell that harms has the \"aim\" foe or foes");
    if ((aim == AIM_ITEM) != (strcmp(feat, "identify") == 0))
        complain(complaints, true, "aim", "the \"aim\" item goes with the \"feat\" identify");
    if ((aim == AIM_AFAR) != (strcmp(feat, "summon") == 0))
        complain(complaints, true, "aim", "the \"aim\" afar goes with the \"feat\" summon");
}

/* ---- Schemas ---- */

// clang-format off
#define NAME_FIELDS                                                                                \
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, .help = "What players call it."},                 \
    {F_DESCRIPTION, "description", FIELD_PROSE, .help = "What players are told of it."}

#define LEARNING_FIELDS(cost_help)                                                                 \
    {F_LEVEL, "level", FIELD_INT, .fallback = "1", .min = 1, .max = 1000,                          \
     .help = "The level from which it can be learnt."},                                            \
    {F_LEARNING_COST, "learning_cost", FIELD_INT, .fallback = "1", .max = 1000000,                 \
     .help = (cost_help)},                                                                         \
    {F_COMMON, "common", FIELD_BOOL, .help = "Everyone knows it."}
// clang-format on

static const FieldSpec circle_fields[] = {
    NAME_FIELDS,
    LEARNING_FIELDS("The arcana that learning it takes."),
};

const Schema circle_schema = {"circle", SCHEMA_FIELDS(circle_fields), .section = "circles"};

static const FieldSpec spell_fields[] = {
    NAME_FIELDS,
    {F_SHORT_NAME, "short_name", FIELD_WORD, .help = "A quick way to type it: `em01`."},
    {F_CIRCLE, "circle", FIELD_WORD,
     .help = "The id of its circle. Without one, only mobs and items cast it."},
    {F_LEVEL, "level", FIELD_INT, .fallback = "1", .min = 1, .max = 1000,
     .help = "The level from which it can be prepared."},
    {F_SPELL_COST, "essence_cost", FIELD_INT, .fallback = "10", .max = 1000000,
     .help = "The essence that casting it takes. Preparing it takes half as much willpower."},
    {F_AIM, "aim", FIELD_WORD, .fallback = "\"friend\"", .choices = aim_names,
     .help = "What it is cast at. `foes` are all the mobs here; `afar` is a player anywhere."},
    {F_WORDING, "wording", FIELD_TEXT,
     .help = "What a victim is struck with: `a dart of fire`. Without it: its name."},
    {F_DAMAGE, "damage", FIELD_WORD, .help = "Dice of harm, plus half the caster's level."},
    {F_DRAINS, "drains", FIELD_BOOL, .help = "The caster regains half of the harm."},
    {F_HEALS, "heals", FIELD_WORD, .help = "Dice of vitality, plus half the caster's level."},
    {F_REFRESHES, "refreshes", FIELD_WORD, .help = "Dice of stamina, likewise."},
    {F_STUNS, "stuns", FIELD_DURATION, .help = "How long it stuns one who does not resist."},
    {F_GRANTS, "grants", FIELD_WORD, .help = "The id of an affect that it gives."},
    {F_LASTS, "lasts", FIELD_DURATION, .fallback = "300000", .min = SECOND,
     .help = "How long that affect lasts."},
    {F_CURES, "cures", FIELD_WORDS, .help = "The ids of affects that it ends."},
    {F_FEAT, "feat", FIELD_WORD, .choices = feat_names, .help = "What else it does."},
};

const Schema spell_schema = {"spell", SCHEMA_FIELDS(spell_fields), .section = "spells",
                             .check = check_spell};

static const FieldSpec affect_fields[] = {
    NAME_FIELDS,
    {F_HARMFUL, "harmful", FIELD_BOOL, .help = "Nobody would want it, so `dispel` leaves it."},
    BONUS_FIELDS,
    {F_SOAK, "soak", FIELD_INT, .max = 90, .help = "The percentage of all harm that it stops."},
    {F_TRAITS, "traits", FIELD_WORDS,
     .help = "Any of: blind, invisible, sees-invisible, sees-in-dark, glowing, flying, "
             "walks-on-water, breathes-water, poisoned, hasted, slowed, slumbering."},
    {F_DAMAGE, "damage", FIELD_WORD,
     .help = "Dice of harm each five seconds, while it is timed. It never kills."},
    {F_HEALS, "heals", FIELD_WORD, .help = "Dice of vitality each five seconds, likewise."},
    {F_BEGINS, "begins", FIELD_TEXT, .help = "What one who gains it reads."},
    {F_ENDS, "ends", FIELD_TEXT, .help = "What one who loses it reads."},
    {F_AURA, "aura", FIELD_TEXT, .help = "What a look shows, after the name: `glows softly.`"},
};

const Schema affect_schema = {"affect", SCHEMA_FIELDS(affect_fields), .section = "affects",
                              .check = combat_check};

static const FieldSpec move_fields[] = {
    {0, "name", FIELD_TEXT, FIELD_REQUIRED, .help = "As it stands in a sentence: `a low sweep`."},
    {0, "level", FIELD_INT, .min = 1, .max = 1000, .help = "The level that it needs."},
    {0, "stamina", FIELD_INT, FIELD_REQUIRED, .max = 1000000, .help = "What it takes."},
    {0, "roundtime", FIELD_DURATION, FIELD_REQUIRED, .min = SECOND, .help = "How long it takes."},
    {0, "blows", FIELD_INT, .max = 10,
     .help = "How many it strikes. Without it: one. With 0, `grants` goes to its user."},
    {0, "accuracy", FIELD_INT, .min = -100, .max = 100, .help = "Added for each of them."},
    {0, "force", FIELD_INT, .min = -100, .max = 1000,
     .help = "The percentage that is added to their damage."},
    {0, "stuns", FIELD_DURATION, .help = "How long a hit stuns."},
    {0, "knocks_out", FIELD_DURATION,
     .help = "How long a hit leaves unconscious one who has under half its vitality."},
    {0, "grants", FIELD_WORD, .help = "The id of an affect that a hit gives."},
    {0, "lasts", FIELD_DURATION, .min = SECOND, .help = "How long that lasts. Without it: 30s."},
};

static const Schema move_schema = {"move", SCHEMA_FIELDS(move_fields)};

static const FieldSpec style_fields[] = {
    NAME_FIELDS,
    LEARNING_FIELDS("The lessons that learning it takes."),
    {F_UNARMED, "unarmed", FIELD_BOOL, .help = "It works only with no weapon in hand."},
    {F_DAMAGE, "damage", FIELD_WORD, .help = "The dice of a blow with no weapon."},
    BONUS_FIELDS,
    {F_MOVES, "moves", FIELD_MAP, .members = &move_schema,
     .help = "By the word that a player types. A command of the same name comes first."},
};

const Schema style_schema = {"style", SCHEMA_FIELDS(style_fields), .section = "styles",
                             .check = combat_check};

static const FieldSpec faction_fields[] = {
    NAME_FIELDS,
    {F_FIRST_STANDING, "first_standing", FIELD_INT, .min = -1000, .max = 1000,
     .help = "How it regards a stranger. Below 0 its members attack."},
    {F_RIVALS, "rivals", FIELD_WORDS, .help = "The ids of factions whose deaths please it."},
};

const Schema faction_schema = {"faction", SCHEMA_FIELDS(faction_fields), .section = "factions",
                               .check = combat_check};
