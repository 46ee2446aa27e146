/* Where `loam run` finds its settings, its world and its data. */
#include "server.h"
#include "test.h"

#include "loam/base/settings.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(the_ready_line_is_all_of_standard_output)
{
    Loam *loam = loam_start(.world = "areas");
    loam_create(loam, "Ana", NULL);
    assert_has(loam_stop(loam), "info: saved and stopped");
    ck_assert_str_eq(test_read(loam->program->out_path),
                     test_format("loam: ready, telnet 127.0.0.1:%d\n", loam->port));
    loam = loam_start(.args = WORDS("--port", "off", "--set", "log.level=warning"));
    ck_assert_str_eq(loam->ready, "loam: ready");
    ck_assert_str_eq(loam_stop(loam), "");
}

TEST(the_command_line_overrules_the_file_wherever_it_stands)
{
    const char *config =
        test_write("loam.ini", "\xef\xbb\xbf# Saved on Windows\r\n[game]\r\n; Names\r\n"
                               "name = From the File\r\ncontact = the staff\r\n");
    Loam *loam = loam_start(.args = WORDS("--set", "game.name=a=b", "--config", config));
    Client *client = loam_dial(loam, NULL);
    assert_has(client->text.data, "Welcome to a=b.");
    assert_has(client_command(client, "MSSP-REQUEST"), "CONTACT\tthe staff\r\n");
    loam_stop(loam);
}

static void wait_until_listening(const char *data)
{
    for (Millis began = 0; loam_run("admin", "--data", data, "stats").status != 0;)
        wait_a_moment(&began, "the admin socket");
}

TEST(from_another_folder_it_runs_the_stock_world_and_saves_there)
{
    Program *program = program_start(WORDS(LOAM_ASAN, "run", "--port", "off", "--web-port", "off"),
                                     (ProgramOptions){.folder = test_path("")});
    const char *data = test_path("data/areas");
    wait_until_listening(data);
    ck_assert_int_eq(program_end(program, SIGTERM).status, 0);
    struct stat status;
    ck_assert_int_eq(stat(data, &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0700);

    Loam *loam = loam_start(.world = test_keep(realpath("areas", NULL)), .data = "data/areas",
                            .folder = test_path(""));
    assert_has(client_command(loam_create(loam, "Ana", NULL), "help"), "basics");
    loam_stop(loam);
}

TEST(the_data_folder_is_named_after_the_world_however_that_is_spelled)
{
    test_write_json(
        "my world/a.json",
        "{'format': 1, 'id': 'a', 'name': 'A', 'rooms': {'r': {'num': 1, 'name': 'R'}}}");
    Program *program =
        program_start(WORDS(LOAM_ASAN, "run", "./my world/.", "--port", "off", "--web-port", "off"),
                      (ProgramOptions){.folder = test_path("")});
    wait_until_listening(test_path("data/my world"));
    ck_assert_int_eq(program_end(program, SIGHUP).status, 0);
}

TEST(a_deep_data_path_has_a_private_admin_socket_too)
{
    const char *data = test_format("%s/%0200d/a b?c%%20#/%0200d", test_path("deep"), 1, 2);
    Loam *loam = loam_start(.data = data);
    loam_create(loam, "Ana", NULL);
    ck_assert_int_eq(loam_stat(loam, "players"), 1);
    const char *socket = test_format("%s/admin.sock", data);
    struct stat status;
    ck_assert_int_eq(stat(socket, &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0600);
    ck_assert_int_eq(loam_admin(loam, "shutdown").status, 0);
    /* A script may start the next server as soon as the request has returned. */
    Loam *next = loam_start(.data = data);
    loam_wait_exit(loam, 0);
    loam_connect(next, "Ana", NULL);
    loam_stop(next);
    ck_assert_int_ne(access(socket, F_OK), 0);
}

TEST(closed_standard_descriptors_do_not_become_its_own_files)
{
    static const char script[] =
        "exec " LOAM_ASAN " run --port off --web-port off --data \"$0\" <&- >&- 2>&-";
    Program *program =
        program_start(WORDS("sh", "-c", script, test_path("data")), (ProgramOptions){0});
    wait_until_listening(test_path("data"));
    ck_assert_str_eq(test_read(test_path("data/lock")), test_format("%d\n", program->pid));
    ck_assert_int_eq(program_end(program, SIGTERM).status, 0);
}

TEST(the_manual_has_every_setting_and_every_figure_of_stats)
{
    const char *manual = test_read("docs/running.md");
    Buf table = {0};
    buf_add(&table, "---|\n");
    settings_add_reference(&table);
    buf_add_char(&table, '\n');
    ck_assert_msg(strstr(manual, table.data), "docs/running.md needs these rows:\n%s", table.data);
    buf_free(&table);

    Loam *loam = loam_start(.world = "areas");
    json_t *stats = json_loads(loam_admin(loam, "stats").out, 0, NULL), *value;
    ck_assert_uint_gt(json_object_size(stats), 0);
    const char *key;
    json_object_foreach (stats, key, value)
        ck_assert_msg(strstr(manual, test_format("`%s`", key)), "docs/running.md lacks %s", key);
    json_decref(stats);
    loam_stop(loam);
}
