#include "loam/game/combat_fields.h"
#include "loam/game/fields.h"
#include "loam/game/society.h"

enum { BILLION = 1000000000 };

const char *const role_names[] = {"player", "builder", "admin", NULL};
const char *const posture_names[] = {"standing", "sitting", "resting", NULL};
const char *const colour_choices[] = {"auto", "off", "16", "256", "true", NULL};

static const char *const genders[] = {"neuter", "male", "female", NULL};
static const char *const hands[] = {"right", "left", NULL};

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
     .help = "What it takes of a container's capacity."},
    {F_CAPACITY, "capacity", FIELD_INT, .min = 1, .max = BILLION,
     .help = "Makes it a container that holds this much weight."},
    {F_LID, "lid", FIELD_WORD, FIELD_RESETS, .choices = door_state_names,
     .help = "Lets a container be closed, and says how a reset leaves it."},
    {F_LID_KEY, "lid_key", FIELD_REFERENCE, .refers_to = "item",
     .help = "What locks and unlocks the lid."},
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
    (void)store;
    bool is_container = template_int(item, F_CAPACITY) > 0, has_lid = *template_text(item, F_LID);
    if (has_lid && !is_container)
        complain(complaints, true, "lid", "only a container has a lid; give it a \"capacity\"");
    if (*template_text(item, F_LID_KEY) && !has_lid)
        complain(complaints, true, "lid_key", "there is no \"lid\" for it to lock");
    if (is_container && value_as_bool(template_get(item, F_STACKS)))
        complain(complaints, true, "stacks", "containers cannot stack");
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
    {F_GENDER, "gender", FIELD_WORD, .fallback = "\"neuter\"", .choices = genders,
     .help = "Whether it is called it, he or she."},
    COMBAT_MOB_FIELDS,
    TAG_FIELD,
    SOCIETY_MOB_FIELDS,
    MOVER_FIELDS,
};

const Schema mob_schema = {"mob", SCHEMA_FIELDS(mob_fields), .section = "mobs"};

static const FieldSpec help_fields[] = {
    {F_KEYWORDS, "keywords", FIELD_WORDS, .help = "Words that find it, besides its id."},
    {F_DESCRIPTION, "description", FIELD_PROSE, FIELD_REQUIRED, .help = "What `help` shows."},
};

const Schema help_schema = {"help", SCHEMA_FIELDS(help_fields), .section = "help"};

#define VITAL_FIELDS(id, word, full)                                                               \
    {id, word, FIELD_INT, .fallback = (full), .max = BILLION, .help = "How much is left."},        \
    {                                                                                              \
        (id) + 1, word "_max", FIELD_INT, .fallback = (full), .min = 1, .max = BILLION,            \
                                          .help = "How much there can be."                         \
    }

static const FieldSpec character_fields[] = {
    PLAYER_FIELDS,
    MOVER_FIELDS,
    {F_LEVEL, "level", FIELD_INT, .fallback = "1", .max = 1000, .help = "How able it is."},
    {F_PRETITLE, "pretitle", FIELD_TEXT, .help = "A title before the name."},
    {F_LAST_NAME, "last_name", FIELD_TEXT, .help = "A surname."},
    {F_TRUE_NAME, "true_name", FIELD_TEXT, .help = "The name it was born with."},
    {F_POSTTITLE, "posttitle", FIELD_TEXT, .help = "A title after the name, with its comma."},
    {F_RACE, "race", FIELD_WORD, .fallback = "\"human\"", .help = "Its people."},
    {F_SUBRACE, "subrace", FIELD_WORD, .help = "Its branch of them."},
    {F_GENDER, "gender", FIELD_WORD, .fallback = "\"neuter\"", .choices = genders,
     .help = "Whether it is called they, he or she."},
    {F_AGE, "age", FIELD_INT, .fallback = "20", .min = 1, .max = 100000, .help = "In years."},
    {F_PROFESSION, "profession", FIELD_WORD, .fallback = "\"adventurer\"", .help = "Its trade."},
    {F_DEITY, "deity", FIELD_WORD, .help = "Whom it worships."},
    {F_PATRON_MOON, "patron_moon", FIELD_WORD, .help = "The moon it was born under."},
    {F_DOMINANT_HAND, "dominant_hand", FIELD_WORD, .fallback = "\"right\"", .choices = hands,
     .help = "Its better hand."},
    {F_POSTURE, "posture", FIELD_WORD, .fallback = "\"standing\"", .choices = posture_names,
     .help = "Decides how fast it recovers."},
    COMBAT_CHARACTER_FIELDS,
    VITAL_FIELDS(F_VITALITY, "vitality", "100"),
    VITAL_FIELDS(F_ESSENCE, "essence", "100"),
    VITAL_FIELDS(F_STAMINA, "stamina", "200"),
    VITAL_FIELDS(F_WILLPOWER, "willpower", "100"),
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
    {F_LEAVE_AT, "leave_at", FIELD_TIMER, FIELD_UNSAVED, .help = "When it leaves, if link-dead."},
    SOCIETY_CHARACTER_FIELDS,
};

const Schema character_schema = {"character", SCHEMA_FIELDS(character_fields), .on_demand = true};
