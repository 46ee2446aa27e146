/* Telnet's options. Each is off, asked for or on, and only a change is answered (RFC 854). */
#include "internal.h"

#include <libtelnet.h>

enum {
    CHARSET_REQUEST = 1,
    CHARSET_ACCEPTED,
    CHARSET_REJECTED,
    CHARSET_TTABLE_IS,
    CHARSET_TTABLE_REJECTED
};

static void send_charset(Conn *conn, char kind, const char *text, size_t length)
{
    Buf *message = &conn->net->scratch;
    buf_clear(message);
    buf_add_char(message, kind);
    buf_add_bytes(message, text, length);
    net_telnet_send_sub(conn, TELOPT_CHARSET, message->data, message->length);
}

static void charset_changed(Conn *conn, bool on)
{
    conn->telnet.charset_requested = on;
    if (!on)
        return;
    Buf offer = {0};
    for (Charset set = 0; set < CHARSET_COUNT; set++)
        buf_format(&offer, ";%s", net_charset_name(set));
    send_charset(conn, CHARSET_REQUEST, offer.data, offer.length);
    buf_free(&offer);
}

static void gmcp_changed(Conn *conn, bool on)
{
    conn->terminal.gmcp = on;
    if (!on)
        return;
    /* Every client that speaks GMCP shows colour, unless it says otherwise. */
    if (conn->telnet.names.count == 0)
        conn->terminal.colour = COLOUR_16;
    net_input_surcharge(conn);
    conn->net->handlers->gmcp_on(conn->net->context, conn);
}

void mssp_add(Buf *facts, const char *name, const char *value)
{
    buf_format(facts, "%c%s%c%s", TELNET_MSSP_VAR, name, TELNET_MSSP_VAL, value);
}

static void mssp_changed(Conn *conn, bool on)
{
    if (!on)
        return;
    Buf facts = {0};
    net_input_surcharge(conn);
    conn->net->handlers->mssp(conn->net->context, &facts);
    net_telnet_send_sub(conn, TELNET_TELOPT_MSSP, facts.data, facts.length);
    buf_free(&facts);
}

static void ask_name(Conn *conn)
{
    net_telnet_send_sub(conn, TELNET_TELOPT_TTYPE, (char[]){TELNET_TTYPE_SEND}, 1);
}

static void ttype_changed(Conn *conn, bool on)
{
    if (on && !conn->telnet.names.done)
        ask_name(conn);
}

static const struct {
    unsigned char verb; /* What we say to turn it on. */
    unsigned char code;
    void (*changed)(Conn *conn, bool on);
} options[OPTION_COUNT] = {
    [OUR_CHARSET] = {TELNET_WILL, TELOPT_CHARSET, charset_changed},
    [OUR_EOR] = {TELNET_WILL, TELNET_TELOPT_EOR, NULL},
    [OUR_GMCP] = {TELNET_WILL, TELOPT_GMCP, gmcp_changed},
    [OUR_MSSP] = {TELNET_WILL, TELNET_TELOPT_MSSP, mssp_changed},
    [OUR_MCCP2] = {TELNET_WILL, TELNET_TELOPT_COMPRESS2, net_output_compress},
    [THEIR_TTYPE] = {TELNET_DO, TELNET_TELOPT_TTYPE, ttype_changed},
    [THEIR_NAWS] = {TELNET_DO, TELNET_TELOPT_NAWS, NULL},
    [THEIR_CHARSET] = {TELNET_DO, TELOPT_CHARSET, NULL},
};

static bool is_allowed(const Conn *conn, Option option)
{
    return option != OUR_MCCP2 || conn->net->settings->net.compress;
}

void net_options_offer(Conn *conn)
{
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (option != THEIR_CHARSET && is_allowed(conn, option)) {
            conn->telnet.options[option] = OPTION_ASKED;
            net_telnet_send_verb(conn, options[option].verb, options[option].code);
        }
    }
}

