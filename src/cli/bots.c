#include "cli.h"

#include "loam/base/json.h"
#include "loam/base/text.h"
#include "loam/bots.h"
#include "loam/server/ticket.h"

#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    BotsPlan plan;
    const char *write;
    bool json, shapes_field, headed;
} Arguments;

typedef struct {
    const char *key, *heading; /* The table has only those with a heading. */
    int decimals;
    double value;
} Figure;

static void add_number(Buf *out, int width, const Figure *figure, const char *unknown)
{
    if (figure->value < 0)
        buf_format(out, "%*s", width, unknown);
    else
        buf_format(out, "%*.*f", width, figure->decimals, figure->value);
}

static void print_figures(void *context, const BotsFigures *all)
{
    Arguments *arguments = context;
    const Figure figures[] = {
        {"bots", "players", 0, (double)all->bots},
        {"every_ms", NULL, 0, (double)all->pace},
        {"beasts", "beasts", 0, all->beasts},
        {"tick_p50_ms", "tick p50", 2, all->tick_p50_ms},
        {"tick_p99_ms", "tick p99", 2, all->tick_p99_ms},
        {"tick_max_ms", "worst", 2, all->tick_max_ms},
        {"loop_p50_ms", NULL, 2, all->loop_p50_ms},
        {"loop_p99_ms", "loop p99", 2, all->loop_p99_ms},
        {"cmds_per_s", "cmd/s", 1, all->per_second},
        {"p50_ms", "reply p50", 3, all->p50_ms},
        {"p99_ms", "reply p99", 3, all->p99_ms},
        {"max_ms", NULL, 3, all->max_ms},
        {"sent", NULL, 0, (double)all->sent},
        {"answered", NULL, 0, (double)all->answered},
        {"refused", "refused", 0, (double)all->refused},
        {"timeouts", NULL, 0, (double)all->timeouts},
        {"disconnects", NULL, 0, (double)all->disconnects},
        {"lost", "lost", 0, (double)(all->timeouts + all->disconnects)},
        {"bytes_per_cmd", NULL, 1, all->bytes_per_command},
        {"kb_per_s", "kB/s out", 1, all->kilobytes_per_second},
        {"kb_per_s_each", "each", 2, all->kilobytes_per_second / (double)all->bots},
        {"cpu_us_per_cmd", NULL, 2, all->cpu_us_per_command},
        {"cpu_share", "CPU", 3, all->cpu_share},
        {"rss_mb", "MiB", 1, all->rss_mb},
    };
    Buf head = {0}, row = {0};
    buf_add(&row, arguments->json ? "{" : "");
    for (const Figure *figure = figures; figure < figures + COUNT_OF(figures); figure++) {
        if (arguments->json) {
            json_add_key(&row, figure->key);
            add_number(&row, 0, figure, "null");
        } else if (figure->heading) {
            int width = (int)max_int((int64_t)strlen(figure->heading), 6) + 1;
            buf_format(&head, " %*s", width, figure->heading);
            buf_add_char(&row, ' ');
            add_number(&row, width, figure, "-");
        }
    }
    if (!arguments->json && !arguments->headed)
        printf("Times are in milliseconds.\n%s\n", head.data);
    arguments->headed = true;
    printf("%s%s\n", row.data, arguments->json ? "}" : "");
    fflush(stdout);
    buf_free(&head);
    buf_free(&row);
}

static bool read_number(const Subcommand *self, const char *option, const char *text, int64_t least,
                        int64_t most, int64_t *number)
{
    if (text_to_int(text, number) && *number >= least && *number <= most)
        return true;
    cli_misused(self, "--%s takes a number from %lld to %lld, not \"%s\"", option, (long long)least,
                (long long)most, text);
    return false;
}

static bool read_time(const Subcommand *self, const char *option, const char *text, Millis *time)
{
    if (cli_read_seconds(text, time) && *time <= DAY)
        return true;
    cli_misused(self, "--%s takes seconds or a duration such as 250ms, up to a day, not \"%s\"",
                option, text);
    return false;
}

static bool read_list(const Subcommand *self, int option, char *list, BotsPlan *plan)
{
    for (const char *item; (item = strsep(&list, ","));) {
        int64_t number = 0;
        if (option == 'n' ? !read_number(self, "players", item, 1, MOST_BOTS, &number)
                          : !text_equal(item, "max") && !read_time(self, "every", item, &number))
            return false;
        if (option == 'n')
            array_push(&plan->players, number);
        else
            array_push(&plan->paces, number);
    }
    return true;
}

static bool take_option(const Subcommand *self, int option, Arguments *arguments)
{
    BotsPlan *plan = &arguments->plan;
    int64_t port = 0;
    arguments->shapes_field |= strchr("bfzo", option) != NULL;
    switch (option) {
    case 'n':
    case 'e':
        return read_list(self, option, optarg, plan);
    case 't':
        return read_time(self, "secs", optarg, &plan->duration);
    case 'b':
        return read_number(self, "beasts", optarg, 0, MOST_BEASTS, &plan->field.beasts);
    case 'f':
        return read_number(self, "far-beasts", optarg, 0, MOST_BEASTS, &plan->field.far_beasts);
    case 'z':
        return read_number(self, "size", optarg, SMALLEST_FIELD, LARGEST_FIELD, &plan->field.size);
    case 'l':
        return read_number(self, "logins", optarg, 1, MOST_BOTS, &plan->logins);
    case 'i':
        return read_number(self, "pid", optarg, 1, INT32_MAX, &plan->pid);
    case 'p':
    case 'W':
        plan->web = option == 'W';
        if (!read_number(self, plan->web ? "web-port" : "port", optarg, 1, UINT16_MAX, &port))
            return false;
        plan->port = (int)port;
        return true;
    case 's':
        array_push(&plan->settings, optarg);
        return true;
    case 'w':
    case 'P':
    case 'o':
        *(option == 'w'   ? &plan->world
          : option == 'P' ? &plan->profile
                          : &arguments->write) = optarg;
        return true;
    default:
        plan->gmcp |= option == 'g';
        plan->mccp2 |= option == 'm';
        plan->tls |= option == 'T';
        plan->page |= option == 'x';
        arguments->json |= option == 'j';
        return option != '?';
    }
}

