/* Holds a tree to the tables of tags, and reads the attributes that need no compiler. */
#include "expr.h"
#include "reading.h"

#include <ctype.h>
#include <strings.h>

#define BLANKS " \t\r\n"

/* ---- Reading attributes ---- */

bool list_next(const char **list, Buf *item)
{
    const char *start = *list ? *list + strspn(*list, BLANKS ",") : "";
    size_t length = strcspn(start, ",");
    *list = start + length;
    while (length > 0 && strchr(BLANKS, start[length - 1]))
        length--;
    buf_clear(item);
    buf_add_bytes(item, start, length);
    return length > 0;
}

bool name_is_ident(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '-')
        length++;
    return !text[length] && length <= LONGEST_NAME &&
           (isalpha((unsigned char)*text) || *text == '_');
}

static bool are_idents(const char *list)
{
    Buf item = {0};
    bool all = true;
    while (all && list_next(&list, &item))
        all = name_is_ident(item.data);
    buf_free(&item);
    return all;
}

static bool read_range(const char *text, int64_t *least, int64_t *most)
{
    char *copy = mem_copy_text(text), *second = copy;
    const char *first = strsep(&second, "-");
    bool read = text_to_int(first, least) && text_to_int(second ? second : first, most);
    free(copy);
    return read && *least >= 0 && *least <= *most && *most <= MOST_MONEY;
}

static bool read_choice(const char *const *choices, const char *text, int64_t *index)
{
    for (*index = 0; choices[*index]; ++*index)
        if (strcasecmp(choices[*index], text) == 0)
            return true;
    return false;
}

static bool read_setting(const Attribute *attribute, const char *text, Value *value)
{
    static const char *const truths[] = {"false", "true", NULL};
    Rate rate;
    int64_t most;
    *value = value_int(0);
    switch (attribute->type) {
    case ATTRIBUTE_IDENT:
        return name_is_ident(text);
    case ATTRIBUTE_NAMES:
        return are_idents(text);
    case ATTRIBUTE_RATE:
        return rate_parse(text, &rate);
    case ATTRIBUTE_RANGE:
        return read_range(text, &value->integer, &most);
    case ATTRIBUTE_INT:
        return text_to_int(text, &value->integer) && value->integer >= attribute->min &&
               value->integer <= attribute->max;
    case ATTRIBUTE_BOOL:
        value->type = VALUE_BOOL;
        return read_choice(truths, text, &value->integer);
    case ATTRIBUTE_FRACTION:
        if (!expr_read_number(text, value))
            return false;
        *value = value_real(value_to_real(*value));
        return value->real >= 0 && value->real <= 1;
    case ATTRIBUTE_DURATION:
        return duration_parse(text, &value->integer) && value->integer >= attribute->min;
    case ATTRIBUTE_ENUM:
        return read_choice(attribute->choices, text, &value->integer);
    default:
        return true;
    }
}

const Attribute *tag_attribute(const Tag *tag, const char *name)
{
    attributes_each (attribute, tag)
        if (strcasecmp(attribute->name, name) == 0)
            return attribute;
    return NULL;
}

const char *node_text(const Node *node, const char *name)
{
    const NodeAttribute *written = node_attribute(node, name);
    const Attribute *attribute = tag_attribute(node->tag, name);
    return written && !written->wrong ? written->text : attribute ? attribute->fallback : NULL;
}

Value node_value(const Node *node, const char *name)
{
    const char *text = node_text(node, name);
    Value value = NULL_VALUE;
    if (text)
        read_setting(tag_attribute(node->tag, name), text, &value);
    return value;
}

Rate node_rate(const Node *node, const char *name)
{
    Rate rate = {0};
    if (node_text(node, name))
        rate_parse(node_text(node, name), &rate);
    return rate;
}

void node_range(const Node *node, const char *name, int64_t *least, int64_t *most)
{
    read_range(node_text(node, name) ? node_text(node, name) : "0", least, most);
}

const char *node_builder(const Node *node)
{
    while (node->parent && node->parent->parent)
        node = node->parent;
    const NodeAttribute *builder = node_attribute(node, BUILDER);
    return builder ? builder->text : NULL;
}

Node *node_next(const Node *parent, const char *name, Node ***at)
{
    Node **items = parent->children.items;
    for (size_t i = *at ? (size_t)(*at - items) + 1 : 0; i < parent->children.count; i++) {
        if (items[i]->tag && strcmp(items[i]->tag->name, name) == 0) {
            *at = &items[i];
            return items[i];
        }
    }
    return NULL;
}

Node *node_child(const Node *parent, const char *name)
{
    Node **at = NULL;
    return node_next(parent, name, &at);
}

/* ---- Checking attributes ---- */

