/* What the files that read and run a rule world share. */
#ifndef RULES_REALM_PARTS_H
#define RULES_REALM_PARTS_H

#include "reading.h"

#include "loam/rules/realm.h"

typedef struct {
    Realm realm; /* First, so that a Realm is one of these. */
    RuleFile *source;
    ARRAY(Code *) conditions; /* By view; NULL for one that asks nothing. */
    ARRAY(Looks) looks;       /* By the breed's index. */
    ARRAY(int64_t) starts;    /* By currency: what a new hero has. */
    Objects awake;
} WholeRealm;

/* With its kinds defined, and nothing read. */
WholeRealm *realm_new(const Settings *settings, uint64_t seed);

/* Adds a template to the world's area, and takes the values. NULL if the id is taken. */
Template *realm_add_template(WholeRealm *whole, Kind *kind, const char *id, const Slot *fields,
                             size_t count);
/* Entities and NPCs get their names and fields. Currencies and items must be known. */
void realm_declare_entities(WholeRealm *whole, Reading *reading, const Node *world);
/* Once functions have their names: first values, brains, drops, lines, deaths and spawns. */
void realm_compile_entities(WholeRealm *whole, Reading *reading, const Node *world);

#endif
