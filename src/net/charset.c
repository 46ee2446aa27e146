#include "charset.h"

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <strings.h>

/* The registered name comes first. */
static const char *const names[CHARSET_COUNT][3] = {
    [CHARSET_UTF8] = {"UTF-8", "UTF8"},
    [CHARSET_LATIN1] = {"ISO-8859-1", "ISO 8859-1", "LATIN1"},
    [CHARSET_ASCII] = {"US-ASCII", "ASCII"},
};

/* These sets have no shift state, so all connections can share the converters. */
struct Charsets {
    iconv_t encoders[CHARSET_COUNT], decoders[CHARSET_COUNT];
    locale_t spellings; /* iconv takes its nearest spellings from the locale. */
    Buf converted;
};

static bool open_converter(iconv_t *converter, const char *to, const char *from, Buf *error)
{
    iconv_t opened = iconv_open(to, from);
    if ((intptr_t)opened == -1)
        return buf_fail(error, "iconv cannot convert from %s to %s: %s", from, to, strerror(errno));
    *converter = opened;
    return true;
}

Charsets *net_charsets_new(Buf *error)
{
    Charsets *charsets = mem_new(sizeof *charsets);
    charsets->spellings = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    bool opened = true;
    for (Charset set = CHARSET_UTF8 + 1; opened && set < CHARSET_COUNT; set++) {
        char *nearest = mem_format("%s//TRANSLIT", names[set][0]);
        opened = open_converter(&charsets->encoders[set], nearest, "UTF-8", error) &&
                 open_converter(&charsets->decoders[set], "UTF-8", names[set][0], error);
        free(nearest);
    }
    if (opened)
        return charsets;
    net_charsets_free(charsets);
    return NULL;
}

void net_charsets_free(Charsets *charsets)
{
    for (Charset set = 0; set < CHARSET_COUNT; set++) {
        if (charsets->encoders[set])
            iconv_close(charsets->encoders[set]);
        if (charsets->decoders[set])
            iconv_close(charsets->decoders[set]);
    }
    if (charsets->spellings)
        freelocale(charsets->spellings);
    buf_free(&charsets->converted);
    free(charsets);
}

const char *net_charset_name(Charset charset)
{
    return names[charset][0];
}

Charset net_charset_find(const char *name, size_t length)
{
    for (Charset set = 0; set < CHARSET_COUNT; set++)
        for (size_t i = 0; i < COUNT_OF(names[set]) && names[set][i]; i++)
            if (strlen(names[set][i]) == length && strncasecmp(names[set][i], name, length) == 0)
                return set;
    return CHARSET_COUNT;
}

static const char *convert(Charsets *charsets, iconv_t converter, const char *bytes, size_t *length)
{
    Buf *out = &charsets->converted;
    buf_clear(out);
    locale_t before = uselocale(charsets->spellings);
    char *rest = (char *)bytes;
    for (size_t left = *length; left;) {
        size_t room = 2 * left + 64;
        char *end = buf_reserve(out, room);
        bool stuck = iconv(converter, &rest, &left, &end, &room) == (size_t)-1 && errno != E2BIG;
        buf_set_length(out, (size_t)(end - out->data));
        if (stuck) {
            buf_add_char(out, '?');
            rest++, left--;
        }
    }
    uselocale(before);
    *length = out->length;
    return buf_text(out);
}

const char *net_charset_encode(Charsets *charsets, Charset to, const char *bytes, size_t *length)
{
    return to == CHARSET_UTF8 ? bytes : convert(charsets, charsets->encoders[to], bytes, length);
}

const char *net_charset_decode(Charsets *charsets, Charset from, const char *bytes, size_t *length)
{
    return from == CHARSET_UTF8 ? bytes
                                : convert(charsets, charsets->decoders[from], bytes, length);
}
