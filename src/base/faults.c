#include "loam/base/faults.h"

#include "loam/base/text.h"

#include <stdio.h>

/* A fault quotes its input, which must not reach a terminal as escape sequences. */
PRINTF_LIKE(1, 0) static char *clean_line(const char *format, va_list args)
{
    Buf raw = {0}, clean = {0};
    buf_vformat(&raw, format, args);
    buf_reserve(&clean, raw.length);
    text_add_clean(&clean, raw.data, raw.length);
    buf_free(&raw);
    return clean.data;
}

void faults_error(Faults *faults, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    array_push(&faults->errors, clean_line(format, args));
    va_end(args);
}

void faults_warning(Faults *faults, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    array_push(&faults->warnings, clean_line(format, args));
    va_end(args);
}

void faults_print(const Faults *faults)
{
    array_each (line, &faults->warnings)
        fprintf(stderr, "%s (warning)\n", *line);
    array_each (line, &faults->errors)
        fprintf(stderr, "%s\n", *line);
}

void faults_free(Faults *faults)
{
    array_each (line, &faults->warnings)
        free(*line);
    array_each (line, &faults->errors)
        free(*line);
    array_free(&faults->warnings);
    array_free(&faults->errors);
}
