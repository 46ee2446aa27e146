/* A grid of glyphs in a message. The game cannot know a reader's width, colours or character set,
 * so it sends all that any of them needs, and the view lays it out.
 *
 * It is one line: PICTURE, then for each glyph its character, its ASCII character, its SGR sequence
 * and its label, each ended by PICTURE_PART; then each row, after a PICTURE_ROW. A row has a byte
 * for each cell: a space, or FIRST_INK plus the index of a glyph. */
#ifndef LOAM_BASE_PICTURE_H
#define LOAM_BASE_PICTURE_H

#include "loam/base/buf.h"

enum { PICTURE = '\020', PICTURE_PART = '\037', PICTURE_ROW = '\036' };
enum {
    FIRST_INK = '!',
    MOST_INKS = '~' - FIRST_INK + 1,
    WIDEST_PICTURE = 121,
    TALLEST_PICTURE = 61
};

typedef struct {
    char character[5]; /* One column wide. */
    char ascii;
    char sgr[20];
    const char *label; /* Plain text, for a key. */
} Glyph;

typedef struct {
    int width, height;
    const Glyph *inks[MOST_INKS]; /* Borrowed. */
    int ink_count;
    char cells[WIDEST_PICTURE * TALLEST_PICTURE];
} Picture;

enum {
    PICTURE_KEYED = 1 << 0, /* A key to its glyphs goes under it. */
    PICTURE_ASCII = 1 << 1, /* Whatever the terminal can show. */
};

/* Makes it blank. */
void picture_begin(Picture *picture, int width, int height);
/* The byte for the cells that show this glyph. Past MOST_INKS glyphs it is a space. */
char picture_ink(Picture *picture, const Glyph *glyph);
/* Appends its line. The lines after it, up to one that is never wrapped, are set beside it. */
void picture_add(Buf *out, const Picture *picture, unsigned options);

/* By its distance to the right of the middle, and above it. */
static inline char *picture_cell(Picture *picture, int right, int up)
{
    return &picture
                ->cells[(picture->height / 2 - up) * picture->width + picture->width / 2 + right];
}

#endif
