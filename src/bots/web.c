/* Bots that speak the JSON protocol to a rule world, or play the text game as the web page does. */
#include "swarm.h"

#include "loam/base/clock.h"
#include "loam/base/json.h"
#include "loam/server/ticket.h"

#include <jansson.h>

enum { LARGEST_FRAME = 1 << 28 };

static void send_frame(Swarm *swarm, Bot *bot, uint8_t opcode, const char *payload, size_t length)
{
    buf_clear(&swarm->out);
    net_framer_add(swarm->framer, &swarm->out, opcode, payload, length);
    bot_transmit(swarm, bot, swarm->out.data, swarm->out.length);
}

static void greet(Swarm *swarm, Bot *bot)
{
    buf_clear(&swarm->out);
    buf_format(&swarm->out,
               "GET / HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\n"
               "Connection: Upgrade\r\nSec-WebSocket-Key: %021uA==\r\n"
               "Sec-WebSocket-Version: 13\r\n\r\n",
               swarm->port, bot->blanks.serial);
    bot_transmit(swarm, bot, swarm->out.data, swarm->out.length);
}

/* It has both a name and a ticket, and the world reads the one that it takes. */
static void say_hello(Swarm *swarm, Bot *bot)
{
    Buf name = {0}, ticket = {0}, *hello = &swarm->words;
    profile_fill_in(swarm->profile, &name, "{name}", bot->blanks);
    buf_clear(hello);
    buf_add(hello, "{\"type\":\"hello\"");
    json_add_text_member(hello, "name", name.data);
    if (ticket_issue(name.data, name.data, swarm->plan->secret, clock_unix_seconds(), &ticket))
        json_add_text_member(hello, "ticket", ticket.data);
    buf_add_char(hello, '}');
    send_frame(swarm, bot, WSLAY_TEXT_FRAME, hello->data, hello->length);
    buf_free(&name);
    buf_free(&ticket);
}

static void ask(Swarm *swarm, Bot *bot, const Pending *pending)
{
    Buf *message = &swarm->words;
    buf_clear(message);
    buf_add(message, "{\"type\":\"cmd\"");
    json_add_int_member(message, "seq", pending->blanks.token);
    json_add_text_member(message, "name", pending->command->text);
    json_add_key(message, "args");
    profile_fill_in(swarm->profile, message, pending->command->parts.items[0], pending->blanks);
    buf_add_char(message, '}');
    send_frame(swarm, bot, WSLAY_TEXT_FRAME, message->data, message->length);
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* Where no profile says what to send. */
static void learn_to_walk(Profile *profile, const json_t *commands)
{
    for (size_t i = 0; i < json_array_size(commands) && profile->commands.count == 0; i++) {
        const json_t *command = json_array_get(commands, i);
        const json_t *params = json_object_get(command, "params");
        const char *name = text_of(command, "name");
        if (json_array_size(params) != 1 || !json_is_string(json_array_get(params, 0)) ||
            !(strcmp(name, "step") == 0 || json_is_true(json_object_get(command, "predict"))))
            continue;
        char *line = mem_format("ask 1 | %s | {\"%s\":\"{heading}\"}", name,
                                json_string_value(json_array_get(params, 0)));
        profile_add_line(profile, line);
        free(line);
    }
}

static bool is_answered(const json_t *answers, const Pending *pending)
{
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        if (json_integer_value(json_is_object(answer) ? json_object_get(answer, "seq") : answer) ==
            pending->blanks.token)
            return true;
    }
    return false;
}

static void take_answers(Swarm *swarm, Bot *bot, const json_t *tick)
{
    for (int nth = 0; nth < bot->pending_count;) {
        bool refused = is_answered(json_object_get(tick, "refused"), bot_pending(bot, nth));
        if (!refused && !is_answered(json_object_get(tick, "ack"), bot_pending(bot, nth))) {
            nth++;
            continue;
        }
        swarm->tally.refused += refused;
        if (refused)
            bot->blanks.heading = (uint8_t)(random_next(&swarm->random) % DIRECTIONS);
        bot_note_answer(swarm, bot, nth);
        nth = 0;
    }
}

static void take_message(Swarm *swarm, Bot *bot, const json_t *message)
{
    const char *type = text_of(message, "type");
    if (strcmp(type, "tick") == 0) {
        take_answers(swarm, bot, message);
    } else if (strcmp(type, "error") == 0) {
        bot_lose(swarm, bot, text_of(message, "reason"));
    } else if (json_is_true(json_object_get(message, "step"))) {
        bot_lose(swarm, bot, "this is a test world, which does not tick by itself");
    } else if (strcmp(type, "welcome") == 0) {
        swarm->tick_rate = json_integer_value(json_object_get(message, "rate"));
        learn_to_walk(swarm->profile, json_object_get(message, "commands"));
        if (swarm->profile->commands.count > 0)
            bot_set_phase(swarm, bot, PLAYING);
        else
            bot_lose(swarm, bot, "the world has no command \"step\"; --profile says what to send");
    }
}

