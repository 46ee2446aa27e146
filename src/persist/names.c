#include "names.h"

typedef struct {
    RecordName record;
    const Table *table;
    char key[]; /* The name in lower case, and after it the name itself. */
} Entry;

/* ASCII only, as SQLite's NOCASE is. */
static void lower(char *text)
{
    for (; *text; text++)
        if (*text >= 'A' && *text <= 'Z')
            *text = (char)(*text - 'A' + 'a');
}

static void join_owner(Names *names, RecordName *record)
{
    RecordName *first = map_get_id(&names->by_owner, record->owner), **link = &first;
    while (*link && (*link)->id < record->id)
        link = &(*link)->next_owned;
    record->next_owned = *link;
    *link = record;
    map_put_id(&names->by_owner, record->owner, first);
}

static void leave_owner(Names *names, const RecordName *record)
{
    RecordName *first = map_get_id(&names->by_owner, record->owner), **link = &first;
    while (*link != record)
        link = &(*link)->next_owned;
    *link = record->next_owned;
    if (first)
        map_put_id(&names->by_owner, record->owner, first);
    else
        map_remove_id(&names->by_owner, record->owner);
}

void names_remove(Names *names, ObjectId id)
{
    Entry *entry = map_remove_id(&names->by_id, id);
    if (!entry)
        return;
    /* Another record may have taken the name already, in the same commit. */
    Map *by_name = &names->by_name[table_index(entry->table)];
    if (map_get(by_name, entry->key) == entry)
        map_remove(by_name, entry->key);
    if (entry->record.owner)
        leave_owner(names, &entry->record);
    free(entry);
}

void names_put(Names *names, const Table *table, ObjectId id, const char *name, ObjectId owner)
{
    Entry *entry = map_get_id(&names->by_id, id);
    if (entry && entry->record.owner == owner && strcmp(entry->record.name, name) == 0)
        return;
    names_remove(names, id);
    size_t size = strlen(name) + 1;
    entry = mem_new(sizeof *entry + 2 * size);
    entry->record = (RecordName){id, owner, .name = memcpy(entry->key + size, name, size)};
    entry->table = table;
    lower(memcpy(entry->key, name, size));
    map_put_id(&names->by_id, id, entry);
    if (*name)
        map_put(&names->by_name[table_index(table)], entry->key, entry);
    if (owner)
        join_owner(names, &entry->record);
}

void names_read(Names *names, Sql *sql)
{
    tables_each (table) {
        if (!table->kind || table->is_log)
            continue;
        /* By falling id, so that each goes first among its owner's. */
        sqlite3_stmt *query = sql_statement(sql, "SELECT id, name, %s FROM %s ORDER BY id DESC",
                                            table->owner ? table->owner : "0", table->name);
        while (sql_next(sql, query))
            names_put(names, table, (ObjectId)sqlite3_column_int64(query, 0), sql_text(query, 1),
                      (ObjectId)sqlite3_column_int64(query, 2));
    }
}

void names_free(Names *names)
{
    map_each (entry, &names->by_id)
        free(entry->value);
    map_free(&names->by_id);
    map_free(&names->by_owner);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        map_free(&names->by_name[i]);
}

const Table *names_table(const Names *names, ObjectId id)
{
    const Entry *entry = map_get_id(&names->by_id, id);
    return entry ? entry->table : NULL;
}

const RecordName *names_find(const Names *names, const Table *table, const char *name)
{
    char *key = mem_copy_text(name);
    lower(key);
    const Entry *entry = map_get(&names->by_name[table_index(table)], key);
    free(key);
    return entry ? &entry->record : NULL;
}

const RecordName *names_first_owned(const Names *names, ObjectId owner)
{
    return map_get_id(&names->by_owner, owner);
}
