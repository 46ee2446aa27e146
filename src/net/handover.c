/* Carries the listeners and the plain telnet connections through an exec, as JSON. What was read
 * and not yet run, and what was written and not yet sent, goes with them. */
#include "internal.h"

#include "loam/base/clock.h"
#include "loam/base/file.h"

#include <poll.h>
#include <sodium.h>

/* Mudlet loses what follows the end of a zlib stream in the same read. */
enum { PAUSE_BETWEEN_STREAMS = 250 };

/* By name, so that another version of the program can read them. */
static const char *const option_names[OPTION_COUNT] = {
    [OUR_CHARSET] = "charset", [OUR_EOR] = "eor",
    [OUR_GMCP] = "gmcp",       [OUR_MSSP] = "mssp",
    [OUR_MCCP2] = "mccp2",     [THEIR_TTYPE] = "ttype",
    [THEIR_NAWS] = "naws",     [THEIR_CHARSET] = "their_charset",
};

static json_t *new_bytes(const char *bytes, size_t length)
{
    char *hex = mem_new(2 * length + 1);
    json_t *json = json_string_nocheck(
        sodium_bin2hex(hex, 2 * length + 1, (const unsigned char *)(length ? bytes : ""), length));
    free(hex);
    return json;
}

static json_t *new_queue(const Queue *queue)
{
    return new_bytes(queue_length(queue) ? queue_front(queue) : "", queue_length(queue));
}

static void add_bytes(Buf *out, const json_t *state, const char *key)
{
    const json_t *hex = json_object_get(state, key);
    size_t length = json_string_length(hex) / 2;
    if (length && sodium_hex2bin((unsigned char *)buf_reserve(out, length), length,
                                 json_string_value(hex), 2 * length, NULL, NULL, NULL) == 0)
        buf_set_length(out, out->length + length);
}

bool conn_survives_reboot(const Conn *conn)
{
    return !conn->web.on && !conn->tls;
}

static json_t *new_telnet_state(const Conn *conn)
{
    const Telnet *telnet = &conn->telnet;
    const Terminal *terminal = &conn->terminal;
    json_t *options = json_object();
    for (Option option = 0; option < OPTION_COUNT; option++)
        json_object_set_new(options, option_names[option], json_integer(telnet->options[option]));
    return json_pack(
        "{so ss sb si sb so si si si sb ss sb}", "options", options, "charset",
        net_charset_name(telnet->charset), "charset_requested", telnet->charset_requested, "names",
        telnet->names.count, "names_done", telnet->names.done, "unfinished",
        new_bytes(telnet->unfinished.data, telnet->unfinished.length), "width", terminal->width,
        "height", terminal->height, "colour", terminal->colour, "screen_reader",
        terminal->screen_reader, "client", terminal->client, "input_hidden", conn->input_hidden);
}

json_t *conn_hand_over(Conn *conn)
{
    if (conn->stage != CONN_OPEN || !conn_survives_reboot(conn))
        return NULL;
    net_output_settle(conn);
    if (conn->stage != CONN_OPEN)
        return NULL;
    char address[ADDRESS_TEXT_SIZE];
    const Lines *lines = &conn->lines;
    json_t *state = new_telnet_state(conn);
    json_object_update_new(
        state,
        json_pack("{si ss so so so sb sb so}", "fd", conn->socket.fd, "address",
                  address_format(conn->address, address), "unread", new_queue(&conn->input.queue),
                  "line", new_bytes(lines->clean.data, lines->clean.length), "typed",
                  new_bytes(lines->typed.data, lines->typed.length), "after_cr", lines->after_cr,
                  "too_long", lines->too_long, "unsent", new_queue(&conn->output.wire)));
    file_keep_through_exec(conn->socket.fd, true);
    conn->handed_over = true;
    return state;
}

