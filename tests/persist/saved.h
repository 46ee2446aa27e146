/* A small game that is saved in real files, with a clock that the test moves. */
#ifndef TESTS_PERSIST_SAVED_H
#define TESTS_PERSIST_SAVED_H

#include "test.h"

#include "loam/persist.h"

enum { F_GOLD = STORE_FIELDS_END, F_LEVEL, F_ACCOUNT, F_PLACE, F_WEIGHT, F_MOOD, F_NOTE, F_HASH };

typedef struct {
    const char *folder;
    Settings *settings;
    Mailbox *mailbox;
    Store *store;
    Persist *persist;
    Millis now;
} Game;

/* A store with rooms (t:hall), items (t:bag, t:coin, town:sword), accounts and characters. */
Store *game_new_store(void);
Game *game_open(const char *folder);
/* Why persist_open refuses the folder. */
const char *game_refusal(const char *folder);
void game_close(Game *game);
/* Closes it, and returns why that failed. */
const char *game_close_failing(Game *game);
/* After persist_close. */
void game_free(Game *game);
Game *game_reopen(Game *game);
/* What a kill would leave now, in a new folder. No checkpoint may be running. */
const char *game_crash_copy(Game *game);
/* `loam fold`, which must work. Returns its count of commits. */
int64_t game_fold(const char *folder);

/* One turn of the loop, which first waits a moment for the workers. As persist_flush. */
const char *game_turn(Game *game, Millis elapsed);
/* Each waits for its result. A checkpoint gives NULL, or why it failed. */
void game_sync(Game *game);
const char *game_checkpoint(Game *game);
Object *game_fetch(Game *game, ObjectId id);

/* In a transaction. The key names the template, and with it the kind. */
Object *game_create(Game *game, const char *key, Object *holder);
/* Each of these is a transaction, and is flushed. */
Object *game_add(Game *game, const char *key, Object *holder);
Object *game_add_record(Game *game, const char *kind, const char *name, ObjectId account);
void game_set_int(Game *game, Object *object, FieldId field, int64_t integer);
void game_set_text(Game *game, Object *object, FieldId field, const char *text);
void game_move(Game *game, Object *object, Object *holder);
void game_unload(Game *game, Object *record);
void game_destroy(Game *game, Object *object);

/* All that is saved of an object and its contents, as text. It leaves out records inside. */
void game_describe(const Game *game, const Object *object, Buf *out);

/* Runs a program, whose arguments end with NULL. Returns its output, errors included. */
const char *run_program(const char *const *arguments, int *status);
/* Both go through the sqlite3 program. The first must work, and the second must not. */
const char *sqlite(const char *folder, const char *statements);
const char *sqlite_refusal(const char *folder, const char *statements);

const char *copy_folder(const char *folder);
const char *segment_path(const char *folder, int number);
size_t segment_count(const char *folder);
Buf read_bytes(const char *path);
void write_bytes(const char *path, const void *bytes, size_t length);

/* From now on the log is kept in memory. Each call returns what was logged since the last. */
const char *take_log(void);
int count_of(const char *text, const char *part);

#endif
