/* The store holds every template and object of a world, and is the only way to change one.
 * One transaction is open at a time, and reads see its changes. The store does no I/O. */
#ifndef LOAM_STORE_H
#define LOAM_STORE_H

#include "loam/base/duration.h"
#include "loam/store/changes.h"

typedef struct Store Store;

/* A tick's length, unless store_set_tick_rate says otherwise. */
enum { TICK_MILLIS = 100 };

Store *store_new(uint64_t seed);
void store_free(Store *store);

/* ---- Kinds and field names. Neither is part of a transaction. ---- */

/* The schema must outlast the store. Define all kinds before other field names are interned. */
Kind *store_define_kind(Store *store, const Schema *schema);
/* NULL if there is none. */
Kind *store_kind(const Store *store, const char *name);
/* In the order they were defined; NULL past the last. */
Kind *store_kind_at(const Store *store, size_t index);
/* Names are never forgotten, so do not intern what players type. */
FieldId store_field(Store *store, const char *name);
const char *store_field_name(const Store *store, FieldId field);

/* ---- Transactions ---- */

typedef struct {
    size_t undo, events, messages, words;
    StoreState state;
} Savepoint;

/* Every begin is followed by exactly one commit or rollback. */
void store_begin(Store *store);
/* Tells each listener, in the order they were added. */
const ChangeSet *store_commit(Store *store);
/* Undoes everything since begin: templates, objects, timers, events, messages and random draws. */
void store_rollback(Store *store);
Savepoint store_savepoint(const Store *store);
/* Undoes everything since the savepoint, and leaves the transaction open. */
void store_rollback_to(Store *store, Savepoint savepoint);

/* A listener reads, and must not begin a transaction. */
typedef void CommitListener(void *context, const ChangeSet *changes);
void store_listen(Store *store, CommitListener *listener, void *context);

/* Runs last in each transaction that has changed anything, and may change more: it keeps what
 * follows from other things in step with them. A store has one. */
typedef void Settler(void *context);
void store_before_commit(Store *store, Settler *settler, void *context);

/* ---- Templates ---- */

/* NULL if no area defines it. */
Template *kind_template(const Kind *kind, const char *key);
/* The same, but what is not defined gets a stand-in, marked `missing`. Not undone by a rollback. */
Template *kind_template_or_stand_in(Kind *kind, const char *key);
/* Takes the values. Returns NULL if the key is defined already. A stand-in becomes the template. */
Template *store_add_template(Store *store, Kind *kind, const char *key, Template *area,
                             const Slot *fields, size_t count);
/* Shows at once in each instance that has no value of its own. Null returns to the default. */
void store_template_set(Store *store, Template *template, FieldId field, Value value);
/* Makes it a stand-in. Its instances stay, and so do an area's members. */
void store_remove_template(Store *store, Template *template);
/* Puts an area's members, all of which are given, in another order. */
void store_order_members(Store *store, Template *area, Template *const *members);
/* Gives the template a zeroed cache of this size. */
void *store_template_cache(Store *store, Template *template, size_t size);
/* Rises whenever any template changes. */
uint64_t store_edition(const Store *store);

/* ---- Objects ---- */

/* NULL if it is not in the store. */
Object *store_object(const Store *store, ObjectId id);
size_t store_object_count(const Store *store);
/* One of the objects whose F_TAG is this. The rest follow by next_tagged, in no lasting order. */
Object *store_tagged(const Store *store, const char *tag);

/* The holder may be NULL. */
Object *store_create(Store *store, Template *template, Object *holder);
/* Destroys what it holds too, which must not include a record. */
void store_destroy(Store *store, Object *object);
/* Destroys it if a commit would, had it been touched. See Schema.fleeting. */
void store_sweep(Store *store, Object *object);
/* Puts it last in the holder. Returns false, and changes nothing, if it would be inside itself. */
bool store_move(Store *store, Object *object, Object *holder);

/* Overrides the template's value for this object alone; null ends the override. Borrows. */
void store_set(Store *store, Object *object, FieldId field, Value value);
void store_set_int(Store *store, Object *object, FieldId field, int64_t integer);
void store_set_text(Store *store, Object *object, FieldId field, const char *text);

