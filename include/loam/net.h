/* The poll() loop and its telnet and WebSocket connections. It knows no game.
 *
 * One turn of the loop is net_wait, net_dispatch, then net_flush. Nothing that the server writes
 * to a connection leaves before net_flush, so the server can write its journal in between.
 * Handlers are called only from net_wait (open) and net_dispatch (the others), never from within
 * a conn_ function. */
#ifndef LOAM_NET_H
#define LOAM_NET_H

#include "loam/base/colour.h"
#include "loam/base/json.h"
#include "loam/base/settings.h"

typedef struct Net Net;
typedef struct Conn Conn;

enum { LONGEST_INPUT_LINE = 1000, LONGEST_INPUT_FRAME = 65536 };

/* What the client has said of itself so far. It can change at any time. */
typedef struct {
    int width, height; /* 0 when unknown. */
    ColourDepth colour;
    bool screen_reader;
    bool ascii; /* It cannot show UTF-8. */
    bool gmcp;
    bool tiles;      /* It draws the surroundings itself. */
    char client[32]; /* Clean text; empty when unknown. */
} Terminal;

/* A connection's lines, messages and gmcp_on reach the server in the order they were sent.
 * A WebSocket has only `open` (once its upgrade is done), `frame` and `close`. */
typedef struct {
    void (*open)(void *context, Conn *conn);
    /* Clean UTF-8 text (see text_add_clean), without its ending. It may be empty, and is never
     * longer than LONGEST_INPUT_LINE bytes. */
    void (*line)(void *context, Conn *conn, const char *line);
    /* A line was longer than LONGEST_INPUT_LINE bytes, and none of it was kept. */
    void (*line_too_long)(void *context, Conn *conn);
    /* The client has agreed to GMCP. */
    void (*gmcp_on)(void *context, Conn *conn);
    /* The name is clean text. The body is unchecked bytes, perhaps none, and a NUL follows it. */
    void (*gmcp)(void *context, Conn *conn, const char *name, const char *body, size_t length);
    /* Asks for a crawler's facts, to be given with mssp_add. */
    void (*mssp)(void *context, Buf *facts);
    /* Once for each open, whoever closed it. The Conn must not be used afterwards. */
    void (*close)(void *context, Conn *conn);
    /* A whole text message, in order, with turns, throttle and pause as for lines. It is valid
     * UTF-8 but not clean, has at most LONGEST_INPUT_FRAME bytes, and a NUL follows it. */
    void (*frame)(void *context, Conn *conn, const char *text, size_t length);
} NetHandlers;

/* Borrows the settings and handlers. Raises the process's limit on descriptors. */
Net *net_new(const Settings *settings, const NetHandlers *handlers, void *context, Buf *error);
/* Gives unsent output a moment to leave, unless frozen, and closes all. Calls no handler. */
void net_free(Net *net);

/* A reboot hands these over by number. With a certificate, the web port takes HTTPS as well, and so
 * does the TLS port from a client that asks for it in its handshake. */
typedef enum { PORT_TELNET, PORT_WEB, PORT_TLS, PORT_KINDS } PortKind;

/* Port 0 picks a free one. Returns the port, or -1. */
int net_listen(Net *net, PortKind kind, Address address, int port, Buf *error);

/* Each has the web port answer a path, such as "/loam.js". The file is read for each request. */
void net_serve_file(Net *net, const char *path, const char *file);
void net_serve_bytes(Net *net, const char *path, const void *bytes, size_t length);

/* Has net_wait call `ready` whenever another descriptor can be read. Both may be called there. */
void net_watch(Net *net, int fd, void (*ready)(void *context, int fd), void *context);
void net_unwatch(Net *net, int fd);

/* Waits for at most `timeout`, and not at all while there is work; then accepts and reads. */
void net_wait(Net *net, Millis timeout);
/* Gives each connection that has input a short turn, as far as the throttle allows. */
void net_dispatch(Net *net);
/* Writes once to each connection that had a turn, then to a slice of the others that wait. */
void net_flush(Net *net);

/* While frozen, net_dispatch hands over no input, and net_flush holds back all that was written
 * since the last flush before the freeze. A notice (a line of ASCII, or NULL) goes out at once to
 * each connection, ahead of what is held, and to each that connects meanwhile. It needs no
 * line ending, and a WebSocket gets it only in text play. The open and close handlers are still
 * called. */
void net_freeze(Net *net, const char *notice);
void net_thaw(Net *net);

typedef struct {
    int64_t open, accepted, refused, bytes_in, bytes_out;
} NetStats;

NetStats net_stats(const Net *net);

void *conn_data(const Conn *conn);
void conn_set_data(Conn *conn, void *data);
Address conn_address(const Conn *conn);
/* The address of ours that it came to. */
Address conn_local_address(const Conn *conn);
/* Whether limits.exempt lists its address. */
bool conn_is_exempt(const Conn *conn);
const Terminal *conn_terminal(const Conn *conn);
bool conn_is_secure(const Conn *conn);
bool conn_is_web(const Conn *conn);

/* Queues UTF-8 text as one message. It does nothing on telnet, or once the connection is closing.
 */
void conn_send_frame(Conn *conn, const char *text, size_t length);
/* Begins text play on a WebSocket, where until then conn_write, conn_mark_prompt, conn_send_gmcp
 * and conn_hide_input do nothing. From now on they become these messages, in order:
 *
 *   {"type":"text","text":"...","prompt":true}   with \n for CR LF, and "prompt" only at a mark
 *   {"type":"gmcp","name":"...","data":...}
 *   {"type":"echo","on":false}
 *
 * Text is gathered up to a prompt mark, another message or net_flush. The Terminal then says gmcp
 * (with no call of gmcp_on) and a width of 1000, and is otherwise as `asked`. */
void conn_begin_text(Conn *conn, Terminal asked);

/* Queues UTF-8 text whose lines end in CR LF, in the character set that was negotiated.
 * Like the four below, it does nothing once the connection is closing. */
void conn_write(Conn *conn, const char *text, size_t length);
/* Queues the mark that ends a prompt: EOR where that was negotiated, and otherwise GA. */
void conn_mark_prompt(Conn *conn);
/* Queues a message whose body is JSON in UTF-8, if the client takes GMCP. */
void conn_send_gmcp(Conn *conn, const char *name, const char *body, size_t length);
/* Asks the client not to show what is typed, or to show it again. Only a change is sent. */
void conn_hide_input(Conn *conn, bool hidden);
/* While paused, its input waits, in order. */
void conn_pause(Conn *conn, bool paused);
/* Drops its waiting input, and closes it once its output has left or has waited too long.
 * A WebSocket's close frame follows that output. */
void conn_close(Conn *conn);

/* ---- A hot reboot. Descriptors that are handed over stay open through the exec. ---- */

/* False for those whose state is not plain data, which are those of TLS and WebSocket. */
bool conn_survives_reboot(const Conn *conn);
/* As conn_close, but a WebSocket is told that the service restarts. */
void conn_close_for_reboot(Conn *conn);
/* Sends what it can, and returns the connection's state; or NULL if it cannot be carried. */
json_t *conn_hand_over(Conn *conn);
/* Last of all: closes the other connections, and returns the listeners. */
json_t *net_hand_over(Net *net);
/* In the new program, in place of net_listen. */
bool net_take_over(Net *net, const json_t *state, Buf *error);
/* It calls no `open` handler. NULL if the connection had to be closed. */
Conn *net_take_over_conn(Net *net, const json_t *state);

/* The name and the value must be clean text. */
void mssp_add(Buf *facts, const char *name, const char *value);

#endif
