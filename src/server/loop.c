/* One turn: read, run commands, tick, write the journal, and only then answer. */
#include "admin.h"
#include "inquiries.h"
#include "login.h"
#include "questions.h"
#include "reboot.h"
#include "remote.h"
#include "schedule.h"
#include "scribe.h"
#include "service.h"
#include "stats.h"
#include "step.h"

#include "loam/base/clock.h"

enum {
    MOST_TICKS_CAUGHT_UP = 10, /* After a longer stall, game time just goes on from where it was. */
    QUIET_FREEZE = 300,        /* A shorter freeze passes for lag, and is not announced. */
};

InputResult server_apply(Server *server, Input input, Buf *reason)
{
    if (server->game && input.kind != INPUT_TICK)
        input.wall_time = clock_unix_seconds();
    InputResult result = server->recorder ? recorder_apply(server->recorder, &input, reason)
                                          : core_apply(server->core, &input, reason);
    scribe_take_edits(server);
    if (server->inquiries)
        inquiries_run(server->inquiries);
    return result;
}

void server_finish_tick(Server *server)
{
    if (server->questions)
        questions_tick(server->questions);
    server_apply(server, (Input){INPUT_TICK}, NULL);
    remotes_send_frames(server);
}

static void freeze(Server *server, const char *reason)
{
    if (!server->frozen) {
        server->frozen = true;
        server->frozen_since = server->now;
        server->announced_freeze = false;
        net_freeze(server->net, NULL);
    } else if (!server->announced_freeze && server->now - server->frozen_since >= QUIET_FREEZE) {
        server->announced_freeze = true;
        char *notice = mem_format("The game is paused, because it cannot save (%s). Nothing is "
                                  "lost, and it will go on by itself.",
                                  reason);
        net_freeze(server->net, notice);
        free(notice);
    }
}

static void save_and_answer(Server *server)
{
    sessions_send_prompts(server);
    if (server->recorder)
        recorder_flush(server->recorder);
    const char *failure = persist_flush(server->persist, server->now);
    if (failure) {
        freeze(server, failure);
    } else if (server->frozen) {
        server->frozen = false;
        net_thaw(server->net);
    }
    net_flush(server->net);
    admin_flush(server->admin, !failure);
}

/* Something that is due every so many microseconds. */
typedef struct {
    int64_t period, next;
} Beat;

static bool beat_is_due(Beat *beat, int64_t now)
{
    if (now < beat->next)
        return false;
    beat->next = max_int(beat->next, now - MOST_TICKS_CAUGHT_UP * beat->period) + beat->period;
    return true;
}

void server_run(Server *server, const volatile sig_atomic_t *stop)
{
    int64_t now = clock_micros();
    Beat chores = {CHORE_MILLIS * 1000, now},
         ticks = {1000000 / store_tick_rate(server->store), now};
    if (server->steps)
        ticks.next = INT64_MAX;
    service_hold_signals(false);
    service_notify("READY=1");
    for (bool more_steps = false; !*stop && !server->stopping; now = clock_micros()) {
        server->turn++;
        net_wait(server->net,
                 more_steps ? 0 : max_int(0, min_int(chores.next, ticks.next) - now + 999) / 1000);
        server->now = (now = clock_micros()) / 1000;
        int64_t commands = server->commands;
        net_dispatch(server->net);
        if (beat_is_due(&chores, now)) {
            logins_tick(server);
            stats_log_if_due(server);
            schedule_tick(server);
            scribe_tick(server);
            reboot_tick(server);
        }
        bool ticking = beat_is_due(&ticks, now) && !server->frozen;
        int64_t began = ticking ? clock_micros() : 0;
        if (ticking) {
            store_advance(server->store);
            server_finish_tick(server);
        }
        more_steps = server->steps && steps_run(server);
        save_and_answer(server);
        if (ticking)
            stats_note_tick(server, began);
        if (server->commands > commands)
            stats_note_answers(server, now);
        reboot_if_ready(server, stop);
    }
}
