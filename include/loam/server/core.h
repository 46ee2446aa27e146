/* The deterministic core, of either kind of world, and the inputs that are all it is ever given.
 * The same inputs in the same ticks give the same world, which is what a replay relies on. */
#ifndef LOAM_SERVER_CORE_H
#define LOAM_SERVER_CORE_H

#include "loam/area.h"
#include "loam/olc.h"
#include "loam/rules/realm.h"

typedef struct {
    Store *store;
    World *world;
    Game *game;          /* For a world of areas, */
    Realm *realm;        /* or for a rule world. */
    Template *character; /* Its instances are the players in the game. */
    Olc *olc;            /* With a game, as are */
    AreaFiles files;     /* the files of its areas, but for those of the base set. */
} Core;

/* Reads a folder of areas or a .q file, into templates and no objects. `lib` is the folder of what
 * ships with the program, and may be NULL. After an error it is NULL, or fit only to be measured
 * and freed. */
Core *core_read(const Settings *settings, const char *path, const char *lib, Faults *faults);
/* Accepts NULL. */
void core_free(Core *core);
/* In a transaction, once the saved objects are loaded. */
void core_boot(Core *core);

static inline Rules *core_rules(const Core *core)
{
    return core->game ? core->game->rules : core->realm->rules;
}

/* Counts of templates, without those of the base areas. */
typedef struct {
    int64_t areas, rooms, exits, mobs, items, shops, spawns;
} WorldSize;

/* Accepts NULL. */
WorldSize core_measure(const Core *core);

typedef enum {
    INPUT_TICK, /* The timers, brains and rules of the tick that the store is in. */
    INPUT_JOIN,
    INPUT_LOSE_LINK,
    INPUT_LEAVE,
    INPUT_ROLE,
    INPUT_LINE,     /* `text`, typed in the text game. */
    INPUT_COMMAND,  /* `text` and `args`, in a rule world. */
    INPUT_ANSWER,   /* `args`, to an inquiry of the text game. */
    INPUT_ERASE,    /* Of a character that is loaded, and not in the world. */
    INPUT_RELOAD,   /* `args`, as olc_reload takes them. `who` may be NULL. */
    INPUT_TEXT,     /* `text`, in place of all that is in a builder's text editor. */
    INPUT_MIND,     /* `text` and `args`, as npc_take_step takes them. */
    INPUT_SANCTION, /* `args` {account, freeze, until}, and the reason as `text`. It has no `who`.
                     */
} InputKind;

typedef struct {
    InputKind kind;
    Object *who;
    const char *text;       /* For a join: the account's name. */
    const char *account_id; /* For a join. */
    Value args;
    Player player;     /* For a join or a role. */
    int64_t wall_time; /* For the text game, in Unix seconds. 0 for a tick. */
} Input;

typedef enum {
    INPUT_DONE,
    INPUT_REFUSED,   /* Only a command, a mind's step or a reload is, and `reason` says why. */
    INPUT_OFF_RECORD /* A line that meant nothing to the world, and may hold a password. */
} InputResult;

/* Runs its own transactions. */
InputResult core_apply(Core *core, const Input *input, Buf *reason);

#endif
