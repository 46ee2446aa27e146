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

/* It refuses what rules_read_file does. */
bool rules_list_folder(const char *folder, const char *path, FileNames *names, Buf *error);

#endif
