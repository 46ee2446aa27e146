/* HTTP requests, which libmicrohttpd answers on a thread of its own.
 *
 * The loop accepts each socket, as it does for telnet, and lends the library a twin: a second
 * descriptor of it. Only the library closes the twin, and it is told to as soon as an upgrade is
 * done. So it holds nothing for an open WebSocket, and can be stopped at any time. */
#include "handshake.h"
#include "internal.h"
#include "transport.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

/* In all. The library's own timeout would start again with each byte. */
enum { REQUEST_TIME = 10 * SECOND };

typedef struct {
    Link waiting; /* First, so that a link is its request. In no list once it is settled. */
    Arrival arrival;
    Millis deadline;
    /* The library's thread sets these. */
    bool upgraded;
    Buf early;
} Request;

typedef ARRAY(Request *) Requests;

struct Http {
    Net *net;
    struct MHD_Daemon *daemon;
    char *origins;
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
    request->upgraded = true;
    buf_add_bytes(&request->early, early, length);
    pthread_mutex_unlock(&http->lock);
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

/* The end is told while the twin is still open, so its number is not yet another's. */
static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode code)
{
    (void)state;
    Http *http = context;
    if (code != MHD_CONNECTION_NOTIFY_CLOSED)
        return;
    pthread_mutex_lock(&http->lock);
    array_push(&http->returned, map_remove_id(&http->lent, (uint64_t)twin_of(connection)));
    pthread_mutex_unlock(&http->lock);
    /* Only a full pipe refuses this, and a full pipe is readable already. */
    (void)!write(http->wake[1], "", 1);
}

static enum MHD_Result respond(Http *http, struct MHD_Connection *connection,
                               const HttpAnswer *answer)
{
    struct MHD_Response *response =
        answer->text ? MHD_create_response_from_buffer(strlen(answer->text), (void *)answer->text,
                                                       MHD_RESPMEM_PERSISTENT)
                     : MHD_create_response_for_upgrade(on_upgrade, http);
    if (!response)
        return MHD_NO;
    if (answer->text) {
        MHD_add_response_header(response, "Content-Type", "text/plain; charset=utf-8");
        MHD_add_response_header(response, "Connection", "close");
    } else {
        MHD_add_response_header(response, "Upgrade", "websocket");
        MHD_add_response_header(response, "Sec-WebSocket-Accept", answer->accept);
    }
    if (answer->header)
        MHD_add_response_header(response, answer->header, answer->value);
    enum MHD_Result queued = MHD_queue_response(connection, answer->status, response);
    MHD_destroy_response(response);
    return queued;
}

static bool came_to_loopback(struct MHD_Connection *connection)
{
    struct sockaddr_storage place = {0};
    socklen_t length = sizeof place;
    int port;
    return getsockname(twin_of(connection), (struct sockaddr *)&place, &length) != 0 ||
           address_is_loopback(address_from_socket(&place, &port));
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
    if (*body_length)
        return MHD_NO;
    HttpRequest request = {connection, method, path, version, came_to_loopback(connection)};
    HttpAnswer answer = net_handshake_answer(&request, http->origins);
    if (answer.text || *state)
        return respond(http, connection, &answer);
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

/* Accepts NULL. */
static void discard(Http *http, Request *request)
{
    if (!request)
        return;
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
            net_arrival_open(http->net, request->arrival, &request->early);
        }
        discard(http, request);
    }
    array_free(&returned);
}

/* Puts a request, or none, in the place of a twin's. The library closes a twin without a word if
 * it cannot take it on, and that leaves a request there. */
static void lend(Http *http, int twin, Request *request)
{
    pthread_mutex_lock(&http->lock);
    Request *left = map_remove_id(&http->lent, (uint64_t)twin);
    if (request)
        map_put_id(&http->lent, (uint64_t)twin, request);
    pthread_mutex_unlock(&http->lock);
    discard(http, left);
}

void net_http_take(Http *http, Arrival arrival, int twin)
{
    const Net *net = http->net;
    Request *request = mem_new(sizeof *request);
    request->arrival = arrival;
    request->deadline = net->now + min_int(REQUEST_TIME, net->settings->limits.login_time);
    list_join(&http->waiting, &request->waiting);
    lend(http, twin, request);
    struct sockaddr_storage peer;
    socklen_t length = address_to_socket(arrival.address, 0, &peer);
    if (MHD_add_connection(http->daemon, twin, (struct sockaddr *)&peer, length) != MHD_YES)
        lend(http, twin, NULL);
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
    http->origins = mem_copy_text(net->settings->net.origins);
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
    free(http->origins);
    free(http);
}
