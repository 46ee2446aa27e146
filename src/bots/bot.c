/* A bot's connection, and the commands that it awaits answers to. */
#include "swarm.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>
#include <zlib.h>

enum { MOST_COMPLAINTS = 3, STEPS_BEFORE_A_TURN = 16 };

void bot_set_phase(Swarm *swarm, Bot *bot, Phase phase)
{
    swarm->in_phase[bot->phase]--;
    swarm->in_phase[phase]++;
    bot->phase = phase;
}

void bot_hang_up(Swarm *swarm, Bot *bot)
{
    if (bot->phase == OFFLINE)
        return;
    bot_time_out(swarm, bot, bot->pending_count);
    net_poller_remove(swarm->poller, &bot->socket);
    close(bot->socket.fd);
    bot_set_phase(swarm, bot, OFFLINE);
}

void bot_lose(Swarm *swarm, Bot *bot, const char *why)
{
    const Profile *profile = swarm->profile;
    if (swarm->complaints++ < MOST_COMPLAINTS) {
        if (bot->phase == LOGGING_IN && bot->step < profile->steps.count)
            log_warning("bot %u: %s, at \"%s\"", bot->blanks.serial, why,
                        profile->steps.items[bot->step].text);
        else
            log_warning("bot %u: %s", bot->blanks.serial, why);
    }
    swarm->tally.disconnects += bot->phase == PLAYING;
    bot_hang_up(swarm, bot);
}

void bot_clear(Bot *bot)
{
    buf_free(&bot->kept);
    buf_free(&bot->frames);
    bot_tls_free(bot->tls);
    if (bot->inflater)
        inflateEnd(bot->inflater);
    free(bot->inflater);
}

void bot_dial(Swarm *swarm, Bot *bot)
{
    const struct sockaddr_in server = {.sin_family = AF_INET,
                                       .sin_port = htons((uint16_t)swarm->port),
                                       .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bot_clear(bot);
    *bot = (Bot){.socket = {fd, SOCKET_WRITABLE}, .blanks.serial = swarm->next_serial++};
    bot->blanks.heading = (uint8_t)(bot->blanks.serial % DIRECTIONS);
    if (fd >= 0 && setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0 &&
        (connect(fd, (const struct sockaddr *)&server, sizeof server) == 0 ||
         errno == EINPROGRESS) &&
        net_poller_add(swarm->poller, &bot->socket)) {
        bot_set_phase(swarm, bot, CONNECTING);
        return;
    }
    bot_lose(swarm, bot, strerror(errno));
    if (fd >= 0)
        close(fd);
}

/* Commands are short, so a full socket buffer means that the server stopped reading long ago. */
void bot_transmit(Swarm *swarm, Bot *bot, const void *bytes, size_t length)
{
    if (bot->phase == OFFLINE)
        return;
    if (bot->tls) {
        if (!bot_tls_send(bot->tls, bytes, length))
            bot_lose(swarm, bot, "the server is not reading");
        return;
    }
    ssize_t written = send(bot->socket.fd, bytes, length, MSG_NOSIGNAL);
    if (written != (ssize_t)length)
        bot_lose(swarm, bot, written < 0 ? strerror(errno) : "the server is not reading");
}

Pending *bot_pending(Bot *bot, int nth)
{
    return &bot->pending[(bot->oldest + nth) % MOST_PENDING];
}

static void forget_oldest(Bot *bot, int count)
{
    bot->pending_count -= count;
    /* Starting over keeps the usual case within one cache line. */
    bot->oldest = bot->pending_count ? (bot->oldest + count) % MOST_PENDING : 0;
}

void bot_time_out(Swarm *swarm, Bot *bot, int count)
{
    swarm->tally.timeouts += count;
    forget_oldest(bot, count);
}

void bot_note_answer(Swarm *swarm, Bot *bot, int nth)
{
    swarm->last_answer = clock_micros();
    swarm->tally.answered++;
    array_push(&swarm->latencies, (int32_t)(swarm->last_answer - bot_pending(bot, nth)->due));
    bot_time_out(swarm, bot, nth);
    forget_oldest(bot, 1);
}

void bot_send_command(Swarm *swarm, Bot *bot, int64_t due)
{
    if (bot->phase != PLAYING)
        return;
    if (bot->pending_count == MOST_PENDING)
        bot_time_out(swarm, bot, 1);
    uint64_t roll = random_next(&swarm->random);
    bot->blanks.token = swarm->next_token++;
    bot->blanks.dir = (uint8_t)(roll % DIRECTIONS);
    if (roll / DIRECTIONS % STEPS_BEFORE_A_TURN == 0)
        bot->blanks.heading = bot->blanks.dir;
    Pending *pending = bot_pending(bot, bot->pending_count++);
    *pending =
        (Pending){profile_pick(swarm->profile, &swarm->random), due, bot->received, bot->blanks};
    swarm->tally.sent++;
    swarm->speech->ask(swarm, bot, pending);
}

void bot_refill(Swarm *swarm, Bot *bot)
{
    int64_t now = swarm->refill_until ? clock_micros() : 0;
    if (now < swarm->refill_until && bot->pending_count == 0)
        bot_send_command(swarm, bot, now);
}

static void on_connected(Swarm *swarm, Bot *bot)
{
    int error = 0;
    getsockopt(bot->socket.fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (error) {
        bot_lose(swarm, bot, strerror(error));
        return;
    }
    bot->socket.wanted = SOCKET_READABLE;
    net_poller_update(swarm->poller, &bot->socket);
    bot_set_phase(swarm, bot, LOGGING_IN);
    (swarm->plan->tls ? bot_tls_begin : swarm->speech->greet)(swarm, bot);
}

static void on_readable(Swarm *swarm, Bot *bot)
{
    char bytes[READ_SIZE];
    ssize_t count = recv(bot->socket.fd, bytes, sizeof bytes, 0);
    if (count > 0) {
        swarm->bytes += count;
        (bot->tls ? bot_tls_take : swarm->speech->take)(swarm, bot, bytes, (size_t)count);
        bot_refill(swarm, bot);
    } else if (count == 0 || errno != EAGAIN) {
        bot_lose(swarm, bot, count == 0 ? "closed by the server" : strerror(errno));
    }
}

void bot_take_event(Swarm *swarm, Bot *bot)
{
    if (bot->phase == CONNECTING)
        on_connected(swarm, bot);
    else if (bot->phase != OFFLINE)
        on_readable(swarm, bot);
}
