/* Where TLS sockets wait, on a thread of their own, until they are fit for the loop: a handshake
 * takes a millisecond of arithmetic, or never ends.
 *
 * One that speaks HTTP stays until its request is answered. libmicrohttpd gets the request's head
 * through a socket pair, and its answer is encrypted on the way back. */
#include "internal.h"
#include "transport.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"
#include "loam/base/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HANDSHAKE_RECORD = 22, LONGEST_HEAD = 32768, CHUNK = 16384 };

typedef struct {
    Arrival arrival;
    enum { SNIFFING, SHAKING, ASKING, ANSWERING, SENDING, DONE } stage;
    bool passes; /* Once it is done: it goes on to the loop, or else is closed. */
    Millis deadline;
    Buf plain;
    Queue wire;
    int inner; /* While it is ANSWERING: our end of the pair. */
    Request *request;
} Guest;

typedef ARRAY(Guest *) Guests;

struct Porch {
    Net *net;
    Mailbox *mailbox;
    Worker *worker;
    Job job;
    int bell[2];          /* Wakes the thread. */
    int leave[2];         /* Wakes the loop. */
    pthread_mutex_t lock; /* Guards the three below. */
    Guests coming, going;
    bool closing;
    /* The thread's own. */
    Guests guests;
    Certificate *certificate;
    uint64_t files; /* Changes whenever the certificate's files do. */
};

static uint64_t mark_of(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    const int64_t parts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec};
    return hash_bytes(parts, sizeof parts);
}

/* A renewal is taken up by the next handshake. One that is broken, or half done, changes nothing.
 */
static bool read_certificate(Porch *porch, Buf *error)
{
    const Settings *settings = porch->net->settings;
    uint64_t files = mark_of(settings->tls.certificate) + 3 * mark_of(settings->tls.key);
    if (porch->certificate && files == porch->files)
        return true;
    porch->files = files;
    Certificate *read = net_certificate_new(settings->tls.certificate, settings->tls.key, error);
    if (!read)
        return false;
    if (porch->certificate)
        log_info("%s is taken up", settings->tls.certificate);
    net_certificate_release(porch->certificate);
    porch->certificate = read;
    return true;
}

static void finish(Guest *guest, bool passes)
{
    guest->passes = passes;
    guest->stage = SENDING;
}

static void sniff(Porch *porch, Guest *guest)
{
    char first = 0;
    if (recv(guest->arrival.fd, &first, 1, MSG_PEEK) != 1 || first != HANDSHAKE_RECORD) {
        finish(guest, guest->arrival.web && first);
        return;
    }
    Buf error = {0};
    if (!read_certificate(porch, &error))
        log_error("%s The one before stays in use", error.data);
    buf_free(&error);
    guest->stage = SHAKING;
    if (!(guest->arrival.tls = net_tls_new(porch->certificate)))
        finish(guest, false);
}

static void ask(Porch *porch, Guest *guest)
{
    const char *end = memmem(buf_text(&guest->plain), guest->plain.length, "\r\n\r\n", 4);
    size_t length = end ? (size_t)(end + 4 - guest->plain.data) : guest->plain.length;
    int pair[2];
    if (length > LONGEST_HEAD ||
        (end && socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) < 0)) {
        finish(guest, false);
    } else if (end && net_is_reserved(pair[1])) {
        close(pair[0]);
        close(pair[1]);
        finish(guest, false);
    } else if (end) {
        net_transport_write(pair[0], guest->plain.data, length);
        buf_drop_front(&guest->plain, length);
        guest->inner = pair[0];
        guest->request = net_http_lend(porch->net->http, guest->arrival, pair[1]);
        guest->stage = ANSWERING;
    }
}

static void hear(Porch *porch, Guest *guest)
{
    char bytes[CHUNK];
    Arrival *arrival = &guest->arrival;
    ssize_t got = net_transport_read(arrival->fd, bytes, sizeof bytes);
    TlsState state =
        got < 0 ? TLS_BROKEN
                : net_tls_take(arrival->tls, bytes, (size_t)got, &guest->plain, &guest->wire.buf);
    if (state == TLS_SHAKING)
        return;
    if (state != TLS_BROKEN && porch->net->http)
        arrival->web |= net_tls_wants_http(arrival->tls);
    if (state == TLS_BROKEN || !arrival->web) {
        finish(guest, state != TLS_BROKEN);
        return;
    }
    guest->stage = ASKING;
    ask(porch, guest);
}

static void end_answer(Porch *porch, Guest *guest)
{
    finish(guest, net_http_reclaim(porch->net->http, guest->request, &guest->arrival));
    close(guest->inner);
    if (!guest->passes)
        net_tls_end(guest->arrival.tls, &guest->wire.buf);
}

static void relay(Porch *porch, Guest *guest)
{
    char bytes[CHUNK];
    ssize_t got = net_transport_read(guest->inner, bytes, sizeof bytes);
    if (got < 0)
        end_answer(porch, guest);
    else
        net_tls_give(guest->arrival.tls, bytes, (size_t)got, &guest->wire.buf);
}

static void give_up(Porch *porch, Guest *guest)
{
    if (guest->stage == ANSWERING)
        end_answer(porch, guest);
    guest->passes = false;
    guest->stage = DONE;
}

/* It reads only when all that it had to write has left. */
static struct pollfd awaited(const Guest *guest)
{
    if (queue_length(&guest->wire))
        return (struct pollfd){guest->arrival.fd, POLLOUT, 0};
    return (struct pollfd){guest->stage == ANSWERING ? guest->inner : guest->arrival.fd, POLLIN, 0};
}

