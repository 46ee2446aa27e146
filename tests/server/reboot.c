/* Hot reboots, into a copy of the program that each test may replace. */
#include "fixture.h"
#include "web_client.h"

#include "loam/base/json.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *install(const char *program)
{
    ck_assert_int_eq(program_run("install", program, test_path("loam")).status, 0);
    return test_path("loam");
}

static void reboot(const Loam *loam)
{
    Ran ran = loam_admin(loam, "reboot");
    ck_assert_msg(ran.status == 0, "%s%s", ran.errors, loam_log(loam));
    assert_has(ran.out, "has rebooted");
}

static void assert_refused(const Loam *loam, Client *player, const char *why)
{
    Ran ran = loam_admin(loam, "reboot");
    ck_assert_int_eq(ran.status, 1);
    assert_has(ran.errors, why);
    assert_has(client_command(player, "say still here"), "You say");
}

TEST_BOTH_LOOPS(players_notice_nothing_and_keep_their_options)
{
    Loam *loam = start_farm(.program = program);
    Client *ana = loam_create(loam, "Ana",
                              &(ClientOptions){.gmcp = true,
                                               .eor = true,
                                               .mccp2 = true,
                                               .width = 30,
                                               .height = 50,
                                               .charset = "ISO-8859-1"});
    Client *bo = loam_create(loam, "Bo", NULL);
    loam_hang_up(loam, loam_create(loam, "Cy", NULL));
    loam_wait_log(loam, "Cy lost the link");
    ask(ana, "get spade", "spade");
    ask(bo, "tell ana psst", "psst");
    catch_up(ana);
    catch_up(bo);

    for (int round = 0; round < 2; round++) {
        reboot(loam);
        ck_assert_str_eq(client_command(bo, "%s", ""), client_command(bo, "%s", ""));
    }
    assert_has(ask(ana, "inventory", "carrying"), "a spade");
    ck_assert(ana->compressed);
    ask(ana, "reply caf\xe9 and a good many other words", "You tell Bo");
    assert_has(hear(bo, "Ana tells you"), "caf\xc3\xa9 and a good many other words");
    ask(bo, "say one two three four five six seven", "You say");
    assert_lacks(hear(ana, "Bo says"), "one two three four five six seven");
    client_wait_literal(ana, "\xff\xef");
    assert_has(ask(bo, "look", "Exits"), "Cy");
    assert_has(loam_admin(loam, "who").out, "Cy\tfarm:yard\tlink-dead");

    ana->gmcp_read = ana->gmcp.count;
    ask(ana, "north", "The Barn");
    assert_has(client_wait_gmcp(ana, "Room.Info"), "The Barn");
    loam_create(loam, "Di", NULL);
    client_line(ana, "quit");
    assert_has(client_wait_close(ana), "Goodbye");
    assert_lacks(loam_stop(loam), "error");
    ck_assert_str_eq(sql("SELECT place FROM characters WHERE name = 'Ana'"), "farm:barn\n");
}

TEST(a_fight_a_party_and_a_page_go_on)
{
    farm();
    test_write_json(
        "farm/pen.json",
        "{'format': 1, 'id': 'pen', 'name': 'Pen', 'mobs': {'ox': {'name': 'an ox',"
        " 'hit_dice': '100000', 'damage': '1'}}, 'spawns': [{'mob': 'ox', 'in': 'farm:barn'}]}");
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    Client *bo = loam_create(loam, "Bo", &(ClientOptions){.width = 80, .height = 8});
    ask(ana, "party invite bo", "Bo");
    ask(bo, "party accept ana", "party");
    ask(ana, "north", "The Barn");
    ask(ana, "kill ox", "ox");
    ask(bo, "help", "Enter: more");
    reboot(loam);
    assert_lacks(client_command(bo, "a"), "no such command");
    ask(bo, "gsay still with you", "still with you");
    hear(ana, "still with you");
    hear(ana, "An ox");
    ask(ana, "kill ox", "already fighting");
    ask(ana, "!", "already fighting");
    loam_stop(loam);
}

