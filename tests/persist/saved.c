#include "saved.h"

#include "loam/base/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME_FIELD                                                                                 \
    {                                                                                              \
        F_NAME, "name", FIELD_TEXT, .help = ""                                                     \
    }

static const FieldSpec room_fields[] = {NAME_FIELD};

static const FieldSpec item_fields[] = {
    NAME_FIELD,
    {F_COUNT, "count", FIELD_INT, .min = 1, .max = 1000000},
    {F_WEIGHT, "weight", FIELD_INT, .fallback = "1", .max = 1000000},
    {F_NOTE, "note", FIELD_PROSE, .help = ""},
    {F_MOOD, "mood", FIELD_TEXT, .flags = FIELD_UNSAVED},
};

static const FieldSpec account_fields[] = {NAME_FIELD,
                                           {F_HASH, "password_hash", FIELD_TEXT, .help = ""}};

static const FieldSpec character_fields[] = {
    NAME_FIELD,
    {F_ACCOUNT, "account", FIELD_INT, .max = INT64_MAX},
    {F_LEVEL, "level", FIELD_INT, .fallback = "1", .min = 1, .max = 100},
    {F_GOLD, "gold", FIELD_INT, .fallback = "10", .max = INT64_MAX},
    {F_PLACE, "place", FIELD_TEXT, .help = ""},
    {F_NOTE, "note", FIELD_PROSE, .help = ""},
    {F_MOOD, "mood", FIELD_TEXT, .flags = FIELD_UNSAVED},
};

static const Schema schemas[] = {
    {"room", SCHEMA_FIELDS(room_fields)},
    {"item", SCHEMA_FIELDS(item_fields)},
    {"account", SCHEMA_FIELDS(account_fields), .on_demand = true},
    {"character", SCHEMA_FIELDS(character_fields), .on_demand = true},
};

static const struct {
    const char *kind, *key;
} templates[] = {{"room", "t:hall"},     {"item", "t:bag"},      {"item", "t:coin"},
                 {"item", "town:sword"}, {"account", "account"}, {"character", "character"}};

Store *game_new_store(void)
{
    Store *store = store_new(7);
    for (size_t i = 0; i < COUNT_OF(schemas); i++)
        store_define_kind(store, &schemas[i]);
    store_begin(store);
    for (size_t i = 0; i < COUNT_OF(templates); i++)
        store_add_template(store, store_kind(store, templates[i].kind), templates[i].key, NULL,
                           NULL, 0);
    store_commit(store);
    return store;
}

static Game *game_new(const char *folder, Buf *error)
{
    Game *game = mem_new(sizeof *game);
    *game = (Game){folder, settings_new(), mailbox_new(error), game_new_store(), .now = HOUR};
    game->persist = persist_open(folder, game->settings, false, game->mailbox, error);
    return game;
}

void game_free(Game *game)
{
    store_free(game->store);
    mailbox_free(game->mailbox);
    settings_free(game->settings);
    free(game);
}

Game *game_open(const char *folder)
{
    Buf error = {0};
    Game *game = game_new(folder, &error);
    ck_assert_msg(game->persist && persist_load(game->persist, game->store, &error), "%s",
                  error.data);
    return game;
}

const char *game_refusal(const char *folder)
{
    Buf error = {0};
    Game *game = game_new(folder, &error);
    ck_assert_ptr_null(game->persist);
    game_free(game);
    return test_keep(error.data);
}

void game_close(Game *game)
{
    Buf error = {0};
    ck_assert_msg(persist_close(game->persist, &error), "%s", error.data);
    game_free(game);
}

const char *game_close_failing(Game *game)
{
    Buf error = {0};
    ck_assert(!persist_close(game->persist, &error));
    game_free(game);
    return test_keep(error.data);
}

Game *game_reopen(Game *game)
{
    const char *folder = game->folder;
    game_close(game);
    return game_open(folder);
}

const char *game_crash_copy(Game *game)
{
    ck_assert_pstr_eq(persist_flush(game->persist, game->now), NULL);
    return copy_folder(game->folder);
}

int64_t game_fold(const char *folder)
{
    Buf error = {0};
    int64_t commits;
    ck_assert_msg(persist_fold(folder, &commits, &error), "%s", error.data);
    return commits;
}

/* ---- The loop ---- */

const char *game_turn(Game *game, Millis elapsed)
{
    poll(&(struct pollfd){mailbox_fd(game->mailbox), .events = POLLIN}, 1, 2);
    mailbox_deliver(game->mailbox);
    game->now += elapsed;
    return persist_flush(game->persist, game->now);
}

void game_sync(Game *game)
{
    while (game_turn(game, 50) || persist_stats(game->persist, game->now + 1).sync_lag)
        continue;
}

typedef struct {
    Game *game;
    bool done;
    const char *failure;
    Object *record;
} Wait;

static void checkpoint_done(void *context, const char *failure)
{
    *(Wait *)context = (Wait){.done = true, .failure = failure ? test_format("%s", failure) : NULL};
}

const char *game_checkpoint(Game *game)
{
    Wait wait = {0};
    persist_checkpoint(game->persist, checkpoint_done, &wait);
    while (!wait.done)
        game_turn(game, 0);
    return wait.failure;
}

