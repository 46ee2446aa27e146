/* Reading many records at once, as rows, without loading them. */
#include "internal.h"

#include "rows.h"

typedef struct {
    Job job;
    Persist *persist;
    const Table *table;
    char *words;
    int64_t most;
    SearchDone *done;
    void *context;
    json_t *rows;
    Buf failure;
} Search;

/* NULL if it failed. */
static json_t *new_rows(Sql *sql, const Table *table, const char *words, int64_t most, Buf *error)
{
    Buf texts = {0};
    buf_add(&texts, "''");
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].is_text && !table->columns[i].secret)
            buf_format(&texts, " || coalesce(%s, '') || ' '", table->columns[i].name);
    sql_script(sql, "BEGIN");
    sqlite3_stmt *query = sql_statement(
        sql, "SELECT id FROM %s WHERE instr(lower(%s), lower(?2)) ORDER BY id DESC LIMIT ?1",
        table->name, texts.data);
    buf_free(&texts);
    sqlite3_bind_int64(query, 1, most);
    sqlite3_bind_text(query, 2, words, -1, SQLITE_TRANSIENT);
    json_t *rows = json_array();
    Row row;
    while (sql_next(sql, query) &&
           row_read(sql, table, (ObjectId)sqlite3_column_int64(query, 0), &row)) {
        json_object_set_new(row.fields, "id", json_integer((json_int_t)row.id));
        json_array_append(rows, row.fields);
        row_free(&row);
    }
    if (sql_finish(sql, error))
        return rows;
    json_decref(rows);
    return NULL;
}

json_t *persist_new_rows(Persist *persist, const char *kind, Buf *error)
{
    return new_rows(persist->sql, table_of_kind(kind), "", INT64_MAX, error);
}

static void search_run(Job *job)
{
    Search *search = (Search *)job;
    search->rows = new_rows(search->persist->records.sql, search->table, search->words,
                            search->most, &search->failure);
}

static void search_done(Job *job)
{
    Search *search = (Search *)job;
    search->done(search->context, search->rows, search->failure.data);
    json_decref(search->rows);
    buf_free(&search->failure);
    free(search->words);
    free(search);
}

static void on_checkpoint(void *context, const char *failure)
{
    Search *search = context;
    if (failure || search->persist->closing) {
        buf_add(&search->failure, failure ? failure : "the server is stopping");
        search_done(&search->job);
    } else {
        worker_submit(search->persist->records.worker, &search->job);
    }
}

void persist_search(Persist *persist, const char *kind, const char *words, int64_t most,
                    SearchDone *done, void *context)
{
    Search *search = mem_new(sizeof *search);
    *search = (Search){{search_run, search_done, NULL},
                       persist,
                       table_of_kind(kind),
                       mem_copy_text(words),
                       most,
                       done,
                       .context = context};
    persist_checkpoint(persist, on_checkpoint, search);
}
