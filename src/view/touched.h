/* The entities that have changed since the last tick's frames, and how. */
#ifndef LOAM_VIEW_TOUCHED_H
#define LOAM_VIEW_TOUCHED_H

#include "entity.h"

typedef struct {
    ObjectId id;
    bool wholly; /* It left and came back, so any field may differ. */
    bool bag;
    uint32_t befores; /* The first of its list in Touches, plus one. */
    bool worded;      /* Its public update is in `words`. */
    uint32_t offset, length;
} Touch;

typedef struct {
    FieldId field;
    Value value; /* The entity's own when the tick began. */
    uint32_t next;
} Before;

typedef struct {
    const Realm *realm;
    Map by_id; /* To an index in `list`, plus one. */
    ARRAY(Touch) list;
    ARRAY(Before) befores;
    Buf words;
} Touches;

void touches_note(void *context, const ChangeSet *changes);
/* NULL if it has not changed. */
Touch *touches_find(const Touches *touches, ObjectId id);
/* Appends the entity's update as an item of a list, unless no field that shows has changed. */
void touches_add_update(Touches *touches, Buf *out, Touch *touch, const Object *entity,
                        bool private);
void touches_clear(Touches *touches);
void touches_free(Touches *touches);

#endif
