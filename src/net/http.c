/* HTTP requests, which libmicrohttpd answers on a thread of its own.
 *
 * The loop accepts each socket, as it does for telnet, and lends the library a twin: a second
 * descriptor of it. Only the library closes the twin, and it is told to as soon as an upgrade is
 * done. So it holds nothing for an open WebSocket, and can be stopped at any time.
 * A request that comes by TLS belongs to the porch, and its twin is an end of a socket pair. */
#include "handshake.h"
#include "internal.h"
#include "transport.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

struct Request {
    Link waiting; /* First, so that a link is its request. In no list once it is settled. */
    Arrival arrival;
    Millis deadline;
    int twin;
    bool on_loopback;
    /* The library's thread sets these. */
    bool upgraded;
    Address client;
    Buf early;
};

typedef ARRAY(Request *) Requests;

struct Http {
    Net *net;
    struct MHD_Daemon *daemon;
    Link waiting; /* The oldest first. */
    int wake[2];
    pthread_mutex_t lock; /* Guards the two below. */
    Map lent;             /* By twin. */
    Requests returned;
};

static int twin_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static void on_upgrade(void *context, struct MHD_Connection *connection, void *state,
                       const char *early, size_t length, MHD_socket twin,
                       struct MHD_UpgradeResponseHandle *handle)
{
    (void)connection, (void)state;
    Http *http = context;
    pthread_mutex_lock(&http->lock);
    Request *request = map_get_id(&http->lent, (uint64_t)twin);
    if (request) {
        request->upgraded = true;
        buf_add_bytes(&request->early, early, length);
    }
    pthread_mutex_unlock(&http->lock);
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

/* Puts a request, or none, in the place of a twin's, which goes back to the loop. The library
 * closes a twin without a word if it cannot take it on, and that leaves a request there. */
static void replace_lent(Http *http, int twin, Request *request)
{
    pthread_mutex_lock(&http->lock);
    Request *left = map_remove_id(&http->lent, (uint64_t)twin);
    if (request)
        map_put_id(&http->lent, (uint64_t)twin, request);
    if (left && !left->arrival.tls) {
        array_push(&http->returned, left);
        /* Only a full pipe refuses this, and a full pipe is readable already. */
        (void)!write(http->wake[1], "", 1);
    }
    pthread_mutex_unlock(&http->lock);
}

/* The end is told while the twin is still open, so its number is not yet another's. */
static void on_connection(void *http, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode code)
{
    (void)state;
    if (code == MHD_CONNECTION_NOTIFY_CLOSED)
        replace_lent(http, twin_of(connection), NULL);
}

static void add_guards(struct MHD_Response *response)
{
    static const char *const headers[][2] = {
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
         "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
        {"Cache-Control", "no-cache"},
        {"Connection", "close"},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
}

static enum MHD_Result respond(Http *http, const HttpRequest *request, HttpAnswer answer)
{
    struct MHD_Response *response = NULL;
    if (answer.status == MHD_HTTP_SWITCHING_PROTOCOLS) {
        response = MHD_create_response_for_upgrade(on_upgrade, http);
    } else if (answer.status == MHD_HTTP_OK &&
               !(response = net_site_respond(http->net->site, request->path))) {
        answer = (HttpAnswer){MHD_HTTP_NOT_FOUND, .text = "There is nothing here.\n"};
    }
    if (answer.text)
        response = MHD_create_response_from_buffer(strlen(answer.text), (void *)answer.text,
                                                   MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    if (answer.text)
        MHD_add_response_header(response, "Content-Type", "text/plain; charset=utf-8");
    if (answer.status == MHD_HTTP_SWITCHING_PROTOCOLS) {
        MHD_add_response_header(response, "Upgrade", "websocket");
        MHD_add_response_header(response, "Sec-WebSocket-Accept", answer.accept);
    } else {
        add_guards(response);
    }
    if (answer.header)
        MHD_add_response_header(response, answer.header, answer.value);
    enum MHD_Result queued = MHD_queue_response(request->connection, answer.status, response);
    MHD_destroy_response(response);
    return queued;
}

/* The first call comes after the headers, and the last after the body. An answer to the first ends
 * the connection, so an upgrade waits for the last. */
static enum MHD_Result
on_request(void *context, struct MHD_Connection *connection, const char *path, const char *method,
           const char *version, const char *body,
           size_t *body_length, // NOLINT(readability-non-const-parameter): the library's type
           void **state)
{
    (void)body;
    Http *http = context;
    const Settings *settings = http->net->settings;
    HttpRequest asked = {connection, method, path, .version = version};
    pthread_mutex_lock(&http->lock);
    Request *request = map_get_id(&http->lent, (uint64_t)twin_of(connection));
    if (request) {
        asked.on_loopback = request->on_loopback;
        asked.proxied = request->arrival.proxied;
        request->client =
            net_handshake_client(&asked, request->arrival.address, &settings->net.proxies);
    }
    pthread_mutex_unlock(&http->lock);
    if (*body_length || !request)
        return MHD_NO;
    HttpAnswer answer = net_handshake_answer(&asked, settings->net.origins);
    if (answer.status != MHD_HTTP_SWITCHING_PROTOCOLS || *state)
        return respond(http, &asked, answer);
    *state = http;
    return MHD_YES;
}

static void abandon(Http *http, Request *request)
{
    if (!request->waiting.next)
        return;
    list_leave(&request->waiting);
    net_transport_cut(request->arrival.fd);
    net_arrival_close(http->net, request->arrival);
}

static void discard(Http *http, Request *request)
{
    abandon(http, request);
    buf_free(&request->early);
    free(request);
}

static void take_returned(void *context, int fd)
{
    Http *http = context;
    char wakes[256];
    (void)!read(fd, wakes, sizeof wakes);
    pthread_mutex_lock(&http->lock);
    Requests returned = http->returned;
    http->returned = (Requests){0};
    pthread_mutex_unlock(&http->lock);
    array_each (each, &returned) {
        Request *request = *each;
        if (request->upgraded && request->waiting.next) {
            list_leave(&request->waiting);
            request->arrival.address = request->client;
            net_arrival_open(http->net, request->arrival, &request->early);
        }
        discard(http, request);
    }
    array_free(&returned);
}

Request *net_http_lend(Http *http, Arrival arrival, int twin)
{
    struct sockaddr_storage place = {0};
    socklen_t length = sizeof place;
    int port;
    Request *request = mem_new(sizeof *request);
    *request = (Request){.arrival = arrival, .twin = twin};
    request->on_loopback = getsockname(arrival.fd, (struct sockaddr *)&place, &length) != 0 ||
                           address_is_loopback(address_from_socket(&place, &port));
    replace_lent(http, twin, request);
    length = address_to_socket(arrival.address, 0, &place);
    /* If this fails, the request runs out of time. */
    MHD_add_connection(http->daemon, twin, (struct sockaddr *)&place, length);
    return request;
}

bool net_http_reclaim(Http *http, Request *request, Arrival *arrival)
{
    pthread_mutex_lock(&http->lock);
    if (map_get_id(&http->lent, (uint64_t)request->twin) == request)
        map_remove_id(&http->lent, (uint64_t)request->twin);
    pthread_mutex_unlock(&http->lock);
    bool upgraded = request->upgraded;
    if (upgraded)
        arrival->address = request->client;
    buf_free(&request->early);
    free(request);
    return upgraded;
}

void net_http_take(Http *http, Arrival arrival)
{
    int twin = fcntl(arrival.fd, F_DUPFD_CLOEXEC, 0);
    if (twin < 0 || net_is_reserved(twin)) {
        if (twin >= 0)
            close(twin);
        net_arrival_close(http->net, arrival);
        return;
    }
    Request *request = net_http_lend(http, arrival, twin);
    request->deadline = net_request_deadline(http->net);
    list_join(&http->waiting, &request->waiting);
}

Millis net_http_deadline(const Http *http)
{
    return list_is_empty(&http->waiting) ? 0 : ((const Request *)http->waiting.next)->deadline;
}

void net_http_expire(Http *http)
{
    while (net_http_deadline(http) && net_http_deadline(http) <= http->net->now)
        abandon(http, (Request *)http->waiting.next);
}

/* poll(), because select() stops at descriptor 1023, and the library's epoll is edge-triggered and
 * can miss a client's leaving. Admission and the descriptor reserve are the limit on connections.
 */
static struct MHD_Daemon *start_daemon(Http *http)
{
    /* The thread inherits this mask, so signals go to the loop. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_NO_LISTEN_SOCKET | MHD_USE_ITC | MHD_ALLOW_UPGRADE,
        0, NULL, NULL, on_request, http, MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX, MHD_OPTION_END);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return daemon;
}

Http *net_http_new(Net *net, Buf *error)
{
    Http *http = mem_new(sizeof *http);
    if (pipe2(http->wake, O_NONBLOCK | O_CLOEXEC) < 0) {
        buf_format(error, "cannot make a pipe: %s", strerror(errno));
        free(http);
        return NULL;
    }
    http->net = net;
    list_init(&http->waiting);
    pthread_mutex_init(&http->lock, NULL);
    http->daemon = start_daemon(http);
    if (!http->daemon) {
        buf_format(error, "cannot start the web server: %s", strerror(errno));
        net_http_free(http);
        return NULL;
    }
    net_watch(net, http->wake[0], take_returned, http);
    return http;
}

void net_http_free(Http *http)
{
    if (!http)
        return;
    if (http->daemon)
        MHD_stop_daemon(http->daemon);
    array_each (request, &http->returned)
        discard(http, *request);
    map_each (entry, &http->lent)
        discard(http, entry->value);
    array_free(&http->returned);
    map_free(&http->lent);
    net_unwatch(http->net, http->wake[0]);
    close(http->wake[0]);
    close(http->wake[1]);
    pthread_mutex_destroy(&http->lock);
    free(http);
}
