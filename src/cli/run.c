#include "cli.h"

#include "loam/base/log.h"
#include "loam/server.h"

#include <libgen.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *key, *value;
} Assignment;

static const Assignment bench_preset[] = {
    {"limits.exempt", "127.0.0.0/8, ::1"},
    {"limits.password_queue", "100000"},
    {"accounts.hash_cost", "cheapest"},
    {"world.scatter", "on"},
    {"world.spare", "on"},
};

typedef struct {
    const char *world, *config;
    ARRAY(Assignment) assignments;
    ServerOptions options;
} Arguments;

/* Global because a signal handler can reach nothing else. */
static volatile sig_atomic_t stop_asked;

static void ask_to_stop(int signal)
{
    (void)signal;
    stop_asked = 1;
}

static int read_arguments(const Subcommand *self, int argc, char **argv, Arguments *arguments)
{
    static const struct option options[] = {
        {"data", required_argument, .val = 'd'},
        {"bind", required_argument, .val = 'b'},
        {"port", required_argument, .val = 'p'},
        {"web-port", required_argument, .val = 'w'},
        {"config", required_argument, .val = 'c'},
        {"set", required_argument, .val = 's'},
        {"fresh-world", no_argument, .val = 'f'},
        {"bench", no_argument, .val = 'B'},
        {0},
    };
    static const char *const setting_for[] = {
        ['d'] = "data.folder", ['b'] = "net.bind", ['p'] = "net.port", ['w'] = "net.web_port"};
    for (int option; (option = cli_next_option(self, argc, argv, options));) {
        if (option == '?')
            return EXIT_USAGE;
        if (option == 'c') {
            arguments->config = optarg;
        } else if (option == 'f') {
            arguments->options.fresh_world = true;
        } else if (option == 'B') {
            arguments->options.bench = true;
        } else if (option != 's') {
            array_push(&arguments->assignments, (Assignment){setting_for[option], optarg});
        } else {
            char *value = optarg;
            const char *key = strsep(&value, "=");
            if (!value)
                return cli_misused(self, "--set takes KEY=VALUE, not \"%s\"", key);
            array_push(&arguments->assignments, (Assignment){key, value});
        }
    }
    if (argc - optind > 1)
        return cli_misused(self, "name one world");
    arguments->world = argv[optind];
    return EXIT_SUCCESS;
}

/* The command line overrules --bench, and that the file. */
static int read_settings(const Arguments *arguments, Settings *settings)
{
    Faults faults = {0};
    bool read = !arguments->config || settings_read(settings, arguments->config, &faults);
    faults_print(&faults);
    faults_free(&faults);
    if (!read)
        return EXIT_FAILURE;
    Buf error = {0};
    for (size_t i = 0; arguments->options.bench && i < COUNT_OF(bench_preset); i++)
        settings_set(settings, bench_preset[i].key, bench_preset[i].value, &error);
    array_each (assignment, &arguments->assignments) {
        if (!settings_set(settings, assignment->key, assignment->value, &error)) {
            cli_finish(false, &error);
            return EXIT_USAGE;
        }
    }
    array_each (bind, &settings->net.bind) {
        if (arguments->options.bench && !address_is_loopback(bind->base)) {
            buf_add(&error, "--bench turns off protections, so it listens only on loopback");
            cli_finish(false, &error);
            return EXIT_USAGE;
        }
    }
    log_set_level((LogLevel)settings->log.level);
    return EXIT_SUCCESS;
}

static char *choose_world(const char *named)
{
    char *stock = named || access("areas", F_OK) == 0 ? NULL : cli_find_shipped("areas");
    return stock ? stock : mem_copy_text(named ? named : "areas");
}

static char *choose_data(const Settings *settings, const char *world)
{
    if (*settings->data.folder)
        return mem_copy_text(settings->data.folder);
    char *path = realpath(world, NULL);
    char *data = mem_format("data/%s", path ? basename(path) : "world");
    free(path);
    return data;
}

static int serve(Game *game, const Settings *settings, ServerOptions options)
{
    Buf text = {0};
    Server *server = server_open(game, settings, options, &text);
    if (!server)
        return cli_finish(false, &text);
    server_add_ports(&text, server);
    printf("loam: ready%s\n", buf_text(&text));
    fflush(stdout);
    clearerr(stdout); /* That nobody read it must not make a clean stop a failure. */
    buf_clear(&text);
    server_run(server, &stop_asked);
    bool saved = server_close(server, &text);
    if (saved)
        log_info("saved and stopped");
    return cli_finish(saved, &text);
}

static int run_world(Arguments *arguments, const Settings *settings)
{
    const struct sigaction stop = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGINT, &stop, NULL);
    /* Under nohup a hang-up stays ignored. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &stop, NULL);

    char *world = choose_world(arguments->world), *lib = cli_find_shipped("lib");
    char *data = choose_data(settings, world);
    if (!lib)
        log_warning("there is no lib/base beside the program, so help has no topics");
    Faults faults = {0};
    Game *game = server_read_world(settings, world, lib, &faults);
    faults_print(&faults);
    int status = EXIT_FAILURE;
    if (faults.errors.count > 0) {
        game_free(game);
    } else {
        log_info("running %s, saved in %s", world, data);
        arguments->options.data = data;
        status = serve(game, settings, arguments->options);
    }
    faults_free(&faults);
    free(world);
    free(lib);
    free(data);
    return status;
}

static int run(const Subcommand *self, int argc, char **argv)
{
    Arguments arguments = {0};
    Settings *settings = settings_new();
    int status = read_arguments(self, argc, argv, &arguments);
    if (status == EXIT_SUCCESS)
        status = read_settings(&arguments, settings);
    if (status == EXIT_SUCCESS)
        status = run_world(&arguments, settings);
    settings_free(settings);
    array_free(&arguments.assignments);
    return status;
}

const Subcommand cli_run = {
    "run", "[WORLD] [OPTION]...",
    "Runs a game.\n"
    "WORLD is a folder of area files: by default ./areas, or else the stock world.\n\n"
    "  --data DIR       where the game is saved (data/NAME, after the world's folder)\n"
    "  --bind ADDR      the address to listen on (127.0.0.1; :: is all of them)\n"
    "  --port N         the telnet port (4000; 0 picks a free one; off opens none)\n"
    "  --config FILE    a file of settings\n"
    "  --set KEY=VALUE  one setting, which overrules the file\n"
    "  --fresh-world    back up, then start all but the characters and their things anew\n"
    "  --bench          settings for a benchmark; only on loopback, and on data of its own",
    run};
