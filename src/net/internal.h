/* The layers of a connection, from the wire up:
 *
 *   transport -> input (queue, throttle, turns) -> telnet -> lines -> the handlers
 *   transport <- output (hold, compress, bound) <- telnet <- conn_write and its kin
 *
 * A WebSocket has websocket.c and web_text.c in the place of telnet and lines. It becomes a
 * connection only after its upgrade; until then it is a request, in http.c. TLS is a filter next to
 * the transport, and its handshake is done beforehand, in porch.c.
 *
 * A connection joins one of the Net's lists when it has work, so no turn walks them all. */
#ifndef NET_INTERNAL_H
#define NET_INTERNAL_H

#include "admission.h"
#include "alarms.h"
#include "compress.h"
#include "lines.h"
#include "list.h"
#include "queue.h"
#include "site.h"
#include "terminal.h"
#include "tls.h"

#include "loam/net/frames.h"
#include "loam/net/poller.h"

typedef enum {
    CONN_OPEN,
    CONN_DRAINING,  /* Closed, with output still to leave. */
    CONN_LINGERING, /* All is written. Input is thrown away until the peer closes too. */
    CONN_GONE       /* It has no socket, and net_dispatch will free it. */
} ConnStage;

typedef struct {
    Queue queue; /* As it was read. */
    Allowance commands, bytes;
    bool paused;
    bool peer_ended; /* The peer will send no more, though some may be unread. */
    bool all_read;
    bool probed;
} Input;

typedef struct {
    Buf pending;  /* Written since this connection's last flush. */
    Buf gathered; /* A WebSocket's text, which joins `pending` as one message. */
    Queue wire;   /* Compressed if need be, and free to leave. */
    /* How much of `pending` is older than the Net's flush number `flush`. */
    size_t cleared;
    uint64_t flush;
    bool blocked; /* The socket is full. */
    bool compress;
    size_t compress_from; /* Where in `pending` a stream that is yet to begin does so. */
    Compressor *compressor;
} Output;

typedef enum { OPTION_OFF, OPTION_ASKED, OPTION_ON } OptionState;

typedef enum {
    OUR_CHARSET,
    OUR_EOR,
    OUR_GMCP,
    OUR_MSSP,
    OUR_MCCP2,
    THEIR_TTYPE,
    THEIR_NAWS,
    THEIR_CHARSET,
    OPTION_COUNT
} Option;

typedef struct {
    struct telnet_t *parser;
    unsigned char recent[2]; /* The last two bytes that the parser was given, the newest last. */
    bool parser_grew;
    bool settled;   /* What the parser was last given has ended something. */
    Buf unfinished; /* What it has been given since then, for a reboot. */
    OptionState options[OPTION_COUNT];
    bool charset_requested;
    Charset charset;
    TerminalNames names;
} Telnet;

typedef struct {
    bool on, text_play;
    bool unfinished; /* More fragments of `message` are to come. */
    Buf message;
} WebSocket;

struct Conn {
    Socket socket;
    Tls *tls; /* NULL for plain TCP. */
    Net *net;
    void *data;
    Address address;
    ConnStage stage;
    bool exempt;
    bool counted;   /* Against its address's cap. */
    bool announced; /* The server has had `open`, and not yet `close`. */
    bool refused, handed_over;
    bool input_hidden;
    Link all, turn, flush, ending;
    Alarm alarm; /* While open, the end of a throttle's wait. Later, the end of our patience. */
    Input input;
    Output output;
    Telnet telnet;
    Lines lines;
    WebSocket web;
    Terminal terminal;
};

#define CONN_OF(pointer, member) ((Conn *)(void *)((char *)(pointer)-offsetof(Conn, member)))

typedef struct {
    int fd;
    void (*ready)(void *context, int fd);
    void *context;
    uint64_t serial; /* Tells it from a later watch on the same descriptor number. */
} Watch;

