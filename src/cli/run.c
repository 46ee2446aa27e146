#include "cli.h"

#include "loam/area/save.h"
#include "loam/base/file.h"
#include "loam/base/log.h"
#include "loam/base/text.h"
#include "loam/base/version.h"
#include "loam/server.h"
#include "loam/server/ticket.h"

#include <libgen.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    const char *key, *value;
} Assignment;

#define LOOPBACK "127.0.0.0/8, ::1"

static const Assignment bench_preset[] = {
    {"limits.exempt", LOOPBACK},
    {"limits.password_queue", "100000"},
    {"accounts.hash_cost", "cheapest"},
    {"world.scatter", "on"},
    {"world.spare", "on"},
};

typedef struct {
    const char *world, *config;
    ARRAY(Assignment) assignments;
    ServerOptions options;
    char snapshot_every[32];
    bool trial;
} Arguments;

static int assign(Arguments *arguments, const char *key, const char *value)
{
    array_push(&arguments->assignments, (Assignment){key, value});
    return EXIT_SUCCESS;
}

static int take_option(const Subcommand *self, int option, Arguments *arguments)
{
    static const char *const setting_for[] = {['d'] = "data.folder",
                                              ['b'] = "net.bind",
                                              ['p'] = "net.port",
                                              ['w'] = "net.web_port",
                                              ['T'] = "net.tls_port"};
    ServerOptions *options = &arguments->options;
    char *value = optarg;
    Millis period;
    switch (option) {
    case '?':
        return EXIT_USAGE;
    case 'c':
        arguments->config = value;
        return EXIT_SUCCESS;
    case 'r':
        options->record = value;
        return EXIT_SUCCESS;
    case 'f':
    case 'B':
    case 'S':
    case 'm':
        options->no_minds |= option == 'm';
        options->fresh_world |= option == 'f';
        options->bench |= option == 'B';
        options->step |= option == 'S';
        return EXIT_SUCCESS;
    case 't':
        return cli_read_seconds(value, &options->stats_every)
                   ? EXIT_SUCCESS
                   : cli_misused(self, "--stats takes seconds, not \"%s\"", value);
    case 'D':
        return text_to_int(value, &options->digest_every) && options->digest_every > 0 &&
                       options->digest_every <= LONGEST_DIGEST_GAP
                   ? EXIT_SUCCESS
                   : cli_misused(self, "--digest-every takes from 1 to %d ticks, not \"%s\"",
                                 LONGEST_DIGEST_GAP, value);
    case 'n':
        if (!cli_read_seconds(value, &period))
            return cli_misused(
                self, "--snapshot-every takes seconds, or a duration such as 5m, not \"%s\"",
                value);
        snprintf(arguments->snapshot_every, sizeof arguments->snapshot_every, "%lldms",
                 (long long)period);
        return assign(arguments, "data.checkpoint_every", arguments->snapshot_every);
    case 's':
        strsep(&value, "=");
        return value ? assign(arguments, optarg, value)
                     : cli_misused(self, "--set takes KEY=VALUE, not \"%s\"", optarg);
    default:
        return assign(arguments, setting_for[option], value);
    }
}

static int read_arguments(const Subcommand *self, int argc, char **argv, Arguments *arguments)
{
    static const struct option options[] = {
        {"data", required_argument, .val = 'd'},
        {"bind", required_argument, .val = 'b'},
        {"port", required_argument, .val = 'p'},
        {"web-port", required_argument, .val = 'w'},
        {"tls-port", required_argument, .val = 'T'},
        {"config", required_argument, .val = 'c'},
        {"set", required_argument, .val = 's'},
        {"fresh-world", no_argument, .val = 'f'},
        {"bench", no_argument, .val = 'B'},
        {"step", no_argument, .val = 'S'},
        {"stats", required_argument, .val = 't'},
        {"record", required_argument, .val = 'r'},
        {"digest-every", required_argument, .val = 'D'},
        {"snapshot-every", required_argument, .val = 'n'},
        {"no-minds", no_argument, .val = 'm'},
        {0},
    };
    int status = EXIT_SUCCESS;
    for (int option;
         status == EXIT_SUCCESS && (option = cli_next_option(self, argc, argv, options));)
        status = take_option(self, option, arguments);
    if (status != EXIT_SUCCESS)
        return status;
    if (argc - optind > 1)
        return cli_misused(self, "name one world");
    arguments->world = argv[optind];
    return EXIT_SUCCESS;
}

