/* Areas' rules that change while the game runs: their text, the spelling that builders type, and
 * putting new rules in the place of old. An area is named by its id. */
#ifndef LOAM_RULES_REVISE_H
#define LOAM_RULES_REVISE_H

#include "loam/base/json.h"
#include "loam/rules.h"

/* What this asks of the game. Each call gets the host's context. */
typedef struct {
    /* Undoes the host's `offer`. */
    void (*withdraw)(void *context, const RuleCommand *command);
    /* Whether the player is to hear at once that a rule of this area has failed. */
    bool (*minds)(void *context, const Object *player, const Template *area);
} RuleStaff;

void rules_open_to_builders(Rules *rules, RuleStaff staff);

/* ---- The text of a file ---- */

/* The areas that have rules, in the order of their files; NULL past the last. */
const Template *rules_area_at(const Rules *rules, size_t index);
/* Appends the name that the area's file has, or would get. */
void rules_add_file_name(Buf *out, const Rules *rules, const char *area);
/* Appends the file's bytes, or nothing if it has none. */
void rules_add_text(Buf *out, const Rules *rules, const char *area);
/* Appends the area that a file is for. False after adding an error. It touches no store. */
bool rules_add_area_of_file(Buf *out, const char *path, const Buf *text, Faults *faults);

/* ---- The builders' spelling, which has a line for each tag ---- */

/* Some of a file's outermost tags, with the comments above them. With both NULL: all. */
typedef struct {
    const Template *owner; /* The triggers and brains that name it. */
    const char *name;      /* Or those whose name= or tag is this, or whose owner is this "*". */
} RuleChoice;

void rules_add_spelling(Buf *out, const Rules *rules, const char *area, RuleChoice choice);
/* The first line of each outermost tag. */
void rules_add_headings(Buf *out, const Rules *rules, const char *area);
/* Of a step's "before" or "after". */
void rules_add_spelling_of_part(Buf *out, const Rules *rules, const char *part);
/* Of the tag that begins on that line of a file. False if none does. */
bool rules_add_spelling_of_line(Buf *out, const Rules *rules, const Buf *text, int line);

/* What typed rules make of a file. Empty when zeroed. */
typedef struct {
    json_t *steps;
    ARRAY(int) typed_lines; /* For each line of the new file, the line that was typed, or 0. */
    int faulty_line;        /* Of what was typed, if it cannot be read; */
    Buf fault;              /* and why. */
} RuleRewriting;

/* Finds the steps that put what was typed in the place of the chosen rules, and leave every other
 * byte alone. Each rule that they change is signed for the builder, unless that is NULL. */
bool rules_rewrite(RuleRewriting *rewriting, const Rules *rules, const char *area,
                   RuleChoice choice, const char *typed, const char *builder);
void rule_rewriting_free(RuleRewriting *rewriting);

/* A step is shaped as in area/patch.h, and replaces one outermost tag:
 *
 *     {"area": "inn", "path": ["rules", "on enter mob=keeper"], "before": "\n  <q:on ...",
 *      "after": "\n  <q:on ...", "next": [its offset, the text that follows it]} */
bool rule_step_is(const json_t *step);
/* An empty text is no file. False if the step's "before" is not in it. It touches no store. */
bool rule_step_apply(Buf *text, const json_t *step);

/* ---- Replacing. Each needs a transaction, takes effect at once, and is undone with that. ---- */

/* Takes an area's rules out of the game, with their quests, if it has any. */
void rules_remove(Rules *rules, const char *area);

typedef struct {
    const char *path, *text;
} RuleText;

typedef struct {
    const RuleText *added; /* For areas that have no rules, or whose rules were just removed. */
    size_t count;
    const Templates *changed; /* Rules that name these, or anything that is gone, are read anew. */
    const char *builder;      /* What this one has signed must name nothing out of its reach. */
} RuleRevision;

/* Checks and compiles, and drops the waits of rules that are gone. After false, roll back. */
bool rules_revise(Rules *rules, RuleRevision revision, Faults *faults);
/* After a rollback, brings back the rules that held. Each commit does so too. */
void rules_follow_store(Rules *rules);

/* Appends a line for each place where rules name it, up to `most`, and returns their count. */
size_t rules_add_uses(Buf *out, const Rules *rules, const Template *template, size_t most);

/* ---- Builders ---- */

bool area_has_builder(const Template *area, const char *name);
/* False where a confined command does nothing. */
bool rules_command_reaches(const Rules *rules, const RuleCommand *command, const Object *player);
/* Who has signed the rule that is running, or NULL. */
const char *rule_builder(const RuleCall *call);
/* Shows a player the runs of an area's rules, or of those whose `self` has this template, for as
 * long as they are in the game. NULL ends that. */
void rules_trace(Rules *rules, const Object *player, const Template *subject);

#endif
