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

#endif
