/* The schemas of origins, skills, honours and shops. */
#include "body_parts.h"

const char *const figure_names[] = {
    "vitality", "essence",  "stamina",     "willpower",  "armour",      "accuracy", "power",
    "weapons",  "brawling", "shields",     "spellcraft", "carrying",    "recovery", "learning",
    "lessons",  "haggling", "pathfinding", "swimming",   "lockpicking", NULL};

_Static_assert(COUNT_OF(figure_names) == FIGURES + 1, "each figure has a name");

const FieldId origin_fields[ORIGINS] = {F_RACE, F_SUBRACE, F_PROFESSION, F_DEITY, F_PATRON_MOON};

static const FieldSpec bonus_fields[] = {
    {0, "amount", FIELD_INT, FIELD_SHORTHAND, .min = -MOST_BONUS, .max = MOST_BONUS,
     .help = "Added to the figure that the record is named after; [playing](playing.md#figures) "
             "lists them."},
    {0, "per_level", FIELD_INT, .min = -MOST_BONUS, .max = MOST_BONUS,
     .help = "Added again for each level after the first."},
};

const Schema bonus_schema = {"bonus", SCHEMA_FIELDS(bonus_fields)};

void check_bonuses(Store *store, Template *template, Complaints *complaints)
{
    (void)store;
    Value bonuses = template_get(template, F_BONUSES);
    for (size_t i = 0; i < value_count(bonuses); i++) {
        Suggestion suggestion = {.typed = value_key_at(bonuses, i)};
        if (choice_index(figure_names, suggestion.typed) >= 0)
            continue;
        for (const char *const *name = figure_names; *name; name++)
            suggestion_offer(&suggestion, *name);
        Buf hint = {0};
        suggestion_add(&hint, &suggestion);
        complain(complaints, true, "bonuses", "there is no figure \"%s\".%s", suggestion.typed,
                 buf_text(&hint));
        buf_free(&hint);
    }
}

// clang-format off
#define CHOICE_FIELDS(bonuses_help)                                                                \
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, .help = "What players read. They type its id."},  \
    {F_DESCRIPTION, "description", FIELD_PROSE, .help = "A sentence or two, to choose it by."},    \
    BONUSES_FIELD(bonuses_help)

#define INBORN_AFFECTS                                                                             \
    {F_AFFECTS, "affects", FIELD_WORDS, .help = "The ids of affects that they always have."}
// clang-format on

static const FieldSpec race_fields[] = {
    CHOICE_FIELDS("What its people are born with."),
    INBORN_AFFECTS,
    {F_LIFESPAN, "lifespan", FIELD_INT, .fallback = "80", .min = 10, .max = 100000,
     .help = "In years. They come of age at a fifth of it, and are old at three fifths."},
    SOCIETY_RACE_FIELDS,
};

static const FieldSpec subrace_fields[] = {
    CHOICE_FIELDS("What it adds to the race's."),
    INBORN_AFFECTS,
    {F_RACE, "race", FIELD_WORD, FIELD_REQUIRED, .help = "The id of the race that it is part of."},
};

static const FieldSpec profession_fields[] = {
    CHOICE_FIELDS("What it gives to those who follow it."),
    {F_CIRCLES, "circles", FIELD_WORDS, .help = "The ids of the spell circles that they know."},
    {F_STYLES, "styles", FIELD_WORDS, .help = "The ids of the martial styles that they know."},
};

static const FieldSpec deity_fields[] = {
    CHOICE_FIELDS("What its worshippers have."),
    {F_BLESSING, "blessing", FIELD_WORD, .help = "The id of the affect that answers a prayer."},
};

static const FieldSpec moon_fields[] = {
    CHOICE_FIELDS("What its children have while it is full."),
    {F_PERIOD, "period", FIELD_DURATION, .fallback = "14400000", .min = MINUTE,
     .help = "From one new moon to the next. It is full for a quarter of that."},
};

