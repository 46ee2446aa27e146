/* What a commit tells its listeners. All of it is borrowed until the next transaction begins. */
#ifndef LOAM_STORE_CHANGES_H
#define LOAM_STORE_CHANGES_H

#include "loam/store/object.h"

enum {
    CHANGE_CREATED = 1 << 0,   /* All its fields are new; they are not listed. */
    CHANGE_DESTROYED = 1 << 1, /* Each thing that was inside it has a change of its own. */
    CHANGE_MOVED = 1 << 2,     /* It was moved, if only back to where it was. */
    CHANGE_LOADED = 1 << 3,    /* It came from storage. Listed fields changed after that. */
    CHANGE_UNLOADED = 1 << 4,  /* It went back, with its contents, which it still holds. */
};

typedef struct FieldChange {
    FieldId field;
    Value before; /* The object's own earlier value; null if it had none. */
    const struct FieldChange *next;
} FieldChange;

/* The net change to one object. One that was created and destroyed has none. */
typedef struct {
    Object *object;
    unsigned what;
    Object *old_holder; /* Where it was when the transaction began; NULL if it was not here. */
    const FieldChange *fields;
} Change;

/* Something that happened. Kinds are numbered like constant fields, floor upon floor. */
typedef struct {
    uint32_t kind;
    Object *actor, *thing, *target;
    Value detail;
} Event;

/* Text for one reader: lines that each end in "\n". It may hold SGR sequences, and a line may
 * begin with NO_WRAP. Readers of the same words share an offset. */
typedef struct {
    Object *reader;
    uint32_t offset, length;
} Message;

#define NO_WRAP "\001"
/* A line that begins with one of these is only for those without, or with, a screen reader. The
 * first kind is a drawing, and is not wrapped. */
#define SIGHTED_ONLY "\005"
#define SPOKEN_ONLY "\006"

/* What the store needs, besides its objects, to go on where it stopped. */
typedef struct {
    int64_t tick;
    ObjectId next_id;
    uint64_t random;
} StoreState;

typedef struct {
    ARRAY(Change) changes;       /* In the order they were first touched. */
    ARRAY(Template *) templates; /* Those added, changed or removed, perhaps more than once. */
    ARRAY(Event) events;
    ARRAY(Message) messages;
    Buf words; /* The messages' text. */
} ChangeSet;

#endif
