#include "body_parts.h"
#include "loam/game/society.h"
#include "loam/game/wild.h"

enum { BILLION = 1000000000 };

const char *const role_names[] = {"player", "builder", "admin", NULL};
const char *const posture_names[] = {"standing", "sitting", "resting", "sleeping", NULL};
const char *const colour_choices[] = {"auto", "off", "16", "256", "true", NULL};

const char *const gender_names[] = {"neuter", "male", "female", NULL};
const char *const hand_names[] = {"right", "left", NULL};

static const char *const categories[] = {"weapon",    "armour", "clothing", "light", "food",
                                         "drink",     "potion", "scroll",   "wand",  "staff",
                                         "container", "key",    "boat",     "money", "treasure",
                                         "furniture", "trash",  "other",    NULL};

const Vital vitals[4] = {
    {F_VITALITY, "Vitality"},
    {F_ESSENCE, "Essence"},
    {F_STAMINA, "Stamina"},
    {F_WILLPOWER, "Willpower"},
};

/* The default names show only where an area no longer has a saved thing's template. */
static const FieldSpec item_fields[] = {
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, "\"a faded thing\"",
     .help = "As it stands in a sentence: `an iron key`."},
    {F_KEYWORDS, "keywords", FIELD_WORDS,
     .help = "What players call it, besides the words of its name."},
    {F_PRESENCE, "presence", FIELD_PROSE,
     .help = "Its line in a room. Without one: `An iron key lies here.`"},
    {F_DESCRIPTION, "description", FIELD_PROSE, .help = "What a look at it shows."},
    {F_EXTRAS, "extras", FIELD_LIST, .members = &extra_schema,
     .help = "Details of it that can be looked at."},
    {F_FIXED, "fixed", FIELD_BOOL, .help = "It cannot be picked up."},
    {F_STACKS, "stacks", FIELD_BOOL, .help = "Alike ones are kept as one stack with a count."},
    {F_WEIGHT, "weight", FIELD_INT, .fallback = "1", .max = BILLION,
     .help = "In pounds. A new character can carry 100."},
    {F_CATEGORY, "category", FIELD_WORD, FIELD_OPEN_CHOICES, .choices = categories,
     .help = "What shops take it for. It also makes a `light`, `boat`, `potion`, `scroll`, `wand` "
             "or `staff` work as one. Without it: what its other fields suggest."},
    {F_VALUE, "value", FIELD_INT, .max = BILLION,
     .help = "Its worth in gold. No shop buys what has none."},
    {F_UNIQUE, "unique", FIELD_BOOL,
     .help = "No spawn or shop makes another while one exists, even with an absent player."},
    {F_LEVEL, "level", FIELD_INT, .max = HIGHEST_LEVEL,
     .help = "The level that it takes to wear or use it."},
    {F_WEAR, "wear", FIELD_WORDS,
     .help = "The slots in which it can be worn, as in a spawn's `slot`. Any item can be held, "
             "and one with `damage` wielded."},
    {F_TWO_HANDED, "two_handed", FIELD_BOOL, .help = "Wielded, it leaves no hand or shield free."},
    {F_CURSED, "cursed", FIELD_BOOL,
     .help = "It cannot be removed or parted with until a prayer or a spell lifts the curse."},
    {F_UNSEEN, "unseen", FIELD_BOOL, .help = "Only those who see the invisible find it."},
    BONUSES_FIELD("What it adds while it is worn."),
    {F_BURNS, "burns", FIELD_DURATION, .min = SECOND,
     .help = "How long a `light` lasts in use. Without it: for ever."},
    {F_NOURISHES, "nourishes", FIELD_INT, .max = FULL_BELLY,
     .help = "Makes it food, for this many minutes. For a drink: each sip."},
    {F_SIPS_MAX, "sips_max", FIELD_INT, .min = 1, .max = BILLION,
     .help = "Makes it a vessel that holds this many sips."},
    {F_SIPS, "sips", FIELD_INT, FIELD_RESETS, .max = BILLION,
     .help = "How many it has. Without it: as many as it holds."},
    {F_LIQUID, "liquid", FIELD_TEXT,
     .help = "What is in it: `ale`. With no `sips_max`, it never runs dry."},
    {F_QUENCHES, "quenches", FIELD_INT, .fallback = "30", .min = -FULL_BELLY, .max = FULL_BELLY,
     .help = "For how many minutes a sip keeps thirst away."},
    {F_TAINT, "taint", FIELD_WORD,
     .help = "The id of an affect that eating or drinking it gives, such as `poison`."},
    {F_CHARGES, "charges", FIELD_INT, .fallback = "1", .max = 10000,
     .help = "How often a `wand` or `staff` can be used."},
    {F_PORTAL, "portal", FIELD_REFERENCE, FIELD_TAKES_TILE, .refers_to = "room",
     .help = "Where `enter` takes a player."},
    {F_MONEY, "money", FIELD_INT, .max = MOST_MONEY,
     .help = "Makes it this much gold, which goes to the purse of whoever takes it."},
    {F_MONEY_SOURCE, "money_source", FIELD_WORD, FIELD_STATE, "\"treasure\"",
     .help = "What the ledger books its money to."},
    {F_BANK, "bank", FIELD_BOOL, .help = "Players can use the bank where it lies."},
    {F_CAPACITY, "capacity", FIELD_INT, .min = 1, .max = BILLION,
     .help = "Makes it a container that holds this much weight."},
    {F_LID, "lid", FIELD_WORD, FIELD_RESETS, .choices = door_state_names,
     .help = "Lets a container be closed, and says how a reset leaves it."},
    {F_LID_KEY, "lid_key", FIELD_REFERENCE, .refers_to = "item",
     .help = "What locks and unlocks the lid."},
    {F_PICKPROOF, "pickproof", FIELD_BOOL, .help = "The lid's lock cannot be picked."},
    COMBAT_ITEM_FIELDS,
    TAG_FIELD,
    {F_COUNT, "count", FIELD_INT, FIELD_STATE, .min = 1, .max = BILLION, .help = "How many."},
    {F_SLOT, "slot", FIELD_WORD, FIELD_STATE, .choices = slot_names, .help = "Where it is worn."},
    {F_STOCKED, "stocked", FIELD_BOOL, FIELD_STATE, .help = "A spawn put it in its holder."},
    {F_DECAY_AT, "decay_at", FIELD_TIMER, FIELD_STATE, .help = "When litter crumbles."},
    SOCIETY_ITEM_FIELDS,
};

