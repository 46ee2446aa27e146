/* A growing run of bytes, empty when zeroed. It may hold NULs, and one always follows it. */
#ifndef LOAM_BASE_BUF_H
#define LOAM_BASE_BUF_H

#include "loam/base/mem.h"

#include <stdarg.h>
#include <string.h>

typedef struct {
    char *data;
    size_t length, capacity;
} Buf;

void buf_grow(Buf *buf, size_t more);
void buf_free(Buf *buf);
void buf_add_int(Buf *buf, int64_t number);
PRINTF_LIKE(2, 3) void buf_format(Buf *buf, const char *format, ...);
PRINTF_LIKE(2, 0) void buf_vformat(Buf *buf, const char *format, va_list args);
/* Appends like buf_format and returns false, for `return buf_fail(error, ...)`. */
PRINTF_LIKE(2, 3) bool buf_fail(Buf *error, const char *format, ...);
void buf_drop_front(Buf *buf, size_t count);

/* Makes room for `more` bytes and returns where they go. Follow it with buf_set_length. */
static inline char *buf_reserve(Buf *buf, size_t more)
{
    if (!buf->data || buf->capacity - buf->length <= more)
        buf_grow(buf, more);
    return buf->data + buf->length;
}

static inline void buf_set_length(Buf *buf, size_t length)
{
    buf->length = length;
    if (buf->data)
        buf->data[length] = '\0';
}

static inline void buf_clear(Buf *buf)
{
    buf_set_length(buf, 0);
}

static inline void buf_add_bytes(Buf *buf, const void *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(buf_reserve(buf, length), bytes, length);
    buf_set_length(buf, buf->length + length);
}

static inline void buf_add(Buf *buf, const char *text)
{
    buf_add_bytes(buf, text, strlen(text));
}

static inline void buf_add_char(Buf *buf, char byte)
{
    buf_add_bytes(buf, &byte, 1);
}

/* Never NULL. */
static inline const char *buf_text(const Buf *buf)
{
    return buf->data ? buf->data : "";
}

#endif
