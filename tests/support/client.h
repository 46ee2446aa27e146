/* A blocking telnet client for tests, on loopback. Whatever waits fails the test after a generous
 * time, and shows what had arrived. Texts that it returns last until the test ends. */
#ifndef TESTS_CLIENT_H
#define TESTS_CLIENT_H

#include "loam/base/buf.h"

/* When zeroed: from and to 127.0.0.1, refusing every option. */
typedef struct {
    const char *host;   /* Such as "::1". */
    const char *source; /* Such as "127.0.0.2". */
    bool silent;        /* Answers no negotiation at all, like a raw socket. */
    bool not_telnet;    /* What arrives goes to `wire` alone. */
    bool tls;           /* It trusts any certificate, and cannot be used with `pump`. */
    const char *alpn;
    bool gmcp, eor, mccp2, mssp;
    bool echo;            /* Agrees to hide its input. */
    int width, height;    /* NAWS, if the width is not 0. */
    const char *names[4]; /* TTYPE, if there is a first. The last is repeated. */
    const char *charset;  /* Accepted, if the server offers it. */
    int receive_buffer;   /* A small one makes a client that does not read fall behind soon. */
    /* Called while the client waits, for a test that runs the server on its own thread. */
    void (*pump)(void *context);
    void *context;
} ClientOptions;

typedef struct {
    char *name, *body;
} GmcpMessage;

typedef struct {
    int fd;
    Buf wire; /* Every byte, as it arrived. */
    Buf raw;  /* The same, inflated. */
    Buf text; /* Without telnet's commands. */
    ARRAY(GmcpMessage) gmcp;
    ARRAY(size_t) prompts; /* Where in `text` each GA or EOR stood. */
    Buf mssp;
    bool hidden;     /* The server's last word on ECHO was WILL. */
    bool compressed; /* An MCCP2 stream has begun and not ended. */
    bool closed;
    bool reset; /* The close was not an orderly one. */

    /* How far the waiting functions have read. Each goes on from where the last one stopped. */
    size_t text_read, raw_read, gmcp_read, prompts_read;

    ClientOptions options;
    Buf unparsed, answers;
    bool answered[2][256];
    size_t names_sent;
    struct z_stream_s *inflater;
    struct gnutls_session_int *tls;
    struct gnutls_certificate_credentials_st *trust;
} Client;

/* `options` may be NULL. */
Client *client_connect(int port, const ClientOptions *options);
/* NULL if nothing listens there. */
Client *client_try_connect(int port, const ClientOptions *options);
/* Closes and frees it. Accepts NULL. */
void client_free(Client *client);

/* These take in what arrives meanwhile only if the socket is full. If the server has closed, they
 * send nothing, and the next wait reports it. */
void client_send(Client *client, const void *bytes, size_t length);
/* A string literal, which may hold NULs. */
#define client_send_literal(client, literal) client_send(client, "" literal, sizeof(literal) - 1)
/* Adds CR LF. */
PRINTF_LIKE(2, 3) void client_line(Client *client, const char *format, ...);
/* `message` is the name, then perhaps a space and a body. */
void client_send_gmcp(Client *client, const char *message);
/* Half-closes: the server sees the end of input, and can still answer. */
void client_end_input(Client *client);

/* Takes in what has arrived, without waiting. Returns whether there was anything. */
bool client_poll(Client *client);

/* Returns the unread text up to the end of `text`. */
const char *client_wait_text(Client *client, const char *text);
/* Returns the unread text up to the next prompt mark that is not before it. */
const char *client_wait_prompt(Client *client);
/* Returns the body of the next message with this name. */
const char *client_wait_gmcp(Client *client, const char *name);
/* Waits for bytes in `raw`. */
void client_wait_raw(Client *client, const void *bytes, size_t length);
#define client_wait_literal(client, literal)                                                       \
    client_wait_raw(client, "" literal, sizeof(literal) - 1)
/* Returns the unread text. */
const char *client_wait_close(Client *client);

/* Like the above, but they return NULL if the connection closes first. */
const char *client_try_text(Client *client, const char *text);
const char *client_try_prompt(Client *client);
/* Waits until `wire` is so long. False if the connection closes first. */
bool client_try_wire(Client *client, size_t length);

/* Sends a line, and returns the unread text up to the next prompt mark. */
PRINTF_LIKE(2, 3) const char *client_command(Client *client, const char *format, ...);

#endif
