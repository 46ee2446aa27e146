/* The steps from a name and a password to a character in the game. Each waits for something: a
 * record, a hash, or the end of a penalty. */
#include "login.h"
#include "pass.h"
#include "staff.h"
#include "tally.h"

#include "loam/base/clock.h"
#include "loam/game/body.h"

enum { WRONG_PASSWORD_PAUSE = SECOND, TRIES_IN_A_ROW = 3 };

static const char busy[] = "The game is busy with other logins. Try again in a moment.";
static const char unreadable[] = "That character cannot be loaded. Please tell the staff.";
static const char full[] = "The game is full. Try again later.";

static uint64_t subscriber_of(const Session *session)
{
    return address_subscriber(conn_address(session->conn));
}

static void say_wait(Session *session, const char *reason, Millis wait)
{
    Buf words = {0};
    duration_add_words(&words, wait);
    session_say(session, "%s Please wait %s.", reason, words.data);
    buf_free(&words);
}

static void resume_after(Session *session, Millis wait, void (*resume)(Session *))
{
    session->login->resume = resume;
    session->login->resume_at = session->server->now + wait;
}

/* ---- Records ---- */

typedef struct {
    Server *server;
    SessionId session;
    uint64_t serial;
    void (*then)(Session *session, const SavedRecord *record);
} Fetch;

static void on_fetched(void *context, const SavedRecord *record)
{
    Fetch *fetch = context;
    Session *session = session_find(fetch->server, fetch->session);
    if (session && session->login && session->login->awaited == fetch->serial) {
        if (record)
            fetch->then(session, record);
        else
            login_fail(session, unreadable);
    }
    free(fetch);
}

static void fetch_record(Session *session, ObjectId id,
                         void (*then)(Session *, const SavedRecord *))
{
    Server *server = session->server;
    Fetch *fetch = mem_new(sizeof *fetch);
    *fetch = (Fetch){server, session->id, session->login->awaited = ++server->last_fetch, then};
    persist_fetch(server->persist, id, on_fetched, fetch);
}

/* ---- Entering ---- */

int64_t server_places_left(const Server *server)
{
    const Core *core = server->core;
    return min_int(server->settings->limits.players,
                   core->realm ? core->realm->most_players : INT64_MAX) -
           core->character->instance_count;
}

Object *server_create_character(Server *server, const char *name, ObjectId account)
{
    if (server->game)
        return game_create_character(server->game, name, account);
    Object *hero = store_create(server->store, server->core->character, NULL);
    store_set_text(server->store, hero, F_NAME, name);
    if (account)
        store_set_int(server->store, hero, F_ACCOUNT, (int64_t)account);
    return hero;
}

static bool has_room_for(const Server *server, const Object *account)
{
    return server_places_left(server) > 0 || (account && account_role(account) > ROLE_PLAYER);
}

/* Says why not. */
static bool is_admitted(Session *session)
{
    Buf why = {0};
    bool admitted = staff_admit(session, &why);
    if (!admitted)
        login_fail(session, why.data);
    buf_free(&why);
    return admitted;
}

/* Ends the transaction that has the character ready. */
static void enter(Session *session, Object *character, const char *greeting)
{
    Server *server = session->server;
    store_set_int(server->store, session->account, F_LAST_LOGIN, clock_unix_seconds());
    store_set_int(server->store, session->account, F_LAST_SUBSCRIBER,
                  (int64_t)subscriber_of(session));
    login_tell_result(session, NULL);
    login_end(session);
    bool is_new = server->game && !object_int(character, F_EXPERIENCE);
    session_say(session, "%s, %s. Type \"help\" for the commands.%s\n", greeting,
                object_text(character, F_NAME),
                is_new ? "\nType \"begin\" when you like, to choose your race and calling." : "");
    session_log(session, "playing", object_text(character, F_NAME));
    store_commit(server->store);
    session_play(session, character);
    if (session->character)
        pass_issue(session);
}

static void enter_new_character(Session *session)
{
    enter(session,
          server_create_character(session->server, session->login->name, session->account->id),
          "Welcome");
}

static void enter_saved_character(Session *session, const SavedRecord *record)
{
    Server *server = session->server;
    bool has_room = session->character || has_room_for(server, session->account);
    store_begin(server->store);
    Object *character = persist_restore(server->persist, record);
    if (has_room || character->holder) {
        enter(session, character, "Welcome back");
    } else {
        store_rollback(server->store);
        login_fail(session, full);
    }
}

void entry_play(Session *session, ObjectId character)
{
    login_work(session, WORK_PLAY);
    session->login->character = character;
    fetch_record(session, character, enter_saved_character);
}

/* An admin may have added the account by hand, or renamed or removed its first character. */
static void choose_character(Session *session)
{
    Server *server = session->server;
    if (!is_admitted(session))
        return;
    const RecordName *character =
        persist_find(server->persist, character_schema.name, session->login->name);
    if (!character)
        character = persist_first_owned(server->persist, session->account->id);
    if (character) {
        entry_play(session, character->id);
    } else if (has_room_for(server, session->account)) {
        store_begin(server->store);
        enter_new_character(session);
    } else {
        login_fail(session, full);
    }
}

/* ---- Guesses. Each is counted before it is checked, so that many at once gain nothing, and is
 * given back if it was right. ---- */

static void count_guess(Session *session, int64_t amount)
{
    Server *server = session->server;
    Rate rate = server->settings->limits.guesses;
    if (conn_is_exempt(session->conn))
        return;
    tally_spend(&server->address_guesses, subscriber_of(session), rate, amount, server->now);
    if (session->login->guess_counts_for_account)
        tally_spend(&server->account_guesses, session->account->id, rate, amount, server->now);
}