static void check_item(Store *store, Template *item, Complaints *complaints)
{
    bool is_container = template_int(item, F_CAPACITY) > 0, has_lid = *template_text(item, F_LID);
    if (has_lid && !is_container)
        complain(complaints, true, "lid", "only a container has a lid; give it a \"capacity\"");
    if (*template_text(item, F_LID_KEY) && !has_lid)
        complain(complaints, true, "lid_key", "there is no \"lid\" for it to lock");
    if (is_container && value_as_bool(template_get(item, F_STACKS)))
        complain(complaints, true, "stacks", "containers cannot stack");
    Value slots = template_get(item, F_WEAR);
    for (size_t i = 0; i < value_count(slots); i++)
        if (choice_index(slot_names, value_as_text(value_at(slots, i))) < 0)
            complain(complaints, true, "wear", "there is no slot \"%s\"",
                     value_as_text(value_at(slots, i)));
    if (template_int(item, F_SIPS_MAX) &&
        template_int(item, F_SIPS) > template_int(item, F_SIPS_MAX))
        complain(complaints, true, "sips", "that is more than its \"sips_max\"");
    if (is_container && template_int(item, F_MONEY))
        complain(complaints, true, "money", "a container cannot be money; put some in it");
    check_bonuses(store, item, complaints);
    combat_check(store, item, complaints);
}

const Schema item_schema = {"item", SCHEMA_FIELDS(item_fields), .section = "items",
                            .check = check_item};

