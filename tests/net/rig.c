#include "rig.h"

#include "loam/base/log.h"
#include "loam/base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>

enum { REST = 30 };

static void reply(Conn *conn, const char *text)
{
    conn_write(conn, text, strlen(text));
    conn_write(conn, "\r\n> ", 4);
    conn_mark_prompt(conn);
}

static void on_open(void *context, Conn *conn)
{
    Rig *rig = context;
    array_push(&rig->conns, conn);
    reply(conn, "Hello");
}

static void spew(Conn *conn, int64_t bytes)
{
    char row[100];
    memset(row, '.', sizeof row);
    for (; bytes > 0; bytes -= (int64_t)sizeof row)
        conn_write(conn, row, sizeof row);
}

static void on_line(void *context, Conn *conn, const char *line)
{
    Rig *rig = context;
    size_t length = strlen(line);
    if (length > LONGEST_INPUT_LINE || !text_is_clean(line, length) || strchr(line, '\n'))
        ck_abort_msg("a line that is not clean reached the server");
    rig->lines++;
    buf_format(&rig->events, "line %s\n", line);
    int64_t bytes;
    if (text_begins(line, "spew ") && text_to_int(line + strlen("spew "), &bytes))
        spew(conn, bytes);
    if (text_equal(line, "hide") || text_equal(line, "show"))
        conn_hide_input(conn, text_equal(line, "hide"));
    char echo[LONGEST_INPUT_LINE + 3];
    snprintf(echo, sizeof echo, "[%s]", line);
    reply(conn, echo);
    if (text_equal(line, "pause"))
        conn_pause(conn, true);
    if (text_equal(line, "quit"))
        conn_close(conn);
}

static void on_line_too_long(void *context, Conn *conn)
{
    buf_add(&((Rig *)context)->events, "too long\n");
    reply(conn, "Too long");
}

static void on_gmcp_on(void *context, Conn *conn)
{
    buf_add(&((Rig *)context)->events, "gmcp on\n");
    conn_send_gmcp(conn, "Test.Hello", NULL, 0);
}

static void on_gmcp(void *context, Conn *conn, const char *name, const char *body, size_t length)
{
    if (!*name || !text_is_clean(name, strlen(name)))
        ck_abort_msg("a GMCP name that is not clean reached the server");
    buf_format(&((Rig *)context)->events, "gmcp %s <%.*s>\n", name, (int)length, body);
    conn_send_gmcp(conn, name, body, length);
    if (text_equal(name, "Test.Pause"))
        conn_pause(conn, true);
}

static void on_mssp(void *context, Buf *facts)
{
    buf_add(&((Rig *)context)->events, "mssp\n");
    mssp_add(facts, "NAME", "Rig");
    mssp_add(facts, "PLAYERS", "0");
}

static void on_frame(void *context, Conn *conn, const char *text, size_t length)
{
    Rig *rig = context;
    if (length > LONGEST_INPUT_FRAME || text[length])
        ck_abort_msg("a message that is too long, or has no NUL after it, reached the server");
    if (text_begins(text, "line ")) {
        on_line(context, conn, text + strlen("line "));
        return;
    }
    rig->frames++;
    conn_send_frame(conn, text, length);
}

static void on_close(void *context, Conn *conn)
{
    Rig *rig = context;
    int found = 0;
    array_each (known, &rig->conns) {
        if (*known == conn) {
            *known = NULL;
            found++;
        }
    }
    ck_assert_int_eq(found, 1);
    rig->closes++;
    buf_add(&rig->events, "close\n");
}

Rig *rig_new(const char *setting, ...)
{
    static const NetHandlers handlers = {on_open, on_line, on_line_too_long, on_gmcp_on,
                                         on_gmcp, on_mssp, on_close,         on_frame};
    log_set_level(LOG_ERROR);
    Rig *rig = mem_new(sizeof *rig);
    rig->settings = settings_new();
    Buf error = {0};
    va_list args;
    va_start(args, setting);
    for (; setting; setting = va_arg(args, const char *)) {
        char *value = test_keep(mem_copy_text(setting)), *key = strsep(&value, "=");
        ck_assert_msg(settings_set(rig->settings, key, value, &error), "%s", error.data);
    }
    va_end(args);
    Address loopback;
    address_parse("127.0.0.1", &loopback);
    rig->net = net_new(rig->settings, &handlers, rig, &error);
    ck_assert_msg(rig->net, "%s", error.data);
    rig->port = net_listen(rig->net, PORT_TELNET, loopback, 0, &error);
    ck_assert_msg(rig->port > 0, "%s", error.data);
    return rig;
}

void rig_free(Rig *rig)
{
    array_each (client, &rig->clients)
        client_free(*client);
    array_each (client, &rig->web_clients)
        web_free(*client);
    array_free(&rig->web_clients);
    net_free(rig->net);
    settings_free(rig->settings);
    buf_free(&rig->events);
    array_free(&rig->conns);
    array_free(&rig->clients);
    free(rig);
}

