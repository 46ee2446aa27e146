#include "schedule.h"

#include "pass.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"
#include "loam/base/text.h"
#include "loam/persist/backup.h"

/* A game that is never up for long gets its backups too, and one that crashes at once gets none
 * that would push out the good ones. */
enum { FIRST_BACKUP_AFTER = 10 * MINUTE, RETRY_BACKUP_AFTER = HOUR };

struct Schedule {
    Job job;
    Server *server;
    Worker *worker;
    Millis backup_at, next_second, next_minute;
    Millis announced; /* How long it was until the shutdown when that was last said. */
    bool backing_up;
    Buf path, failure;
};

static void backup_run(Job *job)
{
    Schedule *schedule = (Schedule *)job;
    const Server *server = schedule->server;
    backup_make_scheduled(server->options.data, server->settings->data.backups_kept,
                          &schedule->path, &schedule->failure);
}

static void backup_done(Job *job)
{
    Schedule *schedule = (Schedule *)job;
    Millis wait = schedule->server->settings->data.backup_every;
    if (schedule->failure.length) {
        log_error("a scheduled backup failed, and will be tried again: %s", schedule->failure.data);
        wait = min_int(wait, RETRY_BACKUP_AFTER);
    } else {
        log_info("backed up into %s", schedule->path.data);
    }
    schedule->backup_at = schedule->server->now + wait;
    schedule->backing_up = false;
    buf_free(&schedule->path);
    buf_free(&schedule->failure);
}

bool schedule_open(Server *server, Buf *error)
{
    Millis every = server->settings->data.backup_every;
    Millis age = (clock_unix_seconds() - backup_last_scheduled(server->options.data)) * SECOND;
    Schedule *schedule = server->schedule = mem_new(sizeof *schedule);
    *schedule = (Schedule){
        {backup_run, backup_done, NULL},
        server,
        worker_new(server->mailbox, WORKER_BACKGROUND, error),
        .backup_at = server->now + min_int(every, max_int(every - age, FIRST_BACKUP_AFTER)),
        .announced = INT64_MAX,
    };
    return schedule->worker != NULL;
}

void schedule_close(Server *server)
{
    if (server->schedule)
        worker_free(server->schedule->worker);
    free(server->schedule);
}

bool schedule_is_backing_up(const Server *server)
{
    return server->schedule->backing_up;
}

static void add_countdown(Buf *out, const Server *server)
{
    buf_add(out, "The game will shut down in ");
    duration_add_words(out, server->schedule->announced);
    buf_format(out, "%s%s", server->shutdown_reason.length ? ": " : ".",
               buf_text(&server->shutdown_reason));
}

static void count_down(Server *server)
{
    static const Millis marks[] = {10 * SECOND, 30 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR};
    Millis left = server->shutdown_at - server->now;
    server->stopping |= left <= 0;
    const Millis *mark = marks;
    while (mark < marks + COUNT_OF(marks) && *mark < left)
        mark++;
    if (left <= 0 || mark == marks + COUNT_OF(marks) || *mark >= server->schedule->announced)
        return;
    server->schedule->announced = left;
    Buf text = {0};
    add_countdown(&text, server);
    sessions_tell_all(server, text.data);
    buf_free(&text);
}

bool schedule_shutdown(Server *server, const char *words, Buf *answer)
{
    char when[32];
    Millis delay = 0;
    text_next_word(&words, when, sizeof when);
    bool cancels = text_equal(when, "cancel");
    if (cancels && !server->shutdown_at)
        return buf_fail(answer, "no shutdown has been announced.");
    if (!cancels && !text_equal(when, "now") && !duration_parse(when, &delay))
        return buf_fail(answer, "say when: now, or a delay such as 30s or 5m; or cancel.");
    server->shutdown_at = cancels ? 0 : server->now + delay;
    server->schedule->announced = delay;
    buf_clear(&server->shutdown_reason);
    buf_add(&server->shutdown_reason, words);
    if (cancels)
        buf_add(answer, "The shutdown is off.");
    else if (delay)
        add_countdown(answer, server);
    else
        buf_add(answer, "The game shuts down now.");
    log_info("%s", buf_text(answer));
    if (cancels || delay)
        sessions_tell_all(server, buf_text(answer));
    return true;
}

void schedule_tick(Server *server)
{
    Schedule *schedule = server->schedule;
    const Settings *settings = server->settings;
    if (server->shutdown_at)
        count_down(server);
    if (server->now < schedule->next_second)
        return;
    schedule->next_second = server->now + SECOND;
    if (*settings->log.file)
        log_rotate(settings->log.file, settings->log.file_bytes, settings->log.files_kept);
    if (server->now >= schedule->next_minute) {
        schedule->next_minute = server->now + MINUTE;
        passes_sweep(server);
    }
    if (settings->data.backups_kept && !schedule->backing_up &&
        server->now >= schedule->backup_at) {
        schedule->backing_up = true;
        worker_submit(schedule->worker, &schedule->job);
    }
}
