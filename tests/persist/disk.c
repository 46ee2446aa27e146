/* A disk that is full, slow or failing, and the checkpoints that run on it. */
#include "saved.h"

#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_SEGMENTS = 64 };

static atomic_int syncs_to_fail;
static atomic_bool syncs_hang;
static atomic_int syncs[MOST_SEGMENTS]; /* By segment. */

/* Replaces the C library's, in this whole program, to count and spoil the syncs of segments. */
int fdatasync(int fd) // NOLINT(readability-inconsistent-declaration-parameter-name): libc's name
{
    char link[32], path[512] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    const char *name = readlink(link, path, sizeof path - 1) > 0 ? strstr(path, "/journal/") : NULL;
    if (name) {
        syncs[strtol(name + strlen("/journal/"), NULL, 10) % MOST_SEGMENTS]++;
        while (syncs_hang)
            usleep(1000);
        if (syncs_to_fail > 0) {
            syncs_to_fail--;
            errno = EIO;
            return -1;
        }
    }
    return (int)syscall(SYS_fdatasync, fd);
}

/* Check's own assertions write to a file, so there can be none while a limit is on. */
static void limit_files(rlim_t size)
{
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

static Object *add_synced_coin(Game *game)
{
    Object *coin = game_add(game, "t:coin", NULL);
    game_sync(game);
    take_log();
    return coin;
}

static int64_t saved_weight(const char *folder)
{
    Game *game = game_open(folder);
    int64_t weight = object_int(store_object(game->store, 1), F_WEIGHT);
    game_close(game);
    return weight;
}

TEST(a_failed_write_holds_replies_until_it_works)
{
    Game *game = game_open(test_path("data"));
    Object *coin = add_synced_coin(game);
    limit_files(read_bytes(segment_path(game->folder, 1)).length + 30);
    int held = 0;
    for (int weight = 2; weight < 22; weight++) {
        game_set_int(game, coin, F_WEIGHT, weight);
        held += game_turn(game, 100) != NULL;
    }
    const char *reason = test_format("%s", game_turn(game, 250));
    const char *refusal = game_checkpoint(game);
    limit_files(RLIM_INFINITY);

    ck_assert_int_eq(held, 20);
    assert_has(reason, "cannot be written: File too large");
    assert_has(refusal, "File too large");
    ck_assert_int_eq(saved_weight(copy_folder(game->folder)), 1);
    ck_assert_msg(game_turn(game, 10), "it tries again only a few times a second");
    ck_assert_int_eq(count_of(take_log(), "Replies are held"), 1);

    ck_assert_pstr_eq(game_turn(game, 250), NULL);
    ck_assert_int_eq(count_of(take_log(), "works again"), 1);
    ck_assert_int_eq(saved_weight(game_crash_copy(game)), 21);
    assert_lacks(take_log(), "torn");
    game_close(game);
}

TEST(a_close_that_cannot_write_says_so_and_keeps_what_was_answered)
{
    const char *folder = test_path("data");
    Game *game = game_open(folder);
    Object *coin = add_synced_coin(game);
    game_set_int(game, coin, F_WEIGHT, 2);
    limit_files(read_bytes(segment_path(folder, 1)).length + 30);
    game_set_int(game, coin, F_WEIGHT, 3);
    Buf error = {0};
    bool closed = persist_close(game->persist, &error);
    limit_files(RLIM_INFINITY);
    game_free(game);
    ck_assert(!closed);
    assert_has(test_keep(error.data), "File too large");
    ck_assert_int_eq(saved_weight(folder), 2);
}

TEST(a_failed_sync_is_not_retried_but_its_frames_move)
{
    Game *game = game_open(test_path("data"));
    Object *coin = add_synced_coin(game);
    size_t synced = read_bytes(segment_path(game->folder, 1)).length;
    syncs_to_fail = 3;
    game_set_int(game, coin, F_WEIGHT, 2);
    const char *reason;
    do
        reason = game_turn(game, 50);
    while (!reason || !strstr(reason, "cannot be synced: Input/output error"));
    game_set_int(game, coin, F_WEIGHT, 3);
    while (game_turn(game, 50))
        continue;

    ck_assert_int_eq(syncs_to_fail, 0);
    ck_assert_msg(syncs[1] == 2 && syncs[2] == 1 && syncs[3] == 1 && syncs[4] >= 1,
                  "no segment is synced again after it has failed");
    ck_assert_uint_eq(segment_count(game->folder), 2);
    const char *log = take_log();
    ck_assert_int_eq(count_of(log, "Replies are held"), 1);
    ck_assert_int_eq(count_of(log, "works again"), 1);

    /* The kernel may drop what it failed to write. */
    ck_assert_int_eq(truncate(segment_path(game->folder, 1), (off_t)synced), 0);
    ck_assert_int_eq(saved_weight(game_crash_copy(game)), 3);
    ck_assert_pstr_eq(game_checkpoint(game), NULL);
    ck_assert_str_eq(sqlite(game->folder, "SELECT fields FROM objects"), "{\"weight\":3}\n");
    game_close(game);
}

TEST(a_close_outlasts_one_failed_sync_and_reports_more)
{
    const char *folder = test_path("data");
    Game *game = game_open(folder);
    game_set_int(game, add_synced_coin(game), F_WEIGHT, 2);
    syncs_to_fail = 1;
    game = game_reopen(game);
    syncs_to_fail = 100;
    game_set_int(game, store_object(game->store, 1), F_WEIGHT, 3);
    assert_has(game_close_failing(game), "cannot be synced");
    syncs_to_fail = 0;
    ck_assert_int_eq(saved_weight(folder), 3);
}

TEST(replies_wait_when_a_write_is_unsynced_for_over_a_second)
{
    Game *game = game_open(test_path("data"));
    Object *coin = add_synced_coin(game);
    syncs_hang = true;
    game_set_int(game, coin, F_WEIGHT, 2);
    for (int turn = 0; turn < 10; turn++) {
        ck_assert_pstr_eq(game_turn(game, 100), NULL);
        game_set_int(game, coin, F_WEIGHT, 3 + turn);
    }
    ck_assert_int_eq(persist_stats(game->persist, game->now).sync_lag, SECOND);
    assert_has(game_turn(game, 1), "more than a second");
    syncs_hang = false;
    game_sync(game);
    game_close(game);
}

TEST(an_idle_game_neither_syncs_nor_checkpoints)
{
    Game *game = game_open(test_path("data"));
    for (int turn = 0; turn < 20; turn++)
        ck_assert_pstr_eq(game_turn(game, HOUR), NULL);
    ck_assert_int_eq(syncs[1], 0);
    ck_assert_int_eq(persist_stats(game->persist, game->now).checkpoints, 0);
    game_close(game);
}

static void wait_for_checkpoints(Game *game, int64_t count)
{
    while (persist_stats(game->persist, game->now).checkpoints < count)
        game_turn(game, 0);
}

TEST(checkpoints_come_by_time_and_by_size)
{
    Game *game = game_open(test_path("data"));
    Object *coin = add_synced_coin(game);
    ck_assert_str_eq(sqlite(game->folder, "SELECT count(*) FROM objects"), "0\n");
    game_turn(game, game->settings->data.checkpoint_every);
    wait_for_checkpoints(game, 1);
    ck_assert_str_eq(sqlite(game->folder, "SELECT count(*) FROM objects"), "1\n");
    ck_assert_int_eq(persist_stats(game->persist, game->now).journal_bytes, 0);
    ck_assert_uint_eq(segment_count(game->folder), 1);

    game->settings->data.journal_bytes = 1000;
    game_set_text(game, coin, F_NOTE, test_format("%01000d", 0));
    wait_for_checkpoints(game, 2);
    ck_assert_str_eq(sqlite(game->folder, "SELECT length(fields ->> 'note') FROM objects"),
                     "1000\n");
    game_close(game);
}

TEST(a_checkpoint_outwaits_an_admins_lock)
{
    Game *game = game_open(test_path("data"));
    Object *coin = add_synced_coin(game);
    sqlite3 *admin;
    ck_assert_int_eq(sqlite3_open(test_format("%s/loam.db", game->folder), &admin), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(admin, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    assert_has(game_checkpoint(game), "has a transaction open");
    assert_has(take_log(), "a checkpoint failed");
    ck_assert_uint_eq(segment_count(game->folder), 2);

    game_set_int(game, coin, F_WEIGHT, 2);
    ck_assert_pstr_eq(game_turn(game, 0), NULL);
    sqlite3_close(admin);
    game_turn(game, SECOND);
    wait_for_checkpoints(game, 1);
    assert_has(take_log(), "checkpoints work again");
    ck_assert_str_eq(sqlite(game->folder, "SELECT fields FROM objects"), "{\"weight\":2}\n");
    ck_assert_uint_eq(segment_count(game->folder), 1);
    game_close(game);
}

TEST(a_checkpoint_on_a_full_disk_keeps_the_journal)
{
    Game *game = game_open(test_path("data"));
    game_set_int(game, add_synced_coin(game), F_WEIGHT, 2);
    limit_files(2000);
    const char *failure = game_checkpoint(game);
    const char *reason = game_turn(game, 0);
    limit_files(RLIM_INFINITY);
    assert_has(failure, "free space");
    ck_assert_pstr_eq(reason, NULL);
    ck_assert_int_eq(saved_weight(game_crash_copy(game)), 2);
    ck_assert_pstr_eq(game_checkpoint(game), NULL);
    game_close(game);
}

TEST(a_game_without_spare_descriptors_goes_on)
{
    Game *game = game_open(test_path("data"));
    Object *coin = add_synced_coin(game);
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    int spare = dup(0);
    close(spare);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)spare, limit.rlim_max});
    const char *failure = game_checkpoint(game);
    game_set_int(game, coin, F_WEIGHT, 2);
    const char *reason = game_turn(game, 0);
    setrlimit(RLIMIT_NOFILE, &limit);
    assert_has(failure, "Too many open files");
    ck_assert_pstr_eq(reason, NULL);
    ck_assert_int_eq(saved_weight(game_crash_copy(game)), 2);
    game_close(game);
}

TEST(a_checkpoint_notices_a_segment_that_was_removed)
{
    Game *game = game_open(test_path("data"));
    add_synced_coin(game);
    unlink(segment_path(game->folder, 1));
    assert_has(game_checkpoint(game), "are gone");
    assert_has(game_close_failing(game), "damaged");
}
