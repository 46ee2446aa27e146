/* The protocol's messages, from when a WebSocket opens. */
#include "remote.h"

#include "login.h"
#include "step.h"

#include "loam/base/text.h"

enum { LONGEST_COMMAND_NAME = 100, MOST_STEPS = 1000000, MOST_SYNCS = 1000 };
/* What others do in a wilderness shows within this many ticks; a player's own steps at once. */
enum { TICKS_BETWEEN_LOOKS = 3 };

void remote_open(Session *session)
{
    session->remote = mem_new(sizeof *session->remote);
    login_ask(session, AWAIT_HELLO);
}

void remote_free(Session *session)
{
    if (!session->remote)
        return;
    free(session->remote->account_id);
    free(session->remote->account_name);
    free(session->remote->record_name);
    outlook_free(session->remote->outlook);
    free(session->remote);
}

void remote_send(Session *session, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    if (text)
        conn_send_frame(session->conn, text, strlen(text));
    free(text);
    json_decref(message);
}

void remote_fail(Session *session, const char *format, ...)
{
    Buf reason = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&reason, format, args);
    va_end(args);
    remote_send(session, json_pack("{ss ss}", "type", "error", "reason", reason.data));
    buf_free(&reason);
    session_close(session);
}

static json_t *new_with_tick(const Session *session, const char *type)
{
    return json_pack("{ss sI}", "type", type, "tick",
                     (json_int_t)store_tick(session->server->store));
}

/* JSON has one kind of number, and some clients write 3 as 3.0. */
static bool read_whole(const json_t *json, int64_t *number)
{
    double real = json_real_value(json);
    bool whole_real =
        json_is_real(json) && real > -1e15 && real < 1e15 && real == (double)(int64_t)real;
    *number = whole_real ? (int64_t)real : json_integer_value(json);
    return whole_real || json_is_integer(json);
}

static void take_command(Session *session, const json_t *message)
{
    const json_t *name = json_object_get(message, "name");
    int64_t seq;
    if (!read_whole(json_object_get(message, "seq"), &seq) || !json_is_string(name)) {
        remote_fail(session, "A cmd has a whole number \"seq\" and a text \"name\".");
        return;
    }
    session->remote->last_seq = seq;
    Buf clean = {0};
    text_add_clean(&clean, json_string_value(name),
                   (size_t)min_int((int64_t)json_string_length(name), LONGEST_COMMAND_NAME));
    Value args = value_new_from_json(json_object_get(message, "args"));
    order_give(session, (Order){ORDER_COMMAND, .seq = seq, .text = buf_text(&clean), .args = args});
    value_release(args);
    buf_free(&clean);
}

static void send_tiles(Session *session)
{
    Server *server = session->server;
    Outlook *outlook = session->remote->outlook;
    Buf *out = &server->text;
    buf_clear(out);
    if (outlook && session->character &&
        (server->game ? outlook_add_wild(out, outlook, server->game, session->character)
                      : outlook_add_tiled(out, outlook, server->core->realm, session->character)))
        conn_send_frame(session->conn, out->data, out->length);
}

static void take_line(Session *session, const json_t *message)
{
    const json_t *text = json_object_get(message, "text");
    if (!json_is_string(text)) {
        remote_fail(session, "A line has a \"text\".");
        return;
    }
    Buf clean = {0};
    text_add_clean(&clean, json_string_value(text), json_string_length(text));
    session_take_line(session, clean.length > LONGEST_INPUT_LINE ? NULL : buf_text(&clean));
    password_forget(&clean.data);
    send_tiles(session);
}

static void take_gmcp(Session *session, const json_t *message)
{
    const char *name = json_string_value(json_object_get(message, "name"));
    char *body = json_dumps(json_object_get(message, "data"), JSON_ENCODE_ANY);
    session_take_gmcp(session, name ? name : "", body ? body : "", body ? strlen(body) : 0);
    free(body);
}

static void take_ping(Session *session, const json_t *message)
{
    json_t *pong = new_with_tick(session, "pong"), *time = json_object_get(message, "t");
    json_object_set(pong, "t", time ? time : json_null());
    remote_send(session, pong);
}

