#include "mudload.h"

#include <stdarg.h>
#include <time.h>

void die(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fputs("mudload: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(1);
}

void *need(void *memory)
{
    if (!memory)
        die("out of memory");
    return memory;
}

Nanos now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * SECOND + t.tv_nsec;
}

Nanos earlier(Nanos a, Nanos b)
{
    return a < b ? a : b;
}

int parse_count(const char *text, int max)
{
    char *end;
    long value = strtol(text, &end, 10);
    return *end == '\0' && value >= 1 && value <= max ? (int)value : 0;
}

void spell(char *out, uint64_t n, int width)
{
    out[width] = '\0';
    for (; width > 0; n /= 10)
        out[--width] = "bdghjmnrvz"[n % 10];
}
