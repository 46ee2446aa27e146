/* The bots that play one server. Times are in microseconds. */
#ifndef LOAM_BOTS_SWARM_H
#define LOAM_BOTS_SWARM_H

#include "profile.h"

#include "loam/bots.h"
#include "loam/net/frames.h"
#include "loam/net/poller.h"

enum { MOST_PENDING = 64, READ_SIZE = 65536 };

/* A command that was sent and is not answered yet. */
typedef struct {
    const BotCommand *command;
    int64_t due;   /* When it should have been sent. */
    uint64_t from; /* Its answer cannot start before this position in the bot's text. */
    Blanks blanks; /* Its token is also its `seq`. */
} Pending;

typedef enum { OFFLINE, CONNECTING, LOGGING_IN, PLAYING, PHASES } Phase;

typedef struct BotTls BotTls;

typedef struct {
    Socket socket; /* First, so that an event leads to its bot. */
    Phase phase;
    Blanks blanks;
    size_t step; /* Of the login. */
    Buf kept;    /* The last text, which a match may begin in. */
    Buf frames;  /* What is left of a WebSocket's last read. */
    bool upgraded;
    BotTls *tls;
    struct z_stream_s *inflater; /* Once MCCP2 has begun. */

    enum { IN_DATA, AFTER_IAC, AFTER_VERB, AFTER_SB, IN_SUB, IN_SUB_AFTER_IAC } telnet;
    enum { IN_TEXT, AFTER_ESC, IN_CSI } ansi;
    uint8_t verb, option;
    bool gmcp_on;
    /* Positions count bytes of plain text since the bot connected. */
    uint64_t received; /* The end of the text so far. */
    uint64_t used;     /* Text before this has been matched or passed over. */

    int oldest, pending_count;
    Pending pending[MOST_PENDING]; /* A ring. */
} Bot;

typedef struct Swarm Swarm;

/* How bots talk to a server. Any of these may lose the bot. */
typedef struct {
    void (*greet)(Swarm *swarm, Bot *bot);
    void (*ask)(Swarm *swarm, Bot *bot, const Pending *pending);
    void (*take)(Swarm *swarm, Bot *bot, const char *bytes, size_t length);
    /* For those who play in text: sends a line, which has no ending yet. */
    void (*type)(Swarm *swarm, Bot *bot, Buf *line);
} Speech;

/* The last is the text game on a WebSocket, as the web page plays it. */
extern const Speech telnet_speech, web_speech, page_speech;

struct Swarm {
    const BotsPlan *plan;
    const volatile sig_atomic_t *stop;
    const Speech *speech;
    Profile *profile;
    int port;
    Bot *bots;
    int64_t slots, in_phase[PHASES];
    Poller *poller;
    Framer *framer;
    PollSet no_others;
    Random random;
    uint32_t next_serial, next_token;
    int complaints;
    int64_t tick_rate;    /* As a rule world's greeting says. */
    int64_t refill_until; /* Until then, a bot with nothing pending sends at once. */
    BotsFigures tally;
    int64_t bytes, last_answer;
    ARRAY(int32_t) latencies;
    Buf text, out, words; /* Scratch space. */
};

/* ---- bot.c ---- */

void bot_dial(Swarm *swarm, Bot *bot);
/* Frees what its last connection left. */
void bot_clear(Bot *bot);
void bot_set_phase(Swarm *swarm, Bot *bot, Phase phase);
void bot_hang_up(Swarm *swarm, Bot *bot);
/* Gives up on a bot, and logs why for the first few. */
void bot_lose(Swarm *swarm, Bot *bot, const char *why);
void bot_transmit(Swarm *swarm, Bot *bot, const void *bytes, size_t length);
void bot_send_command(Swarm *swarm, Bot *bot, int64_t due);
void bot_refill(Swarm *swarm, Bot *bot);
Pending *bot_pending(Bot *bot, int nth);
void bot_time_out(Swarm *swarm, Bot *bot, int count);
/* Servers answer in order, so any older command has timed out. */
void bot_note_answer(Swarm *swarm, Bot *bot, int nth);
void bot_take_event(Swarm *swarm, Bot *bot);

/* ---- tls.c ---- */

/* The bot is greeted once the handshake is done. */
void bot_tls_begin(Swarm *swarm, Bot *bot);
/* Accepts NULL. */
void bot_tls_free(BotTls *tls);
bool bot_tls_send(BotTls *tls, const void *bytes, size_t length);
void bot_tls_take(Swarm *swarm, Bot *bot, const char *bytes, size_t length);

/* ---- swarm.c ---- */

/* Borrows all that it is given. */
Swarm *swarm_new(const BotsPlan *plan, Profile *profile, int port,
                 const volatile sig_atomic_t *stop, Buf *error);
void swarm_free(Swarm *swarm);
/* Logs bots in or out until so many play, trying each once. Returns how many do. */
int64_t swarm_gather(Swarm *swarm, int64_t wanted);
/* Plays with the first `slots` bots, and fills in the figures that they themselves can measure. */
void swarm_play(Swarm *swarm, int64_t slots, Millis pace, BotsFigures *figures);

#endif
