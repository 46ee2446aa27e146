#include "fold.h"

#include "database.h"
#include "edits.h"
#include "folder.h"
#include "rows.h"
#include "scan.h"

#include "loam/base/log.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

/* The parameters of a statement that writes a row. An update sets the columns whose bits are in
 * the mask. */
enum { BIND_ID = 1, BIND_FIELDS, BIND_MASK, BIND_COLUMNS };

typedef struct {
    Sql *sql;
    Faults *notes;
    Buf inserts[TABLE_COUNT], updates[TABLE_COUNT];
} Writer;

static void write_statements(Writer *writer, const Table *table)
{
    Buf *insert = &writer->inserts[table_index(table)];
    Buf *update = &writer->updates[table_index(table)];
    Buf values = {0};
    buf_format(insert, "INSERT INTO %s (id, fields", table->name);
    buf_format(update, "UPDATE %s SET fields = coalesce(?%d, fields)", table->name, BIND_FIELDS);
    for (int i = 0; i < (int)table->column_count; i++) {
        const Column *column = &table->columns[i];
        char *value = mem_format("coalesce(?%d, %s)", BIND_COLUMNS + i,
                                 column->fallback ? column->fallback : "NULL");
        buf_format(insert, ", %s", column->name);
        buf_format(&values, ", %s", value);
        buf_format(update, ", %s = CASE WHEN ?%d & %d THEN %s ELSE %s END", column->name, BIND_MASK,
                   1 << i, value, column->name);
        free(value);
    }
    buf_format(insert, ") VALUES (?%d, coalesce(?%d, '{}')%s)", BIND_ID, BIND_FIELDS,
               buf_text(&values));
    buf_format(update, " WHERE id = ?%d", BIND_ID);
    buf_free(&values);
}

/* One row on its way into a statement. */
typedef struct {
    sqlite3_stmt *statement;
    int mask;
    json_t *fields; /* NULL while the effect has no field. */
} RowWrite;

static int bind_index(RowWrite *write, ptrdiff_t column)
{
    write->mask |= 1 << column;
    return BIND_COLUMNS + (int)column;
}

/* False if the value is of a type that the column cannot give back. */
static bool bind_column(RowWrite *write, const Table *table, const Column *column,
                        const json_t *value)
{
    int index = bind_index(write, column - table->columns);
    const char *text = json_string_value(value);
    if (column->is_text && text && strlen(text) == json_string_length(value))
        sqlite3_bind_text(write->statement, index, text, -1, SQLITE_TRANSIENT);
    else if (!column->is_text && json_is_integer(value))
        sqlite3_bind_int64(write->statement, index, json_integer_value(value));
    else
        return false;
    return true;
}

static void bind_field(Writer *writer, RowWrite *write, const Effect *effect,
                       const FieldEffect *field)
{
    json_t *value = row_parse_value(field->json);
    if (!value) {
        faults_warning(writer->notes, "%s %" PRIu64 ": %s is nested too deeply to be saved",
                       effect->table->name, effect->id, field->name);
        return;
    }
    const Column *column = table_column(effect->table, field->name);
    bool in_column = column && bind_column(write, effect->table, column, value);
    if (in_column && !effect->table->names_repeat && strcmp(field->name, "name") == 0)
        edits_free_name(writer->sql, effect->table, effect->id, json_string_value(value),
                        writer->notes);
    if (in_column || json_is_null(value))
        json_object_del(write->fields, field->name);
    else
        json_object_set(write->fields, field->name, value);
    json_decref(value);
}

static json_t *read_fields(Sql *sql, const Effect *effect)
{
    if (effect->created)
        return json_object();
    sqlite3_stmt *query =
        sql_statement(sql, "SELECT fields FROM %s WHERE id = ?1", effect->table->name);
    json_t *fields =
        row_parse_fields(sql_next(sql, sql_with_id(query, effect->id)) ? sql_text(query, 0) : "{}");
    sqlite3_reset(query);
    return fields;
}

static void write_row(Writer *writer, const Effect *effect)
{
    const Table *table = effect->table;
    const Buf *texts = effect->created ? writer->inserts : writer->updates;
    sqlite3_stmt *statement = sql_statement(writer->sql, "%s", texts[table_index(table)].data);
    RowWrite write = {.statement = sql_with_id(statement, effect->id)};
    if (effect->created && !table->kind) {
        sqlite3_bind_text(statement, bind_index(&write, COLUMN_KIND), effect->kind, -1,
                          SQLITE_TRANSIENT);
        sqlite3_bind_text(statement, bind_index(&write, COLUMN_TEMPLATE), effect->template, -1,
                          SQLITE_TRANSIENT);
    }
    if (effect->moved && !table->kind) {
        int holder = bind_index(&write, COLUMN_HOLDER);
        if (effect->holder)
            sqlite3_bind_int64(statement, holder, (int64_t)effect->holder);
        sqlite3_bind_int64(statement, bind_index(&write, COLUMN_POSITION), effect->position);
    }
    if (effect->fields.count > 0) {
        write.fields = read_fields(writer->sql, effect);
        array_each (field, &effect->fields)
            bind_field(writer, &write, effect, field);
        sqlite3_bind_text(statement, BIND_FIELDS, json_dumps(write.fields, JSON_COMPACT), -1, free);
        json_decref(write.fields);
    }
    sqlite3_bind_int(statement, BIND_MASK, write.mask);
    if (sql_run(writer->sql, statement) == 0)
        faults_warning(writer->notes,
                       "%s %" PRIu64 ": the journal changes this row, but it was deleted by hand. "
                       "It stays deleted",
                       table->name, effect->id);
}

