/* Input that no working client sends. */
#include "rig.h"

#include "loam/base/random.h"

#include <zlib.h>

TEST(subnegotiations_that_libtelnet_would_parse_are_ignored)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    Client *ana = rig_join_raw(rig);
    for (int i = 0; i < 10000; i++)
        client_send_literal(ana, SB "\x27\0\0A\1b" SE SB "\x24\0\0A\1b" SE);
    const char *facts = test_format(SB MSSP "\1%s" SE, rig_repeat("x", 511));
    client_send(ana, facts, strlen(facts));
    assert_reply(ana,
                 SB "\x5d"
                    "a\0" SE SB TTYPE SE SB TTYPE "\7" SE SB "\x27\0" SB MCCP2 SE,
                 "");
    ck_assert_str_eq(rig->events.data, "line end\n");
    rig_free(rig);
}

TEST(a_client_cannot_make_the_server_inflate)
{
    Rig *rig = rig_new(NULL);
    Client *ana = rig_join_raw(rig);
    const char *secret = rig_repeat("inflated\n", 20);
    Bytef packed[200];
    uLongf length = sizeof packed;
    ck_assert_int_eq(compress(packed, &length, (const Bytef *)secret, strlen(secret)), Z_OK);
    for (const char *byte = SB MCCP2 SE; *byte; byte++)
        rig_feed(rig, ana, byte, 1);
    client_send(ana, packed, length);
    client_send_literal(ana, SE "\r\nlook\r\n");
    client_wait_text(ana, "[look]");
    assert_lacks(rig->events.data, "inflated");
    rig_free(rig);
}

TEST(a_subnegotiation_that_never_ends_closes_the_connection_and_is_not_logged)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    const char *log = rig_capture_log();
    Client *ana = rig_join(rig, (ClientOptions){.gmcp = true}), *bo = rig_join_raw(rig);
    const char *longest = test_format("A.B %s", rig_repeat("x", 16380));
    client_send_gmcp(ana, longest);
    ck_assert_str_eq(client_wait_gmcp(ana, "A.B"), longest + 4);
    assert_reply(ana, "", "");

    buf_clear(&rig->events);
    client_line(ana, SB GMCP "%s", rig_repeat("testpass1\r\n", 3000));
    assert_has(client_wait_close(ana), "too long");
    ck_assert_str_eq(rig->events.data, "close\n");
    assert_has(test_read(log), "127.0.0.1: it sent a telnet subnegotiation");
    assert_lacks(test_read(log), "testpass1");
    assert_reply(bo, "", "");
    rig_free(rig);
}

#define PART(literal)                                                                              \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

static const struct {
    const char *bytes;
    size_t length;
} parts[] = {
    PART("look"),
    PART("say é龍"),
    PART("\r\n"),
    PART("\r\n"),
    PART("\n"),
    PART("\r"),
    PART("\r\0"),
    PART("\b"),
    PART("\033[A"),
    PART("hide\n"),
    PART("show\n"),
    PART(DO GMCP),
    PART(DO GMCP),
    PART(DONT GMCP),
    PART(DO EOR),
    PART(DONT EOR),
    PART(DO MSSP),
    PART(DONT MSSP),
    PART(DO CHARSET),
    PART(DO ECHO),
    PART(WILL TTYPE),
    PART(WILL NAWS),
    PART(DO TIMING_MARK),
    PART(IAC IAC),
    PART(IAC "\xf6"),
    PART(SB NAWS "\0" IAC IAC "\0\r" SE),
    PART(SB NAWS "\0\x50" IAC IAC "\xf0" SE),
    PART(SB TTYPE "\0xterm-256color" SE),
    PART(SB TTYPE "\0MTTS 333" SE),
    PART(SB CHARSET "\2ISO-8859-1" SE),
    PART(SB CHARSET "\1;UTF-8" SE),
    PART(SB GMCP "Core.Ping" SE),
    PART(SB GMCP "A.B {\r\n\"a\":1}" SE),
    PART(SB "\x27\0\3A" SE),
    PART(SB MCCP2 SE),
    PART(SB MSSP "\1a\2b" SE),
    PART(SB GMCP "Cut.Short" DO EOR),
};

static void add_part(Buf *stream, Random *random)
{
    int64_t which = random_between(random, 0, COUNT_OF(parts) - 1);
    buf_add_bytes(stream, parts[which].bytes, parts[which].length);
}

/* Returns all that the server and the client saw, with the stream read in pieces up to a size. */
static Buf play(Rig *rig, const Buf *stream, Random *random, int64_t smallest, int64_t largest)
{
    Client *client = rig_join_raw(rig);
    Conn *conn = rig_conn(rig);
    buf_clear(&rig->events);
    for (size_t at = 0, step; at < stream->length; at += step) {
        step = (size_t)min_int(random_between(random, smallest, largest),
                               (int64_t)(stream->length - at));
        rig_feed(rig, client, stream->data + at, step);
    }
    client_wait_text(client, "[the end]");
    const Terminal *terminal = conn_terminal(conn);
    Buf seen = {0};
    buf_format(&seen, "%s %dx%d %d %d %d %s ", rig->events.data, terminal->width, terminal->height,
               terminal->colour, terminal->screen_reader, terminal->gmcp, terminal->client);
    client_end_input(client);
    client_wait_close(client);
    buf_add_bytes(&seen, client->raw.data, client->raw.length);
    rig_hang_up(rig, client);
    test_keep(seen.data);
    return seen;
}

TEST(where_the_input_is_split_makes_no_difference)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    for (uint64_t seed = 1; seed <= 40; seed++) {
        Random random = {.state = seed};
        Buf stream = {0};
        for (int i = 0; i < 120; i++) {
            add_part(&stream, &random);
            if (random_between(&random, 0, 200) == 0)
                buf_add(&stream, rig_repeat("x", (size_t)random_between(&random, 980, 1010)));
        }
        buf_add(&stream, "\r\nthe end\r\n");
        Buf whole = play(rig, &stream, &random, 100000, 100000);
        Buf split = play(rig, &stream, &random, 1, seed % 4 ? 12 : 1);
        ck_assert_msg(whole.length == split.length &&
                          memcmp(whole.data, split.data, whole.length) == 0,
                      "seed %d gives two results", (int)seed);
        buf_free(&stream);
    }
    rig_free(rig);
}

/* The rig fails the test if anything unclean reaches a handler. */
TEST(random_bytes_harm_nobody_else)
{
    Rig *rig = rig_new(EXEMPT, NULL);
    Client *bo = rig_join_raw(rig);
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Random random = {.state = seed};
        Buf stream = {0};
        while (stream.length < 20000) {
            int64_t kind = random_between(&random, 0, 9);
            if (kind < (int64_t)(seed % 4))
                add_part(&stream, &random);
            else if (kind == 9)
                buf_format(&stream, IAC "%c", (int)random_between(&random, 236, 255));
            else if (kind == 8 && random_between(&random, 0, 50) == 0)
                buf_add(&stream, random_next(&random) % 2 ? DO MCCP2 : DONT MCCP2);
            else
                buf_add_char(&stream, (char)random_next(&random));
        }
        Client *noise = rig_join_raw(rig);
        client_send(noise, stream.data, stream.length);
        assert_reply(bo, "", "");
        client_end_input(noise);
        client_wait_close(noise);
        rig_hang_up(rig, noise);
        buf_free(&stream);
    }
    ck_assert_int_gt(rig->lines, 5000);
    ck_assert_int_eq(net_stats(rig->net).open, 1);
    rig_free(rig);
}
