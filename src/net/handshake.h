/* Decides what an HTTP request gets. It runs on libmicrohttpd's thread, and knows no Net. */
#ifndef NET_HANDSHAKE_H
#define NET_HANDSHAKE_H

#include "loam/base/address.h"

#include <microhttpd.h>

enum { ACCEPT_SIZE = 29 };

typedef struct {
    unsigned status;
    const char *text;           /* The body. With 200 it is NULL, and the site has it. */
    const char *header, *value; /* One more header, or NULL. */
    char accept[ACCEPT_SIZE];   /* Sec-WebSocket-Accept, for 101. */
} HttpAnswer;

typedef struct {
    struct MHD_Connection *connection;
    const char *method, *path, *version;
    bool on_loopback; /* The address that it came to. */
    bool proxied;     /* It came from one of net.proxies. */
} HttpRequest;

/* `origins` is the setting net.origins. */
HttpAnswer net_handshake_answer(const HttpRequest *request, const char *origins);
/* Whom a proxy speaks for; or the peer, if it is none or does not say. */
Address net_handshake_client(const HttpRequest *request, Address peer,
                             const AddressRanges *proxies);

#endif
