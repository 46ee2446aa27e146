/* Opening and closing, and the way from a commit to the journal. */
#include "internal.h"

#include "backup.h"
#include "database.h"
#include "edits.h"
#include "folder.h"

#include "loam/base/log.h"

#include <assert.h>
#include <inttypes.h>
#include <unistd.h>

static void persist_free(Persist *persist)
{
    worker_free(persist->records.worker);
    worker_free(persist->checkpoints.worker);
    journal_free(persist->journal);
    sql_close(persist->records.sql);
    sql_close(persist->sql);
    records_free(&persist->records);
    array_free(&persist->checkpoints.waiting);
    if (persist->lock >= 0)
        close(persist->lock);
    free(persist->folder);
    free(persist);
}

static bool open_database(Persist *persist, bool bench, Buf *error)
{
    const char *folder = persist->folder;
    if (!folder_make(folder, PRIVATE_FOLDER, error))
        return false;
    persist->lock = datadir_lock(folder, error);
    if (persist->lock < 0 ||
        !(datadir_has(folder, DATABASE_NAME) || database_create(folder, bench, error)))
        return false;
    persist->sql = database_open(folder, &database_migrations, error);
    return persist->sql != NULL;
}

static bool recover(Persist *persist, bool bench, ServerRow *server, Buf *error)
{
    if (!database_read_server(persist->sql, server, error))
        return false;
    if (bench && !server->bench)
        return buf_fail(error,
                        "%s holds a real game, and --bench would weaken its passwords and limits. "
                        "Name a new --data folder",
                        persist->folder);
    Fold fold = {persist->folder, .below = ALL_SEGMENTS};
    if (!fold_journal(persist->sql, &fold, error))
        return false;
    if (fold.commits)
        log_info("%s: recovered %" PRId64 " commits from the journal", persist->folder,
                 fold.commits);
    if (server->bench && !bench)
        sql_script(persist->sql, "UPDATE server SET bench = 0");
    persist->edited = edits_mark_loaded(persist->sql);
    return sql_finish(persist->sql, error) && database_read_server(persist->sql, server, error);
}

static bool start(Persist *persist, const ServerRow *server, Mailbox *mailbox, Buf *error)
{
    persist->checkpoints.sequence = server->folded;
    persist->records.sql = database_connect(persist->folder, error);
    if (!persist->records.sql)
        return false;
    persist->records.worker = worker_new(mailbox, WORKER_PROMPT, error);
    if (!persist->records.worker)
        return false;
    persist->checkpoints.worker = worker_new(mailbox, WORKER_BACKGROUND, error);
    if (!persist->checkpoints.worker)
        return false;
    persist->journal =
        journal_open(persist->folder, &server->identity, server->folded, mailbox, error);
    return persist->journal != NULL;
}

Persist *persist_open(const char *folder, const Settings *settings, bool bench, Mailbox *mailbox,
                      Buf *error)
{
    Persist *persist = mem_new(sizeof *persist);
    *persist = (Persist){mem_copy_text(folder), settings, .lock = -1};
    ServerRow server;
    if (open_database(persist, bench, error) && recover(persist, bench, &server, error) &&
        start(persist, &server, mailbox, error))
        return persist;
    persist_free(persist);
    return NULL;
}

bool persist_close(Persist *persist, Buf *error)
{
    persist->closing = true;
    /* The checkpoint first: its end may send a fetch back to the reader. */
    worker_drain(persist->checkpoints.worker);
    worker_drain(persist->records.worker);
    bool saved = checkpoints_finish(persist, error);
    persist_free(persist);
    return saved;
}

bool persist_while_stopped(const char *folder, StoppedWork *work, void *context, Buf *error)
{
    int lock = datadir_has_database(folder, error) ? datadir_lock(folder, error) : -1;
    if (lock < 0)
        return false;
    Sql *sql = database_open(folder, &database_migrations, error);
    Fold fold = {folder, .below = ALL_SEGMENTS};
    bool done = sql && fold_journal(sql, &fold, error) && work(sql, &fold, context, error);
    sql_close(sql);
    close(lock);
    return done;
}

static bool count_commits(Sql *sql, const Fold *fold, void *commits, Buf *error)
{
    (void)sql, (void)error;
    *(int64_t *)commits = fold->commits;
    return true;
}

bool persist_fold(const char *folder, int64_t *commits, Buf *error)
{
    *commits = 0;
    return persist_while_stopped(folder, count_commits, commits, error);
}

int persist_share_lock(const Persist *persist)
{
    return dup(persist->lock);
}

static void on_commit(void *context, const ChangeSet *changes)
{
    Persist *persist = context;
    if (changes->changes.count == 0)
        return;
    journal_add_commit(persist->journal, persist->store, changes);
    records_follow(persist, changes);
}

bool persist_load(Persist *persist, Store *store, Buf *error)
{
    assert(!persist->store);
    if (!load_world(persist, store, error))
        return false;
    persist->store = store;
    store_listen(store, on_commit, persist);
    return true;
}

bool persist_backup(Persist *persist, Buf *path, Buf *error)
{
    return backup_keep(persist->folder, "", path, error);
}

bool persist_was_edited(const Persist *persist)
{
    return persist->edited;
}

int64_t persist_total(Persist *persist, const char *kind, const char *column)
{
    const Table *table = table_of_kind(kind);
    assert(table && table_column(table, column));
    sqlite3_stmt *query = sql_statement(persist->sql, "SELECT %s FROM %s", column, table->name);
    /* SQL's sum() would fail where an admin's generosity overflows it. */
    int64_t total = 0;
    while (sql_next(persist->sql, query)) {
        int64_t value = sqlite3_column_int64(query, 0);
        if (__builtin_add_overflow(total, value, &total))
            total = value > 0 ? INT64_MAX : INT64_MIN;
    }
    Buf failure = {0};
    if (!sql_finish(persist->sql, &failure))
        log_error("%s", failure.data);
    buf_free(&failure);
    return total;
}

const char *persist_flush(Persist *persist, Millis now)
{
    persist->now = now;
    if (!persist->playing && persist->store) {
        persist->playing = true;
        persist->checkpoints.due = now + persist->settings->data.checkpoint_every;
    }
    checkpoints_prepare(persist);
    const char *reason = journal_flush(persist->journal, now);
    checkpoints_consider(persist);
    return reason;
}

PersistStats persist_stats(const Persist *persist, Millis now)
{
    return (PersistStats){
        .journal_bytes = journal_bytes(persist->journal) - persist->checkpoints.bytes,
        .sync_lag = journal_sync_lag(persist->journal, now),
        .checkpoints = persist->checkpoints.count,
        .last_checkpoint_took = persist->checkpoints.took,
        .resting_records = (int64_t)persist->records.resting.count,
    };
}
