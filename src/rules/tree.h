/* A rule file as a plain tree of tags, and the readers that make one. */
#ifndef RULES_TREE_H
#define RULES_TREE_H

#include "loam/base/faults.h"
#include "loam/base/file.h"

enum { LARGEST_RULE_FILE = 4 << 20, DEEPEST_TAGS = 64, MOST_ATTRIBUTES = 256 };

typedef struct {
    char *name, *text;
    bool wrong; /* The checker has reported it. */
} NodeAttribute;

typedef struct Node {
    char *name; /* "q:set" */
    int line;
    ARRAY(NodeAttribute) attributes;
    ARRAY(struct Node *) children;
    Buf text; /* What stands between its tags, from the first character that is not blank. */
    int text_line;
    /* Offsets in the file, from tree_read_whole: <from ...>inner ... tail</...>to */
    size_t from, inner, tail, to;
    struct Node *parent;
    const struct Tag *tag; /* Set by the checker, unless it is unknown or out of place. */
} Node;

/* Last among the children of `parent`, which may be NULL. */
Node *node_new(Node *parent, const char *name, int line);
void node_add_attribute(Node *node, const char *name, const char *text);
/* NULL if it is not written. */
NodeAttribute *node_attribute(const Node *node, const char *name);
/* Whether a tag of that name stands in it, at any depth. */
bool node_holds(const Node *node, const char *name);
/* Frees its children too. Accepts NULL. */
void node_free(Node *node);

/* Returns NULL after adding an error at `path`. */
Node *tree_read_xml(const char *path, const Buf *bytes, Faults *faults);
/* For editing: each run of comments is a node named COMMENT, whose text has their lines, trimmed.
 * NULL if it is no XML. */
Node *tree_read_whole(const Buf *bytes);

#define COMMENT "#"

static inline bool node_is_comment(const Node *node)
{
    return *node->name == *COMMENT;
}

/* Appends lines to a comment's, without the blanks at their ends. */
void node_add_comment(Node *comment, const char *lines);

/* It refuses what rules_read_file does. */
bool rules_list_folder(const char *folder, const char *path, FileNames *names, Buf *error);

#endif