/* The command line overrules --bench and --step, and those the file. */
static int read_settings(const Arguments *arguments, Settings *settings)
{
    if (!cli_read_settings(settings, arguments->config))
        return EXIT_FAILURE;
    Buf error = {0};
    for (size_t i = 0; arguments->options.bench && i < COUNT_OF(bench_preset); i++)
        settings_set(settings, bench_preset[i].key, bench_preset[i].value, &error);
    if (arguments->options.step) {
        settings_set(settings, "limits.exempt", LOOPBACK, &error);
        settings_set(settings, "world.seed", "1", &error);
    }
    array_each (assignment, &arguments->assignments) {
        if (!settings_set(settings, assignment->key, assignment->value, &error)) {
            cli_finish(false, &error);
            return EXIT_USAGE;
        }
    }
    if ((arguments->options.bench || arguments->options.step) &&
        !addresses_are_loopback(&settings->net.bind)) {
        buf_format(&error, "%s turns off protections, so it listens only on loopback",
                   arguments->options.bench ? "--bench" : "--step");
        cli_finish(false, &error);
        return EXIT_USAGE;
    }
    log_set_level(arguments->trial ? LOG_ERROR : (LogLevel)settings->log.level);
    return EXIT_SUCCESS;
}

static char *choose_world(const char *named)
{
    char *stock = named || access("areas", F_OK) == 0 ? NULL : cli_find_shipped("areas");
    return stock ? stock : mem_copy_text(named ? named : "areas");
}

static char *choose_data(const Settings *settings, const Core *core, const char *world)
{
    if (*settings->data.folder)
        return mem_copy_text(settings->data.folder);
    char *path = realpath(world, NULL);
    const char *name = path ? basename(path) : "world";
    /* yard.server.q is saved in data/yard. */
    char *data = mem_format(
        "data/%.*s", (int)(core->realm && *name != '.' ? strcspn(name, ".") : strlen(name)), name);
    free(path);
    return data;
}

static int serve(Core *core, const Settings *settings, ServerOptions options)
{
    Buf text = {0};
    Server *server = server_open(core, settings, options, &text);
    if (!server)
        return cli_finish(false, &text);
    server_add_ports(&text, server);
    if (options.handover)
        log_info("rebooted into loam " LOAM_VERSION);
    else
        printf("loam: ready%s\n", buf_text(&text));
    fflush(stdout);
    clearerr(stdout); /* That nobody read it must not make a clean stop a failure. */
    buf_clear(&text);
    /* Only now, so that whoever starts the game sees why it does not. */
    if (*settings->log.file && !log_open_file(settings->log.file, &text))
        log_error("%s", text.data);
    buf_clear(&text);
    server_run(server, cli_catch_stop());
    bool saved = server_close(server, &text);
    if (saved)
        log_info("saved and stopped");
    return cli_finish(saved, &text);
}

static int try_out(Core *core, const Settings *settings, ServerOptions options)
{
    Buf verdict = {0};
    return cli_finish(server_try(core, settings, options, &verdict), &verdict);
}

