/* The loop. */
#include "internal.h"

#include "loam/base/clock.h"

enum { TURNS_IN_A_DISPATCH = MOST_EVENTS, FLUSH_SLICE = 64, PARTING_TIME = SECOND };

Net *net_new(const Settings *settings, const NetHandlers *handlers, void *context, Buf *error)
{
    Charsets *charsets = net_charsets_new(error);
    if (!charsets)
        return NULL;
    Poller *poller = net_poller_new(error);
    if (!poller) {
        net_charsets_free(charsets);
        return NULL;
    }
    Net *net = mem_new(sizeof *net);
    *net = (Net){.settings = settings,
                 .handlers = handlers,
                 .context = context,
                 .poller = poller,
                 .charsets = charsets,
                 .site = net_site_new(),
                 .now = clock_millis()};
    list_init(&net->all);
    list_init(&net->turns);
    list_init(&net->answered);
    list_init(&net->waiting);
    list_init(&net->endings);
    if (!*settings->tls.certificate || (net->porch = net_porch_new(net, error)))
        return net;
    net_free(net);
    return NULL;
}

void net_serve_file(Net *net, const char *path, const char *file)
{
    net_site_add(net->site, path, file, NULL, 0);
}

void net_serve_bytes(Net *net, const char *path, const void *bytes, size_t length)
{
    net_site_add(net->site, path, NULL, bytes, length);
}

/* The visit must not free the connection. */
static void visit_all(Net *net, void (*visit)(Conn *conn))
{
    for (Link *link = net->all.next; link != &net->all; link = link->next)
        visit(CONN_OF(link, all));
}

static bool any_draining(const Net *net)
{
    for (Link *link = net->all.next; link != &net->all; link = link->next)
        if (CONN_OF(link, all)->stage == CONN_DRAINING)
            return true;
    return false;
}

static void say_going_away(Conn *conn)
{
    net_conn_close(conn, WSLAY_CODE_GOING_AWAY, "");
}

static void part(Net *net)
{
    net->now = clock_millis();
    Millis deadline = net->now + PARTING_TIME;
    visit_all(net, say_going_away);
    for (;;) {
        while (!list_is_empty(&net->answered) || !list_is_empty(&net->waiting))
            net_flush(net);
        if (!any_draining(net) || net->now >= deadline)
            return;
        /* No dispatch follows, and these would keep net_wait from sleeping. */
        while (!list_is_empty(&net->endings))
            list_pop(&net->endings);
        net_wait(net, deadline - net->now);
    }
}

void net_free(Net *net)
{
    if (!net)
        return;
    net_listeners_close(net);
    net_porch_free(net->porch);
    net_http_free(net->http);
    net_site_free(net->site);
    net->http = NULL;
    array_free(&net->watches);
    if (!net->frozen)
        part(net);
    while (!list_is_empty(&net->all))
        net_conn_free(CONN_OF(list_pop(&net->all), all));
    array_each (buf, &net->spare)
        buf_free(buf);
    array_free(&net->spare);
    array_free(&net->polled);
    array_free(&net->alarms);
    buf_free(&net->notice);
    buf_free(&net->scratch);
    buf_free(&net->to_encrypt);
    buf_free(&net->message);
    buf_free(&net->frame);
    net_framer_free(net->framer);
    net_admission_free(&net->admission);
    net_charsets_free(net->charsets);
    net_poller_free(net->poller);
    free(net);
}

static Watch *find_watch(Net *net, int fd)
{
    array_each (watch, &net->watches)
        if (watch->fd == fd)
            return watch;
    return NULL;
}

void net_watch(Net *net, int fd, void (*ready)(void *context, int fd), void *context)
{
    net_unwatch(net, fd);
    array_push(&net->watches, (Watch){fd, ready, context, ++net->watch_serial});
}

void net_unwatch(Net *net, int fd)
{
    Watch *watch = find_watch(net, fd);
    if (watch)
        *watch = net->watches.items[--net->watches.count];
}

