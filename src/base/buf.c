#include "loam/base/buf.h"

#include <stdio.h>

void buf_grow(Buf *buf, size_t more)
{
    size_t needed = buf->length + more + 1, doubled = buf->capacity ? 2 * buf->capacity : 64;
    buf->capacity = needed > doubled ? needed : doubled;
    buf->data = mem_resize(buf->data, buf->capacity);
    buf->data[buf->length] = '\0';
}

void buf_free(Buf *buf)
{
    free(buf->data);
    *buf = (Buf){0};
}

/* Every prompt holds numbers, and printf would cost more than the rest of it. */
void buf_add_int(Buf *buf, int64_t number)
{
    char digits[20], *first = digits + sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--first = '-';
    buf_add_bytes(buf, first, (size_t)(digits + sizeof digits - first));
}

void buf_vformat(Buf *buf, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    char *end = buf_reserve(buf, 0);
    size_t room = buf->capacity - buf->length;
    size_t length = (size_t)max_int(0, vsnprintf(end, room, format, args));
    if (length >= room)
        vsnprintf(buf_reserve(buf, length), length + 1, format, again);
    va_end(again);
    buf_set_length(buf, buf->length + length);
}

void buf_format(Buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vformat(buf, format, args);
    va_end(args);
}

bool buf_fail(Buf *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vformat(error, format, args);
    va_end(args);
    return false;
}

void buf_drop_front(Buf *buf, size_t count)
{
    if (count == 0)
        return;
    memmove(buf->data, buf->data + count, buf->length - count);
    buf_set_length(buf, buf->length - count);
}
