/* The builders' spelling of rules: a line for each tag, and `end` after what it holds.
 *
 *     on enter mob=keeper
 *       say Welcome, {actor}.
 *     end
 *
 * A value runs to the next NAME=. The first one's name may be left out. */
#ifndef RULES_SPELLING_H
#define RULES_SPELLING_H

#include "reading.h"

/* A tree with comments, under a q:rules. NULL after saying what is wrong, and on which line. */
Node *tree_read_spelling(const Rules *rules, const char *text, int *line, Buf *fault);

/* Appends a tag's own line, with no newline. */
void spell_heading(Buf *out, const Rules *rules, const Node *node);
/* Appends all its lines. At a depth below 0, none is indented. */
void spell_node(Buf *out, const Rules *rules, const Node *node, int depth);

/* ---- choice.c and step.c ---- */

/* For each child of a file's root, whether it is chosen. */
bool *choice_new_marks(const Rules *rules, const char *area_id, const Node *root,
                       RuleChoice choice);
/* A typed trigger or brain that names no owner is the chosen one's. */
void choice_fill_in(Node *typed, RuleChoice choice);
/* Appends the text that stands for no file. */
void rules_add_empty_file(Buf *text, const char *area);

#endif
