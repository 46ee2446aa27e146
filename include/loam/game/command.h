/* What a command is, and what it may use. The dispatcher opens the transaction, commits when the
 * command is done, and on a refusal undoes all of it and gives the reason. */
#ifndef LOAM_GAME_COMMAND_H
#define LOAM_GAME_COMMAND_H

#include "loam/game.h"

typedef enum {
    DONE,
    REFUSED,
    PASSED /* Never a command's: the line is left to whoever comes next. */
} Outcome;

/* What a command asks of whoever gives it. With none of these it runs at once, in any posture and
 * in a fight too, but not for one who is asleep or unconscious. */
enum {
    NEEDS_TURN = 1 << 0, /* It waits in the queue until roundtime and stun are over. */
    NEEDS_FEET = 1 << 1,
    NEEDS_PEACE = 1 << 2,
    NEEDS_NOTHING = 1 << 3, /* Not even wakefulness. */
    NEEDS_PLAYER = 1 << 5,  /* A rule cannot have a mob give it. */
    /* All that a step needs. Its refusals begin "You cannot go". */
    NEEDS_WAY = 1 << 4 | NEEDS_TURN | NEEDS_FEET | NEEDS_PEACE
};

typedef enum {
    FROM_PLAYER,
    FROM_GAME, /* game_run_line */
    FROM_QUEUE
} LineSource;

typedef struct {
    Game *game;
    World *world;
    Store *store;
    const Command *command;
    void *context;
    Object *actor, *room;
    const char *args; /* What follows the command's word, trimmed. */
    Event on_refusal; /* Emitted after the rollback, if its kind is set. */
    LineSource source;
    bool implied; /* A player typed an alias or a route, of which this line is a part. */
    /* The line is no command and no exit, or one that is off_record. A command or a hook that
     * takes a secret sets it too. */
    bool off_record;
} Call;

struct Command { // NOLINT(clang-analyzer-optin.performance.Padding): rows are read in this order
    const char *name;
    const char *aliases; /* Other whole words for it, with spaces between. May be NULL. */
    const char *usage;   /* What follows the name. NULL if nothing does. */
    const char *group;   /* Its heading in the list of commands. */
    const char *help;
    Outcome (*run)(Call *call);
    int variant; /* For commands that share a `run`. */
    Role role;   /* To those below it, the command does not exist. */
    unsigned needs;
    bool needs_args;
    bool in_full;    /* It cannot be abbreviated. */
    bool off_record; /* It concerns the account, and changes nothing in the world. */
    /* Whether LINE_WORD hooks are offered this use of its word first. May be NULL. */
    bool (*yields)(const Call *call);
};

/* ---- Lines ---- */

typedef enum {
    LINE_RAW,     /* First of all, for an editor that has the keyboard. As LINE_TYPED. */
    LINE_TYPED,   /* What a player typed, untrimmed, even if it is blank. */
    LINE_BEFORE,  /* Before the lookup, for every line. One that waits is seen again in its turn. */
    LINE_WORD,    /* No command or exit has this whole name. Abbreviations come next. */
    LINE_UNKNOWN, /* Nor does it abbreviate one. */
    LINE_AFTER,   /* The call's `command` has run and is DONE, and is not off the record. */
    LINE_STAGES
} LineStage;

/* It answers as a command does, or returns PASSED. After LINE_AFTER the outcome is ignored. The
 * call has the hook's context and, from LINE_BEFORE on, as `args` what follows the first word. */
typedef Outcome LineHook(Call *call, const char *line);
/* They run in the order they were added. */
void game_add_line_hook(Game *game, LineStage stage, LineHook *hook, void *context);

/* PASSED if the actor may do now what has these needs. Otherwise the line has been queued or
 * refused, and this is its outcome. The dispatcher asks it for each Command. */
Outcome command_admit(Call *call, unsigned needs, const char *line);

/* Runs a line inside the open transaction. A refusal undoes only that line, and goes to its actor;
 * a line that waits its turn is DONE. It uses the reply buffer and the names, and may move or
 * remove anything, the actor included. It refuses staff commands and those off_record. */
Outcome game_run_line(Game *game, Object *actor, const char *line);

/* ---- Replies ---- */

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