static void fetch_done(void *context, const SavedRecord *record)
{
    Wait *wait = context;
    wait->done = true;
    if (!record)
        return;
    store_begin(wait->game->store);
    wait->record = persist_restore(wait->game->persist, record);
    store_commit(wait->game->store);
}

Object *game_fetch(Game *game, ObjectId id)
{
    Wait wait = {.game = game};
    persist_fetch(game->persist, id, fetch_done, &wait);
    ck_assert(!wait.done);
    while (!wait.done)
        game_turn(game, 0);
    return wait.record;
}

/* ---- Changes ---- */

Object *game_create(Game *game, const char *key, Object *holder)
{
    size_t at = 0;
    while (strcmp(templates[at].key, key) != 0)
        at++;
    return store_create(game->store,
                        kind_template(store_kind(game->store, templates[at].kind), key), holder);
}

static void finish(Game *game)
{
    store_commit(game->store);
    persist_flush(game->persist, game->now);
}

Object *game_add(Game *game, const char *key, Object *holder)
{
    store_begin(game->store);
    Object *object = game_create(game, key, holder);
    finish(game);
    return object;
}

Object *game_add_record(Game *game, const char *kind, const char *name, ObjectId account)
{
    store_begin(game->store);
    Object *record = game_create(game, kind, NULL);
    store_set_text(game->store, record, F_NAME, name);
    if (account)
        store_set_int(game->store, record, F_ACCOUNT, (int64_t)account);
    finish(game);
    return record;
}

void game_set_int(Game *game, Object *object, FieldId field, int64_t integer)
{
    store_begin(game->store);
    store_set_int(game->store, object, field, integer);
    finish(game);
}

void game_set_text(Game *game, Object *object, FieldId field, const char *text)
{
    store_begin(game->store);
    store_set_text(game->store, object, field, text);
    finish(game);
}

void game_move(Game *game, Object *object, Object *holder)
{
    store_begin(game->store);
    ck_assert(store_move(game->store, object, holder));
    finish(game);
}

void game_unload(Game *game, Object *record)
{
    store_begin(game->store);
    store_unload(game->store, record);
    finish(game);
}

void game_destroy(Game *game, Object *object)
{
    store_begin(game->store);
    store_destroy(game->store, object);
    finish(game);
}

void game_describe(const Game *game, const Object *object, Buf *out)
{
    static const char *const fields[] = {"name", "count",   "gold", "level", "weight",
                                         "note", "account", "x",    "holder"};
    buf_format(out, "(%" PRIu64 " %s", object->id, template_key(object->template));
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Value value = object_get(object, store_field(game->store, fields[i]));
        if (value.type == VALUE_NULL)
            continue;
        buf_format(out, " %s=", fields[i]);
        value_add_json(out, value);
    }
    contents_each (thing, object)
        if (!thing->template->schema->on_demand)
            game_describe(game, thing, out);
    buf_add_char(out, ')');
}

/* ---- Files and programs ---- */

const char *run_program(const char *const *arguments, int *status)
{
    const char *output = test_path("output");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, output, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    pid_t child;
    ck_assert_int_eq(
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    ck_assert_int_eq(waitpid(child, status, 0), child);
    return test_read(output);
}

static const char *run_sqlite(const char *folder, const char *statements, bool works)
{
    int status;
    const char *output =
        run_program((const char *[]){"sqlite3", "-init", "/dev/null", "-batch",
                                     test_format("%s/loam.db", folder), statements, NULL},
                    &status);
    ck_assert_msg((status == 0) == works, "%s: %s", statements, output);
    return output;
}

const char *sqlite(const char *folder, const char *statements)
{
    return run_sqlite(folder, statements, true);
}

const char *sqlite_refusal(const char *folder, const char *statements)
{
    return run_sqlite(folder, statements, false);
}

/* By another process, since closing a file here would drop SQLite's locks on it. */
const char *copy_folder(const char *folder)
{
    static int copies;
    const char *copy = test_path(test_format("copy-%d", ++copies));
    int status;
    const char *output = run_program((const char *[]){"cp", "-a", folder, copy, NULL}, &status);
    ck_assert_msg(status == 0, "%s", output);
    return copy;
}

const char *segment_path(const char *folder, int number)
{
    return test_format("%s/journal/%08d.log", folder, number);
}

size_t segment_count(const char *folder)
{
    FileNames names = {0};
    Buf error = {0};
    ck_assert(folder_list(test_format("%s/journal", folder), ".log", &names, &error));
    size_t count = names.count;
    file_names_free(&names);
    return count;
}

Buf read_bytes(const char *path)
{
    Buf bytes = {0}, error = {0};
    ck_assert_msg(file_read(path, SIZE_MAX, &bytes, &error), "%s", error.data);
    test_keep(bytes.data);
    return bytes;
}

void write_bytes(const char *path, const void *bytes, size_t length)
{
    Buf error = {0};
    unlink(path);
    ck_assert_msg(file_create(path, bytes, length, &error), "%s", error.data);
}

/* Only the stream moves, so a sanitizer's report still shows. */
const char *take_log(void)
{
    static char *logged;
    static size_t length, taken;
    static FILE *stream;
    if (!stream)
        stderr = stream = open_memstream(&logged, &length);
    flockfile(stream);
    fflush(stream);
    const char *text = test_format("%s", logged + taken);
    taken = length;
    funlockfile(stream);
    return text;
}

int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}
