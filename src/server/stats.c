#include "stats.h"

#include "loam/base/clock.h"
#include "loam/base/log.h"
#include "loam/base/version.h"
#include "loam/world/ledger.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { KEPT_TICKS = 600 };

typedef enum {
    TICK_TIME,   /* From its start until its effects are journaled and its first frames sent. */
    LOOP_TIME,   /* All the processor time that the loop took since the tick before. */
    ANSWER_TIME, /* Of a turn that ran commands: from reading them until the replies were sent. */
    MEASURES
} Measure;

struct Stats {
    int64_t micros[MEASURES][KEPT_TICKS]; /* Rings. */
    int64_t counts[MEASURES];
    int64_t loop_time;
    Millis every, logged_at;
    int64_t logged_ticks, logged_bytes;
};

Stats *stats_new(Millis every, Millis now)
{
    Stats *stats = mem_new(sizeof *stats);
    *stats = (Stats){.every = every, .logged_at = now, .loop_time = clock_thread_micros()};
    return stats;
}

static void note(Stats *stats, Measure measure, int64_t micros)
{
    stats->micros[measure][stats->counts[measure]++ % KEPT_TICKS] = micros;
}

void stats_note_tick(Server *server, int64_t began)
{
    Stats *stats = server->stats;
    int64_t loop_time = clock_thread_micros();
    note(stats, TICK_TIME, clock_micros() - began);
    note(stats, LOOP_TIME, loop_time - stats->loop_time);
    stats->loop_time = loop_time;
}

void stats_note_answers(Server *server, int64_t began)
{
    note(server->stats, ANSWER_TIME, clock_micros() - began);
}

static int compare_ints(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

typedef struct {
    double median, p99, worst; /* Milliseconds. */
} Spread;

static Spread spread_of(const Stats *stats, Measure measure, int64_t last_ticks)
{
    int64_t sorted[KEPT_TICKS] = {0},
            count = min_int(min_int(last_ticks, stats->counts[measure]), KEPT_TICKS);
    for (int64_t i = 0; i < count; i++)
        sorted[i] = stats->micros[measure][(stats->counts[measure] - 1 - i) % KEPT_TICKS];
    count = max_int(count, 1);
    qsort(sorted, (size_t)count, sizeof *sorted, compare_ints);
    int64_t median = sorted[(count - 1) / 2], p99 = sorted[(99 * count + 99) / 100 - 1];
    return (Spread){(double)median / 1000, (double)p99 / 1000, (double)sorted[count - 1] / 1000};
}

static int64_t count_mobs(const Server *server)
{
    int64_t count = 0;
    array_each (template, &store_kind(server->store, "mob")->templates)
        count += (*template)->instance_count;
    return count;
}

static int64_t peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static int64_t resident_kilobytes(void)
{
    char pages[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    const char *second = file && fgets(pages, sizeof pages, file) ? strchr(pages, ' ') : NULL;
    if (file)
        fclose(file);
    return second ? strtoll(second, NULL, 10) * (getpagesize() / 1024) : 0;
}

void stats_log_if_due(Server *server)
{
    Stats *stats = server->stats;
    if (!stats->every || server->now - stats->logged_at < stats->every)
        return;
    int64_t ticks = stats->counts[TICK_TIME] - stats->logged_ticks,
            bytes = net_stats(server->net).bytes_out;
    Spread tick = spread_of(stats, TICK_TIME, ticks), loop = spread_of(stats, LOOP_TIME, ticks);
    uint32_t players = server->core->character->instance_count;
    double kilobytes =
        (double)(bytes - stats->logged_bytes) / (double)(server->now - stats->logged_at);
    log_info(
        "stats: tick median %.2f ms, p99 %.2f ms, worst %.2f ms; loop median %.2f ms, p99 %.2f ms; "
        "players %u; out %.1f kB/s, %.2f kB/s each; beasts %lld; peak memory %.1f MB",
        tick.median, tick.p99, tick.worst, loop.median, loop.p99, players, kilobytes,
        players ? kilobytes / players : 0, (long long)count_mobs(server),
        (double)peak_kilobytes() / 1024);
    stats->logged_at = server->now;
    stats->logged_ticks = stats->counts[TICK_TIME];
    stats->logged_bytes = bytes;
}

static json_t *new_spread(const Stats *stats, Measure measure, int64_t last_ticks)
{
    Spread spread = spread_of(stats, measure, last_ticks);
    return json_pack("{sf sf sf}", "median", spread.median, "p99", spread.p99, "worst",
                     spread.worst);
}

json_t *stats_new_json(const Server *server, int64_t last_ticks)
{
    NetStats net = net_stats(server->net);
    PersistStats saving = persist_stats(server->persist, server->now);
    const struct {
        const char *key;
        int64_t number;
    } counts[] = {
        {"uptime_s", (server->now - server->started) / SECOND},
        {"tick", store_tick(server->store)},
        {"players", server->core->character->instance_count},
        {"mobs", count_mobs(server)},
        {"connections", net.open},
        {"connections_refused", net.refused},
        {"commands", server->commands},
        {"bytes_in", net.bytes_in},
        {"bytes_out", net.bytes_out},
        {"objects", (int64_t)store_object_count(server->store)},
        {"memory_kb", resident_kilobytes()},
        {"peak_memory_kb", peak_kilobytes()},
        {"journal_bytes", saving.journal_bytes},
        {"journal_lag_ms", saving.sync_lag},
        {"checkpoints", saving.checkpoints},
        {"last_checkpoint_ms", saving.last_checkpoint_took},
        {"records_awaiting_checkpoint", saving.resting_records},
    };
    json_t *json = json_pack("{ss sb so so so so}", "version", LOAM_VERSION, "frozen",
                             server->frozen, "ledger", ledger_new_json(server->core->world),
                             "tick_ms", new_spread(server->stats, TICK_TIME, last_ticks), "loop_ms",
                             new_spread(server->stats, LOOP_TIME, last_ticks), "latency_ms",
                             new_spread(server->stats, ANSWER_TIME, last_ticks));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        json_object_set_new(json, counts[i].key, json_integer(counts[i].number));
    return json;
}