static void report_setting(Reading *reading, const Node *node, const Attribute *attribute,
                           const char *text)
{
    static const char *const wanted[] = {
        [ATTRIBUTE_IDENT] = "a name: up to 64 letters, digits, _ and -, with a letter first",
        [ATTRIBUTE_NAMES] = "names with commas between",
        [ATTRIBUTE_RATE] = "a rate such as 8/s, 1/3s or 30/m",
        [ATTRIBUTE_RANGE] = "a whole number or a range, such as 3 or 1-3",
        [ATTRIBUTE_INT] = "a whole number",
        [ATTRIBUTE_BOOL] = "true or false",
        [ATTRIBUTE_FRACTION] = "a number from 0 to 1",
        [ATTRIBUTE_DURATION] = "a duration such as 500ms, 2s, 5m or 1h",
        [ATTRIBUTE_ENUM] = "one of",
    };
    Buf more = {0}, hint = {0};
    Suggestion suggestion = {.typed = text};
    if (attribute->type == ATTRIBUTE_INT)
        buf_format(&more, " from %lld to %lld", (long long)attribute->min,
                   (long long)attribute->max);
    if (attribute->type == ATTRIBUTE_DURATION && attribute->min > 0) {
        buf_add(&more, ", and at least ");
        duration_add(&more, attribute->min);
    }
    for (size_t i = 0; attribute->choices && attribute->choices[i]; i++) {
        buf_format(&more, "%s %s", i ? "," : "", attribute->choices[i]);
        suggestion_offer(&suggestion, attribute->choices[i]);
    }
    suggestion_add(&hint, &suggestion);
    reading_error(reading, node, "%s= of %s must be %s%s, not \"%.80s\".%s", attribute->name,
                  node->tag->name, wanted[attribute->type], buf_text(&more), text, buf_text(&hint));
    buf_free(&more);
    buf_free(&hint);
}

static bool is_in_block(const Node *node)
{
    return node->parent && node->parent->tag->flags & TAG_BLOCK;
}

/* Returns the attribute that was likely meant, or NULL. */
static const char *check_stranger(Reading *reading, const Node *node, NodeAttribute *written)
{
    Suggestion suggestion = {.typed = written->name};
    attributes_each (attribute, node->tag)
        suggestion_offer(&suggestion, attribute->name);
    written->wrong = !(node->tag->flags & TAG_OPEN) || !name_is_ident(written->name);
    Buf hint = {0};
    suggestion_add(&hint, &suggestion);
    if (written->wrong)
        reading_error(reading, node, "%s has no attribute \"%.80s\".%s", node->tag->name,
                      written->name, buf_text(&hint));
    else if (suggestion.best && suggestion.distance == 1)
        reading_warning(reading, node, "\"%s\" becomes a field.%s", written->name, hint.data);
    buf_free(&hint);
    return written->wrong ? suggestion.best : NULL;
}

/* Returns a bit for each attribute that is there, if only misspelt. */
static uint32_t check_written(Reading *reading, Node *node)
{
    uint32_t present = 0;
    array_each (written, &node->attributes) {
        const Attribute *attribute = tag_attribute(node->tag, written->name);
        Value ignored;
        if (reading->world == IN_AREAS && node->parent == reading->root &&
            text_equal(written->name, BUILDER)) {
            memcpy(written->name, BUILDER, sizeof BUILDER);
        } else if (!attribute) {
            const char *meant =
                text_begins(written->name, "xmlns") ? NULL : check_stranger(reading, node, written);
            attribute = meant ? tag_attribute(node->tag, meant) : NULL;
        } else {
            memcpy(written->name, attribute->name, strlen(attribute->name));
            written->wrong = !read_setting(attribute, written->text, &ignored);
            if (written->wrong)
                report_setting(reading, node, attribute, written->text);
            else if (attribute->flags & ATTRIBUTE_IN_BLOCK && !is_in_block(node))
                reading_error(reading, node, "%s takes %s= only in a block", node->tag->name,
                              attribute->name);
        }
        present |= attribute ? 1U << (attribute - node->tag->attributes) : 0;
    }
    return present;
}

static void check_attributes(Reading *reading, Node *node)
{
    uint32_t present = check_written(reading, node);
    Buf either = {0};
    int chosen = 0;
    attributes_each (attribute, node->tag) {
        bool is_there = present >> (attribute - node->tag->attributes) & 1;
        if (attribute->flags & ATTRIBUTE_EITHER) {
            buf_format(&either, "%s%s=", either.length ? " or " : "", attribute->name);
            chosen += is_there;
        }
        if (!is_there && attribute->flags & ATTRIBUTE_REQUIRED &&
            (!(attribute->flags & ATTRIBUTE_IN_BLOCK) || is_in_block(node)))
            reading_error(reading, node, "%s needs %s=", node->tag->name, attribute->name);
    }
    if (either.length && chosen != 1)
        reading_error(reading, node, "%s %s %s", node->tag->name,
                      chosen ? "takes only one of" : "needs", either.data);
    buf_free(&either);
}

