/* When output leaves, its bounds, freezing and closing. */
#include "rig.h"

static const ClientOptions slow_reader = {.silent = true, .receive_buffer = 4096};

static void write_to_all(Rig *rig, const char *text)
{
    array_each (conn, &rig->conns)
        conn_write(*conn, text, strlen(text));
}

TEST(nothing_leaves_before_the_flush)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    int64_t before = net_stats(rig->net).bytes_out;
    client_line(ana, DO SGA "quit");
    for (Millis start = clock_millis(); !rig->closes; rig_check_patience(start, "it closes")) {
        net_wait(rig->net, 5);
        net_dispatch(rig->net);
    }
    net_wait(rig->net, 0);
    ck_assert(!client_poll(ana));
    ck_assert_int_eq(net_stats(rig->net).bytes_out, before);
    net_flush(rig->net);
    ck_assert_int_eq(net_stats(rig->net).bytes_out - before,
                     (int)strlen(WONT SGA "[quit]\r\n> " GA));
    rig_free(rig);
}

TEST(a_broadcast_goes_in_slices_behind_a_reply)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    Client *last = NULL;
    for (int i = 0; i < 300; i++)
        last = rig_join_raw(rig);
    int64_t read = net_stats(rig->net).bytes_in, sent = net_stats(rig->net).bytes_out;
    client_send_literal(last, "\n");
    for (Millis start = clock_millis(); net_stats(rig->net).bytes_in == read; net_wait(rig->net, 5))
        rig_check_patience(start, "the line is read");
    write_to_all(rig, "!");
    net_dispatch(rig->net);
    net_flush(rig->net);
    int64_t reply = (int64_t)strlen("[]\r\n> " GA);
    ck_assert_int_eq(net_stats(rig->net).bytes_out - sent, 1 + reply + 64);
    /* Each of these would sleep for ever if it slept at all. */
    for (int i = 0; i < 4; i++)
        rig_turn(rig, HOUR);
    ck_assert_int_eq(net_stats(rig->net).bytes_out - sent, reply + 300);

    /* More connections have input than one turn takes. */
    array_each (client, &rig->clients)
        client_line(*client, "look");
    array_each (client, &rig->clients)
        assert_has(client_wait_text(*client, "[look]"), "!");
    rig_free(rig);
}

TEST(a_client_that_never_reads_is_disconnected)
{
    Rig *rig = rig_new(EXEMPT, "limits.output_bytes=50000", NULL);
    const char *log = rig_capture_log(), *row = rig_repeat("x", 4000);
    Client *bo = rig_join_raw(rig);
    rig_join(rig, slow_reader);
    int rows = 0;
    for (; rows < 500 && rig_conn(rig); rows++) {
        conn_write(rig_conn(rig), row, strlen(row));
        assert_reply(bo, "", "");
    }
    ck_assert_int_eq(rig->closes, 1);
    ck_assert_int_gt(rows, 50000 / 4000);
    assert_has(test_read(log), "limits.output_bytes");
    rig_free(rig);
}

TEST(a_client_that_is_behind_gets_no_turn_until_it_catches_up)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    Client *ana = rig_join(rig, (ClientOptions){.silent = true, .receive_buffer = 65536});
    const char *input = rig_repeat("spew 100000\n", 40);
    rig_feed(rig, ana, input, strlen(input));
    rig_assert_rests(rig);
    ck_assert_int_lt(rig->lines, 10);
    for (int i = 0; i < 40; i++)
        ck_assert_uint_eq(strspn(client_wait_prompt(ana), "."), 100000);
    rig_free(rig);
}

