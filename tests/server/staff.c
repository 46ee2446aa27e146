/* What staff ask for that lies outside the world, and the comforts that a connection keeps. */
#include "fixture.h"

#include "loam/base/text.h"

#define FROM(address) (&(ClientOptions){.source = (address)})

static Client *create_admin(Loam *loam, const char *name)
{
    Client *client = loam_create(loam, name, NULL);
    ck_assert_int_eq(loam_admin(loam, "grant", name, "admin").status, 0);
    hear(client, "Your role is now admin.");
    return client;
}

/* The very next prompt must come after the answer. */
static const char *order(Client *client, const char *line)
{
    catch_up(client);
    return client_command(client, "%s", line);
}

static const char *try_to(Loam *loam, const char *verb_and_name, const ClientOptions *options)
{
    return client_command(loam_dial(loam, options), "%s " TEST_PASSWORD, verb_and_name);
}

TEST(a_kicked_player_is_told_why_and_can_come_back)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = create_admin(loam, "Ana"), *bo = loam_create(loam, "Bo", NULL);
    create_admin(loam, "Cy");
    ask(bo, "get spade", "You get");
    assert_has(order(ana, "kick cy"), "Cy is not below you in rank.");
    assert_has(order(ana, "kick di"), "Nobody of that name is in the game.");
    assert_has(order(ana, "kick bo cool off"), "Bo has left the game.\r\nBo is out of the game.");
    assert_has(client_wait_close(bo), "The staff have put you out of the game: cool off");
    assert_has(order(loam_connect(loam, "Bo", NULL), "inventory"), "spade");
    loam_stop(loam);
}

TEST(a_ban_covers_a_whole_account_and_outlasts_a_crash)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = create_admin(loam, "Ana"), *bo = loam_create(loam, "Bo", NULL);
    ask(bo, "character new Bob", "is ready");
    assert_has(order(ana, "ban ana"), "That is your own account.");
    assert_has(order(ana, "ban nobody"), "That is no character, and no address");
    order(ana, "ban bo 1h");
    assert_has(client_wait_close(bo), "This account is banned for ");
    assert_has(order(ana, "ban bob 7d cheating"), "The account Bo is banned for ");
    assert_has(order(ana, "bans"), ": cheating\r\nBans in force: 1.");
    loam_kill(loam);

    loam = start_farm(.args = WORDS("--fresh-world"));
    assert_has(try_to(loam, "connect Bob", NULL), " days: cheating");
    assert_has(order(loam_connect(loam, "Ana", NULL), "unban BO"), "The ban is ended.");
    loam_kill(loam);

    loam = start_farm(.limited = false);
    assert_has(try_to(loam, "connect Bob", NULL), "Welcome back");
    assert_has(order(loam_connect(loam, "Ana", NULL), "unban bo"), "There is no such ban.");
    loam_stop(loam);
}

TEST(a_banned_range_keeps_out_all_but_staff)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = create_admin(loam, "Ana"), *bo = loam_create(loam, "Bo", FROM("127.0.0.2"));
    assert_has(order(ana, "ban 127.0.0.0/30 floods"), "Connections closed: 1.");
    assert_has(client_wait_close(bo), "Your address is banned until further notice: floods");
    assert_has(try_to(loam, "create Cy", FROM("127.0.0.3")), "Your address is banned");
    assert_has(try_to(loam, "connect Bo", NULL), "Your address is banned");
    assert_has(try_to(loam, "connect Bo", FROM("127.0.0.4")), "Welcome back");
    ana = loam_connect(loam, "Ana", NULL);
    assert_has(order(ana, "unban 127.0.0.1"), "There is no such ban.");
    assert_has(order(ana, "unban 127.0.0.2/30"), "The ban is ended.");
    assert_has(try_to(loam, "create Cy", FROM("127.0.0.3")), "Welcome, Cy");
    loam_stop(loam);

    sql("INSERT INTO bans (name, ends_at) VALUES ('cy', NULL), ('bo', 1), ('what?', NULL)");
    loam = start_farm(.limited = false);
    assert_has(try_to(loam, "connect Cy", NULL), "This account is banned until further notice.");
    assert_has(try_to(loam, "connect Bo", NULL), "Welcome back");
    assert_has(loam_stop(loam), "\"what?\" is no account, address or range");
}

