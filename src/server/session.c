/* A session's life: its connection's events, and the character that it plays. */
#include "composer.h"
#include "login.h"
#include "pass.h"
#include "remote.h"
#include "step.h"
#include "typed.h"

#include "loam/base/log.h"
#include "loam/base/text.h"

Session *session_find(const Server *server, SessionId id)
{
    Session *session = map_get_id(&server->sessions, id);
    return session && !session->closing ? session : NULL;
}

void session_log(const Session *session, const char *what, const char *name)
{
    char address[ADDRESS_TEXT_SIZE];
    log_info("%s %s from %s", what, name, address_format(conn_address(session->conn), address));
}

void session_part(Session *session)
{
    if (session->remote && session->remote->viewer) {
        views_remove(session->server->views, session->remote->viewer);
        session->remote->viewer = NULL;
    }
    if (session->character)
        session->character->observer = NULL;
    session->character = NULL;
    pager_close(&session->pager);
    gmcp_part(&session->gmcp);
}

static void lose_link(Session *session)
{
    Object *character = session->character;
    session_part(session);
    if (character)
        order_give(session, (Order){ORDER_LOSE_LINK, .hero = character->id});
}

void session_close(Session *session)
{
    pass_settle(session, false);
    lose_link(session);
    login_end(session);
    session->closing = true;
    conn_close(session->conn);
}

void session_dismiss(Session *session, const char *reason)
{
    if (session->remote && session->remote->role != REMOTE_TEXT)
        remote_fail(session, "%s", reason);
    else {
        session_say(session, "%s", reason);
        session_close(session);
    }
}

void session_drop_account(Session *session)
{
    Server *server = session->server;
    if (!session->account)
        return;
    store_begin(server->store);
    account_release(server, session->account);
    store_commit(server->store);
    session->account = NULL;
}

void session_play(Session *session, Object *character)
{
    Server *server = session->server;
    Session *displaced = character->observer;
    if (displaced) {
        session_part(displaced);
        session_dismiss(displaced, "Another connection has taken over this character. Goodbye.");
    }
    Object *former = session->character;
    session_part(session);
    if (former)
        server_apply(server, (Input){INPUT_LEAVE, .who = former}, NULL);
    session->character = character;
    character->observer = session;

    Input join = {INPUT_JOIN, character, .player = {.exempt = conn_is_exempt(session->conn)}};
    if (session->account) {
        join.text = join.account_id = object_text(session->account, F_NAME);
        join.player.role = account_role(session->account);
    } else {
        join.text = session->remote->account_name;
        join.account_id = session->remote->account_id;
    }
    if (session->remote && !server->game &&
        (session->remote->role == REMOTE_PLAYER || session->remote->outlook))
        remote_welcome(session);
    if (server->game) {
        join.player.screen_reader = session->screen_reader;
        session->screen_reader = false;
    }
    server_apply(server, join, NULL);
    if (!server->game && (!session->remote || session->remote->role == REMOTE_TEXT))
        typed_look(session);
}

void session_free(Session *session)
{
    Server *server = session->server;
    session->conn = NULL;
    session_part(session);
    login_end(session);
    remote_free(session);
    buf_free(&session->last_command);
    if (session->owes_prompt)
        server->owing_prompts.items[session->prompt_index] = NULL;
    free(session);
}

Session *session_new(Server *server, Conn *conn)
{
    Session *session = mem_new(sizeof *session);
    *session = (Session){server, conn, ++server->last_session, .gmcp.conn = conn};
    conn_set_data(conn, session);
    map_put_id(&server->sessions, session->id, session);
    return session;
}

static void on_open(void *server, Conn *conn)
{
    Session *session = session_new(server, conn);
    if (conn_is_web(conn))
        remote_open(session);
    else
        login_greet(session);
}

static void take_command(Session *session, const char *line)
{
    if (composer_drops_line(session, line) || session_turn_page(session, line))
        return;
    const char *mark = line + strspn(line, " ");
    if (*mark == '!' && !mark[1 + strspn(mark + 1, " ")] && session->last_command.length)
        line = session->last_command.data;
    order_give(session, (Order){ORDER_LINE, .text = line});
}

void session_take_line(Session *session, const char *line)
{
    session_begin_answer(session);
    if (!line)
        session_say(session, "That line was too long, and was ignored. The limit is %d bytes.",
                    LONGEST_INPUT_LINE);
    else if (session->login)
        login_line(session, line);
    else if (session->character && session->server->game)
        take_command(session, line);
    else if (session->character)
        typed_line(session, line);
    session_send_prompt(session);
}

static void on_line(void *context, Conn *conn, const char *line)
{
    (void)context;
    session_take_line(conn_data(conn), line);
}

static void on_line_too_long(void *context, Conn *conn)
{
    on_line(context, conn, NULL);
}

static void on_frame(void *context, Conn *conn, const char *text, size_t length)
{
    (void)context;
    remote_frame(conn_data(conn), text, length);
}

void session_greet_gmcp(Session *session)
{
    if (!session->server->gmcp)
        return;
    gmcp_greet(session->server->gmcp, &session->gmcp, session->character);
    packages_offer(session);
}

void session_take_gmcp(Session *session, const char *name, const char *body, size_t length)
{
    if (!session->server->gmcp)
        return;
    if (text_equal(name, "Char.Login.Credentials"))
        login_take_credentials(session, body, length);
    else if (text_equal(name, "IRE.Composer.SetBuffer"))
        composer_take_text(session, body, length);
    else
        gmcp_receive(session->server->gmcp, &session->gmcp, name, body, length);
}

static void on_gmcp_on(void *context, Conn *conn)
{
    (void)context;
    session_greet_gmcp(conn_data(conn));
}

static void on_gmcp(void *context, Conn *conn, const char *name, const char *body, size_t length)
{
    (void)context;
    session_take_gmcp(conn_data(conn), name, body, length);
}

static void on_mssp(void *server, Buf *facts)
{
    server_list_facts(server, facts, mssp_add);
}

static void on_close(void *context, Conn *conn)
{
    Server *server = context;
    Session *session = conn_data(conn);
    if (session->character)
        log_info("%s lost the link", object_text(session->character, F_NAME));
    pass_settle(session, true);
    lose_link(session);
    session_drop_account(session);
    map_remove_id(&server->sessions, session->id);
    session_free(session);
}

const NetHandlers session_handlers = {
    .open = on_open,
    .line = on_line,
    .line_too_long = on_line_too_long,
    .gmcp_on = on_gmcp_on,
    .gmcp = on_gmcp,
    .mssp = on_mssp,
    .close = on_close,
    .frame = on_frame,
};
