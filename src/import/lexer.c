#include "lexer.h"

#include "loam/base/text.h"

#include <ctype.h>
#include <inttypes.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

bool lexer_open(Lexer *lexer, const char *root, const char *name, bool must_exist)
{
    Buf error = {0};
    name = draft_take_text(lexer->draft, mem_copy_text(name));
    lexer->line = 0;
    bool opened = source_open(&lexer->source, root, name, &error);
    if (!opened && must_exist)
        report_fault(lexer->report, "A file cannot be read", (Origin){name, 0}, "%s", error.data);
    buf_free(&error);
    return opened;
}

void lexer_close(Lexer *lexer)
{
    source_close(&lexer->source);
}

void lexer_free(Lexer *lexer)
{
    for (size_t i = 0; i < COUNT_OF(lexer->texts); i++)
        buf_free(&lexer->texts[i]);
    free(lexer->root);
    free(lexer->home);
}

/* ---- Lines ---- */

bool lexer_is_header(const char *line)
{
    line += strspn(line, BLANKS);
    if (*line != '#')
        return false;
    line += 1 + strspn(line + 1, BLANKS);
    size_t digits = strspn(line, DIGITS);
    return digits > 0 && (!line[digits] || strchr(BLANKS "~", line[digits]));
}

bool lexer_is_section(const char *line)
{
    if (*line != '#')
        return false;
    size_t length = strcspn(++line, BLANKS), letters = 0;
    while (isalpha((unsigned char)line[letters]) || line[letters] == '_')
        letters++;
    bool is_upper = letters > 2 && isupper((unsigned char)*line) && isupper((unsigned char)line[2]);
    return *line == '$' || (letters == length && letters > 2 && (is_upper || !line[length]));
}

const char *lexer_peek_any(Lexer *lexer)
{
    Source *source = &lexer->source;
    for (; source->next < source->lines.count; source->next++) {
        char *line = source->lines.items[source->next];
        line += strspn(line, BLANKS);
        if (*line && *line != '*')
            return source->lines.items[source->next] = line;
    }
    return NULL;
}

const char *lexer_peek(Lexer *lexer)
{
    const char *line = lexer_peek_any(lexer);
    if (!line || lexer_is_header(line) || lexer_is_section(line))
        return NULL;
    return *line == '$' && !isalpha((unsigned char)line[1]) ? NULL : line;
}

const char *lexer_take_line(Lexer *lexer)
{
    lexer->line = ++lexer->source.next;
    return lexer->source.lines.items[lexer->line - 1];
}

void lexer_take(Lexer *lexer, size_t length)
{
    char **line = &lexer->source.lines.items[lexer->source.next];
    lexer->line = lexer->source.next + 1;
    *line += length + strspn(*line + length, BLANKS);
    lexer->source.next += !**line;
}

bool lexer_take_header(Lexer *lexer)
{
    const char *line = lexer_peek_any(lexer);
    char *end;
    lexer->number = strtoll(line + 1, &end, 10);
    lexer_take(lexer, lexer->dialect->is_circle ? strlen(line) : (size_t)(end - line));
    lexer->origin = lexer_origin(lexer);
    return lexer->number <= INT32_MAX || lexer_fail(lexer, "its number is too large");
}

bool lexer_take_mark(Lexer *lexer, char letter)
{
    const char *line = lexer_peek(lexer);
    if (!line || toupper((unsigned char)*line) != letter)
        return false;
    if (lexer->dialect->is_circle ? line[1 + strspn(line + 1, BLANKS DIGITS)] != '\0'
                                  : line[1] && !strchr(BLANKS DIGITS, line[1]))
        return false;
    lexer_take(lexer, 1);
    return true;
}

bool lexer_fail(Lexer *lexer, const char *problem)
{
    lexer->problem = problem;
    return false;
}

bool lexer_word(Lexer *lexer, char word[WORD_SIZE])
{
    const char *line = lexer_peek(lexer), *rest = line;
    if (!line)
        return lexer_fail(lexer, "it ends too soon");
    size_t length = strcspn(line, BLANKS);
    text_next_word(&rest, word, WORD_SIZE);
    word[strcspn(word, BLANKS)] = '\0';
    lexer_take(lexer, length);
    return true;
}

bool lexer_fields(Lexer *lexer, Fields *fields, size_t numbers)
{
    fields->count = 0;
    for (;;) {
        const char *line = lexer_peek(lexer);
        if (!line)
            return lexer_fail(lexer, "it ends too soon");
        fields_add_line(fields, line);
        size_t found = fields_count_numbers(fields);
        if (found < numbers && (found < fields->count || lexer->dialect->is_circle))
            return lexer_fail(lexer, "a line of numbers is short or missing");
        lexer_take_line(lexer);
        if (found >= numbers)
            return true;
    }
}

