/* From a tree to rules: the checker, and what the readers of both kinds of world share. */
#ifndef RULES_READING_H
#define RULES_READING_H

#include "rules.h"

#include "loam/base/text.h"

enum { LONGEST_NAME = 64, MOST_PARTS = 1000 /* An entity's fields, or a brain's states. */ };

typedef struct {
    int line;
    size_t order;
    bool is_error;
    char *text;
} Finding;

/* One file, while it is read. */
typedef struct {
    Rules *rules;
    RuleFile *source;
    const char *path;
    unsigned world; /* IN_REALM or IN_AREAS. */
    Node *root;
    ARRAY(Finding) findings;
    size_t errors;
    Breed *hero;         /* A rule world's, once it is known. */
    bool map_unread;     /* So the names of zones cannot be judged. */
    const char *builder; /* Who is saving it, if they are held to their own areas. */
} Reading;

/* Any of an area's outermost tags may have this attribute. */
#define BUILDER "builder"

typedef struct {
    const char *path;
    Buf bytes;
} AreaText;

/* In a transaction: adds a source for each, and leaves rules_index to the caller. */
bool rules_read_texts(Rules *rules, const AreaText *texts, size_t count, const char *builder,
                      Faults *faults);

/* ---- reading.c ---- */

/* Reads the file into `root`, and adds a source for it. False after adding an error. */
bool reading_open(Reading *reading, Rules *rules, const char *path, unsigned world, Faults *faults);
/* The two halves of that. */
bool reading_load(const char *path, Buf *bytes, Faults *faults);
bool reading_open_text(Reading *reading, Rules *rules, const char *path, const Buf *bytes,
                       unsigned world, Faults *faults);
/* Adds what was found, by line, and frees the tree. False if there was an error. */
bool reading_close(Reading *reading, Faults *faults);

PRINTF_LIKE(4, 5)
void reading_note(Reading *reading, const Node *node, bool is_error, const char *format, ...);
#define reading_error(reading, node, ...) reading_note(reading, node, true, __VA_ARGS__)
#define reading_warning(reading, node, ...) reading_note(reading, node, false, __VA_ARGS__)
/* `there is no WHAT "typed". Did you mean...` */
void reading_unknown(Reading *reading, const Node *node, bool is_error, const char *what,
                     const Suggestion *suggestion);
/* Past this, faults are only counted, and nothing is spent on suggestions. */
bool reading_is_full(const Reading *reading);

/* False, after an error, if the file has that name already. `node` may be NULL. */
bool reading_declare(Reading *reading, const Node *node, NameSort sort, const char *text,
                     void *thing);
void reading_offer_names(const Reading *reading, const RuleFile *source, NameSort sort,
                         Suggestion *suggestion);
/* What the name means in an area's rules, by a capital of `takes`; or NULL. */
const Template *area_template_named(const World *world, const Template *area, char letter,
                                    const char *name);
/* Whether the tag makes or changes what it names by that capital. In reach.c. */
bool tag_acts_on(const Tag *tag, char letter);
/* Whether there is something of that name, by a capital of `takes`. */
bool reading_knows(Reading *reading, char letter, const char *name);
/* The same, and if not, it says so. */
bool reading_expect(Reading *reading, const Node *node, bool is_error, char letter,
                    const char *name);
/* Notes that an area's rules name it, if it is not NULL; and whether they would act on it. */
void reading_mention(Reading *reading, const Node *node, const Template *template, bool acts);
/* What a q:spawn makes; NULL after an error. */
const Breed *reading_spawned_breed(Reading *reading, const Node *spawn);
/* A template of an area, by the name of its kind; NULL after an error. */
Template *reading_template(Reading *reading, const Node *node, const char *kind, const char *name);

/* ---- tags*.c and check.c ---- */

extern const Tag rules_common_tags[], rules_realm_tags[], rules_realm_statements[],
    rules_goods_statements[], rules_npc_tags[], rules_area_tags[];

extern const char *const rules_senders[];