static int read_arguments(const Subcommand *self, int argc, char **argv, Arguments *arguments)
{
    static const struct option options[] = {
        {"players", required_argument, .val = 'n'},
        {"sweep", required_argument, .val = 'n'},
        {"every", required_argument, .val = 'e'},
        {"secs", required_argument, .val = 't'},
        {"beasts", required_argument, .val = 'b'},
        {"size", required_argument, .val = 'z'},
        {"far-beasts", required_argument, .val = 'f'},
        {"write", required_argument, .val = 'o'},
        {"world", required_argument, .val = 'w'},
        {"set", required_argument, .val = 's'},
        {"port", required_argument, .val = 'p'},
        {"web-port", required_argument, .val = 'W'},
        {"pid", required_argument, .val = 'i'},
        {"profile", required_argument, .val = 'P'},
        {"logins", required_argument, .val = 'l'},
        {"gmcp", no_argument, .val = 'g'},
        {"mccp2", no_argument, .val = 'm'},
        {"tls", no_argument, .val = 'T'},
        {"page", no_argument, .val = 'x'},
        {"json", no_argument, .val = 'j'},
        {0},
    };
    BotsPlan *plan = &arguments->plan;
    for (int option; (option = cli_next_option(self, argc, argv, options));)
        if (!take_option(self, option, arguments))
            return EXIT_USAGE;
    if (optind < argc)
        return cli_misused(self, "\"%s\" is not expected; --world names a world", argv[optind]);
    if (arguments->shapes_field && (plan->world || plan->port))
        return cli_misused(self, "--beasts, --far-beasts, --size and --write are for the world "
                                 "that is made for the bots, and no other");
    if (plan->port ? plan->world || plan->settings.count : plan->pid)
        return cli_misused(self, "--world and --set are for a new server, and --port, --web-port "
                                 "and --pid for one that is running");
    if ((plan->tls && !plan->port) || (plan->page && !plan->web))
        return cli_misused(self, "--tls needs --port or --web-port, and --page needs --web-port");
    plan->web &= !plan->page;

    struct stat status;
    if (!plan->port)
        plan->web = !(plan->world && stat(plan->world, &status) == 0 && S_ISDIR(status.st_mode));
    if (plan->players.count == 0)
        array_push(&plan->players, 100);
    if (plan->paces.count == 0)
        array_push(&plan->paces, plan->web ? SECOND / 4 : SECOND);
    return EXIT_SUCCESS;
}

static int run(const Subcommand *self, int argc, char **argv)
{
    Arguments arguments = {.plan = {.field.size = 512,
                                    .logins = 16,
                                    .duration = (Millis)10 * SECOND,
                                    .secret = getenv(TICKET_SECRET_VARIABLE)}};
    BotsPlan *plan = &arguments.plan;
    int status = read_arguments(self, argc, argv, &arguments);
    Buf error = {0};
    if (status == EXIT_SUCCESS)
        status = cli_finish(
            arguments.write ? field_write(plan->field, arguments.write, &error)
                            : bots_run(plan, print_figures, &arguments, cli_catch_stop(), &error),
            &error);
    array_free(&plan->players);
    array_free(&plan->paces);
    array_free(&plan->settings);
    return status;
}

const Subcommand cli_bots = {
    "bots", "[OPTION]...",
    "Plays a server on this machine with bots, and prints what that costs it.\n"
    "By default it starts a server on a rule world made for them, and they walk.\n\n"
    "  --players N        how many bots (100)\n"
    "  --sweep N,N,...    one run for each count\n"
    "  --secs SECS        how long each run plays (10)\n"
    "  --every TIME,...   from one command of a bot to its next (250ms; 1s over telnet), or max\n"
    "  --json             a line of JSON for each run, in place of the table\n\n"
    "  --beasts N         beasts that wander and chase (0)\n"
    "  --far-beasts N     more of them, where no player comes near (0)\n"
    "  --size N           the side of the map, in tiles (512)\n"
    "  --write DIR        only write that world into a folder\n\n"
    "  --world WORLD      a .q file or a folder of areas, in its place\n"
    "  --set KEY=VALUE    a setting for the server\n"
    "  --port N           play a running server on 127.0.0.1 over telnet\n"
    "  --web-port N       or over the JSON protocol\n"
    "  --pid N            its process, to measure its processor time and memory\n\n"
    "  --profile FILE     how bots log in, and what they send\n"
    "  --logins N         how many log in at a time (16)\n"
    "  --gmcp             telnet bots take GMCP\n"
    "  --mccp2            and compression\n"
    "  --tls              bots speak TLS at the port that is given\n"
    "  --page             they play the text game at --web-port, as the web page does",
    .run = run};
