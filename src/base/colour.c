#include "loam/base/colour.h"

#include <strings.h>

enum { LONGEST_TAG = 24, FOREGROUND = 30, BACKGROUND = 40, BRIGHT = 60, EXTENDED = 8 };

static const char *const colour_names[] = {"black", "red",     "green", "yellow",
                                           "blue",  "magenta", "cyan",  "white"};

static const struct {
    const char *name, *shown;
} plain_tags[] = {
    {"/", SGR_RESET},         {"bold", SGR_BOLD},     {"italic", "\033[3m"},
    {"underline", "\033[4m"}, {"reverse", "\033[7m"}, {"lt", "<"},
};

static bool skip(const char **text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncasecmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

/* Appends what the tag of this name stands for. False if there is no such tag. */
static bool add_tag(Buf *out, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(plain_tags); i++) {
        if (strcasecmp(name, plain_tags[i].name) == 0) {
            buf_add(out, plain_tags[i].shown);
            return true;
        }
    }
    int code = skip(&name, "on-") ? BACKGROUND : FOREGROUND;
    if (*name == '#' && strlen(name) == 7 && strspn(name + 1, "0123456789abcdefABCDEF") == 6) {
        long rgb = strtol(name + 1, NULL, 16);
        buf_format(out, "\033[%d;2;%ld;%ld;%ldm", code + EXTENDED, rgb >> 16, rgb >> 8 & 255,
                   rgb & 255);
        return true;
    }
    code += skip(&name, "bright-") ? BRIGHT : 0;
    for (size_t i = 0; i < COUNT_OF(colour_names); i++) {
        if (strcasecmp(name, colour_names[i]) == 0) {
            buf_format(out, "\033[%dm", code + (int)i);
            return true;
        }
    }
    return false;
}

/* Appends the tag that begins at this "<" and returns its length, or 0 if none begins there. */
static size_t read_tag(Buf *out, const char *at)
{
    const char *end = memchr(at, '>', strnlen(at, LONGEST_TAG));
    if (!end)
        return 0;
    char name[LONGEST_TAG] = {0};
    memcpy(name, at + 1, (size_t)(end - at - 1));
    return add_tag(out, name) ? (size_t)(end - at + 1) : 0;
}

static void translate(Buf *out, const char *markup, bool keep_colour)
{
    bool coloured = false;
    for (const char *open; (open = strchr(markup, '<'));) {
        buf_add_bytes(out, markup, (size_t)(open - markup));
        size_t start = out->length, length = read_tag(out, open);
        markup = open + (length ? length : 1);
        if (length == 0)
            buf_add_char(out, '<');
        else if (out->data[start] != '<' && keep_colour)
            coloured = strcmp(out->data + start, SGR_RESET) != 0;
        else if (out->data[start] != '<')
            buf_set_length(out, start);
    }
    buf_add(out, markup);
    if (coloured)
        buf_add(out, SGR_RESET);
}

void markup_render(Buf *out, const char *markup)
{
    translate(out, markup, true);
}

void markup_strip(Buf *out, const char *markup)
{
    translate(out, markup, false);
}

void markup_escape(Buf *out, const char *text)
{
    for (const char *open; (open = strchr(text, '<')); text = open + 1) {
        buf_add_bytes(out, text, (size_t)(open - text));
        size_t start = out->length;
        bool is_tag = read_tag(out, open) > 0;
        buf_set_length(out, start);
        buf_add(out, is_tag ? "<lt>" : "<");
    }
    buf_add(out, text);
}

/* xterm's cube has the levels 0, 95, 135, 175, 215 and 255. */
static long cube_step(long level)
{
    return level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40;
}

static long nearest_of_256(const long rgb[3], long lowest, long highest)
{
    long grey = (lowest + highest) / 2;
    if (highest - lowest < 12 && grey >= 8 && grey <= 243)
        return 232 + (long)min_int((grey - 3) / 10, 23);
    return 16 + 36 * cube_step(rgb[0]) + 6 * cube_step(rgb[1]) + cube_step(rgb[2]);
}

/* As an offset from FOREGROUND or BACKGROUND. It keeps the hue, so dark text stays readable. */
static long nearest_of_16(const long rgb[3], long lowest, long highest)
{
    if (highest - lowest < 32)
        return highest < 24 ? 0 : highest < 144 ? BRIGHT : highest < 224 ? 7 : BRIGHT + 7;
    long middle = (lowest + highest) / 2;
    long hue = (rgb[0] > middle) + 2 * (rgb[1] > middle) + 4 * (rgb[2] > middle);
    return hue + (highest > 208 ? BRIGHT : 0);
}

size_t colour_convert(Buf *out, const char *sgr, size_t length, ColourDepth depth)
{
    const char *end = memchr(sgr, 'm', length);
    if (!end)
        return length;
    length = (size_t)(end - sgr) + 1;
    if (depth == COLOUR_NONE)
        return length;
    if (depth == COLOUR_TRUE || length < 13 || memcmp(sgr + 3, "8;2;", 4) != 0) {
        buf_add_bytes(out, sgr, length);
        return length;
    }
    long rgb[3], lowest = 255, highest = 0;
    char *at = (char *)sgr + 6;
    for (int i = 0; i < 3; i++) {
        rgb[i] = at < end ? strtol(at + 1, &at, 10) & 255 : 0;
        lowest = (long)min_int(lowest, rgb[i]);
        highest = (long)max_int(highest, rgb[i]);
    }
    long code = sgr[2] == '4' ? BACKGROUND : FOREGROUND;
    if (depth == COLOUR_256)
        buf_format(out, "\033[%ld;5;%ldm", code + EXTENDED, nearest_of_256(rgb, lowest, highest));
    else
        buf_format(out, "\033[%ldm", code + nearest_of_16(rgb, lowest, highest));
    return length;
}