TEST(the_lock_and_the_message_of_the_day_outlast_a_fresh_world)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = create_admin(loam, "Ana");
    loam_create(loam, "Bo", NULL);
    order(ana, "motd Mind the pump.");
    order(ana, "wizlock new");
    assert_has(try_to(loam, "create Cy", NULL), "The game takes no new accounts for now.");
    assert_has(try_to(loam, "connect Bo", NULL), "Mind the pump.");
    order(ana, "wizlock on Back at noon.");
    loam_kill(loam);
    loam = start_farm(.args = WORDS("--fresh-world"));
    assert_has(try_to(loam, "connect Bo", NULL), "The game is locked for now: Back at noon.");
    assert_has(try_to(loam, "connect Ana", NULL), "Mind the pump.\r\nThe game is locked.");
    loam_stop(loam);
}

TEST(characters_are_renamed_muted_and_frozen_in_or_out_of_the_game_and_it_all_replays)
{
    const char *recording = test_path("recording");
    Loam *loam = start_farm(.args = WORDS("--record", recording));
    Client *ana = create_admin(loam, "Ana"), *bo = loam_create(loam, "Bo", NULL);
    ask(bo, "get spade", "You get");
    assert_has(order(ana, "rename bo ana"), "That name is already taken.");
    assert_has(order(ana, "rename bo b0"), "A name is 2 to 20 letters");
    assert_has(order(ana, "rename cy di"), "There is no character of that name.");
    assert_has(order(ana, "rename bo bob"), "Bo is now called Bob.");
    hear(bo, "From now on, connect as Bob.");
    assert_has(order(bo, "inventory"), "spade");
    assert_has(order(ana, "tell bob hi"), "You tell Bob");
    client_line(bo, "quit");
    client_wait_close(bo);
    assert_has(order(ana, "rename bob rob"), "Bob is now called Rob.");
    assert_has(order(ana, "freeze rob"), "Rob, who is not in the game, is frozen until further");
    assert_has(order(ana, "mute rob 1h"), "is muted for ");
    assert_has(try_to(loam, "connect Bo", NULL), "There is no character of that name.");
    bo = loam_connect(loam, "Rob", NULL);
    ask(bo, "look", "The staff have frozen you");
    order(ana, "thaw rob");
    order(bo, "alias walk 1n && run s");
    assert_has(order(bo, "walk"), "The Yard");
    assert_lacks(order(bo, "say hi"), "You say");
    order(bo, "bug the pump is dry");
    order(ana, "reports close 1");
    order(ana, "ban rob");
    order(ana, "load item spade");
    loam_stop(loam);
    Ran replay = loam_run("conform", farm(), recording);
    ck_assert_msg(replay.status == 0, "%s%s", replay.out, replay.errors);
}

TEST(a_mute_binds_every_character_of_an_account_and_outlasts_a_crash)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = create_admin(loam, "Ana"), *bo = loam_create(loam, "Bo", NULL);
    order(ana, "mute bo");
    ask(bo, "character new Bob", "is ready");
    loam_kill(loam);

    loam = start_farm(.limited = false);
    ana = loam_connect(loam, "Ana", NULL);
    bo = loam_connect(loam, "Bob", NULL);
    assert_has(order(bo, "say hi"), "You have been muted by the staff.");
    assert_has(order(ana, "unmute bob"), "Bob is no longer muted.");
    assert_has(order(bo, "say hi"), "You say");
    ask(bo, "character new Rob", "is ready");
    assert_has(order(ana, "freeze rob spam"), "Rob, who is not in the game, is frozen");
    hear(bo, "You are frozen until further notice: spam");
    ask(bo, "look", "The staff have frozen you");
    ask(loam_connect(loam, "Rob", NULL), "look", "The staff have frozen you");
    loam_stop(loam);
}

TEST(what_is_done_from_outside_or_to_anothers_post_is_audited)
{
    const char *recording = test_path("recording");
    Loam *loam = start_farm(.args = WORDS("--record", recording));
    Client *ana = create_admin(loam, "Ana"), *bo = loam_create(loam, "Bo", NULL);
    ask(bo, "post general Buy gold here.", "number 1");
    assert_has(order(ana, "post general Welcome."), "number 2");
    assert_has(order(ana, "board general remove 1"), "You remove post 1.");
    assert_has(order(ana, "board general remove 2"), "You remove post 2.");
    ck_assert_int_eq(loam_admin(loam, "kick", "bo", "spam").status, 0);
    ck_assert_int_eq(loam_admin(loam, "ban", "192.0.2.7", "1h").status, 0);
    ck_assert_int_eq(loam_admin(loam, "erase", "bo").status, 0);
    order(ana, "look");
    const char *log = order(ana, "audit");
    assert_has(log, " admin: grant Ana admin\r\n");
    assert_has(log, " Ana at farm:yard: board general remove 1\r\n");
    assert_lacks(log, "remove 2");
    assert_has(log, " admin: kick bo spam\r\n");
    assert_has(log, " admin: ban 192.0.2.7 1h\r\n");
    assert_has(log, " admin: erase\r\n");
    loam_stop(loam);
    ck_assert_int_eq(loam_run("conform", farm(), recording).status, 0);
}

