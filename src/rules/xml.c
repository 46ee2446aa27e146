/* Reads the XML form of a rule file. */
#include "tree.h"

#include "loam/base/text.h"

#include <expat.h>

typedef struct {
    size_t at, by;
} Growth;

typedef struct {
    XML_Parser parser;
    Node *root, *open;
    int depth;
    const char *problem;
    /* The parser sees a text that has grown. `added` is by how much, up to its last event. */
    ARRAY(Growth) growths;
    size_t passed, added;
} Reader;

static bool begins(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_reference(const char *at)
{
    static const char *const names[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (begins(at, names[i]))
            return true;
    if (at[1] != '#')
        return false;
    const char *digits = at + 2 + (at[2] == 'x');
    size_t count = strspn(digits, at[2] == 'x' ? "0123456789abcdefABCDEF" : "0123456789");
    return count > 0 && digits[count] == ';';
}

/* The length of a comment or the like, whose quotes mean nothing; or 0. */
static size_t verbatim_length(const char *at)
{
    static const char *const ends[][2] = {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (!begins(at, ends[i][0]))
            continue;
        const char *end = at + strlen(ends[i][0]);
        while (*end && !begins(end, ends[i][1]))
            end++;
        return (size_t)(end - at) + (*end ? strlen(ends[i][1]) : 0);
    }
    return 0;
}

static void add_reference(Reader *reader, Buf *out, const char *reference)
{
    array_push(&reader->growths, (Growth){out->length, strlen(reference) - 1});
    buf_add(out, reference);
}

/* Where in the file the parser's event begins, or ends. Offsets are asked for in rising order. */
static size_t offset_of(Reader *reader, bool its_end)
{
    size_t at = (size_t)XML_GetCurrentByteIndex(reader->parser) +
                (size_t)(its_end ? XML_GetCurrentByteCount(reader->parser) : 0);
    while (reader->passed < reader->growths.count && reader->growths.items[reader->passed].at < at)
        reader->added += reader->growths.items[reader->passed++].by;
    return at - reader->added;
}

/* Authors write `a < b` in a value, which XML forbids. No line moves. */
static void add_escaped(Reader *reader, Buf *out, const char *at)
{
    bool in_tag = false;
    for (char quote = 0; *at; at++) {
        size_t verbatim = *at == '<' && !in_tag ? verbatim_length(at) : 0;
        if (verbatim) {
            buf_add_bytes(out, at, verbatim);
            at += verbatim - 1;
        } else if (*at == '&' && !is_reference(at)) {
            add_reference(reader, out, "&amp;");
        } else if (*at == '<' && (quote || (!in_tag && strchr(" =0123456789", at[1])))) {
            add_reference(reader, out, "&lt;");
        } else {
            buf_add_char(out, *at);
            if (quote)
                quote = *at == quote ? '\0' : quote;
            else if (in_tag && (*at == '"' || *at == '\''))
                quote = *at;
            else if (*at == '<' || *at == '>')
                in_tag = *at == '<';
        }
    }
}

static void give_up(Reader *reader, const char *problem)
{
    reader->problem = problem;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Reader *reader = context;
    reader->open = node_new(reader->open, name, (int)XML_GetCurrentLineNumber(reader->parser));
    reader->open->from = offset_of(reader, false);
    reader->open->inner = offset_of(reader, true);
    if (!reader->root)
        reader->root = reader->open;
    for (; *attributes; attributes += 2)
        node_add_attribute(reader->open, attributes[0], attributes[1]);
    if (++reader->depth > DEEPEST_TAGS)
        give_up(reader, "tags are nested more than 64 deep. Move some into a q:function");
    else if (reader->open->attributes.count > MOST_ATTRIBUTES)
        give_up(reader, "a tag has more than 256 attributes");
}

static void on_end(void *context, const char *name)
{
    (void)name;
    Reader *reader = context;
    reader->open->tail = offset_of(reader, false);
    reader->open->to = offset_of(reader, true);
    reader->open = reader->open->parent;
    reader->depth--;
}

static void on_comment(void *context, const char *text)
{
    Reader *reader = context;
    Node *open = reader->open;
    if (!open)
        return;
    Node *comment = open->children.count ? open->children.items[open->children.count - 1] : NULL;
    if (!comment || !node_is_comment(comment)) {
        comment = node_new(open, COMMENT, (int)XML_GetCurrentLineNumber(reader->parser));
        comment->from = offset_of(reader, false);
    }
    comment->inner = comment->tail = comment->to = offset_of(reader, true);
    node_add_comment(comment, text);
}

static void on_text(void *context, const char *text, int length)
{
    const Reader *reader = context;
    Buf *out = &reader->open->text;
    if (out->length == 0)
        reader->open->text_line = (int)XML_GetCurrentLineNumber(reader->parser);
    for (; length > 0 && out->length == 0 && strchr(" \t\r\n", *text); length--)
        text++;
    buf_add_bytes(out, text, (size_t)length);
}

static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    give_up(context, "a rule file has no DOCTYPE, and defines no XML entities. Remove it");
}

static void report(const Reader *reader, const char *path, Faults *faults)
{
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    unsigned long line = XML_GetCurrentLineNumber(reader->parser);
    if (reader->problem)
        faults_error(faults, "%s:%lu: %s", path, line, reader->problem);
    else if (reader->open && (error == XML_ERROR_TAG_MISMATCH || error == XML_ERROR_NO_ELEMENTS))
        faults_error(faults, "%s:%lu: the <%s> of line %d is not closed", path, line,
                     reader->open->name, reader->open->line);
    else if (error == XML_ERROR_NO_ELEMENTS)
        faults_error(faults, "%s:%lu: the file has no tags; it is empty, or cut off", path, line);
    else
        faults_error(faults, "%s:%lu: %s at column %lu%s", path, line, XML_ErrorString(error),
                     (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1,
                     error == XML_ERROR_INVALID_TOKEN
                         ? ". Check the quotes around values, and that the file is UTF-8"
                         : "");
}

static Node *read_tree(const char *path, const Buf *bytes, bool with_comments, Faults *faults)
{
    const char *text = buf_text(bytes);
    if (strlen(text) != bytes->length) {
        faults_error(faults, "%s:1: this is not UTF-8 text. Save it as UTF-8", path);
        return NULL;
    }
    Buf escaped = {0};
    /* The mark is left out, so it counts as less than nothing added. */
    Reader reader = {.parser = XML_ParserCreate("UTF-8"), .added = -text_bom_length(text)};
    add_escaped(&reader, &escaped, text + text_bom_length(text));
    XML_SetCommentHandler(reader.parser, with_comments ? on_comment : NULL);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    if (XML_Parse(reader.parser, buf_text(&escaped), (int)escaped.length, true) != XML_STATUS_OK) {
        report(&reader, path, faults);
        node_free(reader.root);
        reader.root = NULL;
    }
    XML_ParserFree(reader.parser);
    array_free(&reader.growths);
    buf_free(&escaped);
    return reader.root;
}

Node *tree_read_xml(const char *path, const Buf *bytes, Faults *faults)
{
    return read_tree(path, bytes, false, faults);
}

Node *tree_read_whole(const Buf *bytes)
{
    Faults ignored = {0};
    Node *root = read_tree("", bytes, true, &ignored);
    faults_free(&ignored);
    return root;
}
