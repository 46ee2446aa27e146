/* The tables of the rule language, and what a function or a statement that is written in C may
 * use. One row gives the checker, the compiler and the reference manual all that they know. */
#ifndef LOAM_RULES_VERBS_H
#define LOAM_RULES_VERBS_H

#include "loam/rules/fields.h"

typedef struct Machine Machine;
typedef struct Rules Rules;
typedef struct RuleFile RuleFile;

typedef struct {
    Machine *machine;
    World *world;
    void *context; /* The host's: in a world of areas, the Game. */
    RuleFile *source;
    Template *area; /* That of the rule's file. */
    Value *args;    /* In the order of the row. Null where none was given. */
    size_t count;   /* A function's. */
    uint32_t given; /* A statement's: a bit for each attribute that is written or has a default. */
    Value result;
} RuleCall;

/* False stops the rule, after rule_fail or rule_refuse. All that it did is then undone. */
typedef bool RuleNative(RuleCall *call);

/* The kinds of world, for the `only` of a row. */
enum { IN_ANY_WORLD = 0, IN_REALM = 1, IN_AREAS = 2 };

/* `takes` has a letter for each parameter, with "|" before those that may be left out and "*"
 * after one that repeats. The machine checks and converts the arguments by it:
 *
 *     v anything   n a number   i a whole number   t a text   l a list   r a record
 *     e an entity that is in the world   o an entity, or else null
 *
 * A capital is anything too, but where it is a written text, the checker looks it up:
 *
 *     Z a zone or room   K a kind   E an entity's name or a mob   I an item   C a currency
 *     Q a quest   D a direction   T any room, item or mob   A an affect   S a spell
 */
typedef struct {
    const char *name, *params, *takes;
    RuleNative *run;
    const char *help;
    enum { GIVES_ANY, GIVES_ENTITY, GIVES_ENTITIES } gives;
    unsigned only;
    bool draws;       /* From the world's random source. */
    bool sees_fields; /* It reads an author's fields from the store. */
} RuleFunction;

typedef enum {
    /* Worked out when the rule runs. */
    ATTRIBUTE_EXPR,
    ATTRIBUTE_VALUE,
    ATTRIBUTE_TEXT,
    ATTRIBUTE_MARKUP, /* A text in which what is filled in is escaped, and an entity is its name. */
    ATTRIBUTE_LINE,   /* A text in which an entity is "#ID". */
    ATTRIBUTE_NAME,   /* A name of the sort that `takes` gives, or an expression. */
    /* Settled when it is read. A statement gets a text, but for those from ATTRIBUTE_INT on. */
    ATTRIBUTE_PLAIN,
    ATTRIBUTE_IDENT,
    ATTRIBUTE_NAMES,
    ATTRIBUTE_RATE,
    ATTRIBUTE_RANGE,
    ATTRIBUTE_INT,
    ATTRIBUTE_BOOL,
    ATTRIBUTE_FRACTION,
    ATTRIBUTE_DURATION, /* In milliseconds. */
    ATTRIBUTE_ENUM,     /* The index among `choices`. */
} AttributeType;

enum {
    ATTRIBUTE_REQUIRED = 1 << 0,
    ATTRIBUTE_EITHER = 1 << 1,   /* Exactly one of the tag's that have this flag is written. */
    ATTRIBUTE_IN_BLOCK = 1 << 2, /* It has a meaning only where the tag is a statement. */
    ATTRIBUTE_RESULT = 1 << 3,   /* It names a variable, which gets the call's result. */
    ATTRIBUTE_UNSAID = 1 << 4,   /* Its default is no expression, and counts as not given. */
};

typedef struct {
    const char *name;
    AttributeType type;
    char takes; /* A letter, as for a function; or 0. */
    unsigned flags;
    const char *fallback, *help;
    const char *const *choices; /* Ends with NULL. */
    int64_t min, max;           /* Of an int. A duration has only the first. */
} Attribute;

enum {
    TAG_STATEMENT = 1 << 0, /* It may stand in a block. So may any that has no `inside`. */
    TAG_BLOCK = 1 << 1,     /* It holds statements. */
    TAG_OPEN = 1 << 2,      /* Its other attributes are fields. */
    TAG_PROSE = 1 << 3,     /* It holds text. */
    TAG_ONCE = 1 << 4,      /* Its parent holds at most one. */
};

enum { MOST_TAG_ATTRIBUTES = 18 };

typedef struct Tag {
    const char *name, *help;
    RuleNative *run;
    Attribute attributes[MOST_TAG_ATTRIBUTES]; /* Ends with one that has no name. */
    const char *inside;                        /* Names of tags, with spaces between. */
    unsigned flags, only;
} Tag;

/* Both before any rule is read. A table ends with a row that has no name, and must last. */
void rules_add_statements(Rules *rules, const Tag *tags);
void rules_add_functions(Rules *rules, const char *title, const RuleFunction *functions);

/* Each returns false. A failure is the rule's fault, and is reported with its line; a refusal is
 * the world's answer, and goes to whoever asked. */
PRINTF_LIKE(2, 3) bool rule_fail(RuleCall *call, const char *format, ...);
PRINTF_LIKE(2, 3) bool rule_refuse(RuleCall *call, const char *format, ...);
/* For a refusal that a lower floor words. */
Buf *rule_why(RuleCall *call);
/* For work that grows with the world. A unit is about one simple instruction. */
bool rule_pay(RuleCall *call, size_t fuel);

/* The value must last as long as the transaction. */
static inline bool rule_gives(RuleCall *call, Value result)
{
    call->result = result;
    return true;
}

/* Takes the value. */
bool rule_gives_new(RuleCall *call, Value result);
bool rule_gives_text(RuleCall *call, const char *text);
bool rule_gives_objects(RuleCall *call, const Objects *objects);

static inline bool rule_given(const RuleCall *call, size_t attribute)
{
    return call->given >> attribute & 1;
}

/* The entity, which may be gone by now, or the one with that id; otherwise NULL. */
Object *rule_entity(RuleCall *call, Value value);
/* The room of an entity, or the one with that name or num; otherwise NULL. */
Object *rule_room(RuleCall *call, Value value);
/* The rule's `self`, unless it has none or that is gone. */
Object *rule_self(RuleCall *call);
/* The room of the rule's `self` or, if that is gone, where it was. May be NULL. */
Object *rule_here(RuleCall *call);

/* Reads a file that a world names. A path that leads out of its folder, by any means, is refused.
 */
bool rules_read_file(const char *folder, const char *path, Buf *bytes, Buf *error);

#endif