static const FieldSpec mob_fields[] = {
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, "\"a faded figure\"",
     .help = "As it stands in a sentence: `a one-legged gull`."},
    {F_KEYWORDS, "keywords", FIELD_WORDS,
     .help = "What players call it, besides the words of its name."},
    {F_PRESENCE, "presence", FIELD_PROSE,
     .help = "Its line in a room. Without one: `A one-legged gull is here.`"},
    {F_DESCRIPTION, "description", FIELD_PROSE, .help = "What a look at it shows."},
    {F_LEVEL, "level", FIELD_INT, .fallback = "1", .max = 1000, .help = "How able it is."},
    {F_GENDER, "gender", FIELD_WORD, .fallback = "\"neuter\"", .choices = gender_names,
     .help = "Whether it is called it, he or she."},
    {F_UNIQUE, "unique", FIELD_BOOL, .help = "No spawn makes another while one exists."},
    {F_BANK, "bank", FIELD_BOOL, .help = "Players can use the bank where it is."},
    {F_TRAINS, "trains", FIELD_WORDS, .help = "The ids of the skills that it trains, or `all`."},
    COMBAT_MOB_FIELDS,
    TAG_FIELD,
    SOCIETY_MOB_FIELDS,
    MOVER_FIELDS,
};

const Schema mob_schema = {"mob", SCHEMA_FIELDS(mob_fields), .section = "mobs",
                           .check = combat_check};

static const FieldSpec help_fields[] = {
    {F_KEYWORDS, "keywords", FIELD_WORDS, .help = "Words that find it, besides its id."},
    {F_DESCRIPTION, "description", FIELD_PROSE, FIELD_REQUIRED, .help = "What `help` shows."},
    {F_STAFF_ONLY, "staff_only", FIELD_BOOL, .help = "Players cannot read it."},
};

const Schema help_schema = {"help", SCHEMA_FIELDS(help_fields), .section = "help"};

#define VITAL_FIELDS(id, word, full)                                                               \
    {id, word, FIELD_INT, .fallback = (full), .max = BILLION, .help = "How much is left."},        \
    {                                                                                              \
        (id) + 1, word "_max", FIELD_INT, .fallback = (full), .min = 1, .max = BILLION,            \
                                          .help = "How much there can be."                         \
    }

#define COUNT_FIELD(id, word, start, most, words)                                                  \
    {                                                                                              \
        id, word, FIELD_INT, .fallback = (start), .max = (most), .help = (words)                   \
    }

