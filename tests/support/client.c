/* It parses telnet by itself, so that it shares no mistake with the server. */
#include "client.h"

#include "test.h"

#include "loam/base/address.h"
#include "loam/base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <gnutls/gnutls.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>
#include <zlib.h>

enum { PATIENCE = 60 * SECOND, SHOWN_BYTES = 2000, CHUNK = 16384 };
enum { EOR = 239, SE, GA = 249, SB, WILL, WONT, DO, DONT, IAC };
enum {
    ECHO = 1,
    TTYPE = 24,
    END_OF_RECORD,
    NAWS = 31,
    CHARSET = 42,
    MSSP = 70,
    MCCP2 = 86,
    GMCP = 201
};

static socklen_t loopback_place(const char *host, int port, struct sockaddr_storage *place)
{
    Address address;
    ck_assert_msg(address_parse(host, &address) && address_is_loopback(address),
                  "%s is not a loopback address", host);
    return address_to_socket(address, port, place);
}

static void shake_hands(Client *client)
{
    const char *alpn = client->options.alpn;
    gnutls_init(&client->tls, GNUTLS_CLIENT | GNUTLS_NO_SIGNAL);
    gnutls_certificate_allocate_credentials(&client->trust);
    gnutls_credentials_set(client->tls, GNUTLS_CRD_CERTIFICATE, client->trust);
    gnutls_set_default_priority(client->tls);
    if (alpn)
        gnutls_alpn_set_protocols(
            client->tls, &(gnutls_datum_t){(unsigned char *)alpn, (unsigned)strlen(alpn)}, 1, 0);
    gnutls_transport_set_int(client->tls, client->fd);
    int code = gnutls_handshake(client->tls);
    ck_assert_msg(code == 0, "the handshake failed: %s", gnutls_strerror(code));
}

/* Gives the library's result the form of recv's and send's. */
static ssize_t as_system_call(ssize_t result)
{
    errno = result == GNUTLS_E_AGAIN ? EAGAIN : ECONNRESET;
    return result;
}

Client *client_try_connect(int port, const ClientOptions *options)
{
    ClientOptions chosen = options ? *options : (ClientOptions){0};
    struct sockaddr_storage to, from;
    socklen_t length = loopback_place(chosen.host ? chosen.host : "127.0.0.1", port, &to);
    int on = 1, fd = socket(to.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert_msg(fd >= 0, "socket: %s", strerror(errno));
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (chosen.receive_buffer)
        setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &chosen.receive_buffer, sizeof chosen.receive_buffer);
    if (chosen.source) {
        socklen_t from_length = loopback_place(chosen.source, 0, &from);
        ck_assert_int_eq(bind(fd, (struct sockaddr *)&from, from_length), 0);
    }
    if (connect(fd, (struct sockaddr *)&to, length) != 0) {
        close(fd);
        return NULL;
    }
    Client *client = mem_new(sizeof *client);
    client->fd = fd;
    client->options = chosen;
    if (chosen.tls)
        shake_hands(client);
    fcntl(fd, F_SETFL, O_NONBLOCK);
    return client;
}

Client *client_connect(int port, const ClientOptions *options)
{
    Client *client = client_try_connect(port, options);
    ck_assert_msg(client, "cannot connect to port %d", port);
    return client;
}

static void end_inflating(Client *client)
{
    if (client->inflater)
        inflateEnd(client->inflater);
    free(client->inflater);
    client->inflater = NULL;
    client->compressed = false;
}

void client_free(Client *client)
{
    if (!client)
        return;
    if (client->tls) {
        gnutls_deinit(client->tls);
        gnutls_certificate_free_credentials(client->trust);
    }
    close(client->fd);
    end_inflating(client);
    array_each (message, &client->gmcp) {
        free(message->name);
        free(message->body);
    }
    array_free(&client->gmcp);
    array_free(&client->prompts);
    Buf *bufs[] = {&client->wire, &client->raw,      &client->text,
                   &client->mssp, &client->unparsed, &client->answers};
    for (size_t i = 0; i < COUNT_OF(bufs); i++)
        buf_free(bufs[i]);
    free(client);
}

