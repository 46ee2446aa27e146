#include "cli.h"

#include "loam/base/text.h"
#include "loam/base/version.h"

#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

/* Where it was built. */
#ifndef LOAM_TREE
#define LOAM_TREE "."
#endif

static const Subcommand *const subcommands[] = {
    &cli_run,    &cli_init,    &cli_check, &cli_fmt,     &cli_import,   &cli_map,    &cli_admin,
    &cli_backup, &cli_restore, &cli_fold,  &cli_conform, &cli_bytecode, &cli_ticket, &cli_bots};

static void print_error(const char *text)
{
    Buf clean = {0};
    text_add_clean(&clean, text, strlen(text));
    fprintf(stderr, "loam: %s\n", buf_text(&clean));
    buf_free(&clean);
}

int cli_misused(const Subcommand *self, const char *format, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    print_error(text.data);
    buf_free(&text);
    fprintf(stderr, "usage: loam %s %s\n", self->name, self->usage);
    return EXIT_USAGE;
}

int cli_next_option(const Subcommand *self, int argc, char **argv, const struct option *options)
{
    opterr = 0;
    int option = getopt_long(argc, argv, ":", options, NULL);
    if (option == ':')
        cli_misused(self, "%s needs a value", argv[optind - 1]);
    else if (option == '?' && strncmp(argv[optind - 1], "--", 2) == 0)
        cli_misused(self, "%s is not an option of \"loam %s\"", argv[optind - 1], self->name);
    else if (option == '?')
        cli_misused(self, "options begin with two dashes");
    return option == -1 ? 0 : option == ':' ? '?' : option;
}

static bool is_given(const Subcommand *self, const char *name, const char *value)
{
    if (!value || !*value)
        cli_misused(self, "--%s is needed", name);
    return value && *value;
}

/* Reads one option or, unless the second name is NULL, two. */
static bool read_options(const Subcommand *self, int argc, char **argv, const char *const names[2],
                         const char *values[2])
{
    const struct option options[] = {
        {names[0], required_argument, .val = 1}, {names[1], required_argument, .val = 2}, {0}};
    for (int option; (option = cli_next_option(self, argc, argv, options));
         values[option - 1] = optarg)
        if (option == '?')
            return false;
    return true;
}

const char *cli_only_option(const Subcommand *self, int argc, char **argv, const char *name)
{
    const char *values[2] = {0};
    return read_options(self, argc, argv, (const char *[]){name, NULL}, values) &&
                   is_given(self, name, values[0])
               ? values[0]
               : NULL;
}

bool cli_read_settings(Settings *settings, const char *path)
{
    if (!path && access(CONFIG_NAME, F_OK) != 0)
        return true;
    Faults faults = {0};
    bool read = settings_read(settings, path ? path : CONFIG_NAME, &faults);
    faults_print(&faults);
    faults_free(&faults);
    return read;
}

char *cli_data_and(const Subcommand *self, int argc, char **argv, const char *other,
                   const char **value)
{
    const char *values[2] = {0};
    if (!read_options(self, argc, argv, (const char *[]){"data", other}, values) ||
        (other && !is_given(self, other, *value = values[1])))
        return NULL;
    /* A fault in another setting must not keep an admin from a game that is running. */
    Settings *settings = settings_new();
    if (!values[0])
        cli_read_settings(settings, NULL);
    const char *data = values[0] ? values[0] : settings->data.folder;
    char *copy = is_given(self, "data", data) ? mem_copy_text(data) : NULL;
    settings_free(settings);
    return copy;
}

int cli_finish(bool succeeded, Buf *text)
{
    if (!succeeded)
        print_error(buf_text(text));
    else if (text->length)
        printf("%s%s", text->data, text->data[text->length - 1] == '\n' ? "" : "\n");
    buf_free(text);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
    print_error("standard output cannot be written");
    return EXIT_FAILURE;
}

bool cli_read_seconds(const char *text, Millis *duration)
{
    char *with_unit = mem_format("%ss", text);
    bool read =
        (duration_parse(text, duration) || duration_parse(with_unit, duration)) && *duration > 0;
    free(with_unit);
    return read;
}

/* Global because a signal handler can reach nothing else. */
static volatile sig_atomic_t stop_asked;

static void ask_to_stop(int signal)
{
    (void)signal;
    stop_asked = 1;
}

const volatile sig_atomic_t *cli_catch_stop(void)
{
    const struct sigaction stop = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGINT, &stop, NULL);
    /* Under nohup a hang-up stays ignored. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &stop, NULL);
    return &stop_asked;
}

char *cli_find_shipped(const char *name)
{
    char *program = realpath("/proc/self/exe", NULL), *path = NULL;
    const char *prefix = program ? dirname(dirname(program)) : ".";
    char *installed = mem_format("%s/share/loam", prefix);
    /* The last is for a program that was copied out of its tree. */
    const char *const tops[] = {installed, prefix, LOAM_TREE};
    for (size_t i = 0; !path && i < COUNT_OF(tops); i++) {
        /* lib/base tells our own tree from any other folder that has a lib. */
        char *mark = mem_format("%s/lib/base", tops[i]);
        path = access(mark, F_OK) == 0 ? mem_format("%s/%s", tops[i], name) : NULL;
        free(mark);
    }
    free(installed);
    free(program);
    return path;
}

static void print_subcommands(FILE *out)
{
    fputs("Loam is a MUD server.\n\n", out);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(out, "  loam %-8s %.*s\n", subcommands[i]->name,
                (int)strcspn(subcommands[i]->help, "\n"), subcommands[i]->help);
    fputs("\n\"loam COMMAND --help\" tells more, and \"loam --version\" the version.\n", out);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* Or one of our own files would take a closed one's number, and get the log written into it. */
static void fill_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

static int run_subcommand(const Subcommand *subcommand, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (asks_for_help(argv[i])) {
            Buf help = {0};
            buf_format(&help, "usage: loam %s %s\n\n%s\n", subcommand->name, subcommand->usage,
                       subcommand->help);
            if (subcommand->add_help)
                subcommand->add_help(&help);
            return cli_finish(true, &help);
        }
    }
    fill_standard_descriptors();
    /* A closed pipe or a file past its limit must fail the write, not end the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (sodium_init() < 0) {
        print_error("libsodium cannot start");
        return EXIT_FAILURE;
    }
    return subcommand->run(subcommand, argc, argv);
}

int main(int argc, char **argv)
{
    if (argc < 2 || asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_subcommands(argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_USAGE : EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("loam " LOAM_VERSION);
        return EXIT_SUCCESS;
    }
    Suggestion suggestion = {.typed = argv[1]};
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(argv[1], subcommands[i]->name) == 0)
            return run_subcommand(subcommands[i], argc - 1, argv + 1);
        suggestion_offer(&suggestion, subcommands[i]->name);
    }
    Buf text = {0};
    buf_format(&text, "there is no command \"%s\".", argv[1]);
    suggestion_add(&text, &suggestion);
    buf_add(&text, " \"loam --help\" lists them.");
    cli_finish(false, &text);
    return EXIT_USAGE;
}
