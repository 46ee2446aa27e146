/* The throttle, pauses and fairness. Times are only ever lower bounds, so load cannot fail them. */
#include "rig.h"

#include <sys/socket.h>

static void send_text(Client *client, const char *text)
{
    client_send(client, text, strlen(text));
}

static const char *numbered(const char *before, int count, const char *after)
{
    Buf text = {0};
    for (int i = 0; i < count; i++)
        buf_format(&text, "%s%d%s", before, i, after);
    return test_keep(text.data);
}

TEST(a_paste_runs_in_order_at_the_rate_while_others_are_answered)
{
    Rig *rig = rig_new("limits.commands=30/s", NULL);
    Client *ana = rig_join_raw(rig), *bo = rig_join_raw(rig);
    Millis start = clock_millis();
    send_text(ana, numbered("say ", 100, "\r\n"));
    client_command(bo, "look");
    ck_assert_int_lt(rig->lines, 20);
    rig->turns = 0;
    ck_assert_str_eq(client_wait_text(ana, "[say 99]\r\n> "), numbered("[say ", 100, "]\r\n> "));
    ck_assert_int_ge(clock_millis() - start, 1300);
    ck_assert_int_le(rig->turns, 50 + (clock_millis() - start) / 3);
    rig_free(rig);
}

static int lines_before_the_throttle(const char *setting, const char *input)
{
    Rig *rig = rig_new(setting, NULL);
    rig_feed(rig, rig_join_raw(rig), input, strlen(input));
    rig_assert_rests(rig);
    int lines = rig->lines;
    rig_free(rig);
    return lines;
}

TEST(the_burst_is_twice_the_count_except_for_the_smallest_counts)
{
    const char *lines = rig_repeat("123456789\n", 50);
    ck_assert_int_eq(lines_before_the_throttle("limits.commands=1/h", lines), 1);
    ck_assert_int_eq(lines_before_the_throttle("limits.commands=2/h", lines), 2);
    ck_assert_int_eq(lines_before_the_throttle("limits.commands=3/h", lines), 6);
    ck_assert_int_eq(lines_before_the_throttle("limits.commands=20/h", lines), 40);
    ck_assert_int_eq(lines_before_the_throttle("limits.bytes=100/h", lines), 20);
    ck_assert_int_eq(lines_before_the_throttle(EXEMPT, lines), 50);
}

TEST(negotiation_and_gmcp_count_as_bytes_but_not_as_commands)
{
    const char *flood = test_format("%slook\n", rig_repeat(DO SGA, 100));
    const char *pings = test_format(DO GMCP "%slook\n", rig_repeat(SB GMCP "Core.Ping" SE, 50));
    ck_assert_int_eq(lines_before_the_throttle("limits.bytes=100/h", flood), 0);
    ck_assert_int_eq(lines_before_the_throttle("limits.bytes=200/h", pings), 0);
    ck_assert_int_eq(lines_before_the_throttle("limits.commands=1/h", pings), 1);
    const char *crawls = test_format("%slook\n", rig_repeat(DO MSSP DONT MSSP, 10));
    ck_assert_int_eq(lines_before_the_throttle("limits.bytes=200/h", crawls), 0);
}

TEST(mudlets_opening_fits_in_the_default_burst)
{
    const char *opening = DO CHARSET DO EOR DO GMCP SB GMCP
        "Core.Hello {\"client\":\"Mudlet\",\"version\":\"4.18.5\"}" SE SB GMCP
        "Core.Supports.Set [\"Char 1\",\"Char.Skills 1\",\"Char.Items 1\",\"Room 1\",\"IRE.Rift "
        "1\","
        "\"IRE.Composer 1\",\"External.Discord 1\",\"Client.Media 1\",\"Char.Login 1\"]" SE SB GMCP
        "External.Discord.Hello" SE DO MSSP DO MCCP2 WILL TTYPE WILL NAWS SB CHARSET "\2UTF-8" SE
        "connect Ana testpass1\r\n";
    ck_assert_int_eq(lines_before_the_throttle("limits.bytes=2000/h", opening), 1);
}

