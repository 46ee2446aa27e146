#include "loam/base/picture.h"

#include <assert.h>

void picture_begin(Picture *picture, int width, int height)
{
    assert(width <= WIDEST_PICTURE && height <= TALLEST_PICTURE);
    picture->width = width;
    picture->height = height;
    picture->ink_count = 0;
    memset(picture->cells, ' ', (size_t)width * (size_t)height);
}

char picture_ink(Picture *picture, const Glyph *glyph)
{
    int index = 0;
    while (index < picture->ink_count && picture->inks[index] != glyph)
        index++;
    if (index == MOST_INKS)
        return ' ';
    if (index == picture->ink_count)
        picture->inks[picture->ink_count++] = glyph;
    return (char)(FIRST_INK + index);
}

static void add_part(Buf *out, const char *text)
{
    buf_add(out, text);
    buf_add_char(out, PICTURE_PART);
}

void picture_add(Buf *out, const Picture *picture, unsigned options)
{
    buf_add_char(out, PICTURE);
    for (int i = 0; i < picture->ink_count; i++) {
        const Glyph *glyph = picture->inks[i];
        const char ascii[] = {glyph->ascii, '\0'};
        add_part(out, options & PICTURE_ASCII ? ascii : glyph->character);
        add_part(out, ascii);
        add_part(out, glyph->sgr);
        add_part(out, options & PICTURE_KEYED ? glyph->label : "");
    }
    for (int row = 0; row < picture->height; row++) {
        buf_add_char(out, PICTURE_ROW);
        buf_add_bytes(out, &picture->cells[row * picture->width], (size_t)picture->width);
    }
    buf_add_char(out, '\n');
}
