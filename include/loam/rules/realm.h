/* A rule world: one .q file that defines its own game. Like the text game, it knows no socket and
 * no clock. */
#ifndef LOAM_RULES_REALM_H
#define LOAM_RULES_REALM_H

#include "loam/rules/verbs.h"

/* A field of an entity, as clients see it. */
typedef struct {
    const char *name;
    FieldId field; /* 0 for `bag`, which is ledger_new_bag. */
    bool private;
} ShownField;

/* What clients are told of the instances of one template: `id`, `kind` and these, which begin with
 * `at` and `facing`. */
typedef struct {
    const char *kind;
    ARRAY(ShownField) fields;
} Looks;

typedef struct {
    const char *name;
    int64_t reach;  /* The n of a near(it, me, n) that must hold; or -1. */
    bool asks_more; /* realm_view_holds must be asked as well. */
} ViewRule;

typedef struct {
    const char *name;
    ARRAY(const char *) params;
    bool predict;
} OfferedCommand;

typedef struct {
    Store *store;
    World *world;
    Rules *rules;
    const char *name, *client, *map_name; /* `client` may be NULL. */
    int64_t most_players;
    bool site_accounts;
    bool keeps_heroes;
    Template *hero;        /* The template "character". Its instances are the players' entities. */
    Kind *entities;        /* The kind "mob": all other entities. */
    int64_t news_reach;    /* How far from a player news still reaches it; -1 is everywhere. */
    ARRAY(ViewRule) views; /* At least one. */
    ARRAY(OfferedCommand) commands; /* What a player may send, the built-in ones included. */
} Realm;

/* Reads, checks and compiles it, with its map, into a new store that has templates and no objects.
 * Returns NULL after adding every error, each as FILE:LINE: what is wrong. Borrows the settings. */
Realm *realm_read(const char *path, const Settings *settings, uint64_t seed, Faults *faults);
/* Frees its world and store too. */
void realm_free(Realm *realm);
/* In the boot's transaction, in place of world_boot. */
void realm_boot(Realm *realm);

/* Each of these runs its own transactions. */

/* `hero` is a record that is not yet in the world: either loaded, or bare, with only F_NAME and
 * perhaps F_ACCOUNT. A bare one gets its first values. Then q:on-join runs. The two texts are
 * `account.id` and `account.name`. */
void realm_join(Realm *realm, Object *hero, const char *account_id, const char *account_name);
/* Runs q:on-leave, then unloads the hero or, where heroes are not kept, removes it. */
void realm_leave(Realm *realm, Object *hero);
/* `args` is a record from a client, or null, and is trusted in nothing. False, with the reason,
 * if it was refused or failed; then nothing is left of it. */
bool realm_command(Realm *realm, Object *hero, const char *name, Value args, Buf *reason);
/* After world_tick: the brains that are awake, then each q:every that is due. */
void realm_tick(Realm *realm);
/* Changes nothing. A condition that fails does not hold. */
bool realm_view_holds(Realm *realm, size_t view, Object *it, Object *me);

/* NULL for what is no entity, and for one whose template the world no longer has. */
const Looks *realm_looks(const Realm *realm, const Object *object);
/* The world's variables, as a record. */
Value realm_new_variables(const Realm *realm);
/* The latest failures at run time, oldest first, as a list of texts: "FILE:LINE: what". */
Value realm_new_errors(const Realm *realm);
/* Appends each expression as the machine runs it or, with `blocks`, each block. */
void realm_add_bytecode(Buf *out, const Realm *realm, bool blocks);

#endif