TEST(unread_input_does_not_cost_the_last_output)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    Client *ana = rig_join(rig, slow_reader);
    Conn *conn = rig_conn(rig);
    const char *farewell = rig_repeat("x", 60000), *junk = rig_repeat("look\n", 200000);
    conn_write(conn, farewell, strlen(farewell));
    client_send(ana, junk, 20000);
    conn_close(conn);
    conn_close(conn);
    conn_write(conn, "!", 1);
    conn_mark_prompt(conn);
    rig_assert_rests(rig);
    client_send(ana, junk, strlen(junk));
    client_end_input(ana);
    ck_assert_str_eq(client_wait_close(ana), farewell);
    ck_assert(!ana->reset);
    ck_assert_str_eq(rig->events.data, "close\n");
    rig_free(rig);
}

TEST(a_close_does_not_wait_for_ever)
{
    Rig *rig = rig_new(NULL);
    int before = rig_open_descriptors();
    client_line(rig_join(rig, slow_reader), "spew 900000");
    rig_until(rig, rig->lines == 1);
    conn_close(rig_conn(rig));
    client_line(rig_join_raw(rig), "quit");
    rig_until(rig, rig->closes == 2);
    ck_assert_int_eq(rig_open_descriptors(), before + 4);
    rig_until(rig, rig_open_descriptors() == before + 2);
    rig_free(rig);
}

TEST(a_freeze_notice_overtakes_what_is_held)
{
    Rig *rig = rig_new(NULL);
    Client *clients[] = {rig_join_raw(rig), rig_join(rig, (ClientOptions){.mccp2 = true})};
    write_to_all(rig, "held ");
    net_freeze(rig->net, "The disk is full.");
    write_to_all(rig, "too ");
    Client *late = rig_dial(rig, (ClientOptions){.silent = true});
    client_wait_text(late, "full.\r\n");
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        ck_assert_str_eq(client_wait_text(clients[i], "full.\r\n"), "\r\nThe disk is full.\r\n");
        rig_feed(rig, clients[i], "look\n", 5);
    }
    rig_assert_rests(rig);
    ck_assert(!client_poll(clients[0]) && !client_poll(clients[1]) && !client_poll(late));
    ck_assert_str_eq(late->raw.data, "\r\nThe disk is full.\r\n");
    ck_assert_int_eq(rig->lines, 0);

    net_thaw(rig->net);
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        ck_assert_str_eq(client_wait_prompt(clients[i]), "held too [look]\r\n> ");
    ck_assert_str_eq(client_wait_prompt(late), "Hello\r\n> ");
    rig_join_raw(rig);
    rig_free(rig);
}

TEST(a_freeze_holds_only_what_followed_the_last_flush)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    for (int i = 0; i < 100; i++)
        rig_join_raw(rig);
    write_to_all(rig, "safe");
    net_flush(rig->net);
    write_to_all(rig, "held");
    conn_close(rig_conn(rig));
    net_freeze(rig->net, NULL);
    rig_assert_rests(rig);
    net_free(rig->net);
    rig->net = NULL;
    array_each (client, &rig->clients)
        ck_assert_str_eq(client_wait_close(*client), "safe");
    rig_free(rig);
}

TEST(a_peer_that_leaves_during_a_freeze_is_noticed)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    net_freeze(rig->net, NULL);
    client_line(ana, "look");
    rig_hang_up(rig, ana);
    rig_until(rig, rig->closes == 1);
    ck_assert_int_eq(rig->lines, 0);
    rig_free(rig);
}

TEST(freeing_the_net_sends_what_is_unsent_and_calls_no_handler)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    for (int i = 0; i < 100; i++)
        client_line(rig_join(rig, (ClientOptions){.mccp2 = i % 2}), "%s", "");
    rig_until(rig, rig->lines == 100);
    rig_join(rig, slow_reader);
    const char *heap = rig_repeat("x", 900000);
    conn_write(rig_conn(rig), heap, strlen(heap));
    write_to_all(rig, "Goodbye");
    client_line(rig->clients.items[0], "look");
    net_free(rig->net);
    rig->net = NULL;
    for (int i = 0; i < 100; i++)
        ck_assert_str_eq(client_wait_close(rig->clients.items[i]), "[]\r\n> Goodbye");
    ck_assert(rig->lines == 100 && rig->closes == 0);
    rig_free(rig);
}
