/* Lays out a picture, with the text that follows it on its right. */
#include "picture.h"

#include "loam/base/picture.h"

enum { GUTTER = 2, NARROWEST_BESIDE = 28, LONGEST_SGR = 24 };

typedef struct {
    const char *at;
    size_t length;
} Span;

/* A glyph, as this terminal gets it. */
typedef struct {
    char character[4], sgr[LONGEST_SGR];
    uint8_t character_length, sgr_length;
    uint8_t colour; /* The first ink that has the same sgr. */
    Span label;
} Ink;

typedef struct {
    Ink inks[MOST_INKS];
    int ink_count;
    const char *rows;
    int width, height;
    int skipped, shown; /* Columns. A narrow terminal gets the middle. */
} Canvas;

static Span next_part(const char **at, const char *end)
{
    const char *stop = memchr(*at, PICTURE_PART, (size_t)(end - *at));
    Span part = {*at, (size_t)((stop ? stop : end) - *at)};
    *at = stop ? stop + 1 : end;
    return part;
}

static uint8_t copy_cut(char *to, size_t size, const char *from, size_t length)
{
    length = length < size ? length : size;
    memcpy(to, from, length);
    return (uint8_t)length;
}

/* `out` lends its end as scratch space. */
static void read_ink(Canvas *canvas, Buf *out, const char **at, const char *end, Style style)
{
    Ink *ink = &canvas->inks[canvas->ink_count++];
    *ink = (Ink){0};
    Span fine = next_part(at, end), plain = next_part(at, end), sgr = next_part(at, end);
    Span character = style.ascii ? plain : fine;
    ink->label = next_part(at, end);
    ink->character_length =
        copy_cut(ink->character, sizeof ink->character, character.at, character.length);
    size_t start = out->length;
    colour_convert(out, sgr.at, sgr.length, style.colour);
    ink->sgr_length =
        copy_cut(ink->sgr, sizeof ink->sgr, buf_text(out) + start, out->length - start);
    buf_set_length(out, start);
    while (memcmp(canvas->inks[ink->colour].sgr, ink->sgr, sizeof ink->sgr) != 0)
        ink->colour++;
}

static void read_canvas(Canvas *canvas, Buf *out, const char *at, const char *end, Style style)
{
    canvas->ink_count = 0;
    for (at++; at < end && *at != PICTURE_ROW && canvas->ink_count < MOST_INKS;)
        read_ink(canvas, out, &at, end, style);
    const char *second = at < end ? memchr(at + 1, PICTURE_ROW, (size_t)(end - at - 1)) : NULL;
    canvas->rows = at + 1;
    canvas->width = at < end ? (int)((second ? second : end) - at - 1) : 0;
    canvas->height = (int)(end - at) / (canvas->width + 1);
    canvas->shown = style.width ? (int)min_int(canvas->width, style.width) : canvas->width;
    canvas->skipped = (canvas->width - canvas->shown) / 2;
}

/* Returns how many columns it took: blanks at its end are left out. */
static int add_row(Buf *out, const Canvas *canvas, int row)
{
    const char *cells = canvas->rows + row * (canvas->width + 1) + canvas->skipped;
    int count = row < canvas->height ? canvas->shown : 0, colour = -1;
    while (count > 0 && cells[count - 1] == ' ')
        count--;
    char *to = buf_reserve(out, (size_t)(count + 1) * (LONGEST_SGR + 4));
    for (int column = 0; column < count; column++) {
        int index = cells[column] - FIRST_INK;
        if (index < 0 || index >= canvas->ink_count) {
            *to++ = ' ';
            continue;
        }
        const Ink *ink = &canvas->inks[index];
        if (ink->colour != colour && ink->sgr_length) {
            memcpy(to, ink->sgr, sizeof ink->sgr);
            to += ink->sgr_length;
            colour = ink->colour;
        }
        memcpy(to, ink->character, sizeof ink->character);
        to += ink->character_length;
    }
    buf_set_length(out, (size_t)(to - out->data));
    if (colour >= 0)
        buf_add(out, SGR_RESET);
    return count;
}

/* The colours that a row of text leaves on, which the picture's next row would end. */
static void note_colours(Buf *colours, const char *at, const char *end)
{
    while ((at = memchr(at, '\033', (size_t)(end - at)))) {
        size_t length = strcspn(at, "m") + 1;
        if (strncmp(at, SGR_RESET, length) == 0)
            buf_clear(colours);
        else
            buf_add_bytes(colours, at, length);
        at += length;
    }
}

/* `text` has been laid out already. */
static void add_rows(Buf *out, const Canvas *canvas, const char *text)
{
    Buf colours = {0};
    for (int row = 0; row < canvas->height || *text; row++) {
        int taken = add_row(out, canvas, row);
        size_t length = strcspn(text, "\r"), gap = (size_t)(canvas->shown + GUTTER - taken);
        if (length > 0) {
            memset(buf_reserve(out, gap), ' ', gap);
            buf_set_length(out, out->length + gap);
            buf_add_bytes(out, colours.data, colours.length);
            buf_add_bytes(out, text, length);
            note_colours(&colours, text, text + length);
            buf_add(out, colours.length ? SGR_RESET : "");
        }
        text += length + (text[length] ? strlen("\r\n") : 0);
        buf_add(out, "\r\n");
    }
    buf_free(&colours);
}

static bool is_labelled_before(const Canvas *canvas, const Ink *ink)
{
    for (const Ink *other = canvas->inks; other < ink; other++)
        if (other->label.length == ink->label.length &&
            memcmp(other->label.at, ink->label.at, ink->label.length) == 0)
            return true;
    return false;
}

static void add_key(Buf *out, const Canvas *canvas, Style style)
{
    int column = 0;
    for (const Ink *ink = canvas->inks; ink < canvas->inks + canvas->ink_count; ink++) {
        if (ink->label.length == 0 || is_labelled_before(canvas, ink))
            continue;
        int width = 2 + (int)ink->label.length;
        bool fits = !style.width || column + GUTTER + width <= style.width;
        buf_add(out, !column ? "" : fits ? "  " : "\r\n");
        column = column && fits ? column + GUTTER + width : width;
        buf_add_bytes(out, ink->sgr, ink->sgr_length);
        buf_add_bytes(out, ink->character, ink->character_length);
        buf_add(out, ink->sgr_length ? SGR_RESET " " : " ");
        buf_add_bytes(out, ink->label.at, ink->label.length);
    }
    buf_add(out, column ? "\r\n" : "");
}

static const char *next_line(const char *at, const char *end)
{
    const char *newline = memchr(at, '\n', (size_t)(end - at));
    return newline ? newline + 1 : end;
}

const char *view_add_picture(Buf *out, const char *text, const char *end, Style style)
{
    const char *after = next_line(text, end), *rest = after;
    if (style.screen_reader)
        return after;
    Canvas canvas;
    read_canvas(&canvas, out, text, after - (after[-1] == '\n'), style);
    /* A minimap is the picture that has no key. */
    if (style.tiles && canvas.ink_count > 0 && canvas.inks[0].label.length == 0)
        return after;
    Style narrower = style;
    narrower.width -= canvas.shown + GUTTER;
    while (narrower.width >= NARROWEST_BESIDE && rest < end && *rest != *NO_WRAP &&
           *rest != *SIGHTED_ONLY && *rest != PICTURE)
        rest = next_line(rest, end);
    Buf beside = {0};
    view_add_text(&beside, after, (size_t)(rest - after), narrower);
    add_rows(out, &canvas, buf_text(&beside));
    add_key(out, &canvas, style);
    buf_free(&beside);
    return rest;
}
