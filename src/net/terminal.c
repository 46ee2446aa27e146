#include "terminal.h"

#include "loam/base/text.h"

enum { MOST_NAMES = 4 };
enum {
    MTTS_ANSI = 1,
    MTTS_UTF8 = 4,
    MTTS_256 = 8,
    MTTS_SCREEN_READER = 64,
    MTTS_TRUE_COLOUR = 256
};

/* By a part of the name. Any other terminal has 16 colours. */
static const struct {
    const char *part;
    ColourDepth depth;
} depths[] = {
    {"dumb", COLOUR_NONE},      {"unknown", COLOUR_NONE}, {"-mono", COLOUR_NONE},
    {"truecolor", COLOUR_TRUE}, {"-direct", COLOUR_TRUE}, {"24bit", COLOUR_TRUE},
    {"256color", COLOUR_256},
};

static ColourDepth depth_of_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        if (strcasestr(name, depths[i].part))
            return depths[i].depth;
    return COLOUR_16;
}

static ColourDepth depth_of_bits(int64_t bits)
{
    if (bits & MTTS_TRUE_COLOUR)
        return COLOUR_TRUE;
    if (bits & MTTS_256)
        return COLOUR_256;
    return bits & MTTS_ANSI ? COLOUR_16 : COLOUR_NONE;
}

/* Names are ASCII, so anything else is left out and any cut is safe. */
static void copy_name(char *name, size_t size, const char *bytes, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length && kept + 1 < size; i++)
        if (bytes[i] >= ' ' && bytes[i] <= '~')
            name[kept++] = bytes[i];
    name[kept] = '\0';
}

bool net_terminal_take_name(Terminal *terminal, TerminalNames *names, const char *bytes,
                            size_t length)
{
    char name[sizeof names->last] = "";
    copy_name(name, sizeof name, bytes, length);
    if (names->done || text_equal(name, names->last)) {
        names->done = true;
        return false;
    }
    memcpy(names->last, name, strlen(name) + 1);

    int64_t bits;
    if (text_begins(name, "MTTS ") && text_to_int(name + strlen("MTTS "), &bits) && bits >= 0) {
        terminal->colour = depth_of_bits(bits);
        terminal->screen_reader = bits & MTTS_SCREEN_READER;
        terminal->ascii = names->charset_agreed ? terminal->ascii : !(bits & MTTS_UTF8);
        names->done = true;
    } else {
        ColourDepth depth = depth_of_name(name);
        if (depth == COLOUR_NONE || depth > terminal->colour)
            terminal->colour = depth;
        if (names->count == 0)
            copy_name(terminal->client, sizeof terminal->client, name, strlen(name));
    }
    names->done |= ++names->count == MOST_NAMES;
    return !names->done;
}

void net_terminal_take_size(Terminal *terminal, const char *bytes, size_t length)
{
    if (length != 4)
        return;
    const unsigned char *size = (const unsigned char *)bytes;
    terminal->width = size[0] << 8 | size[1];
    terminal->height = size[2] << 8 | size[3];
}
