#include "transport.h"

#include "loam/base/mem.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

enum { DRAIN_SIZE = 16384, MOST_DRAINS = 16 };

static const struct {
    int level, name, value;
} socket_options[] = {
    {IPPROTO_TCP, TCP_NODELAY, 1},
    /* Left alone, the kernel holds megabytes for each client that does not read. */
    {SOL_SOCKET, SO_SNDBUF, 64 * 1024},
    {SOL_SOCKET, SO_KEEPALIVE, 1},
#ifdef TCP_KEEPIDLE
    {IPPROTO_TCP, TCP_KEEPIDLE, 120},
    {IPPROTO_TCP, TCP_KEEPINTVL, 30},
    {IPPROTO_TCP, TCP_KEEPCNT, 4},
#endif
};

void net_transport_prepare(int fd)
{
    for (size_t i = 0; i < COUNT_OF(socket_options); i++)
        setsockopt(fd, socket_options[i].level, socket_options[i].name, &socket_options[i].value,
                   sizeof socket_options[i].value);
}

static ssize_t outcome(ssize_t moved)
{
    if (moved >= 0)
        return moved;
    return errno == EAGAIN || errno == EINTR ? 0 : TRANSPORT_BROKEN;
}

ssize_t net_transport_read(int fd, char *bytes, size_t size)
{
    ssize_t got = recv(fd, bytes, size, 0);
    return got == 0 ? TRANSPORT_ENDED : outcome(got);
}

ssize_t net_transport_write(int fd, const char *bytes, size_t length)
{
    return outcome(send(fd, bytes, length, MSG_NOSIGNAL));
}

void net_transport_end(int fd)
{
    shutdown(fd, SHUT_WR);
}

void net_transport_cut(int fd)
{
    shutdown(fd, SHUT_RDWR);
}

/* Closing on unread input sends a reset, which can cost the peer our last output. */
void net_transport_close(int fd)
{
    char unread[DRAIN_SIZE];
    for (int i = 0; i < MOST_DRAINS && net_transport_read(fd, unread, sizeof unread) > 0; i++)
        continue;
    close(fd);
}
