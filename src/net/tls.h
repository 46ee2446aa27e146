/* TLS as a filter between bytes from the wire and bytes for it. It touches no socket, so nothing is
 * ever left half written, or read and not yet seen. One thread at a time may use a Tls. */
#ifndef NET_TLS_H
#define NET_TLS_H

#include "loam/base/buf.h"

typedef struct Certificate Certificate;
typedef struct Tls Tls;

/* Reads a chain and its key, in PEM. */
Certificate *net_certificate_new(const char *chain, const char *key, Buf *error);
/* It lasts for as long as any Tls has it. Accepts NULL. */
void net_certificate_release(Certificate *certificate);

/* NULL if the library cannot start one. */
Tls *net_tls_new(Certificate *certificate);
/* Accepts NULL. */
void net_tls_free(Tls *tls);

typedef enum { TLS_SHAKING, TLS_OPEN, TLS_ENDED, TLS_BROKEN } TlsState;

/* Appends what the bytes say to `plain`, and the protocol's own answers to `wire`. */
TlsState net_tls_take(Tls *tls, const char *bytes, size_t length, Buf *plain, Buf *wire);
void net_tls_give(Tls *tls, const char *bytes, size_t length, Buf *wire);
/* Appends the notice that nothing more will be written, once. */
void net_tls_end(Tls *tls, Buf *wire);
/* Whether the client asked for HTTP in its handshake, as every browser does. */
bool net_tls_wants_http(const Tls *tls);

#endif
