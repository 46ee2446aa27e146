/* From typed rules to the steps that change a file. The typed tree is lined up with the file's, and
 * each tag that reads the same keeps its bytes. */
#include "spelling.h"

enum { LARGEST_TABLE = 250000, UNPAIRED = -1 };

/* ---- Lining up ---- */

typedef struct {
    const Node *node;
    uint64_t whole, heading;
} Summary;

static Summary summary_of(const Rules *rules, const Node *node)
{
    Buf text = {0};
    spell_node(&text, rules, node, -1);
    Summary summary = {node, hash_bytes(buf_text(&text), text.length),
                       hash_bytes(buf_text(&text), strcspn(buf_text(&text), "\n"))};
    buf_free(&text);
    return summary;
}

static int likeness(const Summary *old, const Summary *new)
{
    if (old->whole == new->whole)
        return 4;
    if (node_is_comment(old->node) != node_is_comment(new->node))
        return 0;
    return old->heading == new->heading ? 3 : text_equal(old->node->name, new->node->name);
}

/* For each new one, the old one whose place it takes, so that as much as can be is alike. */
static void pair_up(const Summary *olds, size_t old_count, const Summary *news, size_t new_count,
                    int *pairs)
{
    size_t first = 0;
    for (size_t i = 0; i < new_count; i++)
        pairs[i] = UNPAIRED;
    for (; first < old_count && first < new_count && olds[first].whole == news[first].whole;
         first++)
        pairs[first] = (int)first;
    while (old_count > first && new_count > first &&
           olds[old_count - 1].whole == news[new_count - 1].whole)
        pairs[--new_count] = (int)--old_count;
    size_t rows = old_count - first, columns = new_count - first, width = columns + 1;
    if (rows * columns > LARGEST_TABLE)
        return;
    int *best = mem_new((rows + 1) * width * sizeof *best);
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            int *cell = &best[i * width + j];
            *cell = (int)max_int(cell[width + 1] + likeness(&olds[first + i], &news[first + j]),
                                 max_int(cell[1], cell[width]));
        }
    }
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        const int *cell = &best[i * width + j];
        int like = likeness(&olds[first + i], &news[first + j]);
        if (like && *cell == cell[width + 1] + like)
            pairs[first + j++] = (int)(first + i++);
        else if (*cell == cell[width])
            i++;
        else
            j++;
    }
    free(best);
}

/* ---- Writing ---- */

typedef struct {
    const Rules *rules;
    const char *area, *builder, *old, *newline;
    Buf out;
    size_t counted; /* How much of `out` has its typed lines. */
    RuleRewriting *rewriting;
} Writer;

static void copy(Writer *writer, size_t from, size_t to)
{
    buf_add_bytes(&writer->out, writer->old + from, to - from);
}

/* The line that is being written comes from this typed one. */
static void mark(Writer *writer, const Node *typed)
{
    RuleRewriting *rewriting = writer->rewriting;
    for (; writer->counted < writer->out.length; writer->counted++)
        if (writer->out.data[writer->counted] == '\n')
            array_push(&rewriting->typed_lines, 0);
    int *last = &rewriting->typed_lines.items[rewriting->typed_lines.count - 1];
    *last = *last ? *last : typed->line;
}

static void copy_marking(Writer *writer, const Node *old, const Node *typed)
{
    size_t at = old->from;
    mark(writer, typed);
    for (size_t i = 0; old->children.count == typed->children.count && i < old->children.count;
         i++) {
        copy(writer, at, old->children.items[i]->from);
        copy_marking(writer, old->children.items[i], typed->children.items[i]);
        at = old->children.items[i]->to;
    }
    copy(writer, at, old->to);
}

static void new_line(Writer *writer, int depth)
{
    buf_format(&writer->out, "%s%*s", writer->newline, 2 * depth, "");
}

static void write_comment(Writer *writer, const Node *comment, int depth)
{
    buf_add(&writer->out, "<!-- ");
    for (const char *at = comment->text.data; *at; at++) {
        if (*at == '\n')
            new_line(writer, depth);
        buf_add(&writer->out, *at == '\n' ? "     " : (char[]){*at, '\0'});
    }
    buf_add(&writer->out, " -->");
}

