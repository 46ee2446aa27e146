/* A plan, stage by stage, and what each stage costs the server. */
#include "host.h"
#include "swarm.h"

#include "loam/base/clock.h"
#include "loam/server.h"

#include <jansson.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { TEXT_GAME_TICK_RATE = 10 };

typedef struct {
    const BotsPlan *plan;
    BotsReport *report;
    void *context;
    const volatile sig_atomic_t *stop;
    Profile profile;
    Buf *error;
} Run;

/* The processor time of all its threads, or -1. */
static double cpu_micros(pid_t pid)
{
    clockid_t clock;
    struct timespec time;
    if (!pid || clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return -1;
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static double resident_mebibytes(pid_t pid)
{
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", (int)pid);
    FILE *file = fopen(text, "r");
    const char *second = file && fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    if (file)
        fclose(file);
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) / (1024 * 1024) : -1;
}

static double number_of(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : -1;
}

/* Only a server that was started here has a known data folder, and so can be asked. */
static void ask_server(const Host *host, int64_t ticks, BotsFigures *figures)
{
    Buf answer = {0};
    char *words[] = {"stats", mem_format("%lld", (long long)max_int(ticks, 1))};
    json_t *stats = host->data && server_ask(host->data, words, COUNT_OF(words), &answer)
                        ? json_loads(buf_text(&answer), 0, NULL)
                        : NULL;
    const json_t *tick = json_object_get(stats, "tick_ms"),
                 *loop = json_object_get(stats, "loop_ms");
    figures->beasts = number_of(stats, "mobs");
    figures->tick_p50_ms = number_of(tick, "median");
    figures->tick_p99_ms = number_of(tick, "p99");
    figures->tick_max_ms = number_of(tick, "worst");
    figures->loop_p50_ms = number_of(loop, "median");
    figures->loop_p99_ms = number_of(loop, "p99");
    json_decref(stats);
    free(words[1]);
    buf_free(&answer);
}

static bool play_stage(Run *run, const Host *host, Swarm *swarm, int64_t players, Millis pace)
{
    BotsFigures figures;
    if (swarm_gather(swarm, players) == 0)
        return buf_fail(run->error, *run->stop ? "interrupted" : "no bot could log in");
    double cpu_before = cpu_micros(host->pid);
    int64_t start = clock_micros();
    swarm_play(swarm, players, pace, &figures);
    if (*run->stop)
        return buf_fail(run->error, "interrupted");
    double cpu = cpu_before < 0 ? -1 : cpu_micros(host->pid) - cpu_before;
    figures.cpu_share = cpu / (double)(clock_micros() - start);
    figures.cpu_us_per_command = figures.answered ? cpu / (double)figures.answered : -1;
    figures.rss_mb = resident_mebibytes(host->pid);
    int64_t rate = swarm->tick_rate ? swarm->tick_rate : TEXT_GAME_TICK_RATE;
    ask_server(host, run->plan->duration * rate / SECOND, &figures);
    run->report(run->context, &figures);
    return true;
}

static bool play_server(Run *run, const Host *host, const int64_t *players, size_t count)
{
    Swarm *swarm = swarm_new(run->plan, &run->profile, host->port, run->stop, run->error);
    if (!swarm)
        return false;
    bool played = true;
    for (size_t i = 0; i < count; i++)
        array_each (pace, &run->plan->paces)
            played = played && play_stage(run, host, swarm, players[i], *pace);
    swarm_free(swarm);
    return played;
}

static bool play_new_server(Run *run, const int64_t *players)
{
    Host host = {0};
    bool played = host_start(&host, run->plan, run->error) && play_server(run, &host, players, 1);
    return host_stop(&host, run->error) && played;
}

bool bots_run(const BotsPlan *plan, BotsReport *report, void *context,
              const volatile sig_atomic_t *stop, Buf *error)
{
    Run run = {plan, report, context, stop, .error = error};
    const Host running = {.pid = (pid_t)plan->pid, .port = plan->port};
    bool played = profile_read(&run.profile, plan->profile, plan->web, error) &&
                  (!running.pid || cpu_micros(running.pid) >= 0 ||
                   buf_fail(error, "there is no process %d", (int)running.pid));
    if (plan->port)
        played = played && play_server(&run, &running, plan->players.items, plan->players.count);
    else
        array_each (players, &plan->players)
            played = played && play_new_server(&run, players);
    profile_free(&run.profile);
    return played;
}
