/* The data folder, from one run to the next. */
#include "fixture.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* Ana ends in the barn with the spade in her hands, the sack on the floor, and the gate open. */
static Client *play_a_little(Loam *loam)
{
    Client *ana = loam_create(loam, "Ana", NULL);
    client_send_literal(ana, "get all\nopen gate\nnorth\n");
    ask(ana, "drop sack", "You drop");
    return ana;
}

static void save_a_little_play(void)
{
    Loam *loam = start_farm(.limited = false);
    play_a_little(loam);
    loam_stop(loam);
}

static void assert_the_play_is_there(void)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_connect(loam, "Ana", NULL);
    assert_has(ask(ana, "look", "The Barn"), "A sack lies here.");
    assert_has(ask(ana, "inventory", "carrying"), "a spade");
    assert_lacks(ask(ana, "south", "The Yard"), "lies here");
    ask(ana, "east", "The Maze");
    assert_lacks(loam_stop(loam), "warning");
}

static void stop_by(const char *program, int signal)
{
    Loam *loam = start_farm(.program = program);
    Client *ana = play_a_little(loam), *stranger = loam_dial(loam, NULL);
    if (signal)
        kill(loam->program->pid, signal);
    else
        assert_has(loam_admin(loam, "shutdown").out, "saved and stopped");
    assert_has(client_wait_close(ana), "shutting down");
    assert_has(client_wait_close(stranger), "shutting down");
    loam_wait_exit(loam, 0);
    ck_assert_str_eq(sql("SELECT name, level, gold, place FROM characters"), "Ana|1|0|farm:barn\n");
    assert_has(loam_run("fold", "--data", loam->data).out, "journal: 0.");
    assert_the_play_is_there();
}

TEST_BOTH_LOOPS(sigterm_tells_the_players_and_checkpoints)
{
    stop_by(program, SIGTERM);
}

TEST(sigint_does_the_same)
{
    stop_by(LOAM_ASAN, SIGINT);
}

TEST(an_admins_shutdown_does_the_same)
{
    stop_by(LOAM_ASAN, 0);
}

TEST(a_checkpoint_and_a_fold_each_bring_the_database_up_to_date)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = play_a_little(loam);
    ck_assert_str_eq(sql("SELECT place FROM characters"), "");
    ck_assert_int_eq(loam_admin(loam, "checkpoint").status, 0);
    ck_assert_int_eq(loam_stat(loam, "checkpoints"), 1);
    ask(ana, "ladder", "The Cellar");
    loam_kill(loam);
    assert_has(loam_admin(loam, "stats").errors, "no server is running");
    ck_assert_str_eq(sql("SELECT place FROM characters"), "farm:barn\n");
    ck_assert_int_eq(loam_run("fold", "--data", loam->data).status, 0);
    ck_assert_str_eq(sql("SELECT place FROM characters"), "farm:cellar\n");
}

static void assert_admin_gold(const Loam *loam, int made, int spent)
{
    assert_has(loam_admin(loam, "stats").out,
               test_format("{\"gold\": {\"admin\": {\"made\": %d, \"spent\": %d}}}", made, spent));
}

TEST(edits_with_sqlite3_hold_and_their_gold_is_booked_once)
{
    save_a_little_play();
    sql("UPDATE characters SET gold = 500, level = 7, place = 'farm:cellar';"
        "INSERT INTO objects (template, holder) SELECT 'farm:sack', id FROM characters;"
        "INSERT INTO characters (name, account) SELECT 'Cara', id FROM accounts;"
        "UPDATE accounts SET role = 'builder'");
    for (int run = 0; run < 2; run++) {
        Loam *loam = start_farm(.limited = false);
        Client *ana = loam_connect(loam, "Ana", NULL);
        ask(ana, "look", "The Cellar");
        assert_has(ask(ana, "score", "Level 7"), "Gold 500");
        assert_has(ask(ana, "inventory", "carrying"), "a sack");
        ask(loam_connect(loam, "Cara", NULL), "goto barn", "The Barn");
        assert_admin_gold(loam, 500, 0);
        loam_kill(loam);
    }
    ck_assert_int_eq(loam_run("fold", "--data", test_path("data")).status, 0);
    sql("UPDATE characters SET gold = 100 WHERE name = 'Ana'");
    Loam *loam = start_farm(.limited = false);
    assert_admin_gold(loam, 500, 400);
    loam_stop(loam);
}

TEST(a_start_that_fails_does_not_forget_to_book_an_edit)
{
    save_a_little_play();
    sql("UPDATE characters SET gold = 500");
    Loam *other = start_farm(.data = test_path("other"));
    const char *port = test_format("%d", other->port);
    Ran ran = loam_refusal(.world = farm(), .args = WORDS("--port", port));
    ck_assert_int_eq(ran.status, 1);
    assert_has(ran.errors, "the port is in use");
    loam_stop(other);
    Loam *loam = start_farm(.limited = false);
    assert_admin_gold(loam, 500, 0);
    loam_stop(loam);
}