static Millis sleep_time(const Net *net, Millis timeout)
{
    if ((!net->frozen && !list_is_empty(&net->turns)) || !list_is_empty(&net->answered) ||
        !list_is_empty(&net->waiting) || !list_is_empty(&net->endings))
        return 0;
    const Alarm *first = alarms_first(&net->alarms);
    if (first)
        timeout = min_int(timeout, first->at - net->now);
    if (net->listen_again)
        timeout = min_int(timeout, net->listen_again - net->now);
    if (net->http && net_http_deadline(net->http))
        timeout = min_int(timeout, net_http_deadline(net->http) - net->now);
    return max_int(0, min_int(timeout, DAY));
}

void net_wait(Net *net, Millis timeout)
{
    net->polled.count = 0;
    array_each (watch, &net->watches)
        array_push(&net->polled, (struct pollfd){.fd = watch->fd, .events = POLLIN});
    uint64_t last_polled = net->watch_serial;

    SocketEvent events[MOST_EVENTS];
    size_t count =
        net_poller_wait(net->poller, &net->polled, 1000 * sleep_time(net, timeout), events);
    net->now = clock_millis();
    for (size_t i = 0; i < count; i++)
        net_conn_take_event(CONN_OF(events[i].socket, socket), events[i].happened);
    for (Alarm *due; (due = alarms_first(&net->alarms)) && due->at <= net->now;)
        net_conn_take_alarm(CONN_OF(due, alarm));
    if (net->listen_again && net->listen_again <= net->now)
        net_listeners_wake(net);
    array_each (polled, &net->polled) {
        const Watch *watch = polled->revents ? find_watch(net, polled->fd) : NULL;
        if (watch && watch->serial <= last_polled)
            watch->ready(watch->context, watch->fd);
    }
    if (net->http)
        net_http_expire(net->http);
}

static void give_turn(Net *net, Conn *conn)
{
    net_input_run(conn);
    if (conn->stage == CONN_GONE)
        return;
    list_leave(&conn->flush);
    list_join(&net->answered, &conn->flush);
    list_leave(&conn->turn);
    net_conn_review(conn);
}

static void finish_endings(Net *net)
{
    while (!list_is_empty(&net->endings)) {
        Conn *conn = CONN_OF(list_pop(&net->endings), ending);
        if (conn->announced) {
            conn->announced = false;
            net->stats.open--;
            net->handlers->close(net->context, conn);
        }
        if (conn->stage == CONN_GONE)
            net_conn_free(conn);
    }
}

void net_dispatch(Net *net)
{
    /* Whoever has more to run joins again behind this mark. */
    Link mark = {0};
    list_join(&net->turns, &mark);
    for (int i = 0; i < TURNS_IN_A_DISPATCH && !net->frozen && net->turns.next != &mark; i++)
        give_turn(net, CONN_OF(list_pop(&net->turns), turn));
    list_leave(&mark);
    finish_endings(net);
}

void net_flush(Net *net)
{
    if (!net->frozen)
        net->flush++;
    while (!list_is_empty(&net->answered))
        net_output_flush(CONN_OF(list_pop(&net->answered), flush));
    for (int i = 0; i < FLUSH_SLICE && !list_is_empty(&net->waiting); i++)
        net_output_flush(CONN_OF(list_pop(&net->waiting), flush));
}

static void send_notice(Conn *conn)
{
    if (conn->stage >= CONN_LINGERING)
        return;
    net_send_notice(conn);
    net_output_flush(conn);
}

void net_freeze(Net *net, const char *notice)
{
    net->frozen = true;
    if (!notice)
        return;
    buf_clear(&net->notice);
    buf_format(&net->notice, "\r\n%s\r\n", notice);
    visit_all(net, send_notice);
}

void net_thaw(Net *net)
{
    if (!net->frozen)
        return;
    net->frozen = false;
    buf_clear(&net->notice);
    visit_all(net, net_output_want_flush);
}

NetStats net_stats(const Net *net)
{
    return net->stats;
}