static void attend(Porch *porch, Guest *guest)
{
    Queue *wire = &guest->wire;
    if (!queue_length(wire))
        (guest->stage == SNIFFING ? sniff : guest->stage == ANSWERING ? relay : hear)(porch, guest);
    ssize_t sent = queue_length(wire) ? net_transport_write(guest->arrival.fd, queue_front(wire),
                                                            queue_length(wire))
                                      : 0;
    if (sent < 0)
        give_up(porch, guest);
    else
        queue_drop(wire, (size_t)sent);
    if (guest->stage == SENDING && !queue_length(wire))
        guest->stage = DONE;
}

/* Hands those who are done to the loop, and takes in the new. False once the porch is closing. */
static bool exchange(Porch *porch)
{
    char rings[256];
    (void)!read(porch->bell[0], rings, sizeof rings);
    pthread_mutex_lock(&porch->lock);
    array_each (guest, &porch->coming)
        array_push(&porch->guests, *guest);
    porch->coming.count = 0;
    size_t kept = 0;
    Millis now = clock_millis();
    array_each (guest, &porch->guests) {
        if ((*guest)->stage != DONE && (porch->closing || now >= (*guest)->deadline))
            give_up(porch, *guest);
        if ((*guest)->stage == DONE)
            array_push(&porch->going, *guest);
        else
            porch->guests.items[kept++] = *guest;
    }
    if (kept < porch->guests.count)
        (void)!write(porch->leave[1], "", 1);
    porch->guests.count = kept;
    bool open = !porch->closing;
    pthread_mutex_unlock(&porch->lock);
    return open;
}

static void keep_porch(Job *job)
{
    Porch *porch = (Porch *)(void *)((char *)job - offsetof(Porch, job));
    ARRAY(struct pollfd) polled = {0};
    while (exchange(porch)) {
        polled.count = 0;
        array_each (guest, &porch->guests)
            array_push(&polled, awaited(*guest));
        array_push(&polled, (struct pollfd){porch->bell[0], POLLIN, 0});
        /* They are in the order of their deadlines. */
        poll(polled.items, polled.count,
             porch->guests.count
                 ? (int)max_int(0, porch->guests.items[0]->deadline - clock_millis())
                 : -1);
        for (size_t i = 0; i < porch->guests.count; i++)
            if (polled.items[i].revents)
                attend(porch, porch->guests.items[i]);
    }
    array_free(&polled);
}

static void nothing_more(Job *job)
{
    (void)job;
}

static void see_off(void *context, int fd)
{
    Porch *porch = context;
    char rings[256];
    (void)!read(fd, rings, sizeof rings);
    pthread_mutex_lock(&porch->lock);
    Guests going = porch->going;
    porch->going = (Guests){0};
    pthread_mutex_unlock(&porch->lock);
    array_each (each, &going) {
        Guest *guest = *each;
        if (!guest->passes || porch->closing)
            net_arrival_close(porch->net, guest->arrival);
        else if (guest->arrival.tls)
            net_arrival_open(porch->net, guest->arrival, &guest->plain);
        else
            net_http_take(porch->net->http, guest->arrival);
        buf_free(&guest->plain);
        buf_free(&guest->wire.buf);
        free(guest);
    }
    array_free(&going);
}

void net_porch_take(Porch *porch, Arrival arrival)
{
    Guest *guest = mem_new(sizeof *guest);
    *guest = (Guest){arrival, .deadline = net_request_deadline(porch->net)};
    net_transport_prepare(arrival.fd);
    pthread_mutex_lock(&porch->lock);
    array_push(&porch->coming, guest);
    pthread_mutex_unlock(&porch->lock);
    (void)!write(porch->bell[1], "", 1);
}

Porch *net_porch_new(Net *net, Buf *error)
{
    Porch *porch = mem_new(sizeof *porch);
    *porch =
        (Porch){net, .job = {keep_porch, nothing_more, NULL}, .bell = {-1, -1}, .leave = {-1, -1}};
    pthread_mutex_init(&porch->lock, NULL);
    if (!read_certificate(porch, error) ||
        !((pipe2(porch->bell, O_NONBLOCK | O_CLOEXEC) == 0 &&
           pipe2(porch->leave, O_NONBLOCK | O_CLOEXEC) == 0) ||
          buf_fail(error, "cannot make a pipe: %s", strerror(errno))) ||
        !(porch->mailbox = mailbox_new(error)) ||
        !(porch->worker = worker_new(porch->mailbox, WORKER_PROMPT, error))) {
        net_porch_free(porch);
        return NULL;
    }
    net_watch(net, porch->leave[0], see_off, porch);
    worker_submit(porch->worker, &porch->job);
    return porch;
}

void net_porch_free(Porch *porch)
{
    if (!porch)
        return;
    pthread_mutex_lock(&porch->lock);
    porch->closing = true;
    pthread_mutex_unlock(&porch->lock);
    (void)!write(porch->bell[1], "", 1);
    worker_free(porch->worker);
    mailbox_free(porch->mailbox);
    see_off(porch, porch->leave[0]);
    net_unwatch(porch->net, porch->leave[0]);
    for (int end = 0; end < 2; end++) {
        close(porch->bell[end]);
        close(porch->leave[end]);
    }
    pthread_mutex_destroy(&porch->lock);
    net_certificate_release(porch->certificate);
    array_free(&porch->coming);
    array_free(&porch->guests);
    free(porch);
}