static void add_sub(Buf *out, int code, const void *bytes, size_t length)
{
    buf_format(out, "%c%c%c", IAC, SB, code);
    for (const char *byte = bytes; length--; byte++) {
        if (*byte == (char)IAC)
            buf_add_char(out, *byte);
        buf_add_char(out, *byte);
    }
    buf_format(out, "%c%c", IAC, SE);
}

static bool accepts(const ClientOptions *options, int verb, int code)
{
    if (verb == DO)
        return (code == NAWS && options->width) || (code == TTYPE && options->names[0]);
    return (code == GMCP && options->gmcp) || (code == END_OF_RECORD && options->eor) ||
           (code == MCCP2 && options->mccp2) || (code == MSSP && options->mssp) ||
           (code == CHARSET && options->charset) || (code == ECHO && options->echo);
}

static void take_verb(Client *client, int verb, int code)
{
    const ClientOptions *options = &client->options;
    if (code == ECHO && (verb == WILL || verb == WONT))
        client->hidden = verb == WILL;
    bool *answered = &client->answered[verb == DO || verb == DONT][code];
    bool repeated = *answered;
    *answered = verb == WILL || verb == DO;
    if (!*answered || repeated)
        return;
    bool yes = accepts(options, verb, code);
    buf_format(&client->answers, "%c%c%c", IAC,
               verb == DO ? (yes ? WILL : WONT) : (yes ? DO : DONT), code);
    if (yes && code == NAWS) {
        uint16_t size[] = {htons((uint16_t)options->width), htons((uint16_t)options->height)};
        add_sub(&client->answers, NAWS, size, sizeof size);
    }
}

static void answer_sub(Client *client, int code, char kind, const char *text)
{
    Buf answer = {0};
    buf_format(&answer, "%c%s", kind, text);
    add_sub(&client->answers, code, answer.data, answer.length);
    buf_free(&answer);
}

static void take_sub(Client *client, int code, const char *body)
{
    const ClientOptions *options = &client->options;
    if (code == GMCP) {
        size_t name = strcspn(body, " ");
        GmcpMessage message = {mem_copy(body, name), mem_copy_text(body + name + !!body[name])};
        array_push(&client->gmcp, message);
    } else if (code == MSSP) {
        buf_add(&client->mssp, body);
    } else if (code == MCCP2) {
        ck_assert_msg(!client->compressed, "a second MCCP2 stream began inside the first");
        client->inflater = mem_new(sizeof *client->inflater);
        ck_assert_int_eq(inflateInit(client->inflater), Z_OK);
        client->compressed = true;
    } else if (code == TTYPE && options->names[0]) {
        answer_sub(client, TTYPE, 0, options->names[client->names_sent]);
        if (client->names_sent + 1 < COUNT_OF(options->names) &&
            options->names[client->names_sent + 1])
            client->names_sent++;
    } else if (code == CHARSET && *body == 1 && options->charset) {
        bool offered = strstr(body, options->charset);
        answer_sub(client, CHARSET, offered ? 2 : 3, offered ? options->charset : "");
    }
}

/* Takes the command that begins `bytes` and returns its length, or 0 if it is not whole yet. */
static size_t take_command(Client *client, const unsigned char *bytes, size_t length)
{
    if (length < 2 || (bytes[1] >= SB && bytes[1] != IAC && length < 3))
        return 0;
    if (bytes[1] == IAC)
        buf_add_char(&client->text, (char)IAC);
    if (bytes[1] == GA || bytes[1] == EOR)
        array_push(&client->prompts, client->text.length);
    if (bytes[1] < SB || bytes[1] == IAC)
        return 2;
    if (bytes[1] != SB) {
        take_verb(client, bytes[1], bytes[2]);
        return 3;
    }
    Buf body = {0};
    size_t at = 3;
    for (; at + 1 < length && (bytes[at] != IAC || bytes[at + 1] != SE); at++) {
        at += bytes[at] == IAC;
        buf_add_char(&body, (char)bytes[at]);
    }
    bool whole = at + 1 < length;
    if (whole)
        take_sub(client, bytes[2], buf_text(&body));
    buf_free(&body);
    return whole ? at + 2 : 0;
}

