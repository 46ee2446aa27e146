/* Brings one character back from a backup, which is attached as `old`. Its things get new ids,
 * since their old ones may be in other hands by now. To the game it is an edit by hand. */
#include "backup.h"
#include "folder.h"
#include "internal.h"

typedef struct {
    const char *folder, *copy, *name;
    Buf *path;
} Restoring;

static sqlite3_stmt *with_text(sqlite3_stmt *statement, const char *text)
{
    sqlite3_bind_text(statement, 1, text, -1, SQLITE_TRANSIENT);
    return statement;
}

static sqlite3_stmt *with_ids(sqlite3_stmt *statement, int64_t first, int64_t second)
{
    sqlite3_bind_int64(statement, 1, first);
    sqlite3_bind_int64(statement, 2, second);
    return statement;
}

/* Copies a row of `old` over the row `id`, or with 0 as a new one. Returns its id. */
static int64_t copy_record(Sql *sql, const char *kind, int64_t old_id, int64_t id)
{
    const Table *table = table_of_kind(kind);
    Buf columns = {0};
    for (size_t i = 0; i < table->column_count; i++)
        buf_format(&columns, "%s, ", table->columns[i].name);
    id =
        sql_int(sql, with_ids(sql_statement(sql,
                                            "REPLACE INTO main.%s (id, %sfields) SELECT nullif(?2, "
                                            "0), %sfields FROM old.%s WHERE id = ?1 RETURNING id",
                                            table->name, columns.data, columns.data, table->name),
                              old_id, id));
    buf_free(&columns);
    return id;
}

#define HELD_BY(database, holder)                                                                  \
    "WITH RECURSIVE held (id) AS (SELECT id FROM " database ".objects WHERE holder = " holder      \
    " UNION SELECT inner_.id FROM " database ".objects inner_ JOIN held ON holder = held.id) "

static void replace_things(Sql *sql, int64_t old_id, int64_t id)
{
    sql_run(sql, sql_with_id(sql_statement(sql, HELD_BY("main", "?1") "DELETE FROM main.objects "
                                                                      "WHERE id IN held"),
                             (uint64_t)id));
    sql_run(
        sql,
        with_ids(
            sql_statement(
                sql,
                HELD_BY("old",
                        "?1") ", ids (was, now) AS MATERIALIZED ("
                              "  SELECT id, row_number() OVER (ORDER BY id) +"
                              "    (SELECT seq FROM main.sqlite_sequence WHERE name = 'objects')"
                              "  FROM held UNION ALL SELECT ?1, ?2) "
                              "INSERT INTO main.objects"
                              "  (id, kind, template, holder, position, count, fields) "
                              "SELECT own.now, kind, template, outer_.now, position, count, fields "
                              "FROM old.objects JOIN ids own ON own.was = id"
                              "  JOIN ids outer_ ON outer_.was = holder"),
            old_id, id));
}

static bool replace_character(Sql *sql, const char *name, Buf *error)
{
    int64_t old_id = sql_int(
        sql, with_text(sql_statement(sql, "SELECT id FROM old.characters WHERE name = ?1"), name));
    int64_t id = sql_int(
        sql, with_text(sql_statement(sql, "SELECT id FROM main.characters WHERE name = ?1"), name));
    if (!old_id)
        return buf_fail(error, "the backup has no character called %s", name);
    int64_t old_account = sql_int(
        sql, sql_with_id(sql_statement(sql, "SELECT account FROM old.characters WHERE id = ?1"),
                         (uint64_t)old_id));
    int64_t account = sql_int(
        sql,
        sql_with_id(sql_statement(sql, "SELECT now.id FROM main.accounts now, old.accounts was "
                                       "WHERE was.id = ?1 AND now.created IS was.created "
                                       "AND (now.id = was.id OR now.name = was.name)"),
                    (uint64_t)old_account));
    if (id && sql_int(sql, sql_with_id(sql_statement(sql, "SELECT account FROM main.characters "
                                                          "WHERE id = ?1"),
                                       (uint64_t)id)) != account)
        return buf_fail(error, "%s is now the name of another account's character", name);
    if (old_account && !account) {
        if (sql_int(sql,
                    sql_with_id(sql_statement(sql, "SELECT 1 FROM main.accounts WHERE name = "
                                                   "(SELECT name FROM old.accounts WHERE id = ?1)"),
                                (uint64_t)old_account)))
            return buf_fail(error, "the account of %s is gone, and another has its name", name);
        account = copy_record(sql, "account", old_account, 0);
    }
    id = copy_record(sql, "character", old_id, id);
    sql_run(sql, with_ids(sql_statement(sql, "UPDATE main.characters SET account = nullif(?2, 0) "
                                             "WHERE id = ?1"),
                          id, account));
    replace_things(sql, old_id, id);
    sql_run(sql, sql_with_id(sql_statement(sql, "INSERT INTO main.hand_edits (table_name, row_id, "
                                                "action) VALUES ('characters', ?1, 'insert')"),
                             (uint64_t)id));
    return true;
}

static bool restore(Sql *sql, const Fold *fold, void *context, Buf *error)
{
    (void)fold;
    const Restoring *restoring = context;
    char *old =
        mem_format("%s%s/" DATABASE_NAME, *restoring->copy == '/' ? "" : "./", restoring->copy);
    sql_run(sql, with_text(sql_statement(sql, "ATTACH ?1 AS old"), old));
    free(old);
    sql_script(sql, "BEGIN IMMEDIATE");
    /* Its backup is read through another connection, which sees none of this yet. */
    return replace_character(sql, restoring->name, error) &&
           backup_keep(restoring->folder, "", restoring->path, error) && sql_finish(sql, error);
}

bool backup_restore_character(const char *folder, const char *backup, const char *name, Buf *path,
                              Buf *error)
{
    /* The backup may need an upgrade, and must stay as it is. */
    char *copy = mem_format("%s/restoring", folder);
    int64_t commits;
    folder_remove(copy);
    bool restored =
        datadir_has_database(folder, error) && backup_make(backup, copy, false, error) &&
        persist_fold(copy, &commits, error) &&
        persist_while_stopped(folder, restore, &(Restoring){folder, copy, name, path}, error);
    folder_remove(copy);
    free(copy);
    return restored;
}
