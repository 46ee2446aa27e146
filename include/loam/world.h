/* What all worlds share: places, the moving of people and things, and the hooks through which
 * higher floors join in. Whatever changes the store needs an open transaction. */
#ifndef LOAM_WORLD_H
#define LOAM_WORLD_H

#include "loam/base/settings.h"
#include "loam/room.h"

enum {
    /* Areas */
    F_START = ROOM_FIELDS_END,
    F_CREDITS,
    F_RESET,
    F_RESET_WHEN,
    F_RESET_AT,
    /* Spawns */
    F_ITEM,
    F_MOB,
    F_IN,
    F_RESPAWN,
    F_LIMIT,
    F_CONTENTS,
    F_RESPAWN_AT,
    /* The ledger */
    F_MADE,
    F_SPENT,
    /* People and things */
    F_PLACE,
    F_STACKS,
    F_SLOT,
    F_STOCKED,
    F_DECAY_AT,
    WORLD_FIELDS_END
};

enum {
    EVENT_RESTOCK = 1, /* A reset has refilled `thing`. */
    WORLD_EVENTS_END
};

extern const Schema area_schema, spawn_schema, ledger_schema;
/* Where on a body a thing can be, then NULL. */
extern const char *const slot_names[];

typedef enum { HOOK_BEFORE, HOOK_AFTER } HookTime;

typedef enum {
    HOOK_PASS,
    HOOK_VETO,  /* Cancels the action, and keeps what the hook did and said. */
    HOOK_BROKEN /* What the hook did is undone, and the action goes on. */
} HookResult;

typedef HookResult Hook(void *context, const Event *action);

typedef struct {
    Hook *hook;
    void *context;
} HookEntry;

typedef struct {
    Store *store;
    const Settings *settings;
    Kind *areas, *rooms, *spawns;
    Template *ledger;
    Template *start; /* Known after world_boot. */
    ARRAY(HookEntry) hooks[2];
    Buf words; /* Scratch space for a message. */
} World;

/* Defines its kinds in the store. Borrows both. */
World *world_new(Store *store, const Settings *settings);
void world_free(World *world);
/* In a transaction: defines a kind whose objects all have one template, named after it. */
Template *world_define_builtin(Store *store, const Schema *schema);

/* Once areas are read: settles where new characters begin. */
bool world_choose_start(World *world, Buf *error);
/* Once saved objects are loaded: whether they are from a world with no area in common. */
bool world_is_foreign(const World *world);
/* Removes all but the ledger, so that world_boot starts anew. Nobody may be in the game. */
void world_clear(World *world);
/* Makes the saved objects, if any, agree with the areas: new rooms appear, new spawns are filled,
 * and those of spawns that are gone are removed. What players did stays. */
void world_boot(World *world);
/* Relocks the area's doors, refills its containers, and brings back what waits for a reset.
 * With `at_once`, also what waits for its own time. */
void world_reset_area(World *world, Template *area, bool at_once);

/* ---- Hooks. Each runs in a savepoint, in the order they were added. ---- */

void world_add_hook(World *world, HookTime time, Hook *hook, void *context);
/* False if a hook vetoed the action, or moved or removed something that it involves. */
bool world_allows(World *world, Event action);
/* Emits it and runs the after-hooks, which may move or remove anything but a player. */
void world_happened(World *world, Event action);

/* ---- Places ---- */

static inline bool is_player(const Object *object)
{
    return object->template->schema->on_demand;
}

/* The room that it is in, at any depth; a room is in itself. NULL if it is nowhere. */
Object *world_room_of(Object *object);
/* The template that `area:id` names or, with no area, `id` within the area of `near`, which may
 * be NULL. */
Template *world_template(const Kind *kind, const char *name, const Template *near);

/* The same for a room, which may also be named by its num. */
Template *world_find_room(const World *world, const char *name, const Template *near);

/* Moves a person or a creature. A player's saved place follows. */
void world_put(World *world, Object *mover, Object *room);

/* Makes things in a holder, as one stack if they stack. Returns the last made. */
Object *world_make(World *world, Template *template, int64_t count, Object *holder);
/* Moves `count` of a stack, or the thing. It stops standing for its spawn, decays if it now lies
 * in a room, and joins a stack like it. Returns what it is now part of; or NULL, with nothing
 * changed, if it would be inside itself. */
Object *world_transfer(World *world, Object *thing, int64_t count, Object *holder);
/* Destroys it with its contents, and has its spawn bring another. */
void world_remove(World *world, Object *thing);

#endif
