#include "tree.h"

Node *node_new(Node *parent, const char *name, int line)
{
    Node *node = mem_new(sizeof *node);
    *node = (Node){.name = mem_copy_text(name), .line = line, .parent = parent};
    if (parent)
        array_push(&parent->children, node);
    return node;
}

void node_add_attribute(Node *node, const char *name, const char *text)
{
    array_push(&node->attributes,
               (NodeAttribute){.name = mem_copy_text(name), .text = mem_copy_text(text)});
}

void node_add_comment(Node *comment, const char *lines)
{
    while (*(lines += strspn(lines, " \t\r\n"))) {
        size_t length = strcspn(lines, "\n"), kept = length;
        while (strchr(" \t\r", lines[kept - 1]))
            kept--;
        buf_format(&comment->text, "%s%.*s", comment->text.length ? "\n" : "", (int)kept, lines);
        lines += length;
    }
}

NodeAttribute *node_attribute(const Node *node, const char *name)
{
    array_each (attribute, &node->attributes)
        if (strcmp(attribute->name, name) == 0)
            return attribute;
    return NULL;
}

bool node_holds(const Node *node, const char *name)
{
    array_each (child, &node->children)
        if (strcasecmp((*child)->name, name) == 0 || node_holds(*child, name))
            return true;
    return false;
}

void node_free(Node *node)
{
    if (!node)
        return;
    array_each (attribute, &node->attributes) {
        free(attribute->name);
        free(attribute->text);
    }
    array_each (child, &node->children)
        node_free(*child);
    array_free(&node->attributes);
    array_free(&node->children);
    buf_free(&node->text);
    free(node->name);
    free(node);
}