TEST(an_edit_that_recovery_overwrites_is_reported)
{
    save_a_little_play();
    Loam *loam = start_farm(.limited = false);
    ask(loam_connect(loam, "Ana", NULL), "south", "The Yard");
    loam_kill(loam);
    sql("UPDATE characters SET place = 'farm:cellar', level = 3");
    loam = start_farm(.limited = false);
    Client *ana = loam_connect(loam, "Ana", NULL);
    ask(ana, "look", "The Yard");
    ask(ana, "score", "Level 3");
    assert_has(loam_stop(loam), "farm:cellar");
}

TEST(accounts_that_an_admin_made_or_broke_by_hand_are_safe)
{
    save_a_little_play();
    sql("INSERT INTO accounts (name) VALUES ('Locked');"
        "INSERT INTO accounts (name, password_hash) VALUES ('Plain', 'testpass1');"
        "INSERT INTO accounts (name) VALUES ('Bo');"
        "UPDATE accounts SET password_hash = (SELECT password_hash FROM accounts"
        " WHERE name = 'Ana') WHERE name = 'Bo';"
        "INSERT INTO characters (name) VALUES ('Orphan');"
        "INSERT INTO characters (name, account) VALUES ('Astray', 999999);"
        "INSERT INTO characters (name, account) SELECT 'Muddle', id FROM characters"
        " WHERE name = 'Ana'");
    Loam *loam = start_farm(.limited = false);
    Client *client = loam_dial(loam, NULL);
    ask(client, "connect Locked " TEST_PASSWORD, "Wrong password.");
    ask(client, "connect Plain " TEST_PASSWORD, "Wrong password.");
    ask(client, "create Orphan " TEST_PASSWORD, "already taken");
    ask(client, "connect Astray " TEST_PASSWORD, "cannot be loaded");
    assert_has(client_command(client, "connect Muddle " TEST_PASSWORD), "cannot be loaded");
    ck_assert_int_eq(loam_admin(loam, "grant", "Muddle", "admin").status, 1);
    ask(client, "connect Bo " TEST_PASSWORD, "Welcome, Bo.");
    loam_stop(loam);
}

TEST(a_saved_world_meets_changed_areas_and_loses_nothing)
{
    save_a_little_play();
    test_write_json(
        "changed/farm.json",
        "{'format': 1, 'id': 'farm', 'name': 'Farm',"
        " 'rooms': {'yard': {'num': 10, 'name': 'The New Yard'}},"
        " 'mobs': {'hen': {'name': 'a hen'}}, 'spawns': [{'mob': 'hen', 'in': 'yard'}]}");
    Loam *loam = loam_start(.world = test_path("changed"));
    Client *ana = loam_connect(loam, "Ana", &(ClientOptions){.gmcp = true});
    assert_has(ana->text.data, "is no more");
    assert_has(ask(ana, "look", "The New Yard"), "A hen is here.");
    assert_has(ask(ana, "inventory", "carrying"), "a faded thing");
    assert_has(loam_kill(loam), "farm:spade");

    loam = start_farm(.limited = false);
    ana = loam_connect(loam, "Ana", NULL);
    assert_lacks(ask(ana, "look", "The Yard"), "hen");
    assert_has(ask(ana, "inventory", "carrying"), "a spade");
    assert_has(ask(ana, "north", "The Barn"), "A sack lies here.");
    loam_stop(loam);
}

static void assert_refused(Ran ran, const char *reason)
{
    ck_assert_int_eq(ran.status, 1);
    ck_assert_str_eq(ran.out, "");
    assert_has(ran.errors, reason);
}

TEST(another_world_a_bench_or_an_older_loam_cannot_harm_the_data)
{
    save_a_little_play();
    assert_refused(loam_refusal(.world = "areas"), "holds another world");
    assert_refused(loam_refusal(.world = "areas", .args = WORDS("--fresh-world")), "another world");
    assert_refused(loam_refusal(.world = farm(), .args = WORDS("--bench")), "holds a real game");
    const char *version = sql("PRAGMA user_version");
    sql("PRAGMA user_version = 9999");
    assert_refused(loam_refusal(.world = farm()), "from a newer Loam");
    assert_refused(loam_run("fold", "--data", test_path("data")), "from a newer Loam");
    sql(test_format("PRAGMA user_version = %s", version));
    assert_the_play_is_there();
}

TEST(the_lock_keeps_out_a_second_server_and_a_fold)
{
    Loam *loam = start_farm(.limited = false);
    play_a_little(loam);
    const char *holder = test_format("in use by another loam (process %d)", loam->program->pid);
    assert_refused(loam_refusal(.world = farm()), holder);
    assert_refused(loam_run("fold", "--data", loam->data), holder);
    ck_assert_int_eq(loam_stat(loam, "players"), 1);
    loam_kill(loam);
    assert_the_play_is_there();
}

