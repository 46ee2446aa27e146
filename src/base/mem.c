#include "loam/base/mem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void *need(void *memory)
{
    if (!memory) {
        fputs("loam: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *mem_new(size_t size)
{
    return need(calloc(1, size ? size : 1));
}

void *mem_resize(void *memory, size_t size)
{
    return need(realloc(memory, size ? size : 1));
}

char *mem_copy(const void *bytes, size_t length)
{
    char *copy = need(malloc(length + 1));
    if (length)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *mem_copy_text(const char *text)
{
    return mem_copy(text, strlen(text));
}

char *mem_format(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&text, format, args);
    va_end(args);
    return need(length < 0 ? NULL : text);
}

void *mem_grow(void *items, size_t *capacity, size_t item_size)
{
    *capacity = *capacity ? 2 * *capacity : 4;
    return need(reallocarray(items, *capacity, item_size));
}
