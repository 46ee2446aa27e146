/* Waits on the players' sockets and a few other descriptors at once. */
#ifndef LOAM_NET_POLLER_H
#define LOAM_NET_POLLER_H

#include "loam/base/buf.h"

#include <poll.h>

typedef struct Poller Poller;

enum {
    SOCKET_READABLE = 1,
    SOCKET_WRITABLE = 2,
    SOCKET_ENDED = 4, /* The peer will send no more. Not every system reports it. */
    SOCKET_BROKEN = 8 /* Reported without being asked for. */
};

enum { MOST_EVENTS = 256 };

/* It must not move while it is in a poller. */
typedef struct {
    int fd;
    unsigned wanted;
    size_t slot;
} Socket;

typedef struct {
    Socket *socket;
    unsigned happened;
} SocketEvent;

typedef ARRAY(struct pollfd) PollSet;

/* Raises the process's limit on descriptors. */
Poller *net_poller_new(Buf *error);
void net_poller_free(Poller *poller);
/* On failure errno says why. */
bool net_poller_add(Poller *poller, Socket *socket);
/* Call it after changing `wanted`. */
void net_poller_update(Poller *poller, Socket *socket);
void net_poller_remove(Poller *poller, Socket *socket);
/* Waits for at most `micros`. Fills in the `revents` of the others, and returns how many events the
 * sockets have. Those beyond MOST_EVENTS come first the next time. */
size_t net_poller_wait(Poller *poller, PollSet *others, int64_t micros,
                       SocketEvent events[MOST_EVENTS]);

#endif