/* What a reboot repeats, and the part that it has given this run. */
static void take_reboot_part(Arguments *arguments, char **words)
{
    enum { NICENESS = 10 };
    ServerOptions *options = &arguments->options;
    const char *part = getenv(REBOOT_VARIABLE);
    /* The path as it was run, so that a link to the program is followed anew. */
    options->program = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    options->words = words;
    if (!part)
        return;
    options->fresh_world = false;
    options->handover = (int)strtol(part, NULL, 10);
    arguments->trial = strcmp(part, REBOOT_TRIAL) == 0;
    unsetenv(REBOOT_VARIABLE);
    if (arguments->trial)
        setpriority(PRIO_PROCESS, 0, NICENESS);
}

static int run_world(Arguments *arguments, const Settings *settings)
{
    cli_catch_stop();
    char *world = choose_world(arguments->world), *lib = cli_find_shipped("lib");
    char *data = NULL;
    if (!lib)
        log_warning("there is no lib/base beside the program, so the game has no base set");
    Faults faults = {0};
    if (!arguments->trial)
        area_finish_saves(world);
    Core *core = core_read(settings, world, lib, &faults);
    faults_print(&faults);
    int status = EXIT_FAILURE;
    if (faults.errors.count > 0) {
        core_free(core);
    } else {
        data = choose_data(settings, core, world);
        log_info("running %s, saved in %s", world, data);
        arguments->options.data = data;
        arguments->options.secret = getenv(TICKET_SECRET_VARIABLE);
        arguments->options.minds = (MindAccess){
            getenv(MIND_URL_VARIABLE), getenv(MIND_KEY_VARIABLE), getenv(MIND_MODEL_VARIABLE)};
        arguments->options.world = world;
        arguments->options.lib = lib;
        status = (arguments->trial ? try_out : serve)(core, settings, arguments->options);
    }
    faults_free(&faults);
    free(world);
    free(lib);
    free(data);
    return status;
}

static int run(const Subcommand *self, int argc, char **argv)
{
    Arguments arguments = {.options.digest_every = 600};
    Settings *settings = settings_new();
    /* Reading the options changes their words and their order. */
    FileNames words = {0};
    for (int i = -1; i < argc; i++)
        array_push(&words, mem_copy_text(argv[i]));
    array_push(&words, NULL);
    int status = read_arguments(self, argc, argv, &arguments);
    take_reboot_part(&arguments, words.items);
    if (status == EXIT_SUCCESS)
        status = read_settings(&arguments, settings);
    if (status == EXIT_SUCCESS)
        status = run_world(&arguments, settings);
    settings_free(settings);
    array_free(&arguments.assignments);
    file_names_free(&words);
    return status;
}

const Subcommand cli_run = {
    "run", "[WORLD] [OPTION]...",
    "Runs a game.\n"
    "WORLD is a folder of area files, or a .q file: by default ./areas, or else the stock "
    "world.\n\n"
    "  --data DIR             where the game is saved (data/NAME, after the world's folder or "
    "file)\n"
    "  --bind ADDR            the address to listen on (127.0.0.1; :: is all of them)\n"
    "  --port N               the telnet port (4000; 0 picks a free one; off opens none)\n"
    "  --web-port N           the port for browsers and WebSockets (7700; likewise)\n"
    "  --tls-port N           the port for telnet over TLS; set tls.certificate and tls.key too\n"
    "  --config FILE          a file of settings (./loam.conf, if there is one)\n"
    "  --set KEY=VALUE        one setting, which overrules the file\n"
    "  --fresh-world          back up, then start all but the characters and their things anew\n"
    "  --snapshot-every SECS  how often the journal is folded into the database (5m)\n"
    "  --stats SECS           log the ticks' time, the output and the memory this often\n"
    "  --record FILE          keep a snapshot and every input, for loam conform\n"
    "  --digest-every TICKS   how often a recording has a digest of the whole world (600)\n"
    "  --no-minds             NPCs say only their fallback lines\n"
    "  --step                 a test world: it ticks only when a client says so; only on loopback\n"
    "  --bench                settings for a benchmark; only on loopback, and on data of its own",
    .run = run};
