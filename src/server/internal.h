#ifndef LOAM_SERVER_INTERNAL_H
#define LOAM_SERVER_INTERNAL_H

#include "loam/gmcp.h"
#include "loam/persist.h"
#include "loam/server.h"
#include "loam/view.h"

typedef struct Admin Admin;
typedef struct Login Login;
typedef uint64_t SessionId; /* Never reused, so work that outlasts a session can hold it. */

/* One connection, and who is on it. */
typedef struct {
    Server *server;
    Conn *conn;
    SessionId id;
    Object *character; /* NULL until it plays. The character's observer is this session. */
    Object *account;   /* Held for as long as it is set. */
    Login *login;      /* While it is being asked for a name or a password. */
    GmcpClient gmcp;
    bool screen_reader; /* Asked for before the login. */
    bool owes_prompt;   /* It is in the server's list of those that do. */
    bool answering;     /* Its last line has had no prompt yet. */
    bool has_output;    /* Text was written since the last prompt. */
    bool at_prompt;     /* The cursor stands after a prompt. */
    bool input_hidden, in_lobby, closing;
    size_t prompt_index;    /* Its place in that list. */
    uint64_t prompt_turn;   /* When the last prompt was written. */
    char spoken_prompt[64]; /* The last that a screen reader got. */
} Session;

/* Allowances by subscriber or account, forgotten once they are full again. */
typedef struct {
    Map entries;
    size_t count_after_sweep;
} Tally;

struct Server {
    const Settings *settings;
    Game *game;
    Store *store;
    Template *account; /* The template of all accounts. */
    Mailbox *mailbox;
    Persist *persist;
    Worker *hasher;
    Net *net;
    Gmcp *gmcp;
    Admin *admin;
    int port;
    WorldSize size;

    Map sessions; /* By id. */
    SessionId last_session;
    uint64_t last_fetch;
    ARRAY(Session *) owing_prompts; /* A closed one leaves NULL. */
    ARRAY(SessionId) lobby;         /* Those that have or had a login, for its clock. */
    Tally new_accounts, address_guesses, account_guesses;
    Buf text; /* Scratch space. */

    Millis now, started, frozen_since;
    int64_t started_unix, commands;
    uint64_t turn;
    bool frozen, announced_freeze, stopping;
};

extern const NetHandlers session_handlers;

/* NULL if it has closed, or is closing. */
Session *session_find(const Server *server, SessionId id);
Style session_style(const Session *session);
/* Sends a line of the server's own. A prompt follows by the end of the turn. */
PRINTF_LIKE(2, 3) void session_say(Session *session, const char *format, ...);
/* A line has come from it. */
void session_begin_answer(Session *session);
void session_owe_prompt(Session *session);
/* If it is owed one. */
void session_send_prompt(Session *session);
void session_hide_input(Session *session, bool hidden);
/* Outside a transaction. */
void session_drop_account(Session *session);
/* In a transaction: makes it the player of a character, in place of any other. */
void session_play(Session *session, Object *character);
void session_close(Session *session);
void session_free(Session *session);

/* The store's listener: hands out a commit's messages. */
void sessions_on_commit(void *server, const ChangeSet *changes);
void sessions_send_prompts(Server *server);

/* Calls `add` with each of the facts that crawlers ask for. */
void server_list_facts(const Server *server, Buf *out,
                       void (*add)(Buf *out, const char *name, const char *value));

#endif
