/* News: something that happened and is kept nowhere. It is an EVENT_NEWS whose detail is the record
 * {name, value, at, of} that clients get, without the members that do not apply. Its `target` is
 * its only hearer, if it has one; else it is for those who see the place, which is in `thing`;
 * else for all. */
#ifndef LOAM_WORLD_NEWS_H
#define LOAM_WORLD_NEWS_H

#include "loam/world/move.h"

typedef struct {
    const char *name;
    Value value; /* Borrowed. */
    Place at;
    Object *of, *to;
} News;

void news_emit(World *world, News news);

#endif
