/* An open WebSocket. */
#include "rig.h"

#include "loam/base/random.h"

enum { WHOLE = WEB_FINAL | WEB_TEXT };

static void assert_echoes(WebClient *client, const char *text)
{
    web_send_frame(client, WHOLE, text, strlen(text));
    ck_assert(strcmp(web_next_text(client), text) == 0);
}

TEST(messages_of_each_length_up_to_the_limit_arrive_whole)
{
    static const size_t lengths[] = {0, 1, 125, 126, 4096, 65535, LONGEST_INPUT_FRAME};
    Rig *rig = rig_new(EXEMPT, NULL);
    WebClient *client = rig_join_web(rig);
    ck_assert(conn_is_web(rig_conn(rig)));
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        assert_echoes(client, rig_repeat("x", lengths[i]));
    rig_assert_rests(rig);
    rig_free(rig);
}

TEST(the_throttle_lets_a_message_through_that_is_longer_than_its_burst)
{
    Rig *rig = rig_new(NULL);
    assert_echoes(rig_join_web(rig), rig_repeat("x", 60000));
    rig_free(rig);
}

TEST(the_throttle_holds_messages_back_in_order)
{
    Rig *rig = rig_new("limits.commands=1/h", NULL);
    WebClient *client = rig_join_web(rig);
    web_send(client, "one");
    web_send(client, "two");
    ck_assert_str_eq(web_next_text(client), "one");
    rig_assert_rests(rig);
    ck_assert_int_eq(rig->frames, 1);
    rig_free(rig);
}

TEST(fragments_join_around_a_ping_however_the_bytes_are_cut)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    WebClient *client = rig_join_web(rig);
    Buf bytes = {0};
    web_add_frame(&bytes, WEB_TEXT, "caf\xc3", 4);
    web_add_frame(&bytes, WEB_FINAL | WEB_PING, "there?", 6);
    web_add_frame(&bytes, WEB_MORE, "", 0);
    web_add_frame(&bytes, WEB_FINAL | WEB_MORE, "\xa9", 1);
    for (size_t i = 0; i < bytes.length; i++)
        rig_feed(rig, client->socket, bytes.data + i, 1);
    ck_assert_str_eq(web_next_text(client), "café");
    ck_assert_str_eq(buf_text(&client->pong), "there?");
    buf_free(&bytes);
    rig_free(rig);
}

#define BYTES(literal) literal, sizeof(literal) - 1
#define NO_MASK "\0\0\0\0"

TEST(a_bad_frame_closes_its_own_connection_only)
{
    static const struct {
        const char *bytes;
        size_t length;
        int code;
    } cases[] = {
        {BYTES("\x81\x02hi"), 1002},
        {BYTES("\xc1\x80" NO_MASK), 1002},
        {BYTES("\x83\x80" NO_MASK), 1002},
        {BYTES("\x80\x80" NO_MASK), 1002},
        {BYTES("\x01\x80" NO_MASK "\x81\x80" NO_MASK), 1002},
        {BYTES("\x09\x80" NO_MASK), 1002},
        {BYTES("\x89\xfe\x00\x7e"), 1002},
        {BYTES("\x81\xfe\x00\x01" NO_MASK "x"), 1002},
        {BYTES("\x88\x81" NO_MASK "\x03"), 1002},
        {BYTES("\x88\x82" NO_MASK "\x03\xed"), 1002},
        {BYTES("\x82\x80" NO_MASK), 1003},
        {BYTES("\x81\x82" NO_MASK "\xc0\x80"), 1007},
        {BYTES("\x81\x83" NO_MASK "\xed\xa0\x80"), 1007},
        {BYTES("\x81\xff\0\0\0\0\0\x01\0\x01"), 1009},
        {BYTES("\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff"), 1009},
        {BYTES("\x01\x81" NO_MASK "x\x80\xff\0\0\0\0\0\x01\0\0"), 1009},
        {BYTES("\x88\x82" NO_MASK "\x0f\xa0"), 4000},
        {BYTES("\x88\x80" NO_MASK), 1000},
    };
    Rig *rig = rig_new(EXEMPT, NULL);
    WebClient *bystander = rig_join_web(rig);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WebClient *client = rig_join_web(rig);
        client_send(client->socket, cases[i].bytes, cases[i].length);
        int code = web_wait_close(client);
        ck_assert_msg(code == cases[i].code, "case %zu closed with %d", i, code);
        assert_echoes(bystander, "still here");
    }
    ck_assert_int_eq(rig->frames, COUNT_OF(cases));
    rig_free(rig);
}

TEST(damaged_frames_never_harm_the_server)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    WebClient *bystander = rig_join_web(rig);
    Random random = {.state = 7};
    for (int round = 0; round < 60; round++) {
        Buf bytes = {0};
        web_add_frame(&bytes, WEB_TEXT, "one", 3);
        web_add_frame(&bytes, WEB_FINAL | WEB_PING, "", 0);
        web_add_frame(&bytes, WEB_FINAL | WEB_MORE, rig_repeat("é", 70), 140);
        web_add_frame(&bytes, WHOLE, "two", 3);
        bytes.data[random_next(&random) % 24] = (char)random_next(&random);
        WebClient *client = rig_join_web(rig);
        client_send(client->socket, bytes.data, bytes.length);
        client_end_input(client->socket);
        web_wait_close(client);
        buf_free(&bytes);
    }
    assert_echoes(bystander, "still here");
    rig_free(rig);
}

TEST(text_play_turns_telnets_signs_into_messages)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    WebClient *client = rig_join_web(rig);
    Conn *conn = rig_conn(rig);
    conn_write(conn, "unheard", 7);
    conn_begin_text(conn, (Terminal){0});
    conn_write(conn, "a\r\n", 3);
    conn_write(conn, "\"b\"", 3);
    conn_send_gmcp(conn, "Char.Name", "[1]", 3);
    web_send(client, "line hide");
    web_send(client, "line quit");
    ck_assert_str_eq(web_next_text(client), "{\"type\":\"text\",\"text\":\"a\\n\\\"b\\\"\"}");
    ck_assert_str_eq(web_next_text(client),
                     "{\"type\":\"gmcp\",\"name\":\"Char.Name\",\"data\":[1]}");
    ck_assert_str_eq(web_next_text(client), "{\"type\":\"echo\",\"on\":false}");
    ck_assert_str_eq(web_next_text(client),
                     "{\"type\":\"text\",\"text\":\"[hide]\\n> \",\"prompt\":true}");
    assert_has(web_next_text(client), "[quit]");
    ck_assert_int_eq(web_wait_close(client), 1000);
    rig_free(rig);
}

TEST(a_freeze_holds_messages_until_the_thaw)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    WebClient *client = rig_join_web(rig);
    conn_send_frame(rig_conn(rig), "held", 4);
    net_freeze(rig->net, "The disk is full.");
    rig_assert_rests(rig);
    client_poll(client->socket);
    ck_assert_uint_eq(client->socket->wire.length, client->read);
    net_thaw(rig->net);
    ck_assert_str_eq(web_next_text(client), "held");
    rig_free(rig);
}

TEST(a_stopping_server_says_it_is_going_away)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    WebClient *client = rig_join_web(rig);
    net_free(rig->net);
    rig->net = NULL;
    ck_assert_int_eq(web_wait_close(client), 1001);
    rig_free(rig);
}
