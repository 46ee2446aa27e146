#include "model.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

static int listener = -1;

void model_open(void)
{
    struct sockaddr_in address = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
              listen(listener, 128) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    setenv("LOAM_LLM_BASE_URL", test_format("http://127.0.0.1:%d/v1", ntohs(address.sin_port)), 1);
    setenv("LOAM_LLM_API_KEY", TEST_KEY, 1);
    setenv("LOAM_NPC_MODEL", "tiny", 1);
}

bool model_is_asked(void)
{
    return poll(&(struct pollfd){listener, .events = POLLIN}, 1, 0) > 0;
}

/* NULL until all of it has come. */
static const char *body_of(const char *text)
{
    const char *end = strstr(text, "\r\n\r\n"), *length = strstr(text, "Content-Length:");
    return end && length && strlen(end + 4) >= strtoul(strchr(length, ':') + 1, NULL, 10) ? end + 4
                                                                                          : NULL;
}

Request model_take(Table *table)
{
    for (Millis began = 0; !model_is_asked(); wait_a_moment(&began, "a request"))
        if (table)
            table_step(table, 1);
    Request request = {.fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC)};
    Buf text = {0};
    while (!(request.body = body_of(buf_text(&text)))) {
        ssize_t count = read(request.fd, buf_reserve(&text, 4096), 4096);
        ck_assert_int_gt(count, 0);
        buf_set_length(&text, text.length + (size_t)count);
    }
    request.head = test_keep(text.data);
    request.json = json_loads(request.body, 0, NULL);
    ck_assert_ptr_nonnull(request.json);
    /* It lasts until the test ends. */
    *(json_t **)test_keep(mem_new(sizeof(json_t *))) = request.json;
    return request;
}

void model_send(Request request, const char *status, const char *body)
{
    const char *text = test_format("HTTP/1.1 %s\r\nContent-Type: application/json\r\n"
                                   "Connection: close\r\nContent-Length: %zu\r\n\r\n%s",
                                   status, strlen(body), body);
    send(request.fd, text, strlen(text), MSG_NOSIGNAL);
    close(request.fd);
}

static void send_message(Request request, json_t *message, const char *finish_reason)
{
    json_t *reply =
        json_pack("{ss ss s[{si so ss}]}", "id", "chatcmpl-1", "object", "chat.completion",
                  "choices", "index", 0, "message", message, "finish_reason", finish_reason);
    model_send(request, "200 OK", test_keep(json_dumps(reply, 0)));
    json_decref(reply);
}

void model_say(Request request, const char *content)
{
    send_message(request, json_pack("{ss ss}", "role", "assistant", "content", content), "stop");
}

void model_call(Request request, const char *name, const char *arguments)
{
    char *quoted = test_keep(mem_copy_text(arguments));
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    send_message(request,
                 json_pack("{ss sn s[{ss ss s{ss ss}}]}", "role", "assistant", "content",
                           "tool_calls", "id", "call_7", "type", "function", "function", "name",
                           name, "arguments", quoted),
                 "tool_calls");
}

const char *request_prompt(Request request)
{
    return text_of(json_at(request.json, "messages/0/content"));
}

const char *request_last_message(Request request)
{
    json_t *messages = json_object_get(request.json, "messages");
    return text_of(json_at(json_array_get(messages, json_array_size(messages) - 1), "content"));
}
