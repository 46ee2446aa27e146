/* Negotiation. */
#include "rig.h"

TEST(the_offers_come_first_and_nothing_waits_for_an_answer)
{
    Rig *rig = rig_new(NULL);
    Client *raw = rig_join_raw(rig);
    ck_assert_str_eq(raw->wire.data, OFFERS "Hello\r\n> " GA);
    const Terminal *terminal = conn_terminal(rig_conn(rig));
    ck_assert(terminal->colour == COLOUR_NONE && !terminal->gmcp && !terminal->width);
    ck_assert_str_eq(terminal->client, "");
    rig_free(rig);
}

TEST(only_a_change_is_answered)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    assert_reply(ana, DO EOR DONT GMCP WONT TTYPE, "");
    for (int i = 0; i < 50; i++)
        client_send_literal(ana, WILL NAWS);
    assert_reply(ana, DO EOR DONT GMCP WONT TTYPE DONT ECHO WONT SGA DONT "\x63", "");
    assert_reply(ana, DONT EOR DONT EOR, WONT EOR);
    assert_reply(ana, DO EOR DO EOR, WILL EOR);
    assert_reply(ana, WONT NAWS WONT NAWS WILL NAWS WILL NAWS, DONT NAWS DO NAWS);
    rig_free(rig);
}

TEST(what_putty_opens_with_is_refused_but_for_size_and_type)
{
    Rig *rig = rig_new(NULL);
    assert_reply(rig_join_raw(rig),
                 WILL NAWS WILL "\x20" WILL TTYPE WILL "\x27" DO ECHO WILL SGA DO SGA,
                 DONT "\x20" SB TTYPE "\x01" SE DONT "\x27" WONT ECHO DONT SGA WONT SGA);
    assert_reply(rig_join_raw(rig), WILL "\x22" DO "\0" WILL "\0" WILL MCCP2 DO NAWS,
                 DONT "\x22" WONT "\0" DONT "\0" DONT MCCP2 WONT NAWS);
    rig_free(rig);
}

TEST(ctrl_c_gets_its_timing_mark_every_time)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    for (int i = 0; i < 2; i++)
        assert_reply(ana, IAC "\xf4" DO TIMING_MARK "look\r\n", WONT TIMING_MARK "[look]\r\n> " GA);
    assert_reply(ana, IAC "\xf6", "\r\n[Yes]\r\n");
    rig_free(rig);
}

TEST(prompts_end_in_eor_where_agreed)
{
    Rig *rig = rig_new(NULL);
    assert_reply(rig_join(rig, (ClientOptions){.eor = true}), "\n", "[]\r\n> " IAC "\xef");
    assert_reply(rig_join(rig, (ClientOptions){0}), "\n", "[]\r\n> " GA);
    rig_free(rig);
}

TEST(input_is_hidden_each_time_though_the_client_never_acknowledges)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    for (int i = 0; i < 2; i++) {
        assert_reply(ana, "hide\n", WILL ECHO "[hide]\r\n> " GA);
        assert_reply(ana, DO ECHO "hide\n", "[hide]\r\n> " GA);
        assert_reply(ana, "show\n", WONT ECHO "\r\n[show]\r\n> " GA);
        assert_reply(ana, "show\n", "[show]\r\n> " GA);
    }
    assert_reply(ana, DONT ECHO, "");
    rig_free(rig);
}

TEST(late_answers_about_echo_do_not_show_a_password)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    client_send_literal(ana, "hide\nshow\nhide\nwait\n");
    client_wait_text(ana, "[wait]");
    client_wait_prompt(ana);
    assert_reply(ana, DO ECHO DONT ECHO DO ECHO, "");
    ck_assert(ana->hidden);
    rig_free(rig);
}

TEST(window_sizes_may_hold_255)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    const Terminal *terminal = conn_terminal(rig_conn(rig));
    assert_reply(ana, WILL NAWS SB NAWS "\0" IAC IAC "\0\x50" SE, "");
    ck_assert(terminal->width == 255 && terminal->height == 80);
    assert_reply(ana, SB NAWS "\0\x50" IAC IAC "\xf0" SE, "");
    ck_assert(terminal->width == 80 && terminal->height == 0xfff0);
    assert_reply(ana, SB NAWS "\0\x10\0" SE SB NAWS "\0\x10\0\x10\0" SE SB NAWS SE, "");
    ck_assert_int_eq(terminal->width, 80);
    assert_reply(ana, SB NAWS "\0\0\0\0" SE, "");
    ck_assert(terminal->width == 0 && terminal->height == 0);
    rig_free(rig);
}

