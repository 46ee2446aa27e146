/* A connection's output. It is compressed only as it is flushed, so that an urgent notice can
 * overtake what a freeze holds. */
#include "internal.h"
#include "transport.h"

enum { MOST_SPARES = 2 * MOST_EVENTS, LARGEST_SPARE = 16384 };

static Buf *borrow(Net *net, Buf *buf)
{
    if (!buf->data && net->spare.count)
        *buf = net->spare.items[--net->spare.count];
    return buf;
}

static void give_back_if_empty(Net *net, Buf *buf)
{
    if (!buf->data || buf->length)
        return;
    if (buf->capacity <= LARGEST_SPARE && net->spare.count < MOST_SPARES)
        array_push(&net->spare, *buf);
    else
        free(buf->data);
    *buf = (Buf){0};
}

size_t net_output_unsent(const Conn *conn)
{
    const Output *output = &conn->output;
    return output->gathered.length + output->pending.length + queue_length(&output->wire);
}

/* Only a full socket shows that the client is the one who is behind. */
static void enforce_limit(Conn *conn)
{
    if (conn->output.blocked &&
        (int64_t)net_output_unsent(conn) > conn->net->settings->limits.output_bytes) {
        net_conn_log_end(conn, "it left more than limits.output_bytes unread");
        net_conn_drop(conn);
    }
}

void net_output_want_flush(Conn *conn)
{
    if (!conn->output.blocked && conn->stage != CONN_GONE)
        list_join(&conn->net->waiting, &conn->flush);
}

static void seal_gathered(Conn *conn, bool prompt)
{
    Output *output = &conn->output;
    if (!output->gathered.length && !prompt)
        return;
    net_web_add_text(conn->net, borrow(conn->net, &output->pending), &output->gathered, prompt);
    buf_clear(&output->gathered);
    give_back_if_empty(conn->net, &output->gathered);
}

static void note_cleared(Conn *conn)
{
    Output *output = &conn->output;
    if (output->flush != conn->net->flush) {
        seal_gathered(conn, false);
        output->flush = conn->net->flush;
        output->cleared = output->pending.length;
    }
}

void net_output_add(Conn *conn, const void *bytes, size_t length)
{
    if (conn->stage != CONN_OPEN)
        return;
    note_cleared(conn);
    seal_gathered(conn, false);
    buf_add_bytes(borrow(conn->net, &conn->output.pending), bytes, length);
    net_output_want_flush(conn);
    enforce_limit(conn);
}

void net_output_gather(Conn *conn, const char *text, size_t length, bool prompt)
{
    if (conn->stage != CONN_OPEN)
        return;
    note_cleared(conn);
    if (length)
        buf_add_bytes(borrow(conn->net, &conn->output.gathered), text, length);
    if (prompt)
        seal_gathered(conn, true);
    net_output_want_flush(conn);
    enforce_limit(conn);
}

void net_output_compress(Conn *conn, bool compress)
{
    conn->output.compress = compress;
    conn->output.compress_from = conn->output.pending.length;
    net_output_want_flush(conn);
}

Buf *net_output_wire(Conn *conn)
{
    return borrow(conn->net, &conn->output.wire.buf);
}

/* Under TLS, `encrypt` must follow before another connection is written to. */
static Buf *wire_of(Conn *conn)
{
    return conn->tls ? &conn->net->to_encrypt : net_output_wire(conn);
}

static void encrypt(Conn *conn)
{
    Buf *plain = &conn->net->to_encrypt;
    if (plain->length)
        net_tls_give(conn->tls, plain->data, plain->length, net_output_wire(conn));
    buf_clear(plain);
}

static void add_to_wire(Conn *conn, const char *bytes, size_t length)
{
    if (length && conn->output.compressor)
        net_compress_add(conn->output.compressor, wire_of(conn), bytes, length);
    else if (length)
        buf_add_bytes(wire_of(conn), bytes, length);
}

static void end_stream(Conn *conn)
{
    if (conn->output.compressor)
        net_compress_end(conn->output.compressor, wire_of(conn));
    conn->output.compressor = NULL;
    conn->output.compress = false;
}

/* Moves the first `length` pending bytes to the wire. */
static void release(Conn *conn, size_t length)
{
    Output *output = &conn->output;
    output->cleared = 0;
    if (!output->compress)
        end_stream(conn);
    if (!output->compress && !conn->tls && !output->wire.buf.data &&
        length == output->pending.length) {
        output->wire.buf = output->pending;
        output->pending = (Buf){0};
        return;
    }
    const char *bytes = buf_text(&output->pending);
    size_t plain = 0;
    if (output->compress && !output->compressor) {
        if (output->compress_from <= length) {
            plain = output->compress_from;
            add_to_wire(conn, bytes, plain);
            output->compressor = net_compress_begin(wire_of(conn));
            output->compress = output->compressor != NULL;
        } else {
            output->compress_from -= length;
        }
    }
    add_to_wire(conn, bytes + plain, length - plain);
    buf_drop_front(&output->pending, length);
    give_back_if_empty(conn->net, &output->pending);
}

static void release_cleared(Conn *conn)
{
    note_cleared(conn);
    release(conn, conn->output.cleared);
}

void net_output_add_urgent(Conn *conn, const char *bytes, size_t length)
{
    release_cleared(conn);
    /* Nothing may follow a WebSocket's close frame. */
    if (!conn->web.on || conn->stage == CONN_OPEN || conn->output.pending.length)
        add_to_wire(conn, bytes, length);
    encrypt(conn);
    net_output_want_flush(conn);
}

static void send_wire(Conn *conn)
{
    Queue *wire = &conn->output.wire;
    if (queue_length(wire)) {
        ssize_t sent = net_transport_write(conn->socket.fd, queue_front(wire), queue_length(wire));
        if (sent < 0) {
            net_conn_drop(conn);
            return;
        }
        conn->net->stats.bytes_out += sent;
        queue_drop(wire, (size_t)sent);
    }
    conn->output.blocked = queue_length(wire) > 0;
    give_back_if_empty(conn->net, &wire->buf);
    enforce_limit(conn);
}

void net_output_flush(Conn *conn)
{
    Output *output = &conn->output;
    if (conn->stage >= CONN_LINGERING || output->blocked)
        return;
    if (conn->net->frozen) {
        release_cleared(conn);
    } else {
        seal_gathered(conn, false);
        release(conn, output->pending.length);
    }
    bool ends = conn->stage == CONN_DRAINING && output->pending.length == 0;
    if (ends)
        end_stream(conn);
    encrypt(conn);
    if (ends && conn->tls)
        net_tls_end(conn->tls, net_output_wire(conn));
    send_wire(conn);
    if (conn->stage == CONN_DRAINING && net_output_unsent(conn) == 0) {
        conn->stage = CONN_LINGERING;
        if (conn->input.all_read)
            net_conn_drop(conn);
        else
            net_transport_end(conn->socket.fd);
    }
    net_conn_review(conn);
}

void net_output_settle(Conn *conn)
{
    release(conn, conn->output.pending.length);
    end_stream(conn);
    send_wire(conn);
}

void net_output_free(Conn *conn)
{
    if (conn->output.compressor)
        net_compress_end(conn->output.compressor, NULL);
    buf_free(&conn->output.gathered);
    buf_free(&conn->output.pending);
    buf_free(&conn->output.wire.buf);
}