/* Returns how many of the bytes it took: all, unless a compressed stream began among them. */
static size_t take_plain(Client *client, const char *bytes, size_t length)
{
    Buf *unparsed = &client->unparsed;
    buf_add_bytes(unparsed, bytes, length);
    bool compressed = client->compressed;
    size_t at = 0;
    for (size_t used = 1; used && at < unparsed->length && compressed == client->compressed;
         at += used) {
        const char *front = unparsed->data + at, *iac = memchr(front, IAC, unparsed->length - at);
        if (iac == front) {
            used = take_command(client, (const unsigned char *)front, unparsed->length - at);
        } else {
            used = iac ? (size_t)(iac - front) : unparsed->length - at;
            buf_add_bytes(&client->text, front, used);
        }
    }
    buf_drop_front(unparsed, at);
    if (compressed != client->compressed) {
        length -= unparsed->length;
        buf_clear(unparsed);
    }
    buf_add_bytes(&client->raw, bytes, length);
    return length;
}

static size_t take_compressed(Client *client, char *bytes, size_t length)
{
    z_stream *stream = client->inflater;
    stream->next_in = (Bytef *)bytes;
    stream->avail_in = (uInt)length;
    int status;
    do {
        char plain[CHUNK];
        stream->next_out = (Bytef *)plain;
        stream->avail_out = sizeof plain;
        status = inflate(stream, Z_SYNC_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            ck_abort_msg("the MCCP2 stream is broken: %s", zError(status));
        take_plain(client, plain, sizeof plain - stream->avail_out);
    } while (status == Z_OK);
    length -= stream->avail_in;
    if (status == Z_STREAM_END)
        end_inflating(client);
    return length;
}

static bool receive(Client *client)
{
    char bytes[CHUNK];
    ssize_t got = client->closed ? 0
                  : client->tls
                      ? as_system_call(gnutls_record_recv(client->tls, bytes, sizeof bytes))
                      : recv(client->fd, bytes, sizeof bytes, 0);
    if (got <= 0) {
        client->reset |= got < 0 && errno != EAGAIN && errno != EINTR;
        client->closed = got == 0 || client->reset;
        return false;
    }
    size_t length = (size_t)got;
    buf_add_bytes(&client->wire, bytes, length);
    for (size_t at = 0; at < length && !client->options.not_telnet;)
        at += client->compressed ? take_compressed(client, bytes + at, length - at)
                                 : take_plain(client, bytes + at, length - at);
    return true;
}

static void give_up(Client *client, const char *how, const char *awaited)
{
    size_t length = client->text.length;
    ck_abort_msg("%s while waiting for %s. The last text was:\n%s", how, awaited,
                 buf_text(&client->text) + (length > SHOWN_BYTES ? length - SHOWN_BYTES : 0));
}

static void idle(Client *client, short events, Millis deadline, const char *awaited)
{
    if (clock_millis() > deadline)
        give_up(client, "time ran out", awaited);
    if (client->options.pump)
        client->options.pump(client->options.context);
    else
        poll(&(struct pollfd){.fd = client->fd, .events = events}, 1, SECOND);
}

void client_send(Client *client, const void *bytes, size_t length)
{
    Millis deadline = clock_millis() + PATIENCE;
    for (const char *rest = bytes; length;) {
        ssize_t sent = client->tls ? as_system_call(gnutls_record_send(client->tls, rest, length))
                                   : send(client->fd, rest, length, MSG_NOSIGNAL);
        if (sent >= 0) {
            rest += sent;
            length -= (size_t)sent;
        } else if (errno != EAGAIN && errno != EINTR) {
            return;
        } else if (!receive(client)) {
            idle(client, client->closed ? POLLOUT : POLLIN | POLLOUT, deadline, "room to send");
        }
    }
}

static void send_and_free(Client *client, Buf buf)
{
    client_send(client, buf.data, buf.length);
    buf_free(&buf);
}

PRINTF_LIKE(2, 0) static void send_line(Client *client, const char *format, va_list args)
{
    Buf line = {0};
    buf_vformat(&line, format, args);
    buf_add(&line, "\r\n");
    send_and_free(client, line);
}

void client_line(Client *client, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    send_line(client, format, args);
    va_end(args);
}

const char *client_command(Client *client, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    send_line(client, format, args);
    va_end(args);
    return client_wait_prompt(client);
}

void client_send_gmcp(Client *client, const char *message)
{
    Buf bytes = {0};
    add_sub(&bytes, GMCP, message, strlen(message));
    send_and_free(client, bytes);
}

void client_end_input(Client *client)
{
    shutdown(client->fd, SHUT_WR);
}

bool client_poll(Client *client)
{
    bool any = false;
    while (receive(client))
        any = true;
    Buf answers = client->answers;
    client->answers = (Buf){0};
    if (client->options.silent)
        buf_clear(&answers);
    send_and_free(client, answers);
    return any;
}

/* Waits for more to arrive. False if the connection has closed, so that none will. */
static bool wait_more(Client *client, Millis deadline, const char *awaited)
{
    if (clock_millis() > deadline)
        give_up(client, "time ran out", awaited);
    while (!client_poll(client)) {
        if (client->closed)
            return false;
        idle(client, POLLIN, deadline, awaited);
    }
    return true;
}

static const char *read_text_to(Client *client, size_t end)
{
    size_t start = client->text_read;
    client->text_read = end;
    return test_keep(mem_copy(buf_text(&client->text) + start, end - start));
}

/* Returns the offset just past the bytes, or SIZE_MAX after a close. */
static size_t wait_for_bytes(Client *client, const Buf *buf, size_t from, const void *bytes,
                             size_t length, const char *awaited)
{
    Millis deadline = clock_millis() + PATIENCE;
    do {
        const char *found = memmem(buf_text(buf) + from, buf->length - from, bytes, length);
        if (found)
            return (size_t)(found - buf_text(buf)) + length;
        if (buf->length > from + length)
            from = buf->length - length;
    } while (wait_more(client, deadline, awaited));
    return SIZE_MAX;
}

const char *client_try_text(Client *client, const char *text)
{
    size_t end = wait_for_bytes(client, &client->text, client->text_read, text, strlen(text), text);
    return end == SIZE_MAX ? NULL : read_text_to(client, end);
}

const char *client_try_prompt(Client *client)
{
    Millis deadline = clock_millis() + PATIENCE;
    do {
        while (client->prompts_read < client->prompts.count) {
            size_t mark = client->prompts.items[client->prompts_read++];
            if (mark >= client->text_read)
                return read_text_to(client, mark);
        }
    } while (wait_more(client, deadline, "a prompt"));
    return NULL;
}

bool client_try_wire(Client *client, size_t length)
{
    Millis deadline = clock_millis() + PATIENCE;
    while (client->wire.length < length)
        if (!wait_more(client, deadline, "more bytes"))
            return false;
    return true;
}

static const char *insist(Client *client, const char *found, const char *awaited)
{
    if (!found)
        give_up(client, "the connection closed", awaited);
    return found;
}

const char *client_wait_text(Client *client, const char *text)
{
    return insist(client, client_try_text(client, text), text);
}

const char *client_wait_prompt(Client *client)
{
    return insist(client, client_try_prompt(client), "a prompt");
}

const char *client_wait_gmcp(Client *client, const char *name)
{
    Millis deadline = clock_millis() + PATIENCE;
    do {
        while (client->gmcp_read < client->gmcp.count) {
            const GmcpMessage *message = &client->gmcp.items[client->gmcp_read++];
            if (strcmp(message->name, name) == 0)
                return test_keep(mem_copy_text(message->body));
        }
    } while (wait_more(client, deadline, name));
    return insist(client, NULL, name);
}

void client_wait_raw(Client *client, const void *bytes, size_t length)
{
    Buf hex = {0};
    buf_add(&hex, "the bytes");
    for (size_t i = 0; i < length; i++)
        buf_format(&hex, " %02x", ((const unsigned char *)bytes)[i]);
    client->raw_read =
        wait_for_bytes(client, &client->raw, client->raw_read, bytes, length, hex.data);
    if (client->raw_read == SIZE_MAX)
        give_up(client, "the connection closed", hex.data);
    buf_free(&hex);
}

const char *client_wait_close(Client *client)
{
    Millis deadline = clock_millis() + PATIENCE;
    while (wait_more(client, deadline, "the close"))
        continue;
    return read_text_to(client, client->text.length);
}
