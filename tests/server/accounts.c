/* Characters, passwords and roles. */
#include "fixture.h"

TEST(an_account_has_several_characters_with_one_password)
{
    Loam *loam = start_farm(.args = WORDS(SET("limits.characters=2")));
    Client *bo = loam_create(loam, "Bo", NULL), *ana = loam_create(loam, "Ana", NULL);
    ask(ana, "get spade", "You get");
    ask(ana, "character new bo", "already taken");
    ask(ana, "character play bo", "no character of that name");
    ask(ana, "character new cy", "Cy is ready");
    ask(ana, "character new di", "as many characters as it may");
    ask(ana, "character", "  Ana (you)\r\n  Cy\r\n");
    client_send_literal(ana, "character play cy\ninventory\n");
    assert_has(hear(ana, "Welcome back, Cy."), "The Yard");
    assert_lacks(hear(ana, "carrying"), "spade");
    assert_has(hear(bo, "Cy has entered"), "Ana has left the game.");
    loam_kill(loam);

    loam = start_farm(.limited = false);
    Client *cy = loam_connect(loam, "Cy", NULL);
    ana = loam_connect(loam, "Ana", NULL);
    ck_assert_int_eq(loam_stat(loam, "players"), 2);
    ask(cy, "character play ana", "Welcome back, Ana.");
    assert_has(client_wait_close(ana), "taken over");
    assert_has(ask(cy, "inventory", "carrying"), "a spade");
    loam_stop(loam);
}

TEST(a_character_that_was_never_played_outlasts_a_kill)
{
    Loam *loam = start_farm(.limited = false);
    ask(loam_create(loam, "Ana", NULL), "character new cy", "Cy is ready");
    loam_kill(loam);
    loam = start_farm(.limited = false);
    assert_has(client_command(loam_connect(loam, "Cy", NULL), "look"), "The Yard");
    loam_stop(loam);
}

TEST(a_password_changes_only_for_who_knows_the_old_one)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    assert_has(client_command(ana, "password guessing secondpass"), "Wrong password.");
    assert_has(client_command(ana, "password testpass1 short"), "at least 8");
    assert_has(client_command(ana, "password testpass1 secondpass"), "is changed");
    static const char *const lines[] = {"password", "secondpass", "third pass"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        client_command(ana, "%s", lines[i]);
        ck_assert(ana->hidden);
    }
    assert_has(client_command(ana, "third pass"), "is changed");
    ck_assert(!ana->hidden);
    client_command(ana, "password");
    assert_has(client_command(ana, "%s", ""), "Never mind.");
    ck_assert(!ana->hidden);
    loam_kill(loam);

    loam = start_farm(.limited = false);
    ana = loam_dial(loam, NULL);
    assert_has(client_command(ana, "connect Ana testpass1"), "Wrong password.");
    assert_has(client_command(ana, "connect Ana secondpass"), "Wrong password.");
    assert_has(client_command(ana, "connect Ana third pass"), "Welcome back");
    loam_stop(loam);
}

TEST(a_login_strengthens_a_cheap_hash_and_never_cheapens_one)
{
    static const char *const costs[][2] = {{"accounts.hash_cost=normal", "m=65536,t=2"},
                                           {"accounts.hash_cost=cheapest", "m=65536,t=2"}};
    Loam *loam = start_farm(.limited = false);
    loam_create(loam, "Ana", NULL);
    loam_stop(loam);
    assert_has(sql("SELECT password_hash FROM accounts"), "$argon2id$v=19$m=8,t=1");
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        loam = start_farm(.args = WORDS(SET(costs[i][0])));
        loam_connect(loam, "Ana", NULL);
        loam_stop(loam);
        assert_has(sql("SELECT password_hash FROM accounts"), costs[i][1]);
    }
}

