/* The folder and the database as wholes: the lock, versions and backups. */
#include "saved.h"

#include "../../src/persist/database.h"

#include "loam/base/file.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *folder_with_a_hall(const char *name)
{
    const char *folder = test_path(name);
    Game *game = game_open(folder);
    game_add(game, "t:hall", NULL);
    game_close(game);
    return folder;
}

static size_t count_objects(const char *folder)
{
    Game *game = game_open(folder);
    size_t count = store_object_count(game->store);
    game_close(game);
    return count;
}

static const char *fold_refusal(const char *folder)
{
    Buf error = {0};
    int64_t commits;
    ck_assert(!persist_fold(folder, &commits, &error));
    return test_keep(error.data);
}

static const char *list(const char *folder)
{
    FileNames names = {0};
    Buf text = {0}, error = {0};
    ck_assert(folder_list(folder, "", &names, &error));
    array_each (name, &names)
        buf_format(&text, "%s%s", text.length ? " " : "", *name);
    file_names_free(&names);
    test_keep(text.data);
    return buf_text(&text);
}

static void assert_mode(const char *folder, const char *name, mode_t mode)
{
    struct stat status;
    ck_assert_int_eq(stat(test_format("%s/%s", folder, name), &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, mode);
}

TEST(the_files_are_private_and_a_clean_stop_leaves_one_that_matters)
{
    umask(0);
    const char *folder = test_path("new/data");
    Game *game = game_open(folder);
    game_add(game, "t:hall", NULL);
    assert_mode(folder, ".", 0700);
    assert_mode(folder, "journal", 0700);
    static const char *const files[] = {"loam.db", "loam.db-wal", "lock", "journal/00000001.log"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_mode(folder, files[i], 0600);
    game_close(game);
    ck_assert_str_eq(list(folder), "journal loam.db lock");
    ck_assert_uint_eq(segment_count(folder), 0);
    ck_assert_str_eq(sqlite(folder, "PRAGMA integrity_check; SELECT * FROM objects"),
                     "ok\n1|room|t:hall||0|1|{}\n");
}

TEST(the_lock_keeps_out_a_second_server_and_a_fold)
{
    Game *game = game_open(test_path("data"));
    const char *pid = test_format("process %d", (int)getpid());
    assert_has(game_refusal(game->folder), pid);
    assert_has(fold_refusal(game->folder), pid);
    game_add(game, "t:hall", NULL);
    game_close(game);
    ck_assert_uint_eq(count_objects(test_path("data")), 1);
}

TEST(a_fold_creates_nothing)
{
    assert_has(fold_refusal(test_path("data")), "has no loam.db");
    assert_has(fold_refusal(test_path("")), "has no loam.db");
    ck_assert_str_eq(list(test_path("")), "");
}

static void assert_refused_untouched(const char *folder, const char *cause)
{
    const char *path = test_format("%s/loam.db", folder);
    Buf before = read_bytes(path);
    assert_has(game_refusal(folder), cause);
    assert_has(fold_refusal(folder), cause);
    Buf after = read_bytes(path);
    ck_assert_uint_eq(after.length, before.length);
    ck_assert(memcmp(buf_text(&after), buf_text(&before), before.length) == 0);
}

TEST(a_newer_foreign_or_corrupt_database_is_refused_untouched)
{
    const char *folder = folder_with_a_hall("data"), *path = test_path("data/loam.db");
    Buf sound = read_bytes(path);
    sqlite(folder, "PRAGMA user_version = 99");
    assert_refused_untouched(folder, "version 99, from a newer Loam");

    unlink(path);
    sqlite(folder, "CREATE TABLE recipes (name); PRAGMA user_version = 1");
    assert_refused_untouched(folder, "is not a Loam database");
    write_bytes(path, "", 0);
    assert_refused_untouched(folder, "is not a Loam database");
    test_write("data/loam.db", test_format("%05000d", 0));
    assert_refused_untouched(folder, "not a database");

    write_bytes(path, sound.data, sound.length / 2);
    assert_refused_untouched(folder, "Put back a sound copy");
    memset(sound.data + 4096, 'x', 4096);
    write_bytes(path, sound.data, sound.length);
    assert_refused_untouched(folder, "Put back a sound copy");
}

static bool opens_for_bench(const char *folder)
{
    Buf error = {0};
    Settings *settings = settings_new();
    Mailbox *mailbox = mailbox_new(&error);
    Persist *persist = persist_open(folder, settings, true, mailbox, &error);
    if (persist)
        ck_assert(persist_close(persist, &error));
    else
        assert_has(error.data, "--bench");
    buf_free(&error);
    mailbox_free(mailbox);
    settings_free(settings);
    return persist != NULL;
}

TEST(bench_is_refused_once_a_real_game_has_run)
{
    const char *folder = test_path("data");
    ck_assert(opens_for_bench(folder));
    game_fold(folder);
    ck_assert(opens_for_bench(folder));
    game_close(game_open(folder));
    ck_assert(!opens_for_bench(folder));
    ck_assert(!opens_for_bench(folder_with_a_hall("real")));
}

TEST(a_backup_is_a_data_folder)
{
    umask(0);
    Game *game = game_open(folder_with_a_hall("it's data"));
    Buf paths[2] = {{0}}, error = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ck_assert_msg(persist_backup(game->persist, &paths[i], &error), "%s", error.data);
        assert_has(test_keep(paths[i].data), "it's data/backups/");
    }
    ck_assert_str_ne(paths[0].data, paths[1].data);
    game_destroy(game, store_object(game->store, 1));
    game_close(game);
    assert_mode(paths[1].data, ".", 0700);
    assert_mode(paths[1].data, "loam.db", 0600);
    sqlite(paths[1].data, "INSERT INTO objects (template, holder) VALUES ('t:coin', 1)");
    ck_assert_str_eq(sqlite(paths[1].data, "SELECT row_id > 1 << 40 FROM hand_edits"), "1\n");
    ck_assert_uint_eq(count_objects(paths[1].data), 2);
}

static bool upgrades(const char *folder, const char *statement, Buf *error)
{
    const char *const step[] = {"CREATE TABLE sigils (name)", statement, NULL};
    const Migration steps[] = {database_migrations.steps[0], step};
    Sql *sql = database_open(folder, &(Migrations){steps, COUNT_OF(steps)}, error);
    sql_close(sql);
    return sql != NULL;
}

TEST(an_upgrade_follows_a_backup_and_is_whole_or_nothing)
{
    Game *game = game_open(test_path("data"));
    game_add(game, "t:hall", NULL);
    const char *failing = game_crash_copy(game), *folder = game_crash_copy(game);
    game_close(game);
    take_log();

    Buf error = {0};
    ck_assert(!upgrades(failing, "INSERT INTO nowhere VALUES (1)", &error));
    assert_has(test_keep(error.data), "nowhere");
    ck_assert_str_eq(sqlite(failing, "PRAGMA user_version; PRAGMA table_info(sigils)"), "1\n");

    ck_assert(upgrades(folder, "INSERT INTO sigils VALUES ('Bo')", &(Buf){0}));
    ck_assert_str_eq(sqlite(folder, "PRAGMA user_version; SELECT * FROM sigils"), "2\nBo\n");
    const char *backups = test_format("%s/backups", folder);
    const char *backup = test_format("%s/%s", backups, list(backups));
    assert_has(take_log(), backup);
    ck_assert_uint_eq(count_objects(backup), 1);
}
