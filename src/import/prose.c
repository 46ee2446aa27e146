/* Nothing in the files marks a line break as meant, so each is judged by the lines around it: it
 * was only a wrap if both lines read as prose and the first had no room for the next word. */
#include "prose.h"

#include "loam/base/colour.h"

#include <ctype.h>

enum {
    FULL_WIDTH = 62,       /* Builders wrapped anywhere from here to 80. */
    UNFINISHED_WIDTH = 45, /* Enough where a sentence plainly goes on. */
    DEEPEST_INDENT = 6,    /* A paragraph's; more is centring. */
    LONGEST_LABEL = 16
};

typedef struct {
    const char *markup;
    size_t markup_length;
    size_t indent, width, first_word; /* As shown. The width includes the indent. */
    bool is_layout, is_item, begins_lower, ends_sentence;
} Line;

static bool is_letter(char byte)
{
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

/* Columns or drawing: a gap that follows no sentence, a run of symbols, or mostly symbols. */
static bool is_layout(const char *text)
{
    size_t letters = 0, symbols = 0, run = 0;
    for (const char *at = text; *at; at++) {
        if (*at == ' ') {
            size_t gap = strspn(at, " ");
            if (gap >= (strchr(".!?\"'", at[-1]) ? 5 : 3))
                return true;
            at += gap - 1;
            run = 0;
        } else if (is_letter(*at) || strchr(".,!?'\"", *at)) {
            letters += is_letter(*at);
            run = 0;
        } else {
            symbols++;
            if (*at == '|' || ++run == 4)
                return true;
        }
    }
    return letters <= symbols;
}

/* "- bread", "2) ale", "North: the gate" or "buy - get something". */
static bool is_item(const char *text)
{
    size_t word = strcspn(text, " "), digits = strspn(text, "0123456789");
    if (!text[word])
        return false;
    if (word == 1 && strchr("-*+>", *text))
        return true;
    if (digits > 0 && digits <= 2 && word == digits + 1 && strchr(".):", text[digits]))
        return true;
    if (word == 2 && text[1] == ')')
        return true;
    bool is_label = word <= LONGEST_LABEL && !islower((unsigned char)*text);
    return is_label &&
           (text[word - 1] == ':' || strncmp(text + word + strspn(text + word, " "), "- ", 2) == 0);
}

static Line measure(const char *markup, size_t length, Buf *shown)
{
    char *copy = mem_copy(markup, length);
    buf_clear(shown);
    markup_strip(shown, copy);
    free(copy);
    Line line = {markup, length, .indent = strspn(buf_text(shown), " ")};
    const char *text = buf_text(shown) + line.indent;
    size_t end = strlen(text);
    while (end > 0 && text[end - 1] == ' ')
        end--;
    if (end == 0)
        return line;
    buf_set_length(shown, line.indent + end);
    for (const char *at = shown->data; *at; at++)
        line.width += ((unsigned char)*at & 0xc0) != 0x80;
    line.first_word = strcspn(text, " ");
    line.is_layout = line.indent > DEEPEST_INDENT || is_layout(text);
    line.is_item = is_item(text);
    line.begins_lower = islower((unsigned char)*text);
    line.ends_sentence = strchr(".!?:\"'", text[end - 1]) != NULL;
    return line;
}

static bool is_wrapped(const Line *line, const Line *next)
{
    if (!line->width || !next->width || line->is_layout || next->is_layout || next->is_item)
        return false;
    size_t with_next_word = line->width + 1 + next->first_word;
    if (next->begins_lower && !line->ends_sentence)
        return with_next_word >= UNFINISHED_WIDTH;
    bool is_indented = next->indent > 1 && (line->ends_sentence || next->indent != line->indent);
    return with_next_word >= FULL_WIDTH && !is_indented;
}

static void add_words(Buf *out, const char *text, size_t length, size_t start)
{
    for (size_t i = 0; i < length; i++) {
        bool is_space = text[i] == ' ' || text[i] == '\n';
        if (!is_space)
            buf_add_char(out, text[i]);
        else if (out->length > start && out->data[out->length - 1] != ' ')
            buf_add_char(out, ' ');
    }
}

static void trim_end(Buf *out, size_t start, const char *bytes)
{
    while (out->length > start && strchr(bytes, out->data[out->length - 1]))
        buf_set_length(out, out->length - 1);
}

void prose_join(Buf *out, const char *markup)
{
    size_t start = out->length;
    add_words(out, markup, strlen(markup), start);
    trim_end(out, start, " ");
}

/* Of a line that is joined to no other: false where its indent only opens a paragraph. */
static bool keeps_spacing(const Line *line, const Line *before, const Line *after)
{
    if (line->is_layout)
        return true;
    if (line->indent == 0)
        return line->is_item;
    bool is_sentence = line->ends_sentence && !line->begins_lower;
    return after->indent == line->indent ||
           (before->width && (!is_sentence || before->indent == line->indent));
}

void prose_reflow(Buf *out, const char *markup)
{
    ARRAY(Line) lines = {0};
    Buf shown = {0};
    array_push(&lines, (Line){0});
    for (const char *end; *markup; markup = end + (*end != '\0')) {
        end = strchrnul(markup, '\n');
        array_push(&lines, measure(markup, (size_t)(end - markup), &shown));
    }
    array_push(&lines, (Line){0});

    size_t start = out->length, paragraph = start;
    bool continues = false;
    for (size_t i = 1; i + 1 < lines.count; i++) {
        const Line *line = &lines.items[i];
        bool goes_on = is_wrapped(line, line + 1);
        if (!continues && !goes_on && keeps_spacing(line, line - 1, line + 1))
            buf_add_bytes(out, line->markup, line->markup_length);
        else
            add_words(out, line->markup, line->markup_length, paragraph);
        trim_end(out, paragraph, " ");
        /* A last line that only ends a colour is no line to the reader. */
        const Line *next = line + 1;
        bool ends_in_tag = i + 3 == lines.count && !next->width;
        if (out->length > start && !ends_in_tag)
            buf_add_char(out, goes_on ? ' ' : '\n');
        paragraph = goes_on ? paragraph : out->length;
        continues = goes_on;
    }
    trim_end(out, start, " \n");
    array_free(&lines);
    buf_free(&shown);
}
