#include "loam/base/clock.h"

#include <time.h>

static int64_t micros_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t clock_micros(void)
{
    return micros_on(CLOCK_MONOTONIC);
}

int64_t clock_thread_micros(void)
{
    return micros_on(CLOCK_THREAD_CPUTIME_ID);
}

Millis clock_millis(void)
{
    return clock_micros() / 1000;
}

int64_t clock_unix_seconds(void)
{
    return time(NULL);
}
