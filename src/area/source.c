/* From a file to JSON, with the usual slips of a hand-written file named in plain words. */
#include "internal.h"

#include "loam/base/file.h"

#include <stdio.h>

#define BLANKS " \t\r\n"

/* The offset just after the last byte before `end` that is not blank. */
static size_t trim_end(const char *text, size_t end)
{
    while (end > 0 && text[end - 1] && strchr(BLANKS, text[end - 1]))
        end--;
    return end;
}

static size_t line_at(const char *text, size_t offset)
{
    size_t line = 1;
    for (size_t at = 0; at < offset; at++)
        line += text[at] == '\n';
    return line;
}

static bool is_utf16(const char *text, size_t length)
{
    return length >= 2 &&
           (!memcmp(text, "\xff\xfe", 2) || !memcmp(text, "\xfe\xff", 2) || !text[0] != !text[1]);
}

/* A file may end anywhere, also within a word or a character. */
static bool is_cut_off(const char *text, size_t length, const json_error_t *error)
{
    enum json_error_code code = json_error_code(error);
    size_t position = (size_t)error->position;
    if (code == json_error_invalid_utf8)
        return length - position < 4 && !memchr(text + position, '}', length - position);
    return position >= trim_end(text, length) && code != json_error_end_of_input_expected &&
           (code == json_error_premature_end_of_input || !strchr("}]", text[position - 1]));
}

static void add_repeated_name(Buf *out, const char *text, size_t end)
{
    size_t start = end - 1;
    while (start > 0 && (text[start - 1] != '"' || (start > 1 && text[start - 2] == '\\')))
        start--;
    char *name = mem_copy(text + start, end - 1 - start);
    area_add_quoted(out, name);
    free(name);
    buf_add(out, " is given twice in one object; remove or rename one");
}

/* What to do about jansson's own words. */
static const char *advice_for(const char *message)
{
    static const struct {
        const char *part, *advice;
    } rows[] = {
        {"near '/'", "JSON has no comments"},
        {"near '#'", "JSON has no comments"},
        {"near '''", "text goes in straight double quotes"},
        {"near '\xe2\x80\x9c'", "text goes in straight double quotes"},
        {"unexpected newline", "close the quotes, or write a line break as \\n"},
        {"control character 0xd", "close the quotes, or write a line break as \\n"},
        {"control character 0x9", "write a space in place of the tab"},
        {"invalid escape", "write a backslash as \\\\"},
        {"string or '}' expected", "a name goes in double quotes"},
        {"' expected", "a comma, colon or bracket may be missing before it"},
        {"end of file expected", "a file holds one area, so a bracket may be closed too early"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strstr(message, rows[i].part))
            return rows[i].advice;
    return NULL;
}

/* Appends `LINE: what is wrong`. */
static void explain(Buf *out, const char *text, size_t length, const json_error_t *error)
{
    enum json_error_code code = json_error_code(error);
    size_t end = (size_t)error->position, before = end ? trim_end(text, end - 1) : 0;
    if (trim_end(text, length) == 0) {
        buf_add(out, "1: the file is empty");
    } else if (is_utf16(text, length)) {
        buf_add(out, "1: the file is in UTF-16; save it as UTF-8");
    } else if (memchr(text, '\0', length)) {
        buf_format(out, "%zu: a NUL byte; the file is damaged, or is not text",
                   line_at(text, strlen(text)));
    } else if (is_cut_off(text, length, error)) {
        buf_format(out,
                   "%zu: the file ends too soon; it is cut off, or a closing bracket is missing",
                   line_at(text, trim_end(text, length)));
    } else if (code == json_error_invalid_utf8) {
        buf_format(out, "%d: a byte that is not UTF-8, as in Latin-1; save the file as UTF-8",
                   error->line);
    } else if (code == json_error_null_character || code == json_error_null_byte_in_key) {
        buf_format(out, "%d: text cannot hold \\u0000", error->line);
    } else if (code == json_error_duplicate_key) {
        buf_format(out, "%d: ", error->line);
        add_repeated_name(out, text, end);
    } else if (before && text[before - 1] == ',' && strchr("}]", text[end - 1])) {
        buf_format(out, "%zu: a trailing comma; JSON allows none before %c", line_at(text, before),
                   text[end - 1]);
    } else {
        const char *advice = advice_for(error->text);
        buf_format(out, "%d: %s%s%s", error->line, error->text, advice ? "; " : "",
                   advice ? advice : "");
    }
}

static void guess_id(Buf *id, const char *text)
{
    char word[LONGEST_ID + 1], quote;
    const char *member = strstr(text, "\"id\"");
    if (member && sscanf(member, "\"id\" : \"%64[^\"]%c", word, &quote) == 2 && quote == '"')
        buf_add(id, word);
}

int64_t area_hash(const Buf *bytes)
{
    return (int64_t)(hash_bytes(buf_text(bytes), bytes->length) >> 1 | 1);
}

void area_files_free(AreaFiles *files)
{
    array_each (file, files) {
        free(file->id);
        free(file->path);
    }
    array_free(files);
}

json_t *area_parse_file(const char *path, int64_t *hash, Buf *id, Buf *error)
{
    Buf file = {0};
    json_t *json = NULL;
    if (file_read(path, LARGEST_FILE, &file, error)) {
        *hash = area_hash(&file);
        size_t skipped = text_bom_length(buf_text(&file));
        const char *text = buf_text(&file) + skipped;
        json_error_t fault;
        json = json_loadb(text, file.length - skipped, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY,
                          &fault);
        if (!json) {
            buf_format(error, "%s:", path);
            explain(error, text, file.length - skipped, &fault);
            guess_id(id, text);
        }
    }
    buf_free(&file);
    return json;
}
