/* What a command is, and what it may use. The dispatcher opens the transaction, commits when the
 * command is done, and on a refusal undoes all of it and gives the reason. */
#ifndef LOAM_GAME_COMMAND_H
#define LOAM_GAME_COMMAND_H

#include "loam/game.h"

typedef enum { DONE, REFUSED } Outcome;

typedef struct {
    Game *game;
    World *world;
    Store *store;
    const Command *command;
    void *context;
    Object *actor, *room;
    const char *args; /* What follows the command's word, trimmed. */
    Event on_refusal; /* Emitted after the rollback, if its kind is set. */
    bool means_exit;  /* The line names an exit, and no command. */
} Call;

struct Command {
    const char *name;
    const char *aliases; /* Other whole words for it, with spaces between. May be NULL. */
    const char *usage;   /* What follows the name. NULL if nothing does. */
    const char *group;   /* Its heading in the list of commands. */
    const char *help;
    Outcome (*run)(Call *call);
    int variant; /* For commands that share a `run`. */
    Role role;   /* To those below it, the command does not exist. */
    bool needs_args;
    bool in_full;    /* It cannot be abbreviated. */
    bool off_record; /* It concerns the account, and changes nothing in the world. */
};

/* Both take a format of ours, and make its first letter a capital. Pass a player's text only as
 * an argument. */
PRINTF_LIKE(2, 3) Outcome refuse(Call *call, const char *format, ...);
PRINTF_LIKE(2, 3) Outcome reply(Call *call, const char *format, ...);
Outcome refuse_with_usage(Call *call);

/* For a longer reply: the empty buffer to write it in, and the call that sends it. */
Buf *reply_begin(Call *call);
Outcome reply_send(Call *call);

/* In its colours. It lasts until four more have been asked for. */
const char *name_of(Call *call, const Object *object);
const char *rendered(Call *call, const char *markup);

#endif
