/* Logging in, and changing a password. login.c asks the questions; entry.c does the slow work
 * that follows them, while the connection's further input waits. */
#ifndef LOAM_SERVER_LOGIN_H
#define LOAM_SERVER_LOGIN_H

#include "account.h"
#include "password.h"

enum { CHORE_MILLIS = 100 };

/* A reboot hands these two over by number, so a new one goes last. */
typedef enum {
    ASK_NAME,
    ASK_PASSWORD,
    ASK_IF_NEW,
    ASK_OLD_PASSWORD,
    ASK_NEW_PASSWORD,
    ASK_NEW_PASSWORD_AGAIN,
    AWAIT_HELLO, /* A WebSocket that has not yet said what it is. */
    WORKING
} Question;

typedef enum { WORK_OTHER, WORK_CONNECT, WORK_CREATE, WORK_CHANGE_PASSWORD, WORK_PLAY } Work;

struct Login {
    Question question;
    Question after_wrong; /* What a wrong password leads back to. */
    int wrong_count;
    bool by_gmcp; /* It is owed a Char.Login.Result. */
    char name[NAME_SIZE];
    char *tried, *chosen; /* The password to check, and the one to set. */
    Millis deadline;

    /* While WORKING. */
    Work work;
    ObjectId character;               /* The one that it is to play. */
    int64_t pass_mark;                /* In place of a password. */
    void (*resume)(Session *session); /* Called at resume_at, if set. */
    Millis resume_at;
    uint64_t awaited; /* The fetch whose record it wants. */
    int ticks_waited;
    bool guess_counts_for_account;
    PasswordJob *job;
    Value checked_hash;
};

/* Sends the banner, and asks for a name. */
void login_greet(Session *session);
/* Begins a login if there is none. Input is hidden while the question is for a password. */
void login_ask(Session *session, Question question);
/* It is WORKING from now on. Each Work but WORK_OTHER changes nothing until its last step, so it
 * can begin again.
 */
void login_work(Session *session, Work work);
/* The prompt for its question. NULL while it is WORKING. */
const char *login_prompt(const Session *session);
void login_line(Session *session, const char *line);
/* Takes the body of Char.Login.Credentials. */
void login_take_credentials(Session *session, const char *body, size_t length);
/* Answers those credentials, if there were any, with NULL or with why they failed. */
void login_tell_result(Session *session, const char *failure);
/* Ends it, however far it has come. A playing session gets its prompt back. */
void login_end(Session *session);
/* Says why, and goes back to the name, or to the game. */
void login_fail(Session *session, const char *reason);
/* Takes what follows the command `password`. Returns what is wrong with it, or NULL. */
const char *login_change_password(Session *session, const char *args);
/* Every CHORE_MILLIS: resumes what has waited, and ends what has taken too long. */
void logins_tick(Server *server);

/* For a reboot. Suspending stops its work, and taking over begins that again. NULL is no login. */
bool logins_can_be_suspended(const Server *server);
void login_suspend(Session *session);
json_t *login_hand_over(const Session *session);
void login_take_over(Session *session, const json_t *state);

/* Each takes its name and passwords from the login. */
void entry_connect(Session *session);
void entry_create(Session *session);
void entry_change_password(Session *session);
/* False, with nothing changed, unless the pass is good. */
bool entry_redeem(Session *session, const char *pass);
/* Loads another character of the session's account, and plays it. Commits nothing itself. */
void entry_play(Session *session, ObjectId character);

#endif
