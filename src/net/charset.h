/* The character sets that a client may choose. Inside the server all text is UTF-8. */
#ifndef NET_CHARSET_H
#define NET_CHARSET_H

#include "loam/base/buf.h"

/* In order of preference. */
typedef enum { CHARSET_UTF8, CHARSET_LATIN1, CHARSET_ASCII, CHARSET_COUNT } Charset;

typedef struct Charsets Charsets;

Charsets *net_charsets_new(Buf *error);
void net_charsets_free(Charsets *charsets);

const char *net_charset_name(Charset charset);
/* CHARSET_COUNT when the name is unknown. */
Charset net_charset_find(const char *name, size_t length);

/* Both return `bytes` itself for UTF-8, and otherwise memory that lasts until the next call.
 * They update *length. What a set lacks becomes its nearest spelling, or a question mark. */
const char *net_charset_encode(Charsets *charsets, Charset to, const char *bytes, size_t *length);
const char *net_charset_decode(Charsets *charsets, Charset from, const char *bytes, size_t *length);

#endif