TEST(reading_stops_when_a_few_kilobytes_wait)
{
    Rig *rig = rig_new("limits.commands=1/h", NULL);
    Client *ana = rig_join_raw(rig);
    send_text(ana, rig_repeat("look\n", 8000));
    rig_until(rig, net_stats(rig->net).bytes_in > 4096);
    rig_assert_rests(rig);
    ck_assert_int_le(net_stats(rig->net).bytes_in, 8192);
    ck_assert_int_eq(rig->lines, 1);
    rig_free(rig);
}

TEST(many_throttled_connections_all_wake)
{
    Rig *rig = rig_new("limits.commands=2/100ms", NULL);
    for (int i = 0; i < 30; i++)
        send_text(rig_join_raw(rig), numbered("", 3 + i * 7 % 9, "\nlast\n"));
    for (size_t i = 0; i < 30; i += 3)
        rig_hang_up(rig, rig->clients.items[i]);
    for (int i = 0; i < 30; i++)
        if (rig->clients.items[i])
            client_wait_text(rig->clients.items[i], test_format("[%d]\r\n> [last]", 2 + i * 7 % 9));
    rig_until(rig, rig->closes == 10);
    rig_free(rig);
}

TEST(an_exempt_paste_takes_turns_and_loses_nothing)
{
    Rig *rig = rig_new(EXEMPT, "limits.commands=1/h", "limits.bytes=1/h", NULL);
    Client *ana = rig_join_raw(rig), *bo = rig_join_raw(rig);
    ck_assert(conn_is_exempt(rig_conn(rig)));
    send_text(ana, numbered("say ", 3000, "\n"));
    client_command(bo, "look");
    ck_assert_int_lt(rig->lines, 100);
    ck_assert_str_eq(client_wait_text(ana, "[say 2999]\r\n> "), numbered("[say ", 3000, "]\r\n> "));
    rig_free(rig);
}

TEST(paused_input_waits_in_order)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    client_send_literal(ana, DO GMCP "pause\none\n" SB GMCP "Test.Pause" SE "two\n");
    client_wait_text(ana, "[pause]");
    rig_assert_rests(rig);
    ck_assert_str_eq(rig->events.data, "gmcp on\nline pause\n");
    conn_pause(rig_conn(rig), false);
    client_wait_gmcp(ana, "Test.Pause");
    rig_assert_rests(rig);
    ck_assert_int_eq(rig->lines, 2);
    conn_pause(rig_conn(rig), false);
    client_wait_text(ana, "[two]");
    rig_free(rig);
}

TEST(lines_before_a_half_close_are_answered_though_throttled_or_paused)
{
    Rig *rig = rig_new("limits.commands=2/50ms", NULL);
    Client *ana = rig_join_raw(rig);
    send_text(ana, numbered("", 10, "\n"));
    client_line(ana, "pause");
    client_end_input(ana);
    ck_assert_str_eq(client_wait_text(ana, "[9]\r\n> "), numbered("[", 10, "]\r\n> "));
    client_wait_text(ana, "[pause]\r\n> ");
    rig_assert_rests(rig);
    conn_pause(rig_conn(rig), false);
    conn_write(rig_conn(rig), "late", 4);
    ck_assert_str_eq(client_wait_close(ana), "late");
    ck_assert(!ana->reset);
    ck_assert_int_eq(rig->closes, 1);
    rig_free(rig);
}

TEST(a_peer_that_is_gone_is_noticed_while_paused_or_throttled)
{
    const char *inputs[] = {"pause\n", "look\nlook\n",
                            test_format("pause\n%s", rig_repeat("x\n", 10000)),
                            rig_repeat("look\n", 4000)};
    Rig *rig = rig_new("limits.commands=1/h", NULL);
    for (int i = 0; i < 2 * (int)COUNT_OF(inputs); i++) {
        Client *ana = rig_join_raw(rig);
        send_text(ana, inputs[i / 2]);
        client_wait_prompt(ana);
        rig_assert_rests(rig);
        struct linger reset = {.l_onoff = i % 2};
        setsockopt(ana->fd, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
        rig_hang_up(rig, ana);
        rig_until(rig, rig->closes == i + 1);
    }
    rig_free(rig);
}
