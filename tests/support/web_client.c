/* It packs and unpacks frames by itself, so that it shares no mistake with the server. */
#include "web_client.h"

#include "test.h"

enum { MASKED = 0x80, LENGTH_IN_2 = 126, LENGTH_IN_8 = 127 };

/* The example in RFC 6455. */
#define KEY "dGhlIHNhbXBsZSBub25jZQ=="
#define ACCEPT "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="

/* Waits until so many bytes are unread. False if the socket closes first. */
static bool await(WebClient *client, size_t count)
{
    return client_try_wire(client->socket, client->read + count);
}

static void read_answer(WebClient *client)
{
    const Buf *wire = &client->socket->wire;
    const char *end;
    while (!(end = strstr(buf_text(wire), "\r\n\r\n")))
        if (!await(client, wire->length + 1))
            return;
    client->read = (size_t)(end - wire->data) + strlen("\r\n\r\n");
    client->head = test_keep(mem_copy(wire->data, client->read));
    client->status = (int)strtol(client->head + strlen("HTTP/1.1"), NULL, 10);
    if (client->status == 101) {
        assert_has(client->head, ACCEPT);
        return;
    }
    client_wait_close(client->socket);
    client->body = test_keep(mem_copy_text(wire->data + client->read));
}

WebClient *web_request(int port, const WebOptions *options)
{
    WebOptions chosen = options ? *options : (WebOptions){0};
    chosen.socket.not_telnet = true;
    WebClient *client = mem_new(sizeof *client);
    client->socket = client_connect(port, &chosen.socket);
    client->kept = json_array();
    Buf request = {0};
    if (chosen.request)
        buf_add(&request, chosen.request);
    else
        buf_format(&request,
                   "GET / HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                   "Sec-WebSocket-Key: " KEY "\r\nSec-WebSocket-Version: 13\r\n%s\r\n",
                   chosen.host ? chosen.host : test_format("127.0.0.1:%d", port),
                   chosen.origin ? test_format("Origin: %s\r\n", chosen.origin) : "");
    buf_add_bytes(&request, chosen.early.data, chosen.early.length);
    client_send(client->socket, request.data, request.length);
    buf_free(&request);
    read_answer(client);
    return client;
}

WebClient *web_connect(int port)
{
    WebClient *client = web_request(port, NULL);
    ck_assert_int_eq(client->status, 101);
    return client;
}

void web_free(WebClient *client)
{
    if (!client)
        return;
    client_free(client->socket);
    buf_free(&client->message);
    buf_free(&client->pong);
    json_decref(client->kept);
    free(client);
}

void web_add_frame(Buf *out, int first_byte, const void *payload, size_t length)
{
    static const char mask[] = {0x37, 0x7a, 0x21, 0x3d};
    int more = length < LENGTH_IN_2 ? 0 : length <= UINT16_MAX ? 2 : 8;
    buf_add_char(out, (char)first_byte);
    buf_add_char(out, (char)(MASKED | (more == 8 ? LENGTH_IN_8 : more ? LENGTH_IN_2 : length)));
    while (more--)
        buf_add_char(out, (char)((uint64_t)length >> 8 * more));
    buf_add_bytes(out, mask, sizeof mask);
    for (size_t i = 0; i < length; i++)
        buf_add_char(out, (char)(((const char *)payload)[i] ^ mask[i % sizeof mask]));
}

void web_send_frame(WebClient *client, int first_byte, const void *payload, size_t length)
{
    Buf frame = {0};
    web_add_frame(&frame, first_byte, payload, length);
    client_send(client->socket, frame.data, frame.length);
    buf_free(&frame);
}

void web_send(WebClient *client, const char *format, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    for (char *quote = text.data; (quote = strchr(quote, '\''));)
        *quote = '"';
    web_send_frame(client, WEB_FINAL | WEB_TEXT, text.data, text.length);
    buf_free(&text);
}

static uint64_t take_number(WebClient *client, size_t bytes)
{
    uint64_t number = 0;
    while (bytes--)
        number = number << 8 | (uint8_t)client->socket->wire.data[client->read++];
    return number;
}

/* Returns the opcode, or -1 if the socket closes first. */
static int read_frame(WebClient *client)
{
    if (!await(client, 2))
        return -1;
    int first = (int)take_number(client, 1), opcode = first & ~WEB_FINAL;
    size_t length = take_number(client, 1);
    if (!(first & WEB_FINAL) || length & MASKED)
        ck_abort_msg("the server sent a fragment or a masked frame");
    size_t more = length == LENGTH_IN_8 ? 8 : length == LENGTH_IN_2 ? 2 : 0;
    if (!await(client, more))
        return -1;
    length = more ? take_number(client, more) : length;
    if (!await(client, length))
        return -1;
    size_t end = client->read + length;
    if (opcode == WEB_CLOSE)
        client->close_code = (int)take_number(client, 2);
    client->pongs += opcode == WEB_PONG;
    Buf *payload = opcode == WEB_PONG ? &client->pong : &client->message;
    buf_clear(payload);
    buf_add_bytes(payload, client->socket->wire.data + client->read, end - client->read);
    client->read = end;
    return opcode;
}

static bool read_message(WebClient *client)
{
    while (!client->close_code) {
        int opcode = read_frame(client);
        if (opcode == WEB_TEXT)
            return true;
        if (opcode < 0)
            client->close_code = WEB_NO_CLOSE_FRAME;
    }
    return false;
}

static void insist(const WebClient *client, bool arrived, const char *awaited)
{
    if (!arrived)
        ck_abort_msg(
            "the WebSocket closed with %d while waiting for %s. The last message was %s",
            client->close_code, awaited,
            json_dumps(json_array_get(client->kept, json_array_size(client->kept) - 1), 0));
}

const char *web_next_text(WebClient *client)
{
    insist(client, read_message(client), "a message");
    return test_keep(mem_copy_text(buf_text(&client->message)));
}

json_t *web_try_next(WebClient *client)
{
    if (!read_message(client))
        return NULL;
    json_t *message = json_loadb(buf_text(&client->message), client->message.length,
                                 JSON_REJECT_DUPLICATES, NULL);
    if (!json_is_string(json_object_get(message, "type")))
        ck_abort_msg("this is not a JSON message: %.2000s", buf_text(&client->message));
    json_array_append_new(client->kept, message);
    return message;
}

json_t *web_try_wait(WebClient *client, const char *type)
{
    json_t *message;
    while ((message = web_try_next(client)) &&
           strcmp(json_string_value(json_object_get(message, "type")), type) != 0)
        continue;
    return message;
}

json_t *web_next(WebClient *client)
{
    json_t *message = web_try_next(client);
    insist(client, message, "a message");
    return message;
}

json_t *web_wait(WebClient *client, const char *type)
{
    json_t *message = web_try_wait(client, type);
    insist(client, message, type);
    return message;
}

int web_wait_close(WebClient *client)
{
    while (read_message(client))
        continue;
    client_wait_close(client->socket);
    if (client->close_code != WEB_NO_CLOSE_FRAME)
        ck_assert_msg(client->read == client->socket->wire.length,
                      "bytes followed the close frame");
    return client->close_code;
}
