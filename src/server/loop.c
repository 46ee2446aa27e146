/* One turn: read, run commands, tick, write the journal, and only then answer. */
#include "admin.h"
#include "login.h"

#include "loam/base/clock.h"

enum {
    MOST_TICKS_CAUGHT_UP = 10, /* After a longer stall, game time just goes on from where it was. */
    QUIET_FREEZE = 300,        /* A shorter freeze passes for lag, and is not announced. */
};

static void tick(Server *server)
{
    logins_tick(server);
    if (server->frozen)
        return;
    store_advance(server->store);
    game_tick(server->game);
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

void server_run(Server *server, const volatile sig_atomic_t *stop)
{
    Millis next_tick = (server->now = clock_millis()) + TICK_MILLIS;
    while (!*stop && !server->stopping) {
        server->turn++;
        net_wait(server->net, max_int(0, next_tick - server->now));
        server->now = clock_millis();
        net_dispatch(server->net);
        if (server->now >= next_tick) {
            tick(server);
            next_tick =
                max_int(next_tick, server->now - MOST_TICKS_CAUGHT_UP * TICK_MILLIS) + TICK_MILLIS;
        }
        save_and_answer(server);
    }
}
