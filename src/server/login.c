#include "login.h"

#include "loam/base/text.h"

static const struct {
    const char *prompt;
    bool hidden;
} questions[] = {
    [ASK_NAME] = {"What is your name? ", false},
    [ASK_PASSWORD] = {"Password: ", true},
    [ASK_IF_NEW] = {"Make a new character of that name (yes or no)? ", false},
    [ASK_OLD_PASSWORD] = {"Your present password: ", true},
    [ASK_NEW_PASSWORD] = {"Choose a password of at least 8 characters: ", true},
    [ASK_NEW_PASSWORD_AGAIN] = {"Type the password again: ", true},
    [AWAIT_HELLO] = {NULL, false},
    [WORKING] = {NULL, false},
};

const char *login_prompt(const Session *session)
{
    return questions[session->login->question].prompt;
}

void login_ask(Session *session, Question question)
{
    Server *server = session->server;
    if (!session->login) {
        session->login = mem_new(sizeof *session->login);
        session->login->deadline = server->now + server->settings->limits.login_time;
        if (!session->in_lobby)
            array_push(&server->lobby, session->id);
        session->in_lobby = true;
    }
    session->login->question = question;
    session->login->work = WORK_OTHER;
    conn_pause(session->conn, question == WORKING || session->stepping);
    if (!questions[question].prompt)
        return;
    session_hide_input(session, questions[question].hidden);
    session_owe_prompt(session);
}

void login_work(Session *session, Work work)
{
    login_ask(session, WORKING);
    session->login->work = work;
}

static void stop_work(Login *login)
{
    if (login->job)
        password_cancel(login->job);
    login->job = NULL;
    login->awaited = 0;
    login->resume = NULL;
}

static void forget_work(Login *login)
{
    stop_work(login);
    password_forget(&login->tried);
    password_forget(&login->chosen);
    value_release(login->checked_hash);
    login->checked_hash = NULL_VALUE;
}

void login_end(Session *session)
{
    if (!session->login)
        return;
    forget_work(session->login);
    free(session->login);
    session->login = NULL;
    if (!session->conn)
        return;
    conn_pause(session->conn, session->stepping);
    session_hide_input(session, false);
    session_owe_prompt(session);
}

void login_tell_result(Session *session, const char *failure)
{
    if (!session->login || !session->login->by_gmcp)
        return;
    session->login->by_gmcp = false;
    gmcp_tell_login(session->server->gmcp, &session->gmcp, failure);
}

void login_fail(Session *session, const char *reason)
{
    login_tell_result(session, reason);
    if (session->character) {
        login_end(session);
    } else {
        forget_work(session->login);
        session_drop_account(session);
        login_ask(session, ASK_NAME);
    }
    session_say(session, "%s", reason);
}

static void explain(Session *session)
{
    session_say(session, "Type your name to begin, or do it in one line:\n"
                         "  create NAME PASSWORD    makes a new character\n"
                         "  connect NAME PASSWORD   plays one that you have\n"
                         "With a screen reader, type screenreader first.");
}

void login_greet(Session *session)
{
    const Realm *realm = session->server->core->realm;
    session_say(session, "Welcome to %s.\n",
                realm ? realm->name : session->server->settings->game.name);
    if (realm && realm->site_accounts) {
        session_dismiss(
            session,
            "This world takes only tickets from its site, so you cannot create or connect here.");
        return;
    }
    explain(session);
    login_ask(session, ASK_NAME);
}

static void add_plain_fact(Buf *out, const char *name, const char *value)
{
    buf_format(out, "%s\t%s\r\n", name, value);
}

static void answer_crawler(Session *session)
{
    Buf facts = {0};
    buf_add(&facts, "\r\nMSSP-REPLY-START\r\n");
    server_list_facts(session->server, &facts, add_plain_fact);
    buf_add(&facts, "MSSP-REPLY-END\r\n");
    conn_write(session->conn, facts.data, facts.length);
    buf_free(&facts);
}

/* Whether the login's name can be a new character's. Says why not. */
static bool name_is_free(Session *session)
{
    const char *fault = name_check_free(session->server, session->login->name);
    if (fault)
        login_fail(session, fault);
    return !fault;
}

