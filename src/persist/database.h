/* DATA/loam.db as a whole: making it, knowing it and upgrading it. */
#ifndef LOAM_PERSIST_DATABASE_H
#define LOAM_PERSIST_DATABASE_H

#include "frame.h"
#include "sql.h"

/* Statements, then NULL. */
typedef const char *const *Migration;

/* Step N takes a database from version N to N + 1. */
typedef struct {
    const Migration *steps;
    int64_t count;
} Migrations;

extern const Migrations database_migrations;

/* The one row of the table `server`. */
typedef struct {
    Identity identity;
    bool bench;
    int64_t folded;
    StoreState state; /* Its next_id is 0 until something has been folded. */
} ServerRow;

/* All of these are for whoever holds the folder's lock. */

/* Makes the database, whole or not at all. */
bool database_create(const char *folder, bool bench, Buf *error);
/* Opens it, and upgrades it after a backup. One that it refuses stays as it was. */
Sql *database_open(const char *folder, const Migrations *migrations, Buf *error);
/* A second connection to a database that is open. */
Sql *database_connect(const char *folder, Buf *error);
/* Outside a transaction. */
bool database_read_server(Sql *sql, ServerRow *row, Buf *error);
/* Whether its tables are of this program's version. */
bool database_is_current(Sql *sql);

#endif
