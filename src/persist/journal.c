/* Frames stay in memory until an fsync has covered them:
 *
 *     frames:  | being synced | written | not written yet | open: it gains commits |
 *              0        sync.bytes   written            closed
 */
#include "journal.h"

#include "effects.h"
#include "folder.h"

#include "loam/base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { SYNC_EVERY = 250, LONGEST_LAG = SECOND, RETRY_EVERY = 250, LAST_TRIES = 3 };
enum { KEPT_BYTES = 1 << 20 };

typedef struct {
    Job job;
    Journal *journal;
    bool running;
    int sealed, segment, folder; /* -1 where there is nothing to sync. It closes the first. */
    size_t bytes;
    int64_t sequence;
    Millis oldest_write;
    int failure; /* An errno. */
} Sync;

struct Journal {
    const char *folder;
    Identity identity;
    Worker *worker;
    int folder_fd, fd;
    int sealed_fd; /* The segment before, until a sync takes it; or -1. */
    int64_t number;
    off_t offset;
    bool name_synced;

    Buf frames;
    size_t written, closed;
    int64_t open_commits;
    StoreState state;
    int64_t closed_sequence, written_sequence, synced_sequence;
    int64_t bytes;

    Sync sync;
    Millis now, oldest_write; /* The oldest that no sync has taken on. */
    Millis next_sync, next_try;
    int write_failure, sync_failure; /* Each an errno. The second lasts until a sync works. */
    bool must_move;                  /* The segment failed a sync, and cannot be trusted again. */
    bool is_copy;                    /* It replaces one that did, and no reply rests on it yet. */
    bool holding;
    Buf reason;
};

static void remove_segment(const Journal *journal, int64_t number)
{
    char *path = datadir_new_segment_path(journal->folder, number);
    unlink(path);
    free(path);
}

/* Leaves the last segment's descriptor to the caller. On failure errno says why. */
static bool start_segment(Journal *journal)
{
    char header[SEGMENT_HEADER_SIZE];
    segment_header_write(header, &journal->identity);
    char *path = datadir_new_segment_path(journal->folder, journal->number + 1);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, PRIVATE_FILE);
    bool started = fd >= 0 && file_write_at(fd, header, sizeof header, 0);
    int failure = errno;
    if (started) {
        journal->fd = fd;
        journal->number++;
        journal->offset = sizeof header;
        journal->name_synced = false;
    } else if (fd >= 0) {
        close(fd);
        unlink(path);
    }
    free(path);
    errno = failure;
    return started;
}

static bool fail_to_start(const Journal *journal, Buf *error)
{
    return buf_fail(error, "%s/" JOURNAL_NAME ": cannot start a segment: %s", journal->folder,
                    strerror(errno));
}

static bool start_first_segment(Journal *journal, Buf *error)
{
    char *path = mem_format("%s/" JOURNAL_NAME, journal->folder);
    SegmentNumbers numbers = {0};
    bool started = folder_make(path, PRIVATE_FOLDER, error) &&
                   datadir_sync(journal->folder, error) &&
                   datadir_segments(journal->folder, &numbers, error);
    if (started) {
        journal->number = numbers.count ? numbers.items[numbers.count - 1] : 0;
        journal->folder_fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        started =
            (journal->folder_fd >= 0 && start_segment(journal)) || fail_to_start(journal, error);
    }
    array_free(&numbers);
    free(path);
    return started;
}

Journal *journal_open(const char *folder, const Identity *identity, int64_t sequence,
                      Mailbox *mailbox, Buf *error)
{
    Journal *journal = mem_new(sizeof *journal);
    *journal = (Journal){.folder = folder,
                         .identity = *identity,
                         .worker = worker_new(mailbox, WORKER_PROMPT, error),
                         .folder_fd = -1,
                         .fd = -1,
                         .sealed_fd = -1,
                         .closed_sequence = sequence,
                         .written_sequence = sequence,
                         .synced_sequence = sequence};
    if (journal->worker && start_first_segment(journal, error))
        return journal;
    journal_free(journal);
    return NULL;
}

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

