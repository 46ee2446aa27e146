/* Warnings about saved rows: the first few of each sort, and then a count. */
#ifndef LOAM_PERSIST_ODDITIES_H
#define LOAM_PERSIST_ODDITIES_H

#include "loam/base/mem.h"

typedef enum {
    ODD_TEMPLATE,
    ODD_KIND,
    ODD_VALUE,
    ODD_NESTING,
    ODD_ID,
    ODD_HOLDER,
    ODD_CYCLE,
    ODD_OWNER,
    ODDITY_COUNT
} Oddity;

/* Empty when zeroed. */
typedef struct {
    int64_t counts[ODDITY_COUNT];
} Oddities;

PRINTF_LIKE(3, 4) void oddities_note(Oddities *oddities, Oddity oddity, const char *format, ...);
/* Logs how many were not shown. */
void oddities_finish(const Oddities *oddities);

#endif
