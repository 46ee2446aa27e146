#include "courier.h"

#include "loam/base/clock.h"
#include "loam/base/file.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>

/* libcurl brings two dozen libraries with it, so it is loaded only for a game that has a model. */
#ifndef CURL_LIBRARY
#define CURL_LIBRARY "libcurl-gnutls.so.4"
#endif

// clang-format off
#define CURL_CALLS(CALL)                                                                           \
    CALL(global_init) CALL(global_cleanup) CALL(easy_init) CALL(easy_setopt) CALL(easy_getinfo)    \
    CALL(easy_cleanup) CALL(easy_strerror) CALL(slist_append) CALL(slist_free_all)                 \
    CALL(multi_init) CALL(multi_cleanup) CALL(multi_add_handle) CALL(multi_remove_handle)          \
    CALL(multi_perform) CALL(multi_poll) CALL(multi_wakeup) CALL(multi_info_read)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot be bracketed
#define DECLARE(name) __typeof__(curl_##name) *name;
#define RESOLVE(name)                                                                              \
    found = found && (*(void **)&curl.name = dlsym(library, "curl_" #name)) != NULL;

static struct {
    CURL_CALLS(DECLARE)
} curl;

enum {
    LARGEST_REPLY = 256 << 10,
    MOST_TRIES = 3,
    LONGEST_HOLD = 10 * MINUTE,
    SHORTEST_SECRET = 8, /* Services that ignore the key are given a word, such as "ollama". */
    HTTP_OK = 200,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_UNAVAILABLE = 503,
};

struct Courier {
    char *url, *unproxied;
    const char *key;
    Millis patience;
    Composer *compose;
    void *context;
    struct curl_slist *headers;
    CURLM *multi;
    pthread_t thread;

    pthread_mutex_t lock; /* For these three. */
    Posts sent, done;
    bool closing;

    Posts open;        /* The thread's own, as is */
    Millis held_until; /* what the last Retry-After asked for. */
};

static bool load_curl(Buf *error)
{
    void *library = dlopen(CURL_LIBRARY, RTLD_NOW);
    bool found = library != NULL;
    CURL_CALLS(RESOLVE)
    if (!found)
        return buf_fail(error, "a language model needs libcurl: %s", dlerror());
    return curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ||
           buf_fail(error, "libcurl cannot start");
}

/* ---- On the thread ---- */

static size_t receive(const char *bytes, size_t size, size_t count, void *context)
{
    Buf *received = context;
    if (received->length + size * count > LARGEST_REPLY)
        return 0;
    buf_add_bytes(received, bytes, size * count);
    return size * count;
}

static int prepare_socket(void *context, curl_socket_t fd, curlsocktype purpose)
{
    (void)context, (void)purpose;
    file_keep_through_exec(fd, false);
    return CURL_SOCKOPT_OK;
}

static void start_transfer(Courier *courier, Post *post, Millis now)
{
    CURL *transfer = post->transfer = curl.easy_init();
    post->tries++;
    curl.easy_setopt(transfer, CURLOPT_URL, courier->url);
    curl.easy_setopt(transfer, CURLOPT_NOPROXY, courier->unproxied);
    curl.easy_setopt(transfer, CURLOPT_HTTPHEADER, courier->headers);
    curl.easy_setopt(transfer, CURLOPT_POSTFIELDS, post->body);
    curl.easy_setopt(transfer, CURLOPT_TIMEOUT_MS, (long)(post->deadline - now));
    curl.easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    curl.easy_setopt(transfer, CURLOPT_SOCKOPTFUNCTION, prepare_socket);
    curl.easy_setopt(transfer, CURLOPT_WRITEFUNCTION, receive);
    curl.easy_setopt(transfer, CURLOPT_WRITEDATA, &post->received);
    curl.easy_setopt(transfer, CURLOPT_PRIVATE, post);
    curl.multi_add_handle(courier->multi, transfer);
}

static void end_transfer(Courier *courier, Post *post)
{
    if (post->transfer) {
        curl.multi_remove_handle(courier->multi, post->transfer);
        curl.easy_cleanup(post->transfer);
    }
    post->transfer = NULL;
    buf_free(&post->received);
}

static void read_reply(const Courier *courier, Post *post)
{
    const char *text = buf_text(&post->received);
    if (strlen(courier->key) >= SHORTEST_SECRET && strstr(text, courier->key))
        buf_add(&post->failure, "its reply holds the API key");
    else if (!(post->reply = json_loadb(text, post->received.length, 0, NULL)))
        buf_add(&post->failure, "its reply is not JSON");
}

/* Afterwards the post has a reply, a failure, or a time to try again. */
static void judge(Courier *courier, Post *post, CURLcode result)
{
    long status = 0;
    curl_off_t seconds = 0;
    curl.easy_getinfo(post->transfer, CURLINFO_RESPONSE_CODE, &status);
    curl.easy_getinfo(post->transfer, CURLINFO_RETRY_AFTER, &seconds);
    Millis now = clock_millis();
    bool is_busy = status == HTTP_TOO_MANY_REQUESTS || status == HTTP_UNAVAILABLE;
    if (is_busy && seconds > 0)
        courier->held_until =
            max_int(courier->held_until, now + min_int(seconds, LONGEST_HOLD / SECOND) * SECOND);
    if (is_busy && post->tries < MOST_TRIES)
        post->not_before = now + (Millis)post->tries * SECOND;
    else if (result == CURLE_WRITE_ERROR)
        buf_add(&post->failure, "its reply is too long");
    else if (result != CURLE_OK)
        buf_add(&post->failure, curl.easy_strerror(result));
    else if (status != HTTP_OK)
        buf_format(&post->failure, "HTTP status %ld", status);
    else
        read_reply(courier, post);
    end_transfer(courier, post);
}

static void drive_transfers(Courier *courier)
{
    int count;
    curl.multi_perform(courier->multi, &count);
    for (const CURLMsg *message; (message = curl.multi_info_read(courier->multi, &count));) {
        char *post = NULL;
        curl.easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &post);
        judge(courier, (Post *)(void *)post, message->data.result);
    }
}

static bool is_done(const Post *post)
{
    return post->reply || post->failure.length > 0;
}

/* Starts what is due, and hands back what is done. Returns how long the rest can wait. */
static Millis tend_posts(Courier *courier)
{
    Millis now = clock_millis(), wait = HOUR;
    size_t kept = 0;
    array_each (each, &courier->open) {
        Post *post = *each;
        Millis due = max_int(now, max_int(post->not_before, courier->held_until));
        if (!post->transfer && !is_done(post)) {
            if (due >= post->deadline)
                buf_add(&post->failure, "it is busy, and has asked for a pause");
            else if (due == now)
                start_transfer(courier, post, now);
            wait = min_int(wait, due - now);
        }
        if (!is_done(post)) {
            courier->open.items[kept++] = post;
            continue;
        }
        free(post->body);
        post->body = NULL;
        pthread_mutex_lock(&courier->lock);
        array_push(&courier->done, post);
        pthread_mutex_unlock(&courier->lock);
    }
    courier->open.count = kept;
    return wait;
}

static bool take_sent(Courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    Posts sent = courier->sent;
    bool closing = courier->closing;
    courier->sent = (Posts){0};
    pthread_mutex_unlock(&courier->lock);
    array_each (each, &sent) {
        Post *post = *each;
        if (!post->request)
            courier->compose(courier->context, post);
        *post = (Post){post->request, .body = json_dumps(post->request, JSON_COMPACT),
                       .deadline = clock_millis() + courier->patience};
        if (!post->body)
            buf_add(&post->failure, "the request is not UTF-8");
        array_push(&courier->open, post);
    }
    array_free(&sent);
    return !closing;
}

static void *run(void *context)
{
    Courier *courier = context;
    while (take_sent(courier)) {
        drive_transfers(courier);
        curl.multi_poll(courier->multi, NULL, 0, (int)tend_posts(courier), NULL);
    }
    return NULL;
}

/* ---- For its owner ---- */

static void courier_free(Courier *courier)
{
    curl.multi_cleanup(courier->multi);
    curl.slist_free_all(courier->headers);
    curl.global_cleanup();
    pthread_mutex_destroy(&courier->lock);
    free(courier->url);
    free(courier->unproxied);
    free(courier);
}

static struct curl_slist *new_headers(const char *key)
{
    char *bearer = mem_format("Authorization: Bearer %s", key);
    struct curl_slist *headers = curl.slist_append(NULL, "Content-Type: application/json");
    headers = curl.slist_append(headers, "Expect:");
    if (*key)
        headers = curl.slist_append(headers, bearer);
    free(bearer);
    return headers;
}

/* Words for a model on this machine never go through a proxy. */
static char *new_unproxied_hosts(void)
{
    const char *given = getenv("no_proxy") ? getenv("no_proxy") : getenv("NO_PROXY");
    return given && strcmp(given, "*") == 0
               ? mem_copy_text(given)
               : mem_format("localhost,127.0.0.1,::1,%s", given ? given : "");
}

Courier *courier_open(const char *url, const char *key, Millis patience, Composer *compose,
                      void *context, Buf *error)
{
    if (!load_curl(error))
        return NULL;
    Courier *courier = mem_new(sizeof *courier);
    *courier =
        (Courier){mem_copy_text(url), new_unproxied_hosts(),     key, patience, compose, context,
                  new_headers(key),   .multi = curl.multi_init()};
    pthread_mutex_init(&courier->lock, NULL);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int failure = pthread_create(&courier->thread, NULL, run, courier);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!failure)
        return courier;
    buf_format(error, "cannot start a thread: %s", strerror(failure));
    courier_free(courier);
    return NULL;
}

void courier_send(Courier *courier, Post *post)
{
    pthread_mutex_lock(&courier->lock);
    array_push(&courier->sent, post);
    pthread_mutex_unlock(&courier->lock);
    curl.multi_wakeup(courier->multi);
}

Posts courier_take(Courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    Posts done = courier->done;
    courier->done = (Posts){0};
    pthread_mutex_unlock(&courier->lock);
    return done;
}

Posts courier_close(Courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    courier->closing = true;
    pthread_mutex_unlock(&courier->lock);
    curl.multi_wakeup(courier->multi);
    pthread_join(courier->thread, NULL);
    Posts left = courier->done;
    array_each (post, &courier->open) {
        end_transfer(courier, *post);
        free((*post)->body);
        array_push(&left, *post);
    }
    array_free(&courier->open);
    courier_free(courier);
    return left;
}