#define DURATION_OF(least) ATTRIBUTE_DURATION, .min = (least)
#define INT_FROM(least, most) ATTRIBUTE_INT, .min = (least), .max = (most)
#define NAME_ATTRIBUTE(text)                                                                       \
    {                                                                                              \
        "name", ATTRIBUTE_IDENT, .flags = ATTRIBUTE_REQUIRED, .help = (text)                       \
    }

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be bracketed
#define attributes_each(attribute, tag)                                                            \
    for (const Attribute *attribute = (tag)->attributes; attribute->name; attribute++)
/* Over the children that the checker knew, and that have this name. */
#define nodes_each(child, parent, tag_name)                                                        \
    for (Node * child, **child##_at = NULL; (child = node_next(parent, tag_name, &child##_at));)
// NOLINTEND(bugprone-macro-parentheses)

Node *node_next(const Node *parent, const char *name, Node ***at);
/* The first child that has this name, or NULL. */
Node *node_child(const Node *parent, const char *name);

/* Holds the tree to the tables of tags: names, places, and attributes that need no compiler. */
void check_tree(Reading *reading, const char *root_name);
const Attribute *tag_attribute(const Tag *tag, const char *name);
/* NULL if an area's rules have no such tag; then `nearest`, if given, may get a likely one. */
const Tag *area_tag_named(const Rules *rules, const char *name, const char **nearest);
/* Who has signed the outermost tag that it is in, or NULL. */
const char *node_builder(const Node *node);
bool tag_is_statement(const Tag *tag);
bool node_is_statement(const Node *node);
bool name_is_ident(const char *text);

/* After the checker. Each gives what is written or else the default: NULL or 0 if there is none,
 * or if it is wrong. */
const char *node_text(const Node *node, const char *name);
/* As a statement gets one from ATTRIBUTE_INT on. */
Value node_value(const Node *node, const char *name);
Rate node_rate(const Node *node, const char *name);
void node_range(const Node *node, const char *name, int64_t *least, int64_t *most);

static inline int64_t node_int(const Node *node, const char *name)
{
    return node_value(node, name).integer;
}

/* Moves past the next item of a list with commas, which it returns trimmed. False at the end. */
bool list_next(const char **list, Buf *item);

/* ---- The compiler ---- */

typedef struct {
    /* With commas between. "self|it" is one that has two names. */
    const char *params;
    size_t entities; /* So many of the first are sure to be entities, */
    const Breed *it; /* and `it` is of this breed, if that is known. */
    const char *name;
    unsigned flags;
    const char *guard; /* A condition without which the block passes, and ends at once. */
} Scope;

/* With its parameters counted, and no instructions yet. */
Code *compile_declare(Reading *reading, const Node *node, Scope scope);
/* The statements among the node's children. */
void compile_block_into(Reading *reading, Code *code, const Node *node, Scope scope);
Code *compile_block(Reading *reading, const Node *node, Scope scope);
/* Code that returns what `text` gives. NULL if that is NULL. */
Code *compile_text(Reading *reading, const Node *node, const char *attribute, const char *text,
                   AttributeType type, Scope scope);
/* The same for one of the tag's own attributes. */
Code *compile_attribute(Reading *reading, const Node *node, const char *attribute, Scope scope);
/* Whether a `value` needs no rule to run; if so, the rules keep it. One that is wrong does. */
bool compile_constant(Rules *rules, const char *text, Value *value);

/* ---- declare.c: what both kinds of world have, in the order to call them ---- */

/* Variables, functions and quests get their names. */
void declare_names(Reading *reading, const Node *parent);
/* Commands, and the blocks of all those, are compiled. */
void declare_blocks(Reading *reading, const Node *parent);
/* NULL, after an error, if the name is taken. */
RuleCommand *declare_command(Reading *reading, const Node *node, const char *name,
                             const char *params);
/* Gives a breed's field its first value, in the template if it is constant. */
void declare_first_value(Reading *reading, const Node *node, Breed *breed, const Property *member,
                         const char *text);
/* After the commands. It is in npc_read.c. */
void declare_npcs(Reading *reading, const Node *parent);
const Brain *declare_brain(Reading *reading, const Node *node, const Breed *breed);

#endif
