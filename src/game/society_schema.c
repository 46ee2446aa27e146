/* The schemas of languages, socials, channels, achievements and boards. */
#include "society_parts.h"

static const FieldSpec language_fields[] = {
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, .help = "As in `Ana says in Elvish`."},
    {F_DESCRIPTION, "description", FIELD_PROSE, .help = "What `languages` says of it."},
    {F_UNIVERSAL, "universal", FIELD_BOOL, .help = "Everyone knows it."},
    {F_SECRET, "secret", FIELD_BOOL, .help = "It can be studied only with a teacher."},
    {F_SYLLABLES, "syllables", FIELD_WORDS, .help = "How it sounds to those who do not know it."},
    {F_TUITION, "tuition", FIELD_INT, .fallback = "20", .max = INT32_MAX,
     .help = "The gold that a mob asks for each session of study."},
};

const Schema language_schema = {"language", SCHEMA_FIELDS(language_fields), .section = "languages"};

static const FieldSpec social_fields[] = {
    {F_ALONE, "alone", FIELD_TEXT,
     .help = "With no target: `$actor $(scratch|scratches) $their head.`"},
    {F_AT_OTHER, "at_other", FIELD_TEXT, .help = "At another: `$actor $(pat) $target's hand.`"},
    {F_AT_SELF, "at_self", FIELD_TEXT, .help = "At oneself: `$actor $(hug) $self.`"},
};

static void check_social(Store *store, Template *social, Complaints *complaints)
{
    (void)store;
    for (const FieldSpec *field = social_fields; field < social_fields + COUNT_OF(social_fields);
         field++) {
        const char *fault =
            talk_format_fault(template_text(social, field->id), field->id == F_AT_OTHER);
        if (fault)
            complain(complaints, true, field->name,
                     "\"%.*s\" means nothing; use $actor, $their, $them, $self, $(verb), "
                     "$(have|has) and, in at_other, $target",
                     (int)strcspn(fault, " "), fault);
    }
}

const Schema social_schema = {"social", SCHEMA_FIELDS(social_fields), .section = "socials",
                              .check = check_social};

static const char *const tints[] = {"cyan", "green", "yellow", "magenta",
                                    "blue", "red",   "white",  NULL};

#define ROLE_FIELDS(heard, written)                                                                \
    {F_HEARD_BY,     "read_by", FIELD_WORD, .fallback = "\"player\"", .choices = role_names,       \
     .help = (heard)},                                                                             \
    {                                                                                              \
        F_WRITTEN_BY, "written_by", FIELD_WORD, .fallback = "\"player\"", .choices = role_names,   \
                                                .help = (written)                                  \
    }

static const FieldSpec channel_fields[] = {
    {F_DESCRIPTION, "description", FIELD_PROSE, FIELD_REQUIRED, .help = "What it is for."},
    {F_KEYWORDS, "keywords", FIELD_WORDS, .help = "Other words that speak on it, besides its id."},
    {F_TINT, "tint", FIELD_WORD, .fallback = "\"cyan\"", .choices = tints,
     .help = "The colour of its name."},
    ROLE_FIELDS("The lowest role that hears it.", "The lowest role that speaks on it."),
    {F_LEVEL, "level", FIELD_INT, .fallback = "1", .max = 1000,
     .help = "The lowest level that speaks on it."},
};

const Schema channel_schema = {"channel", SCHEMA_FIELDS(channel_fields), .section = "channels"};

static const FieldSpec achievement_fields[] = {
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, .help = "Its title."},
    {F_DESCRIPTION, "description", FIELD_PROSE, FIELD_REQUIRED, .help = "How it is earned."},
    {F_GATES, "gates", FIELD_LIST, FIELD_REQUIRED, .members = &gate_schema,
     .help = "It is earned by passing them all."},
    {F_REWARD, "reward", FIELD_TEXT, .help = "What it gives, written as for a quest."},
    {F_SECRET, "secret", FIELD_BOOL, .help = "It is not listed until it is earned."},
};

const Schema achievement_schema = {"achievement", SCHEMA_FIELDS(achievement_fields),
                                   .section = "achievements", .checks_others = true,
                                   .check = quest_check_reward};

static const FieldSpec board_fields[] = {
    {F_DESCRIPTION, "description", FIELD_PROSE, FIELD_REQUIRED, .help = "What it is for."},
    {F_UNIVERSAL, "universal", FIELD_BOOL,
     .help = "It can be used anywhere. Otherwise only beside an item that names it."},
    ROLE_FIELDS("The lowest role that reads it.", "The lowest role that posts on it."),
};

const Schema board_schema = {"board", SCHEMA_FIELDS(board_fields), .section = "boards"};

// clang-format off
#define PAPER_FIELDS                                                                               \
    {F_AUTHOR, "author", FIELD_TEXT, .help = "The name of who wrote it."},                         \
    {F_ACCOUNT, "account", FIELD_INT, .max = INT64_MAX, .help = "The author's account."},          \
    {F_WRITTEN_AT, "written_at", FIELD_INT, .max = INT64_MAX, .help = "In Unix time."},            \
    {F_SUBJECT, "subject", FIELD_TEXT, .help = "What it is about."},                               \
    {F_BODY, "body", FIELD_PROSE, .help = "What it says."}
// clang-format on

static const FieldSpec letter_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "The name of whom it was addressed to."},
    {F_RECIPIENT, "recipient", FIELD_INT, .max = INT64_MAX, .help = "That character's id."},
    PAPER_FIELDS,
};

const Schema letter_schema = {"letter", SCHEMA_FIELDS(letter_fields), .on_demand = true};

static const FieldSpec post_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "BOARD/NUMBER"},
    {F_SHELF, "shelf", FIELD_INT, .max = INT64_MAX, .help = "The id of its board's postings."},
    PAPER_FIELDS,
};

const Schema post_schema = {"post", SCHEMA_FIELDS(post_fields), .on_demand = true};

static const FieldSpec blocks_fields[] = {
    {F_TAG, "tag", FIELD_TEXT, FIELD_STATE, .help = "blocks/ACCOUNT"},
    {F_BLOCKS, "blocks", FIELD_ANY, FIELD_STATE, .help = "{people: {name: account}, off: {class}}"},
};

const Schema blocks_schema = {"blocks", SCHEMA_FIELDS(blocks_fields), .lasting = true};

static const FieldSpec history_fields[] = {
    {F_TAG, "tag", FIELD_TEXT, FIELD_STATE, .help = "history/CHANNEL"},
    {F_RECENT_TALK, "recent_talk", FIELD_ANY, FIELD_STATE | FIELD_UNSAVED,
     .help = "Its last lines."},
};

const Schema history_schema = {"history", SCHEMA_FIELDS(history_fields)};

static const FieldSpec postings_fields[] = {
    {F_TAG, "tag", FIELD_TEXT, FIELD_STATE, .help = "postings/BOARD"},
    {F_LAST_POST, "last_post", FIELD_INT, FIELD_STATE, .max = INT64_MAX, .help = "Its number."},
};

const Schema postings_schema = {"postings", SCHEMA_FIELDS(postings_fields), .lasting = true};