/* ---- Checking tags ---- */

bool tag_is_statement(const Tag *tag)
{
    return !tag->inside || tag->flags & TAG_STATEMENT;
}

bool node_is_statement(const Node *node)
{
    return node->tag && tag_is_statement(node->tag) && is_in_block(node);
}

static bool is_among(const char *word, const char *words)
{
    char other[LONGEST_NAME];
    while (words && text_next_word(&words, other, sizeof other))
        if (strcmp(word, other) == 0)
            return true;
    return false;
}

/* The tags of one world that have a name, or come near it. */
static const Tag *find_tag(const Rules *rules, unsigned world, Suggestion *suggestion, bool near)
{
    array_each (table, &rules->tag_tables) {
        for (const Tag *tag = *table; tag->name; tag++) {
            if (tag->only && tag->only != world)
                continue;
            if (strcasecmp(tag->name, suggestion->typed) == 0)
                return tag;
            if (near)
                suggestion_offer(suggestion, tag->name);
        }
    }
    return NULL;
}

const Tag *area_tag_named(const Rules *rules, const char *name, const char **nearest)
{
    Suggestion suggestion = {.typed = name};
    const Tag *tag = find_tag(rules, IN_AREAS, &suggestion, false);
    if (!tag && nearest) {
        find_tag(rules, IN_AREAS, &suggestion, true);
        *nearest = suggestion.best;
    }
    return tag;
}

static void report_unknown_tag(Reading *reading, const Node *node)
{
    Suggestion suggestion = {.typed = node->name};
    if (find_tag(reading->rules, reading->world ^ (IN_REALM | IN_AREAS), &suggestion, false)) {
        reading_error(reading, node, "%s is only for %s", node->name,
                      reading->world == IN_REALM ? "an area's rules" : "a rule world");
        return;
    }
    find_tag(reading->rules, reading->world, &suggestion, !reading_is_full(reading));
    reading_unknown(reading, node, true, "tag", &suggestion);
}

static void report_misplaced(Reading *reading, const Node *node, const Tag *tag)
{
    Buf places = {0};
    char word[LONGEST_NAME];
    for (const char *rest = tag->inside; rest && text_next_word(&rest, word, sizeof word);)
        if (find_tag(reading->rules, reading->world, &(Suggestion){.typed = word}, false))
            buf_format(&places, "%s%s", places.length ? " or " : "", word);
    if (tag_is_statement(tag))
        buf_format(&places, "%sa block, such as a q:command", places.length ? " or " : "");
    reading_error(reading, node, "%s cannot stand inside %s: it goes %s%s", tag->name,
                  node->parent->tag->name, places.length ? "inside " : "outside all others",
                  buf_text(&places));
    buf_free(&places);
}

static void check_node(Reading *reading, Node *node)
{
    check_attributes(reading, node);
    if (node->text.length > 0 && !(node->tag->flags & TAG_PROSE))
        reading_error(reading, &(Node){.line = node->text_line},
                      "%s holds the text \"%.*s\", which means nothing there", node->tag->name,
                      (int)min_int(20, (int64_t)strcspn(node->text.data, "\n")), node->text.data);
    array_each (each, &node->children) {
        Node *child = *each;
        const Tag *tag =
            find_tag(reading->rules, reading->world, &(Suggestion){.typed = child->name}, false);
        bool in_block = tag && tag_is_statement(tag) && node->tag->flags & TAG_BLOCK;
        bool in_place = tag && (in_block || is_among(node->tag->name, tag->inside));
        const Node *twin =
            in_place && !in_block && tag->flags & TAG_ONCE ? node_child(node, tag->name) : NULL;
        if (!tag) {
            report_unknown_tag(reading, child);
        } else if (!in_place) {
            report_misplaced(reading, child, tag);
        } else if (twin) {
            reading_error(reading, child, "%s has one %s, and that is on line %d", node->tag->name,
                          tag->name, twin->line);
        } else {
            child->tag = tag;
            check_node(reading, child);
        }
    }
}

void check_tree(Reading *reading, const char *root_name)
{
    Node *root = reading->root;
    if (strcasecmp(root->name, root_name) != 0) {
        reading_error(reading, root, "%s begins with <%s>, not <%.80s>",
                      reading->world == IN_REALM ? "a rule world" : "an area's rule file",
                      root_name, root->name);
        return;
    }
    root->tag = find_tag(reading->rules, reading->world, &(Suggestion){.typed = root_name}, false);
    if (root->tag)
        check_node(reading, root);
}
