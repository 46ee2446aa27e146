/* A bot's TLS. It checks no certificate, since it only ever talks to this machine. */
#include "swarm.h"

#include <errno.h>
#include <gnutls/gnutls.h>
#include <sys/socket.h>

struct BotTls {
    gnutls_session_t session;
    gnutls_certificate_credentials_t credentials;
    int fd;
    bool open;
    const char *unread; /* What the last read of the socket brought. */
    size_t unread_length;
};

static ssize_t pull(void *context, void *bytes, size_t most)
{
    BotTls *tls = context;
    size_t length = most < tls->unread_length ? most : tls->unread_length;
    if (length == 0) {
        gnutls_transport_set_errno(tls->session, EAGAIN);
        return -1;
    }
    memcpy(bytes, tls->unread, length);
    tls->unread += length;
    tls->unread_length -= length;
    return (ssize_t)length;
}

static ssize_t push(void *context, const void *bytes, size_t length)
{
    return send(((BotTls *)context)->fd, bytes, length, MSG_NOSIGNAL);
}

void bot_tls_begin(Swarm *swarm, Bot *bot)
{
    BotTls *tls = bot->tls = mem_new(sizeof *tls);
    tls->fd = bot->socket.fd;
    if (gnutls_certificate_allocate_credentials(&tls->credentials) < 0 ||
        gnutls_init(&tls->session, GNUTLS_CLIENT | GNUTLS_NONBLOCK) < 0 ||
        gnutls_set_default_priority(tls->session) < 0 ||
        gnutls_credentials_set(tls->session, GNUTLS_CRD_CERTIFICATE, tls->credentials) < 0) {
        bot_lose(swarm, bot, "TLS cannot start");
        return;
    }
    gnutls_transport_set_ptr(tls->session, tls);
    gnutls_transport_set_pull_function(tls->session, pull);
    gnutls_transport_set_push_function(tls->session, push);
    bot_tls_take(swarm, bot, NULL, 0);
}

void bot_tls_free(BotTls *tls)
{
    if (!tls)
        return;
    gnutls_deinit(tls->session);
    if (tls->credentials)
        gnutls_certificate_free_credentials(tls->credentials);
    free(tls);
}

bool bot_tls_send(BotTls *tls, const void *bytes, size_t length)
{
    return gnutls_record_send(tls->session, bytes, length) == (ssize_t)length;
}

void bot_tls_take(Swarm *swarm, Bot *bot, const char *bytes, size_t length)
{
    BotTls *tls = bot->tls;
    tls->unread = bytes;
    tls->unread_length = length;
    do {
        char plain[READ_SIZE];
        ssize_t result = tls->open ? gnutls_record_recv(tls->session, plain, sizeof plain)
                                   : gnutls_handshake(tls->session);
        if (result > 0) {
            swarm->speech->take(swarm, bot, plain, (size_t)result);
        } else if (result == 0 && !tls->open) {
            tls->open = true;
            swarm->speech->greet(swarm, bot);
        } else if (result != GNUTLS_E_AGAIN) {
            bot_lose(swarm, bot, result ? gnutls_strerror((int)result) : "closed by the server");
        }
    } while (bot->phase != OFFLINE && tls->unread_length > 0);
}