static void take_new_password(Session *session, const char *password, bool typed_twice)
{
    const char *fault = password_check_new(password);
    if (fault) {
        session_say(session, "%s", fault);
        return;
    }
    password_forget(&session->login->chosen);
    session->login->chosen = mem_copy_text(password);
    if (typed_twice)
        login_ask(session, ASK_NEW_PASSWORD_AGAIN);
    else
        entry_create(session);
}

static void take_password(Session *session, const char *password, Question after_wrong)
{
    Login *login = session->login;
    password_forget(&login->tried);
    login->tried = mem_copy_text(password);
    login->after_wrong = after_wrong;
    entry_connect(session);
}

/* Some clients send blanks when they have nothing saved, which is no failure. */
void login_take_credentials(Session *session, const char *body, size_t length)
{
    Login *login = session->login;
    if (!login || session->character || !login_prompt(session))
        return;
    json_t *json = json_loadb(body, length, 0, NULL);
    const char *account = json_string_value(json_object_get(json, "account"));
    const char *password = json_string_value(json_object_get(json, "password"));
    if (account && *account && password && *password) {
        /* The convention lets "account:character" name one of several. */
        const char *colon = strchr(account, ':');
        const char *fault = name_read(colon ? colon + 1 : account, login->name);
        login->by_gmcp = true;
        if (fault || !account_named(session->server, login->name))
            login_fail(session, fault ? fault : "There is no character of that name.");
        else
            take_password(session, password, ASK_NAME);
    }
    json_decref(json);
}

/* Nothing that fails here is repeated or logged: it may be a password. */
static void take_name_line(Session *session, const char *line)
{
    Login *login = session->login;
    char verb[NAME_SIZE + 1], typed[NAME_SIZE + 1];
    const char *rest = line;
    text_next_word(&rest, verb, sizeof verb);
    bool creates = text_equal(verb, "create") || (*rest && text_equal(verb, "cr"));
    bool connects =
        text_equal(verb, "connect") || (*rest && strlen(verb) > 1 && text_begins("connect", verb));
    if ((creates || connects) ? !text_next_word(&rest, typed, sizeof typed) : *rest) {
        explain(session);
        return;
    }
    const char *fault = name_read(creates || connects ? typed : line, login->name);
    bool exists = !fault && account_named(session->server, login->name);
    login->wrong_count = 0;
    if (fault) {
        session_say(session, "%s", fault);
    } else if (creates) {
        if (!name_is_free(session))
            return;
        if (*rest)
            take_new_password(session, rest, false);
        else
            login_ask(session, ASK_NEW_PASSWORD);
    } else if (exists && *rest) {
        take_password(session, rest, ASK_NAME);
    } else if (exists) {
        login_ask(session, ASK_PASSWORD);
    } else if (connects) {
        session_say(session,
                    "There is no character of that name. To make one: create NAME PASSWORD");
    } else if (name_is_free(session)) {
        session_say(session, "Nobody here is called %s yet.", login->name);
        login_ask(session, ASK_IF_NEW);
    }
}

static void answer_name(Session *session, const char *line)
{
    if (strcmp(line, "MSSP-REQUEST") == 0) {
        answer_crawler(session);
    } else if (text_equal(line, "quit")) {
        session_dismiss(session, "Goodbye.");
    } else if (text_equal(line, "screenreader")) {
        session->screen_reader = true;
        session_say(session, "Screen reader mode is on.");
    } else if (text_equal(line, "who")) {
        session_say(session, "Players in the game: %u.",
                    session->server->core->character->instance_count);
    } else if (text_equal(line, "help") || text_equal(line, "new")) {
        explain(session);
    } else if (*line) {
        take_name_line(session, line);
    }
}

static void answer_if_new(Session *session, const char *line)
{
    if (*line && text_begins("yes", line))
        login_ask(session, ASK_NEW_PASSWORD);
    else if (*line && text_begins("no", line))
        login_ask(session, ASK_NAME);
    else if (text_begins(line, "create ") || text_begins(line, "connect ")) {
        login_ask(session, ASK_NAME);
        take_name_line(session, line);
    }
}

