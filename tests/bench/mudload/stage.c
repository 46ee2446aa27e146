/* A stage: so many bots at such a pace, and its figures. */
#include "mudload.h"

#include <time.h>
#include <unistd.h>

Nanos server_cpu(Load *load)
{
    clockid_t clock;
    struct timespec t;
    if (!load->options.pid || clock_getcpuclockid(load->options.pid, &clock) != 0 ||
        clock_gettime(clock, &t) != 0)
        return -1;
    return t.tv_sec * SECOND + t.tv_nsec;
}

/* Its resident memory in MiB, or -1. */
static double server_rss(Load *load)
{
    char path[32];
    long pages = 0;
    snprintf(path, sizeof path, "/proc/%d/statm", load->options.pid);
    FILE *file = fopen(path, "r");
    if (!file)
        return -1;
    bool known = fscanf(file, "%*s %ld", &pages) == 1 && pages > 0;
    fclose(file);
    return known ? (double)pages * (double)sysconf(_SC_PAGESIZE) / (1024 * 1024) : -1;
}

static int logins_under_way(Load *load)
{
    return load->in_phase[CONNECTING] + load->in_phase[LOGGING_IN];
}

/* Fills the first `wanted` slots with playing bots, trying each empty slot once, and empties the
 * others. */
static void log_in(Load *load, int wanted)
{
    for (int i = wanted; i < load->bot_slots; i++)
        if (load->bots[i].phase != OFFLINE)
            hang_up(load, &load->bots[i]);

    Nanos give_up = now() + LOGIN_STALL;
    for (int next = 0; now() < give_up;) {
        for (; next < wanted && logins_under_way(load) < load->options.logins; next++)
            if (load->bots[next].phase == OFFLINE)
                dial(load, &load->bots[next]);
        if (logins_under_way(load) == 0)
            break;
        int before = load->in_phase[PLAYING];
        pump(load, give_up);
        if (load->in_phase[PLAYING] > before)
            give_up = now() + LOGIN_STALL;
    }
    for (int i = 0; i < wanted; i++)
        if (load->bots[i].phase == CONNECTING || load->bots[i].phase == LOGGING_IN)
            lose(load, &load->bots[i], "login stalled");
    if (load->in_phase[PLAYING] < wanted)
        fprintf(stderr, "mudload: only %d of %d bots logged in\n", load->in_phase[PLAYING], wanted);

    for (Nanos settled = now() + SETTLE; now() < settled;)
        pump(load, settled);
}

/* Times out old commands. In a max stage it also starts the bots that have nothing pending. */
static void sweep(Load *load, int slots)
{
    Nanos too_old = now() - ANSWER_TIMEOUT;
    for (Bot *bot = load->bots; bot < load->bots + slots; bot++) {
        while (bot->pending_count > 0 && nth_pending(bot, 0)->due < too_old)
            time_out_oldest(load, bot, 1);
        if (load->refill_until && bot->pending_count == 0)
            refill(load, bot);
    }
}

/* When the stage's turn-th command is due: the slots take turns, evenly spread over each period. */
static Nanos due_time(Stage stage, Nanos start, int64_t turn)
{
    return start + turn / stage.bots * stage.period + turn % stage.bots * stage.period / stage.bots;
}

/* Sends commands from start to end, then waits until each is answered or has timed out. */
static void play(Load *load, Stage stage, Nanos start, Nanos end)
{
    int64_t turn = 0;
    Nanos next_send = stage.period ? start : end;
    Nanos next_sweep = start;
    load->refill_until = stage.period ? 0 : end;

    while (now() < end || next_send < end ||
           load->tally.sent > load->tally.answered + load->tally.timeouts) {
        for (int n = 0; n < BATCH && next_send < end && next_send <= now(); n++) {
            send_command(load, &load->bots[turn % stage.bots], next_send);
            next_send = due_time(stage, start, ++turn);
        }
        if (now() >= next_sweep) {
            sweep(load, stage.bots);
            next_sweep = now() + SWEEP;
        }
        pump(load, next_send < end ? earlier(next_send, next_sweep) : next_sweep);
    }
}

static int compare_floats(const void *a, const void *b)
{
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

/* By nearest rank, of the sorted latencies. */
static double percentile(Load *load, int percent)
{
    return load->tally.answered
               ? load->latencies_ms[(load->tally.answered * percent + 99) / 100 - 1]
               : -1;
}

static double per_answer(Load *load, double total)
{
    return load->tally.answered ? total / (double)load->tally.answered : -1;
}

/* A negative value stands for a figure that could not be measured. */
static void print_figure(const char *key, int decimals, double value)
{
    if (value < 0)
        printf(",\"%s\":null", key);
    else
        printf(",\"%s\":%.*f", key, decimals, value);
}

void run_stage(Load *load, Stage stage)
{
    memset(&load->tally, 0, sizeof load->tally);
    log_in(load, stage.bots);
    int playing = load->in_phase[PLAYING];

    load->tally.bytes = 0;
    Nanos cpu_before = server_cpu(load);
    Nanos start = now(), end = start + load->options.secs * SECOND;
    if (playing > 0)
        play(load, stage, start, end);
    Nanos cpu_after = server_cpu(load), elapsed = now() - start;
    double cpu = cpu_before < 0 || cpu_after < 0 ? -1 : (double)(cpu_after - cpu_before);
    double seconds =
        (double)((load->tally.last_answer > end ? load->tally.last_answer : end) - start) / SECOND;

    if (load->tally.answered > 0)
        qsort(load->latencies_ms, (size_t)load->tally.answered, sizeof *load->latencies_ms,
              compare_floats);
    printf("{\"bots\":%d,\"sent\":%ld,\"answered\":%ld,\"timeouts\":%ld,\"disconnects\":%ld",
           playing, load->tally.sent, load->tally.answered, load->tally.timeouts,
           load->tally.disconnects);
    print_figure("cmds_per_s", 1, (double)load->tally.answered / seconds);
    print_figure("p50_ms", 3, percentile(load, 50));
    print_figure("p99_ms", 3, percentile(load, 99));
    print_figure("max_ms", 3, percentile(load, 100));
    print_figure("bytes_per_cmd", 1, per_answer(load, (double)load->tally.bytes));
    if (load->options.pid) {
        print_figure("cpu_us_per_cmd", 2, per_answer(load, cpu / 1000));
        print_figure("cpu_share", 4, cpu / (double)elapsed);
        print_figure("rss_mb", 1, server_rss(load));
    }
    puts("}");
    fflush(stdout);
    if (playing == 0)
        exit(1);
}