json_t *net_hand_over(Net *net)
{
    for (Link *link = net->all.next; link != &net->all; link = link->next) {
        Conn *conn = CONN_OF(link, all);
        if (!conn->handed_over) {
            conn_close(conn);
            net_output_flush(conn);
            net_conn_drop(conn);
        }
    }
    json_t *listeners = json_array();
    array_each (listener, &net->listeners) {
        file_keep_through_exec(listener->fd, true);
        json_array_append_new(listeners,
                              json_pack("{si si}", "fd", listener->fd, "kind", listener->kind));
    }
    return json_pack("{so sI}", "listeners", listeners, "time", (json_int_t)clock_millis());
}

bool net_take_over(Net *net, const json_t *state, Buf *error)
{
    const json_t *listeners = json_object_get(state, "listeners");
    for (size_t i = 0; i < json_array_size(listeners); i++) {
        const json_t *entry = json_array_get(listeners, i);
        Listener listener = {(int)json_int_at(entry, "fd"), (PortKind)json_int_at(entry, "kind")};
        file_keep_through_exec(listener.fd, false);
        if (!net_listener_add(net, listener, error))
            return false;
    }
    net->streams_begin = json_int_at(state, "time") + PAUSE_BETWEEN_STREAMS;
    return true;
}

static void take_telnet_state(Conn *conn, const json_t *state)
{
    Telnet *telnet = &conn->telnet;
    for (Option option = 0; option < OPTION_COUNT; option++)
        telnet->options[option] =
            (OptionState)json_int_at(json_object_get(state, "options"), option_names[option]);
    const char *charset = json_text_at(state, "charset");
    telnet->charset = net_charset_find(charset, strlen(charset)) % CHARSET_COUNT;
    telnet->charset_requested = json_bool_at(state, "charset_requested");
    telnet->names.count = (int)json_int_at(state, "names");
    telnet->names.done = json_bool_at(state, "names_done");
    conn->terminal = (Terminal){.width = (int)json_int_at(state, "width"),
                                .height = (int)json_int_at(state, "height"),
                                .colour = (ColourDepth)json_int_at(state, "colour"),
                                .screen_reader = json_bool_at(state, "screen_reader"),
                                .gmcp = telnet->options[OUR_GMCP] == OPTION_ON};
    strncat(conn->terminal.client, json_text_at(state, "client"), sizeof conn->terminal.client - 1);
    conn->input_hidden = json_bool_at(state, "input_hidden");
    /* The new parser reads again what the old one was in the middle of. */
    add_bytes(&conn->input.queue.buf, state, "unfinished");
    net_telnet_start(conn);
}

Conn *net_take_over_conn(Net *net, const json_t *state)
{
    Arrival arrival = {.fd = (int)json_int_at(state, "fd")};
    address_parse(json_text_at(state, "address"), &arrival.address);
    file_keep_through_exec(arrival.fd, false);
    arrival.exempt = address_ranges_hold(&net->settings->limits.exempt, arrival.address);
    if ((arrival.counted = !arrival.exempt))
        net_admission_count(&net->admission, arrival.address, net->now);
    Conn *conn = net_arrival_adopt(net, arrival);
    if (!conn) {
        net_arrival_close(net, arrival);
        return NULL;
    }
    take_telnet_state(conn, state);
    add_bytes(&conn->input.queue.buf, state, "unread");
    add_bytes(&conn->lines.clean, state, "line");
    add_bytes(&conn->lines.typed, state, "typed");
    conn->lines.after_cr = json_bool_at(state, "after_cr");
    conn->lines.too_long = json_bool_at(state, "too_long");
    add_bytes(&conn->output.wire.buf, state, "unsent");
    bool compresses = conn->telnet.options[OUR_MCCP2] == OPTION_ON;
    if (compresses && clock_millis() < net->streams_begin)
        poll(NULL, 0, (int)max_int(0, net->streams_begin - clock_millis()));
    net_output_compress(conn, compresses);
    net_conn_review(conn);
    return conn;
}
