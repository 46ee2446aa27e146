#include "edits.h"

#include "rows.h"

#include <inttypes.h>

#define NOTE_EDIT "  INSERT INTO hand_edits (table_name, row_id, action, field, old, new)\n"

/* A name that is made up keeps this much of the old one, so that a player can still type it. */
enum { KEPT_OF_NAME = 13 };

/* ---- Triggers ---- */

/* SQLite takes numbers in JSON that jansson, and so the game, cannot read. */
static void add_number_guard(Buf *script)
{
    buf_add(script, "  SELECT RAISE(ABORT, 'a number in fields is too large')\n"
                    "    FROM json_tree(new.fields) WHERE type IN ('integer', 'real')\n"
                    "    AND (typeof(atom) <> type OR atom NOT BETWEEN -1.79e308 AND 1.79e308);\n");
}

static void add_insert_trigger(Buf *script, const Table *table)
{
    buf_format(script, "CREATE TRIGGER %s_insert AFTER INSERT ON %s BEGIN\n", table->name,
               table->name);
    tables_each (other)
        if (other != table)
            buf_format(script,
                       "  SELECT RAISE(ABORT, 'a row of %s has this id: leave the id out')\n"
                       "    FROM %s WHERE id = new.id;\n",
                       other->name, other->name);
    add_number_guard(script);
    buf_format(script, NOTE_EDIT "    VALUES ('%s', new.id, 'insert', NULL, NULL, new.%s);\nEND;",
               table->name, table->kind ? "name" : "template");
}

static void add_update_trigger(Buf *script, const Table *table)
{
    buf_format(script,
               "CREATE TRIGGER %s_update AFTER UPDATE ON %s BEGIN\n"
               "  SELECT RAISE(ABORT, 'an id cannot be changed') WHERE old.id <> new.id;\n",
               table->name, table->name);
    add_number_guard(script);
    for (size_t i = 0; i < table->column_count; i++) {
        const char *name = table->columns[i].name;
        buf_format(script,
                   NOTE_EDIT "    SELECT '%s', new.id, 'update', '%s', old.%s, new.%s\n"
                             "    WHERE old.%s IS NOT new.%s COLLATE BINARY;\n",
                   table->name, name, name, name, name, name);
    }
    buf_format(script,
               NOTE_EDIT "    SELECT '%s', new.id, 'update', key, max(was), max(now) FROM (\n"
                         "      SELECT key, value AS was, NULL AS now FROM json_each(\n"
                         "        CASE WHEN json_valid(old.fields) THEN old.fields END)\n"
                         "      UNION ALL SELECT key, NULL, value FROM json_each(new.fields))\n"
                         "    WHERE old.fields IS NOT new.fields\n"
                         "    GROUP BY key HAVING max(was) IS NOT max(now);\nEND;",
               table->name);
}

static void add_delete_trigger(Buf *script, const Table *table)
{
    buf_format(script,
               "CREATE TRIGGER %s_delete AFTER DELETE ON %s BEGIN\n" NOTE_EDIT
               "    VALUES ('%s', old.id, 'delete', NULL, old.%s, NULL);\nEND;",
               table->name, table->name, table->name, table->kind ? "name" : "template");
}

void edits_make_triggers(Sql *sql)
{
    Buf script = {0};
    tables_each (table) {
        add_insert_trigger(&script, table);
        add_update_trigger(&script, table);
        add_delete_trigger(&script, table);
    }
    sql_script(sql, script.data);
    buf_free(&script);
}

void edits_drop_triggers(Sql *sql)
{
    static const char *const actions[] = {"insert", "update", "delete"};
    Buf script = {0};
    tables_each (table)
        for (size_t i = 0; i < COUNT_OF(actions); i++)
            buf_format(&script, "DROP TRIGGER IF EXISTS %s_%s;", table->name, actions[i]);
    sql_script(sql, script.data);
    buf_free(&script);
}

/* ---- The life of an edit ---- */

