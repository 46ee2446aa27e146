/* Both ends of the admin socket. */
#include "admin.h"

#include "loam/base/file.h"
#include "loam/base/log.h"
#include "loam/base/text.h"
#include "loam/base/version.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME "admin.sock"

enum { LONGEST_REQUEST = 4096, MOST_CALLS = 16, PATIENCE = 5 * SECOND };

struct AdminCall {
    Admin *admin;
    int fd;
    Buf text; /* The request, then the answer. */
    size_t sent;
    Millis heard; /* When it last took or gave anything. */
    enum { READING, RUNNING, ANSWERED } state;
    AnswerKind kind;
};

struct Admin {
    Server *server;
    char *path;
    int listener;
    Millis listen_again; /* While the listener rests; otherwise 0. */
    ARRAY(AdminCall *) calls;
};

typedef int Attach(int fd, const struct sockaddr *address, socklen_t length);

static int attach_bind(int fd, const struct sockaddr *address, socklen_t length)
{
    return bind(fd, address, length);
}

static int attach_connect(int fd, const struct sockaddr *address, socklen_t length)
{
    return connect(fd, address, length);
}

/* On failure errno says why. */
static int open_socket(const char *data, Attach *attach)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int folder = open(data, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -1;
    /* A socket's path holds about 100 bytes, so a deep folder is named by its descriptor. */
    size_t room = sizeof address.sun_path;
    if ((size_t)snprintf(address.sun_path, room, "%s/" SOCKET_NAME, data) >= room)
        snprintf(address.sun_path, room, "/proc/self/fd/%d/" SOCKET_NAME, folder);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool attached = fd >= 0 && attach(fd, (const struct sockaddr *)&address, sizeof address) == 0;
    int cause = errno;
    if (fd >= 0 && !attached)
        close(fd);
    close(folder);
    errno = cause;
    return attached ? fd : -1;
}

static void stop_reading(AdminCall *call)
{
    if (call->state == READING)
        net_unwatch(call->admin->server->net, call->fd);
    call->state = RUNNING;
}

void admin_answer(AdminCall *call, AnswerKind kind, const char *format, ...)
{
    stop_reading(call);
    call->state = ANSWERED;
    call->kind = kind;
    call->heard = call->admin->server->now;
    buf_clear(&call->text);
    buf_add(&call->text, kind == ANSWER_ERROR ? "error\n" : "ok\n");
    va_list args;
    va_start(args, format);
    buf_vformat(&call->text, format, args);
    va_end(args);
    buf_add_char(&call->text, '\0');
}

static void on_request_bytes(void *context, int fd)
{
    AdminCall *call = context;
    ssize_t count = read(fd, buf_reserve(&call->text, LONGEST_REQUEST), LONGEST_REQUEST);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    buf_set_length(&call->text, call->text.length + (size_t)max_int(count, 0));
    if (count > 0 && call->text.length < LONGEST_REQUEST && !strchr(call->text.data, '\n'))
        return;
    stop_reading(call);
    json_t *words = json_loadb(call->text.data, call->text.length, 0, NULL);
    admin_run(call->admin->server, call, words);
    json_decref(words);
}

static AdminCall *add_call(Admin *admin, int fd)
{
    AdminCall *call = mem_new(sizeof *call);
    *call = (AdminCall){admin, fd, .heard = admin->server->now};
    array_push(&admin->calls, call);
    net_watch(admin->server->net, fd, on_request_bytes, call);
    return call;
}

static void on_caller(void *context, int listener)
{
    Admin *admin = context;
    int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd < 0 && (errno == EMFILE || errno == ENFILE)) {
        /* It stays readable while it cannot accept, so watching it would spin. */
        log_warning("an admin request must wait: %s", strerror(errno));
        net_unwatch(admin->server->net, listener);
        admin->listen_again = admin->server->now + SECOND;
    }
    if (fd < 0)
        return;
    AdminCall *call = add_call(admin, fd);
    if (admin->calls.count > MOST_CALLS)
        admin_answer(call, ANSWER_ERROR, "too many admin requests are waiting");
}