static int count_of(const Buf *buf, const char *part)
{
    int count = 0;
    for (const char *at = buf->data; (at = strstr(at, part)); at++)
        count++;
    return count;
}

TEST(colour_follows_the_terminal_names)
{
    static const struct {
        ClientOptions options;
        ColourDepth colour;
        int requests;
        bool screen_reader;
    } cases[] = {
        {{.names = {"MUDLET", "ANSI-TRUECOLOR", "MTTS 2349"}, .gmcp = true}, COLOUR_TRUE, 3, false},
        {{.names = {"TINTIN++", "xterm", "MTTS 271"}}, COLOUR_TRUE, 3, false},
        {{.names = {"TINTIN++", "xterm-256color", "MTTS 65"}}, COLOUR_16, 3, true},
        {{.names = {"A", "B", "mtts 9"}}, COLOUR_256, 3, false},
        {{.names = {"A", "ANSI", "MTTS 4"}, .gmcp = true}, COLOUR_NONE, 3, false},
        {{.names = {"XTERM-256COLOR"}}, COLOUR_256, 2, false},
        {{.names = {"xterm-direct"}}, COLOUR_TRUE, 2, false},
        {{.names = {"XTERM"}}, COLOUR_16, 2, false},
        {{.names = {"dumb"}}, COLOUR_NONE, 2, false},
        {{.names = {"A", "xterm-truecolor", "C", "D"}}, COLOUR_TRUE, 4, false},
        {{.gmcp = true}, COLOUR_16, 0, false},
        {{.eor = true}, COLOUR_NONE, 0, false},
    };
    Rig *rig = rig_new(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Client *client = rig_join(rig, cases[i].options);
        const Terminal *terminal = conn_terminal(rig_conn(rig));
        const char *name = cases[i].options.names[0];
        ck_assert_msg(terminal->colour == cases[i].colour, "case %zu: %d", i, terminal->colour);
        ck_assert_int_eq(terminal->screen_reader, cases[i].screen_reader);
        ck_assert_int_eq(count_of(&client->raw, SB TTYPE "\x01" SE), cases[i].requests);
        ck_assert_str_eq(terminal->client, name ? name : "");
    }
    rig_free(rig);
}

TEST(a_terminal_name_is_kept_short_and_clean)
{
    Rig *rig = rig_new(NULL);
    rig_join(rig, (ClientOptions){.names = {test_format("\033\r\n\xc3%s", rig_repeat("x", 900))}});
    ck_assert_str_eq(conn_terminal(rig_conn(rig))->client, rig_repeat("x", 31));
    rig_free(rig);
}

TEST(a_crawler_gets_the_facts_once)
{
    Rig *rig = rig_new(NULL);
    assert_reply(rig_join_raw(rig), DO MSSP DO MSSP,
                 SB MSSP "\1NAME\2Rig\1PLAYERS\2"
                         "0" SE);
    rig_free(rig);
}

TEST(gmcp_keeps_its_place_among_lines)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    client_send_literal(ana, SB GMCP
                        "Too.Early" SE "one\n" DO GMCP SB GMCP "Core.Hello {\"a\":\n1}" SE
                        "tw" SB GMCP "External.Discord.Hello" SE "o\n" SB GMCP SE SB GMCP
                        " {}" SE SB GMCP "\033[2Jcore.ping  {\xc3" IAC IAC SE DONT GMCP SB GMCP
                        "Too.Late" SE "three\n");
    client_wait_text(ana, "[three]");
    ck_assert_str_eq(rig->events.data, "line one\ngmcp on\ngmcp Core.Hello <{\"a\":\n1}>\n"
                                       "gmcp External.Discord.Hello <>\nline two\n"
                                       "gmcp core.ping <{\xc3\xff>\nline three\n");
    ck_assert_str_eq(client_wait_gmcp(ana, "Test.Hello"), "{}");
    ck_assert_str_eq(client_wait_gmcp(ana, "core.ping"), "{\xc3\xff");
    conn_send_gmcp(rig_conn(rig), "Not.Sent", "{}", 2);
    assert_reply(ana, "", "");
    rig_free(rig);
}

