/* The tables that hold objects. A new kind of record is a row in tables.c and a migration. */
#ifndef LOAM_PERSIST_TABLES_H
#define LOAM_PERSIST_TABLES_H

#include "loam/store/object.h"

/* Below this, the store's next id is kept above any that an admin has chosen. The store will
 * never count as far as those above it. */
#define REACHABLE_IDS (FIRST_ADMIN_ID / 2)

typedef struct {
    const char *name;
    const char *fallback; /* In SQL: what it holds when the field is not set. NULL is NULL. */
    bool is_text;         /* Otherwise a whole number. */
    bool secret;          /* Its values reach no log. */
} Column;

/* Besides these columns, each has `id` and `fields`. */
typedef struct {
    const char *name;
    const char *kind;  /* NULL for `objects`. A table that has one has the column `name`. */
    const char *owner; /* The column that names a record's owner, or NULL. */
    const Column *columns;
    size_t column_count;
    size_t first_field; /* The columns before this one are not fields. */
    bool names_repeat;
    bool is_log; /* Its rows are only added and searched, so no index of them is kept. */
} Table;

/* The columns of `objects`. */
enum { COLUMN_KIND, COLUMN_TEMPLATE, COLUMN_HOLDER, COLUMN_POSITION, COLUMN_COUNT };

enum { TABLE_COUNT = 8 };

/* The journal names a table by its index, so a new one goes last. */
extern const Table persist_tables[TABLE_COUNT];

#define OBJECTS_TABLE (&persist_tables[0])

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be bracketed
#define tables_each(table)                                                                         \
    for (const Table *table = persist_tables; table < persist_tables + TABLE_COUNT; table++)
// NOLINTEND(bugprone-macro-parentheses)

static inline size_t table_index(const Table *table)
{
    return (size_t)(table - persist_tables);
}

/* Where the ids of the rows that an admin adds to it begin. */
static inline int64_t table_first_admin_id(const Table *table)
{
    return (int64_t)((table_index(table) + 1) * FIRST_ADMIN_ID);
}

static inline bool is_record(const Object *object)
{
    return object->template->schema->on_demand;
}

/* NULL if the kind has no table of its own. */
const Table *table_of_kind(const char *kind);
const Table *table_of_object(const Object *object);
/* NULL for a field that has no column. */
const Column *table_column(const Table *table, const char *field);

#endif
