/* Records that come and go. The truth about one is in the first of these that has it:
 *
 *   1. the store;
 *   2. a resting image, from its unloading until a checkpoint has covered that;
 *   3. the database.
 *
 * A fetch chooses among them only when it is delivered, and a restore chooses again. So the one
 * way to a stale row is a read that began before an image was let go, and that read is repeated. */
#include "internal.h"

#include "image.h"

#include "loam/base/log.h"

#include <assert.h>
#include <inttypes.h>

typedef struct {
    Image image;
    int64_t sequence; /* The database has all of it once this frame is folded. */
} Resting;

struct SavedRecord {
    ObjectId id;
    Image read; /* Empty if the truth was in memory. */
};

typedef struct {
    Job job;
    Persist *persist;
    ObjectId id;
    FetchDone *done;
    void *context;
    const Table *table; /* NULL if there is no need to read. */
    int64_t epoch;
    ARRAY(Row) rows;
    Buf failure;
} Fetch;

/* ---- Following commits ---- */

static void resting_free(Resting *resting)
{
    if (resting)
        image_free(&resting->image);
    free(resting);
}

static void rest(Persist *persist, const Object *record)
{
    Resting *resting = mem_new(sizeof *resting);
    resting->sequence = journal_sequence(persist->journal);
    image_add_record(&resting->image, record);
    resting_free(map_remove_id(&persist->records.resting, record->id));
    map_put_id(&persist->records.resting, record->id, resting);
}

static bool changes_index(const Change *change, FieldId owner)
{
    for (const FieldChange *field = change->fields; field; field = field->next)
        if (field->field == F_NAME || field->field == owner)
            return true;
    return change->what & (CHANGE_CREATED | CHANGE_LOADED);
}

static void follow_record(Records *records, const Change *change)
{
    const Object *record = change->object;
    const Table *table = table_of_object(record);
    FieldId owner = records->owner_fields[table_index(table)];
    if (change->what & CHANGE_LOADED)
        resting_free(map_remove_id(&records->resting, record->id));
    if (change->what & CHANGE_DESTROYED)
        names_remove(&records->names, record->id);
    else if (!table->is_log && changes_index(change, owner))
        names_put(&records->names, table, record->id, object_text(record, F_NAME),
                  owner ? (ObjectId)object_int(record, owner) : 0);
}

void records_follow(Persist *persist, const ChangeSet *changes)
{
    unsigned all = 0;
    array_each (change, &changes->changes) {
        all |= change->what;
        if (is_record(change->object))
            follow_record(&persist->records, change);
    }
    if (!(all & CHANGE_UNLOADED))
        return;
    /* Last, since a record may leave inside another, and then has no change that says so. */
    array_each (change, &changes->changes)
        if (change->what & CHANGE_UNLOADED)
            for (const Object *part = change->object; part;
                 part = object_walk(part, change->object))
                if (is_record(part))
                    rest(persist, part);
}

void records_folded(Records *records, int64_t sequence)
{
    Map kept = {0};
    map_each (entry, &records->resting) {
        Resting *resting = entry->value;
        if (resting->sequence > sequence)
            map_put_id(&kept, entry->id, resting);
        else
            resting_free(resting);
    }
    records->epoch += kept.count < records->resting.count;
    map_free(&records->resting);
    records->resting = kept;
}

void records_free(Records *records)
{
    records_folded(records, INT64_MAX);
    names_free(&records->names);
}

/* ---- The index ---- */

const RecordName *persist_find(const Persist *persist, const char *kind, const char *name)
{
    const Table *table = table_of_kind(kind);
    return table ? names_find(&persist->records.names, table, name) : NULL;
}

const RecordName *persist_first_owned(const Persist *persist, ObjectId owner)
{
    return names_first_owned(&persist->records.names, owner);
}

/* ---- Fetching ---- */

static bool is_in_memory(const Persist *persist, ObjectId id)
{
    return store_object(persist->store, id) || map_get_id(&persist->records.resting, id);
}

static void keep_row(void *context, Row *row)
{
    array_push(&((Fetch *)context)->rows, *row);
}

static void fetch_run(Job *job)
{
    Fetch *fetch = (Fetch *)job;
    if (!fetch->table)
        return;
    Sql *sql = fetch->persist->records.sql;
    sql_script(sql, "BEGIN");
    Row row;
    if (row_read(sql, fetch->table, fetch->id, &row)) {
        keep_row(fetch, &row);
        rows_read_within(sql, fetch->id, keep_row, fetch);
    }
    sql_finish(sql, &fetch->failure);
}

static void fetch_submit(Fetch *fetch)
{
    Records *records = &fetch->persist->records;
    fetch->table =
        is_in_memory(fetch->persist, fetch->id) ? NULL : names_table(&records->names, fetch->id);
    fetch->epoch = records->epoch;
    worker_submit(records->worker, &fetch->job);
}

static void fetch_forget_read(Fetch *fetch)
{
    array_each (row, &fetch->rows)
        row_free(row);
    array_free(&fetch->rows);
    buf_free(&fetch->failure);
}

/* Returns why there is no record, or NULL. */
static const char *take_read(const Fetch *fetch, Image *image)
{
    if (fetch->failure.length)
        return fetch->failure.data;
    if (fetch->rows.count == 0)
        return "its row was deleted by hand";
    Oddities oddities = {0};
    array_each (row, &fetch->rows)
        image_add_row(image, fetch->persist->store, row, &oddities);
    oddities_finish(&oddities);
    return image->objects.count && image->objects.items[0].id == fetch->id
               ? NULL
               : "this game has no records of its kind";
}

static void fetch_done(Job *job)
{
    Fetch *fetch = (Fetch *)job;
    Persist *persist = fetch->persist;
    SavedRecord record = {.id = fetch->id};
    const char *failure = NULL;
    if (!names_table(&persist->records.names, fetch->id)) {
        failure = "there is no such record";
    } else if (!is_in_memory(persist, fetch->id)) {
        if (fetch->epoch != persist->records.epoch) {
            fetch_forget_read(fetch);
            fetch_submit(fetch);
            return;
        }
        failure = take_read(fetch, &record.read);
    }
    if (failure)
        log_error("cannot load record %" PRIu64 ": %s", fetch->id, failure);
    fetch->done(fetch->context, failure ? NULL : &record);
    image_free(&record.read);
    fetch_forget_read(fetch);
    free(fetch);
}

void persist_fetch(Persist *persist, ObjectId id, FetchDone *done, void *context)
{
    assert(persist->store);
    Fetch *fetch = mem_new(sizeof *fetch);
    *fetch = (Fetch){{fetch_run, fetch_done, NULL}, persist, id, done, .context = context};
    fetch_submit(fetch);
}

void persist_await_fetches(Persist *persist)
{
    worker_drain(persist->records.worker);
}

Object *persist_restore(Persist *persist, const SavedRecord *record)
{
    if (!store_object(persist->store, record->id)) {
        const Resting *resting = map_get_id(&persist->records.resting, record->id);
        const Image *image = resting ? &resting->image : &record->read;
        assert(image->objects.count && names_table(&persist->records.names, record->id));
        image_load(image, persist->store);
    }
    return store_object(persist->store, record->id);
}
