/* The listening sockets, and who gets in through them. */
#include "internal.h"
#include "transport.h"

#include "loam/base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    ACCEPTS_IN_A_TURN = 64,
    BACKLOG = 4096,
    MOST_LINGERING_REFUSALS = 8,
    /* Kept from players, so that the server can still open its files and refuse politely. */
    RESERVED_DESCRIPTORS = 32 + MOST_LINGERING_REFUSALS,
    REST = 100,
    /* In all. libmicrohttpd's own timeout would start again with each byte. */
    REQUEST_TIME = 10 * SECOND,
    BETWEEN_COMPLAINTS = MINUTE
};

static const struct {
    const char *told, *logged, *status;
} refusals[] = {
    [TOO_MANY_OPEN] =
        {"There are too many connections from your address. Close one and try again.\r\n",
         "it has as many connections as limits.connections allows", "429 Too Many Requests"},
    [TOO_MANY_NEW] = {"Your address is connecting too often. Wait a little and try again.\r\n",
                      "it connects more often than limits.connects allows",
                      "429 Too Many Requests"},
    [SERVER_FULL] = {"The server is full. Try again later.\r\n",
                     "file descriptors are running out; raise the limit (ulimit -n)",
                     "503 Service Unavailable"},
};

static bool may_complain(Net *net, Verdict about)
{
    if (net->now < net->next_complaint[about])
        return false;
    net->next_complaint[about] = net->now + BETWEEN_COMPLAINTS;
    return true;
}

static void tell_refusal(Arrival arrival, Verdict verdict)
{
    Buf text = {0};
    if (arrival.web)
        buf_format(&text,
                   "HTTP/1.1 %s\r\nConnection: close\r\nContent-Type: text/plain\r\n"
                   "Content-Length: %zu\r\n\r\n",
                   refusals[verdict].status, strlen(refusals[verdict].told));
    buf_add(&text, refusals[verdict].told);
    net_transport_write(arrival.fd, text.data, text.length);
    buf_free(&text);
}

static void note_refusal(Net *net, Address address, Verdict verdict)
{
    char text[ADDRESS_TEXT_SIZE];
    net->stats.refused++;
    if (may_complain(net, verdict))
        log_warning("refused %s: %s", address_format(address, text), refusals[verdict].logged);
}

static void refuse(Net *net, Arrival arrival, Verdict verdict)
{
    note_refusal(net, arrival.address, verdict);
    tell_refusal(arrival, verdict);

    /* A client that speaks first would otherwise get a reset in place of the reason. */
    Conn *conn = net->lingering_refusals < MOST_LINGERING_REFUSALS
                     ? net_conn_new(net, arrival.fd, arrival.address)
                     : NULL;
    if (!conn) {
        net_transport_close(arrival.fd);
        return;
    }
    conn->refused = true;
    net->lingering_refusals++;
    conn_close(conn);
}

/* A new descriptor has the lowest free number, so a high one means that few are left. */
bool net_is_reserved(int fd)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur > INT32_MAX)
        return false;
    int64_t most = (int64_t)limit.rlim_cur;
    return fd >= most - min_int(RESERVED_DESCRIPTORS, most / 3);
}

void net_arrival_close(Net *net, Arrival arrival)
{
    if (arrival.counted)
        net_admission_leave(&net->admission, arrival.address);
    net_tls_free(arrival.tls);
    net_transport_close(arrival.fd);
}

Conn *net_arrival_adopt(Net *net, Arrival arrival)
{
    Conn *conn = net_conn_new(net, arrival.fd, arrival.address);
    if (!conn)
        return NULL;
    conn->exempt = arrival.exempt;
    conn->counted = arrival.counted;
    conn->tls = arrival.tls;
    conn->web.on = arrival.web;
    conn->announced = true;
    net->stats.accepted++;
    net->stats.open++;
    return conn;
}

static Verdict judge(Net *net, Arrival *arrival)
{
    arrival->exempt = address_ranges_hold(&net->settings->limits.exempt, arrival->address);
    Verdict verdict = arrival->exempt
                          ? ADMITTED
                          : net_admission_enter(&net->admission, net->settings, arrival->address,
                                                arrival->web, net->now);
    arrival->counted = !arrival->exempt && verdict == ADMITTED;
    return verdict;
}