const Schema origin_schemas[ORIGINS] = {
    {"race", SCHEMA_FIELDS(race_fields), .section = "races", .check = check_bonuses},
    {"subrace", SCHEMA_FIELDS(subrace_fields), .section = "subraces", .check = check_bonuses},
    {"profession", SCHEMA_FIELDS(profession_fields), .section = "professions",
     .check = check_bonuses},
    {"deity", SCHEMA_FIELDS(deity_fields), .section = "deities", .check = check_bonuses},
    {"moon", SCHEMA_FIELDS(moon_fields), .section = "moons", .check = check_bonuses},
};

static const FieldSpec skill_fields[] = {
    CHOICE_FIELDS("What each rank gives."),
    {F_MOST_RANKS, "most_ranks", FIELD_INT, .fallback = "10", .min = 1, .max = HIGHEST_LEVEL,
     .help = "How far it can be trained."},
    {F_POINTS, "points", FIELD_INT, .fallback = "1", .min = 1, .max = 10000,
     .help = "The skill points that the first rank takes. The second takes twice that, and so on."},
};

const Schema skill_schema = {"skill", SCHEMA_FIELDS(skill_fields), .section = "skills",
                             .check = check_bonuses};

static const FieldSpec honour_fields[] = {
    CHOICE_FIELDS("What it gives while it stands before one's name."),
    {F_RENOWN, "renown", FIELD_INT, FIELD_REQUIRED, .max = MOST_POINTS,
     .help = "The fame that it takes to claim it."},
    {F_LEVEL, "level", FIELD_INT, .max = HIGHEST_LEVEL, .help = "The level that it takes."},
};

const Schema honour_schema = {"honour", SCHEMA_FIELDS(honour_fields), .section = "honours",
                              .check = check_bonuses};

static const FieldSpec ware_fields[] = {
    {0, "item", FIELD_REFERENCE, FIELD_REQUIRED | FIELD_SHORTHAND, .refers_to = "item",
     .help = "What is sold."},
    {0, "price", FIELD_INT, .min = 1, .max = MOST_POINTS,
     .help = "What stands for its `value` in this shop, if that is more."},
};

static const Schema ware_schema = {"ware", SCHEMA_FIELDS(ware_fields)};

static const FieldSpec premises_fields[] = {
    {0, "room", FIELD_REFERENCE, FIELD_REQUIRED | FIELD_SHORTHAND, .refers_to = "room",
     .help = "Where the keeper trades."},
};

static const Schema premises_schema = {"premises", SCHEMA_FIELDS(premises_fields)};

static const FieldSpec hours_fields[] = {
    {0, "open", FIELD_INT, FIELD_REQUIRED, .max = 24, .help = "The hour at which it opens."},
    {0, "close", FIELD_INT, FIELD_REQUIRED, .max = 24,
     .help = "The hour at which it shuts, which may be after midnight."},
};

static const Schema hours_schema = {"hours", SCHEMA_FIELDS(hours_fields)};

static const FieldSpec shop_fields[] = {
    {F_KEEPER, "keeper", FIELD_REFERENCE, .refers_to = "mob",
     .help = "Who keeps it; without one it is shut. What the keeper carries and does not wear "
             "is for sale too."},
    {F_PREMISES, "premises", FIELD_LIST, .members = &premises_schema,
     .help = "Its rooms. Without any: wherever the keeper is."},
    {F_SELLS, "sells", FIELD_LIST, .members = &ware_schema, .help = "What it never runs out of."},
    {F_BUYS, "buys", FIELD_WORDS, .help = "The categories of item that it buys, or `all`."},
    {F_ASKS, "asks", FIELD_INT, .fallback = "120", .min = 1, .max = 100000,
     .help = "Its prices, as a percentage of `value`. Nothing sells for less than its value."},
    {F_PAYS, "pays", FIELD_INT, .fallback = "50", .max = 100000,
     .help = "Its offers, likewise. Nothing fetches more than its value."},
    {F_HOURS, "hours", FIELD_LIST, .members = &hours_schema,
     .help = "When it is open, in a world that has a clock. Without any: always."},
};

const Schema shop_schema = {"shop", SCHEMA_FIELDS(shop_fields), .section = "shops"};