/* Frees the ids and names that the effects give up or need, so that their order does not matter. */
static void make_way(Writer *writer, const Effect *effect, bool edited)
{
    Sql *sql = writer->sql;
    const char *table = effect->table->name;
    if (effect->created) {
        if (!effect->deleted)
            edits_free_id(sql, effect->id, writer->notes);
        return;
    }
    if (edited)
        edits_note_overwritten(sql, effect, writer->notes);
    if (effect->deleted)
        sql_run(sql,
                sql_with_id(sql_statement(sql, "DELETE FROM %s WHERE id = ?1", table), effect->id));
    else if (effect->table->kind && effect_field(effect, "name"))
        sql_run(sql,
                sql_with_id(sql_statement(sql, "UPDATE %s SET name = NULL WHERE id = ?1", table),
                            effect->id));
}

static int compare_ids(const void *left, const void *right)
{
    ObjectId a = (*(Effect *const *)left)->id, b = (*(Effect *const *)right)->id;
    return (a > b) - (a < b);
}

static void write_effects(Sql *sql, Effects *effects, Faults *notes)
{
    Writer writer = {sql, .notes = notes};
    tables_each (table)
        write_statements(&writer, table);
    array_sort(&effects->all, compare_ids);
    bool edited = edits_are_new(sql);
    array_each (effect, &effects->all)
        make_way(&writer, *effect, edited);
    array_each (effect, &effects->all)
        if (!(*effect)->deleted)
            write_row(&writer, *effect);
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        buf_free(&writer.inserts[i]);
        buf_free(&writer.updates[i]);
    }
}

/* Frames beyond a hole count as folded, so that they cannot come back with later ones. */
static void write_progress(Sql *sql, const Scan *scan, StoreState state)
{
    sqlite3_stmt *update =
        sql_statement(sql, "UPDATE server SET folded = ?1, tick = ?2, next_id = ?3, random = ?4");
    sqlite3_bind_int64(update, 1, scan->last_sequence);
    sqlite3_bind_int64(update, 2, state.tick);
    sqlite3_bind_int64(update, 3, (int64_t)state.next_id);
    sqlite3_bind_int64(update, 4, (int64_t)state.random);
    sql_run(sql, update);
}

static bool gather(const Scan *scan, Fold *fold, ServerRow *server, Effects *effects, Buf *error)
{
    if (server->folded + (int64_t)scan->frames.count < fold->expected)
        return buf_fail(error,
                        "%s/" JOURNAL_NAME ": commits that were written there are gone. Check the "
                        "disk, and that nothing else removes or changes these files",
                        fold->folder);
    array_each (found, &scan->frames) {
        if (!effects_gather(effects, found->segment->bytes.data + found->offset + FRAME_HEADER_SIZE,
                            found->frame.size - FRAME_HEADER_SIZE))
            return buf_fail(error,
                            "%s: the frame at byte %zu has effects that this version of Loam does "
                            "not know. Run the version that wrote it",
                            found->segment->path, found->offset);
        fold->commits += found->frame.commits;
        server->state = found->frame.state;
    }
    return true;
}

/* One that stays does no harm: the next fold skips its frames. */
static void delete_segments(const Scan *scan)
{
    array_each (segment, &scan->segments)
        if (unlink(segment->path) < 0)
            log_warning("%s: cannot delete it: %s", segment->path, strerror(errno));
}

bool fold_journal(Sql *sql, Fold *fold, Buf *error)
{
    ServerRow server;
    Scan scan = {0};
    Effects effects = {0};
    Faults notes = {0};
    bool folded = database_read_server(sql, &server, error) &&
                  scan_journal(&scan, fold->folder, &server.identity, server.folded, fold->below,
                               &notes, error) &&
                  gather(&scan, fold, &server, &effects, error);
    if (folded && (scan.last_sequence > server.folded || fold->forget_edits)) {
        sql_script(sql, "BEGIN IMMEDIATE");
        write_effects(sql, &effects, &notes);
        write_progress(sql, &scan, server.state);
        if (fold->forget_edits)
            edits_forget_loaded(sql);
        folded = sql_finish(sql, error);
    }
    if (folded) {
        array_each (note, &notes.warnings)
            log_warning("%s", *note);
        delete_segments(&scan);
    }
    faults_free(&notes);
    effects_free(&effects);
    scan_free(&scan);
    return folded;
}
