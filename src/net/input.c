/* A connection's input waits unparsed, in one queue, and is parsed a piece at a time in its turn.
 * So the throttle counts every byte, and lines, messages and negotiation keep their order. */
#include "internal.h"
#include "transport.h"

#include "loam/base/text.h"

enum {
    FULL_QUEUE = 4096,
    LONGEST_PIECE = 1024,
    MESSAGES_IN_A_TURN = 4,
    PIECES_IN_A_TURN = 128,
    /* The rest of an overlong line is read in larger steps, and each costs as much as one byte. */
    DISCARD_READ = 16384,
    DISCARD_PIECE = 4096,
    SURCHARGE = 100,
    /* A flood is then served in batches, and does not wake the loop for each byte. */
    SHORTEST_WAIT = 20,
    LARGEST_BACKLOG = 32768,
    LONGEST_GMCP_NAME = 100
};

/* Whether the queue holds something to parse. A frame is parsed only when it is whole. */
static bool has_piece(const Conn *conn)
{
    return queue_length(&conn->input.queue) && (!conn->web.on || net_web_next(conn).ready);
}

/* Adds to the queue what the bytes say. Returns their count, or that the stream is at its end. */
static ssize_t decrypt(Conn *conn, const char *bytes, ssize_t count)
{
    Buf answers = {0};
    TlsState state =
        net_tls_take(conn->tls, bytes, (size_t)count, &conn->input.queue.buf, &answers);
    if (answers.length) {
        buf_add_bytes(net_output_wire(conn), answers.data, answers.length);
        net_output_want_flush(conn);
    }
    buf_free(&answers);
    return state == TLS_OPEN ? count : state == TLS_ENDED ? TRANSPORT_ENDED : TRANSPORT_BROKEN;
}

void net_input_read(Conn *conn)
{
    Input *input = &conn->input;
    char bytes[DISCARD_READ];
    bool wanted = conn->stage == CONN_OPEN;
    bool in_bulk = !wanted || conn->lines.too_long || (conn->web.on && !has_piece(conn));
    size_t size = in_bulk ? sizeof bytes : FULL_QUEUE;
    ssize_t got = net_transport_read(conn->socket.fd, bytes, size);
    conn->net->stats.bytes_in += max_int(got, 0);
    if (got > 0 && wanted && conn->tls)
        got = decrypt(conn, bytes, got);
    else if (got > 0 && wanted)
        buf_add_bytes(&input->queue.buf, bytes, (size_t)got);
    if (got >= 0)
        return;
    if (got == TRANSPORT_BROKEN || conn->stage == CONN_LINGERING) {
        net_conn_drop(conn);
    } else {
        input->peer_ended = input->all_read = true;
        /* It closes in this turn, and the same player's next connection may be waiting already. */
        if (queue_length(&input->queue) == 0 && !input->paused && !conn->net->frozen)
            net_conn_uncount(conn);
    }
}

bool net_input_has_room(const Conn *conn)
{
    return queue_length(&conn->input.queue) < FULL_QUEUE || !has_piece(conn);
}

static bool is_backlogged(const Conn *conn)
{
    int64_t most = min_int(LARGEST_BACKLOG, conn->net->settings->limits.output_bytes / 4);
    return (int64_t)net_output_unsent(conn) > most;
}

bool net_input_may_run(const Conn *conn)
{
    if (conn->stage != CONN_OPEN || conn->input.paused || conn->alarm.place)
        return false;
    return has_piece(conn) ? !is_backlogged(conn) : conn->input.all_read;
}

static Millis wait_for(Rate rate, Allowance allowance, int64_t amount, Millis now)
{
    return rate_wait(rate, rate.count > 2 ? 2 * rate.count : rate.count, allowance, amount, now);
}

