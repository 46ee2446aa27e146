#include "database.h"

#include "backup.h"
#include "edits.h"
#include "folder.h"

#include "loam/base/log.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x4c6f616d, /* "Loam" */
    /* A boot reads all of a database up to this size, to check it. A larger one would slow it. */
    LARGEST_CHECKED = 16 << 20,
};

static int64_t pragma(Sql *sql, const char *name)
{
    return sql_int(sql, sql_statement(sql, "PRAGMA %s", name));
}

bool database_is_current(Sql *sql)
{
    return pragma(sql, "user_version") == database_migrations.count;
}

static void set_pragma(Sql *sql, const char *name, int64_t value)
{
    char *script = mem_format("PRAGMA %s = %" PRId64, name, value);
    sql_script(sql, script);
    free(script);
}

static bool migrate(Sql *sql, const Migrations *migrations, int64_t version, Buf *error)
{
    sql_script(sql, "BEGIN IMMEDIATE");
    edits_drop_triggers(sql);
    for (; version < migrations->count; version++)
        for (Migration statement = migrations->steps[version]; *statement; statement++)
            sql_script(sql, *statement);
    edits_make_triggers(sql);
    tables_each (table)
        sql_run(sql, sql_with_id(sql_statement(sql,
                                               "INSERT INTO sqlite_sequence SELECT '%s', ?1 WHERE "
                                               "'%s' NOT IN (SELECT name FROM sqlite_sequence)",
                                               table->name, table->name),
                                 (uint64_t)table_first_admin_id(table)));
    set_pragma(sql, "application_id", APPLICATION_ID);
    set_pragma(sql, "user_version", version);
    return sql_finish(sql, error);
}

/* A new database beside what is left of an old one would hide the loss, or be spoiled by it. */
static bool check_no_remains(const char *folder, Buf *error)
{
    SegmentNumbers numbers = {0};
    bool listed = datadir_segments(folder, &numbers, error);
    bool remains = numbers.count > 0 || datadir_has(folder, DATABASE_NAME "-wal");
    array_free(&numbers);
    if (listed && remains)
        return buf_fail(error,
                        "%s/" DATABASE_NAME " is missing, but its journal is there. Put it back, "
                        "or move the whole folder away to start a new game",
                        folder);
    return listed;
}

bool database_create(const char *folder, bool bench, Buf *error)
{
    if (!check_no_remains(folder, error))
        return false;
    char *path = mem_format("%s/" DATABASE_NAME, folder), *draft = mem_format("%s.new", path);
    unlink(draft);
    Sql *sql = datadir_write(draft, "", 0, error) ? sql_open(draft, error) : NULL;
    bool made = sql != NULL;
    if (sql) {
        /* A draft that a crash leaves is thrown away, so it needs no safety of its own. */
        sql_script(sql, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
        made = migrate(sql, &database_migrations, 0, error);
        if (made && bench)
            sql_script(sql, "UPDATE server SET bench = 1");
        made = made && sql_finish(sql, error);
        sql_close(sql);
    }
    made = made && datadir_sync(draft, error) && datadir_rename(draft, path, folder, error);
    if (!made)
        unlink(draft);
    free(draft);
    free(path);
    return made;
}

static bool check_pages(Sql *sql, const char *folder, Buf *error)
{
    bool sound = true;
    if (pragma(sql, "page_count") * pragma(sql, "page_size") <= LARGEST_CHECKED) {
        sqlite3_stmt *check = sql_statement(sql, "PRAGMA quick_check(1)");
        sound = !sql_next(sql, check) || strcmp(sql_text(check, 0), "ok") == 0;
    }
    return sql_finish(sql, error) &&
           (sound || buf_fail(error,
                              "%s/" DATABASE_NAME " is corrupt, as `PRAGMA quick_check` shows. "
                              "Put back a sound copy, from a backup",
                              folder));
}

static bool upgrade(Sql *sql, const char *folder, const Migrations *migrations, int64_t version,
                    Buf *error)
{
    Buf backup = {0};
    bool upgraded =
        backup_keep(folder, "", &backup, error) && migrate(sql, migrations, version, error);
    if (upgraded)
        log_info("%s: upgraded from version %" PRId64 " to %" PRId64 ". The old data is in %s",
                 folder, version, migrations->count, backup.data);
    buf_free(&backup);
    return upgraded;
}

static bool make_ready(Sql *sql, const char *folder, const Migrations *migrations, Buf *error)
{
    int64_t application = pragma(sql, "application_id"), version = pragma(sql, "user_version");
    if (!sql_finish(sql, error))
        return false;
    if (application != APPLICATION_ID || version < 1)
        return buf_fail(error,
                        "%s/" DATABASE_NAME " is not a Loam database. Put back the right one, or "
                        "name another --data folder",
                        folder);
    if (version > migrations->count)
        return buf_fail(error,
                        "%s/" DATABASE_NAME " has version %" PRId64 ", from a newer Loam; this one "
                        "knows up to %" PRId64 ". Run the newer one, or go back to a backup",
                        folder, version, migrations->count);
    if (!check_pages(sql, folder, error) ||
        (version < migrations->count && !upgrade(sql, folder, migrations, version, error)))
        return false;
    sql_script(sql, "PRAGMA journal_mode = WAL");
    return sql_finish(sql, error);
}

Sql *database_connect(const char *folder, Buf *error)
{
    char *path = mem_format("%s/" DATABASE_NAME, folder);
    Sql *sql = sql_open(path, error);
    free(path);
    return sql;
}

Sql *database_open(const char *folder, const Migrations *migrations, Buf *error)
{
    Sql *sql = database_connect(folder, error);
    if (sql && make_ready(sql, folder, migrations, error))
        return sql;
    sql_close(sql);
    return NULL;
}

bool database_read_server(Sql *sql, ServerRow *row, Buf *error)
{
    sqlite3_stmt *query =
        sql_statement(sql, "SELECT identity, bench, folded, tick, next_id, random FROM server");
    bool found = sql_next(sql, query) && sqlite3_column_bytes(query, 0) == sizeof row->identity;
    if (found) {
        *row = (ServerRow){.bench = sqlite3_column_int(query, 1),
                           .folded = sqlite3_column_int64(query, 2),
                           .state = {.tick = sqlite3_column_int64(query, 3),
                                     .next_id = (ObjectId)sqlite3_column_int64(query, 4),
                                     .random = (uint64_t)sqlite3_column_int64(query, 5)}};
        memcpy(&row->identity, sqlite3_column_blob(query, 0), sizeof row->identity);
    }
    return sql_finish(sql, error) &&
           (found || buf_fail(error, "the table `server` of " DATABASE_NAME " has lost its row. "
                                     "Put back a sound copy, from a backup"));
}