/* Parts `count` from a stack, as a new object in the same holder. Returns the stack itself if
 * that is all of it. */
Object *store_split(Store *store, Object *stack, int64_t count);
/* Joins it to a neighbour that differs in nothing but count, position and when its timers are due,
 * if there is one. The later of two timers holds. Returns the stack that it is now part of. */
Object *store_merge(Store *store, Object *stack);

/* ---- Tiles. Objects on them are indexed by cells of 16 by 16, records apart from the rest. ----
 */

enum { CELL_SIZE = 16 };

/* The column or row of cells. It rounds down, also below zero. */
static inline int64_t store_cell_of(int64_t coordinate)
{
    return (coordinate - (coordinate < 0 ? CELL_SIZE - 1 : 0)) / CELL_SIZE;
}

/* {x, y}, for F_AT. */
Value store_new_tile(Store *store, int32_t x, int32_t y);
/* Reads a record that has whole numbers x and y. */
bool value_as_tile(Value value, int32_t *x, int32_t *y);

enum { NEAR_RECORDS = 1, NEAR_OTHERS = 2, NEAR_ALL = 3 };

/* Appends the objects of a holder within `reach` tiles of a tile, across and down, in no lasting
 * order. `which` is one of the above. */
void store_find_near(const Store *store, const Object *holder, int32_t x, int32_t y, int64_t reach,
                     unsigned which, Objects *found);
/* Any one of a holder's objects that is on a tile, or NULL. */
Object *store_on_tile(const Store *store, const Object *holder, int32_t x, int32_t y, bool records);

/* Its tile is repeated here, so that a search reads only the objects that it finds. */
typedef struct {
    Object *object;
    int32_t x, y;
} CellItem;

typedef struct Cell {
    ARRAY(CellItem) objects; /* In no lasting order. */
} Cell;

/* The cell that holds a tile, or NULL if nothing is in it. */
const Cell *store_cell(const Store *store, const Object *holder, int32_t x, int32_t y,
                       bool records);

/* ---- Storage. Only persist loads. ---- */

/* Brings back a saved object, last in its holder, taking the values. NULL if the id is in use. */
Object *store_load(Store *store, ObjectId id, Template *template, Object *holder, int64_t position,
                   const Slot *fields, size_t count);
/* Takes a record and its contents out of the store, to be loaded another day. */
void store_unload(Store *store, Object *record);

StoreState store_state(const Store *store);
/* Outside a transaction. */
void store_resume(Store *store, StoreState state);

/* ---- Events, messages and chance. Nobody hears of any unless the transaction commits. ---- */

/* Borrows the detail. */
void store_emit(Store *store, Event event);
/* Puts lines in the outbox. A last "\n" is added if it is missing. */
void store_send(Store *store, Object *reader, const Buf *text);
/* Gives another reader the words of the last message. */
void store_send_again(Store *store, Object *reader);
/* From low to high, both included. */
int64_t store_random(Store *store, int64_t low, int64_t high);

/* ---- Time. A timer is a FIELD_TIMER field, so it is undone, saved and removed like any. ---- */

/* Runs in a transaction of its own, with the timer already cleared. */
typedef void TimerHandler(void *context, Object *object);
void store_on_timer(Store *store, FieldId timer, TimerHandler *handler, void *context);
/* Starts it, or starts it again. It is due one tick from now at the soonest. */
void store_start_timer(Store *store, Object *object, FieldId timer, Millis delay);

/* Ticks a second. Set it before any timer starts. */
void store_set_tick_rate(Store *store, int rate);
int store_tick_rate(const Store *store);
/* How many ticks a duration takes, rounded up, and at least one. */
int64_t store_ticks_in(const Store *store, Millis duration);

int64_t store_tick(const Store *store);
/* Game time: the ticks so far, as a duration. */
Millis store_now(const Store *store);
/* Both outside a transaction. */
void store_advance(Store *store);
/* Runs the timer that has been due longest. False if none is due. */
bool store_run_timer(Store *store);

#endif
