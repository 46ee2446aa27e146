#ifndef LOAM_STORE_INTERNAL_H
#define LOAM_STORE_INTERNAL_H

#include "loam/store.h"

#include <assert.h>

typedef enum {
    UNDO_CREATE,
    UNDO_LOAD,
    UNDO_DESTROY,
    UNDO_UNLOAD,
    UNDO_MOVE,
    UNDO_SET,
    UNDO_ADD_TEMPLATE,
    UNDO_SET_TEMPLATE,
    UNDO_REMOVE_TEMPLATE,
    UNDO_ORDER_MEMBERS
} UndoKind;

/* One step of a transaction, with what is needed to take it back. Steps are undone last first,
 * so each finds the world exactly as it left it. */
typedef struct {
    UndoKind kind;
    FieldId field;
    union {
        Object *object;
        Template *template;
    };
    union {
        Value before;
        struct {
            Object *holder, *previous;
            int64_t position;
        } place;
        struct {
            Slots *fields;
            Template *area;
            uint32_t index;
            bool in_file;
        } removed;
        Template **members;
    };
} Undo;

typedef struct {
    char *name;
    FieldId id;
    bool is_timer;
    TimerHandler *on_timer;
    void *timer_context;
} FieldInfo;

typedef struct {
    int64_t due;
    ObjectId object;
    FieldId field;
} Timer;

typedef struct {
    CommitListener *listener;
    void *context;
} Listener;

struct Store {
    StoreState state;
    ARRAY(Kind *) kinds;
    ARRAY(FieldInfo *) fields; /* By id. Unused constants are NULL. */
    Map field_by_name;
    Map objects; /* By id. */
    Map tagged;  /* From a tag to the first object that has it. */
    Map cells;   /* From a cell's key to the cell. */
    Value tile_keys[2];
    int tick_rate;
    ARRAY(Template *) cached;
    uint64_t edition;

    bool open;
    Savepoint beginning;
    ARRAY(Undo) undo;
    ChangeSet result;
    ARRAY(FieldChange) field_changes;
    ARRAY(Object *) removed; /* Freed when the next transaction begins. */
    ARRAY(Listener) listeners;
    Settler *settler;
    void *settler_context;

    ARRAY(Timer) timers; /* A heap. An entry whose field has changed since is stale. */
    size_t timers_after_sweep;
};

/* Takes the value, and returns the one that it replaces. Null removes the slot. */
Value slots_exchange(Slots *slots, FieldId field, Value value);
void slots_fill(Slots *slots, const Slot *fields, size_t count);
void slots_free(Slots *slots);

/* Called around every change of an object's holder. */
void cell_enter(Store *store, Object *object);
void cell_leave(Store *store, Object *object);
/* Called after every change of its F_AT. */
void cell_follow(Store *store, Object *object, Value at);
void cell_free(Cell *cell);

/* Destroys the fleeting objects that the open transaction has left with no reason to be. */
void objects_sweep(Store *store);
void object_undo(Store *store, const Undo *undo);
void object_free(Object *object);
void template_undo(Store *store, const Undo *undo);
/* Frees what a step kept for its undoing, once it is too late for that. */
void undo_forget(const Undo *undo);
void kind_free(Kind *kind);

/* Fills in the result's changes from the undo log. */
void changes_gather(Store *store);
/* Queues a field's value, if the field is a timer. */
void timer_queue(Store *store, const Object *object, FieldId field);

#endif
