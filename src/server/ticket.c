#include "loam/server/ticket.h"

#include "loam/base/json.h"
#include "loam/base/text.h"

#include <jansson.h>
#include <sodium.h>

enum {
    NONCE_BYTES = 16,
    LONGEST_TICKET = 4096,
    CLOCK_SKEW = 30, /* How far the site's clock may be ahead of ours. */
    BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING
};

typedef unsigned char Signature[crypto_auth_hmacsha256_BYTES];

static void sign(const char *body, size_t length, const char *secret, Signature signature)
{
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, (const unsigned char *)secret, strlen(secret));
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)body, length);
    crypto_auth_hmacsha256_final(&state, signature);
}

/* `text` may be NULL. */
static bool copy_line(char *place, size_t size, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    if (length == 0 || length >= size || !text_is_clean(text, length) || strchr(text, '\n'))
        return false;
    memcpy(place, text, length + 1);
    return true;
}

static bool fill(Ticket *ticket, const char *account, const char *name, const char *nonce, Buf *why)
{
    const struct {
        const char *key, *text;
        char *place;
        size_t size;
    } parts[] = {{"account", account, ticket->account, sizeof ticket->account},
                 {"name", name, ticket->name, sizeof ticket->name},
                 {"nonce", nonce, ticket->nonce, sizeof ticket->nonce}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!copy_line(parts[i].place, parts[i].size, parts[i].text))
            return buf_fail(why, "A ticket's %s is one line of plain text, of 1 to %zu bytes.",
                            parts[i].key, parts[i].size - 1);
    return true;
}

bool ticket_issue(const char *account, const char *name, const char *secret, int64_t now, Buf *out)
{
    if (!secret || !*secret)
        return buf_fail(out, "Set " TICKET_SECRET_VARIABLE " to the world's secret.");
    unsigned char random[NONCE_BYTES];
    char nonce[2 * NONCE_BYTES + 1];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(nonce, sizeof nonce, random, sizeof random);
    if (!fill(&(Ticket){0}, account, name, nonce, out))
        return false;

    Buf claims = {0};
    buf_add_char(&claims, '{');
    json_add_text_member(&claims, "account", account);
    json_add_text_member(&claims, "name", name);
    json_add_text_member(&claims, "nonce", nonce);
    json_add_int_member(&claims, "expires", now + TICKET_SECONDS);
    buf_add_char(&claims, '}');

    char body[LONGEST_TICKET], hex[2 * sizeof(Signature) + 1];
    Signature signature;
    sodium_bin2base64(body, sizeof body, (unsigned char *)claims.data, claims.length, BASE64);
    sign(body, strlen(body), secret, signature);
    buf_format(out, "%s.%s", body, sodium_bin2hex(hex, sizeof hex, signature, sizeof signature));
    buf_free(&claims);
    return true;
}

static bool is_signed(const char *ticket, const char *dot, const char *secret)
{
    Signature given, wanted;
    size_t length;
    sign(ticket, (size_t)(dot - ticket), secret, wanted);
    return sodium_hex2bin(given, sizeof given, dot + 1, strlen(dot + 1), NULL, &length, NULL) ==
               0 &&
           length == sizeof given && sodium_memcmp(given, wanted, sizeof given) == 0;
}

/* Many libraries pad their base64, so that is allowed. */
static json_t *new_claims(const char *body, size_t length)
{
    unsigned char text[LONGEST_TICKET];
    size_t used;
    if (sodium_base642bin(text, sizeof text, body, length, "=", &used, NULL, BASE64) != 0)
        return NULL;
    return json_loadb((char *)text, used, JSON_REJECT_DUPLICATES, NULL);
}

static const char *text_of(const json_t *claims, const char *key)
{
    return json_string_value(json_object_get(claims, key));
}

static bool read_claims(const json_t *claims, int64_t now, Ticket *out, Buf *why)
{
    const json_t *expires = json_object_get(claims, "expires");
    if (!json_is_integer(expires))
        return buf_fail(why, "A ticket holds a JSON object whose \"expires\" is a whole number.");
    out->expires = json_integer_value(expires);
    if (out->expires < now)
        return buf_fail(why, "That ticket has expired.");
    if (out->expires > now + TICKET_SECONDS + CLOCK_SKEW)
        return buf_fail(why, "That ticket lasts more than a minute, or the site's clock is ahead.");
    return fill(out, text_of(claims, "account"), text_of(claims, "name"), text_of(claims, "nonce"),
                why);
}

bool ticket_read(const char *ticket, const char *secret, int64_t now, Ticket *out, Buf *why)
{
    const char *dot = strchr(ticket, '.');
    if (!dot || strlen(ticket) > LONGEST_TICKET)
        return buf_fail(why, "That is not a ticket.");
    if (!secret || !*secret || !is_signed(ticket, dot, secret))
        return buf_fail(why, "That ticket was not signed for this world.");
    json_t *claims = new_claims(ticket, (size_t)(dot - ticket));
    bool read = read_claims(claims, now, out, why);
    json_decref(claims);
    return read;
}
