/* A bot's connection, and the plain text in what it receives. */
#include "mudload.h"

#include <arpa/inet.h>
#include <arpa/telnet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

void set_phase(Load *load, Bot *bot, Phase phase)
{
    load->in_phase[bot->phase]--;
    load->in_phase[phase]++;
    bot->phase = phase;
}

void hang_up(Load *load, Bot *bot)
{
    load->tally.timeouts += bot->pending_count;
    bot->pending_count = 0;
    close(bot->fd);
    set_phase(load, bot, OFFLINE);
}

void lose(Load *load, Bot *bot, const char *why)
{
    if (load->complaints < 3) {
        load->complaints++;
        if (bot->phase == LOGGING_IN && bot->step < load->profile.step_count)
            fprintf(stderr, "mudload: bot %u: %s at \"%s\"\n", bot->serial, why,
                    load->profile.steps[bot->step].text);
        else
            fprintf(stderr, "mudload: bot %u: %s\n", bot->serial, why);
    }
    if (bot->phase == PLAYING)
        load->tally.disconnects++;
    hang_up(load, bot);
}

/* Lines are short, so a full socket buffer means that the server stopped reading long ago. */
static void transmit(Load *load, Bot *bot, const void *data, size_t length)
{
    if (bot->phase == OFFLINE)
        return;
    ssize_t written = send(bot->fd, data, length, MSG_NOSIGNAL);
    if (written != (ssize_t)length)
        lose(load, bot, written < 0 ? strerror(errno) : "the server is not reading");
}

void send_line(Load *load, Bot *bot, const char *text, const Pending *pending)
{
    char line[MAX_TEXT + 2];
    size_t length = fill_in(load, line, text, bot, pending);
    line[length++] = '\r';
    line[length++] = '\n';
    transmit(load, bot, line, length);
}

void watch(Load *load, int operation, int fd, uint32_t events, Bot *bot)
{
    struct epoll_event event = {.events = events, .data.ptr = bot};
    if (epoll_ctl(load->epoll_fd, operation, fd, &event) < 0)
        die("epoll_ctl: %s", strerror(errno));
}

void dial(Load *load, Bot *bot)
{
    const struct sockaddr_in server = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)load->options.port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    *bot =
        (Bot){.serial = load->next_serial++, .fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0)};
    if (bot->fd < 0)
        die("socket: %s", strerror(errno));
    setsockopt(bot->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    set_phase(load, bot, CONNECTING);
    if (connect(bot->fd, (const struct sockaddr *)&server, sizeof server) < 0 &&
        errno != EINPROGRESS)
        lose(load, bot, strerror(errno));
    else
        watch(load, EPOLL_CTL_ADD, bot->fd, EPOLLOUT, bot);
}

static void send_gmcp(Load *load, Bot *bot, const char *message)
{
    char packet[MAX_TEXT];
    int length =
        snprintf(packet, sizeof packet, "%c%c%c%s%c%c", IAC, SB, TELOPT_GMCP, message, IAC, SE);
    transmit(load, bot, packet, (size_t)length);
}

static void negotiate(Load *load, Bot *bot, unsigned char verb, unsigned char option)
{
    if (verb == WILL && option == TELOPT_GMCP && load->options.gmcp) {
        if (bot->gmcp_on)
            return;
        bot->gmcp_on = true;
        transmit(load, bot, (unsigned char[]){IAC, DO, option}, 3);
        send_gmcp(load, bot, "Core.Hello {\"client\":\"mudload\",\"version\":\"1\"}");
        send_gmcp(load, bot,
                  "Core.Supports.Set [\"Char 1\",\"Char.Items 1\",\"Room 1\",\"Comm.Channel 1\"]");
    } else if (verb == WILL || verb == DO) {
        transmit(load, bot, (unsigned char[]){IAC, verb == WILL ? DONT : WONT, option}, 3);
    }
}

/* Takes the next byte from the server. True if it is data, and no part of a telnet command. */
static bool passes_telnet(Load *load, Bot *bot, unsigned char byte)
{
    switch (bot->telnet) {
    case IN_DATA:
        if (byte == IAC)
            bot->telnet = AFTER_IAC;
        return byte != IAC;
    case AFTER_IAC:
        bot->verb = byte;
        bot->telnet = byte == SB ? IN_SUB : byte >= WILL && byte <= DONT ? AFTER_VERB : IN_DATA;
        return byte == IAC;
    case AFTER_VERB:
        bot->telnet = IN_DATA;
        negotiate(load, bot, bot->verb, byte);
        break;
    case IN_SUB:
        if (byte == IAC)
            bot->telnet = IN_SUB_AFTER_IAC;
        break;
    case IN_SUB_AFTER_IAC:
        bot->telnet = byte == SE ? IN_DATA : IN_SUB;
        break;
    }
    return false;
}

/* Takes the next data byte. True if it is text, and no part of an escape sequence. */
static bool passes_ansi(Bot *bot, unsigned char byte)
{
    switch (bot->ansi) {
    case IN_TEXT:
        if (byte == '\033')
            bot->ansi = AFTER_ESC;
        return byte != '\033';
    case AFTER_ESC:
        bot->ansi = byte == '[' ? IN_CSI : IN_TEXT;
        break;
    case IN_CSI:
        if (byte >= '@' && byte <= '~')
            bot->ansi = IN_TEXT;
        break;
    }
    return false;
}

Window decode(Load *load, Bot *bot, const unsigned char *bytes, size_t count)
{
    char *text = load->text;
    size_t length = bot->tail_length;
    uint64_t start = bot->received - length;
    memcpy(text, bot->tail, length);
    for (size_t i = 0; i < count; i++)
        if (passes_telnet(load, bot, bytes[i]) && passes_ansi(bot, bytes[i]))
            text[length++] = (char)bytes[i];

    bot->received = start + length;
    bot->tail_length = length < MAX_TEXT ? length : MAX_TEXT;
    memcpy(bot->tail, text + length - bot->tail_length, bot->tail_length);
    return (Window){text, length, start};
}

uint64_t find(Load *load, Window window, const char *expected, const Bot *bot,
              const Pending *pending)
{
    uint64_t from = pending && pending->from > bot->used ? pending->from : bot->used;
    size_t skip = from > window.start ? from - window.start : 0;
    if (skip >= window.length)
        return 0;
    char wanted[MAX_TEXT];
    size_t length = fill_in(load, wanted, expected, bot, pending);
    const char *hit = memmem(window.text + skip, window.length - skip, wanted, length);
    return hit ? window.start + (size_t)(hit - window.text) + length : 0;
}
