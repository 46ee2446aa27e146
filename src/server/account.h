/* Accounts: a password and a role, shared by several characters. An account is in the store only
 * while something holds it. */
#ifndef LOAM_SERVER_ACCOUNT_H
#define LOAM_SERVER_ACCOUNT_H

#include "internal.h"

enum {
    F_PASSWORD_HASH = GAME_FIELDS_END,
    F_ROLE,
    F_CREATED,
    F_LAST_LOGIN,
    F_LAST_SUBSCRIBER,
    F_HOLDS,
    /* Patches */
    F_PATCH,
    F_PATCHED_BY,
    F_OLD_HASH,
    F_NEW_HASH,
};

extern const Schema account_schema;

enum { NAME_SIZE = 21 };

/* Checks a name and gives it as "Ana". Returns what is wrong with it, or NULL. */
const char *name_read(const char *typed, char name[NAME_SIZE]);
/* Returns why nobody may take this name now, or NULL. */
const char *name_check_free(const Server *server, const char *name);
/* The account of the character, or else the account, of this name. 0 if there is none. */
ObjectId account_named(const Server *server, const char *name);

/* All of these need an open transaction. Both of the first two return it held. */
Object *account_create(Server *server, const char *name, const char *password_hash);
/* NULL for no record, and for one that a hand edit has passed off as an account. */
Object *account_hold(Server *server, const SavedRecord *record);
Object *account_hold_loaded(Server *server, Object *account);
void account_release(Server *server, Object *account);

/* Outside a transaction: gives its new role to its characters that are in the game. */
void account_spread_role(Server *server, ObjectId account, Role role);

Role account_role(const Object *account);

/* The commands `password` and `character`. */
void account_add_commands(Server *server);

#endif
