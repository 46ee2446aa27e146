/* From a connection to a character in the game. */
#include "fixture.h"

#include <sys/socket.h>

TEST_BOTH_LOOPS(one_line_makes_a_character_and_one_line_plays_it)
{
    Loam *loam = start_farm(.program = program);
    Client *ana = loam_dial(loam, NULL);
    assert_has(ana->text.data, "create");
    assert_has(ana->text.data, "connect");
    const char *place = client_command(ana, "  CREATE aNA  two words here ");
    assert_has(place, "Welcome, Ana.");
    assert_has(place, "The Yard\r\nA rusty pump is marked \"dry\".\r\n[Exits: north east]\r\n");
    client_line(ana, "quit");
    assert_has(client_wait_close(ana), "Goodbye");

    ana = loam_dial(loam, NULL);
    assert_has(client_command(ana, "connect ana TWO WORDS HERE"), "Wrong password.");
    assert_has(client_command(ana, "Connect ANA two words here"), "Welcome back, Ana.");
    loam_stop(loam);
}

static void answer(Client *client, const char *line, const char *reply, bool hidden)
{
    assert_has(client_command(client, "%s", line), reply);
    ck_assert_msg(client->hidden == hidden, "input is %s at \"%s\"", hidden ? "shown" : "hidden",
                  reply);
}

/* The test's client, like TinTin++, never acknowledges WONT ECHO. */
TEST(the_dialogue_hides_every_password_and_nothing_else)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_dial(loam, &(ClientOptions){.echo = true});
    answer(ana, "ana", "Make a new character", false);
    answer(ana, "no", "What is your name?", false);
    answer(ana, "ana", "Make a new character", false);
    answer(ana, "perhaps", "Make a new character", false);
    answer(ana, "Y", "Choose a password", true);
    answer(ana, "short", "at least 8 characters.", true);
    answer(ana, "testpass2", "again", true);
    answer(ana, "testpass3", "The two differ.", true);
    answer(ana, TEST_PASSWORD, "again", true);
    answer(ana, TEST_PASSWORD, "The Yard", false);

    ana = loam_dial(loam, &(ClientOptions){.echo = true});
    answer(ana, "Ana", "Password:", true);
    answer(ana, "wrong one", "Wrong password.", true);
    answer(ana, "wrong two", "Wrong password.", true);
    answer(ana, "wrong three", "What is your name?", false);
    answer(ana, "connect Ana", "Password:", true);
    answer(ana, "", "What is your name?", false);
    answer(ana, "Ana", "Password:", true);
    answer(ana, TEST_PASSWORD, "The Yard", false);
    loam_stop(loam);
}

TEST(a_bad_name_or_password_is_refused_with_its_rule)
{
    static const char *const cases[][2] = {
        {"create A testpass1", "2 to 20 letters"},
        {"create Abcdefghijklmnopqrstu testpass1", "2 to 20 letters"},
        {"create Abcdefghijklmnopqrstuvwxyz testpass1", "2 to 20 letters"},
        {"create R2d2 testpass1", "2 to 20 letters"},
        {"create Zoë testpass1", "2 to 20 letters"},
        {"create <red>Bo testpass1", "2 to 20 letters"},
        {"create All testpass1", "confusing"},
        {"create ANA testpass1", "already taken"},
        {"create Bo 1234567", "at least 8"},
        {"create Bo ééééééé", "at least 8"},
        {"connect Bo testpass1", "no character of that name"},
        {"create", "create NAME PASSWORD"},
        {"Ana testpass1", "connect NAME PASSWORD"},
        {"who", "Players in the game: 1."},
    };
    Loam *loam = start_farm(.limited = false);
    loam_create(loam, "Ana", NULL);
    Client *client = loam_dial(loam, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *reply = client_command(client, "%s", cases[i][0]);
        assert_has(reply, cases[i][1]);
        assert_has(reply, "What is your name?");
    }
    assert_has(client_command(client, "create Abcdefghijklmnopqrst 12345678"), "The Yard");
    loam_stop(loam);
}