static void assert_nowhere_in(const char *path, const char *secret)
{
    Ran ran = program_run("grep", "-rail", "-D", "skip", secret, path);
    ck_assert_msg(ran.status == 1, "\"%s\" is in %s%s", secret, ran.out, ran.errors);
}

TEST(no_password_or_speech_reaches_the_disk_or_the_log)
{
    Loam *loam = start_farm(.args = WORDS(SET("log.level=debug")));
    Client *bo = loam_create(loam, "Bo", NULL), *ana = loam_dial(loam, NULL);
    client_send_literal(ana, "hushone1\nAna hushtwo\nconnect hushthree\nconnect Bo hushfour\n"
                             "Ana\ny\nhush\nhushfive5\nhushsix66\nhushfive5\nhushfive5\n"
                             "hushseven\npassword hushwrong hushnine9\n"
                             "password hushfive5 hushten10\n"
                             "password\nhushten10\nhusheleven\nhusheleven\n"
                             "say whisper\ntell bo whisper\nemote whisper\nshout whisper\n");
    hear(bo, "Ana shouts");
    ask(bo, "reply whisper", "You tell");
    Client *again = loam_dial(loam, &(ClientOptions){.gmcp = true});
    client_send_gmcp(again, "Char.Login.Credentials {\"account\":\"Ana\",\"password\":\"hush\"}");
    client_send_literal(again, "Ana\nhushwrong\nhusheleven\n");
    hear(again, "Welcome back");
    ck_assert_int_eq(count_of(hear(ana, "You shout"), "is changed"), 2);
    assert_lacks(test_format("%s%s%s", ana->text.data, again->text.data, bo->text.data), "hush");

    /* First with the journal in place, then with all of it in the database. */
    for (int stopped = 0; stopped < 2; stopped++) {
        if (stopped)
            loam_stop(loam);
        ck_assert_int_eq(program_run("grep", "-raq", "-D", "skip", "argon2id", loam->data).status,
                         0);
        assert_nowhere_in(test_path(""), "hush");
        assert_nowhere_in(test_path(""), "whisper");
        assert_nowhere_in(test_path(""), TEST_PASSWORD);
    }
}

TEST(only_an_admin_request_makes_staff_and_it_holds_at_once)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    ask(ana, "goto farm:barn", "no such command");
    assert_has(loam_admin(loam, "grant", "ana", "builder").out, "is now builder");
    hear(ana, "Your role is now builder.");
    ask(ana, "goto farm:barn", "The Barn");
    ask(ana, "load item spade", "a spade");
    ask(ana, "character new cy", "Cy is ready");
    assert_has(loam_admin(loam, "grant", "Cy", "ADMIN").out, "is now admin");
    assert_has(loam_admin(loam, "grant", "Ana", "builder").out, "is still admin");
    loam_kill(loam);

    loam = start_farm(.limited = false);
    Client *cy = loam_connect(loam, "Cy", NULL);
    ask(cy, "goto 13", "The Cellar");
    assert_has(loam_admin(loam, "revoke", "Ana", "admin").out, "is now player");
    ask(cy, "goto 10", "no such command");
    loam_stop(loam);
    ck_assert_str_eq(sql("SELECT role FROM accounts"), "player\n");
}

TEST(an_absent_player_can_be_given_a_role_and_an_unknown_one_cannot)
{
    Loam *loam = start_farm(.limited = false);
    loam_create(loam, "Ana", NULL);
    loam_stop(loam);
    loam = start_farm(.limited = false);
    static const char *const strangers[] = {"Nobodyhere", "", "An\xff"};
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        Ran ran = loam_admin(loam, "grant", strangers[i], "admin");
        ck_assert_int_eq(ran.status, 1);
        assert_has(ran.errors, "no character of that name");
    }
    ck_assert_int_eq(loam_admin(loam, "grant", "Ana", "builder").status, 0);
    ask(loam_connect(loam, "Ana", NULL), "goto barn", "The Barn");
    loam_stop(loam);
}
