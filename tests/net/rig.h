/* A real Net with a small echo server, which runs while a client waits or the test pumps it.
 *
 * It greets with "Hello" and answers a line with "[line]"; a prompt follows each. It also knows
 * the lines `hide`, `show`, `pause`, `quit` and `spew BYTES`, and sends GMCP back as it came.
 * It sends a WebSocket's messages back too, but takes `line TEXT` as a line. */
#ifndef TESTS_NET_RIG_H
#define TESTS_NET_RIG_H

#include "client.h"
#include "test.h"
#include "web_client.h"

#include "loam/base/clock.h"
#include "loam/net.h"

#define IAC "\xff"
#define SE IAC "\xf0"
#define SB IAC "\xfa"
#define GA IAC "\xf9"
#define WILL IAC "\xfb"
#define WONT IAC "\xfc"
#define DO IAC "\xfd"
#define DONT IAC "\xfe"

#define ECHO "\x01"
#define SGA "\x03"
#define TIMING_MARK "\x06"
#define TTYPE "\x18"
#define EOR "\x19"
#define NAWS "\x1f"
#define CHARSET "\x2a"
#define MSSP "\x46"
#define MCCP2 "\x56"
#define GMCP "\xc9"

#define OFFERS WILL CHARSET WILL EOR WILL GMCP WILL MSSP WILL MCCP2 DO TTYPE DO NAWS
#define EXEMPT "limits.exempt=127.0.0.0/8"

typedef struct {
    Settings *settings;
    Net *net;
    int port, web_port;
    Buf events;          /* A line for each call of a handler but `open`. */
    ARRAY(Conn *) conns; /* In order of opening; NULL once closed. */
    ARRAY(Client *) clients;
    ARRAY(WebClient *) web_clients;
    int lines, frames, closes, turns;
} Rig;

/* Takes settings as KEY=VALUE, then NULL. */
Rig *rig_new(const char *setting, ...);
/* Frees its clients too. */
void rig_free(Rig *rig);
/* One turn of the loop. */
void rig_turn(Rig *rig, Millis timeout);

/* Runs the loop until the condition holds. */
#define rig_until(rig, condition)                                                                  \
    for (Millis rig_start = clock_millis(); !(condition); rig_turn(rig, 5))                        \
    rig_check_patience(rig_start, #condition)
void rig_check_patience(Millis start, const char *condition);
/* Runs the loop until it has nothing to do, and fails if it never sleeps. */
void rig_assert_rests(Rig *rig);
int rig_open_descriptors(void);

/* Connects, and reads nothing. */
Client *rig_dial(Rig *rig, ClientOptions options);
/* Connects, reads the greeting, and lets the negotiation run to its end. */
Client *rig_join(Rig *rig, ClientOptions options);
/* The same for a client that answers no negotiation. */
Client *rig_join_raw(Rig *rig);
/* Sends an HTTP request, by default for an upgrade, and waits for the answer. */
WebClient *rig_request(Rig *rig, WebOptions options);
/* Opens a WebSocket, and waits until the server has it. */
WebClient *rig_join_web(Rig *rig);
int rig_web_port(Rig *rig);
void rig_hang_up(Rig *rig, Client *client);
/* The newest connection. */
Conn *rig_conn(const Rig *rig);
/* Sends bytes, and runs the loop until the server has read them. */
void rig_feed(Rig *rig, Client *client, const void *bytes, size_t length);
/* Sends a literal, and asserts that exactly the other comes back before a later line's answer. */
#define assert_reply(client, sent, reply)                                                          \
    rig_assert_reply(client, "" sent, sizeof(sent) - 1, "" reply, sizeof(reply) - 1)
void rig_assert_reply(Client *client, const char *sent, size_t sent_length, const char *reply,
                      size_t reply_length);
const char *rig_repeat(const char *text, size_t times);
/* Sends the log to a file from now on, and returns its path. */
const char *rig_capture_log(void);

#endif
