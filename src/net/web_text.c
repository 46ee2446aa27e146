/* Text play on a WebSocket: what telnet says with bytes and commands, as JSON messages. */
#include "internal.h"

#include "loam/base/json.h"

/* A page wraps its own lines. */
enum { WIDTH = 1000 };

static Buf *begin_message(Net *net, const char *type)
{
    buf_clear(&net->message);
    buf_add_char(&net->message, '{');
    json_add_text_member(&net->message, "type", type);
    return &net->message;
}

void conn_begin_text(Conn *conn, Terminal asked)
{
    if (!conn->web.on || conn->web.text_play)
        return;
    conn->web.text_play = true;
    conn->terminal = asked;
    conn->terminal.width = WIDTH;
    conn->terminal.gmcp = true;
    if (conn->stage == CONN_OPEN)
        net_send_notice(conn);
}

void net_web_add_text(Net *net, Buf *out, const Buf *text, bool prompt)
{
    Buf plain = {0};
    const char *rest = buf_text(text), *end = rest + text->length;
    buf_reserve(&plain, text->length);
    for (const char *cr; (cr = memmem(rest, (size_t)(end - rest), "\r\n", 2)); rest = cr + 1)
        buf_add_bytes(&plain, rest, (size_t)(cr - rest));
    buf_add_bytes(&plain, rest, (size_t)(end - rest));

    Buf *message = begin_message(net, "text");
    json_add_key(message, "text");
    json_add_text(message, plain.data, plain.length);
    buf_add(message, prompt ? ",\"prompt\":true}" : "}");
    net_framer_add(net->framer, out, WSLAY_TEXT_FRAME, message->data, message->length);
    buf_free(&plain);
}

void net_web_send_notice(Conn *conn)
{
    Net *net = conn->net;
    buf_clear(&net->frame);
    net_web_add_text(net, &net->frame, &net->notice, false);
    net_output_add_urgent(conn, net->frame.data, net->frame.length);
}

void net_web_send_gmcp(Conn *conn, const char *name, const char *body, size_t length)
{
    Buf *message = begin_message(conn->net, "gmcp");
    json_add_text_member(message, "name", name);
    json_add_key(message, "data");
    buf_add_bytes(message, body, length);
    buf_add(message, length ? "}" : "{}}");
    conn_send_frame(conn, message->data, message->length);
}

void net_web_hide_input(Conn *conn, bool hidden)
{
    Buf *message = begin_message(conn->net, "echo");
    buf_add(message, hidden ? ",\"on\":false}" : ",\"on\":true}");
    conn_send_frame(conn, message->data, message->length);
}