TEST(what_was_half_sent_is_finished_after_it)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.gmcp = true});
    Client *bo = loam_dial(loam, &(ClientOptions){.echo = true});
    client_command(bo, "create Bo");
    client_command(bo, TEST_PASSWORD);
    client_send_literal(ana, "say hel\xff\xfa\xc9"
                             "Core.Pi");
    reboot(loam);
    client_send_literal(ana, "ng\xff\xf0lo\r\n");
    client_wait_gmcp(ana, "Core.Ping");
    assert_has(hear(ana, "You say"), "\"hello\"");
    ck_assert(bo->hidden);
    ask(bo, TEST_PASSWORD, "Welcome, Bo");
    ck_assert(!bo->hidden);
    loam_stop(loam);
}

TEST(under_load_no_command_is_lost_or_run_twice)
{
    enum { PLAYERS = 12, REBOOTS = 3 };
    Loam *loam = start_farm(.args = WORDS(SET("accounts.hash_cost=normal")));
    Client *players[PLAYERS + REBOOTS];
    int sent[PLAYERS] = {0}, lines = 0;
    for (int i = 0; i < PLAYERS; i++)
        players[i] =
            loam_create(loam, test_format("Pl%c", 'a' + i), &(ClientOptions){.mccp2 = i % 2});
    for (int round = 0; round < REBOOTS; round++) {
        Program *admin = program_start(WORDS(LOAM_ASAN, "admin", "--data", loam->data, "reboot"),
                                       (ProgramOptions){0});
        players[PLAYERS + round] = loam_dial(loam, NULL);
        for (Millis began = 0; !program_has_ended(admin); wait_a_moment(&began, "the reboot")) {
            /* Its hash takes long enough that the reboot often falls within it. */
            if (!began)
                client_line(players[PLAYERS + round], "create Late%c " TEST_PASSWORD "\r\nsay late",
                            'a' + round);
            int next = lines++ % PLAYERS;
            client_line(players[next], "emote counts %d.", sent[next]++);
            for (int i = 0; i < PLAYERS; i++)
                client_poll(players[i]);
        }
        ck_assert_int_eq(program_wait(admin).status, 0);
        hear(players[PLAYERS + round], "You say, \"late\"");
    }
    int total = 0;
    for (int i = 0; i < PLAYERS; i++)
        catch_up(players[i]);
    for (int i = 0; i < PLAYERS; i++) {
        catch_up(players[i]);
        for (int other = 0; other < PLAYERS; other++) {
            const char *words = test_format("Pl%c counts ", 'a' + other),
                       *at = players[i]->text.data;
            for (int n = 0; n < sent[other]; n++, total++) {
                ck_assert_msg((at = strstr(at, words)), "%s%d was lost", words, n);
                ck_assert_int_eq(strtol(at += strlen(words), NULL, 10), n);
            }
            ck_assert_ptr_null(strstr(at, words));
        }
    }
    ck_assert_int_gt(total, PLAYERS * REBOOTS);
    loam_stop(loam);
}

TEST(the_old_program_carries_on_unless_the_new_one_proves_itself)
{
    const char *config = test_write("game.conf", "");
    Loam *loam = start_farm(.program = install(LOAM_ASAN), .args = WORDS("--config", config));
    Client *ana = loam_create(loam, "Ana", NULL);

    install("/bin/true");
    assert_refused(loam, ana, "did not load the world");
    unlink(test_path("loam"));
    assert_refused(loam, ana, "No such file");
    chmod(test_write("loam", "#!/bin/sh\nkill -9 $$\n"), 0700);
    assert_refused(loam, ana, "crashed");

    install(LOAM_POLL);
    const char *cut = test_write_json("farm/cut.json", "{'format': 1,\n'id': 'cut', 'rooms': {'a");
    assert_refused(loam, ana, "cut.json:2");
    unlink(cut);
    test_write("game.conf", "[game]\nnmae = X\n");
    assert_refused(loam, ana, "game.conf:2");
    test_write("game.conf", "[net]\nbind = 127.0.0.2\n");
    assert_refused(loam, ana, "need a restart");

    test_write("game.conf", "[game]\nname = Renamed\n");
    reboot(loam);
    assert_has(loam_dial(loam, NULL)->text.data, "Welcome to Renamed");
    ck_assert_int_ne(access(test_path("data/trial"), F_OK), 0);
    loam_stop(loam);
}