static void write_heading(Buf *out, const char *name, const Node *node, bool has_body)
{
    buf_format(out, "<%s", name);
    array_each (attribute, &node->attributes) {
        buf_format(out, " %s=\"", attribute->name);
        for (const char *at = attribute->text; *at; at++)
            if (strchr("\n\r\t", *at))
                buf_format(out, "&#%d;", *at);
            else
                buf_add(out, *at == '"' ? "&quot;" : *at == '&' ? "&amp;" : (char[]){*at, '\0'});
        buf_add_char(out, '"');
    }
    buf_add(out, has_body ? ">" : " />");
}

static void write_prose(Buf *out, const Node *node)
{
    write_heading(out, node->name, node, true);
    for (const char *at = node->text.data; *at; at++)
        buf_add(out, *at == '<'   ? "&lt;"
                     : *at == '>' ? "&gt;"
                     : *at == '&' ? "&amp;"
                                  : (char[]){*at, '\0'});
    buf_format(out, "</%s>", node->name);
}

static void sign(Node *node, const char *builder)
{
    NodeAttribute *signature = node_attribute(node, BUILDER);
    if (signature) {
        free(signature->text);
        signature->text = mem_copy_text(builder);
    } else if (!node_is_comment(node) && strcmp(node->name, "q:set") != 0) {
        node_add_attribute(node, BUILDER, builder);
    }
}

static size_t write_children(Writer *writer, const Node *old, const bool *chosen, const Node *typed,
                             int depth);

/* `old` may be NULL. */
static void write_changed(Writer *writer, const Node *old, const Node *typed, int depth)
{
    mark(writer, typed);
    if (node_is_comment(typed)) {
        write_comment(writer, typed, depth);
        return;
    }
    if (typed->text.length > 0) {
        write_prose(&writer->out, typed);
        return;
    }
    bool had_body = old && old->tail < old->to, has_body = had_body || typed->children.count > 0;
    const char *name = old ? old->name : typed->name;
    if (had_body &&
        summary_of(writer->rules, old).heading == summary_of(writer->rules, typed).heading)
        copy(writer, old->from, old->inner);
    else
        write_heading(&writer->out, name, typed, has_body);
    size_t end = write_children(writer, had_body ? old : &(Node){0}, NULL, typed, depth + 1);
    if (had_body) {
        copy(writer, end, old->to);
    } else if (has_body) {
        new_line(writer, depth);
        buf_format(&writer->out, "</%s>", name);
    }
}

/* What was written since `start` replaces the old bytes from `from` to `to`. `next` follows. */
static void add_step(Writer *writer, const Node *node, size_t start, size_t from, size_t to,
                     size_t next)
{
    Buf label = {0};
    spell_heading(&label, writer->rules, node);
    const char *signature = strstr(label.data, " " BUILDER "=");
    buf_set_length(&label, signature ? (size_t)(signature - label.data) : label.length);
    json_t *before = to > from ? json_stringn(writer->old + from, to - from) : NULL;
    json_t *after = writer->out.length > start ? json_string(writer->out.data + start) : NULL;
    if ((before || after) && !json_equal(before, after))
        json_array_append_new(writer->rewriting->steps,
                              json_pack("{ss s[ss] sO* sO* s[Is%]}", "area", writer->area, "path",
                                        "rules", label.data, "before", before, "after", after,
                                        "next", (json_int_t)start, writer->old + to, next - to));
    json_decref(before);
    json_decref(after);
    buf_free(&label);
}

/* The children of one old tag, while they are written. */
typedef struct {
    const Node *parent;
    size_t index, at; /* The next of them, and the end of the one before. */
    int depth;
} Row;

/* Writes the typed tag, or nothing for NULL, in the place of the next old one or else before it. */
static void write_one(Writer *writer, Row *row, bool replaces, Node *typed, bool is_same)
{
    const Node *parent = row->parent;
    const Node *old = replaces ? parent->children.items[row->index++] : NULL;
    size_t start = writer->out.length, from = row->at;
    row->at = old ? old->to : from;
    if (typed && old)
        copy(writer, from, old->from);
    else if (typed)
        new_line(writer, row->depth);
    if (is_same) {
        copy_marking(writer, old, typed);
        return;
    }
    if (typed && row->depth == 1 && writer->builder)
        sign(typed, writer->builder);
    if (typed)
        write_changed(writer, old, typed, row->depth);
    if (row->depth == 1)
        add_step(writer, typed ? typed : old, start, from, row->at,
                 row->index < parent->children.count ? parent->children.items[row->index]->inner
                                                     : parent->to);
}

