#include "source.h"

#include "loam/base/file.h"
#include "loam/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>

enum { LARGEST_FILE = 256 << 20 };

/* Text that is pasted from a web page has these for spaces. */
#define NO_BREAK_SPACE "\xc2\xa0"

static bool read_within(const char *root, const char *name, Buf *bytes, Buf *error)
{
    char *path = mem_format("%s/%s", root, name), *real = realpath(path, NULL);
    size_t root_length = strlen(root);
    bool read = false;
    if (!real)
        buf_add(error, strerror(errno));
    else if (strncmp(real, root, root_length) != 0 || real[root_length] != '/')
        buf_add(error, "it lies outside the world's folder");
    else if (!(read = file_read(real, LARGEST_FILE, bytes, error)))
        buf_drop_front(error, strlen(real) + strlen(": "));
    free(path);
    free(real);
    return read;
}

/* NULL for UTF-8. Windows-1252 is Latin-1 with punctuation in place of its unused controls. */
static const char *encoding_of(const Buf *bytes)
{
    const char *text = buf_text(bytes);
    if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)
        return "UTF-16";
    for (size_t at = 0, used; at < bytes->length; at += used) {
        int32_t character;
        used = text_decode(text + at, bytes->length - at, &character);
        if (used == 1 && character >= 0x80)
            return "WINDOWS-1252";
    }
    return NULL;
}

static bool convert(Buf *bytes, const char *encoding, Buf *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return buf_fail(error, "this system cannot read %s", encoding);
    Buf out = {0};
    size_t left = bytes->length, room = 3 * left;
    char *from = bytes->data, *to = buf_reserve(&out, room);
    while (iconv(converter, &from, &left, &to, &room) == (size_t)-1 && left > 0) {
        size_t unit = (size_t)min_int((int64_t)left, strcmp(encoding, "UTF-16") == 0 ? 2 : 1);
        from += unit;
        left -= unit;
        *to++ = '?';
        room--;
    }
    buf_set_length(&out, (size_t)(to - out.data));
    iconv_close(converter);
    buf_free(bytes);
    *bytes = out;
    return true;
}

static void split_lines(Source *source)
{
    if (strncmp(buf_text(&source->bytes), "\xef\xbb\xbf", 3) == 0)
        buf_drop_front(&source->bytes, 3);
    char line_end = memchr(buf_text(&source->bytes), '\n', source->bytes.length) ? '\n' : '\r';
    buf_add_char(&source->bytes, line_end);
    char *line = source->bytes.data, *to = line, *end = line + source->bytes.length;
    for (const char *from = line; from < end; from++) {
        if (*from == line_end) {
            while (to > line && isblank((unsigned char)to[-1]))
                to--;
            *to++ = '\0';
            array_push(&source->lines, line);
            line = to;
        } else if (strncmp(from, NO_BREAK_SPACE, 2) == 0) {
            *to++ = ' ';
            from++;
        } else if (*from != '\r' && *from != '\0') {
            *to++ = *from;
        }
    }
}

bool source_open(Source *source, const char *root, const char *name, Buf *error)
{
    *source = (Source){.name = name};
    bool read = read_within(root, name, &source->bytes, error);
    const char *encoding = read ? encoding_of(&source->bytes) : NULL;
    if (!read || (encoding && !convert(&source->bytes, encoding, error))) {
        source_close(source);
        return false;
    }
    split_lines(source);
    return true;
}

void source_close(Source *source)
{
    buf_free(&source->bytes);
    array_free(&source->lines);
}
