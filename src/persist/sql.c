#include "sql.h"

#include "loam/base/map.h"

/* How long to wait for a lock that an admin's sqlite3 holds. */
enum { BUSY_MILLIS = 2000 };

struct Sql {
    sqlite3 *db;
    char *path;
    Map statements; /* By their text. */
    Buf text, failure;
};

static const char *advice_for(int code)
{
    switch (code) {
    case SQLITE_BUSY:
        return ". Another program, such as sqlite3, has a transaction open on it: end that";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return ". Put back a sound copy, from a backup";
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return ". Check the disk and its free space";
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
        return ". Check who owns it and its folder";
    default:
        return "";
    }
}

static void check(Sql *sql, int code)
{
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE && !sql->failure.length)
        buf_format(&sql->failure, "%s: %s%s", sql->path, sqlite3_errmsg(sql->db), advice_for(code));
}

Sql *sql_open(const char *path, Buf *error)
{
    Sql *sql = mem_new(sizeof *sql);
    sql->path = mem_copy_text(path);
    /* A relative path that begins with "file:" must not be read as a URI. */
    buf_format(&sql->text, "%s%s", *path == '/' ? "" : "./", path);
    check(sql, sqlite3_open_v2(sql->text.data, &sql->db, SQLITE_OPEN_READWRITE, NULL));
    if (!sql->failure.length) {
        check(sql, sqlite3_db_config(sql->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL));
        check(sql, sqlite3_busy_timeout(sql->db, BUSY_MILLIS));
    }
    sql_script(sql, "PRAGMA ignore_check_constraints = ON; PRAGMA temp_store = MEMORY;"
                    "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 4194304");
    if (!sql->failure.length)
        return sql;
    buf_add(error, sql->failure.data);
    sql_close(sql);
    return NULL;
}

void sql_close(Sql *sql)
{
    if (!sql)
        return;
    map_each (entry, &sql->statements) {
        sqlite3_finalize(entry->value);
        free((char *)entry->key);
    }
    sqlite3_close(sql->db);
    map_free(&sql->statements);
    buf_free(&sql->text);
    buf_free(&sql->failure);
    free(sql->path);
    free(sql);
}

void sql_script(Sql *sql, const char *script)
{
    if (!sql->failure.length)
        check(sql, sqlite3_exec(sql->db, script, NULL, NULL, NULL));
}

sqlite3_stmt *sql_statement(Sql *sql, const char *format, ...)
{
    if (sql->failure.length)
        return NULL;
    va_list args;
    va_start(args, format);
    buf_clear(&sql->text);
    buf_vformat(&sql->text, format, args);
    va_end(args);
    sqlite3_stmt *statement = map_get(&sql->statements, sql->text.data);
    if (statement) {
        sqlite3_reset(statement);
        sqlite3_clear_bindings(statement);
        return statement;
    }
    check(sql, sqlite3_prepare_v2(sql->db, sql->text.data, -1, &statement, NULL));
    /* SQLite's own copy of the text may move when it prepares the statement again. */
    if (statement)
        map_put(&sql->statements, mem_copy_text(sql->text.data), statement);
    return statement;
}

sqlite3_stmt *sql_with_id(sqlite3_stmt *statement, uint64_t id)
{
    sqlite3_bind_int64(statement, 1, (int64_t)id);
    return statement;
}

bool sql_next(Sql *sql, sqlite3_stmt *statement)
{
    if (sql->failure.length)
        return false;
    int code = sqlite3_step(statement);
    check(sql, code);
    return code == SQLITE_ROW;
}

int sql_run(Sql *sql, sqlite3_stmt *statement)
{
    while (sql_next(sql, statement))
        continue;
    return sql->failure.length ? 0 : sqlite3_changes(sql->db);
}

int64_t sql_int(Sql *sql, sqlite3_stmt *statement)
{
    int64_t number = sql_next(sql, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_reset(statement);
    return number;
}

const char *sql_text(sqlite3_stmt *statement, int column)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? text : "";
}

bool sql_finish(Sql *sql, Buf *error)
{
    /* A statement that was left half read would hold its snapshot of the database. */
    map_each (entry, &sql->statements)
        sqlite3_reset(entry->value);
    if (!sqlite3_get_autocommit(sql->db))
        sql_script(sql, "COMMIT");
    if (!sql->failure.length)
        return true;
    if (!sqlite3_get_autocommit(sql->db))
        sqlite3_exec(sql->db, "ROLLBACK", NULL, NULL, NULL);
    buf_add(error, sql->failure.data);
    buf_clear(&sql->failure);
    return false;
}