TEST_BOTH_LOOPS(lines_typed_ahead_of_a_login_each_get_an_answer_and_a_prompt)
{
    static const char *const answers[] = {"The Yard", "You get a spade", "You say, \"hi\""};
    Loam *loam = start_farm(.program = program);
    Client *ana = loam_dial(loam, NULL);
    client_send_literal(ana, "create Ana testpass1\nget spade\nsay hi\n");
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        assert_has(client_wait_prompt(ana), answers[i]);

    ana = loam_dial(loam, NULL);
    client_send_literal(ana, "Ana\nnot this one\ntestpass1\ninventory\nquit\nsay too late\n");
    client_end_input(ana);
    static const char *const prompts[] = {"Password:", "Password:", "The Yard", "a spade"};
    for (size_t i = 0; i < COUNT_OF(prompts); i++)
        assert_has(client_wait_prompt(ana), prompts[i]);
    assert_lacks(client_wait_close(ana), "too late");
    loam_stop(loam);
}

static void break_off(Loam *loam, const char *script, size_t length, bool with_reset)
{
    Client *client = loam_dial(loam, NULL);
    struct linger abruptly = {.l_onoff = with_reset};
    setsockopt(client->fd, SOL_SOCKET, SO_LINGER, &abruptly, sizeof abruptly);
    client_send(client, script, length);
    loam_hang_up(loam, client);
}

TEST_BOTH_LOOPS(a_hang_up_at_any_point_of_a_login_leaves_nothing_behind)
{
    static const char *const scripts[] = {
        "Bo\ny\ntestpass1\ntestpass1\nlook\n",
        "Ana\nwrong one\ntestpass1\npassword\ntestpass1\ntestpass1\ntestpass1\nlook\n",
        "connect Ana testpass1\ncharacter new Cy\ncharacter play Cy\ncharacter play Ana\nquit\n",
    };
    Loam *loam = start_farm(.program = program, .args = WORDS(SET("world.link_dead=100ms")));
    int64_t objects = loam_stat(loam, "objects");
    loam_hang_up(loam, loam_create(loam, "Ana", NULL));
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        for (size_t length = 0; length <= strlen(scripts[i]); length++) {
            break_off(loam, scripts[i], length, true);
            break_off(loam, scripts[i], length, false);
        }
    }
    wait_for_stat(loam, "connections", 0);
    wait_for_stat(loam, "players", 0);
    ck_assert_int_eq(loam_stat(loam, "objects"), objects);
    loam_connect(loam, "Ana", NULL);
    assert_lacks(loam_stop(loam), "error");
}

TEST(of_several_who_want_one_name_at_once_one_gets_it)
{
    Loam *loam = start_farm(.args = WORDS(SET("accounts.hash_cost=normal")));
    Client *rivals[3];
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        rivals[i] = loam_dial(loam, NULL);
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        client_line(rivals[i], "create Ana password%zu", i);
    size_t winners = 0, winner = 0;
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        const char *reply = client_wait_prompt(rivals[i]);
        if (strstr(reply, "already taken"))
            continue;
        assert_has(reply, "Welcome, Ana.");
        winners++;
        winner = i;
    }
    ck_assert_uint_eq(winners, 1);
    Client *loser = rivals[(winner + 1) % COUNT_OF(rivals)];
    assert_has(client_command(loser, "connect Ana password%zu", winner), "Welcome back");
    loam_stop(loam);
    ck_assert_str_eq(sql("SELECT count(*) FROM accounts; SELECT name FROM characters"), "1\nAna\n");
}

TEST_BOTH_LOOPS(the_newest_connection_takes_a_character_over)
{
    Loam *loam = start_farm(.program = program);
    Client *bo = loam_create(loam, "Bo", NULL), *older = loam_create(loam, "Ana", NULL);
    ask(older, "get spade", "You get");
    for (int i = 0; i < 3; i++) {
        Client *newest = loam_connect(loam, "Ana", &(ClientOptions){.gmcp = true});
        assert_has(client_wait_close(older), "taken over");
        assert_has(client_wait_gmcp(newest, "Room.Info"), "The Yard");
        assert_has(client_wait_gmcp(newest, "Char.Vitals"), "maxhp");
        ck_assert_int_eq(count_of(ask(newest, "inventory", "carrying"), "a spade"), 1);
        older = newest;
    }
    const char *seen = catch_up(bo);
    ck_assert_int_eq(count_of(seen, "entered the game"), 1);
    assert_lacks(seen, "lost the link");
    ck_assert_int_eq(count_of(client_command(bo, "look"), "Ana"), 1);
    loam_stop(loam);
}

