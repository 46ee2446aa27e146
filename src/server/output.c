/* Text and prompts on their way to a session. A command's answer ends with a prompt at once;
 * whatever else arrives in a turn shares one prompt at its end. */
#include "composer.h"
#include "login.h"
#include "remote.h"

#include "loam/base/log.h"

Style session_style(const Session *session)
{
    Terminal terminal = *conn_terminal(session->conn);
    terminal.screen_reader |= session->screen_reader;
    return view_style(&terminal, session->character);
}

void session_owe_prompt(Session *session)
{
    if (session->owes_prompt || (session->remote && session->remote->role != REMOTE_TEXT))
        return;
    session->owes_prompt = true;
    session->prompt_index = session->server->owing_prompts.count;
    array_push(&session->server->owing_prompts, session);
}

void session_hide_input(Session *session, bool hidden)
{
    /* Showing it again ends the line, which the hidden Enter did not. */
    if (session->input_hidden && !hidden)
        session->at_prompt = false;
    session->input_hidden = hidden;
    conn_hide_input(session->conn, hidden);
}

void session_begin_answer(Session *session)
{
    /* A login ends between turns, and a line typed ahead of it must not share its prompt. */
    if (session->answering)
        session_send_prompt(session);
    session->answering = true;
    /* Their Enter moved the cursor, unless it was hidden or was typed before the prompt showed. */
    if (!session->input_hidden && session->prompt_turn != session->server->turn)
        session->at_prompt = false;
    session_owe_prompt(session);
}

static Buf *begin_on_new_line(Session *session)
{
    Buf *out = &session->server->text;
    buf_clear(out);
    if (session->at_prompt)
        buf_add(out, "\r\n");
    session->at_prompt = false;
    return out;
}

static void write_out(Session *session, const Buf *out)
{
    conn_write(session->conn, out->data, out->length);
    session->has_output = true;
    session_owe_prompt(session);
}

void session_write(Session *session, const char *text, size_t length)
{
    Buf *out = begin_on_new_line(session);
    size_t start = out->length;
    view_add_text(out, text, length, session_style(session));
    /* Only an answer is paged, since nobody may be there to turn the page of news. */
    if (session->answering && pager_suits(text) && session->character && session->server->game &&
        !pager_is_open(&session->pager))
        pager_offer(&session->pager, out, start,
                    pager_length(conn_terminal(session->conn), session->character));
    write_out(session, out);
}

bool session_turn_page(Session *session, const char *line)
{
    if (!pager_is_open(&session->pager))
        return false;
    Buf *out = begin_on_new_line(session);
    bool taken = pager_take_line(&session->pager, line, out);
    if (out->length)
        write_out(session, out);
    return taken;
}

void session_say(Session *session, const char *format, ...)
{
    Buf line = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&line, format, args);
    va_end(args);
    buf_add_char(&line, '\n');
    session_write(session, line.data, line.length);
    buf_free(&line);
}

/* A screen reader would read the same numbers out after every line. */
static void drop_if_repeated(Session *session, Buf *out, size_t start)
{
    uint64_t hash = hash_bytes(buf_text(out) + start, out->length - start);
    if (hash == session->spoken_prompt)
        buf_set_length(out, start);
    session->spoken_prompt = hash;
}

void session_send_prompt(Session *session)
{
    Server *server = session->server;
    if (!session->owes_prompt)
        return;
    session->owes_prompt = false;
    server->owing_prompts.items[session->prompt_index] = NULL;
    if (session->login ? !login_prompt(session) : !session->character || session->inquiries)
        return;

    Style style = session_style(session);
    Buf *out = begin_on_new_line(session);
    if (session->has_output && !style.screen_reader)
        buf_add(out, "\r\n");
    size_t start = out->length;
    if (session->login) {
        buf_add(out, login_prompt(session));
    } else if (!server->game) {
        buf_add(out, style.screen_reader ? "" : "> ");
    } else if (pager_is_open(&session->pager)) {
        if (style.colour != COLOUR_NONE)
            buf_add(out, SGR_RESET);
        pager_add_prompt(&session->pager, out);
    } else {
        view_add_prompt(out, server->game, session->character, style);
        if (style.screen_reader)
            drop_if_repeated(session, out, start);
    }
    conn_write(session->conn, out->data, out->length);
    conn_mark_prompt(session->conn);
    session->at_prompt = out->length > start;
    session->has_output = session->answering = false;
    session->prompt_turn = server->turn;
}

void sessions_send_prompts(Server *server)
{
    array_each (session, &server->owing_prompts)
        if (*session)
            session_send_prompt(*session);
    server->owing_prompts.count = 0;
}

size_t sessions_tell_all(Server *server, const char *text)
{
    size_t told = 0;
    map_each (entry, &server->sessions) {
        Session *session = entry->value;
        if (!session->character)
            continue;
        if (session->remote && session->remote->role != REMOTE_TEXT)
            remote_send(session, json_pack("{ss ss}", "type", "notice", "text", text));
        else
            session_say(session, "%s", text);
        told++;
    }
    return told;
}

void sessions_on_commit(void *server, const ChangeSet *changes)
{
    (void)server;
    array_each (event, &changes->events)
        if (event->kind == EVENT_COMPOSE && event->actor->observer)
            composer_open(event->actor->observer, event->detail);
    array_each (message, &changes->messages)
        if (message->reader->observer)
            session_write(message->reader->observer, changes->words.data + message->offset,
                          message->length);
    array_each (change, &changes->changes) {
        Session *session = change->object->observer;
        if (!(change->what & (CHANGE_UNLOADED | CHANGE_DESTROYED)) || !change->old_holder ||
            !is_player(change->object))
            continue;
        log_info("%s left the game", object_text(change->object, F_NAME));
        if (session) {
            session_part(session);
            session_close(session);
        }
    }
}
