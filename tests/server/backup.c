/* Backups of a running game, and what comes back from them. */
#include "fixture.h"

#include "loam/base/file.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *back_up(const char *name)
{
    Ran ran = loam_run("backup", "--data", test_path("data"), "--out", test_path(name));
    ck_assert_msg(ran.status == 0, "%s", ran.errors);
    return test_path(name);
}

TEST(a_backup_under_load_has_all_that_was_answered_and_each_thing_once)
{
    enum { BACKUPS = 4 };
    Loam *loam = start_farm(.args = WORDS(SET("data.checkpoint_every=100ms")));
    Client *ana = loam_create(loam, "Ana", NULL);
    for (int round = 0; round < BACKUPS; round++) {
        const char *name = test_format("Bo%c", 'a' + round), *out = test_path(name);
        loam_hang_up(loam, loam_create(loam, name, NULL));
        Program *backup = program_start(
            WORDS(LOAM_ASAN, "backup", "--data", loam->data, "--out", out), (ProgramOptions){0});
        for (Millis began = 0; !program_has_ended(backup); wait_a_moment(&began, "the backup"))
            ask(ana, "get spade\r\ndrop spade\r\nsave", "is saved");
        ck_assert_int_eq(program_wait(backup).status, 0);
        ck_assert_str_eq(program_run("sqlite3", test_format("%s/loam.db", out),
                                     "SELECT count(*) FROM characters; PRAGMA integrity_check")
                             .out,
                         test_format("%d\nok\n", round + 2));
    }
    loam_stop(loam);

    folder_remove(test_path("farm"));
    loam = loam_start(.world = test_path("Bod/areas"), .data = test_path("Bod"));
    ana = loam_connect(loam, "Ana", NULL);
    ck_assert_int_eq(count_of(ask(ana, "look\r\ninventory\r\nsave", "is saved"), " spade"), 1);
    loam_stop(loam);
}

TEST(a_backup_is_private_and_overwrites_nothing)
{
    umask(0);
    loam_stop(start_farm(.limited = false));
    struct stat status;
    ck_assert_int_eq(stat(test_format("%s/loam.db", back_up("copy")), &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0600);
    Ran again = loam_run("backup", "--data", test_path("data"), "--out", test_path("copy"));
    ck_assert_int_eq(again.status, 1);
    assert_has(again.errors, "has files in it");
    ck_assert_int_eq(access(test_path("copy/areas/farm.json"), F_OK), 0);
    assert_has(loam_run("backup", "--data", test_path("farm"), "--out", test_path("none")).errors,
               "has no loam.db");
}

TEST(scheduled_backups_push_out_only_their_own_kind)
{
    loam_stop(start_farm(.args = WORDS("--fresh-world")));
    test_write("data/backups/scheduled-20200101T000000Z/loam.db", "");
    test_write("data/backups/scheduled-20200102T000000Z/loam.db.new", "");
    test_write("data/backups/scheduled-mine/loam.db", "");
    Loam *loam = start_farm(.args = WORDS(SET("data.backup_every=1s"), SET("data.backups_kept=1")));
    for (Millis began = 0; count_of(loam_log(loam), "backed up into") < 2;)
        wait_a_moment(&began, "two backups");
    loam_stop(loam);
    const char *kept = program_run("ls", test_path("data/backups")).out;
    ck_assert_msg(count_of(kept, "\n") == 3 && count_of(kept, "scheduled-") == 2, "%s", kept);
    assert_lacks(kept, "2020");
    assert_has(kept, "scheduled-mine");
}

static Ran restore(const char *name)
{
    return loam_run("restore", "--data", test_path("data"), "--from", test_path("copy"), name);
}

TEST(one_character_comes_back_and_the_rest_stay_as_they_are)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL), *bo = loam_create(loam, "Bo", NULL);
    ask(ana, "get all\r\nput spade in sack\r\nsave", "is saved");
    back_up("copy");
    ask(ana, "give sack bo\r\nnorth", "The Barn");
    ask(bo, "north", "The Barn");
    assert_has(restore("Ana").errors, "in use");
    loam_stop(loam);

    assert_has(restore("Zed").errors, "no character called Zed");
    ck_assert_int_eq(restore("ana").status, 0);
    ck_assert_int_eq(restore("ana").status, 0);
    loam = start_farm(.limited = false);
    ana = loam_connect(loam, "Ana", NULL);
    bo = loam_connect(loam, "Bo", NULL);
    ask(ana, "look", "The Yard");
    ask(bo, "look", "The Barn");
    ck_assert_int_eq(count_of(ask(ana, "inventory", "carrying"), "sack"), 1);
    ask(ana, "get spade from sack", "You get a spade");
    ask(bo, "get spade from sack", "You get a spade");

    /* An erased account comes back with its password, unless its name has been taken. */
    loam_admin(loam, "erase", "Ana");
    loam_admin(loam, "erase", "Bo");
    loam_create(loam, "Cy", NULL);
    assert_lacks(loam_stop(loam), "warning");
    sql("UPDATE characters SET name = 'Bo'");
    assert_has(restore("Bo").errors, "another account");
    ck_assert_int_eq(restore("Ana").status, 0);
    loam = start_farm(.limited = false);
    assert_has(ask(loam_connect(loam, "Ana", NULL), "inventory", "carrying"), "sack");
    assert_lacks(loam_stop(loam), "warning");
}