/* What one connection's turn has used so far. */
typedef struct {
    int messages;
    int64_t cost; /* Of the piece being parsed, in bytes of the throttle. */
} Turn;

typedef struct {
    int fd;
    PortKind kind;
} Listener;

/* A socket that was admitted. */
typedef struct {
    int fd;
    Address address;
    bool exempt, web;
    bool counted; /* Against its address's cap. */
    bool proxied; /* It is a proxy's, and is admitted only when it is known for whom. */
    Tls *tls;
} Arrival;

typedef struct Http Http;
typedef struct Porch Porch;
typedef struct Request Request;

struct Net {
    const Settings *settings;
    const NetHandlers *handlers;
    void *context;
    Poller *poller;
    Charsets *charsets;
    Millis now;
    NetStats stats;

    ARRAY(Watch) watches;
    uint64_t watch_serial;
    PollSet polled;

    ARRAY(Listener) listeners;
    Millis listen_again; /* 0 unless the listeners are resting. */
    Millis next_complaint[SERVER_FULL + 1];
    Admission admission;
    int lingering_refusals;
    Http *http; /* Both are NULL until there is a web port. */
    Framer *framer;
    Site *site;
    Porch *porch; /* NULL without a certificate. */

    Link all;
    Link turns;             /* Those with input that may run. */
    Link answered, waiting; /* Those to flush: after a turn, and for any other reason. */
    Link endings;           /* Those to report as closed, or to free. */
    Alarms alarms;
    Turn turn;

    uint64_t flush;
    bool frozen;
    Buf notice;
    Millis streams_begin; /* After a reboot: when compression may start again. */

    ARRAY(Buf) spare; /* Output buffers, lent out so that an idle connection holds none. */
    Buf scratch, to_encrypt;
    Buf message, frame; /* What is being sent to a WebSocket, bare and framed. */
};

/* listen.c */
void net_listeners_wake(Net *net);
void net_listeners_close(Net *net);
/* Whether a new descriptor is one of those that are kept from players. */
bool net_is_reserved(int fd);
/* When an arrival of now must have finished its handshake and its request. */
Millis net_request_deadline(const Net *net);
/* Takes the descriptor. */
bool net_listener_add(Net *net, Listener listener, Buf *error);
/* Makes a connection that counts as open, and tells nobody. NULL if it cannot be polled. */
Conn *net_arrival_adopt(Net *net, Arrival arrival);
/* Makes a connection of it. `early` is what was read from it already. */
void net_arrival_open(Net *net, Arrival arrival, const Buf *early);
void net_arrival_close(Net *net, Arrival arrival);

/* http.c */
Http *net_http_new(Net *net, Buf *error);
/* Closes the requests that are under way. Accepts NULL. */
void net_http_free(Http *http);
void net_http_take(Http *http, Arrival arrival);
/* For the porch's thread: has the request that `twin` brings answered, and takes that descriptor.
 */
Request *net_http_lend(Http *http, Arrival arrival, int twin);
/* Frees the request. If it was upgraded, returns true, and gives the arrival its true address. */
bool net_http_reclaim(Http *http, Request *request, Arrival *arrival);
/* When the oldest request runs out of time, or 0 if there is none. */
Millis net_http_deadline(const Http *http);
void net_http_expire(Http *http);

/* porch.c */
Porch *net_porch_new(Net *net, Buf *error);
/* Closes the sockets that it has. Accepts NULL. */
void net_porch_free(Porch *porch);
void net_porch_take(Porch *porch, Arrival arrival);

/* conn.c */
/* Takes the descriptor. NULL, with the descriptor still open, if it cannot be polled. */
Conn *net_conn_new(Net *net, int fd, Address address);
void net_conn_free(Conn *conn);
/* Brings its place among the turns, and what its socket is polled for, up to date. */
void net_conn_review(Conn *conn);
void net_conn_take_event(Conn *conn, unsigned happened);
void net_conn_take_alarm(Conn *conn);
void net_conn_uncount(Conn *conn);
/* As conn_close, with what a WebSocket's close frame is to say. */
void net_conn_close(Conn *conn, int code, const char *reason);
/* Closes the socket at once, with whatever is unsent. */
void net_conn_drop(Conn *conn);
/* Logs why the server is ending a connection. */
void net_conn_log_end(const Conn *conn, const char *why);