TEST(an_admin_reboots_from_the_game_onto_changed_areas)
{
    Loam *loam = start_farm(.args = WORDS("--fresh-world", "--record", test_path("recording")));
    Client *ana = loam_create(loam, "Ana", NULL), *bo = loam_create(loam, "Bo", NULL);
    assert_lacks(client_command(bo, "reboot"), "Trying");
    loam_admin(loam, "grant", "Ana", "admin");
    ask(ana, "get spade", "spade");
    ask(bo, "north", "The Barn");
    ask(ana, "drop spade", "spade");
    ask(ana, "open gate", "gate");
    ask(ana, "reboot", "The game has rebooted.");
    ask(ana, "east", "The Maze");
    ask(ana, "west", "The Yard");
    ck_assert_int_eq(loam_run("conform", test_path("farm"), test_path("recording")).status, 0);

    test_write_json("farm/farm.json", "{'format': 1, 'id': 'farm', 'name': 'Farm', 'start': 'yard',"
                                      " 'rooms': {'yard': {'num': 10, 'name': 'The New Yard'}}}");
    ask(ana, "reboot", "The game has rebooted.");
    assert_has(ask(bo, "look", "The New Yard"), "Ana");
    ck_assert_int_eq(count_of(loam_stop(loam), "starting the world anew"), 1);
}

static void wait_text(WebClient *page, const char *part)
{
    while (!strstr(json_text_at(web_wait(page, "text"), "text"), part))
        continue;
}

static WebClient *open_page(const Loam *loam, const char *pass)
{
    WebClient *page = web_connect(loam->web_port);
    web_send(page, "{'type':'hello','text':true,'pass':'%s'}", pass);
    return page;
}

static const char *next_pass(WebClient *page)
{
    return test_format("%s", json_text_at(web_wait(page, "pass"), "pass"));
}

static void assert_no_good(const Loam *loam, const char *pass)
{
    WebClient *page = open_page(loam, pass);
    wait_text(page, "What is your name");
    web_free(page);
}

TEST(a_page_is_told_and_comes_back_with_its_pass)
{
    Loam *loam = start_farm(.args = WORDS("--web-port", "0"));
    WebClient *page = open_page(loam, "");
    web_send(page, "{'type':'line','text':'create Ana " TEST_PASSWORD "'}");
    const char *first = next_pass(page);
    reboot(loam);
    wait_text(page, "The game is restarting");
    ck_assert_int_eq(web_wait_close(page), 1012);
    web_free(page);

    assert_no_good(loam, "Ana.00000000000000000000000000000000");
    page = open_page(loam, first);
    wait_text(page, "The Yard");
    const char *second = next_pass(page);
    assert_no_good(loam, first);
    web_free(page);

    page = open_page(loam, second);
    const char *third = next_pass(page);
    web_send(page, "{'type':'line','text':'quit'}");
    web_wait_close(page);
    web_free(page);
    assert_no_good(loam, third);

    page = open_page(loam, "");
    web_send(page, "{'type':'line','text':'connect Ana " TEST_PASSWORD "'}");
    const char *fourth = next_pass(page);
    web_free(page);
    loam_wait_log(loam, "Ana lost the link");
    loam_admin(loam, "password", "Ana");
    assert_no_good(loam, fourth);
    assert_lacks(loam_stop(loam), first);
}