bool edits_mark_loaded(Sql *sql)
{
    if (!sql_int(sql, sql_statement(sql, "SELECT EXISTS (SELECT 1 FROM hand_edits)")))
        return false;
    sql_script(sql, "UPDATE hand_edits SET state = 'loaded' WHERE state <> 'loaded'");
    return true;
}

void edits_forget_loaded(Sql *sql)
{
    sql_script(sql, "DELETE FROM hand_edits WHERE state = 'loaded'");
}

bool edits_are_new(Sql *sql)
{
    return sql_int(sql, sql_statement(sql, "SELECT 1 FROM hand_edits WHERE state = 'new'"));
}

/* ---- Edits that the journal overwrites ---- */

typedef struct {
    Sql *sql;
    const Effect *effect;
    Faults *notes;
    Row row;       /* As the admin left it. */
    bool inserted; /* Then every value in it is the admin's. */
} Clash;

/* Whether there was a new edit of this field; with NULL, an insert. It is new no longer. */
static bool take_edit(Sql *sql, ObjectId id, const char *field)
{
    sqlite3_stmt *update = sql_statement(sql, "UPDATE hand_edits SET state = 'overwritten' WHERE "
                                              "row_id = ?1 AND state = 'new' AND field IS ?2");
    sqlite3_bind_text(update, 2, field, -1, SQLITE_TRANSIENT);
    return sql_run(sql, sql_with_id(update, id)) > 0;
}

static void add_value(Buf *out, const Table *table, const char *field, const json_t *json)
{
    const Column *column = table_column(table, field);
    if (column && column->secret) {
        buf_add(out, "(not shown)");
        return;
    }
    Value value = value_new_from_json(json);
    value_add_json(out, value);
    value_release(value);
}

static void add_row_title(Buf *out, const Clash *clash)
{
    const char *name = json_string_value(json_object_get(clash->row.fields, "name"));
    buf_format(out, "%s %" PRIu64 " (%s)", clash->effect->table->name, clash->row.id,
               name ? name : clash->row.template);
}

/* Takes `journal`. NULL is a field that is not set. */
static void note_field(const Clash *clash, const char *field, const json_t *hand, json_t *journal)
{
    bool edited = take_edit(clash->sql, clash->row.id, field) || clash->inserted;
    if (edited && !json_equal(hand ? hand : json_null(), journal ? journal : json_null())) {
        Buf text = {0};
        add_row_title(&text, clash);
        buf_format(&text, ": the hand edit %s = ", field);
        add_value(&text, clash->effect->table, field, hand);
        buf_add(&text, " is overwritten by the journal, which has ");
        add_value(&text, clash->effect->table, field, journal);
        faults_warning(clash->notes, "%s", text.data);
        buf_free(&text);
    }
    json_decref(journal);
}

static void note_number(const Clash *clash, const char *column, int64_t hand, int64_t journal)
{
    json_t *json = json_integer(hand);
    note_field(clash, column, json, json_integer(journal));
    json_decref(json);
}

static void note_deletion(const Clash *clash)
{
    Buf text = {0};
    add_row_title(&text, clash);
    buf_add(&text, ": the journal deletes this row, so a hand edit is overwritten. It had");
    if (!clash->effect->table->kind)
        buf_format(&text, " holder = %" PRIu64, clash->row.holder);
    json_t *fields = clash->row.fields;
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
        buf_format(&text, " %s = ", json_object_iter_key(at));
        add_value(&text, clash->effect->table, json_object_iter_key(at),
                  json_object_iter_value(at));
    }
    faults_warning(clash->notes, "%s", text.data);
    buf_free(&text);
}

