/* Logging in, sending commands, and matching answers to them. */
#include "mudload.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/timerfd.h>

static void continue_login(Load *load, Bot *bot, Window window)
{
    for (; bot->step < load->profile.step_count; bot->step++) {
        const Step *step = &load->profile.steps[bot->step];
        if (step->is_send) {
            bot->used = bot->received;
            send_line(load, bot, step->text, NULL);
            if (bot->phase == OFFLINE)
                return;
        } else {
            uint64_t end = find(load, window, step->text, bot, NULL);
            if (!end)
                return;
            bot->used = end;
        }
    }
    set_phase(load, bot, PLAYING);
}

Pending *nth_pending(Bot *bot, int n)
{
    return &bot->pending[(bot->oldest + n) % MAX_PENDING];
}

static void forget_oldest(Bot *bot, int count)
{
    bot->oldest = (bot->oldest + count) % MAX_PENDING;
    bot->pending_count -= count;
    if (bot->pending_count == 0)
        bot->oldest = 0; /* keeps the usual case within one cache line */
}

void time_out_oldest(Load *load, Bot *bot, int count)
{
    load->tally.timeouts += count;
    forget_oldest(bot, count);
}

void send_command(Load *load, Bot *bot, Nanos due)
{
    if (bot->phase != PLAYING)
        return;
    if (bot->pending_count == MAX_PENDING)
        time_out_oldest(load, bot, 1);
    Pending *pending = nth_pending(bot, bot->pending_count++);
    *pending = (Pending){
        .command = pick_command(load),
        .due = due,
        .from = bot->received,
        .token = load->next_token++,
        .dir = (uint32_t)(random() % 4),
    };
    load->tally.sent++;
    send_line(load, bot, pending->command->text, pending);
}

void refill(Load *load, Bot *bot)
{
    Nanos time = now();
    if (time < load->refill_until && bot->pending_count == 0)
        send_command(load, bot, time);
}

static void record_answer(Load *load, Nanos due)
{
    if (load->tally.answered == load->latency_capacity) {
        load->latency_capacity = 2 * load->latency_capacity + 65536;
        load->latencies_ms = need(realloc(load->latencies_ms, (size_t)load->latency_capacity *
                                                                  sizeof *load->latencies_ms));
    }
    load->tally.last_answer = now();
    load->latencies_ms[load->tally.answered++] =
        (float)(load->tally.last_answer - due) / MILLISECOND;
}

/*
 * Credits the first answer in the window to the oldest command that expects it. Servers answer
 * in order, so any command still older got something it did not expect, and counts as a timeout.
 */
static bool take_answer(Load *load, Bot *bot, Window window)
{
    uint64_t first_end = 0;
    int answered = 0;
    for (int n = 0; n < bot->pending_count; n++) {
        const Pending *pending = nth_pending(bot, n);
        for (int i = 0; i < pending->command->expected_count; i++) {
            uint64_t end = find(load, window, pending->command->expected[i], bot, pending);
            if (end && (!first_end || end < first_end)) {
                first_end = end;
                answered = n;
            }
        }
    }
    if (!first_end)
        return false;
    bot->used = first_end;
    record_answer(load, nth_pending(bot, answered)->due);
    time_out_oldest(load, bot, answered);
    forget_oldest(bot, 1);
    return true;
}

static void on_connected(Load *load, Bot *bot)
{
    int error = 0;
    getsockopt(bot->fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (error) {
        lose(load, bot, strerror(error));
        return;
    }
    watch(load, EPOLL_CTL_MOD, bot->fd, EPOLLIN, bot);
    set_phase(load, bot, LOGGING_IN);
    continue_login(load, bot, (Window){"", 0, 0});
}

static void on_readable(Load *load, Bot *bot)
{
    unsigned char bytes[READ_SIZE];
    ssize_t count = recv(bot->fd, bytes, sizeof bytes, 0);
    if (count <= 0) {
        if (count == 0 || errno != EAGAIN)
            lose(load, bot, count == 0 ? "closed by the server" : strerror(errno));
        return;
    }
    load->tally.bytes += (uint64_t)count;
    Window window = decode(load, bot, bytes, (size_t)count);
    if (bot->phase == LOGGING_IN) {
        continue_login(load, bot, window);
    } else if (bot->phase == PLAYING) {
        while (take_answer(load, bot, window))
            continue;
        refill(load, bot);
    }
}

void pump(Load *load, Nanos deadline)
{
    /* A timer, because epoll's own timeout counts whole milliseconds and would be charged to the
     * server. */
    bool may_wait = deadline > now();
    if (may_wait && deadline != load->armed_for) {
        struct itimerspec when = {.it_value = {deadline / SECOND, deadline % SECOND}};
        timerfd_settime(load->timer_fd, TFD_TIMER_ABSTIME, &when, NULL);
        load->armed_for = deadline;
    }
    struct epoll_event events[BATCH];
    int count = epoll_wait(load->epoll_fd, events, BATCH, may_wait ? -1 : 0);
    for (int i = 0; i < count; i++) {
        Bot *bot = events[i].data.ptr; /* NULL for the timer */
        if (bot && bot->phase == CONNECTING)
            on_connected(load, bot);
        else if (bot && bot->phase != OFFLINE)
            on_readable(load, bot);
    }
}