/* Up to that index, drops the old ones that are chosen, and keeps the others. */
static void pass_over(Writer *writer, Row *row, const bool *chosen, size_t end)
{
    while (row->index < end) {
        if (!chosen || chosen[row->index]) {
            write_one(writer, row, true, NULL, false);
            continue;
        }
        size_t from = row->at;
        copy(writer, from, row->at = row->parent->children.items[row->index++]->to);
    }
}

/* With no `chosen`, all are. Returns where the old tag's last child ends. */
static size_t write_children(Writer *writer, const Node *old, const bool *chosen, const Node *typed,
                             int depth)
{
    size_t count = old->children.count, old_count = 0, new_count = typed->children.count;
    Summary *olds = mem_new((count + new_count + 1) * sizeof *olds), *news = olds + count;
    size_t *places = mem_new((count + 1) * sizeof *places);
    int *pairs = mem_new((new_count + 1) * sizeof *pairs);
    for (size_t i = 0; i < count; i++) {
        if (!chosen || chosen[i]) {
            places[old_count] = i;
            olds[old_count++] = summary_of(writer->rules, old->children.items[i]);
        }
    }
    for (size_t i = 0; i < new_count; i++)
        news[i] = summary_of(writer->rules, typed->children.items[i]);
    pair_up(olds, old_count, news, new_count, pairs);
    Row row = {old, .at = old->inner, .depth = depth};
    /* What is new goes where the chosen ones begin or, with none, last. */
    pass_over(writer, &row, chosen, old_count ? places[0] : count);
    for (size_t i = 0; i < new_count; i++) {
        bool is_paired = pairs[i] != UNPAIRED;
        if (is_paired)
            pass_over(writer, &row, chosen, places[pairs[i]]);
        write_one(writer, &row, is_paired, typed->children.items[i],
                  is_paired && olds[pairs[i]].whole == news[i].whole);
    }
    pass_over(writer, &row, chosen, count);
    free(olds);
    free(places);
    free(pairs);
    return row.at;
}

/* <q:rules/> has no room for anything. */
static Node *new_open_tree(Writer *writer, Buf *text)
{
    Node *root = tree_read_whole(text);
    if (root->tail < root->to)
        return root;
    writer->old = text->data;
    copy(writer, 0, root->to - strlen("/>"));
    buf_format(&writer->out, ">%s</%s>", writer->newline, root->name);
    add_step(writer, root, root->from, root->from, root->to, root->to);
    rule_step_apply(text, json_array_get(writer->rewriting->steps, 0));
    buf_clear(&writer->out);
    node_free(root);
    return tree_read_whole(text);
}

bool rules_rewrite(RuleRewriting *rewriting, const Rules *rules, const char *area,
                   RuleChoice choice, const char *typed, const char *builder)
{
    Node *tree = tree_read_spelling(rules, typed, &rewriting->faulty_line, &rewriting->fault);
    if (!tree)
        return false;
    choice_fill_in(tree, choice);
    Buf text = {0};
    rules_add_text(&text, rules, area);
    if (text.length == 0)
        rules_add_empty_file(&text, area);
    Writer writer = {rules, area, builder, .newline = strstr(text.data, "\r\n") ? "\r\n" : "\n",
                     .rewriting = rewriting};
    rewriting->steps = json_array();
    array_push(&rewriting->typed_lines, 0);
    Node *root = new_open_tree(&writer, &text);
    bool *chosen = choice_new_marks(rules, area, root, choice);
    writer.old = text.data;
    copy(&writer, 0, root->inner);
    write_children(&writer, root, chosen, tree, 1);
    free(chosen);
    node_free(root);
    node_free(tree);
    buf_free(&writer.out);
    buf_free(&text);
    return true;
}

void rule_rewriting_free(RuleRewriting *rewriting)
{
    json_decref(rewriting->steps);
    array_free(&rewriting->typed_lines);
    buf_free(&rewriting->fault);
}
