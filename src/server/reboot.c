#include "reboot.h"

#include "handover.h"
#include "inquiries.h"
#include "login.h"
#include "questions.h"
#include "schedule.h"
#include "scribe.h"
#include "service.h"

#include "loam/base/clock.h"
#include "loam/base/file.h"
#include "loam/base/log.h"
#include "loam/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FIT "loam: fit for handover"

enum { TRIAL_TIME = 2 * MINUTE, MOST_QUOTED = 2000 };

struct Reboot {
    enum { TRYING, FOLDING, READY } stage;
    pid_t trial;
    int said; /* What the trial wrote. */
    Millis deadline;
    struct stat program;
    AdminCall *call;
};

void reboot_add_verdict(Buf *out, const Server *server)
{
    char text[ADDRESS_TEXT_SIZE], *data = realpath(server->options.data, NULL);
    const Settings *settings = server->settings;
    buf_format(out, FIT " %d: %s, ports %lld %lld %lld%s", HANDOVER_FORMAT, data ? data : "",
               (long long)settings->net.port, (long long)settings->net.web_port,
               (long long)settings->net.tls_port, *settings->tls.certificate ? " with TLS" : "");
    array_each (bind, &settings->net.bind)
        buf_format(out, " %s", address_format(bind->base, text));
    buf_add_char(out, '\n');
    free(data);
}

/* Ours, with REBOOT_VARIABLE set. setenv is not safe beside other threads. Free [0], then it. */
static char **new_environment(const char *value)
{
    ARRAY(char *) words = {0};
    array_push(&words, mem_format(REBOOT_VARIABLE "=%s", value));
    for (char **word = environ; *word; word++)
        array_push(&words, *word);
    array_push(&words, NULL);
    return words.items;
}

/* Returns 0 or an errno. */
static int start_trial(const Server *server, Reboot *reboot)
{
    if (stat(server->options.program, &reboot->program) < 0 ||
        (reboot->said = memfd_create("trial", MFD_CLOEXEC)) < 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, reboot->said, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, reboot->said, STDERR_FILENO);
    char **environment = new_environment(REBOOT_TRIAL);
    int cause = posix_spawn(&reboot->trial, server->options.program, &actions, NULL,
                            server->options.words, environment);
    posix_spawn_file_actions_destroy(&actions);
    free(environment[0]);
    free(environment);
    if (cause)
        close(reboot->said);
    return cause;
}

bool reboot_begin(Server *server, AdminCall *call, Buf *error)
{
    if (server->reboot)
        return buf_fail(error, "a reboot is under way already.");
    if (server->steps)
        return buf_fail(error, "a test world, which runs with --step, cannot reboot.");
    Reboot reboot = {.deadline = server->now + TRIAL_TIME, .call = call};
    int cause = start_trial(server, &reboot);
    if (cause)
        return buf_fail(error, "the game goes on as it was, since %s cannot be run: %s",
                        server->options.program, strerror(cause));
    log_info("rebooting: trying %s", server->options.program);
    server->reboot = (Reboot *)mem_copy(&reboot, sizeof reboot);
    return true;
}

PRINTF_LIKE(2, 3) static void give_up(Server *server, const char *format, ...)
{
    Reboot *reboot = server->reboot;
    Buf why = {0};
    buf_add(&why, "the reboot is off, and the game goes on as it was: ");
    va_list args;
    va_start(args, format);
    buf_vformat(&why, format, args);
    va_end(args);
    log_error("%s", why.data);
    if (reboot->call)
        admin_answer(reboot->call, ANSWER_ERROR, "%s", why.data);
    text_capitalize(&why, 0);
    map_each (entry, &server->sessions) {
        Session *session = entry->value;
        if (session->asked_reboot && !session->closing)
            session_say(session, "%s", why.data);
        session->asked_reboot = false;
    }
    buf_free(&why);
    if (reboot->trial) {
        kill(reboot->trial, SIGKILL);
        waitpid(reboot->trial, NULL, 0);
    }
    close(reboot->said);
    free(reboot);
    server->reboot = NULL;
}

void reboot_abandon(Server *server)
{
    if (server->reboot)
        give_up(server, "it is about to shut down.");
}

/* What is folded now need not be while the players wait. */
static void on_folded(void *context, const char *failure)
{
    Server *server = context;
    if (server->reboot && failure)
        give_up(server, "%s", failure);
    else if (server->reboot)
        server->reboot->stage = READY;
}