static int open_listener(const char *data, const char *path, Buf *error)
{
    unlink(path); /* Left by a crash: with the lock held, nobody is behind it. */
    int listener = open_socket(data, attach_bind);
    if (listener >= 0 && chmod(path, 0600) == 0 && fcntl(listener, F_SETFL, O_NONBLOCK) == 0 &&
        listen(listener, MOST_CALLS) == 0)
        return listener;
    buf_format(error, "%s: %s", path, strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

Admin *admin_open(Server *server, const json_t *state, Buf *error)
{
    char *path = mem_format("%s/" SOCKET_NAME, server->options.data);
    int listener = state ? (int)json_int_at(state, "listener")
                         : open_listener(server->options.data, path, error);
    if (listener < 0) {
        free(path);
        return NULL;
    }
    Admin *admin = mem_new(sizeof *admin);
    *admin = (Admin){server, path, .listener = listener};
    file_keep_through_exec(listener, false);
    net_watch(server->net, listener, on_caller, admin);
    const json_t *calls = json_object_get(state, "calls"), *entry;
    for (size_t i = 0; (entry = json_array_get(calls, i)); i++) {
        AdminCall *call = add_call(admin, (int)json_int_at(entry, "fd"));
        file_keep_through_exec(call->fd, false);
        buf_add(&call->text, json_text_at(entry, "read"));
        if (json_bool_at(entry, "running"))
            admin_answer(call, ANSWER_OK_ONCE_SAVED,
                         "The game has rebooted, into loam " LOAM_VERSION ".");
    }
    return admin;
}

json_t *admin_hand_over(Admin *admin)
{
    json_t *calls = json_array();
    file_keep_through_exec(admin->listener, true);
    array_each (entry, &admin->calls) {
        const AdminCall *call = *entry;
        json_t *state = json_pack("{si sb ss}", "fd", call->fd, "running", call->state != READING,
                                  "read", buf_text(&call->text));
        file_keep_through_exec(call->fd, json_array_append_new(calls, state) == 0);
    }
    return json_pack("{si so}", "listener", admin->listener, "calls", calls);
}

size_t admin_count_running(const Admin *admin)
{
    size_t count = 0;
    array_each (call, &admin->calls)
        count += (*call)->state != READING;
    return count;
}

/* False while there is more to send to a caller who is reading it. */
static bool send_answer(AdminCall *call)
{
    Millis now = call->admin->server->now;
    ssize_t sent =
        send(call->fd, call->text.data + call->sent, call->text.length - call->sent, MSG_NOSIGNAL);
    if (sent < 0)
        return errno != EAGAIN || now - call->heard > PATIENCE;
    call->sent += (size_t)sent;
    call->heard = now;
    return call->sent == call->text.length;
}

static void call_free(AdminCall *call)
{
    close(call->fd);
    buf_free(&call->text);
    free(call);
}

void admin_flush(Admin *admin, bool durable)
{
    if (admin->listen_again && admin->server->now >= admin->listen_again) {
        admin->listen_again = 0;
        net_watch(admin->server->net, admin->listener, on_caller, admin);
    }
    size_t kept = 0;
    array_each (entry, &admin->calls) {
        AdminCall *call = *entry;
        if (call->state == READING && admin->server->now - call->heard > PATIENCE)
            admin_answer(call, ANSWER_ERROR, "no request came");
        if (call->state == ANSWERED && (call->kind != ANSWER_OK_ONCE_SAVED || durable) &&
            send_answer(call))
            call_free(call);
        else
            admin->calls.items[kept++] = call;
    }
    admin->calls.count = kept;
}

void admin_stop_listening(Admin *admin)
{
    if (!admin)
        return;
    net_unwatch(admin->server->net, admin->listener);
    admin->listen_again = 0;
    close(admin->listener);
    unlink(admin->path);
    array_each (call, &admin->calls)
        if ((*call)->state == READING)
            admin_answer(*call, ANSWER_ERROR, "the server is stopping");
}

void admin_close(Admin *admin, const char *failure)
{
    if (!admin)
        return;
    array_each (call, &admin->calls) {
        if (failure && !(*call)->sent)
            admin_answer(*call, ANSWER_ERROR, "%s", failure);
        else if ((*call)->state != ANSWERED)
            admin_answer(*call, ANSWER_OK, "The game is saved and stopped.");
    }
    admin_flush(admin, true);
    array_each (call, &admin->calls)
        call_free(*call);
    array_free(&admin->calls);
    free(admin->path);
    free(admin);
}

static bool send_request(int fd, char *const *words, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        Buf word = {0};
        text_add_clean(&word, words[i], strlen(words[i]));
        json_array_append_new(list, json_string(buf_text(&word)));
        buf_free(&word);
    }
    char *line = json_dumps(list, JSON_COMPACT);
    bool sent = line && dprintf(fd, "%s\n", line) > 0;
    free(line);
    json_decref(list);
    return sent;
}

bool server_ask(const char *data, char *const *words, size_t count, Buf *answer)
{
    int fd = open_socket(data, attach_connect);
    if (fd < 0 && (errno == ENOENT || errno == ECONNREFUSED))
        return buf_fail(answer, "no server is running on %s", data);
    if (fd < 0)
        return buf_fail(answer, "%s/" SOCKET_NAME ": %s", data, strerror(errno));
    Buf text = {0};
    bool sent = send_request(fd, words, count);
    for (ssize_t got; sent && (got = read(fd, buf_reserve(&text, 4096), 4096)) > 0;)
        buf_set_length(&text, text.length + (size_t)got);
    close(fd);
    bool whole = text.length && text.data[text.length - 1] == '\0';
    const char *newline = whole ? strchr(text.data, '\n') : NULL;
    buf_add(answer, newline ? newline + 1 : "the server stopped before it answered");
    bool ok = whole && strncmp(buf_text(&text), "ok\n", 3) == 0;
    buf_free(&text);
    return ok;
}