/* A tick's answers come before its views, and reading those would take longer than it took the
 * server to write them. */
static void take_text(Swarm *swarm, Bot *bot, const char *text, size_t length)
{
    static const char views[] = ",\"views\":{";
    const char *rest = memmem(text, length, views, strlen(views));
    if (rest && bot->pending_count == 0)
        return;
    buf_clear(&swarm->text);
    buf_add_bytes(&swarm->text, text, rest ? (size_t)(rest - text) : length);
    buf_add(&swarm->text, rest ? "}" : "");
    json_t *message = json_loads(buf_text(&swarm->text), 0, NULL);
    take_message(swarm, bot, message);
    json_decref(message);
}

/* ---- Text play, where only the wrapping differs from telnet's ---- */

static void begin_text(Swarm *swarm, Bot *bot)
{
    static const char hello[] = "{\"type\":\"hello\",\"text\":true}";
    send_frame(swarm, bot, WSLAY_TEXT_FRAME, hello, strlen(hello));
    telnet_speech.greet(swarm, bot);
}

static void type(Swarm *swarm, Bot *bot, Buf *line)
{
    Buf *message = &swarm->words;
    buf_clear(message);
    buf_add(message, "{\"type\":\"line\"");
    json_add_text_member(message, "text", buf_text(line));
    buf_add_char(message, '}');
    send_frame(swarm, bot, WSLAY_TEXT_FRAME, message->data, message->length);
}

static void ask_in_text(Swarm *swarm, Bot *bot, const Pending *pending)
{
    telnet_speech.ask(swarm, bot, pending);
}

/* Undoes the escapes of a JSON string as the server writes it, with \u only for control codes. A
 * JSON parser would take longer than the server does, and the figures would be the bots' own. */
static void add_unescaped(Buf *out, const char *at, const char *end)
{
    char *to = buf_reserve(out, (size_t)(end - at));
    for (; at < end && *at != '"'; at++) {
        char character = *at;
        if (character == '\\' && end - at > 5 && at[1] == 'u') {
            character = (char)strtol((char[]){at[4], at[5], '\0'}, NULL, 16);
            at += 5;
        } else if (character == '\\' && ++at < end) {
            character = (char)(*at == 'n' ? '\n' : *at);
        }
        *to++ = character;
    }
    buf_set_length(out, (size_t)(to - out->data));
}

static void take_page_message(Swarm *swarm, Bot *bot, const char *text, size_t length)
{
    static const char words[] = "{\"type\":\"text\",\"text\":\"", error[] = "{\"type\":\"error\"";
    if (strncmp(text, words, strlen(words)) == 0) {
        Buf plain = {0};
        add_unescaped(&plain, text + strlen(words), text + length);
        telnet_speech.take(swarm, bot, plain.data, plain.length);
        buf_free(&plain);
    } else if (strncmp(text, error, strlen(error)) == 0) {
        take_text(swarm, bot, text, length);
    }
}

/* ---- Frames ---- */

/* Both return how many bytes they used, which is 0 if more must arrive first. */
static size_t take_upgrade(Swarm *swarm, Bot *bot, const char *bytes)
{
    static const char accepted[] = "HTTP/1.1 101";
    const char *end = strstr(bytes, "\r\n\r\n");
    if (strncmp(bytes, accepted, strnlen(bytes, strlen(accepted))) != 0) {
        bot_lose(swarm, bot, "the server did not accept a WebSocket");
    } else if (end) {
        bot->upgraded = true;
        (swarm->plan->page ? begin_text : say_hello)(swarm, bot);
    }
    return end ? (size_t)(end - bytes) + strlen("\r\n\r\n") : 0;
}

static size_t take_frame(Swarm *swarm, Bot *bot, const char *bytes, size_t length)
{
    FrameHead head;
    if (!net_frame_peek(bytes, length, &head))
        return 0;
    if (head.payload > LARGEST_FRAME)
        bot_lose(swarm, bot, "a frame is larger than 256 MB");
    else if (head.size + head.payload > length)
        return 0;
    else if (head.opcode == WSLAY_TEXT_FRAME)
        (swarm->plan->page ? take_page_message : take_text)(swarm, bot, bytes + head.size,
                                                            head.payload);
    else if (head.opcode == WSLAY_PING)
        send_frame(swarm, bot, WSLAY_PONG, bytes + head.size, head.payload);
    return bot->phase == OFFLINE ? 0 : head.size + head.payload;
}

static void take(Swarm *swarm, Bot *bot, const char *bytes, size_t length)
{
    Buf *kept = &bot->frames;
    buf_add_bytes(kept, bytes, length);
    size_t at = 0;
    for (size_t used = 1; used && bot->phase != OFFLINE; at += used)
        used = !bot->upgraded ? take_upgrade(swarm, bot, kept->data)
                              : take_frame(swarm, bot, kept->data + at, kept->length - at);
    buf_drop_front(kept, at);
}

const Speech web_speech = {greet, ask, take, NULL};
const Speech page_speech = {greet, ask_in_text, take, type};
