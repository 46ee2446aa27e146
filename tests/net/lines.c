/* From typed bytes to lines. */
#include "rig.h"

#define assert_lines(typed, lines) check_lines(typed, sizeof(typed) - 1, lines)

/* Sends the bytes in one write, and on another connection one byte at a time. */
static void check_lines(const char *typed, size_t length, const char *lines)
{
    for (int bytewise = 0; bytewise < 2; bytewise++) {
        Rig *rig = rig_new(EXEMPT, NULL);
        Client *ana = rig_join_raw(rig);
        size_t step = bytewise ? 1 : length;
        for (size_t at = 0; at < length; at += step)
            rig_feed(rig, ana, typed + at, step);
        client_end_input(ana);
        client_wait_close(ana);
        ck_assert_str_eq(rig->events.data, test_format("%sclose\n", lines));
        rig_free(rig);
    }
}

TEST(every_line_ending_ends_one_line)
{
    assert_lines("say one\nsay two\r\0say three\r\nfour\rfive\r\n",
                 "line say one\nline say two\nline say three\nline four\nline five\n");
    assert_lines("\r\n\n\r\0\r\r\n", "line \nline \nline \nline \nline \n");
    assert_lines("one\r" IAC "\xf1\ntwo\n", "line one\nline two\n");
}

TEST(a_bare_cr_runs_at_once_and_its_late_lf_adds_nothing)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    client_send_literal(ana, "say three\r");
    ck_assert_str_eq(client_wait_prompt(ana), "[say three]\r\n> ");
    assert_reply(ana, "\n", "");
    rig_free(rig);
}

TEST(erasing_takes_a_whole_character)
{
    assert_lines("lool\bk\n", "line look\n");
    assert_lines("caf\xc3\xa9\x7f"
                 "e \xf0\x9f\x90\x89\b!\n",
                 "line cafe !\n");
    assert_lines("\b\b\x7fgo\n", "line go\n");
    assert_lines("ab\033[A\bc\n", "line ac\n");
}

TEST(controls_escapes_and_broken_utf8_do_not_reach_the_server)
{
    assert_lines("say \033[2Jhi\a\0\x04 there\033[31m\n", "line say hi there\n");
    assert_lines("a\xc3(" IAC IAC "z\n", "line a\xef\xbf\xbd(\xef\xbf\xbdz\n");
    assert_lines("%n $n <red>;\tok\n", "line %n $n <red>; ok\n");
}

TEST(an_unfinished_last_line_is_not_run)
{
    assert_lines("look\ndrop all", "line look\n");
}

TEST(negotiation_may_share_a_read_with_the_login)
{
    assert_lines(WILL NAWS SB NAWS "\0\x50\0\x18" SE WILL TTYPE "connect Ana testpass1\r\n",
                 "line connect Ana testpass1\n");
    assert_lines("lo" SB NAWS "\0\r\0\n" SE "o" DO "\n"
                 "k\r\n",
                 "line look\n");
}

TEST(the_longest_line_passes_and_one_byte_more_does_not)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    Client *ana = rig_join_raw(rig);
    const char *longest = rig_repeat("x", LONGEST_INPUT_LINE);
    ck_assert_str_eq(client_command(ana, "%s", longest), test_format("[%s]\r\n> ", longest));
    ck_assert_str_eq(client_command(ana, "%sx", longest), "Too long\r\n> ");
    ck_assert_str_eq(client_command(ana, "%sx\b\b\b", longest), "Too long\r\n> ");
    /* Each broken byte becomes three. */
    ck_assert_str_eq(client_command(ana, "%s", rig_repeat("\xc3", 400)), "Too long\r\n> ");
    ck_assert_str_eq(client_command(ana, "look"), "[look]\r\n> ");
    rig_free(rig);
}

TEST(a_ten_megabyte_line_is_reported_once_despite_the_throttle)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig), *bo = rig_join_raw(rig);
    const char *megabyte = rig_repeat("0123456789", 100000);
    for (int i = 0; i < 10; i++) {
        client_send(ana, megabyte, strlen(megabyte));
        assert_has(client_command(bo, "here"), "[here]");
    }
    client_send_literal(ana, "\r\nlook\r\n");
    ck_assert_str_eq(client_wait_text(ana, "[look]"), "Too long\r\n> [look]");
    rig_free(rig);
}
