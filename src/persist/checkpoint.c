/* When to fold the journal of a running server, and who is waiting for it. */
#include "internal.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"

enum { FIRST_RETRY = SECOND, LONGEST_RETRY = MINUTE };

typedef struct {
    Job job;
    Persist *persist;
    Fold fold;
    int64_t bytes;
    Waiters waiters;
    Buf failure;
    Millis took;
} Checkpoint;

static void tell(Waiters *waiters, const Buf *failure)
{
    /* Any of them may ask for another. */
    Waiters told = *waiters;
    *waiters = (Waiters){0};
    array_each (waiter, &told)
        waiter->done(waiter->context, failure->length ? failure->data : NULL);
    array_free(&told);
}

/* Moves SQLite's own log into loam.db. All is durable already, so a failure only puts that off. */
static void settle(Sql *sql, const char *pragma)
{
    Buf failure = {0};
    sql_script(sql, pragma);
    if (!sql_finish(sql, &failure))
        log_warning("%s", failure.data);
    buf_free(&failure);
}

static void checkpoint_run(Job *job)
{
    Checkpoint *checkpoint = (Checkpoint *)job;
    Sql *sql = checkpoint->persist->sql;
    Millis start = clock_millis();
    if (!checkpoint->failure.length && fold_journal(sql, &checkpoint->fold, &checkpoint->failure))
        settle(sql, "PRAGMA wal_checkpoint(PASSIVE)");
    checkpoint->took = clock_millis() - start;
}

static void checkpoint_done(Job *job)
{
    Checkpoint *checkpoint = (Checkpoint *)job;
    Persist *persist = checkpoint->persist;
    Checkpoints *checkpoints = &persist->checkpoints;
    checkpoints->running = false;
    if (checkpoint->failure.length) {
        checkpoints->retry_wait =
            min_int(max_int(2 * checkpoints->retry_wait, FIRST_RETRY), LONGEST_RETRY);
        checkpoints->retry_at = persist->now + checkpoints->retry_wait;
        log_error("a checkpoint failed, and will be tried again; the journal is kept: %s",
                  checkpoint->failure.data);
    } else {
        if (checkpoints->retry_wait)
            log_info("checkpoints work again");
        checkpoints->retry_wait = 0;
        checkpoints->sequence = checkpoint->fold.expected;
        checkpoints->bytes = checkpoint->bytes;
        checkpoints->count++;
        checkpoints->took = checkpoint->took;
        records_folded(&persist->records, checkpoints->sequence);
    }
    tell(&checkpoint->waiters, &checkpoint->failure);
    buf_free(&checkpoint->failure);
    free(checkpoint);
}

static Fold fold_of_all_so_far(const Persist *persist)
{
    return (Fold){persist->folder, ALL_SEGMENTS, .expected = journal_sequence(persist->journal),
                  .forget_edits = persist->edited && persist->playing};
}

static void start(Persist *persist)
{
    Checkpoints *checkpoints = &persist->checkpoints;
    Checkpoint *checkpoint = mem_new(sizeof *checkpoint);
    *checkpoint = (Checkpoint){{checkpoint_run, checkpoint_done, NULL},
                               persist,
                               fold_of_all_so_far(persist),
                               .bytes = journal_bytes(persist->journal),
                               .waiters = checkpoints->waiting};
    /* One that fails here still makes the round, since its waiters hear from the mailbox. */
    const char *failure = journal_failure(persist->journal);
    if (failure)
        buf_add(&checkpoint->failure, failure);
    else
        checkpoint->fold.below = journal_seal(persist->journal, &checkpoint->failure);
    checkpoints->waiting = (Waiters){0};
    checkpoints->running = true;
    checkpoints->due = persist->now + persist->settings->data.checkpoint_every;
    worker_submit(checkpoints->worker, &checkpoint->job);
}

static bool is_due(const Persist *persist)
{
    const Checkpoints *checkpoints = &persist->checkpoints;
    if (checkpoints->retry_wait)
        return persist->now >= checkpoints->retry_at;
    if (journal_bytes(persist->journal) - checkpoints->bytes >=
        persist->settings->data.journal_bytes)
        return true;
    return persist->now >= checkpoints->due &&
           (journal_sequence(persist->journal) > checkpoints->sequence ||
            persist->records.resting.count > 0);
}

static void add_state(Persist *persist)
{
    if (persist->store)
        journal_add_state(persist->journal, store_state(persist->store));
}

void checkpoints_prepare(Persist *persist)
{
    if (persist->checkpoints.waiting.count && !persist->checkpoints.running)
        add_state(persist);
}

void checkpoints_consider(Persist *persist)
{
    Checkpoints *checkpoints = &persist->checkpoints;
    if (checkpoints->running)
        return;
    bool asked = checkpoints->waiting.count > 0;
    if (journal_failure(persist->journal)
            ? asked
            : (asked || is_due(persist)) && journal_can_seal(persist->journal))
        start(persist);
}

void persist_checkpoint(Persist *persist, CheckpointDone *done, void *context)
{
    array_push(&persist->checkpoints.waiting, (Waiter){done, context});
}

bool checkpoints_finish(Persist *persist, Buf *error)
{
    add_state(persist);
    Buf failure = {0};
    Fold fold = fold_of_all_so_far(persist);
    bool folded =
        journal_finish(persist->journal, &failure) && fold_journal(persist->sql, &fold, &failure);
    if (folded)
        settle(persist->sql, "PRAGMA wal_checkpoint(TRUNCATE)");
    else
        buf_format(error, "%s. The journal is kept, for the next start or `loam fold`",
                   failure.data);
    tell(&persist->checkpoints.waiting, &failure);
    buf_free(&failure);
    return folded;
}