void rig_turn(Rig *rig, Millis timeout)
{
    rig->turns++;
    net_wait(rig->net, timeout);
    net_dispatch(rig->net);
    net_flush(rig->net);
}

void rig_check_patience(Millis start, const char *condition)
{
    if (clock_millis() - start > MINUTE)
        ck_abort_msg("time ran out while waiting until %s", condition);
}

/* A turn that only waits for the processor looks like sleep, but it does not leave the processor
 * of its own accord. */
void rig_assert_rests(Rig *rig)
{
    for (int turns = 0; turns < 1000; turns++) {
        struct rusage before, after;
        Millis start = clock_millis();
        getrusage(RUSAGE_SELF, &before);
        net_wait(rig->net, REST);
        getrusage(RUSAGE_SELF, &after);
        bool slept = after.ru_nvcsw > before.ru_nvcsw && clock_millis() - start >= REST;
        net_dispatch(rig->net);
        net_flush(rig->net);
        if (slept)
            return;
    }
    ck_abort_msg("the loop never rests");
}

int rig_open_descriptors(void)
{
    int count = 0;
    for (int fd = 0; fd < 1000; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static void pump(void *context)
{
    Rig *rig = context;
    if (rig->net)
        rig_turn(rig, 5);
}

Client *rig_dial(Rig *rig, ClientOptions options)
{
    options.pump = pump;
    options.context = rig;
    Client *client = client_connect(rig->port, &options);
    array_push(&rig->clients, client);
    return client;
}

Client *rig_join(Rig *rig, ClientOptions options)
{
    Client *client = rig_dial(rig, options);
    ck_assert_str_eq(client_wait_prompt(client), "Hello\r\n> ");
    /* The server answers in order, so a refusal that comes alone shows that all else is settled. */
    for (bool settled = options.silent; !settled;) {
        size_t before = client->raw.length;
        client_send_literal(client, DO TIMING_MARK);
        client_wait_literal(client, WONT TIMING_MARK);
        settled = client->raw.length == before + strlen(WONT TIMING_MARK);
    }
    return client;
}

Client *rig_join_raw(Rig *rig)
{
    return rig_join(rig, (ClientOptions){.silent = true});
}

int rig_web_port(Rig *rig)
{
    Address loopback;
    Buf error = {0};
    address_parse("127.0.0.1", &loopback);
    if (!rig->web_port)
        rig->web_port = net_listen(rig->net, PORT_WEB, loopback, 0, &error);
    ck_assert_msg(rig->web_port > 0, "%s", error.data);
    net_serve_bytes(rig->net, "/", "page", 4);
    return rig->web_port;
}

WebClient *rig_request(Rig *rig, WebOptions options)
{
    options.socket.pump = pump;
    options.socket.context = rig;
    WebClient *client = web_request(rig_web_port(rig), &options);
    array_push(&rig->web_clients, client);
    return client;
}

WebClient *rig_join_web(Rig *rig)
{
    size_t before = rig->conns.count;
    WebClient *client = rig_request(rig, (WebOptions){0});
    ck_assert_int_eq(client->status, 101);
    rig_until(rig, rig->conns.count > before);
    return client;
}

void rig_hang_up(Rig *rig, Client *client)
{
    array_each (known, &rig->clients)
        if (*known == client)
            *known = NULL;
    client_free(client);
}

Conn *rig_conn(const Rig *rig)
{
    return rig->conns.items[rig->conns.count - 1];
}

void rig_feed(Rig *rig, Client *client, const void *bytes, size_t length)
{
    int64_t goal = net_stats(rig->net).bytes_in + (int64_t)length;
    client_send(client, bytes, length);
    rig_until(rig, net_stats(rig->net).bytes_in >= goal);
}

static const char *as_hex(const char *bytes, size_t length)
{
    Buf hex = {0};
    buf_reserve(&hex, 0);
    for (size_t i = 0; i < length; i++)
        buf_format(&hex, "%02x ", (unsigned char)bytes[i]);
    return test_keep(hex.data);
}

void rig_assert_reply(Client *client, const char *sent, size_t sent_length, const char *reply,
                      size_t reply_length)
{
    size_t start = client->raw_read = client->raw.length;
    client_send(client, sent, sent_length);
    client_line(client, "end");
    client_wait_literal(client, "[end]");
    size_t length = client->raw_read - strlen("[end]") - start;
    ck_assert_str_eq(as_hex(client->raw.data + start, length), as_hex(reply, reply_length));
    client_wait_text(client, "[end]");
    client_wait_prompt(client);
}

const char *rig_repeat(const char *text, size_t times)
{
    Buf all = {0};
    size_t length = strlen(text);
    buf_reserve(&all, length * times);
    while (times--)
        buf_add_bytes(&all, text, length);
    return test_keep(all.data);
}

const char *rig_capture_log(void)
{
    const char *path = test_path("log");
    ck_assert(freopen(path, "w", stderr));
    setvbuf(stderr, NULL, _IONBF, 0);
    log_set_level(LOG_DEBUG);
    return path;
}
