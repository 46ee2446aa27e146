#ifndef LOAM_SERVER_INTERNAL_H
#define LOAM_SERVER_INTERNAL_H

#include "loam/gmcp.h"
#include "loam/persist.h"
#include "loam/server.h"
#include "loam/view.h"
#include "loam/view/pager.h"
#include "loam/view/realm.h"

typedef struct Admin Admin;
typedef struct Bans Bans;
typedef struct Errand Errand;
typedef struct Inquiries Inquiries;
typedef struct Login Login;
typedef struct Questions Questions;
typedef struct Reboot Reboot;
typedef struct Remote Remote;
typedef struct Schedule Schedule;
typedef struct Scribe Scribe;
typedef struct Stats Stats;
typedef struct Steps Steps;
typedef uint64_t SessionId; /* Never reused, so work that outlasts a session can hold it. */

/* A line that a client's editing window is about to send, and that must not be run. */
typedef enum { TAIL_NONE, TAIL_SAVE, TAIL_NO } ComposerTail;

/* One connection, and who is on it. */
typedef struct {
    Server *server;
    Conn *conn;
    SessionId id;
    Object *character; /* NULL until it plays. The character's observer is this session. */
    Object *account;   /* Held for as long as it is set. */
    Login *login;      /* While it is being asked for a name or a password. */
    Remote *remote;    /* For a WebSocket. */
    GmcpClient gmcp;
    Pager pager;
    ComposerTail composer_tail;
    Buf last_command;     /* What ! stands for. */
    uint64_t lines_heard; /* How often news has been shown to it. */
    int inquiries;        /* How many answers from the disk it waits for. */
    bool stepping;        /* It waits for the ticks that it asked for. */
    bool screen_reader;   /* Asked for before the login. */
    bool owes_prompt;     /* It is in the server's list of those that do. */
    bool answering;       /* Its last line has had no prompt yet. */
    bool has_output;      /* Text was written since the last prompt. */
    bool at_prompt;       /* The cursor stands after a prompt. */
    bool input_hidden, in_lobby, closing, asked_reboot;
    ObjectId pass_for;      /* The character that it was given a pass for. */
    size_t prompt_index;    /* Its place in that list. */
    uint64_t prompt_turn;   /* When the last prompt was written. */
    uint64_t spoken_prompt; /* The hash of the last that a screen reader got. */
} Session;

/* Allowances by subscriber or account, forgotten once they are full again. */
typedef struct {
    Map entries;
    size_t count_after_sweep;
} Tally;

struct Server {
    const Settings *settings;
    ServerOptions options;
    Core *core;
    Game *game; /* NULL in a rule world. */
    Store *store;
    Template *account; /* The template of all accounts. */
    Mailbox *mailbox;
    Persist *persist;
    Worker *hasher;
    Net *net;
    Gmcp *gmcp;           /* For a world of areas. */
    Views *views;         /* For a rule world. */
    Inquiries *inquiries; /* For a world of areas. */
    Questions *questions; /* Only with a language model. */
    Admin *admin;
    Bans *bans;
    ARRAY(Errand *) errands; /* What the last line asked for. */
    Stats *stats;
    Steps *steps;       /* Only under --step. */
    Recorder *recorder; /* Only under --record. */
    Reboot *reboot;     /* While one is under way. */
    Schedule *schedule;
    Scribe *scribe; /* For a world of areas. */
    int ports[PORT_KINDS];
    WorldSize size;
    char package_version[9]; /* Empty if Mudlet's package is not served. */

    Map sessions; /* By id. */
    Map passes;   /* By their characters' ids. */
    SessionId last_session;
    uint64_t last_fetch;
    ARRAY(Session *) owing_prompts; /* A closed one leaves NULL. */
    ARRAY(SessionId) lobby;         /* Those that have or had a login, for its clock. */
    ARRAY(SessionId) owed_syncs;
    ARRAY(SessionId) drawing; /* Those that are or were sent tiles. */
    Tally new_accounts, address_guesses, account_guesses;
    Buf text; /* Scratch space. */

    Millis now, started, frozen_since;
    Millis shutdown_at; /* 0 unless one has been announced. */
    Buf shutdown_reason;
    int64_t started_unix, commands;
    uint64_t turn;
    bool frozen, announced_freeze, stopping, is_trial;
};

extern const NetHandlers session_handlers;

Session *session_new(Server *server, Conn *conn);
/* NULL if it has closed, or is closing. */
Session *session_find(const Server *server, SessionId id);
Style session_style(const Session *session);
/* Sends a line of the server's own. A prompt follows by the end of the turn. */
PRINTF_LIKE(2, 3) void session_say(Session *session, const char *format, ...);
/* The same for a message's lines. */
void session_write(Session *session, const char *text, size_t length);
/* Gives its pager a line. False if that is none of its keys, or if it is not paging. */
bool session_turn_page(Session *session, const char *line);
/* A line has come from it. */
void session_begin_answer(Session *session);
void session_owe_prompt(Session *session);
/* If it is owed one. */
void session_send_prompt(Session *session);
void session_hide_input(Session *session, bool hidden);
/* Outside a transaction. */
void session_drop_account(Session *session);
/* Outside a transaction: makes it the player of a character, in place of any other. */
void session_play(Session *session, Object *character);
/* Outside a transaction, if it plays: its character loses the link. */
void session_close(Session *session);
/* The same, after telling it why. */
void session_dismiss(Session *session, const char *reason);
/* Its character has gone from the game, or is to stay just as it is. */
void session_part(Session *session);
/* NULL stands for a line that was too long. */
void session_take_line(Session *session, const char *line);
void session_greet_gmcp(Session *session);
void session_take_gmcp(Session *session, const char *name, const char *body, size_t length);
/* Logs "WHAT NAME from ADDRESS". */
void session_log(const Session *session, const char *what, const char *name);
void session_free(Session *session);

/* The store's listener: hands out a commit's messages. */
void sessions_on_commit(void *server, const ChangeSet *changes);
void sessions_send_prompts(Server *server);
/* Gives each who plays a line of plain text, and returns how many they are. */
size_t sessions_tell_all(Server *server, const char *text);
/* The store's listener in a rule world: hands out a commit's news. */
void sessions_on_news(void *server, const ChangeSet *changes);

/* The only way into the core, so that --record misses nothing. Outside a transaction. */
InputResult server_apply(Server *server, Input input, Buf *reason);
/* After store_advance: the tick's own work, and its frames. */
void server_finish_tick(Server *server);
/* How many more players the world takes. */
int64_t server_places_left(const Server *server);
/* In a transaction. It is nowhere until it is played. A guest's account is 0. */
Object *server_create_character(Server *server, const char *name, ObjectId account);

/* Gives the web port its files. */
void site_open(Server *server);
/* Gives it Mudlet's package and TinTin++'s script. */
void packages_open(Server *server);
/* Tells a telnet client where Mudlet's package is, if there is one. */
void packages_offer(const Session *session);

/* The commands `reboot` and `shutdown`. */
void power_add_commands(Server *server);

/* Calls `add` with each of the facts that crawlers ask for. */
void server_list_facts(const Server *server, Buf *out,
                       void (*add)(Buf *out, const char *name, const char *value));

#endif
