#include "mudload.h"

#include <errno.h>
#include <limits.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/timerfd.h>

__attribute__((noreturn)) static void usage(void)
{
    fputs("usage: mudload [--pid P] [--secs S] [--gmcp] [--logins N] PORT PROFILE BOTS:MS|BOTS:max "
          "...\n",
          stderr);
    exit(2);
}

static int count_argument(const char *text, int max)
{
    int value = text ? parse_count(text, max) : 0;
    if (!value)
        usage();
    return value;
}

static Stage parse_stage(const char *text)
{
    char count[16], pace[16], extra;
    if (sscanf(text, "%15[0-9]:%15s%c", count, pace, &extra) != 2)
        usage();
    return (Stage){
        .bots = count_argument(count, MAX_BOTS),
        .period = strcmp(pace, "max") == 0 ? 0 : count_argument(pace, 3600000) * MILLISECOND,
    };
}

/* Returns the arguments that follow the options. */
static char **parse_options(Load *load, char **arg)
{
    for (; *arg && **arg == '-'; arg++) {
        if (strcmp(*arg, "--gmcp") == 0)
            load->options.gmcp = true;
        else if (strcmp(*arg, "--pid") == 0)
            load->options.pid = count_argument(*++arg, INT_MAX);
        else if (strcmp(*arg, "--secs") == 0)
            load->options.secs = count_argument(*++arg, 86400);
        else if (strcmp(*arg, "--logins") == 0)
            load->options.logins = count_argument(*++arg, MAX_BOTS);
        else
            usage();
    }
    return arg;
}

int main(int argc, char **argv)
{
    Load *load = &(Load){.options = {.secs = 10, .logins = 16}};
    char **args = parse_options(load, argv + 1);
    if (argv + argc - args < 3)
        usage();
    load->options.port = count_argument(args[0], 65535);
    for (char **arg = args + 2; *arg; arg++) {
        Stage stage = parse_stage(*arg);
        if (stage.bots > load->bot_slots)
            load->bot_slots = stage.bots;
    }
    load_profile(load, args[1]);
    if (load->options.pid && server_cpu(load) < 0)
        die("no process %d", load->options.pid);

    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    load->bots = need(calloc((size_t)load->bot_slots, sizeof *load->bots));
    load->in_phase[OFFLINE] = load->bot_slots;
    load->epoll_fd = epoll_create1(0);
    load->timer_fd = timerfd_create(CLOCK_MONOTONIC, 0);
    if (load->epoll_fd < 0 || load->timer_fd < 0)
        die("cannot set up events: %s", strerror(errno));
    watch(load, EPOLL_CTL_ADD, load->timer_fd, EPOLLIN | EPOLLET, NULL);

    for (char **arg = args + 2; *arg; arg++)
        run_stage(load, parse_stage(*arg));
    free(load->bots);
    free(load->latencies_ms);
    return 0;
}
