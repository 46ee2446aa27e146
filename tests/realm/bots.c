/* loam bots */
#include "village.h"

static json_t *read_figures(Ran ran, size_t runs)
{
    ck_assert_msg(ran.status == 0, "%s", ran.errors);
    ck_assert_str_eq(ran.errors, "");
    json_t *all = json_array();
    for (const char *line = ran.out; *line; line = strchr(line, '\n') + 1) {
        json_t *figures = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
        ck_assert_int_gt(int_of(json_at(figures, "answered")), 0);
        assert_json(json_at(figures, "lost"), "0");
        json_array_append_new(all, figures);
    }
    ck_assert_uint_eq(json_array_size(all), runs);
    return all;
}

TEST(bots_play_a_running_world_of_areas_at_each_count_and_pace)
{
    Loam *loam = loam_start(.args = WORDS("--bench"));
    json_t *runs = read_figures(loam_run("bots", "--port", test_format("%d", loam->port), "--pid",
                                         test_format("%d", loam->program->pid), "--sweep", "3,2",
                                         "--every", "50ms", "--secs", "200ms", "--gmcp", "--json"),
                                2);
    assert_json(json_at(runs, "0/bots"), "3");
    assert_json(json_at(runs, "0/answered"), "12");
    assert_json(json_at(runs, "1/answered"), "8");
    assert_json(json_at(runs, "1/tick_p99_ms"), "null");
    ck_assert(json_number_value(json_at(runs, "1/rss_mb")) > 1);
    ck_assert_int_eq(loam_stat(loam, "commands"), 20);
    json_decref(runs);
    loam_stop(loam);
}

TEST(an_answer_that_is_not_the_expected_one_counts_as_lost)
{
    const char *profile =
        test_write("profile", "\xef\xbb\xbf# Half of these cannot be answered.\r\n"
                              "expect create\r\n"
                              "send create {name} long-enough\r\n"
                              "expect [Exits:\r\n"
                              "cmd 1 | say {token} | You say, \"{token}\"\r\n"
                              "cmd 1 | score | no such words\r\n");
    Ran ran = loam_run("bots", "--world", "areas", "--profile", profile, "--players", "1",
                       "--every", "10ms", "--secs", "100ms", "--json");
    json_t *figures = json_loads(ran.out, 0, NULL);
    int64_t lost = int_of(json_at(figures, "lost")),
            answered = int_of(json_at(figures, "answered"));
    ck_assert(lost > 0 && answered > 0 && lost + answered == 10);
    json_decref(figures);
}

TEST(what_bots_cannot_do_is_refused_with_the_cause)
{
    const struct {
        const char *const *words;
        int status;
        const char *cause;
    } cases[] = {
        {WORDS(LOAM_ASAN, "bots", "--sweep", "10,x"), 2, "not \"x\""},
        {WORDS(LOAM_ASAN, "bots", "--every", "0"), 2, "--every takes"},
        {WORDS(LOAM_ASAN, "bots", "--world", "areas", "--beasts", "5"), 2, "made for the bots"},
        {WORDS(LOAM_ASAN, "bots", "--pid", "1"), 2, "one that is running"},
        {WORDS(LOAM_ASAN, "bots", "--size", "16", "--beasts", "500"), 1, "do not fit"},
        {WORDS(LOAM_ASAN, "bots", "--world", test_path("absent.q")), 1, "absent.q"},
        {WORDS(LOAM_ASAN, "bots", "--profile", test_write("p", "\nask 1 | step | north")), 1,
         "p:2: the arguments are a JSON object"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = program_wait(program_start(cases[i].words, (ProgramOptions){0}));
        assert_has(ran.errors, cases[i].cause);
        ck_assert_int_eq(ran.status, cases[i].status);
        ck_assert_str_eq(ran.out, "");
    }
}

TEST(bots_walk_among_beasts_in_a_world_made_for_them)
{
    json_t *runs = read_figures(loam_run("bots", "--sweep", "2,6", "--size", "32", "--beasts", "40",
                                         "--far-beasts", "60", "--secs", "500ms", "--json"),
                                2);
    assert_json(json_at(runs, "0/bots"), "2");
    assert_json(json_at(runs, "1/bots"), "6");
    assert_json(json_at(runs, "1/beasts"), "100");
    ck_assert_int_lt(int_of(json_at(runs, "1/refused")), int_of(json_at(runs, "1/answered")));
    ck_assert(json_number_value(json_at(runs, "1/tick_p99_ms")) > 0);
    json_decref(runs);
}

TEST(the_made_worlds_beasts_chase_and_its_far_ones_sleep)
{
    const char *folder = test_path("made");
    ck_assert_int_eq(
        loam_run("bots", "--write", folder, "--size=16", "--beasts=120", "--far-beasts=20").status,
        0);
    Table *table = table_open(.world = test_format("%s/field.q", folder));
    table_join(table, "ana");
    json_t *before = table_peek(table, "entities"), *entity;
    table_step(table, 50);
    const char *id;
    int far = 0, hunting = 0;
    json_t *after = table_peek(table, "entities");
    json_object_foreach (after, id, entity) {
        far += int_of(json_at(entity, "at/x")) >= 16 &&
               json_equal(entity, json_object_get(before, id));
        hunting += strcmp(text_of(json_at(entity, "target")), "hero:ana") == 0;
    }
    ck_assert_int_eq(far, 20);
    ck_assert_int_gt(hunting, 0);
    assert_json(table_peek(table, "errors"), "[]");
    table_close(table);
}

TEST(bots_come_into_a_sites_world_with_tickets_and_say_when_it_is_full)
{
    setenv("LOAM_WORLD_SECRET", "a secret that is long enough for a test", true);
    Ran ran = loam_run("bots", "--world", village_write("site", WORDS("'guest'", "'site'")),
                       "--players", "5", "--secs", "300ms");
    ck_assert_int_eq(ran.status, 0);
    assert_has(ran.errors, "The world is full.");
    assert_has(ran.errors, "only 4 of 5");
    assert_has(ran.out, "players  beasts  tick p50");
    assert_has(ran.out, "\n        4       2 ");
}