static Millis wait_for_guess(const Session *session)
{
    const Server *server = session->server;
    Rate rate = server->settings->limits.guesses;
    if (conn_is_exempt(session->conn))
        return 0;
    Millis wait = tally_wait(&server->address_guesses, subscriber_of(session), rate, server->now);
    if (!session->login->guess_counts_for_account)
        return wait;
    return max_int(wait,
                   tally_wait(&server->account_guesses, session->account->id, rate, server->now));
}

static void refuse_password(Session *session)
{
    Login *login = session->login;
    if (login->after_wrong == ASK_PASSWORD && ++login->wrong_count < TRIES_IN_A_ROW) {
        session_drop_account(session);
        session_say(session, "Wrong password.");
        login_ask(session, ASK_PASSWORD);
    } else {
        login_fail(session, "Wrong password.");
    }
}

static void on_checked(void *context, PasswordResult result)
{
    Session *session = context;
    Server *server = session->server;
    Login *login = session->login;
    login->job = NULL;
    /* The password may have been changed while this one was checked against the old. */
    if (!result.matched ||
        !value_equal(login->checked_hash, object_get(session->account, F_PASSWORD_HASH))) {
        session_log(session, "wrong password for", object_text(session->account, F_NAME));
        if (conn_is_exempt(session->conn))
            refuse_password(session);
        else
            resume_after(session, WRONG_PASSWORD_PAUSE, refuse_password);
        return;
    }
    count_guess(session, -1);
    if (result.hash) {
        store_begin(server->store);
        store_set_text(server->store, session->account, F_PASSWORD_HASH, result.hash);
        store_commit(server->store);
    }
    if (!session->character) {
        choose_character(session);
    } else if (result.hash) {
        session_log(session, "new password for", object_text(session->account, F_NAME));
        login_end(session);
        session_say(session, "Your password is changed.");
    } else {
        login_fail(session, busy);
    }
}

static void check_password(Session *session)
{
    Login *login = session->login;
    login->guess_counts_for_account =
        (uint64_t)object_int(session->account, F_LAST_SUBSCRIBER) != subscriber_of(session);
    Millis wait = wait_for_guess(session);
    if (wait) {
        /* At first the cause may be only that others' guesses are still being checked. */
        if (++login->ticks_waited == SECOND / CHORE_MILLIS)
            say_wait(session, "There have been too many wrong passwords.", wait);
        resume_after(session, 0, check_password);
        return;
    }
    login->ticks_waited = 0;
    value_release(login->checked_hash);
    login->checked_hash = value_retain(object_get(session->account, F_PASSWORD_HASH));
    login->job = password_submit(
        session->server,
        (PasswordTask){value_as_text(login->checked_hash), login->tried, login->chosen}, on_checked,
        session);
    if (login->job)
        count_guess(session, 1);
    else
        login_fail(session, busy);
}

static void on_account(Session *session, const SavedRecord *record)
{
    Server *server = session->server;
    store_begin(server->store);
    session->account = account_hold(server, record);
    store_commit(server->store);
    if (!session->account)
        login_fail(session, unreadable);
    else if (session->login->tried)
        check_password(session);
    else if (session->login->pass_mark == pass_mark(session->account))
        choose_character(session);
    else
        login_fail(session, "Your password has changed. Please log in again.");
}

void entry_connect(Session *session)
{
    login_work(session, WORK_CONNECT);
    fetch_record(session, account_named(session->server, session->login->name), on_account);
}

bool entry_redeem(Session *session, const char *pass)
{
    Login *login = session->login;
    if (!pass_redeem(session->server, pass, login->name, &login->pass_mark))
        return false;
    entry_connect(session);
    return true;
}

void entry_change_password(Session *session)
{
    login_work(session, WORK_CHANGE_PASSWORD);
    session->login->after_wrong = ASK_NAME;
    check_password(session);
}

/* ---- New accounts ---- */

static void count_account(Session *session, int64_t amount)
{
    Server *server = session->server;
    if (!conn_is_exempt(session->conn))
        tally_spend(&server->new_accounts, subscriber_of(session),
                    server->settings->limits.accounts, amount, server->now);
}

static void on_hashed(void *context, PasswordResult result)
{
    Session *session = context;
    Server *server = session->server;
    session->login->job = NULL;
    /* Someone else may have been quicker to the name. */
    const char *fault = name_check_free(server, session->login->name);
    if (fault || !result.hash || !has_room_for(server, NULL)) {
        count_account(session, -1);
        login_fail(session, fault ? fault : result.hash ? full : busy);
        return;
    }
    session_log(session, "new account", session->login->name);
    store_begin(server->store);
    session->account = account_create(server, session->login->name, result.hash);
    enter_new_character(session);
}

void entry_create(Session *session)
{
    Server *server = session->server;
    Login *login = session->login;
    if (!is_admitted(session))
        return;
    Millis wait = tally_wait(&server->new_accounts, subscriber_of(session),
                             server->settings->limits.accounts, server->now);
    if (wait && !conn_is_exempt(session->conn)) {
        login_fail(session, "Too many new accounts have come from your address.");
        say_wait(session,
                 "An account can have several characters: see \"help character\" in the game.",
                 wait);
        return;
    }
    login_work(session, WORK_CREATE);
    login->job =
        password_submit(server, (PasswordTask){.chosen = login->chosen}, on_hashed, session);
    if (login->job)
        count_account(session, 1);
    else
        login_fail(session, busy);
}
