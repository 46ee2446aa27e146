/* A load generator for telnet MUD servers on 127.0.0.1. It shares no code with the servers that it
 * measures. tests/bench/README.md describes its profiles and its figures. Linux only. */
#ifndef BENCH_MUDLOAD_H
#define BENCH_MUDLOAD_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int64_t Nanos;
#define MILLISECOND ((Nanos)1000000)
#define SECOND (1000 * MILLISECOND)

#define ANSWER_TIMEOUT (5 * SECOND) /* an older command has timed out */
#define LOGIN_STALL (20 * SECOND)   /* stop logging in when none succeeds for this long */
#define SETTLE (500 * MILLISECOND)  /* lets earlier output arrive before a stage begins */
#define SWEEP (100 * MILLISECOND)   /* how often to look for timeouts */

enum {
    MAX_BOTS = 100000,
    MAX_STEPS = 64,    /* login lines in a profile */
    MAX_COMMANDS = 64, /* cmd lines in a profile */
    MAX_EXPECTED = 16, /* expected texts of one command */
    MAX_TEXT = 200,    /* one text, with its placeholders filled in */
    MAX_PREFIX = 12,   /* the part of a name that all bots share */
    MAX_PENDING = 64,  /* unanswered commands of one bot */
    READ_SIZE = 65536,
    BATCH = 64, /* reads or sends done before the other kind gets a turn */
    TELOPT_GMCP = 201,
};

typedef struct {
    bool is_send;
    char *text;
} Step;

typedef struct {
    int weight;
    char *text;
    char *expected[MAX_EXPECTED];
    int expected_count;
} Command;

/* A command that was sent and is not answered yet. */
typedef struct {
    const Command *command;
    Nanos due;     /* when it should have been sent */
    uint64_t from; /* its answer cannot start before this position in the bot's text */
    uint32_t token;
    uint32_t dir;
} Pending;

typedef enum { OFFLINE, CONNECTING, LOGGING_IN, PLAYING } Phase;
typedef enum { IN_DATA, AFTER_IAC, AFTER_VERB, IN_SUB, IN_SUB_AFTER_IAC } TelnetState;
typedef enum { IN_TEXT, AFTER_ESC, IN_CSI } AnsiState;

typedef struct {
    Phase phase;
    int fd;
    uint32_t serial; /* decides its name */
    int step;        /* the next login step */

    TelnetState telnet;
    AnsiState ansi;
    unsigned char verb;
    bool gmcp_on;

    /* Positions count bytes of plain text since the bot connected. */
    uint64_t received; /* the end of the text so far */
    uint64_t used;     /* text before this has been matched or passed over */
    size_t tail_length;
    char tail[MAX_TEXT]; /* the last text, since a match may span two reads */

    int oldest, pending_count;
    Pending pending[MAX_PENDING]; /* a ring */
} Bot;

/* A piece of one bot's text, and the position of its first byte. */
typedef struct {
    const char *text;
    size_t length;
    uint64_t start;
} Window;

typedef struct {
    int bots;
    Nanos period; /* 0 means max */
} Stage;

typedef struct {
    struct {
        int port, pid, secs, logins;
        bool gmcp;
    } options;
    struct {
        Step steps[MAX_STEPS];
        Command commands[MAX_COMMANDS];
        int step_count, command_count, total_weight;
        char prefix[MAX_PREFIX + 1];
    } profile;
    struct {
        long sent, answered, timeouts, disconnects;
        uint64_t bytes;
        Nanos last_answer;
    } tally;

    Bot *bots;
    int bot_slots;
    int in_phase[PLAYING + 1]; /* how many bots are in each phase */
    int epoll_fd, timer_fd;
    Nanos armed_for;     /* when the timer is due */
    Nanos refill_until;  /* until then, a bot with nothing pending sends at once */
    float *latencies_ms; /* one for each answered command of the stage */
    long latency_capacity;
    int complaints;
    uint32_t next_serial, next_token;
    char text[MAX_TEXT + READ_SIZE]; /* what the last read decoded to */
} Load;

/* ---- tools.c ---- */

__attribute__((format(printf, 1, 2), noreturn)) void die(const char *format, ...);
void *need(void *memory);
Nanos now(void);
Nanos earlier(Nanos a, Nanos b);
/* The whole number from 1 to max that text spells, or else 0. */
int parse_count(const char *text, int max);
/* Spells the last `width` decimal digits of n. Consonants only, so that the result is never a real
 * word. */
void spell(char *out, uint64_t n, int width);

/* ---- profile.c ---- */

/*
 * Copies text to out (MAX_TEXT bytes) with its placeholders filled in, and returns the length.
 * What does not fit is cut off. During the login there is no pending command, only {name}.
 */
size_t fill_in(Load *load, char *out, const char *text, const Bot *bot, const Pending *pending);
void load_profile(Load *load, const char *path);
const Command *pick_command(Load *load);

/* ---- bot.c ---- */

void set_phase(Load *load, Bot *bot, Phase phase);
void hang_up(Load *load, Bot *bot);
/* Gives up on a bot, and says why for the first few. */
void lose(Load *load, Bot *bot, const char *why);
void send_line(Load *load, Bot *bot, const char *text, const Pending *pending);
void watch(Load *load, int operation, int fd, uint32_t events, Bot *bot);
void dial(Load *load, Bot *bot);
/* Returns the bot's last text followed by the new text in bytes. The result lasts until the next
 * call. */
Window decode(Load *load, Bot *bot, const unsigned char *bytes, size_t count);
/* The position just after the first fresh appearance of expected, or 0 if there is none. */
uint64_t find(Load *load, Window window, const char *expected, const Bot *bot,
              const Pending *pending);

/* ---- play.c ---- */

Pending *nth_pending(Bot *bot, int n);
void time_out_oldest(Load *load, Bot *bot, int count);
void send_command(Load *load, Bot *bot, Nanos due);
void refill(Load *load, Bot *bot);
/* Handles one batch of socket events, waiting for it no later than deadline. */
void pump(Load *load, Nanos deadline);

/* ---- stage.c ---- */

/* User plus system time of all its threads, or -1 if there is no such process. */
Nanos server_cpu(Load *load);
void run_stage(Load *load, Stage stage);

#endif