void net_options_take_verb(Conn *conn, unsigned char verb, unsigned char code)
{
    bool ours = verb == TELNET_DO || verb == TELNET_DONT;
    bool on = verb == TELNET_DO || verb == TELNET_WILL;
    unsigned char yes = ours ? TELNET_WILL : TELNET_DO, no = ours ? TELNET_WONT : TELNET_DONT;

    /* This may be a late answer about an earlier prompt, and a WONT would show the password. */
    if (ours && code == TELNET_TELOPT_ECHO && conn->input_hidden)
        return;

    Option option = 0;
    while (option < OPTION_COUNT && (options[option].verb != yes || options[option].code != code))
        option++;
    if (option == OPTION_COUNT || !is_allowed(conn, option)) {
        /* This also answers TIMING-MARK, without which telnet shows nothing after Ctrl-C. */
        if (on)
            net_telnet_send_verb(conn, no, code);
        return;
    }

    OptionState before = conn->telnet.options[option];
    conn->telnet.options[option] = on ? OPTION_ON : OPTION_OFF;
    if (on == (before == OPTION_ON))
        return;
    if (before != OPTION_ASKED)
        net_telnet_send_verb(conn, on ? yes : no, code);
    if (options[option].changed)
        options[option].changed(conn, on);
}

/* The list is a separator, then names with that separator between them (RFC 2066). */
static void agree_charset(Conn *conn, Charset set)
{
    conn->telnet.charset = set;
    conn->telnet.names.charset_agreed = true;
    conn->terminal.ascii = set != CHARSET_UTF8;
}

static void answer_charset_request(Conn *conn, const char *list, size_t length)
{
    static const char table_offer[] = "[TTABLE]";
    const char *end = list + length, *best_name = NULL;
    /* The offer of a table is followed by a version byte. */
    if (length >= sizeof table_offer && memcmp(list, table_offer, strlen(table_offer)) == 0)
        list += sizeof table_offer;
    Charset best = CHARSET_COUNT;
    size_t best_length = 0;
    for (const char *at = list; at < end;) {
        const char *name = ++at;
        while (at < end && *at != *list)
            at++;
        Charset set = net_charset_find(name, (size_t)(at - name));
        if (set < best) {
            best = set;
            best_name = name;
            best_length = (size_t)(at - name);
        }
    }
    /* When two requests cross, the server's stands. */
    if (best == CHARSET_COUNT || conn->telnet.charset_requested) {
        send_charset(conn, CHARSET_REJECTED, "", 0);
        return;
    }
    send_charset(conn, CHARSET_ACCEPTED, best_name, best_length);
    agree_charset(conn, best);
}

static void take_charset(Conn *conn, char kind, const char *text, size_t length)
{
    Telnet *telnet = &conn->telnet;
    if (kind == CHARSET_REQUEST) {
        answer_charset_request(conn, text, length);
        return;
    }
    if (kind == CHARSET_TTABLE_IS)
        send_charset(conn, CHARSET_TTABLE_REJECTED, "", 0);
    Charset set = net_charset_find(text, length);
    if (kind == CHARSET_ACCEPTED && telnet->charset_requested && set != CHARSET_COUNT)
        agree_charset(conn, set);
    telnet->charset_requested = false;
}

void net_options_take_sub(Conn *conn, unsigned char code, const char *bytes, size_t length)
{
    if (code == TELOPT_GMCP && conn->terminal.gmcp)
        net_input_take_gmcp(conn, bytes, length);
    else if (code == TELOPT_CHARSET)
        take_charset(conn, *bytes, bytes + 1, length - 1);
    else if (code == TELNET_TELOPT_NAWS)
        net_terminal_take_size(&conn->terminal, bytes, length);
    else if (code == TELNET_TELOPT_TTYPE && *bytes == TELNET_TTYPE_IS &&
             net_terminal_take_name(&conn->terminal, &conn->telnet.names, bytes + 1, length - 1))
        ask_name(conn);
}
