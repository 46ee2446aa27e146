/* The search of what NPCs know. For one thread. */
#ifndef MIND_KNOWLEDGE_H
#define MIND_KNOWLEDGE_H

#include "loam/base/map.h"
#include "loam/store/value.h"

/* Appends the few passages of {key, hash, text} that bear on the question, each after a blank line.
 * `indexes` is empty at first, and keeps what was built for the next search. */
void knowledge_add_passages(Buf *out, Map *indexes, Value knowledge, const char *question);
void knowledge_free(Map *indexes);

#endif
