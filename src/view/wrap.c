#include "picture.h"

#include "loam/base/picture.h"
#include "loam/base/text.h"

#include <ctype.h>

enum { ESCAPE = '\033' };

/* Where the row that begins at `at` ends: after its last whole word, or within a word that is
 * wider than a row. */
static const char *row_end(const char *at, const char *end, int width)
{
    if (width == 0 || end - at <= width)
        return end;
    const char *space = NULL;
    bool in_word = false; /* A break is at the first space after a word, so not in indentation. */
    for (int column = 0; at < end;) {
        size_t length = 1;
        if (*at == ESCAPE) {
            const char *last = memchr(at, 'm', (size_t)(end - at));
            at = last ? last + 1 : end;
            continue;
        }
        if (*at == ' ') {
            space = in_word ? at : space;
            in_word = false;
            column++;
        } else if ((unsigned char)*at < 0x80) {
            in_word = true;
            column++;
        } else {
            int32_t character;
            length = text_decode(at, (size_t)(end - at), &character);
            in_word = true;
            column += text_character_width(character);
        }
        if (column > width)
            return space ? space : at;
        at += length;
    }
    return end;
}

static void add_coloured(Buf *out, const char *at, const char *end, ColourDepth depth)
{
    for (const char *sgr; (sgr = memchr(at, ESCAPE, (size_t)(end - at)));) {
        buf_add_bytes(out, at, (size_t)(sgr - at));
        at = sgr + colour_convert(out, sgr, (size_t)(end - sgr), depth);
    }
    buf_add_bytes(out, at, (size_t)(end - at));
}

static void add_line(Buf *out, const char *at, const char *end, Style style)
{
    bool whole = at < end && (*at == *NO_WRAP || *at == *SIGHTED_ONLY);
    for (at += whole || (at < end && *at == *SPOKEN_ONLY);;) {
        const char *cut = row_end(at, end, whole ? 0 : style.width);
        add_coloured(out, at, cut, style.colour);
        /* The spaces at a break are dropped, and the colours among them kept. */
        for (at = cut; at < end && (*at == ' ' || *at == ESCAPE);)
            at += *at == ' ' ? 1 : colour_convert(out, at, (size_t)(end - at), style.colour);
        if (at == end)
            return;
        buf_add(out, "\r\n");
    }
}

/* How many bytes long the space, or the character that rules and frames are made of, is. */
static size_t ornament_length(const char *at, const char *end)
{
    enum { FIRST_BOX_DRAWING = 0x2500, LAST_SHAPE = 0x25ff };
    int32_t character;
    size_t length = text_decode(at, (size_t)(end - at), &character);
    return strchr(" -=_~*#+|", *at) || (character >= FIRST_BOX_DRAWING && character <= LAST_SHAPE)
               ? length
               : 0;
}

/* For a screen reader: takes the frame off the line that begins at `start`, as in "== News ==".
 * Removes the line and returns false if it has marks and no word, as a rule or a drawing has. */
static bool keep_words(Buf *out, size_t start)
{
    const char *line = buf_text(out) + start, *end = line + strlen(line);
    const char *first = NULL, *last = line;
    bool has_word = false;
    for (const char *at = line; at < end;) {
        size_t ornament = ornament_length(at, end);
        if (!ornament) {
            first = first ? first : at;
            last = at + 1;
            has_word |= !ispunct((unsigned char)*at);
        }
        at += ornament ? ornament : 1;
    }
    /* One mark alone may be a word, such as the command "!". */
    if (!has_word && end - line > 1 && line[strspn(line, " ")]) {
        buf_set_length(out, start);
        return false;
    }
    if (has_word && line + strspn(line, " ") < first && last[strspn(last, " ")]) {
        memmove(out->data + start, first, (size_t)(last - first));
        buf_set_length(out, start + (size_t)(last - first));
    }
    return true;
}

void view_add_text(Buf *out, const char *text, size_t length, Style style)
{
    for (const char *end = text + length; text < end;) {
        if (*text == PICTURE) {
            text = view_add_picture(out, text, end, style);
            continue;
        }
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        bool shown = *text != (style.screen_reader ? *SIGHTED_ONLY : *SPOKEN_ONLY);
        size_t start = out->length;
        if (shown)
            add_line(out, text, newline ? newline : end, style);
        if (shown && newline && style.screen_reader)
            shown = keep_words(out, start);
        if (!newline)
            return;
        if (shown)
            buf_add(out, "\r\n");
        text = newline + 1;
    }
}