void net_arrival_open(Net *net, Arrival arrival, const Buf *early)
{
    Verdict verdict = arrival.proxied ? judge(net, &arrival) : ADMITTED;
    Conn *conn = verdict == ADMITTED ? net_arrival_adopt(net, arrival) : NULL;
    if (!conn) {
        note_refusal(net, arrival.address, verdict == ADMITTED ? SERVER_FULL : verdict);
        if (!arrival.web && !arrival.tls)
            tell_refusal(arrival, SERVER_FULL);
        net_arrival_close(net, arrival);
        return;
    }
    if (arrival.web && arrival.counted)
        net_admission_upgrade(&net->admission, net->settings, arrival.address, net->now);
    net_transport_prepare(arrival.fd);
    net->stats.bytes_in += (int64_t)early->length;
    buf_add_bytes(&conn->input.queue.buf, early->data, early->length);
    net_send_notice(conn);
    if (!arrival.web) {
        net_telnet_start(conn);
        net_options_offer(conn);
    }
    net->handlers->open(net->context, conn);
    net_conn_review(conn);
}

Millis net_request_deadline(const Net *net)
{
    return net->now + min_int(REQUEST_TIME, net->settings->limits.login_time);
}

static void admit(Net *net, int fd, Address address, PortKind kind)
{
    Arrival arrival = {fd, address, .web = kind == PORT_WEB};
    arrival.proxied =
        kind != PORT_TELNET && address_ranges_hold(&net->settings->net.proxies, address);
    Verdict verdict = net_is_reserved(fd) ? SERVER_FULL
                      : arrival.proxied   ? ADMITTED
                                          : judge(net, &arrival);
    if (verdict != ADMITTED)
        refuse(net, arrival, verdict);
    else if (kind == PORT_TELNET)
        net_arrival_open(net, arrival, &(Buf){0});
    else if (net->porch)
        net_porch_take(net->porch, arrival);
    else
        net_http_take(net->http, arrival);
}

/* A listener stays readable while it cannot accept, so watching it would spin. */
static void rest(Net *net, int cause)
{
    if (may_complain(net, SERVER_FULL))
        log_warning("new connections must wait: %s", strerror(cause));
    array_each (listener, &net->listeners)
        net_unwatch(net, listener->fd);
    net->listen_again = net->now + REST;
}

static void accept_some(void *context, int listener)
{
    Net *net = context;
    PortKind kind = PORT_TELNET;
    array_each (known, &net->listeners)
        kind = known->fd == listener ? known->kind : kind;
    for (int i = 0; i < ACCEPTS_IN_A_TURN; i++) {
        struct sockaddr_storage peer = {0};
        socklen_t length = sizeof peer;
        int port,
            fd = accept4(listener, (struct sockaddr *)&peer, &length, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd >= 0) {
            admit(net, fd, address_from_socket(&peer, &port), kind);
        } else if (errno != ECONNABORTED) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                rest(net, errno);
            return;
        }
    }
}

void net_listeners_wake(Net *net)
{
    net->listen_again = 0;
    array_each (listener, &net->listeners)
        net_watch(net, listener->fd, accept_some, net);
}

void net_listeners_close(Net *net)
{
    array_each (listener, &net->listeners)
        close(listener->fd);
    array_free(&net->listeners);
}

bool net_listener_add(Net *net, Listener listener, Buf *error)
{
    array_push(&net->listeners, listener);
    if (listener.kind == PORT_TLS && !net->porch)
        return buf_fail(error, "a TLS port needs the settings tls.certificate and tls.key");
    if (listener.kind == PORT_WEB && !net->http) {
        net->framer = net_framer_new(false);
        if (!(net->http = net_http_new(net, error)))
            return false;
    }
    net_watch(net, listener.fd, accept_some, net);
    return true;
}

static bool set_option(int fd, int level, int name, int value)
{
    return setsockopt(fd, level, name, &value, sizeof value) == 0;
}

static void explain(Buf *error, Address address, int port, int cause)
{
    char text[ADDRESS_TEXT_SIZE];
    buf_format(error, "cannot listen on %s port %d: ", address_format(address, text), port);
    if (cause == EADDRINUSE)
        buf_add(error, "the port is in use. Stop the program that has it, or choose another port");
    else if (cause == EADDRNOTAVAIL)
        buf_add(error, "this machine has no such address");
    else
        buf_add(error, strerror(cause));
}

int net_listen(Net *net, PortKind kind, Address address, int port, Buf *error)
{
    struct sockaddr_storage place;
    socklen_t length = address_to_socket(address, port, &place);
    int fd = socket(place.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || !set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1) ||
        (place.ss_family == AF_INET6 && !set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0)) ||
        bind(fd, (struct sockaddr *)&place, length) != 0 || listen(fd, BACKLOG) != 0 ||
        getsockname(fd, (struct sockaddr *)&place, &length) != 0) {
        explain(error, address, port, errno);
        if (fd >= 0)
            close(fd);
        return -1;
    }
    address_from_socket(&place, &port);
    return net_listener_add(net, (Listener){fd, kind}, error) ? port : -1;
}
