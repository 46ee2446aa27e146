/* Boot: from the database into the store. */
#include "internal.h"

#include "database.h"
#include "folder.h"
#include "image.h"

#include <inttypes.h>

typedef struct {
    Store *store;
    Image image;
    Oddities oddities;
} Loader;

static void load_row(void *context, Row *row)
{
    Loader *loader = context;
    image_add_row(&loader->image, loader->store, row, &loader->oddities);
    image_load(&loader->image, loader->store);
    image_clear(&loader->image);
    row_free(row);
}

static void resume(Sql *sql, Store *store, StoreState saved)
{
    StoreState state = saved.next_id ? saved : store_state(store);
    tables_each (table) {
        sqlite3_stmt *query =
            sql_statement(sql, "SELECT max(id) FROM %s WHERE id < ?1", table->name);
        int64_t highest = sql_int(sql, sql_with_id(query, REACHABLE_IDS));
        state.next_id = (ObjectId)max_int((int64_t)state.next_id, highest + 1);
    }
    store_resume(store, state);
}

/* ---- Rows that no load will ever reach. Only a hand edit makes them. ---- */

typedef struct {
    ObjectId id, holder;
    size_t walk; /* The first walk up the holders that passed it, from 1. */
} Holder;

static void note_orphans(Persist *persist, Loader *loader)
{
    const Names *names = &persist->records.names;
    ARRAY(Holder) holders = {0};
    /* Only holders: one that holds nothing is in no cycle. */
    sqlite3_stmt *query = sql_statement(
        persist->sql, "SELECT h.holder, t.id, t.holder, h.first, h.count FROM (SELECT holder, "
                      "min(id) AS first, count(*) AS count FROM objects WHERE holder IS NOT NULL "
                      "GROUP BY holder) h LEFT JOIN objects t ON t.id = h.holder");
    while (sql_next(persist->sql, query)) {
        ObjectId id = (ObjectId)sqlite3_column_int64(query, 0);
        if (sqlite3_column_type(query, 1) != SQLITE_NULL)
            array_push(&holders, (Holder){id, .holder = (ObjectId)sqlite3_column_int64(query, 2)});
        else if (!names_table(names, id))
            oddities_note(&loader->oddities, ODD_HOLDER,
                          "objects %s: its holder %s does not exist, so it is not loaded (%s in "
                          "all have that holder)",
                          sql_text(query, 3), sql_text(query, 0), sql_text(query, 4));
    }
    Map by_id = {0};
    array_each (holder, &holders)
        map_put_id(&by_id, holder->id, holder);
    size_t walk = 0;
    array_each (start, &holders) {
        Holder *holder = start;
        for (walk++; holder && !holder->walk; holder = map_get_id(&by_id, holder->holder))
            holder->walk = walk;
        if (holder && holder->walk == walk)
            oddities_note(&loader->oddities, ODD_CYCLE,
                          "objects %" PRIu64 ": it is inside itself, so it is not loaded",
                          holder->id);
    }
    map_free(&by_id);
    array_free(&holders);
}

static void note_ownerless(Persist *persist, const Table *table, Oddities *oddities)
{
    sqlite3_stmt *query =
        sql_statement(persist->sql, "SELECT id, name, %s FROM %s", table->owner, table->name);
    while (sql_next(persist->sql, query)) {
        const Table *owners =
            names_table(&persist->records.names, (ObjectId)sqlite3_column_int64(query, 2));
        /* The column is named after the owner's kind. */
        if (owners != table_of_kind(table->owner))
            oddities_note(oddities, ODD_OWNER, "%s %s (%s): it has no %s", table->name,
                          sql_text(query, 0), sql_text(query, 1), table->owner);
    }
}

static bool check_kinds(const Store *store, Buf *error)
{
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(store, i)); i++)
        if (kind->schema->on_demand && !table_of_kind(kind->schema->name))
            return buf_fail(error, DATABASE_NAME " has no table for records of the kind %s",
                            kind->schema->name);
    return true;
}

bool load_world(Persist *persist, Store *store, Buf *error)
{
    ServerRow server;
    if (!check_kinds(store, error) || !database_read_server(persist->sql, &server, error))
        return false;
    Loader loader = {.store = store};
    sql_script(persist->sql, "BEGIN");
    resume(persist->sql, store, server.state);
    names_read(&persist->records.names, persist->sql);
    store_begin(store);
    rows_read_within(persist->sql, 0, load_row, &loader);
    if (persist->edited)
        note_orphans(persist, &loader);
    tables_each (table) {
        if (!table->owner)
            continue;
        persist->records.owner_fields[table_index(table)] = store_field(store, table->owner);
        const Kind *kind = store_kind(store, table->kind);
        if (persist->edited && !(kind && kind->schema->owner_optional))
            note_ownerless(persist, table, &loader.oddities);
    }
    oddities_finish(&loader.oddities);
    image_free(&loader.image);
    /* Nothing else needs the pages that were read. */
    sql_script(persist->sql, "PRAGMA shrink_memory");
    if (!sql_finish(persist->sql, error)) {
        store_rollback(store);
        return false;
    }
    store_commit(store);
    return true;
}
