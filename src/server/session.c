/* A session's life: its connection's events, and the character that it plays. */
#include "login.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"

Session *session_find(const Server *server, SessionId id)
{
    Session *session = map_get_id(&server->sessions, id);
    return session && !session->closing ? session : NULL;
}

static void part_from_character(Session *session)
{
    if (session->character)
        session->character->observer = NULL;
    session->character = NULL;
}

void session_close(Session *session)
{
    part_from_character(session);
    login_end(session);
    session->closing = true;
    conn_close(session->conn);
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
        session_say(displaced, "Another connection has taken over this character. Goodbye.");
        session_close(displaced);
    }
    Object *former = session->character;
    part_from_character(session);
    if (former)
        game_leave(server->game, former);
    session->character = character;
    character->observer = session;
    game_join(server->game, character,
              (Player){account_role(session->account), conn_is_exempt(session->conn),
                       session->screen_reader});
    session->screen_reader = false;
}

void session_free(Session *session)
{
    Server *server = session->server;
    session->conn = NULL;
    part_from_character(session);
    login_end(session);
    if (session->owes_prompt)
        server->owing_prompts.items[session->prompt_index] = NULL;
    free(session);
}

static void on_open(void *context, Conn *conn)
{
    Server *server = context;
    Session *session = mem_new(sizeof *session);
    *session = (Session){server, conn, ++server->last_session, .gmcp.conn = conn};
    conn_set_data(conn, session);
    map_put_id(&server->sessions, session->id, session);
    login_greet(session);
}

static void on_line(void *context, Conn *conn, const char *line)
{
    Server *server = context;
    Session *session = conn_data(conn);
    session_begin_answer(session);
    if (session->login) {
        login_line(session, line);
    } else if (session->character) {
        server->commands++;
        server->game->wall_time = clock_unix_seconds();
        game_command(server->game, session->character, line);
    }
    session_send_prompt(session);
}

static void on_line_too_long(void *context, Conn *conn)
{
    (void)context;
    Session *session = conn_data(conn);
    session_begin_answer(session);
    session_say(session, "That line was too long, and was ignored. The limit is %d bytes.",
                LONGEST_INPUT_LINE);
    session_send_prompt(session);
}

static void on_gmcp_on(void *context, Conn *conn)
{
    Session *session = conn_data(conn);
    gmcp_greet(((Server *)context)->gmcp, &session->gmcp, session->character);
}

static void on_gmcp(void *context, Conn *conn, const char *name, const char *body, size_t length)
{
    (void)context;
    gmcp_receive(&((Session *)conn_data(conn))->gmcp, name, body, length);
}

static void on_mssp(void *server, Buf *facts)
{
    server_list_facts(server, facts, mssp_add);
}

static void on_close(void *context, Conn *conn)
{
    Server *server = context;
    Session *session = conn_data(conn);
    Object *character = session->character;
    part_from_character(session);
    if (character) {
        log_info("%s lost the link", object_text(character, F_NAME));
        store_begin(server->store);
        game_lose_link(server->game, character);
        store_commit(server->store);
    }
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
};
