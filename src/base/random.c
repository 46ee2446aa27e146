#include "loam/base/random.h"

static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

uint64_t random_next(Random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return mix(random->state ^ mix(random->salt));
}

int64_t random_between(Random *random, int64_t low, int64_t high)
{
    uint64_t span = (uint64_t)high - (uint64_t)low + 1, draw = random_next(random);
    return (int64_t)((uint64_t)low + (span ? draw % span : draw));
}
