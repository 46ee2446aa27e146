/* An area's triggers and brains, and which templates they belong to. */
#ifndef RULES_TRIGGER_H
#define RULES_TRIGGER_H

#include "rules.h"

typedef enum { WHO_PLAYERS, WHO_MOBS, WHO_ANYONE, WHO_BY_EVENT } Who;

/* A trigger, or a brain. Its lists are as written, with commas between; NULL is no filter. */
struct Trigger {
    size_t order;
    const RuleFile *source;
    const char *builder; /* Who has signed it, or NULL. */
    const Kind *kind;
    const char *having;
    const Brain *brain;

    Code *code;
    uint32_t events[2]; /* By HookTime, a bit for each TriggerEvent. */
    double chance;
    Who who;
    const char *words, *commands, *directions;
    Template **things; /* Ends with NULL. */
    Millis interval;
    bool alone;
};

typedef ARRAY(const Trigger *) TriggerList;

/* All that one template has, in the order it was read. */
typedef struct {
    TriggerList triggers;
    uint32_t events[2];
    const Brain *brain;
} Conduct;

struct Triggers {
    uint32_t events[2];
    bool has_brains;
    TriggerList for_all; /* Those whose owners are "*". */
    Map attached;        /* From a template to the TriggerList of those that name it. */
    Map brains;          /* By name. */
    Map conducts; /* From a template to its Conduct, worked out when it is first asked for. */
    Conduct none;
    uint64_t edition;
    Map pulsed; /* The ids that have had their pulse in this second. */
};

Triggers *triggers_new(void);
void triggers_free(Triggers *triggers);
/* Attaches those of each file, in place of all that were. */
void triggers_index(Rules *rules);
/* It lasts until another is asked for. */
const Conduct *triggers_conduct(Rules *rules, const Template *owner);

#endif
