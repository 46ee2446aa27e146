/* --record and loam conform, for both kinds of world; and the figures and snapshots of a run. */
#include "village.h"

#include <sys/stat.h>

static void assert_conforms(const char *world, const char *recording)
{
    Ran ran = loam_run("conform", world, recording);
    ck_assert_msg(ran.status == 0, "%s", ran.errors);
    assert_has(ran.out, "conforms");
}

static void assert_differs(const char *world, const char *recording, const char *how)
{
    Ran ran = loam_run("conform", world, recording);
    assert_has(ran.errors, how);
    ck_assert_int_eq(ran.status, 1);
}

TEST(conform_names_the_first_tick_at_which_a_rule_world_differs)
{
    const char *recording = test_path("village.rec");
    Table *table = table_open(.world = village_write("village", NULL),
                              .args = WORDS("--record", recording, "--digest-every", "10"));
    Seat *ana = table_join(table, "ana");
    assert_done(ana, "buy", "{'what':'egg','n':1}");
    table_step(table, 14);
    assert_done(ana, "buy", "{'what':'pan','n':1}");
    assert_done(ana, "hunt", "{}");
    assert_done(ana, "buy", "{'what':'pan','n':1}");
    table_step(table, 16);
    table_close(table);

    const char *text = test_read(recording);
    for (int tick = 10; tick <= 30; tick += 10)
        assert_has(text, test_format("{\"tick\":%d,\"digest\":", tick));
    assert_lacks(text, "{\"tick\":15,\"digest\":");
    assert_conforms(village_write("copy", WORDS("<q:party />", "\n<!-- moved -->\n<q:party />")),
                    recording);
    assert_differs(village_write("dear", WORDS("price='7'", "price='6'")), recording,
                   "tick 17 differs: the command \"buy\" of ana");
    assert_differs(village_write("slow", WORDS("respawn='1s'", "respawn='2s'")), recording,
                   "tick 18 differs");
    assert_differs(village_write("village", NULL), test_write("other", "not a recording\n"),
                   "no recording");
}

TEST(a_recording_goes_on_across_a_kill_and_a_stop)
{
    const char *recording = test_path("village.rec"), *world = village_write("village", NULL);
    for (int run = 0; run < 3; run++) {
        Table *table = table_open(.world = world, .args = WORDS("--record", recording));
        Seat *ana = table_join(table, "ana");
        assert_done(ana, "hunt", "{}");
        assert_done(ana, "walk", run % 2 ? "{'to':'well'}" : "{'to':'barn'}");
        table_step(table, 5);
        (run % 2 ? table_close : table_kill)(table);
    }
    assert_conforms(world, recording);
}

static const char *write_cellar(const char *folder, const char *cask)
{
    test_write_json(
        test_format("%s/cellar.json", folder),
        test_format("{'format':1,'id':'cellar','name':'Cellar','start':'stair',"
                    "'rooms':{'stair':{'num':1,'name':'Stair','exits':{'down':'vault'}},"
                    "'vault':{'num':2,'name':'Vault','exits':{'up':'stair'}}},"
                    "'items':{'cask':{'name':'a cask'%s}},"
                    "'spawns':[{'item':'cask','in':'vault'}]}",
                    cask));
    return test_path(folder);
}

TEST(a_world_of_areas_conforms_and_its_recording_holds_no_password)
{
    const char *recording = test_path("cellar.rec");
    Loam *loam = loam_start(.world = write_cellar("cellar", ""),
                            .args = WORDS("--record", recording, "--set", "log.level=debug"));
    Client *ana = loam_create(loam, "Ana", NULL);
    client_command(ana, "down");
    assert_has(client_command(ana, "get cask"), "a cask");
    client_command(ana, "say for the record");
    client_command(ana, "connect Ana " TEST_PASSWORD);
    client_command(ana, TEST_PASSWORD);
    client_command(ana, "password " TEST_PASSWORD " " TEST_PASSWORD "x");
    client_command(loam_dial(loam, NULL), "connect Ana " TEST_PASSWORD "wrong");
    assert_lacks(loam_stop(loam), TEST_PASSWORD);

    struct stat status;
    ck_assert(stat(recording, &status) == 0 && (status.st_mode & 077) == 0);
    const char *text = test_read(recording), *line = strstr(text, "get cask");
    assert_has(text, "for the record");
    assert_lacks(text, TEST_PASSWORD);
    assert_lacks(text, "argon2");
    assert_conforms(write_cellar("copy", ""), recording);
    while (line[-1] != '\n')
        line--;
    assert_differs(write_cellar("fixed", ",'fixed':true"), recording,
                   test_format("tick %ld differs: the line \"get cask\"",
                               strtol(line + strlen("{\"tick\":"), NULL, 10)));
}

TEST(a_rule_worlds_recording_holds_no_password_either)
{
    const char *recording = test_path("village.rec"), *world = village_write("village", NULL);
    Loam *loam = loam_start(.world = world, .args = WORDS("--record", recording));
    Client *ana = loam_create(loam, "Ana", NULL);
    assert_has(client_command(ana, "step north"), "(2,1)");
    client_command(ana, "connect Ana " TEST_PASSWORD);
    client_command(ana, "password " TEST_PASSWORD " " TEST_PASSWORD "x");
    loam_stop(loam);
    assert_has(test_read(recording), "north");
    assert_lacks(test_read(recording), TEST_PASSWORD);
    assert_lacks(test_read(recording), "argon2");
    assert_conforms(world, recording);
}

TEST(figures_are_logged_and_snapshots_taken_as_often_as_asked)
{
    Loam *loam = loam_start(.world = village_write("village", NULL),
                            .args = WORDS("--stats", "200ms", "--snapshot-every", "200ms"));
    Client *ana = loam_create(loam, "Ana", NULL);
    client_command(ana, "buy pan 2");
    loam_wait_log(loam, "players 1;");
    static const char *const parts[] = {"tick median", "p99",      "worst",
                                        "each",        "beasts 2", "memory"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_has(loam_log(loam), parts[i]);
    for (Millis began = 0; strcmp(program_run("sqlite3", test_format("%s/loam.db", loam->data),
                                              "select gold from characters")
                                      .out,
                                  "6\n") != 0;)
        wait_a_moment(&began, "a snapshot");
    loam_stop(loam);
}

static const char *luck_with(const char *data, const char *const *args)
{
    Table *table =
        table_open(.world = village_write("village", NULL), .data = test_path(data), .args = args);
    Seat *ana = table_join(table, "ana");
    for (int i = 0; i < 20; i++)
        seat_do(ana, "dig", "{}");
    const char *luck = test_keep(json_dumps(table_peek(table, "entities"), 0));
    table_close(table);
    return luck;
}

TEST(a_test_world_has_the_same_luck_each_time_unless_its_seed_is_set)
{
    const char *first = luck_with("first", NULL);
    ck_assert_str_eq(luck_with("second", NULL), first);
    ck_assert_str_ne(luck_with("third", WORDS("--set", "world.seed=2")), first);
}
