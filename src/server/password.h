/* Argon2id, off the loop. */
#ifndef LOAM_SERVER_PASSWORD_H
#define LOAM_SERVER_PASSWORD_H

#include "internal.h"

typedef struct PasswordJob PasswordJob;

typedef struct {
    bool matched;     /* Always, where there was nothing to check. */
    const char *hash; /* The new hash. NULL if none was due, or there was no memory for it. */
} PasswordResult;

typedef void PasswordDone(void *context, PasswordResult result);

typedef struct {
    const char *hash, *tried; /* What to check. NULL for nothing. */
    /* What to hash, if the check passes. With NULL, `tried` is hashed anew if its hash is of
     * another cost than the settings ask for. */
    const char *chosen;
} PasswordTask;

/* Copies the task. Returns NULL if too many are waiting. */
PasswordJob *password_submit(Server *server, PasswordTask task, PasswordDone *done, void *context);
/* Before `done`: it will not be called, and the work is skipped if it has not begun. */
void password_cancel(PasswordJob *job);

/* Returns what is wrong with a new password, or NULL. */
const char *password_check_new(const char *password);
/* Wipes and frees a copy, and sets it to NULL. */
void password_forget(char **password);

#endif
