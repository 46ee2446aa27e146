#include "tls.h"

#include <errno.h>
#include <gnutls/gnutls.h>
#include <stdatomic.h>

#define HTTP_PROTOCOL "http/1.1"

enum { READ_STEP = 2048 };

struct Certificate {
    gnutls_certificate_credentials_t credentials;
    gnutls_priority_t priorities;
    atomic_int holders;
};

struct Tls {
    gnutls_session_t session;
    Certificate *certificate;
    TlsState state;
    bool said_end;
    const char *unread;
    size_t unread_length;
    Buf *wire;
};

Certificate *net_certificate_new(const char *chain, const char *key, Buf *error)
{
    Certificate *certificate = mem_new(sizeof *certificate);
    certificate->holders = 1;
    int code;
    if ((code = gnutls_certificate_allocate_credentials(&certificate->credentials)) >= 0 &&
        (code = gnutls_certificate_set_x509_key_file(certificate->credentials, chain, key,
                                                     GNUTLS_X509_FMT_PEM)) >= 0 &&
        (code = gnutls_priority_init2(&certificate->priorities, "-VERS-TLS1.1:-VERS-TLS1.0", NULL,
                                      GNUTLS_PRIORITY_INIT_DEF_APPEND)) >= 0)
        return certificate;
    buf_format(error, "the certificate %s with the key %s cannot be used: %s", chain, key,
               gnutls_strerror(code));
    net_certificate_release(certificate);
    return NULL;
}

void net_certificate_release(Certificate *certificate)
{
    if (!certificate || --certificate->holders > 0)
        return;
    if (certificate->credentials)
        gnutls_certificate_free_credentials(certificate->credentials);
    gnutls_priority_deinit(certificate->priorities);
    free(certificate);
}

static ssize_t pull(gnutls_transport_ptr_t context, void *bytes, size_t size)
{
    Tls *tls = context;
    size = size < tls->unread_length ? size : tls->unread_length;
    if (size == 0) {
        gnutls_transport_set_errno(tls->session, EAGAIN);
        return -1;
    }
    memcpy(bytes, tls->unread, size);
    tls->unread += size;
    tls->unread_length -= size;
    return (ssize_t)size;
}

static int can_pull(gnutls_transport_ptr_t context, unsigned timeout)
{
    (void)timeout;
    return ((const Tls *)context)->unread_length > 0;
}

static ssize_t push(gnutls_transport_ptr_t context, const void *bytes, size_t length)
{
    buf_add_bytes(((Tls *)context)->wire, bytes, length);
    return (ssize_t)length;
}

Tls *net_tls_new(Certificate *certificate)
{
    static const gnutls_datum_t http = {(unsigned char *)HTTP_PROTOCOL, sizeof HTTP_PROTOCOL - 1};
    Tls *tls = mem_new(sizeof *tls);
    tls->certificate = certificate;
    certificate->holders++;
    if (gnutls_init(&tls->session, GNUTLS_SERVER | GNUTLS_NONBLOCK) < 0 ||
        gnutls_priority_set(tls->session, certificate->priorities) < 0 ||
        gnutls_credentials_set(tls->session, GNUTLS_CRD_CERTIFICATE, certificate->credentials) <
            0 ||
        gnutls_alpn_set_protocols(tls->session, &http, 1, 0) < 0) {
        net_tls_free(tls);
        return NULL;
    }
    gnutls_transport_set_ptr(tls->session, tls);
    gnutls_transport_set_pull_function(tls->session, pull);
    gnutls_transport_set_pull_timeout_function(tls->session, can_pull);
    gnutls_transport_set_push_function(tls->session, push);
    return tls;
}

void net_tls_free(Tls *tls)
{
    if (!tls)
        return;
    gnutls_deinit(tls->session);
    net_certificate_release(tls->certificate);
    free(tls);
}

/* Returns the library's code. */
static int step(Tls *tls, Buf *plain)
{
    if (tls->state == TLS_SHAKING) {
        int code = gnutls_handshake(tls->session);
        tls->state = code == 0 ? TLS_OPEN : TLS_SHAKING;
        return code;
    }
    char bytes[READ_STEP];
    ssize_t got = gnutls_record_recv(tls->session, bytes, sizeof bytes);
    buf_add_bytes(plain, bytes, (size_t)max_int(got, 0));
    tls->state = got == 0 ? TLS_ENDED : TLS_OPEN;
    return (int)min_int(got, 0);
}

TlsState net_tls_take(Tls *tls, const char *bytes, size_t length, Buf *plain, Buf *wire)
{
    tls->unread = bytes;
    tls->unread_length = length;
    tls->wire = wire;
    while (tls->state <= TLS_OPEN &&
           (tls->unread_length || gnutls_record_check_pending(tls->session))) {
        int code = step(tls, plain);
        /* A second handshake would run on the loop, at the client's wish. */
        if (code < 0 && (gnutls_error_is_fatal(code) || code == GNUTLS_E_REHANDSHAKE)) {
            gnutls_alert_send_appropriate(tls->session, code);
            tls->state = TLS_BROKEN;
        }
    }
    tls->unread_length = 0;
    return tls->state;
}

void net_tls_give(Tls *tls, const char *bytes, size_t length, Buf *wire)
{
    tls->wire = wire;
    for (ssize_t sent; length && (sent = gnutls_record_send(tls->session, bytes, length)) > 0;) {
        bytes += sent;
        length -= (size_t)sent;
    }
}

void net_tls_end(Tls *tls, Buf *wire)
{
    tls->wire = wire;
    if (!tls->said_end)
        gnutls_bye(tls->session, GNUTLS_SHUT_WR);
    tls->said_end = true;
}

bool net_tls_wants_http(const Tls *tls)
{
    gnutls_datum_t chosen;
    return gnutls_alpn_get_selected_protocol(tls->session, &chosen) == 0;
}