/* Its complaints, cleaned and joined. */
static void quote(Buf *out, char *said)
{
    for (char *line; out->length < MOST_QUOTED && (line = strsep(&said, "\n"));) {
        if (strstr(line, "(warning)"))
            continue;
        buf_add(out, *line && out->length ? " / " : "");
        text_add_clean(out, line, strnlen(line, MOST_QUOTED));
    }
}

static void judge_trial(Server *server, int status)
{
    Buf said = {0}, verdict = {0}, words = {0};
    buf_reserve(&said, 0);
    lseek(server->reboot->said, 0, SEEK_SET);
    file_read_open(server->reboot->said, "its output", 16 << 20, &said, &words);
    reboot_add_verdict(&verdict, server);
    if (status == 0 && strstr(buf_text(&said), verdict.data)) {
        server->reboot->stage = FOLDING;
        persist_checkpoint(server->persist, on_folded, server);
    } else if (status == 0 && strstr(buf_text(&said), FIT)) {
        give_up(server, "other addresses, ports or a data folder, or a version that cannot take "
                        "over from this one, need a restart.");
    } else {
        quote(&words, said.data);
        give_up(server, "%s %s. %s", server->options.program,
                WIFSIGNALED(status) ? "crashed" : "did not load the world and the data",
                buf_text(&words));
    }
    buf_free(&said);
    buf_free(&verdict);
    buf_free(&words);
}

void reboot_tick(Server *server)
{
    Reboot *reboot = server->reboot;
    int status;
    if (reboot && reboot->trial && waitpid(reboot->trial, &status, WNOHANG) == reboot->trial) {
        reboot->trial = 0;
        judge_trial(server, status);
    } else if (reboot && reboot->stage != FOLDING && server->now > reboot->deadline) {
        give_up(server, "it was not ready within two minutes.");
    }
}

static bool is_as_tried(const Server *server)
{
    struct stat now;
    const struct stat *tried = &server->reboot->program;
    return stat(server->options.program, &now) == 0 && now.st_ino == tried->st_ino &&
           now.st_ctim.tv_sec == tried->st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == tried->st_ctim.tv_nsec;
}

/* Returns only if it fails. The state may hold passwords, and so stays in memory. */
static void hand_over(Server *server, int lock, int fd)
{
    json_t *state = handover_new(server);
    json_object_set_new(state, "lock", json_integer(lock));
    char *text = json_dumps(state, JSON_COMPACT), *number = mem_format("%d", fd);
    questions_close(server);
    if (text && file_write_at(fd, text, strlen(text), 0))
        execve(server->options.program, server->options.words, new_environment(number));
    log_error("%s cannot take over: %s. All is saved; start the game again",
              server->options.program, strerror(errno));
    _exit(EXIT_FAILURE);
}

void reboot_if_ready(Server *server, const volatile sig_atomic_t *stop)
{
    if (!server->reboot || server->reboot->stage != READY || server->frozen ||
        schedule_is_backing_up(server) || scribe_is_busy(server) ||
        !logins_can_be_suspended(server) || inquiries_are_open(server->inquiries) ||
        admin_count_running(server->admin) > !!server->reboot->call)
        return;
    if (!is_as_tried(server)) {
        give_up(server, "%s changed while it was being tried.", server->options.program);
        return;
    }
    int fd = memfd_create("handover", 0), lock = persist_share_lock(server->persist);
    if (fd < 0 || lock < 0) {
        give_up(server, "%s", strerror(errno));
        close((int)max_int(fd, lock));
        return;
    }
    /* A stop that is asked for from here on waits for the new program's handlers. */
    service_hold_signals(true);
    if (*stop) {
        service_hold_signals(false);
        close(fd);
        close(lock);
        return;
    }
    log_info("rebooting: handing over");
    handover_prepare(server);
    Buf error = {0};
    if (!persist_close(server->persist, &error)) {
        log_error("%s", error.data);
        _exit(EXIT_FAILURE);
    }
    recorder_close(server->recorder);
    hand_over(server, lock, fd);
}

json_t *reboot_read_handover(int fd, Buf *error)
{
    Buf text = {0};
    json_t *state = file_read_open(fd, REBOOT_VARIABLE, SIZE_MAX, &text, error)
                        ? json_loadb(buf_text(&text), text.length, 0, NULL)
                        : NULL;
    if (!state && !error->length)
        buf_add(error, REBOOT_VARIABLE " is set, but not by a reboot. Unset it.");
    buf_free(&text);
    close(fd);
    return state;
}