/* ---- Strings ---- */

/* tbaMUD lets a string hold tildes, and DG scripts use them, so there only one at the end of a
 * line counts. */
static const char *find_end(const Lexer *lexer, const char *line, bool is_raw)
{
    if (lexer->dialect != &dialect_tba && !(is_raw && lexer->dialect->is_circle))
        return strchr(line, '~');
    const char *last = strrchr(line, '~');
    return last && !last[1] ? last : NULL;
}

/* Prose may have a line such as `#1` too, but only a record goes on with a one-line string, and
 * only the end of a section with the name of another. */
static bool is_at_record(const Lexer *lexer)
{
    const char *line = source_peek(&lexer->source, 0), *next = source_peek(&lexer->source, 1);
    if (*line != '#' || !line[1] || line[1 + strspn(line + 1, DIGITS)] || !next)
        return false;
    if (strcmp(line, "#0") != 0 || lexer->dialect->is_circle)
        return *next != '~' && find_end(lexer, next, false);
    for (size_t ahead = 2; next && !*next; ahead++)
        next = source_peek(&lexer->source, ahead);
    return next && *next == '#';
}

void lexer_add_markup(Lexer *lexer, Buf *out, const char *text, size_t length)
{
    if (!codes_add_markup(lexer->draft->colour, out, text, length))
        report_tally(lexer->report, lexer_origin(lexer),
                     "Blinking, links and terminal escape sequences within text");
}

static bool read_string(Lexer *lexer, Buf *out, bool is_raw)
{
    buf_clear(out);
    for (const char *line; (line = source_peek(&lexer->source, 0)) && !is_at_record(lexer);) {
        const char *end = find_end(lexer, line, is_raw);
        size_t length = end ? (size_t)(end - line) : strlen(line);
        if (end && !lexer->dialect->is_circle)
            lexer_take(lexer, length + 1);
        else
            lexer_take_line(lexer);
        if (is_raw)
            buf_add_bytes(out, line, length);
        else
            lexer_add_markup(lexer, out, line, length);
        if (end && lexer->dialect->is_circle && end[strspn(end, "~")])
            lexer_report_line(lexer, end + 1);
        if (end)
            return true;
        if (out->length > 0 || lexer->dialect->is_circle)
            buf_add_char(out, '\n');
    }
    return lexer_fail(lexer, "a text lacks its closing ~");
}

bool lexer_string(Lexer *lexer, Buf *out)
{
    bool read = read_string(lexer, out, false);
    /* What printf made of a missing string. */
    if (strcmp(buf_text(out), "(null)") == 0)
        buf_clear(out);
    return read;
}

bool lexer_raw_string(Lexer *lexer, Buf *out)
{
    return read_string(lexer, out, true);
}

bool lexer_strings(Lexer *lexer, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!lexer_string(lexer, &lexer->texts[i]))
            return false;
    return true;
}

/* ---- What cannot be used ---- */

void lexer_report_line(Lexer *lexer, const char *line)
{
    report_fault(lexer->report, "Text that is no part of the format is left out",
                 lexer_origin(lexer), "%s", line);
}

void lexer_report_surplus(Lexer *lexer, const Fields *fields, size_t known)
{
    if (fields->count > known)
        report_tally(lexer->report, lexer_origin(lexer), "Fields that the stock server lacks");
}

void lexer_report_record(Lexer *lexer, const char *what)
{
    report_fault(lexer->report, "A record cannot be read, and is left out", lexer->origin,
                 "%s %" PRId64 ": %s, after line %zu", what, lexer->number, lexer->problem,
                 lexer->line);
}

void lexer_name(Lexer *lexer, const char *what, const char *names, int64_t number,
                char word[WORD_SIZE])
{
    if (terms_get(names, number, word))
        return;
    terms_get(names, 0, word);
    report_fault(lexer->report, "A kind that the stock server lacks gives way to the default",
                 lexer_origin(lexer), "%s %" PRId64, what, number);
}

void lexer_flags(const Lexer *lexer, Tags *tags, const char *names, const Fields *fields,
                 size_t first, size_t words)
{
    for (size_t i = 0; i < words; i++)
        tags_add_bits(tags, i == 0 ? names : "",
                      field_flags(fields, first + i, lexer->dialect->letters));
}
