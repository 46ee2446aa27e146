#include "handshake.h"

#include "loam/base/address.h"
#include "loam/base/text.h"

#include <gnutls/crypto.h>
#include <sodium.h>

enum { KEY_BYTES = 16, SHA1_BYTES = 20 };

static bool list_has(const char *list, const char *wanted)
{
    char *copy = mem_copy_text(list), *rest = copy;
    bool found = false;
    for (const char *word; !found && (word = strsep(&rest, ", \t"));)
        found = *word && strcasecmp(word, wanted) == 0;
    free(copy);
    return found;
}

typedef struct {
    const char *name;
    Buf values;
} HeaderSearch;

static enum MHD_Result gather(void *context, enum MHD_ValueKind kind, const char *name,
                              const char *value)
{
    (void)kind;
    HeaderSearch *search = context;
    if (strcasecmp(name, search->name) != 0)
        return MHD_YES;
    Buf *values = &search->values;
    buf_format(values, "%s%s", values->data ? "," : "", value ? value : "");
    while (values->length && strchr(" \t", values->data[values->length - 1]))
        buf_set_length(values, values->length - 1);
    return MHD_YES;
}

/* The values of every header of that name, joined by commas, or NULL. The caller frees it. */
static char *header_copy(const HttpRequest *request, const char *name)
{
    HeaderSearch search = {.name = name};
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, gather, &search);
    return search.values.data;
}

static bool header_has(const HttpRequest *request, const char *name, const char *token)
{
    char *values = header_copy(request, name);
    bool has = values && list_has(values, token);
    free(values);
    return has;
}

static bool names_loopback(const char *host)
{
    const char *bracket = *host == '[' ? strchr(host, ']') : NULL;
    char *name = mem_copy(host, bracket ? (size_t)(bracket + 1 - host) : strcspn(host, ":"));
    Address address;
    bool loopback = address_parse(name, &address) && address_is_loopback(address);
    free(name);
    return loopback;
}

/* Browsers spell the host and port alike in both headers. Anyone can point a name of their own at
 * 127.0.0.1, so there such a name proves nothing. */
static bool is_own_origin(const HttpRequest *request, const char *origin, const char *host)
{
    if (!text_begins(origin, "http://") && !text_begins(origin, "https://"))
        return false;
    return strcasecmp(strchr(origin, '/') + 2, host) == 0 &&
           (!request->on_loopback || request->proxied || names_loopback(host));
}

static bool accept_key(const char *key, char accept[ACCEPT_SIZE])
{
    unsigned char nonce[KEY_BYTES], digest[SHA1_BYTES];
    size_t length;
    if (sodium_base642bin(nonce, sizeof nonce, key, strlen(key), NULL, &length, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0 ||
        length != KEY_BYTES)
        return false;
    char *joined = mem_format("%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    bool hashed = gnutls_hash_fast(GNUTLS_DIG_SHA1, joined, strlen(joined), digest) == 0;
    free(joined);
    return hashed && sodium_bin2base64(accept, ACCEPT_SIZE, digest, sizeof digest,
                                       sodium_base64_VARIANT_ORIGINAL);
}

static HttpAnswer plain(unsigned status, const char *text)
{
    return (HttpAnswer){.status = status, .text = text};
}

static HttpAnswer answer_upgrade(const HttpRequest *request, const char *origins)
{
    if (!header_has(request, "Sec-WebSocket-Version", "13"))
        return (HttpAnswer){MHD_HTTP_UPGRADE_REQUIRED, "Only WebSocket version 13 is spoken.\n",
                            "Sec-WebSocket-Version", .value = "13"};
    char *host = request->proxied ? header_copy(request, "X-Forwarded-Host") : NULL;
    if (!host)
        host = header_copy(request, "Host");
    char *origin = header_copy(request, "Origin"), *key = header_copy(request, "Sec-WebSocket-Key");
    HttpAnswer answer = {.status = MHD_HTTP_SWITCHING_PROTOCOLS};
    if (!host || strcmp(request->version, MHD_HTTP_VERSION_1_1) != 0 ||
        !header_has(request, "Connection", "upgrade"))
        answer = plain(MHD_HTTP_BAD_REQUEST,
                       "A WebSocket needs HTTP/1.1, a Host and \"Connection: Upgrade\".\n");
    else if (!key || !accept_key(key, answer.accept))
        answer = plain(MHD_HTTP_BAD_REQUEST, "Sec-WebSocket-Key must be 16 bytes in base64.\n");
    else if (origin && !is_own_origin(request, origin, host) && !list_has(origins, origin))
        answer = plain(MHD_HTTP_FORBIDDEN,
                       "A page of this origin may connect only if net.origins lists it.\n");
    free(host);
    free(origin);
    free(key);
    return answer;
}

HttpAnswer net_handshake_answer(const HttpRequest *request, const char *origins)
{
    bool gets = strcmp(request->method, MHD_HTTP_METHOD_GET) == 0;
    if (!gets && strcmp(request->method, MHD_HTTP_METHOD_HEAD) != 0)
        return (HttpAnswer){MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and HEAD are allowed.\n",
                            "Allow", .value = "GET, HEAD"};
    if (gets && strcmp(request->path, "/") == 0 && header_has(request, "Upgrade", "websocket"))
        return answer_upgrade(request, origins);
    return plain(MHD_HTTP_OK, NULL);
}

/* Each proxy adds its peer at the end, and what stands before a stranger's is the stranger's word.
 */
Address net_handshake_client(const HttpRequest *request, Address peer, const AddressRanges *proxies)
{
    char *chain = request->proxied ? header_copy(request, "X-Forwarded-For") : NULL;
    for (char *last = NULL; chain && last != chain && address_ranges_hold(proxies, peer);) {
        char *comma = strrchr(chain, ',');
        last = comma ? comma + 1 : chain;
        if (!address_parse(last + strspn(last, " \t"), &peer))
            break;
        if (comma)
            *comma = '\0';
    }
    free(chain);
    return peer;
}
