/* The machine's clocks. The deterministic core must not include this. */
#ifndef LOAM_BASE_CLOCK_H
#define LOAM_BASE_CLOCK_H

#include "loam/base/duration.h"

/* Both never go back, and share an origin. */
Millis clock_millis(void);
int64_t clock_micros(void);

/* The processor time that this thread has taken. */
int64_t clock_thread_micros(void);

int64_t clock_unix_seconds(void);

#endif
