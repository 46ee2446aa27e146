/* A connection's life, from its socket's arrival to its close. */
#include "internal.h"
#include "transport.h"

#include "loam/base/log.h"

enum {
    CLOSING_TIME = 10 * SECOND,
    SERVICE_RESTART = 1012 /* In IANA's list of WebSocket close codes. */
};

Conn *net_conn_new(Net *net, int fd, Address address)
{
    Conn *conn = mem_new(sizeof *conn);
    conn->socket = (Socket){.fd = fd, .wanted = SOCKET_READABLE};
    if (!net_poller_add(net->poller, &conn->socket)) {
        free(conn);
        return NULL;
    }
    conn->net = net;
    conn->address = address;
    list_join(&net->all, &conn->all);
    return conn;
}

void net_conn_free(Conn *conn)
{
    net_conn_drop(conn);
    list_leave(&conn->all);
    list_leave(&conn->ending);
    net_telnet_free(conn);
    net_tls_free(conn->tls);
    net_output_free(conn);
    net_lines_free(&conn->lines);
    buf_free(&conn->web.message);
    buf_free(&conn->input.queue.buf);
    free(conn);
}

static unsigned wanted_events(const Conn *conn)
{
    unsigned wanted = conn->output.blocked ? SOCKET_WRITABLE : 0;
    if (conn->input.all_read)
        return wanted;
    if (conn->stage != CONN_OPEN || net_input_has_room(conn))
        return wanted | SOCKET_READABLE;
    return conn->input.peer_ended ? wanted : wanted | SOCKET_ENDED;
}

void net_conn_review(Conn *conn)
{
    if (conn->stage == CONN_GONE)
        return;
    Net *net = conn->net;
    bool may_run = net_input_may_run(conn);
    if (may_run)
        list_join(&net->turns, &conn->turn);
    else
        list_leave(&conn->turn);

    /* A peer that has left looks like one that awaits its answers, until we write to it. */
    bool stalled = net->frozen || (conn->stage == CONN_OPEN && !may_run);
    if (conn->input.peer_ended && stalled && conn->stage != CONN_LINGERING && !conn->input.probed) {
        conn->input.probed = true;
        net_send_probe(conn);
    }

    unsigned wanted = wanted_events(conn);
    if (wanted != conn->socket.wanted) {
        conn->socket.wanted = wanted;
        net_poller_update(net->poller, &conn->socket);
    }
}

void net_conn_take_event(Conn *conn, unsigned happened)
{
    /* Once both sides have ended, the socket counts as hung up, though input may remain. */
    if (happened & SOCKET_BROKEN &&
        !(conn->stage == CONN_LINGERING && happened & SOCKET_READABLE)) {
        net_conn_drop(conn);
        return;
    }
    if (happened & SOCKET_WRITABLE) {
        conn->output.blocked = false;
        net_output_want_flush(conn);
    }
    if (happened & SOCKET_ENDED)
        conn->input.peer_ended = true;
    if (happened & SOCKET_READABLE)
        net_input_read(conn);
    net_conn_review(conn);
}

void net_conn_take_alarm(Conn *conn)
{
    Net *net = conn->net;
    net_alarm_clear(&net->alarms, &conn->alarm);
    if (conn->stage == CONN_OPEN)
        net_conn_review(conn);
    else if (net->frozen && conn->output.pending.length)
        net_alarm_set(&net->alarms, &conn->alarm, net->now + CLOSING_TIME);
    else
        net_conn_drop(conn);
}

void net_conn_uncount(Conn *conn)
{
    if (conn->counted)
        net_admission_leave(&conn->net->admission, conn->address);
    conn->counted = false;
}

static void enter_ending(Conn *conn, ConnStage stage)
{
    conn->stage = stage;
    net_conn_uncount(conn);
    list_leave(&conn->turn);
    list_join(&conn->net->endings, &conn->ending);
}

void net_conn_close(Conn *conn, int code, const char *reason)
{
    if (conn->web.on)
        net_web_part(conn, code, reason);
    if (conn->stage != CONN_OPEN)
        return;
    enter_ending(conn, CONN_DRAINING);
    net_alarm_set(&conn->net->alarms, &conn->alarm, conn->net->now + CLOSING_TIME);
    net_output_want_flush(conn);
    net_conn_review(conn);
}

void conn_close(Conn *conn)
{
    net_conn_close(conn, WSLAY_CODE_NORMAL_CLOSURE, "");
}

void conn_close_for_reboot(Conn *conn)
{
    net_conn_close(conn, SERVICE_RESTART, "");
}

void net_conn_drop(Conn *conn)
{
    if (conn->stage == CONN_GONE)
        return;
    Net *net = conn->net;
    enter_ending(conn, CONN_GONE);
    list_leave(&conn->flush);
    net_alarm_clear(&net->alarms, &conn->alarm);
    net->lingering_refusals -= conn->refused;
    net_poller_remove(net->poller, &conn->socket);
    net_transport_close(conn->socket.fd);
}

void net_conn_log_end(const Conn *conn, const char *why)
{
    char address[ADDRESS_TEXT_SIZE];
    log_info("disconnected %s: %s", address_format(conn->address, address), why);
}

void conn_pause(Conn *conn, bool paused)
{
    conn->input.paused = paused;
    net_conn_review(conn);
}

void *conn_data(const Conn *conn)
{
    return conn->data;
}

void conn_set_data(Conn *conn, void *data)
{
    conn->data = data;
}

Address conn_local_address(const Conn *conn)
{
    struct sockaddr_storage local = {0};
    int port;
    getsockname(conn->socket.fd, (struct sockaddr *)&local, &(socklen_t){sizeof local});
    return address_from_socket(&local, &port);
}

Address conn_address(const Conn *conn)
{
    return conn->address;
}

bool conn_is_exempt(const Conn *conn)
{
    return conn->exempt;
}

bool conn_is_secure(const Conn *conn)
{
    return conn->tls != NULL;
}

bool conn_is_web(const Conn *conn)
{
    return conn->web.on;
}

const Terminal *conn_terminal(const Conn *conn)
{
    return &conn->terminal;
}
