/* Logging many bots in, and keeping them to a pace. */
#include "swarm.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    ANSWER_TIMEOUT = 5000000,
    LOGIN_STALL = 20000000, /* Logging in ends when none succeeds for this long. */
    SETTLE = 500000,        /* Lets earlier output arrive before play begins. */
    SWEEP = 100000,         /* How often to look for timeouts. */
    BATCH = 64,             /* Sends before reading gets a turn. */
};

Swarm *swarm_new(const BotsPlan *plan, Profile *profile, int port,
                 const volatile sig_atomic_t *stop, Buf *error)
{
    Poller *poller = net_poller_new(error);
    if (!poller)
        return NULL;
    Swarm *swarm = mem_new(sizeof *swarm);
    *swarm = (Swarm){.plan = plan,
                     .stop = stop,
                     .speech = profile->web ? &web_speech
                               : plan->page ? &page_speech
                                            : &telnet_speech,
                     .profile = profile,
                     .port = port,
                     .poller = poller,
                     .framer = net_framer_new(true)};
    array_each (count, &plan->players)
        swarm->slots = max_int(swarm->slots, *count);
    swarm->bots = mem_new((size_t)swarm->slots * sizeof(Bot));
    swarm->in_phase[OFFLINE] = swarm->slots;
    return swarm;
}

void swarm_free(Swarm *swarm)
{
    for (Bot *bot = swarm->bots; bot < swarm->bots + swarm->slots; bot++) {
        bot_hang_up(swarm, bot);
        bot_clear(bot);
    }
    net_poller_free(swarm->poller);
    net_framer_free(swarm->framer);
    array_free(&swarm->no_others);
    array_free(&swarm->latencies);
    buf_free(&swarm->text);
    buf_free(&swarm->out);
    buf_free(&swarm->words);
    free(swarm->bots);
    free(swarm);
}

/* Handles one batch of events, waiting for it no later than the deadline. */
static void pump(Swarm *swarm, int64_t deadline)
{
    SocketEvent events[MOST_EVENTS];
    size_t count = net_poller_wait(swarm->poller, &swarm->no_others,
                                   max_int(0, min_int(deadline - clock_micros(), SWEEP)), events);
    for (size_t i = 0; i < count; i++)
        bot_take_event(swarm, (Bot *)events[i].socket);
}

static bool may_wait(const Swarm *swarm, int64_t until)
{
    return !*swarm->stop && clock_micros() < until;
}

static int64_t logins_under_way(const Swarm *swarm)
{
    return swarm->in_phase[CONNECTING] + swarm->in_phase[LOGGING_IN];
}

int64_t swarm_gather(Swarm *swarm, int64_t wanted)
{
    for (int64_t i = wanted; i < swarm->slots; i++)
        bot_hang_up(swarm, &swarm->bots[i]);

    int64_t give_up = clock_micros() + LOGIN_STALL;
    for (int64_t next = 0; may_wait(swarm, give_up);) {
        for (; next < wanted && logins_under_way(swarm) < swarm->plan->logins; next++)
            if (swarm->bots[next].phase == OFFLINE)
                bot_dial(swarm, &swarm->bots[next]);
        if (logins_under_way(swarm) == 0)
            break;
        int64_t before = swarm->in_phase[PLAYING];
        pump(swarm, give_up);
        if (swarm->in_phase[PLAYING] > before)
            give_up = clock_micros() + LOGIN_STALL;
    }
    if (*swarm->stop)
        return 0;
    for (Bot *bot = swarm->bots; bot < swarm->bots + wanted; bot++)
        if (bot->phase == CONNECTING || bot->phase == LOGGING_IN)
            bot_lose(swarm, bot, "the login stalled");
    if (swarm->in_phase[PLAYING] < wanted)
        log_warning("only %lld of %lld bots logged in", (long long)swarm->in_phase[PLAYING],
                    (long long)wanted);
    for (int64_t settled = clock_micros() + SETTLE;
         swarm->in_phase[PLAYING] > 0 && may_wait(swarm, settled);)
        pump(swarm, settled);
    return swarm->in_phase[PLAYING];
}

/* Times out old commands, and without a pace starts the bots that have nothing pending. */
static void sweep(Swarm *swarm, int64_t slots)
{
    int64_t too_old = clock_micros() - ANSWER_TIMEOUT;
    for (Bot *bot = swarm->bots; bot < swarm->bots + slots; bot++) {
        while (bot->pending_count > 0 && bot_pending(bot, 0)->due < too_old)
            bot_time_out(swarm, bot, 1);
        bot_refill(swarm, bot);
    }
}

/* A late wake-up would be charged to the server. */
static void wake_punctually(void)
{
#ifdef __linux__
    prctl(PR_SET_TIMERSLACK, 1UL);
#endif
}

/* Sends commands from start to end, then waits until each is answered or has timed out. The slots
 * take turns, evenly spread over each period. */
static void play(Swarm *swarm, int64_t slots, int64_t period, int64_t start, int64_t end)
{
    const BotsFigures *tally = &swarm->tally;
    int64_t turn = 0, next_send = period ? start : end, next_sweep = start;
    swarm->refill_until = period ? 0 : end;
    while (!*swarm->stop && (clock_micros() < end || next_send < end ||
                             tally->sent > tally->answered + tally->timeouts)) {
        for (int sent = 0; sent < BATCH && next_send < end && next_send <= clock_micros(); sent++) {
            bot_send_command(swarm, &swarm->bots[turn++ % slots], next_send);
            next_send = start + turn / slots * period + turn % slots * period / slots;
        }
        if (clock_micros() >= next_sweep) {
            sweep(swarm, slots);
            next_sweep = clock_micros() + SWEEP;
        }
        pump(swarm, next_send < end ? min_int(next_send, next_sweep) : next_sweep);
    }
}

static int compare_latencies(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* By nearest rank, in milliseconds. */
static double percentile(const Swarm *swarm, size_t percent)
{
    size_t rank = (swarm->latencies.count * percent + 99) / 100;
    return rank ? swarm->latencies.items[rank - 1] / 1000.0 : -1;
}

void swarm_play(Swarm *swarm, int64_t slots, Millis pace, BotsFigures *figures)
{
    wake_punctually();
    swarm->tally = (BotsFigures){.bots = swarm->in_phase[PLAYING], .pace = pace};
    swarm->latencies.count = 0;
    swarm->bytes = 0;
    int64_t start = clock_micros(), end = start + swarm->plan->duration * 1000;
    play(swarm, slots, pace * 1000, start, end);

    double seconds = (double)(max_int(swarm->last_answer, end) - start) / 1e6;
    double answered = (double)swarm->tally.answered, bytes = (double)swarm->bytes;
    array_sort(&swarm->latencies, compare_latencies);
    *figures = swarm->tally;
    figures->refused = swarm->profile->web ? figures->refused : -1;
    figures->per_second = answered / seconds;
    figures->p50_ms = percentile(swarm, 50);
    figures->p99_ms = percentile(swarm, 99);
    figures->max_ms = percentile(swarm, 100);
    figures->bytes_per_command = answered > 0 ? bytes / answered : -1;
    figures->kilobytes_per_second = bytes / 1000 / seconds;
}
