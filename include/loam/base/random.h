/* A seeded random source (SplitMix64). It is not for secrets. */
#ifndef LOAM_BASE_RANDOM_H
#define LOAM_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
    uint64_t salt; /* Changes every draw without using any up. */
} Random;

uint64_t random_next(Random *random);
/* From low to high, both included. */
int64_t random_between(Random *random, int64_t low, int64_t high);

#endif