void journal_free(Journal *journal)
{
    if (!journal)
        return;
    worker_free(journal->worker);
    close_if_open(journal->folder_fd);
    close_if_open(journal->sealed_fd);
    close_if_open(journal->fd);
    buf_free(&journal->frames);
    buf_free(&journal->reason);
    free(journal);
}

/* ---- Frames ---- */

static bool has_open_frame(const Journal *journal)
{
    return journal->frames.length > journal->closed;
}

static void open_frame(Journal *journal)
{
    if (has_open_frame(journal))
        return;
    buf_reserve(&journal->frames, FRAME_HEADER_SIZE);
    buf_set_length(&journal->frames, journal->closed + FRAME_HEADER_SIZE);
}

void journal_add_commit(Journal *journal, const Store *store, const ChangeSet *changes)
{
    size_t before = journal->frames.length;
    open_frame(journal);
    size_t opened = journal->frames.length;
    effects_add(&journal->frames, store, changes);
    if (journal->frames.length == opened) {
        buf_set_length(&journal->frames, before);
        return;
    }
    journal->open_commits++;
    journal->state = store_state(store);
}

void journal_add_state(Journal *journal, StoreState state)
{
    open_frame(journal);
    journal->state = state;
}

static void close_frame(Journal *journal)
{
    Frame frame = {.size = journal->frames.length - journal->closed,
                   .sequence = ++journal->closed_sequence,
                   .synced = journal->synced_sequence,
                   .commits = journal->open_commits,
                   .state = journal->state};
    frame_write(journal->frames.data + journal->closed, &frame, &journal->identity);
    journal->closed = journal->frames.length;
    journal->open_commits = 0;
}

/* ---- Syncing ---- */

static void sync_run(Job *job)
{
    Sync *sync = (Sync *)job;
    if ((sync->sealed >= 0 && fdatasync(sync->sealed) < 0) ||
        (sync->segment >= 0 && fdatasync(sync->segment) < 0) ||
        (sync->folder >= 0 && fsync(sync->folder) < 0))
        sync->failure = errno;
    close_if_open(sync->sealed);
}

static void sync_done(Job *job)
{
    Sync *sync = (Sync *)job;
    Journal *journal = sync->journal;
    sync->running = false;
    journal->sync_failure = sync->failure;
    if (sync->failure) {
        /* The kernel may have dropped the pages, and a second fsync would then report success. */
        journal->must_move = true;
        journal->oldest_write = sync->oldest_write;
        return;
    }
    journal->is_copy = false;
    journal->synced_sequence = sync->sequence;
    buf_drop_front(&journal->frames, sync->bytes);
    /* The first boot writes a whole world. */
    if (journal->frames.length == 0 && journal->frames.capacity > KEPT_BYTES)
        buf_free(&journal->frames);
    journal->written -= sync->bytes;
    journal->closed -= sync->bytes;
}

static void start_sync(Journal *journal)
{
    bool has_frames = journal->offset > SEGMENT_HEADER_SIZE;
    journal->sync = (Sync){{sync_run, sync_done, NULL},
                           .journal = journal,
                           .running = true,
                           .sealed = journal->sealed_fd,
                           .segment = has_frames ? journal->fd : -1,
                           .folder = journal->name_synced ? -1 : journal->folder_fd,
                           .bytes = journal->written,
                           .sequence = journal->written_sequence,
                           .oldest_write = journal->written ? journal->oldest_write : journal->now};
    journal->sealed_fd = -1;
    journal->name_synced = true;
    journal->next_sync = journal->now + SYNC_EVERY;
    worker_submit(journal->worker, &journal->sync.job);
}

/* Starts a segment for all the frames that no sync has covered. */
static bool move_frames(Journal *journal)
{
    int failed = journal->fd;
    if (!start_segment(journal))
        return false;
    close(failed);
    close_if_open(journal->sealed_fd);
    /* Or a disk that stays broken would fill with copies. */
    if (journal->is_copy)
        remove_segment(journal, journal->number - 1);
    journal->sealed_fd = -1;
    journal->written = 0;
    journal->must_move = false;
    journal->is_copy = true;
    return true;
}

