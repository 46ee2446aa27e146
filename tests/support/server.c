#include "server.h"

#include "test.h"

#include <signal.h>

Program *loam_launch(LoamOptions options)
{
    const char *const *lists[] = {
        WORDS(options.program ? options.program : LOAM_ASAN, "run",
              options.world ? options.world : "areas", "--data",
              options.data ? options.data : test_path("data"), "--port", "0", "--web-port", "off",
              "--set", "accounts.hash_cost=cheapest"),
        options.limited ? NULL : WORDS("--set", "limits.exempt=127.0.0.1"),
        options.args,
    };
    ARRAY(const char *) words = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const char *const *word = lists[i]; word && *word; word++)
            array_push(&words, *word);
    array_push(&words, NULL);
    return program_start(test_keep(words.items), (ProgramOptions){.folder = options.folder});
}

/* The number after the last colon of the ready line's part that begins so. */
static int port_in(const char *ready, const char *beginning)
{
    const char *part = strstr(ready, beginning);
    const char *colon = part ? memrchr(part, ':', 1 + strcspn(part + 1, ",")) : NULL;
    return colon ? (int)strtol(colon + 1, NULL, 10) : 0;
}

Loam *loam_start_with(LoamOptions options)
{
    Loam *loam = test_keep(mem_new(sizeof *loam));
    loam->program = loam_launch(options);
    loam->data = options.data ? options.data : test_path("data");
    const char *out;
    for (Millis began = 0; !strchr(out = test_read(loam->program->out_path), '\n');) {
        if (program_has_ended(loam->program))
            ck_abort_msg("the server did not start:\n%.3000s", program_wait(loam->program).errors);
        wait_a_moment(&began, "the ready line");
    }
    assert_has(out, "loam: ready");
    loam->ready = test_keep(mem_copy(out, strcspn(out, "\n")));
    loam->port = port_in(loam->ready, ", telnet ");
    loam->tls_port = port_in(loam->ready, ", tls ");
    loam->web_port = port_in(loam->ready, ", web ");
    return loam;
}

static const char *end(Loam *loam, int signal, int status)
{
    Ran ran = program_end(loam->program, signal);
    array_each (client, &loam->clients)
        client_free(*client);
    array_free(&loam->clients);
    size_t length = strlen(ran.errors);
    ck_assert_msg(ran.status == status, "the server ended with %d:\n%s", ran.status,
                  ran.errors + (length > 3000 ? length - 3000 : 0));
    return ran.errors;
}

const char *loam_stop(Loam *loam)
{
    return end(loam, SIGTERM, 0);
}

const char *loam_kill(Loam *loam)
{
    return end(loam, SIGKILL, 128 + SIGKILL);
}

const char *loam_wait_exit(Loam *loam, int status)
{
    return end(loam, 0, status);
}

const char *loam_log(const Loam *loam)
{
    return test_read(loam->program->errors_path);
}

void loam_wait_log(const Loam *loam, const char *text)
{
    for (Millis began = 0; !strstr(loam_log(loam), text); wait_a_moment(&began, text))
        if (program_has_ended(loam->program))
            assert_has(program_wait(loam->program).errors, text);
}

int64_t loam_stat(const Loam *loam, const char *name)
{
    Ran ran = loam_admin(loam, "stats");
    json_t *stats = json_loads(ran.out, 0, NULL), *value = json_object_get(stats, name);
    ck_assert_msg(json_is_integer(value), "no %s in the stats: %s%s", name, ran.out, ran.errors);
    int64_t number = json_integer_value(value);
    json_decref(stats);
    return number;
}

Client *loam_dial(Loam *loam, const ClientOptions *options)
{
    Client *client = client_connect(options && options->tls ? loam->tls_port : loam->port, options);
    array_push(&loam->clients, client);
    client_wait_prompt(client);
    return client;
}

static Client *log_in(Loam *loam, const char *verb, const char *name, const ClientOptions *options)
{
    Client *client = loam_dial(loam, options);
    assert_has(client_command(client, "%s %s " TEST_PASSWORD, verb, name), "Welcome");
    return client;
}

Client *loam_create(Loam *loam, const char *name, const ClientOptions *options)
{
    return log_in(loam, "create", name, options);
}

Client *loam_connect(Loam *loam, const char *name, const ClientOptions *options)
{
    return log_in(loam, "connect", name, options);
}

void loam_hang_up(Loam *loam, Client *client)
{
    array_each (entry, &loam->clients)
        if (*entry == client)
            *entry = NULL;
    client_free(client);
}