TEST(logins_that_race_for_one_character_leave_one_playing)
{
    Loam *loam = start_farm(.limited = false);
    Client *first = loam_create(loam, "Ana", NULL), *rivals[8];
    ask(first, "get spade", "You get");
    client_line(first, "quit");
    client_wait_close(first);
    ck_assert_int_eq(loam_admin(loam, "checkpoint").status, 0);
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        rivals[i] = loam_dial(loam, NULL);
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        client_line(rivals[i], "connect Ana " TEST_PASSWORD);
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        client_wait_text(rivals[i], "Welcome back");
    wait_for_stat(loam, "connections", 1);
    ck_assert_int_eq(loam_stat(loam, "players"), 1);
    loam_stop(loam);
    ck_assert_str_eq(sql("SELECT count(*) FROM objects WHERE template = 'farm:spade'"), "1\n");
}

TEST(a_link_dead_character_waits_for_its_player)
{
    Loam *loam = start_farm(.limited = false);
    Client *bo = loam_create(loam, "Bo", NULL);
    loam_hang_up(loam, loam_create(loam, "Ana", NULL));
    hear(bo, "Ana has lost the link.");
    ask(bo, "get spade", "You get");
    ask(bo, "give spade ana", "You give");
    assert_has(ask(loam_connect(loam, "Ana", NULL), "inventory", "carrying"), "a spade");
    hear(bo, "Ana has reconnected.");
    loam_stop(loam);
}

TEST(a_link_dead_character_leaves_in_time_with_its_things)
{
    Loam *loam = start_farm(.args = WORDS(SET("world.link_dead=200ms")));
    Client *bo = loam_create(loam, "Bo", NULL), *ana = loam_create(loam, "Ana", NULL);
    ask(ana, "get spade", "You get");
    loam_hang_up(loam, ana);
    hear(bo, "Ana has left the game.");
    assert_has(client_command(bo, "who"), "1 player in");
    assert_has(ask(loam_connect(loam, "Ana", NULL), "inventory", "carrying"), "a spade");
    loam_stop(loam);
}

TEST(a_crawler_learns_the_facts_either_way_and_is_no_player)
{
    Loam *loam = start_farm(.args = WORDS(SET("game.name=Mud Flats")));
    loam_create(loam, "Ana", NULL);
    Client *crawler = loam_dial(loam, &(ClientOptions){.mssp = true});
    const char *plain = client_command(crawler, "MSSP-REQUEST");
    assert_has(plain, "MSSP-REPLY-START\r\nNAME\tMud Flats\r\nPLAYERS\t1\r\nUPTIME\t");
    assert_has(plain, "ROOMS\t4\r\n");
    assert_has(plain, "MSSP-REPLY-END\r\n");
    assert_has(buf_text(&crawler->mssp), "\1NAME\2Mud Flats\1PLAYERS\0021\1UPTIME\2");
    loam_stop(loam);
}

TEST(players_on_ipv4_and_ipv6_meet)
{
    Loam *loam = start_farm(.args = WORDS("--bind", "127.0.0.1,::1"));
    ck_assert_str_eq(loam->ready, test_format("loam: ready, telnet 127.0.0.1:%d, telnet [::1]:%d",
                                              loam->port, loam->port));
    Client *ana = loam_create(loam, "Ana", NULL);
    ask(loam_create(loam, "Bo", &(ClientOptions){.host = "::1"}), "say hi", "You say");
    hear(ana, "Bo says, \"hi\"");
    assert_has(loam_stop(loam), "playing Bo from ::1");
}
