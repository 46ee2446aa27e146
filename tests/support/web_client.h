/* A blocking WebSocket client for tests, on loopback. Whatever waits fails the test after a
 * generous time. Texts that it returns last until the test ends, and JSON until web_free. */
#ifndef TESTS_WEB_CLIENT_H
#define TESTS_WEB_CLIENT_H

#include "client.h"

#include <jansson.h>

/* A frame's first byte is an opcode, with WEB_FINAL unless more fragments follow. */
enum { WEB_MORE, WEB_TEXT, WEB_BINARY, WEB_CLOSE = 8, WEB_PING, WEB_PONG, WEB_FINAL = 0x80 };
/* The code of a connection that ended without a close frame. */
enum { WEB_NO_CLOSE_FRAME = 1006 };

typedef struct {
    const char *origin;   /* NULL sends none. */
    const char *host;     /* The Host header. NULL is 127.0.0.1:PORT. */
    const char *request;  /* Sent as it is, in place of the usual upgrade. */
    Buf early;            /* Sent in the same packet as the request. */
    ClientOptions socket; /* Its host, source, receive_buffer, pump and context apply. */
} WebOptions;

typedef struct {
    int status;       /* Of the HTTP answer: 101 for a WebSocket, and 0 if there was none. */
    const char *head; /* The answer's status line and headers. */
    const char *body; /* Of an answer other than 101. */
    int close_code;   /* 0 while it is open. */
    Buf message;      /* The last one read, or the reason in the close frame. */
    int pongs;
    Buf pong; /* The last one's payload. */

    Client *socket;
    size_t read;
    json_t *kept;
} WebClient;

/* Fails the test unless the upgrade is accepted. */
WebClient *web_connect(int port);
/* Waits for the answer, whatever its status. `options` may be NULL. */
WebClient *web_request(int port, const WebOptions *options);
/* Closes the socket with no close frame, and frees it. Accepts NULL. */
void web_free(WebClient *client);

/* Sends a text message, with each ' as ", in the arguments too. */
PRINTF_LIKE(2, 3) void web_send(WebClient *client, const char *format, ...);
/* Sends one masked frame, such as web_send_frame(client, WEB_FINAL | WEB_TEXT, "it's", 4).
 * For any other bytes, use client_send on its `socket`. */
void web_send_frame(WebClient *client, int first_byte, const void *payload, size_t length);
void web_add_frame(Buf *out, int first_byte, const void *payload, size_t length);

/* The next message. These fail the test if the connection closes first. */
const char *web_next_text(WebClient *client);
json_t *web_next(WebClient *client);
/* Skips messages until one has this "type". */
json_t *web_wait(WebClient *client, const char *type);
/* Like the above, but they return NULL if the connection closes first. */
json_t *web_try_next(WebClient *client);
json_t *web_try_wait(WebClient *client, const char *type);
/* Skips messages until the server has closed the socket, and returns the close code. */
int web_wait_close(WebClient *client);

#endif