static void take_sync(Session *session, const json_t *message)
{
    (void)message;
    /* In a world that ticks by itself, the answers to earlier commands come with the next tick. */
    if (session->server->steps || !session->remote->viewer)
        remote_send(session, new_with_tick(session, "synced"));
    else if (++session->remote->syncs_owed == 1)
        array_push(&session->server->owed_syncs, session->id);
    else if (session->remote->syncs_owed > MOST_SYNCS)
        remote_fail(session, "Too many syncs are waiting.");
}

static void take_step(Session *session, const json_t *message)
{
    const json_t *given = json_object_get(message, "ticks");
    int64_t ticks = 1;
    if (given && (!read_whole(given, &ticks) || ticks < 0 || ticks > MOST_STEPS))
        remote_fail(session, "\"ticks\" is a whole number from 0 to %d.", MOST_STEPS);
    else
        steps_ask(session, ticks);
}

static void take_peek(Session *session, const json_t *message)
{
    (void)message;
    remote_peek(session);
}

enum {
    BY_NEW = 1 << REMOTE_NEW,
    BY_TEXT = 1 << REMOTE_TEXT,
    BY_CONTROL = 1 << REMOTE_CONTROL,
    BY_PLAYER = 1 << REMOTE_PLAYER,
    BY_WELCOMED = BY_PLAYER << 1, /* In text play, with a view of a rule world. */
    BY_GREETED = BY_TEXT | BY_CONTROL | BY_PLAYER,
};

static const struct {
    const char *type;
    void (*take)(Session *session, const json_t *message);
    unsigned senders;
    bool needs_step;
    const char *whose;
} messages[] = {
    {"cmd", take_command, BY_PLAYER | BY_WELCOMED, false, "a player's, after its hello"},
    {"line", take_line, BY_TEXT, false, "for text play, after a hello with \"text\""},
    {"gmcp", take_gmcp, BY_TEXT, false, "for text play, after a hello with \"text\""},
    {"hello", remote_hello, BY_NEW, false, "said once"},
    {"ping", take_ping, BY_NEW | BY_GREETED, false, ""},
    {"sync", take_sync, BY_GREETED, false, "for after the hello"},
    {"step", take_step, BY_GREETED, true, "for after the hello"},
    {"peek", take_peek, BY_CONTROL, true, "a control connection's"},
};

static void take_message(Session *session, const json_t *message)
{
    const char *type = json_string_value(json_object_get(message, "type"));
    unsigned sender = 1U << session->remote->role | (session->remote->viewer ? BY_WELCOMED : 0);
    for (size_t i = 0; type && i < COUNT_OF(messages); i++) {
        if (strcmp(type, messages[i].type) != 0)
            continue;
        if (messages[i].needs_step && !session->server->steps)
            remote_fail(session, "\"%s\" is only for a test world, which is run with --step.",
                        type);
        else if (!(messages[i].senders & sender))
            remote_fail(session, "\"%s\" is %s.", type, messages[i].whose);
        else
            messages[i].take(session, message);
        return;
    }
    remote_fail(session, "A message is a JSON object with a \"type\" that the protocol has.");
}

void remote_frame(Session *session, const char *text, size_t length)
{
    json_error_t error;
    json_t *message = json_loadb(text, length, JSON_ALLOW_NUL, &error);
    /* A number too large for 64 bits is still JSON, and is for the rules to refuse. */
    if (!message && json_error_code(&error) == json_error_numeric_overflow)
        message = json_loadb(text, length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    take_message(session, message);
    json_decref(message);
}

static void send_frame(void *session, const Buf *frame)
{
    conn_send_frame(((Session *)session)->conn, frame->data, frame->length);
}

static void send_all_tiles(Server *server)
{
    size_t kept = 0;
    array_each (id, &server->drawing) {
        Session *session = session_find(server, *id);
        if (!session)
            continue;
        if (!server->game || (*id + (uint64_t)store_tick(server->store)) % TICKS_BETWEEN_LOOKS == 0)
            send_tiles(session);
        server->drawing.items[kept++] = *id;
    }
    server->drawing.count = kept;
}

void remotes_send_frames(Server *server)
{
    send_all_tiles(server);
    if (server->views)
        views_send(server->views, server->steps != NULL, send_frame);
    array_each (id, &server->owed_syncs) {
        Session *session = session_find(server, *id);
        for (; session && session->remote->syncs_owed > 0; session->remote->syncs_owed--)
            remote_send(session, new_with_tick(session, "synced"));
    }
    server->owed_syncs.count = 0;
}