static const FieldSpec character_fields[] = {
    PLAYER_FIELDS,
    ASKER_FIELDS,
    MOVER_FIELDS,
    {F_LEVEL, "level", FIELD_INT, .fallback = "1", .max = 1000, .help = "How able it is."},
    {F_PRETITLE, "pretitle", FIELD_TEXT, .help = "A title before the name."},
    {F_LAST_NAME, "last_name", FIELD_TEXT, .help = "A surname."},
    {F_TRUE_NAME, "true_name", FIELD_TEXT, .help = "The name it was born with."},
    {F_POSTTITLE, "posttitle", FIELD_TEXT, .help = "A title after the name, with its comma."},
    {F_RACE, "race", FIELD_WORD, .fallback = "\"human\"", .help = "Its people."},
    {F_SUBRACE, "subrace", FIELD_WORD, .help = "Its branch of them."},
    {F_GENDER, "gender", FIELD_WORD, .fallback = "\"neuter\"", .choices = gender_names,
     .help = "Whether it is called they, he or she."},
    {F_AGE, "age", FIELD_INT, .fallback = "20", .min = 1, .max = OLDEST, .help = "In years."},
    {F_PROFESSION, "profession", FIELD_WORD, .fallback = "\"adventurer\"", .help = "Its trade."},
    {F_DEITY, "deity", FIELD_WORD, .fallback = "\"none\"", .help = "Whom it worships."},
    {F_PATRON_MOON, "patron_moon", FIELD_WORD, .help = "The moon it was born under."},
    {F_DOMINANT_HAND, "dominant_hand", FIELD_WORD, .fallback = "\"right\"", .choices = hand_names,
     .help = "Its better hand."},
    {F_POSTURE, "posture", FIELD_WORD, .fallback = "\"standing\"", .choices = posture_names,
     .help = "Decides how fast it recovers."},
    COMBAT_CHARACTER_FIELDS,
    COMFORT_CHARACTER_FIELDS,
    WILD_CHARACTER_FIELDS,
    VITAL_FIELDS(F_VITALITY, "vitality", "100"),
    VITAL_FIELDS(F_ESSENCE, "essence", "100"),
    VITAL_FIELDS(F_STAMINA, "stamina", "200"),
    VITAL_FIELDS(F_WILLPOWER, "willpower", "100"),
    {F_DESCRIPTION, "description", FIELD_TEXT, .help = "How it looks, in its player's words."},
    COUNT_FIELD(F_EXPERIENCE, "experience", "0", MOST_MONEY, "All that it has absorbed."),
    COUNT_FIELD(F_EXPERIENCE_POOL, "experience_pool", "0", MOST_MONEY, "What it has yet to."),
    COUNT_FIELD(F_EXPERIENCE_TO_LEVEL, "experience_to_level", "500", MOST_MONEY,
                "The experience at which it gains a level."),
    COUNT_FIELD(F_FAME, "fame", "0", MOST_POINTS, "What it has to spend on honours."),
    COUNT_FIELD(F_FAME_LIFETIME, "fame_lifetime", "0", MOST_POINTS, "All that it has earned."),
    COUNT_FIELD(F_SKILL_POINTS, "skill_points", "5", MOST_POINTS, "For training."),
    COUNT_FIELD(F_ARCANA, "arcana", "5", MOST_POINTS, "For circles, and for recharging wands."),
    COUNT_FIELD(F_LESSONS, "lessons", "3", MOST_POINTS, "How many it can take now."),
    COUNT_FIELD(F_LESSONS_MAX, "lessons_max", "3", MOST_POINTS, "How many it can save up."),
    COUNT_FIELD(F_SAVINGS, "savings", "0", MOST_MONEY, "Its gold in the bank."),
    COUNT_FIELD(F_FULLNESS, "fullness", "120", FULL_BELLY, "Minutes until it is hungry."),
    COUNT_FIELD(F_HYDRATION, "hydration", "120", FULL_BELLY, "Minutes until it is thirsty."),
    COUNT_FIELD(F_LESSON_DUE, "lesson_due", "0", INT64_MAX, "The tick of its next lesson."),
    COUNT_FIELD(F_BIRTHDAY, "birthday", "0", INT64_MAX, "The tick at which it is a year older."),
    COUNT_FIELD(F_PRAYED, "prayed", "0", INT64_MAX, "The tick at which it may pray again."),
    {F_SKILLS, "skills", FIELD_ANY, .help = "From skills' ids to the ranks that it has trained."},
    {F_HONOURS, "honours", FIELD_WORDS, .help = "The ids of those that it has claimed."},
    {F_ENDOWED, "endowed", FIELD_WORDS, .help = "The circles and styles that its profession lent."},
    BONUSES_FIELD("What staff or rules have given it for good."),
    {F_AFFECTS, "affects", FIELD_WORDS, FIELD_UNSAVED, .help = "Those of its race and subrace."},
    {F_FIGURES, "figures", FIELD_ANY, FIELD_UNSAVED, .help = "What all its bonuses add up to."},
    {F_QUESTION, "question", FIELD_INT, FIELD_UNSAVED, .max = 100,
     .help = "Which question of the guided creation it has been asked."},
    {F_COLOUR, "colour", FIELD_WORD, .fallback = "\"auto\"", .choices = colour_choices,
     .help = "The colours to send, in place of what the client asks for."},
    {F_WIDTH, "width", FIELD_INT, .min = NARROWEST_WIDTH, .max = WIDEST_WIDTH,
     .help = "Where to wrap, in place of the client's width."},
    {F_SCREEN_READER, "screen_reader", FIELD_BOOL,
     .help = "Whether a screen reader is in use, in place of what the client says."},
    {F_RANK, "rank", FIELD_INT, FIELD_UNSAVED, .max = ROLE_ADMIN, .help = "Its account's Role."},
    {F_EXEMPT, "exempt", FIELD_BOOL, FIELD_UNSAVED, .help = "Its address is free of talk limits."},
    {F_REPLY_TO, "reply_to", FIELD_WORD, FIELD_UNSAVED, .help = "Who last told it something."},
    {F_PULSE_AT, "pulse_at", FIELD_TIMER, FIELD_UNSAVED, .help = "Its next pulse."},
    {F_TASK_PROMPT, "task_prompt", FIELD_TEXT, .help = "Its prompt while it is in an editor."},
    {F_LEAVE_AT, "leave_at", FIELD_TIMER, FIELD_UNSAVED, .help = "When it leaves, if link-dead."},
    SOCIETY_CHARACTER_FIELDS,
};

const Schema character_schema = {"character", SCHEMA_FIELDS(character_fields), .on_demand = true};