/* If the input must wait, sets the alarm for the end of the wait. */
static bool pass_throttle(Conn *conn, int64_t bytes, bool is_command)
{
    Net *net = conn->net;
    if (conn->exempt)
        return true;
    Millis wait = wait_for(net->settings->limits.bytes, conn->input.bytes, bytes, net->now);
    if (is_command)
        wait = max_int(wait,
                       wait_for(net->settings->limits.commands, conn->input.commands, 1, net->now));
    if (wait)
        net_alarm_set(&net->alarms, &conn->alarm, net->now + max_int(wait, SHORTEST_WAIT));
    return !wait;
}

static void run_piece(Conn *conn)
{
    Net *net = conn->net;
    Input *input = &conn->input;
    const char *piece = queue_front(&input->queue);
    int64_t longest = conn->lines.too_long ? DISCARD_PIECE : LONGEST_PIECE;
    size_t length = net_telnet_piece(
        conn, piece, (size_t)min_int(longest, (int64_t)queue_length(&input->queue)));
    bool ends_line = piece[length - 1] == '\r' || piece[length - 1] == '\n';
    if (!pass_throttle(conn, conn->lines.too_long ? 1 : (int64_t)length, ends_line))
        return;
    net->turn.cost = (int64_t)length;
    net_telnet_parse(conn, piece, length);
    queue_drop(&input->queue, length);
    input->bytes = rate_spend(net->settings->limits.bytes, input->bytes, net->turn.cost, net->now);
}

static void count_command(Conn *conn)
{
    Net *net = conn->net;
    net->turn.messages++;
    conn->input.commands =
        rate_spend(net->settings->limits.commands, conn->input.commands, 1, net->now);
}

static void run_frame(Conn *conn)
{
    Net *net = conn->net;
    NextFrame next = net_web_next(conn);
    if (next.cost && !pass_throttle(conn, next.cost, next.ends_message))
        return;
    conn->input.bytes =
        rate_spend(net->settings->limits.bytes, conn->input.bytes, next.cost, net->now);
    if (next.ends_message)
        count_command(conn);
    net_web_parse(conn);
}

void net_input_run(Conn *conn)
{
    Net *net = conn->net;
    net->turn.messages = 0;
    for (int pieces = 0; pieces < PIECES_IN_A_TURN && net->turn.messages < MESSAGES_IN_A_TURN &&
                         !net->frozen && net_input_may_run(conn);
         pieces++) {
        if (!has_piece(conn))
            conn_close(conn);
        else if (conn->web.on)
            run_frame(conn);
        else
            run_piece(conn);
    }
    shrink_if_idle(&conn->input.queue.buf);
}

void net_input_take_text(Conn *conn, const char *bytes, size_t length)
{
    Net *net = conn->net;
    if (conn->lines.too_long)
        net->turn.cost = 1;
    LineState state =
        net_lines_take(&conn->lines, net->charsets, conn->telnet.charset, bytes, length);
    if (state == LINE_UNFINISHED)
        return;
    count_command(conn);
    if (state == LINE_READY)
        net->handlers->line(net->context, conn, buf_text(&conn->lines.clean));
    else
        net->handlers->line_too_long(net->context, conn);
    net_lines_next(&conn->lines);
}

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

void net_input_take_gmcp(Conn *conn, const char *bytes, size_t length)
{
    Net *net = conn->net;
    size_t at = 0;
    while (at < length && !is_space(bytes[at]))
        at++;
    if (at > LONGEST_GMCP_NAME)
        return;
    Buf *message = &net->scratch;
    buf_clear(message);
    text_add_clean(message, bytes, at);
    if (message->length == 0)
        return;
    while (at < length && is_space(bytes[at]))
        at++;
    buf_add_char(message, '\0');
    size_t body = message->length;
    buf_add_bytes(message, bytes + at, length - at);
    net->turn.messages++;
    net->handlers->gmcp(net->context, conn, message->data, message->data + body, length - at);
}

void net_input_surcharge(Conn *conn)
{
    conn->net->turn.messages++;
    conn->net->turn.cost += SURCHARGE;
}
