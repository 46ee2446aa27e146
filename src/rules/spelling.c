#include "spelling.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

static const char escaped[] = "\"\\\n\r\t", escapes[] = "\"\\nrt";

static bool is_branch(const Node *node)
{
    return text_equal(node->name, "q:else") || text_equal(node->name, "q:elseif");
}

static bool needs_end(const Tag *tag)
{
    static const char *const holders[] = {"q:brain",    "q:npc",       "q:agent",
                                          "q:fallback", "q:knowledge", NULL};
    return tag->flags & TAG_BLOCK || choice_index(holders, tag->name) >= 0;
}

/* The attribute whose name may be left out; NULL if the tag has none. */
static const char *main_attribute(const Tag *tag)
{
    attributes_each (attribute, tag)
        if (attribute->flags & ATTRIBUTE_REQUIRED)
            return attribute->name;
    return tag->attributes[0].name;
}

/* ---- Values ---- */

/* The length of the name, if this begins with NAME=. */
static size_t name_length(const char *at)
{
    size_t length = strspn(at, LETTERS);
    return at[length] == '=' && at[length + 1] != '=' ? length : 0;
}

static const char *past_blanks(const char *at)
{
    return at + strspn(at, " ");
}

/* NULL unless the whole value is in quotes. */
static const char *read_quoted(const char *at, Buf *value)
{
    for (at++; *at && *at != '"'; at++) {
        const char *escape = *at == '\\' && at[1] ? strchr(escapes, at[1]) : NULL;
        buf_add_char(value, escape ? escaped[escape - escapes] : *at);
        at += escape != NULL;
    }
    const char *next = *at ? past_blanks(at + 1) : NULL;
    return next && (!*next || (next > at + 1 && name_length(next))) ? next : NULL;
}

/* Returns where the next NAME= begins, or the end. */
static const char *read_value(const char *start, Buf *value)
{
    buf_clear(value);
    const char *at = *start == '"' ? read_quoted(start, value) : NULL;
    if (at)
        return at;
    int braces = 0;
    bool in_text = false;
    for (at = start; *at && (braces || at == start || at[-1] != ' ' || !name_length(at)); at++) {
        if (in_text && *at == '\\' && at[1])
            at++;
        else if (braces && *at == '\'')
            in_text = !in_text;
        else if (!in_text)
            braces += *at == '{' ? 1 : *at == '}' && braces ? -1 : 0;
    }
    size_t length = (size_t)(at - start);
    while (length > 0 && start[length - 1] == ' ')
        length--;
    buf_clear(value);
    buf_add_bytes(value, start, length);
    return at;
}

static void spell_value(Buf *out, const char *text)
{
    Buf read = {0};
    char *followed = mem_format("%s next=", text);
    read_value(followed, &read);
    bool is_plain = *text && !strchr(" =\"", *text) && !name_length(text) &&
                    !strpbrk(text, "\n\r\t") && strcmp(buf_text(&read), text) == 0;
    buf_add(out, is_plain ? text : "\"");
    for (; !is_plain && *text; text++) {
        const char *special = strchr(escaped, *text);
        buf_format(out, "%s%c", special ? "\\" : "", special ? escapes[special - escaped] : *text);
    }
    buf_add(out, is_plain ? "" : "\"");
    free(followed);
    buf_free(&read);
}

/* ---- Printing ---- */

static const NodeAttribute *written(const Node *node, const char *name)
{
    array_each (attribute, &node->attributes)
        if (name && text_equal(attribute->name, name))
            return attribute;
    return NULL;
}

void spell_heading(Buf *out, const Rules *rules, const Node *node)
{
    if (node_is_comment(node)) {
        buf_format(out, "# %.*s", (int)strcspn(buf_text(&node->text), "\n"), buf_text(&node->text));
        return;
    }
    const Tag *tag = area_tag_named(rules, node->name, NULL);
    const NodeAttribute *first = tag ? written(node, main_attribute(tag)) : NULL, *second = NULL;
    text_add_lower(out, node->name + (tag ? strlen("q:") : 0));
    if (tag && tag->flags & TAG_PROSE && node->text.length > 0) {
        buf_add_char(out, ' ');
        spell_value(out, node->text.data);
    }
    if (first && text_equal(node->name, "q:set")) {
        first = strpbrk(first->text, "= \"") ? NULL : first;
        second = first ? written(node, "value") : NULL;
    }
    const NodeAttribute *const unnamed[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(unnamed) && unnamed[i]; i++) {
        buf_add(out, i ? " = " : " ");
        spell_value(out, unnamed[i]->text);
    }
    array_each (attribute, &node->attributes) {
        if (attribute == first || attribute == second)
            continue;
        buf_add_char(out, ' ');
        text_add_lower(out, attribute->name);
        buf_add_char(out, '=');
        spell_value(out, attribute->text);
    }
}

void spell_node(Buf *out, const Rules *rules, const Node *node, int depth)
{
    int indent = depth > 0 ? 2 * depth : 0;
    if (node_is_comment(node)) {
        for (const char *rest = buf_text(&node->text); *rest; rest += *rest == '\n') {
            int length = (int)strcspn(rest, "\n");
            buf_format(out, "%*s# %.*s\n", indent, "", length, rest);
            rest += length;
        }
        return;
    }
    buf_format(out, "%*s", indent, "");
    spell_heading(out, rules, node);
    buf_add_char(out, '\n');
    array_each (child, &node->children)
        spell_node(out, rules, *child, depth + (depth >= 0 && !is_branch(*child)));
    const Tag *tag = area_tag_named(rules, node->name, NULL);
    if (tag && needs_end(tag) && !is_branch(node))
        buf_format(out, "%*send\n", indent, "");
}

