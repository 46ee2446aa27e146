/* Faults in areas, as `loam check` and `loam run` report them. */
#include "server.h"
#include "test.h"

#include <unistd.h>

static void write_area(const char *folder, const char *id, const char *room)
{
    test_write_json(test_format("%s/%s.json", folder, id),
                    test_format("{'format': 1, 'id': '%s', 'name': 'A',\n"
                                " 'rooms': {'room': {'name': 'R',\n%s",
                                id, room));
}

static size_t count_errors(const char *report)
{
    json_t *object = json_loads(report, 0, NULL);
    ck_assert_msg(json_is_array(json_object_get(object, "warnings")), "no report: %s", report);
    size_t count = json_array_size(json_object_get(object, "errors"));
    json_decref(object);
    return count;
}

TEST(check_counts_a_sound_world)
{
    write_area("world", "one", "'num': 1, 'exits': {'up': 'two:room'}}}}");
    write_area("world", "two", "'num': 2, 'exits': {'down': 'one:room'}}}}");
    Ran ran = loam_run("check", "--json", test_path("world"));
    ck_assert_int_eq(ran.status, 0);
    ck_assert_str_eq(ran.out,
                     "{\"areas\": 2, \"rooms\": 2, \"exits\": 2, \"mobs\": 0, \"items\": 0, "
                     "\"shops\": 0, \"spawns\": 0, \"errors\": [], \"warnings\": []}\n");
    assert_has(loam_run("check", "areas").out, "errors 0, warnings 0\n");
}

TEST(all_faults_are_named_in_one_run_and_the_server_does_not_start)
{
    static const char *const named[] = {"cut.json:3: ", "one.json", "two.json", "nowhere"};
    write_area("world", "cut", "'num': 3, 'descrip");
    write_area("world", "one", "'num': 1}}}");
    write_area("world", "two", "'num': 1, 'exits': {'up': 'nowhere'}}}}");
    const char *world = test_path("world");
    Ran checked = loam_run("check", world), refused = loam_refusal(.world = world);
    Ran as_json = loam_run("check", world, "--json");
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        assert_has(checked.errors, named[i]);
        assert_has(refused.errors, named[i]);
        assert_has(as_json.out, named[i]);
    }
    ck_assert(checked.status == 1 && refused.status == 1 && as_json.status == 1);
    ck_assert_uint_eq(count_errors(as_json.out), 3);
    ck_assert_str_eq(refused.out, "");
    ck_assert_int_ne(access(test_path("data"), F_OK), 0);
}

TEST(a_path_that_is_not_plain_text_still_gives_a_sound_report)
{
    write_area("caf\xe9\x1b[2J", "cut", "");
    const char *world = test_path("caf\xe9\x1b[2J");
    ck_assert_uint_eq(count_errors(loam_run("check", world, "--json").out), 1);
    assert_lacks(loam_run("check", world).errors, "\x1b");
}

TEST(a_report_that_cannot_be_written_is_a_failure)
{
    ck_assert_int_eq(program_run("sh", "-c", LOAM_ASAN " check areas --json >/dev/full").status, 1);
}
