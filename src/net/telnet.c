/* Telnet's framing. libtelnet parses, in proxy mode, where it answers nothing by itself: its own
 * negotiation sticks on clients that never acknowledge WONT ECHO. */
#include "internal.h"

#include <libtelnet.h>

enum { UNUSED_OPTION = 238, FIRST_PARSER_BUFFER = 512 };

static void send_command(Conn *conn, unsigned char command)
{
    net_output_add(conn, (unsigned char[]){TELNET_IAC, command}, 2);
}

void net_telnet_send_verb(Conn *conn, unsigned char verb, unsigned char code)
{
    net_output_add(conn, (unsigned char[]){TELNET_IAC, verb, code}, 3);
}

/* As telnet_send does, but without a step for each byte. */
static void send_data(Conn *conn, const char *bytes, size_t length)
{
    for (const char *iac; length && (iac = memchr(bytes, TELNET_IAC, length));) {
        size_t run = (size_t)(iac - bytes);
        net_output_add(conn, bytes, run);
        send_command(conn, TELNET_IAC);
        bytes += run + 1;
        length -= run + 1;
    }
    net_output_add(conn, bytes, length);
}

void net_telnet_send_sub(Conn *conn, unsigned char code, const char *bytes, size_t length)
{
    net_telnet_send_verb(conn, TELNET_SB, code);
    send_data(conn, bytes, length);
    send_command(conn, TELNET_SE);
}

void net_telnet_probe(Conn *conn)
{
    net_output_add_urgent(conn, (char[]){(char)TELNET_IAC, (char)TELNET_NOP}, 2);
}

void net_telnet_write(Conn *conn, const char *text, size_t length)
{
    text = net_charset_encode(conn->net->charsets, conn->telnet.charset, text, &length);
    send_data(conn, text, length);
}

void net_telnet_mark_prompt(Conn *conn)
{
    send_command(conn, conn->telnet.options[OUR_EOR] == OPTION_ON ? TELNET_EOR : TELNET_GA);
}

void net_telnet_send_gmcp(Conn *conn, const char *name, const char *body, size_t length)
{
    net_telnet_send_verb(conn, TELNET_SB, TELOPT_GMCP);
    send_data(conn, name, strlen(name));
    /* Mudlet needs a body. */
    net_output_add(conn, " {}", length ? 1 : 3);
    send_data(conn, body, length);
    send_command(conn, TELNET_SE);
}

void net_telnet_hide_input(Conn *conn, bool hidden)
{
    net_telnet_send_verb(conn, hidden ? TELNET_WILL : TELNET_WONT, TELNET_TELOPT_ECHO);
    if (!hidden)
        net_output_add(conn, "\r\n", 2);
}

static void send_text(Conn *conn, const char *line)
{
    net_output_add(conn, line, strlen(line));
}

static void take_event(telnet_t *parser, telnet_event_t *event, void *context)
{
    (void)parser;
    static const unsigned char verbs[] = {[TELNET_EV_WILL] = TELNET_WILL,
                                          [TELNET_EV_WONT] = TELNET_WONT,
                                          [TELNET_EV_DO] = TELNET_DO,
                                          [TELNET_EV_DONT] = TELNET_DONT};
    Conn *conn = context;
    conn->telnet.settled = true;
    if (conn->stage != CONN_OPEN)
        return;
    switch (event->type) {
    case TELNET_EV_DATA:
        net_input_take_text(conn, event->data.buffer, event->data.size);
        break;
    case TELNET_EV_IAC:
        if (event->iac.cmd == TELNET_AYT)
            send_text(conn, "\r\n[Yes]\r\n");
        break;
    case TELNET_EV_WILL:
    case TELNET_EV_WONT:
    case TELNET_EV_DO:
    case TELNET_EV_DONT:
        net_options_take_verb(conn, verbs[event->type], event->neg.telopt);
        break;
    case TELNET_EV_SUBNEGOTIATION:
        conn->telnet.parser_grew |= event->sub.size > FIRST_PARSER_BUFFER;
        if (event->sub.size)
            net_options_take_sub(conn, event->sub.telopt, event->sub.buffer, event->sub.size);
        break;
    case TELNET_EV_WARNING:
    case TELNET_EV_ERROR:
        /* The rest would arrive as typed text. The library leaves `errcode` unset. */
        if (strstr(event->error.msg, "size limit") || strstr(event->error.msg, "realloc")) {
            net_conn_log_end(conn, "it sent a telnet subnegotiation of over 16,384 bytes");
            send_text(conn, "\r\nYour client sent a telnet message that is too long.\r\n");
            conn_close(conn);
        }
        break;
    default:
        break;
    }
}

void net_telnet_start(Conn *conn)
{
    conn->telnet.parser = telnet_init(NULL, take_event, TELNET_FLAG_PROXY, conn);
    if (!conn->telnet.parser)
        conn_close(conn);
}

void net_telnet_free(Conn *conn)
{
    if (conn->telnet.parser)
        telnet_free(conn->telnet.parser);
    buf_free(&conn->telnet.unfinished);
}

/* An IAC and the two bytes after it go one at a time. Any other piece is a run without IAC, which
 * stops after a line ending. */
size_t net_telnet_piece(const Conn *conn, const char *bytes, size_t length)
{
    const unsigned char *recent = conn->telnet.recent;
    if (recent[0] == TELNET_IAC || recent[1] == TELNET_IAC || *bytes == (char)TELNET_IAC)
        return 1;
    for (size_t at = 0; at < length; at++) {
        if (bytes[at] == (char)TELNET_IAC)
            return at;
        if (bytes[at] == '\n')
            return at + 1;
        if (bytes[at] == '\r')
            return at + 1 + (at + 1 < length && bytes[at + 1] == '\n');
    }
    return length;
}

/* libtelnet parses these itself, negotiated or not, and a client can crash it with them. */
static bool is_unsafe_option(unsigned char code)
{
    return code == TELNET_TELOPT_ENVIRON || code == TELNET_TELOPT_NEW_ENVIRON ||
           code == TELNET_TELOPT_MSSP || code == TELNET_TELOPT_COMPRESS2 ||
           code == TELNET_TELOPT_ZMP;
}

void net_telnet_parse(Conn *conn, const char *piece, size_t length)
{
    static const char unused = (char)UNUSED_OPTION;
    Telnet *telnet = &conn->telnet;
    unsigned char *recent = telnet->recent;
    if (recent[0] == TELNET_IAC && recent[1] == TELNET_SB &&
        is_unsafe_option((unsigned char)*piece))
        piece = &unused;
    recent[0] = length > 1 ? (unsigned char)piece[length - 2] : recent[1];
    recent[1] = (unsigned char)piece[length - 1];
    telnet->settled = false;
    telnet_recv(telnet->parser, piece, length);
    if (!telnet->settled)
        buf_add_bytes(&telnet->unfinished, piece, length);
    else if (telnet->unfinished.data)
        buf_free(&telnet->unfinished);

    /* Its buffer never shrinks. Just after IAC SE it holds no state, so a new one can take over. */
    if (telnet->parser_grew && recent[1] == TELNET_SE) {
        telnet_free(telnet->parser);
        net_telnet_start(conn);
    }
    telnet->parser_grew = false;
}
