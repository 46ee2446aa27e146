/* What q:npc declares. A question holds none of it, since an area's rules may be replaced. */
#ifndef RULES_NPC_H
#define RULES_NPC_H

#include "reading.h"

typedef struct {
    const RuleFile *source;
    Code **lines; /* Each takes the asker and the NPC. */
    size_t line_count;
    Value agent; /* The part of a briefing that never changes; null if it has no q:agent. */
    int64_t budget;
    bool remembers;
} Persona;

RuleNative npc_ask_run;

#endif