/* ---- Reading ---- */

typedef struct {
    const Rules *rules;
    Node *open;
    int line;
    Buf *fault;
} Speller;

static bool add_attribute(Speller *speller, Node *node, const char *name, const Buf *value)
{
    if (node_attribute(node, name))
        return buf_fail(speller->fault, "%s= is given twice", name);
    if (node->attributes.count > MOST_TAG_ATTRIBUTES)
        return buf_fail(speller->fault, "there are too many attributes");
    node_add_attribute(node, name, buf_text(value));
    return true;
}

static bool read_attributes(Speller *speller, Node *node, const Tag *tag, const char *at)
{
    Buf name = {0}, value = {0};
    size_t target = strcspn(at, "= ");
    bool read = true;
    if (strcmp(tag->name, "q:set") == 0 && *past_blanks(at + target) == '=' &&
        !text_begins(at, "name=")) {
        buf_add_bytes(&value, at, target);
        add_attribute(speller, node, "name", &value);
        at = read_value(past_blanks(past_blanks(at + target) + 1), &value);
        add_attribute(speller, node, "value", &value);
    } else if (tag->flags & TAG_PROSE) {
        at = read_value(at, &node->text);
    } else if (*at && !name_length(at)) {
        at = read_value(at, &value);
        read = main_attribute(tag) ? add_attribute(speller, node, main_attribute(tag), &value)
                                   : buf_fail(speller->fault, "nothing may follow \"%s\"",
                                              tag->name + strlen("q:"));
    }
    while (read && *at) {
        buf_clear(&name);
        buf_add_bytes(&name, at, name_length(at));
        at = read_value(past_blanks(at + name.length + 1), &value);
        read = add_attribute(speller, node, name.data, &value);
    }
    buf_free(&name);
    buf_free(&value);
    return read;
}

static void read_comment(Speller *speller, char *words)
{
    /* XML has no way to write two hyphens in a comment. */
    for (char *pair = words; (pair = strstr(pair, "--"));)
        pair[1] = '~';
    Node *open = speller->open;
    Node *last = open->children.count ? open->children.items[open->children.count - 1] : NULL;
    if (*past_blanks(words))
        node_add_comment(
            last && node_is_comment(last) ? last : node_new(open, COMMENT, speller->line), words);
}

static int depth_of(const Node *node)
{
    return node ? 1 + depth_of(node->parent) : 0;
}

static bool read_tag(Speller *speller, const char *word, const char *rest)
{
    const char *nearest = NULL;
    char *name = mem_format("q:%s", word);
    const Tag *tag = area_tag_named(speller->rules, name, &nearest);
    free(name);
    if (!tag) {
        buf_format(speller->fault, "there is no statement \"%s\".", word);
        suggestion_add(speller->fault, &(Suggestion){.best = nearest ? nearest + 2 : NULL});
        return false;
    }
    if (is_branch(speller->open) && is_branch(&(Node){.name = (char *)tag->name}))
        speller->open = speller->open->parent;
    Node *node = node_new(speller->open, tag->name, speller->line);
    if (is_branch(node) && strcmp(speller->open->name, "q:if") != 0)
        return buf_fail(speller->fault, "\"%s\" goes between an \"if\" and its \"end\"", word);
    if (depth_of(node) > DEEPEST_TAGS)
        return buf_fail(speller->fault, "this is nested too deep. Move some into a function");
    if (needs_end(tag))
        speller->open = node;
    return read_attributes(speller, node, tag, rest);
}

static bool read_line(Speller *speller, char *line)
{
    char word[LONGEST_NAME];
    const char *rest = line += strspn(line, " ");
    if (*line == *COMMENT) {
        read_comment(speller, line + 1);
        return true;
    }
    if (!text_next_word(&rest, word, sizeof word))
        return true;
    if (!text_equal(word, "end"))
        return read_tag(speller, word, past_blanks(rest));
    if (!speller->open->parent || *past_blanks(rest))
        return buf_fail(speller->fault, speller->open->parent ? "nothing may follow \"end\""
                                                              : "this \"end\" ends nothing");
    speller->open = (is_branch(speller->open) ? speller->open->parent : speller->open)->parent;
    return true;
}

Node *tree_read_spelling(const Rules *rules, const char *text, int *line, Buf *fault)
{
    Node *root = node_new(NULL, "q:rules", 0);
    Speller speller = {rules, root, .fault = fault};
    char *copy = mem_copy_text(text);
    bool read = true;
    for (char *rest = copy; read && rest;) {
        speller.line++;
        read = read_line(&speller, strsep(&rest, "\n"));
    }
    free(copy);
    if (read && speller.open != root) {
        const Node *open = is_branch(speller.open) ? speller.open->parent : speller.open;
        speller.line = open->line;
        read = buf_fail(fault, "this has no \"end\"");
    }
    if (read)
        return root;
    *line = speller.line;
    node_free(root);
    return NULL;
}