/* input.c */
void net_input_read(Conn *conn);
bool net_input_has_room(const Conn *conn);
bool net_input_may_run(const Conn *conn);
void net_input_run(Conn *conn);
/* For the protocol to call with what it has parsed. */
void net_input_take_text(Conn *conn, const char *bytes, size_t length);
void net_input_take_gmcp(Conn *conn, const char *bytes, size_t length);
/* Charges for a few bytes that ask for a long answer. */
void net_input_surcharge(Conn *conn);

/* output.c */
void net_output_add(Conn *conn, const void *bytes, size_t length);
/* Adds to a WebSocket's next text message, which a prompt ends. */
void net_output_gather(Conn *conn, const char *text, size_t length, bool prompt);
/* Puts bytes ahead of all that a freeze holds. */
void net_output_add_urgent(Conn *conn, const char *bytes, size_t length);
void net_output_compress(Conn *conn, bool compress);
size_t net_output_unsent(const Conn *conn);
/* Where bytes go that are ready to leave as they are. */
Buf *net_output_wire(Conn *conn);
void net_output_want_flush(Conn *conn);
void net_output_flush(Conn *conn);
/* Ends any compression, moves all that is pending to the wire, and sends what it can. */
void net_output_settle(Conn *conn);
void net_output_free(Conn *conn);

/* send.c */
/* Queues the freeze's notice, if there is one. */
void net_send_notice(Conn *conn);
/* Sends something that a client ignores, and to which a closed socket answers with a reset. */
void net_send_probe(Conn *conn);

/* websocket.c */
/* What the frame at the front of the queue asks of the throttle. */
typedef struct {
    bool ready; /* It is whole, or its head is enough to refuse it. */
    bool ends_message;
    int64_t cost;
} NextFrame;

NextFrame net_web_next(const Conn *conn);
/* Takes a frame that is ready out of the queue, and acts on it. */
void net_web_parse(Conn *conn);
void net_web_probe(Conn *conn);
/* Queues the close frame. */
void net_web_part(Conn *conn, int code, const char *reason);

/* web_text.c */
void net_web_add_text(Net *net, Buf *out, const Buf *text, bool prompt);
void net_web_send_notice(Conn *conn);
void net_web_send_gmcp(Conn *conn, const char *name, const char *body, size_t length);
void net_web_hide_input(Conn *conn, bool hidden);

/* telnet.c */
/* Starts its parser. */
void net_telnet_start(Conn *conn);
void net_telnet_free(Conn *conn);
/* How many of the bytes to parse next, so that at most one line or message comes of them. */
size_t net_telnet_piece(const Conn *conn, const char *bytes, size_t length);
void net_telnet_parse(Conn *conn, const char *piece, size_t length);
void net_telnet_probe(Conn *conn);
void net_telnet_write(Conn *conn, const char *text, size_t length);
void net_telnet_mark_prompt(Conn *conn);
void net_telnet_send_gmcp(Conn *conn, const char *name, const char *body, size_t length);
void net_telnet_hide_input(Conn *conn, bool hidden);
void net_telnet_send_verb(Conn *conn, unsigned char verb, unsigned char code);
void net_telnet_send_sub(Conn *conn, unsigned char code, const char *bytes, size_t length);

/* options.c */
enum { TELOPT_CHARSET = 42, TELOPT_GMCP = 201 };

void net_options_offer(Conn *conn);
/* `verb` is WILL, WONT, DO or DONT. */
void net_options_take_verb(Conn *conn, unsigned char verb, unsigned char code);
void net_options_take_sub(Conn *conn, unsigned char code, const char *bytes, size_t length);

#endif
