/* A WebSocket's messages: fragments, pings, the close, and what is refused. */
#include "internal.h"

#include "loam/base/text.h"

enum { LONGEST_CONTROL = 125, CODE_SIZE = 2 };

typedef struct {
    int code;
    const char *reason;
} Breach;

static const Breach malformed = {WSLAY_CODE_PROTOCOL_ERROR, "it sent a malformed frame"},
                    binary = {WSLAY_CODE_UNSUPPORTED_DATA, "it sent a binary message"},
                    not_utf8 = {WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA,
                                "it sent text that is not UTF-8"},
                    too_long = {WSLAY_CODE_MESSAGE_TOO_BIG,
                                "it sent a message of over 65,536 bytes"};

static const Buf *framed(Net *net, uint8_t opcode, const char *payload, size_t length)
{
    buf_clear(&net->frame);
    net_framer_add(net->framer, &net->frame, opcode, payload, length);
    return &net->frame;
}

static void send_frame(Conn *conn, uint8_t opcode, const char *payload, size_t length)
{
    const Buf *frame = framed(conn->net, opcode, payload, length);
    net_output_add(conn, frame->data, frame->length);
}

void conn_send_frame(Conn *conn, const char *text, size_t length)
{
    if (conn->web.on)
        send_frame(conn, WSLAY_TEXT_FRAME, text, length);
}

void net_web_probe(Conn *conn)
{
    const Buf *frame = framed(conn->net, WSLAY_PONG, "", 0);
    net_output_add_urgent(conn, frame->data, frame->length);
}

void net_web_part(Conn *conn, int code, const char *reason)
{
    Buf payload = {0};
    buf_add_bytes(&payload, (uint8_t[]){(uint8_t)(code >> 8), (uint8_t)code}, CODE_SIZE);
    buf_add(&payload, reason);
    send_frame(conn, WSLAY_CONNECTION_CLOSE, payload.data, payload.length);
    buf_free(&payload);
}

/* NULL if the head shows nothing wrong. */
static const Breach *judge(const WebSocket *web, FrameHead head)
{
    if (!head.masked || head.extended)
        return &malformed;
    switch (head.opcode) {
    case WSLAY_CONNECTION_CLOSE:
    case WSLAY_PING:
    case WSLAY_PONG:
        return head.last && head.payload <= LONGEST_CONTROL ? NULL : &malformed;
    case WSLAY_TEXT_FRAME:
    case WSLAY_CONTINUATION_FRAME:
        if (web->unfinished != (head.opcode == WSLAY_CONTINUATION_FRAME))
            return &malformed;
        return head.payload > LONGEST_INPUT_FRAME - web->message.length ? &too_long : NULL;
    case WSLAY_BINARY_FRAME:
        return &binary;
    default:
        return &malformed;
    }
}

/* A message's text is charged with its last fragment, so that it passes, or is found too long, as
 * soon as if it had come whole. */
NextFrame net_web_next(const Conn *conn)
{
    const Queue *queue = &conn->input.queue;
    FrameHead head;
    if (!net_frame_peek(queue_front(queue), queue_length(queue), &head))
        return (NextFrame){0};
    if (judge(&conn->web, head))
        return (NextFrame){.ready = true};
    size_t size = head.size + head.payload;
    bool ends_message = head.last && !wslay_is_ctrl_frame(head.opcode);
    size_t cost = ends_message ? size + conn->web.message.length : head.last ? size : head.size;
    return (NextFrame){queue_length(queue) >= size, ends_message, (int64_t)cost};
}

static bool is_utf8(const char *bytes, size_t length)
{
    for (size_t at = 0, used; at < length; at += used) {
        int32_t character;
        used = text_decode(bytes + at, length - at, &character);
        if (used == 1 && character >= 0x80)
            return false;
    }
    return true;
}

static const Breach *take_text(Conn *conn, bool last)
{
    Buf *message = &conn->web.message;
    conn->web.unfinished = !last;
    if (!last)
        return NULL;
    if (!is_utf8(message->data, message->length))
        return &not_utf8;
    conn->net->handlers->frame(conn->net->context, conn, buf_text(message), message->length);
    buf_clear(message);
    shrink_if_idle(message);
    return NULL;
}

/* 1004 to 1006 and 1015 are reserved, and nothing from there to 2999 is assigned. */
static bool may_be_sent(int code)
{
    return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
           (code >= 3000 && code <= 4999);
}

static const Breach *take_close(Conn *conn, const Buf *payload)
{
    int code = WSLAY_CODE_NORMAL_CLOSURE;
    if (payload->length) {
        code = (uint8_t)payload->data[0] << 8 | (uint8_t)payload->data[1];
        if (payload->length < CODE_SIZE || !may_be_sent(code))
            return &malformed;
        if (!is_utf8(payload->data + CODE_SIZE, payload->length - CODE_SIZE))
            return &not_utf8;
    }
    net_conn_close(conn, code, "");
    return NULL;
}

static const Breach *take_frame(Conn *conn, FrameHead head)
{
    Net *net = conn->net;
    bool control = wslay_is_ctrl_frame(head.opcode);
    Buf *payload = control ? &net->scratch : &conn->web.message;
    buf_clear(&net->scratch);
    size_t size = head.size + head.payload;
    if (!net_framer_unpack(net->framer, payload, queue_front(&conn->input.queue), size))
        return &malformed;
    queue_drop(&conn->input.queue, size);
    if (!control)
        return take_text(conn, head.last);
    if (head.opcode == WSLAY_PING)
        send_frame(conn, WSLAY_PONG, payload->data, payload->length);
    return head.opcode == WSLAY_CONNECTION_CLOSE ? take_close(conn, payload) : NULL;
}

void net_web_parse(Conn *conn)
{
    const Queue *queue = &conn->input.queue;
    FrameHead head = {0};
    net_frame_peek(queue_front(queue), queue_length(queue), &head);
    const Breach *breach = judge(&conn->web, head);
    if (!breach)
        breach = take_frame(conn, head);
    if (breach) {
        net_conn_log_end(conn, breach->reason);
        net_conn_close(conn, breach->code, breach->reason);
    }
}
