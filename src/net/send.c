/* What the server writes, handed to the protocol that the connection speaks. */
#include "internal.h"

void conn_write(Conn *conn, const char *text, size_t length)
{
    if (!conn->web.on)
        net_telnet_write(conn, text, length);
    else if (conn->web.text_play)
        net_output_gather(conn, text, length, false);
}

void conn_mark_prompt(Conn *conn)
{
    if (!conn->web.on)
        net_telnet_mark_prompt(conn);
    else if (conn->web.text_play)
        net_output_gather(conn, "", 0, true);
}

void conn_send_gmcp(Conn *conn, const char *name, const char *body, size_t length)
{
    if (!conn->terminal.gmcp)
        return;
    if (conn->web.on)
        net_web_send_gmcp(conn, name, body, length);
    else
        net_telnet_send_gmcp(conn, name, body, length);
}

void conn_hide_input(Conn *conn, bool hidden)
{
    if (hidden == conn->input_hidden || (conn->web.on && !conn->web.text_play))
        return;
    conn->input_hidden = hidden;
    if (conn->web.on)
        net_web_hide_input(conn, hidden);
    else
        net_telnet_hide_input(conn, hidden);
}

void net_send_notice(Conn *conn)
{
    const Buf *notice = &conn->net->notice;
    if (!notice->length)
        return;
    if (!conn->web.on)
        net_output_add_urgent(conn, notice->data, notice->length);
    else if (conn->web.text_play)
        net_web_send_notice(conn);
}

void net_send_probe(Conn *conn)
{
    if (conn->web.on)
        net_web_probe(conn);
    else
        net_telnet_probe(conn);
}
