#include "rows.h"

#include "loam/base/text.h"

json_t *row_parse_value(const char *text)
{
    size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *json = json_loads(text, flags, NULL);
    if (json)
        return json;
    Buf clean = {0};
    text_add_clean(&clean, text, strlen(text));
    json = json_loads(buf_text(&clean), flags, NULL);
    buf_free(&clean);
    return json;
}

json_t *row_parse_fields(const char *text)
{
    /* The commonest by far. */
    if (strcmp(text, "{}") == 0)
        return json_object();
    json_t *fields = row_parse_value(text);
    if (json_is_object(fields))
        return fields;
    json_decref(fields);
    Buf clean = {0};
    text_add_clean(&clean, text, strlen(text));
    fields = json_pack("{ss}", UNREADABLE_KEY, buf_text(&clean));
    buf_free(&clean);
    return fields;
}

/* A query for rows gives id, fields, and then the table's columns. */
enum { RESULT_ID, RESULT_FIELDS, RESULT_COLUMNS };

static json_t *new_column_value(sqlite3_stmt *query, int column)
{
    switch (sqlite3_column_type(query, column)) {
    case SQLITE_NULL:
        return NULL;
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(query, column));
    default:
        return json_string_nocheck(sql_text(query, column));
    }
}

static Row read_result(sqlite3_stmt *query, const Table *table)
{
    Row row = {.id = (ObjectId)sqlite3_column_int64(query, RESULT_ID),
               .fields = row_parse_fields(sql_text(query, RESULT_FIELDS))};
    if (table->kind) {
        row.kind = mem_copy_text(table->kind);
        row.template = mem_copy_text(table->kind);
    } else {
        row.kind = mem_copy_text(sql_text(query, RESULT_COLUMNS + COLUMN_KIND));
        row.template = mem_copy_text(sql_text(query, RESULT_COLUMNS + COLUMN_TEMPLATE));
        row.holder = (ObjectId)sqlite3_column_int64(query, RESULT_COLUMNS + COLUMN_HOLDER);
        row.position = sqlite3_column_int64(query, RESULT_COLUMNS + COLUMN_POSITION);
    }
    for (size_t i = table->first_field; i < table->column_count; i++) {
        const char *name = table->columns[i].name;
        json_t *value = new_column_value(query, RESULT_COLUMNS + (int)i);
        /* `fields` has a column's name when the game gave it a value of another type. */
        if (!value || json_object_get(row.fields, name) ||
            (!table->kind && i == COLUMN_COUNT && json_integer_value(value) == 1))
            json_decref(value);
        else
            json_object_set_new_nocheck(row.fields, name, value);
    }
    return row;
}

static char *new_result_list(const Table *table)
{
    Buf list = {0};
    buf_add(&list, "t.id, t.fields");
    for (size_t i = 0; i < table->column_count; i++)
        buf_format(&list, ", t.%s", table->columns[i].name);
    return list.data;
}

bool row_read(Sql *sql, const Table *table, ObjectId id, Row *row)
{
    char *list = new_result_list(table);
    sqlite3_stmt *query =
        sql_statement(sql, "SELECT %s FROM %s t WHERE id = ?1", list, table->name);
    free(list);
    if (!sql_next(sql, sql_with_id(query, id)))
        return false;
    *row = read_result(query, table);
    sqlite3_reset(query);
    return true;
}

void rows_read_within(Sql *sql, ObjectId holder, RowVisitor *visit, void *context)
{
    char *list = new_result_list(OBJECTS_TABLE);
    sqlite3_stmt *query = sql_statement(
        sql,
        "WITH RECURSIVE tree AS ("
        " SELECT %s, 1 AS depth FROM objects t WHERE holder IS nullif(?1, 0)"
        " UNION ALL"
        " SELECT %s, depth + 1 FROM tree JOIN objects t ON t.holder = tree.id WHERE depth <= %d"
        ") SELECT * FROM tree ORDER BY depth, position, id",
        list, list, DEEPEST_NESTING);
    free(list);
    sql_with_id(query, holder);
    while (sql_next(sql, query)) {
        Row row = read_result(query, OBJECTS_TABLE);
        row.depth = sqlite3_column_int64(query, sqlite3_column_count(query) - 1);
        visit(context, &row);
    }
}

void row_free(Row *row)
{
    free(row->kind);
    free(row->template);
    json_decref(row->fields);
}
