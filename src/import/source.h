/* One of the old world's files, as lines of UTF-8 with no space at their ends. */
#ifndef LOAM_IMPORT_SOURCE_H
#define LOAM_IMPORT_SOURCE_H

#include "report.h"

typedef struct {
    const char *name; /* As the report gives it. Borrowed. */
    Buf bytes;
    ARRAY(char *) lines;
    size_t next; /* The index of the next line, which is the number of the last one read. */
} Source;

/* Reads the file `name` within the folder `root`, which is a real path. Refuses a name that leads
 * out of it. On failure there is nothing to close. */
bool source_open(Source *source, const char *root, const char *name, Buf *error);
void source_close(Source *source);

/* The line so many after the next one, or NULL past the end. */
static inline const char *source_peek(const Source *source, size_t ahead)
{
    size_t at = source->next + ahead;
    return at < source->lines.count ? source->lines.items[at] : NULL;
}

/* Of the last line read. */
static inline Origin source_origin(const Source *source)
{
    return (Origin){source->name, source->next};
}

/* ---- The fields of a line ---- */

enum { MOST_FIELDS = 16, FIELD_SIZE = 72 };

/* Those past `count` are empty. */
typedef struct {
    size_t count;
    char text[MOST_FIELDS][FIELD_SIZE];
} LineFields;

void line_split(LineFields *fields, const char *line);
/* How many of the fields, from the first, begin with a number. */
size_t line_count_numbers(const LineFields *fields);
/* The number that a field begins with, or 0; held within 32 bits, as the old servers' are. */
int64_t line_number(const LineFields *fields, size_t index);
/* Flags as a decimal number or as letters, where `a` is the lowest bit and `A` follows `z`. */
uint64_t line_flags(const LineFields *fields, size_t index);

#endif