/* ---- Writing ---- */

static bool write_frames(Journal *journal)
{
    size_t length = journal->closed - journal->written;
    if (length == 0)
        return true;
    if (!file_write_at(journal->fd, journal->frames.data + journal->written, length,
                       journal->offset))
        return false;
    if (journal->sync.running ? journal->written == journal->sync.bytes
                              : journal->written == 0 && !journal->is_copy)
        journal->oldest_write = journal->now;
    journal->offset += (off_t)length;
    journal->bytes += (int64_t)length;
    journal->written = journal->closed;
    journal->written_sequence = journal->closed_sequence;
    return true;
}

static void advance(Journal *journal)
{
    if (has_open_frame(journal))
        close_frame(journal);
    if (journal->now >= journal->next_try) {
        bool moving = journal->must_move;
        bool written = (!moving || move_frames(journal)) && write_frames(journal);
        journal->write_failure = written ? 0 : errno;
        if (!written)
            journal->next_try = journal->now + RETRY_EVERY;
    }
    if (journal->sync.running || journal->must_move || journal->now < journal->next_sync)
        return;
    /* A copy is synced only once it is whole. */
    if (journal->is_copy ? !journal->write_failure : journal->written || journal->sealed_fd >= 0)
        start_sync(journal);
}

static const char *reason_to_hold(Journal *journal)
{
    buf_clear(&journal->reason);
    if (journal->write_failure)
        buf_format(&journal->reason, "the journal cannot be written: %s",
                   strerror(journal->write_failure));
    else if (journal->sync_failure)
        buf_format(&journal->reason, "the journal cannot be synced: %s",
                   strerror(journal->sync_failure));
    else if (journal_sync_lag(journal, journal->now) > LONGEST_LAG)
        buf_add(&journal->reason, "the disk is taking more than a second to sync the journal");
    return journal->reason.length ? journal->reason.data : NULL;
}

const char *journal_flush(Journal *journal, Millis now)
{
    journal->now = now;
    advance(journal);
    const char *reason = reason_to_hold(journal);
    if (reason && !journal->holding)
        log_error("%s: %s. Replies are held until that is over", journal->folder, reason);
    else if (!reason && journal->holding)
        log_info("%s: the journal works again, and nothing was lost", journal->folder);
    journal->holding = reason != NULL;
    return reason;
}

bool journal_finish(Journal *journal, Buf *error)
{
    worker_drain(journal->worker);
    for (int tries = 0; tries < LAST_TRIES && journal->frames.length; tries++) {
        journal->next_try = journal->next_sync = journal->now;
        advance(journal);
        worker_drain(journal->worker);
    }
    return journal->frames.length == 0 ||
           buf_fail(error, "%s: %s", journal->folder, reason_to_hold(journal));
}

int64_t journal_sequence(const Journal *journal)
{
    return journal->closed_sequence + has_open_frame(journal);
}

int64_t journal_bytes(const Journal *journal)
{
    return journal->bytes;
}

Millis journal_sync_lag(const Journal *journal, Millis now)
{
    if (journal->synced_sequence == journal->written_sequence)
        return 0;
    return now - (journal->sync.running ? journal->sync.oldest_write : journal->oldest_write);
}

const char *journal_failure(const Journal *journal)
{
    return journal->write_failure || journal->sync_failure ? buf_text(&journal->reason) : NULL;
}

bool journal_can_seal(const Journal *journal)
{
    return journal->sealed_fd < 0;
}

int64_t journal_seal(Journal *journal, Buf *error)
{
    if (journal->offset == SEGMENT_HEADER_SIZE)
        return journal->number;
    int sealed = journal->fd;
    if (!start_segment(journal))
        return fail_to_start(journal, error);
    journal->sealed_fd = sealed;
    /* With the next flush, so that a checkpoint never waits long for the one before it. */
    journal->next_sync = journal->now;
    return journal->number;
}
