/* Carries a connection's bytes over TCP. Nothing here blocks. */
#ifndef NET_TRANSPORT_H
#define NET_TRANSPORT_H

#include <stdbool.h>
#include <sys/types.h>

enum { TRANSPORT_ENDED = -1, TRANSPORT_BROKEN = -2 };

/* Sets up a socket that was just accepted. */
void net_transport_prepare(int fd);
/* Both return how many bytes moved, which may be none, or one of the values above. */
ssize_t net_transport_read(int fd, char *bytes, size_t size);
ssize_t net_transport_write(int fd, const char *bytes, size_t length);
/* Tells the peer that nothing more will be written. */
void net_transport_end(int fd);
/* Ends both directions, for every descriptor of the socket. */
void net_transport_cut(int fd);
void net_transport_close(int fd);

#endif