void edits_note_overwritten(Sql *sql, const Effect *effect, Faults *notes)
{
    Clash clash = {sql, effect, .notes = notes};
    sqlite3_stmt *edited =
        sql_statement(sql, "SELECT 1 FROM hand_edits WHERE row_id = ?1 AND state = 'new'");
    if (!sql_int(sql, sql_with_id(edited, effect->id)) ||
        !row_read(sql, effect->table, effect->id, &clash.row))
        return;
    clash.inserted = take_edit(sql, effect->id, NULL);
    if (effect->deleted) {
        note_deletion(&clash);
    } else {
        if (effect->moved) {
            note_number(&clash, "holder", (int64_t)clash.row.holder, (int64_t)effect->holder);
            note_number(&clash, "position", clash.row.position, effect->position);
        }
        array_each (field, &effect->fields)
            note_field(&clash, field->name, json_object_get(clash.row.fields, field->name),
                       row_parse_value(field->json));
    }
    row_free(&clash.row);
}

/* ---- Rows in the journal's way ---- */

/* NULL if no table has the id. */
static const Table *table_with_id(Sql *sql, ObjectId id)
{
    tables_each (table)
        if (sql_int(
                sql,
                sql_with_id(sql_statement(sql, "SELECT 1 FROM %s WHERE id = ?1", table->name), id)))
            return table;
    return NULL;
}

static void renumber(Sql *sql, const char *table, const char *column, ObjectId from, ObjectId to)
{
    sqlite3_stmt *update =
        sql_statement(sql, "UPDATE %s SET %s = ?2 WHERE %s = ?1", table, column, column);
    sqlite3_bind_int64(update, 2, (int64_t)to);
    sql_run(sql, sql_with_id(update, from));
}

void edits_free_id(Sql *sql, ObjectId id, Faults *notes)
{
    const Table *table = table_with_id(sql, id);
    if (!table)
        return;
    sqlite3_stmt *highest =
        sql_statement(sql,
                      "SELECT max(id) FROM (SELECT ?1 AS id UNION SELECT max(id) FROM %s"
                      " UNION SELECT seq FROM sqlite_sequence WHERE name = '%s')",
                      table->name, table->name);
    ObjectId other =
        (ObjectId)sql_int(sql, sql_with_id(highest, (ObjectId)table_first_admin_id(table)));
    while (table_with_id(sql, ++other))
        continue;
    renumber(sql, table->name, "id", id, other);
    renumber(sql, "objects", "holder", id, other);
    renumber(sql, "hand_edits", "row_id", id, other);
    tables_each (owned)
        if (owned->owner)
            renumber(sql, owned->name, owned->owner, id, other);
    faults_warning(notes,
                   "%s %" PRIu64 ": the journal uses the id of this row, which was added by hand. "
                   "The row now has the id %" PRIu64,
                   table->name, id, other);
}

/* 0 if there is none. */
static ObjectId id_with_name(Sql *sql, const Table *table, const char *name)
{
    sqlite3_stmt *query = sql_statement(sql, "SELECT id FROM %s WHERE name = ?1", table->name);
    sqlite3_bind_text(query, 1, name, -1, SQLITE_TRANSIENT);
    return (ObjectId)sql_int(sql, query);
}

void edits_free_name(Sql *sql, const Table *table, ObjectId id, const char *name, Faults *notes)
{
    ObjectId other = id_with_name(sql, table, name);
    if (!other || other == id)
        return;
    size_t kept = strnlen(name, KEPT_OF_NAME);
    while (kept > 0 && (name[kept] & 0xc0) == 0x80)
        kept--;
    Buf spare = {0};
    for (unsigned attempt = 0; attempt == 0 || id_with_name(sql, table, spare.data); attempt++) {
        buf_clear(&spare);
        buf_format(&spare, "%.*sdup", (int)kept, name);
        for (unsigned rest = attempt; rest > 0; rest = (rest - 1) / 26)
            buf_add_char(&spare, (char)('a' + (rest - 1) % 26));
    }
    sqlite3_stmt *update = sql_statement(sql, "UPDATE %s SET name = ?2 WHERE id = ?1", table->name);
    sqlite3_bind_text(update, 2, spare.data, -1, SQLITE_TRANSIENT);
    sql_run(sql, sql_with_id(update, other));
    faults_warning(notes,
                   "%s %" PRIu64 ": the journal gives the name %s to row %" PRIu64
                   ", so this row is now named %s",
                   table->name, other, name, id, spare.data);
    buf_free(&spare);
}
