/* On Linux the sockets sit behind one epoll descriptor in the poll() set, since poll() costs time
 * for every idle socket. Elsewhere, and with LOAM_PLAIN_POLL, they sit in the set itself. */
#include "loam/net/poller.h"

#include <sys/resource.h>

#if defined(__linux__) && !defined(LOAM_PLAIN_POLL)

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { IN = EPOLLIN, OUT = EPOLLOUT, ENDED = EPOLLRDHUP, BROKEN = EPOLLERR | EPOLLHUP };

#else

#ifndef POLLRDHUP
#define POLLRDHUP 0
#endif

enum { IN = POLLIN, OUT = POLLOUT, ENDED = POLLRDHUP, BROKEN = POLLERR | POLLHUP | POLLNVAL };

#endif

/* Where the system refuses, the old limit stands, and the server is full sooner. */
static void raise_descriptor_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static int wait_for(PollSet *set, int64_t micros)
{
    struct timespec timeout = {micros / 1000000, micros % 1000000 * 1000};
    return ppoll(set->items, set->count, &timeout, NULL);
}

static unsigned to_system(unsigned wanted)
{
    return (wanted & SOCKET_READABLE ? IN : 0U) | (wanted & SOCKET_WRITABLE ? OUT : 0U) |
           (wanted & SOCKET_ENDED ? ENDED : 0U);
}

static unsigned from_system(unsigned events)
{
    return (events & IN ? SOCKET_READABLE : 0U) | (events & OUT ? SOCKET_WRITABLE : 0U) |
           (events & ENDED ? SOCKET_ENDED : 0U) | (events & BROKEN ? SOCKET_BROKEN : 0U);
}

#if defined(__linux__) && !defined(LOAM_PLAIN_POLL)

struct Poller {
    int epoll;
};

Poller *net_poller_new(Buf *error)
{
    raise_descriptor_limit();
    int epoll = epoll_create1(EPOLL_CLOEXEC);
    if (epoll < 0) {
        buf_format(error, "cannot make an epoll descriptor: %s", strerror(errno));
        return NULL;
    }
    Poller *poller = mem_new(sizeof *poller);
    poller->epoll = epoll;
    return poller;
}

void net_poller_free(Poller *poller)
{
    close(poller->epoll);
    free(poller);
}

static bool control(Poller *poller, int operation, Socket *socket)
{
    struct epoll_event event = {.events = to_system(socket->wanted), .data.ptr = socket};
    return epoll_ctl(poller->epoll, operation, socket->fd, &event) == 0;
}

bool net_poller_add(Poller *poller, Socket *socket)
{
    return control(poller, EPOLL_CTL_ADD, socket);
}

void net_poller_update(Poller *poller, Socket *socket)
{
    control(poller, EPOLL_CTL_MOD, socket);
}

void net_poller_remove(Poller *poller, Socket *socket)
{
    control(poller, EPOLL_CTL_DEL, socket);
}

size_t net_poller_wait(Poller *poller, PollSet *others, int64_t micros,
                       SocketEvent events[MOST_EVENTS])
{
    array_push(others, (struct pollfd){.fd = poller->epoll, .events = POLLIN});
    wait_for(others, micros);
    if (!others->items[--others->count].revents)
        return 0;
    struct epoll_event ready[MOST_EVENTS];
    size_t count = (size_t)max_int(0, epoll_wait(poller->epoll, ready, MOST_EVENTS, 0));
    for (size_t i = 0; i < count; i++)
        events[i] = (SocketEvent){ready[i].data.ptr, from_system(ready[i].events)};
    return count;
}

#else

struct Poller {
    PollSet set;
    ARRAY(Socket *) sockets; /* In the order of the set. */
    size_t next;             /* Where the search for events goes on. */
};

Poller *net_poller_new(Buf *error)
{
    (void)error;
    raise_descriptor_limit();
    return mem_new(sizeof(Poller));
}

void net_poller_free(Poller *poller)
{
    array_free(&poller->set);
    array_free(&poller->sockets);
    free(poller);
}

bool net_poller_add(Poller *poller, Socket *socket)
{
    socket->slot = poller->sockets.count;
    array_push(&poller->sockets, socket);
    array_push(&poller->set, (struct pollfd){.fd = socket->fd});
    net_poller_update(poller, socket);
    return true;
}

void net_poller_update(Poller *poller, Socket *socket)
{
    poller->set.items[socket->slot].events = (short)to_system(socket->wanted);
}

void net_poller_remove(Poller *poller, Socket *socket)
{
    Socket *last = poller->sockets.items[--poller->sockets.count];
    poller->set.items[socket->slot] = poller->set.items[--poller->set.count];
    poller->sockets.items[socket->slot] = last;
    last->slot = socket->slot;
}

size_t net_poller_wait(Poller *poller, PollSet *others, int64_t micros,
                       SocketEvent events[MOST_EVENTS])
{
    size_t sockets = poller->sockets.count, count = 0;
    array_each (other, others)
        array_push(&poller->set, *other);
    int ready = wait_for(&poller->set, micros);
    poller->set.count = sockets;
    if (ready <= 0)
        return 0;
    for (size_t i = 0; i < others->count; i++)
        others->items[i] = poller->set.items[sockets + i];
    for (size_t seen = 0; seen < sockets && count < MOST_EVENTS; seen++) {
        size_t slot = poller->next++ % sockets;
        unsigned happened = from_system((unsigned short)poller->set.items[slot].revents);
        if (happened)
            events[count++] = (SocketEvent){poller->sockets.items[slot], happened};
    }
    return count;
}

#endif
