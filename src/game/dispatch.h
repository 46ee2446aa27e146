/* What the dispatcher's files share. */
#ifndef LOAM_GAME_DISPATCH_H
#define LOAM_GAME_DISPATCH_H

#include "internal.h"

enum { COMMAND_WORD_SIZE = 41 };

/* A command's name, or one of its aliases. */
typedef struct {
    char *text;
    size_t entry; /* Its index among the game's commands. */
    bool is_alias;
} CommandWord;

typedef struct {
    LineHook *hook;
    void *context;
} LineHookEntry;

struct Dispatcher {
    ARRAY(CommandWord) words; /* In alphabetical order. */
    ARRAY(LineHookEntry) hooks[LINE_STAGES];
    int depth; /* How many lines are running, one within another. */
};

/* Removes the command that was added with this context, if there is one. */
void dispatcher_remove_command(Game *game, const void *context);

/* As game_run_line. */
Outcome dispatch_queued(Game *game, Object *actor, const char *line);

/* Both outside a transaction. The second runs what the last typed line stood for, by the first.
 * They set `on_record` if any line is. */
Outcome dispatch_implied(Game *game, ObjectId actor, const char *line, bool *on_record);
void sequel_run(Game *game, ObjectId actor, bool *on_record);

/* Runs what waits for the character's turn, until something takes time. */
void queue_run(Game *game, Object *character);
/* Returns how many lines were waiting. */
size_t queue_clear(Game *game, Object *character);

#endif
