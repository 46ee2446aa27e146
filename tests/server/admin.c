/* `loam admin`, the log and the service manager. */
#include "fixture.h"

#include "loam/base/json.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

TEST(an_admin_sees_who_is_on_and_tells_them_all)
{
    Loam *loam = start_farm(.limited = false);
    Client *bo = loam_create(loam, "Bo", NULL);
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.names = {"MUDLET"}});
    loam_dial(loam, NULL);
    ck_assert_str_eq(loam_admin(loam, "who").out,
                     "Ana\tfarm:yard\t127.0.0.1\tMUDLET\nBo\tfarm:yard\t127.0.0.1\t\n");
    assert_has(loam_admin(loam, "broadcast", "Back", "in <red>5</> %n\033[2J").out, "told: 2.");
    hear(ana, "[Notice] Back in <red>5</> %n\r\n");
    hear(bo, "[Notice]");
    json_t *stats = json_loads(loam_admin(loam, "stats").out, 0, NULL);
    ck_assert_int_gt(json_int_at(stats, "memory_kb"), 1000);
    ck_assert(json_is_real(json_object_get(json_object_get(stats, "latency_ms"), "p99")));
    json_decref(stats);
    loam_stop(loam);
}

TEST(an_admin_kicks_and_bans)
{
    Loam *loam = start_farm(.limited = false);
    const ClientOptions abroad = {.source = "127.0.3.7"};
    Client *ana = loam_create(loam, "Ana", NULL), *bo = loam_create(loam, "Bo", &abroad);
    ck_assert_int_eq(loam_admin(loam, "kick", "ana", "take a break").status, 0);
    assert_has(client_wait_close(ana), "take a break");
    assert_has(loam_admin(loam, "ban", "Ana", "7dd").errors, "7d");
    loam_admin(loam, "ban", "Ana", "7d", "cheating");
    loam_admin(loam, "ban", "127.0.3.0/24");
    assert_has(client_wait_close(bo), "banned");
    loam_kill(loam);

    loam = start_farm(.limited = false);
    assert_has(loam_admin(loam, "bans").out, "127.0.3.0/24");
    ana = loam_dial(loam, NULL);
    client_line(ana, "connect Ana " TEST_PASSWORD);
    client_wait_text(ana, "cheating");
    loam_admin(loam, "unban", "Ana");
    loam_connect(loam, "Ana", NULL);
    loam_stop(loam);
}

TEST(a_reset_password_is_the_only_one_that_works)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    const char *password = loam_admin(loam, "password", "ana").out;
    ck_assert_uint_ge(strlen(password), 12);
    assert_has(client_wait_close(ana), "reset your password");
    assert_lacks(loam_kill(loam), test_format("%.10s", password));
    loam = start_farm(.limited = false);
    ana = loam_dial(loam, NULL);
    ask(ana, "connect Ana " TEST_PASSWORD, "Wrong password");
    ask(ana, test_format("connect Ana %s", password), "Welcome back");
    assert_has(loam_admin(loam, "password", "Zed").errors, "no character");
    loam_stop(loam);
}

TEST(an_account_is_exported_and_erased_whole)
{
    Loam *loam = start_farm(.args = WORDS("--record", test_path("recording")));
    Client *ana = loam_create(loam, "Zenobia", NULL), *bo = loam_create(loam, "Bo", NULL);
    ask(ana, "get all\r\nput spade in sack\r\ncharacter new Ximena", "is ready");
    const char *text = loam_admin(loam, "export", "Ximena").out;
    assert_lacks(text, "argon");
    json_t *records = json_loads(text, 0, NULL);
    const char *kind, *name, *outer, *inner, *other;
    ck_assert_msg(json_unpack(records, "[{ss} {s{ss} s[{ss s[{ss}]}]} {s{ss}}]", "kind", &kind,
                              "fields", "name", &name, "contents", "template", &outer, "contents",
                              "template", &inner, "fields", "name", &other) == 0,
                  "%s", text);
    ck_assert_str_eq(test_format("%s %s %s %s %s", kind, name, outer, inner, other),
                     "account Zenobia farm:sack farm:spade Ximena");
    json_decref(records);

    assert_has(loam_admin(loam, "erase", "Ximena").out, "is erased");
    assert_has(client_wait_close(ana), "has been erased");
    hear(bo, "Zenobia has left");
    ask(loam_dial(loam, NULL), "connect Zenobia " TEST_PASSWORD, "no character of that name");
    loam_stop(loam);
    ck_assert_str_eq(sql("SELECT name FROM accounts; SELECT name FROM characters;"
                         "SELECT id FROM objects WHERE template = 'farm:sack'"),
                     "Bo\nBo\n");
    ck_assert_int_eq(program_run("grep", "-q", "Ximena", test_path("data/loam.db")).status, 1);
    ck_assert_int_eq(loam_run("conform", test_path("farm"), test_path("recording")).status, 0);
}

TEST(a_timed_shutdown_is_announced_and_can_be_called_off)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    assert_has(loam_admin(loam, "shutdown", "soon").errors, "such as 30s");
    assert_has(loam_admin(loam, "shutdown", "cancel").errors, "no shutdown");
    loam_admin(loam, "shutdown", "2h", "New", "areas");
    hear(ana, "The game will shut down in 2 hours: New areas");
    loam_admin(loam, "shutdown", "cancel");
    hear(ana, "The shutdown is off.");
    loam_admin(loam, "grant", "Ana", "admin");
    client_line(ana, "shutdown 1s");
    const char *last = client_wait_close(ana);
    assert_has(last, "will shut down in 1 second.");
    assert_has(last, "Everything is saved");
    assert_has(loam_wait_exit(loam, 0), "Ana typed shutdown");
}

TEST(the_log_file_is_rotated)
{
    const char *log = test_path("log");
    Loam *loam = start_farm(.args = WORDS(SET(test_format("log.file=%s", log)),
                                          SET("log.file_bytes=1000"), SET("log.files_kept=2")));
    Client *client = loam_create(loam, "Ana", NULL);
    loam_hang_up(loam, client);
    client = loam_dial(loam, NULL);
    for (Millis began = 0; access(test_path("log.2"), F_OK) != 0; wait_a_moment(&began, "log.2"))
        ask(client, "connect Ana not-her-password", "Wrong");
    loam_stop(loam);
    assert_has(test_read(test_path("log.1")), "Z info: wrong password for Ana");
    assert_has(test_read(log), "saved and stopped");
    ck_assert_int_ne(access(test_path("log.3"), F_OK), 0);
}

TEST(systemd_hears_when_the_game_is_ready_and_when_it_stops)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    strncat(address.sun_path, test_path("notify"), sizeof address.sun_path - 1);
    int fd = socket(AF_UNIX, SOCK_DGRAM, 0);
    ck_assert_int_eq(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    setenv("NOTIFY_SOCKET", address.sun_path, 1);
    Loam *loam = start_farm(.limited = false);
    loam_dial(loam, NULL);
    loam_stop(loam);
    char ready[32] = "", stopping[32] = "";
    recv(fd, ready, sizeof ready - 1, MSG_DONTWAIT);
    recv(fd, stopping, sizeof stopping - 1, MSG_DONTWAIT);
    ck_assert_str_eq(ready, "READY=1");
    ck_assert_str_eq(stopping, "STOPPING=1");
    close(fd);
}