TEST(reports_and_the_audit_log_outlast_a_crash_and_can_be_searched)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = create_admin(loam, "Ana"), *bo = loam_create(loam, "Bo", NULL);
    order(bo, "typo it's 100% \"drry\"");
    order(bo, "idea a well");
    order(ana, "loa item spade 2");
    order(ana, "load item moon");
    order(ana, "motd Hello");
    loam_kill(loam);

    loam = start_farm(.limited = false);
    ana = loam_connect(loam, "Ana", NULL);
    const char *reports = order(ana, "reports");
    assert_has(reports, " #2 idea from Bo at farm:yard: a well\r\n");
    assert_has(reports, " #1 typo from Bo at farm:yard: it's 100% \"drry\"\r\n");
    assert_lacks(order(ana, "reports IT'S 100%"), "a well");
    assert_has(order(ana, "reports close 1"), "The report is closed.");
    assert_has(order(ana, "reports close 1"), "There is no open report of that number.");
    assert_has(order(ana, "reports typo"), "None.");
    const char *log = order(ana, "audit");
    assert_has(log, " Ana at farm:yard: load item spade 2\r\n");
    assert_has(log, ": motd Hello\r\n");
    assert_has(log, ": reports close 1\r\n");
    assert_lacks(log, "moon");
    assert_lacks(order(ana, "audit ana load"), "motd");
    client_line(ana, "audit");
    loam_stop(loam);
    ck_assert_str_eq(sql("SELECT name, topic, note FROM reports"), "2|idea|a well\n");
}

TEST(a_long_answer_is_paged_and_no_command_is_swallowed)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.width = 40, .height = 10});
    Client *bo = loam_create(loam, "Bo", NULL);
    const char *page = order(ana, "help");
    ck_assert_int_le(count_of(page, "\n"), 10);
    assert_has(page, "Enter: more, b: back, a: all, q: stop] ");
    order(bo, "say psst");
    assert_has(hear(ana, "psst"), "q: stop] ");
    assert_lacks(client_command(ana, "%s", ""), "Moving:");
    assert_has(client_command(ana, "b"), "Moving");
    assert_has(client_command(ana, "get spade"), "You get");
    client_command(ana, "help");
    assert_lacks(client_command(ana, "q"), "q: stop");
    assert_has(order(bo, "help"), "Topics");
    order(ana, "pager 5");
    assert_has(order(ana, "look"), "A sack lies here.");
    order(ana, "pager off");
    assert_has(order(ana, "help"), "Topics");
    order(ana, "prompt [%n]");
    assert_has(order(ana, "sit"), "\r\n[Ana] ");
    loam_stop(loam);
}

TEST(a_mark_repeats_the_last_command_but_never_a_password)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    assert_has(client_command(ana, "!"), "There is no command to repeat.");
    client_command(ana, "say again");
    assert_has(client_command(ana, " ! "), "You say, \"again\"");
    ask(ana, "password " TEST_PASSWORD " newpass12", "is changed");
    assert_has(client_command(ana, "!"), "You say, \"again\"");
    assert_has(client_command(ana, "alias p password newpass12"), "An alias cannot hold");
    client_command(ana, "alias do $*");
    assert_has(client_command(ana, "do password newpass12 other123"), "only when you type it");
    loam_stop(loam);
}

TEST(every_command_that_a_running_game_lists_has_help)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = create_admin(loam, "Ana");
    order(ana, "width 1000");
    char *list = test_keep(mem_copy_text(order(ana, "help")));
    assert_has(list, " password ");
    *strstr(list, "Topics:") = '\0';
    for (char *line; (line = strsep(&list, "\r")) && strchr(line, ':');) {
        const char *rest = strchr(line, ':') + 1;
        for (char word[64]; text_next_word(&rest, word, sizeof word);) {
            const char *help = client_command(ana, "help %s", word);
            ck_assert_msg(text_begins(help + strspn(help, "\r\n"), word) && count_of(help, ".") > 0,
                          "help %s: %s", word, help);
        }
    }
    loam_stop(loam);
}
