/* To save, Mudlet sends SetBuffer and the line "*s"; to cancel, the lines "*q" and "no". The web
 * page's lines are "***save" and "/a". */
#include "composer.h"

#include "step.h"

#include "loam/base/text.h"

/* A longer text might not fit the one message that has to bring it back. */
enum { LONGEST_BY_TELNET = 12000, LONGEST_BY_WEB = LONGEST_INPUT_FRAME * 3 / 4 };

void composer_open(const Session *session, Value detail)
{
    bool is_web = conn_is_web(session->conn);
    if (!is_web && !session->gmcp.lists_composer)
        return;
    /* Mudlet shows a title as HTML, and leaves its escapes in. */
    char *title = mem_copy_text(value_as_text(value_member(detail, "title")));
    for (char *at = title; (at = strpbrk(at, "<>&\"\\"));)
        *at = ' ';
    Buf body = {0};
    buf_add_char(&body, '{');
    json_add_text_member(&body, "title", title);
    json_add_text_member(&body, "text", value_as_text(value_member(detail, "text")));
    buf_add_char(&body, '}');
    if (body.length <= (is_web ? LONGEST_BY_WEB : LONGEST_BY_TELNET))
        conn_send_gmcp(session->conn, "IRE.Composer.Edit", body.data, body.length);
    buf_free(&body);
    free(title);
}

/* Mudlet leaves tabs unescaped, and sends no body for an empty text. */
static bool read_lines(Buf *out, const char *body, size_t length)
{
    Buf clean = {0};
    text_add_clean(&clean, body, length);
    json_t *json =
        json_loads(clean.length ? clean.data : "\"\"", JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    const char *text = json_string_value(json);
    for (size_t at = 0, end = json_string_length(json); at < end;) {
        const char *newline = memchr(text + at, '\n', end - at);
        size_t line = newline ? (size_t)(newline - text) - at : end - at;
        text_add_clean(out, text + at, line);
        buf_add_char(out, '\n');
        at += line + 1;
    }
    bool is_text = text != NULL;
    json_decref(json);
    buf_free(&clean);
    return is_text;
}

static bool is_writing(const Session *session)
{
    return olc_is_writing(session->server->core->olc, session->character);
}

void composer_take_text(Session *session, const char *body, size_t length)
{
    if (!session->character || session->login)
        return;
    Buf text = {0};
    const char *fault = !is_writing(session)               ? "the text editor is not open"
                        : !read_lines(&text, body, length) ? "it did not come as a JSON string"
                        : text.length > OLC_LONGEST_TEXT   ? "a text has at most 64,000 bytes"
                                                           : NULL;
    session->composer_tail = fault ? TAIL_SAVE : TAIL_NONE;
    if (fault)
        session_say(session, "Your client's text was not taken: %s.", fault);
    else
        order_give(session, (Order){ORDER_TEXT, .text = buf_text(&text)});
    buf_free(&text);
}

bool composer_drops_line(Session *session, const char *line)
{
    ComposerTail tail = session->composer_tail;
    bool cancels = *line == '*' && session->gmcp.lists_composer && strcmp(line, "*q") == 0;
    session->composer_tail = cancels ? TAIL_NO : TAIL_NONE;
    if (cancels)
        return !is_writing(session);
    if (tail == TAIL_SAVE)
        return strcmp(line, "*s") == 0 || strcmp(line, "***save") == 0;
    return tail == TAIL_NO && strcmp(line, "no") == 0;
}
