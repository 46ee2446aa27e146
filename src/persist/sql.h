/* One connection to SQLite, for one thread at a time. After a failure every call does nothing,
 * until sql_finish reports it; so a run of statements needs one check, at its end. */
#ifndef LOAM_PERSIST_SQL_H
#define LOAM_PERSIST_SQL_H

#include "loam/base/buf.h"

#include <sqlite3.h>

typedef struct Sql Sql;

/* The file must exist. Triggers and CHECK constraints are for admins, and do not apply. */
Sql *sql_open(const char *path, Buf *error);
/* Accepts NULL. */
void sql_close(Sql *sql);

/* Runs any number of statements. */
void sql_script(Sql *sql, const char *script);
/* A statement that is prepared once and kept, so the format takes only names; bind the values.
 * NULL after a failure, which SQLite's bind functions accept. */
PRINTF_LIKE(2, 3) sqlite3_stmt *sql_statement(Sql *sql, const char *format, ...);
/* Binds an id to ?1, and returns the statement. */
sqlite3_stmt *sql_with_id(sqlite3_stmt *statement, uint64_t id);
/* Whether there is another row. */
bool sql_next(Sql *sql, sqlite3_stmt *statement);
/* Runs it to its end, and returns how many rows it changed. */
int sql_run(Sql *sql, sqlite3_stmt *statement);
/* The first column of its first row, or 0. */
int64_t sql_int(Sql *sql, sqlite3_stmt *statement);
/* A column of the current row; "" for NULL. */
const char *sql_text(sqlite3_stmt *statement, int column);

/* Commits any open transaction. If anything has failed, rolls it back instead and says why. */
bool sql_finish(Sql *sql, Buf *error);

#endif
