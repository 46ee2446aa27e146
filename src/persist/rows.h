/* Reads rows into plain data, on any thread. It needs no store. */
#ifndef LOAM_PERSIST_ROWS_H
#define LOAM_PERSIST_ROWS_H

#include "sql.h"
#include "tables.h"

/* What is nested deeper than this is not loaded. */
enum { DEEPEST_NESTING = 1000 };

/* The key that keeps the text of a `fields` column which is not a JSON object. */
#define UNREADABLE_KEY "unreadable_fields"

typedef struct {
    ObjectId id, holder;
    int64_t position, depth;
    char *kind, *template;
    json_t *fields; /* Those that have columns too. */
} Row;

/* Takes the row. */
typedef void RowVisitor(void *context, Row *row);

/* False if there is none. */
bool row_read(Sql *sql, const Table *table, ObjectId id, Row *row);
/* Visits what `holder` holds, or with 0 what nothing holds, and all that is inside, down to one
 * level past the limit. Holders come first, and their contents in order. */
void rows_read_within(Sql *sql, ObjectId holder, RowVisitor *visit, void *context);
void row_free(Row *row);

/* Broken UTF-8 becomes U+FFFD. NULL if it is not JSON even then. */
json_t *row_parse_value(const char *text);
/* Always an object. */
json_t *row_parse_fields(const char *text);

#endif
