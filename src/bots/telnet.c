/* Bots that type, and look for their answers in the plain text. They play any telnet server. */
#include "swarm.h"

#include <arpa/telnet.h>
#define ZLIB_CONST
#include <zlib.h>

enum { TELOPT_MCCP2 = 86, TELOPT_GMCP = 201 };

static void send_line(Swarm *swarm, Bot *bot, const char *text, Blanks blanks)
{
    buf_clear(&swarm->out);
    profile_fill_in(swarm->profile, &swarm->out, text, blanks);
    swarm->speech->type(swarm, bot, &swarm->out);
}

static void type(Swarm *swarm, Bot *bot, Buf *line)
{
    buf_add(line, "\r\n");
    bot_transmit(swarm, bot, line->data, line->length);
}

static void begin_inflating(Swarm *swarm, Bot *bot)
{
    bot->inflater = mem_new(sizeof *bot->inflater);
    if (inflateInit(bot->inflater) != Z_OK)
        bot_lose(swarm, bot, "zlib cannot start");
}

static void negotiate(Swarm *swarm, Bot *bot, uint8_t verb, uint8_t option)
{
    static const char gmcp[] =
        "\xff\xfd\xc9"
        "\xff\xfa\xc9"
        "Core.Hello {\"client\":\"loam bots\",\"version\":\"1\"}\xff\xf0"
        "\xff\xfa\xc9"
        "Core.Supports.Set [\"Char 1\",\"Char.Items 1\",\"Room 1\",\"Comm.Channel 1\"]\xff\xf0";
    if (verb == WILL && option == TELOPT_GMCP && swarm->plan->gmcp) {
        if (!bot->gmcp_on)
            bot_transmit(swarm, bot, gmcp, strlen(gmcp));
        bot->gmcp_on = true;
    } else if (verb == WILL && option == TELOPT_MCCP2 && swarm->plan->mccp2) {
        bot_transmit(swarm, bot, (uint8_t[]){IAC, DO, option}, 3);
    } else if (verb == WILL || verb == DO) {
        bot_transmit(swarm, bot, (uint8_t[]){IAC, verb == WILL ? DONT : WONT, option}, 3);
    }
}

/* Takes the next byte from the server. True if it is data, and no part of a telnet command. */
static bool passes_telnet(Swarm *swarm, Bot *bot, uint8_t byte)
{
    switch (bot->telnet) {
    case IN_DATA:
        if (byte == IAC)
            bot->telnet = AFTER_IAC;
        return byte != IAC;
    case AFTER_IAC:
        bot->verb = byte;
        bot->telnet = byte == SB ? AFTER_SB : byte >= WILL && byte <= DONT ? AFTER_VERB : IN_DATA;
        return byte == IAC;
    case AFTER_VERB:
        bot->telnet = IN_DATA;
        negotiate(swarm, bot, bot->verb, byte);
        break;
    case AFTER_SB:
        bot->option = byte;
        bot->telnet = IN_SUB;
        break;
    case IN_SUB:
        if (byte == IAC)
            bot->telnet = IN_SUB_AFTER_IAC;
        break;
    case IN_SUB_AFTER_IAC:
        bot->telnet = byte == SE ? IN_DATA : IN_SUB;
        if (byte == SE && bot->option == TELOPT_MCCP2 && !bot->inflater)
            begin_inflating(swarm, bot);
        break;
    }
    return false;
}

/* Takes the next data byte. True if it is text, and no part of an escape sequence. */
static bool passes_ansi(Bot *bot, uint8_t byte)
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

/* Leaves the bot's last text, followed by the new text in the bytes, in the swarm's `text`. Returns
 * how many it used, which is all but those after the start of compression. */