TEST(a_fresh_world_keeps_characters_and_backs_the_old_one_up)
{
    Loam *loam = start_farm(.limited = false);
    play_a_little(loam);
    loam_kill(loam);
    loam = start_farm(.args = WORDS("--fresh-world"));
    Client *ana = loam_connect(loam, "Ana", NULL);
    assert_lacks(ask(ana, "look", "The Barn"), "sack");
    assert_has(ask(ana, "inventory", "carrying"), "a spade");
    assert_has(ask(ana, "south", "The Yard"), "A sack lies here.");
    ask(ana, "east", "The gate is closed.");
    const char *backup = strstr(loam_stop(loam), test_path("data/backups/"));
    ck_assert_ptr_nonnull(backup);

    loam = start_farm(.data = test_format("%.*s", (int)strcspn(backup, "\n"), backup));
    assert_has(ask(loam_connect(loam, "Ana", NULL), "look", "The Barn"), "A sack lies here.");
    loam_stop(loam);
}

TEST(a_bench_scatters_exempt_players_and_still_saves)
{
    Loam *loam = start_farm(.limited = true, .args = WORDS("--bench", SET("limits.connections=1")));
    for (int i = 0; i < 26; i++)
        loam_create(loam, test_format("Bot%c", 'a' + i), NULL);
    loam_kill(loam);
    loam_stop(start_farm(.args = WORDS("--bench")));
    ck_assert_str_eq(sql("SELECT count(*), count(DISTINCT place) > 1 FROM characters"), "26|1\n");
    loam_stop(start_farm(.limited = false));
    assert_refused(loam_refusal(.world = farm(), .args = WORDS("--bench")), "holds a real game");
}

static void limit_files(const Loam *loam, rlim_t bytes)
{
    struct rlimit limit = {bytes, RLIM_INFINITY};
    ck_assert_int_eq(prlimit(loam->program->pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

/* Leaves room for part of a frame. The limit holds for the log too, so the journal outgrows that
 * first. */
static void fill_the_disk(const Loam *loam, Client *player)
{
    for (int i = 0; i < 50; i++) {
        ask(player, "get sack", "You get");
        ask(player, "drop sack", "You drop");
    }
    struct stat segment;
    ck_assert_int_eq(stat(test_path("data/journal/00000001.log"), &segment), 0);
    limit_files(loam, (rlim_t)segment.st_size + 20);
}

TEST_BOTH_LOOPS(a_full_disk_holds_replies_says_why_and_recovers)
{
    Loam *loam = start_farm(.program = program);
    Client *bo = loam_create(loam, "Bo", NULL);
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.mccp2 = true});
    fill_the_disk(loam, ana);
    client_line(ana, "get spade");
    assert_lacks(client_wait_text(ana, "cannot save"), "spade");
    assert_lacks(client_wait_text(bo, "cannot save"), "gets a spade");
    client_line(bo, "say still here");
    Client *late = client_connect(loam->port, NULL);
    client_wait_text(late, "cannot save");
    assert_has(loam_admin(loam, "stats").out, "\"frozen\": true");
    assert_has(loam_log(loam), "the journal cannot be written");
    client_poll(ana);
    assert_lacks(ana->text.data + ana->text_read, "spade");

    limit_files(loam, RLIM_INFINITY);
    hear(ana, "You get a spade.");
    assert_has(hear(bo, "You say"), "Ana gets a spade.");
    hear(late, "What is your name?");
    client_free(late);
    loam_kill(loam);
    loam = start_farm(.program = program);
    assert_has(ask(loam_connect(loam, "Ana", NULL), "inventory", "carrying"), "a spade");
    loam_stop(loam);
}

TEST(a_stop_on_a_full_disk_fails_and_claims_nothing)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = play_a_little(loam);
    fill_the_disk(loam, ana);
    client_line(ana, "get sack");
    client_wait_text(ana, "cannot save");
    Ran asked = loam_admin(loam, "shutdown");
    ck_assert_int_eq(asked.status, 1);
    assert_has(asked.errors, "cannot be written");
    const char *last = client_wait_close(ana);
    assert_lacks(last, "You get");
    assert_lacks(last, "is saved");
    loam_wait_exit(loam, 1);

    loam = start_farm(.limited = false);
    ana = loam_connect(loam, "Ana", NULL);
    assert_has(ask(ana, "look", "The Barn"), "A sack lies here.");
    assert_has(ask(ana, "inventory", "carrying"), "a spade");
    loam_stop(loam);
}

TEST(a_lock_added_to_an_area_holds_after_a_purge_and_a_reset)
{
    save_a_little_play();
    sql("UPDATE accounts SET role = 'builder'");
    const char *area = test_path("farm/farm.json");
    ck_assert_int_eq(program_run("sed", "-i", "s/closed/locked/g", area).status, 0);
    Loam *loam = loam_start(.world = test_path("farm"));
    Client *ana = loam_connect(loam, "Ana", NULL);
    ask(ana, "south", "The Yard");
    ask(ana, "purge", "You sweep");
    ask(ana, "zreset", "You reset");
    assert_has(client_command(ana, "open gate"), "locked");
    assert_has(client_command(ana, "look"), "A sack lies here.");
    loam_stop(loam);
}
