/* Effects: what a commit did to the saved objects, as the bytes in a frame. */
#ifndef LOAM_PERSIST_EFFECTS_H
#define LOAM_PERSIST_EFFECTS_H

#include "tables.h"

#include "loam/store.h"

/* Appends nothing if nothing that is saved has changed. */
void effects_add(Buf *out, const Store *store, const ChangeSet *changes);

typedef struct {
    const char *name;
    const char *json; /* "null" ends the override. */
} FieldEffect;

/* The net effect of many commits on one object. It borrows its texts from their frames. */
typedef struct {
    ObjectId id;
    const Table *table;
    bool created, deleted, moved;
    const char *kind, *template;
    ObjectId holder;
    int64_t position;
    ARRAY(FieldEffect) fields;
} Effect;

/* Empty when zeroed. */
typedef struct {
    Map by_id;
    ARRAY(Effect *) all;
} Effects;

/* Adds a frame's effects. The byte after them must be readable. False if they make no sense. */
bool effects_gather(Effects *effects, const char *bytes, size_t length);
void effects_free(Effects *effects);
/* NULL if the effect leaves the field alone. */
FieldEffect *effect_field(const Effect *effect, const char *name);

#endif