static size_t decode(Swarm *swarm, Bot *bot, const char *bytes, size_t count)
{
    Buf *text = &swarm->text;
    buf_clear(text);
    buf_add_bytes(text, bot->kept.data, bot->kept.length);
    char *added = buf_reserve(text, count);
    size_t length = 0, i = 0;
    for (const z_stream *before = bot->inflater; i < count && bot->inflater == before; i++)
        if (passes_telnet(swarm, bot, (uint8_t)bytes[i]) && passes_ansi(bot, (uint8_t)bytes[i]))
            added[length++] = bytes[i];
    buf_set_length(text, text->length + length);
    bot->received += length;

    size_t tail = text->length < LONGEST_TEXT ? text->length : LONGEST_TEXT;
    buf_clear(&bot->kept);
    buf_add_bytes(&bot->kept, text->data + text->length - tail, tail);
    return i;
}

/* The position just after the first fresh appearance of a text, or 0 if there is none. */
static uint64_t find(Swarm *swarm, const Bot *bot, const char *expected, const Pending *pending)
{
    const Buf *text = &swarm->text;
    Buf *wanted = &swarm->words;
    uint64_t start = bot->received - text->length;
    uint64_t from = pending->from > bot->used ? pending->from : bot->used;
    size_t skip = from > start ? from - start : 0;
    if (skip >= text->length)
        return 0;
    buf_clear(wanted);
    profile_fill_in(swarm->profile, wanted, expected, pending->blanks);
    const char *hit = memmem(text->data + skip, text->length - skip, wanted->data, wanted->length);
    return hit ? start + (size_t)(hit - text->data) + wanted->length : 0;
}

static void continue_login(Swarm *swarm, Bot *bot)
{
    for (; bot->step < swarm->profile->steps.count; bot->step++) {
        const LoginStep *step = &swarm->profile->steps.items[bot->step];
        uint64_t end = bot->received;
        if (step->is_send)
            send_line(swarm, bot, step->text, bot->blanks);
        else if (!(end = find(swarm, bot, step->text, &(Pending){.blanks = bot->blanks})))
            return;
        if (bot->phase == OFFLINE)
            return;
        bot->used = end;
    }
    bot_set_phase(swarm, bot, PLAYING);
}

/* Credits the first answer in the text to the oldest command that expects it. */
static bool take_answer(Swarm *swarm, Bot *bot)
{
    uint64_t first_end = 0;
    int answered = 0;
    for (int nth = 0; nth < bot->pending_count; nth++) {
        const Pending *pending = bot_pending(bot, nth);
        array_each (expected, &pending->command->parts) {
            uint64_t end = find(swarm, bot, *expected, pending);
            if (end && (!first_end || end < first_end)) {
                first_end = end;
                answered = nth;
            }
        }
    }
    if (first_end) {
        bot->used = first_end;
        bot_note_answer(swarm, bot, answered);
    }
    return first_end;
}

static void greet(Swarm *swarm, Bot *bot)
{
    buf_clear(&swarm->text);
    continue_login(swarm, bot);
}

static void ask(Swarm *swarm, Bot *bot, const Pending *pending)
{
    send_line(swarm, bot, pending->command->text, pending->blanks);
}

static size_t take_plain(Swarm *swarm, Bot *bot, const char *bytes, size_t length)
{
    size_t used = decode(swarm, bot, bytes, length);
    if (bot->phase == LOGGING_IN)
        continue_login(swarm, bot);
    while (take_answer(swarm, bot))
        continue;
    return used;
}

static void take(Swarm *swarm, Bot *bot, const char *bytes, size_t length)
{
    size_t used = bot->inflater ? 0 : take_plain(swarm, bot, bytes, length);
    z_stream *stream = bot->inflater;
    if (!stream)
        return;
    stream->next_in = (const Bytef *)bytes + used;
    stream->avail_in = (uInt)(length - used);
    do {
        char plain[READ_SIZE];
        stream->next_out = (Bytef *)plain;
        stream->avail_out = sizeof plain;
        int result = inflate(stream, Z_SYNC_FLUSH);
        if (result == Z_OK || result == Z_BUF_ERROR)
            take_plain(swarm, bot, plain, sizeof plain - stream->avail_out);
        else
            bot_lose(swarm, bot, "the compressed stream has ended");
    } while (bot->phase != OFFLINE && stream->avail_out == 0);
}

const Speech telnet_speech = {greet, ask, take, type};