static void answer_password(Session *session, const char *line)
{
    Login *login = session->login;
    if (!*line) {
        login_fail(session, "Never mind.");
    } else if (login->question == ASK_PASSWORD) {
        take_password(session, line, ASK_PASSWORD);
    } else if (login->question == ASK_OLD_PASSWORD) {
        login->tried = mem_copy_text(line);
        login_ask(session, ASK_NEW_PASSWORD);
    } else if (login->question == ASK_NEW_PASSWORD) {
        take_new_password(session, line, true);
    } else if (strcmp(line, login->chosen) != 0) {
        session_say(session, "The two differ.");
        login_ask(session, ASK_NEW_PASSWORD);
    } else if (session->character) {
        entry_change_password(session);
    } else {
        entry_create(session);
    }
}

void login_line(Session *session, const char *line)
{
    line += strspn(line, " ");
    size_t length = strlen(line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    char *trimmed = mem_copy(line, length);
    Question question = session->login->question;
    if (question == ASK_NAME)
        answer_name(session, trimmed);
    else if (question == ASK_IF_NEW)
        answer_if_new(session, trimmed);
    else if (question != WORKING)
        answer_password(session, trimmed);
    password_forget(&trimmed);
}

const char *login_change_password(Session *session, const char *args)
{
    char present[LONGEST_INPUT_LINE + 1];
    if (!text_next_word(&args, present, sizeof present)) {
        login_ask(session, ASK_OLD_PASSWORD);
        return NULL;
    }
    const char *fault = *args ? password_check_new(args) : "Type it like this: password [OLD NEW]";
    if (fault)
        return fault;
    login_ask(session, WORKING);
    session->login->tried = mem_copy_text(present);
    session->login->chosen = mem_copy_text(args);
    entry_change_password(session);
    return NULL;
}

static void tick(Session *session)
{
    Login *login = session->login;
    Millis now = session->server->now;
    if (now >= login->deadline && session->character) {
        login_fail(session, "That took too long. Nothing has changed.");
    } else if (now >= login->deadline) {
        session_dismiss(session, "That took too long. Goodbye.");
    } else if (login->resume && now >= login->resume_at) {
        void (*resume)(Session *) = login->resume;
        login->resume = NULL;
        resume(session);
    }
}

void logins_tick(Server *server)
{
    size_t kept = 0;
    for (size_t i = 0; i < server->lobby.count; i++) {
        Session *session = session_find(server, server->lobby.items[i]);
        if (session && session->login)
            tick(session);
        if (session && session->login)
            server->lobby.items[kept++] = session->id;
        else if (session)
            session->in_lobby = false;
    }
    server->lobby.count = kept;
}

bool logins_can_be_suspended(const Server *server)
{
    array_each (id, &server->lobby) {
        const Session *session = session_find(server, *id);
        if (session && session->login && session->login->question == WORKING &&
            session->login->work == WORK_OTHER && conn_survives_reboot(session->conn))
            return false;
    }
    return true;
}

void login_suspend(Session *session)
{
    if (!session->login)
        return;
    stop_work(session->login);
    if (session->login->question == WORKING && session->login->work == WORK_CONNECT)
        session_drop_account(session);
}

json_t *login_hand_over(const Session *session)
{
    const Login *login = session->login;
    return login ? json_pack("{si si si ss sI ss* ss*}", "question", login->question, "after_wrong",
                             login->after_wrong, "work", login->work, "name", login->name,
                             "character", (json_int_t)login->character, "tried", login->tried,
                             "chosen", login->chosen)
                 : NULL;
}

static char *copy_text_at(const json_t *state, const char *key)
{
    return json_object_get(state, key) ? mem_copy_text(json_text_at(state, key)) : NULL;
}

void login_take_over(Session *session, const json_t *state)
{
    if (!state)
        return;
    /* Its prompt has been sent already. */
    login_work(session, (Work)json_int_at(state, "work"));
    Login *login = session->login;
    login->question = (Question)json_int_at(state, "question");
    login->after_wrong = (Question)json_int_at(state, "after_wrong");
    name_read(json_text_at(state, "name"), login->name);
    login->tried = copy_text_at(state, "tried");
    login->chosen = copy_text_at(state, "chosen");
    if (login->question != WORKING)
        conn_pause(session->conn, false);
    else if (login->work == WORK_CONNECT)
        entry_connect(session);
    else if (login->work == WORK_CHANGE_PASSWORD)
        entry_change_password(session);
    else if (login->work == WORK_PLAY)
        entry_play(session, (ObjectId)json_int_at(state, "character"));
    else if (name_is_free(session))
        entry_create(session);
}