#define CHARSET_OFFER SB CHARSET "\1;UTF-8;ISO-8859-1;US-ASCII" SE

TEST(text_is_converted_for_a_client_that_chooses_latin_1)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join(rig, (ClientOptions){.charset = "ISO-8859-1", .gmcp = true});
    assert_has(ana->raw.data, CHARSET_OFFER);
    assert_reply(ana, "caf\xe9 \xe9\b" IAC IAC "\x9b\n", "[caf\xe9 " IAC IAC "]\r\n> " GA);
    assert_has(rig->events.data, "line café ÿ\n");
    const char *text = "“ÿ” — 龍 Łódź";
    conn_write(rig_conn(rig), text, strlen(text));
    conn_send_gmcp(rig_conn(rig), "A.B", "\"é\"", 4);
    assert_reply(ana, "",
                 "\"" IAC IAC "\" -- ? L\xf3"
                 "dz" SB GMCP "A.B \"é\"" SE);
    rig_free(rig);
}

TEST(an_ascii_client_gets_the_nearest_spelling)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join(rig, (ClientOptions){.charset = "US-ASCII"});
    const char *text = test_format(SGR_BOLD "café 🐉\xc3%s.", rig_repeat("⑽", 500));
    conn_write(rig_conn(rig), text, strlen(text));
    ck_assert_str_eq(client_wait_text(ana, "."),
                     test_format(SGR_BOLD "cafe ??%s.", rig_repeat("(10)", 500)));
    assert_reply(ana, "a\xe9z\n", "[a?z]\r\n> " GA);
    rig_free(rig);
}

TEST(any_other_outcome_of_charset_means_utf8)
{
    Rig *rig = rig_new(NULL);
    const char *choices[] = {NULL, "UTF-8", "KOI8-R"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        Client *client = rig_join(rig, (ClientOptions){.charset = choices[i]});
        assert_reply(client, SB CHARSET "\2US-ASCII" SE "龍é\n", "[龍é]\r\n> " GA);
    }
    rig_free(rig);
}

TEST(a_clients_own_charset_request_is_answered)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    assert_reply(ana, WILL CHARSET, DO CHARSET);
    assert_reply(ana, SB CHARSET "\1 ascii utf-8 latin1" SE, SB CHARSET "\2utf-8" SE);
    assert_reply(ana, SB CHARSET "\1;BIG5;" SE SB CHARSET "\1" SE,
                 SB CHARSET "\3" SE SB CHARSET "\3" SE);
    assert_reply(ana, SB CHARSET "\1[TTABLE]\1,BIG5,ISO-8859-1" SE "\xe9\n",
                 SB CHARSET "\2ISO-8859-1" SE "[\xe9]\r\n> " GA);
    assert_reply(ana, DO CHARSET SB CHARSET "\1;UTF-8" SE, CHARSET_OFFER SB CHARSET "\3" SE);
    rig_free(rig);
}

TEST(compression_begins_on_do_and_ends_on_dont)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    assert_reply(ana, "one\n" DO MCCP2 "two\n", "[one]\r\n> " GA SB MCCP2 SE "[two]\r\n> " GA);
    ck_assert(ana->compressed);
    size_t before = ana->wire.length;
    ck_assert_uint_eq(strspn(client_command(ana, "spew 500000"), "."), 500000);
    ck_assert_uint_lt(ana->wire.length - before, 10000);
    assert_reply(ana, DONT MCCP2, WONT MCCP2);
    ck_assert(!ana->compressed);
    assert_reply(ana, DO MCCP2, WILL MCCP2 SB MCCP2 SE);
    ck_assert(ana->compressed);
    client_line(ana, "quit");
    ck_assert_str_eq(client_wait_close(ana), "[quit]\r\n> ");
    ck_assert(!ana->compressed);
    rig_free(rig);
}

TEST(compression_can_be_turned_off)
{
    Rig *rig = rig_new("net.compress=off", NULL);
    Client *ana = rig_join_raw(rig);
    assert_lacks(ana->raw.data, WILL MCCP2);
    assert_reply(ana, DO MCCP2, WONT MCCP2);
    rig_free(rig);
}
