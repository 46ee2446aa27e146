/* tbaMUD's colour codes: `@` or a tab, and then a letter. CircleMUD has none. */
#include "circle.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <utf8proc.h>

enum { TAB_STOP = 8, LONGEST_CODE = 24 };

/* Blinking and links for MXP have no tag. */
static const char *const tags[128] = {
    ['n'] = "</>",
    ['_'] = "<underline>",
    ['+'] = "<bold>",
    ['='] = "<reverse>",
    ['d'] = "<black>",
    ['D'] = "<bright-black>",
    ['r'] = "<red>",
    ['R'] = "<bright-red>",
    ['g'] = "<green>",
    ['G'] = "<bright-green>",
    ['y'] = "<yellow>",
    ['Y'] = "<bright-yellow>",
    ['b'] = "<blue>",
    ['B'] = "<bright-blue>",
    ['c'] = "<cyan>",
    ['C'] = "<bright-cyan>",
    ['m'] = "<magenta>",
    ['M'] = "<bright-magenta>",
    ['w'] = "<white>",
    ['W'] = "<bright-white>",
    ['a'] = "<#00875f>",
    ['A'] = "<#00ffaf>",
    ['o'] = "<#ff8700>",
    ['O'] = "<#ffaf00>",
    ['p'] = "<#af005f>",
    ['P'] = "<#ff005f>",
    ['1'] = "<cyan>",
    ['2'] = "<bright-cyan>",
    ['3'] = "<bright-white>",
    ['-'] = "",
    ['('] = "",
    [')'] = "",
};

/* Text gathers in `plain` until a tag comes, so that no two pieces of it join into a tag. */
typedef struct {
    Buf *out;
    Buf plain;
} Markup;

static void flush(Markup *markup)
{
    Buf clean = {0};
    text_add_clean(&clean, buf_text(&markup->plain), markup->plain.length);
    markup_escape(markup->out, buf_text(&clean));
    buf_free(&clean);
    buf_clear(&markup->plain);
}

/* Reads `[f530]`, `[b002]` or `[u9829/heart]`, and returns its length, or 0. */
static size_t read_bracket(Markup *markup, const char *code, size_t length)
{
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    const char *end = memchr(code, ']', length < LONGEST_CODE ? length : LONGEST_CODE);
    if (!end)
        return 0;
    int kind = tolower((unsigned char)code[1]);
    if ((kind == 'f' || kind == 'b') && end == code + 5 && strspn(code + 2, "012345") == 3) {
        flush(markup);
        buf_format(markup->out, "<%s#%02x%02x%02x>", kind == 'b' ? "on-" : "",
                   levels[code[2] - '0'], levels[code[3] - '0'], levels[code[4] - '0']);
    } else if (kind == 'u' && isdigit((unsigned char)code[2])) {
        uint8_t bytes[4];
        int32_t character = (int32_t)min_int(strtoll(code + 2, NULL, 10), INT32_MAX);
        buf_add_bytes(&markup->plain, bytes, (size_t)utf8proc_encode_char(character, bytes));
    } else {
        return 0;
    }
    return (size_t)(end - code) + 1;
}

/* Reads what follows the mark, and returns its length, or 0 if it is no code. */
static size_t read_code(Circle *circle, Markup *markup, const char *code, size_t length)
{
    if (*code == '[')
        return read_bracket(markup, code, length);
    if (*code == '*' || (*code == '@' && code[-1] == '@')) {
        buf_add_char(&markup->plain, '@');
        return 1;
    }
    const char *tag = (unsigned char)*code < COUNT_OF(tags) ? tags[(unsigned char)*code] : NULL;
    if (tag && *tag) {
        flush(markup);
        buf_add(markup->out, tag);
    } else if (tag) {
        report_tally(circle->report, source_origin(&circle->source), "Blinking text and links");
    }
    return tag != NULL;
}

void circle_add_markup(Circle *circle, Buf *out, const char *line, size_t length)
{
    Markup markup = {.out = out};
    if (memchr(line, '\033', length))
        report_tally(circle->report, source_origin(&circle->source),
                     "Terminal escape sequences within text");
    for (size_t at = 0, used; at < length; at += used) {
        used = strcspn(line + at, "@\t");
        if (used > 0) {
            buf_add_bytes(&markup.plain, line + at, used < length - at ? used : length - at);
            continue;
        }
        bool may_be_code = circle->is_tba && at + 1 < length;
        used = 1 + (may_be_code ? read_code(circle, &markup, line + at + 1, length - at - 1) : 0);
        if (used == 1 && line[at] == '@')
            buf_add_char(&markup.plain, '@');
        else if (used == 1)
            buf_format(&markup.plain, "%*s", (int)(TAB_STOP - markup.plain.length % TAB_STOP), "");
    }
    flush(&markup);
    buf_free(&markup.plain);
}
