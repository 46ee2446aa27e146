/* Whatever bytes a client sends. */
#include "fixture.h"

#include "loam/base/random.h"
#include "loam/base/text.h"

TEST_BOTH_LOOPS(a_login_may_share_a_write_with_negotiation_or_come_byte_by_byte)
{
    static const char bytes[] = "\xff\xfb\x1f\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0\xff\xfb\x18"
                                "connect Ana testpass1\r\n";
    static const size_t pieces[] = {sizeof bytes - 1, 1};
    Loam *loam = start_farm(.program = program, .limited = true);
    loam_create(loam, "Ana", NULL);
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        Client *ana = client_connect(loam->port, &(ClientOptions){.silent = true});
        for (size_t at = 0; at < sizeof bytes - 1; at += pieces[i]) {
            Millis began = 0;
            client_send(ana, bytes + at, pieces[i]);
            wait_a_moment(&began, "the byte to be read by itself");
        }
        client_wait_prompt(ana);
        assert_has(client_wait_prompt(ana), "Welcome back, Ana.");
        assert_lacks(catch_up(ana), "no such");
        client_free(ana);
    }
    loam_stop(loam);
}

TEST(no_byte_of_a_window_size_reaches_a_command)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.width = 80, .height = 24});
    const char *speech = test_format("%sends.", repeat("word ", 39));
    client_send_literal(ana, "\xff\xfa\x1f\x00\xff\xff\x00\x50\xff\xf0");
    assert_has(client_command(ana, "say %s", speech), test_format("You say, \"%s\"", speech));
    client_send_literal(ana, "\xff\xfa\x1f\x00\x50\xff\xff\xf0\xff\xf0");
    const char *wrapped = client_command(ana, "say %s", speech);
    assert_has(wrapped, test_format("You say, \"%sword\r\n", repeat("word ", 13)));
    loam_stop(loam);
}

TEST(each_line_ending_gives_one_answer_and_one_prompt)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    client_send_literal(ana, "say one\nsay two\r\0say three\r");
    assert_has(client_wait_prompt(ana), "You say, \"one\"");
    assert_has(client_wait_prompt(ana), "You say, \"two\"");
    assert_has(client_wait_prompt(ana), "You say, \"three\"");
    client_send_literal(ana, "\n");
    assert_has(client_command(ana, "score"), "Level");
    ck_assert_int_eq(count_of(ana->text.data, "You say"), 3);
    /* Mudlet's mapper learns the prompt from this. */
    const char *prompt = client_command(ana, "%s", "");
    ck_assert_str_eq(prompt + strspn(prompt, "\r\n"), "<100hp 100ep 200sp> ");
    loam_stop(loam);
}

TEST(negotiation_that_changes_nothing_gets_no_reply)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_dial(loam, &(ClientOptions){.echo = true, .width = 80});
    client_send_literal(ana, "Ana\ny\ntestpass1\ntestpass1\n");
    hear(ana, "The Yard");
    catch_up(ana);
    size_t before = ana->raw.length;
    const char *noise = test_format("\xff\xfe\x01%s", repeat("\xff\xfb\x1f", 50));
    client_send(ana, noise, strlen(noise));
    catch_up(ana);
    ck_assert_int_eq(count_of(ana->raw.data + before, "\xff"), 1);
    loam_stop(loam);
}

TEST(ctrl_c_is_answered_before_the_next_command_every_time)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_create(loam, "Ana", NULL);
    for (int i = 0; i < 2; i++) {
        ana->raw_read = ana->raw.length;
        client_send_literal(ana, "\xff\xf4\xff\xfd\x06look\r\n");
        client_wait_literal(ana, "\xff\xfc\x06");
        client_wait_literal(ana, "The Yard");
        client_wait_literal(ana, "\xff\xf9");
    }
    loam_stop(loam);
}

TEST(a_players_text_stays_text)
{
    static const char *const verbs[] = {"say", "emote", "tell bo", "shout"};
    Loam *loam = start_farm(.limited = false);
    Client *bo = loam_create(loam, "Bo", &(ClientOptions){.names = {"xterm-direct"}, .width = 200});
    Client *ana = loam_create(loam, "Ana", NULL);
    catch_up(bo);
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        client_line(ana,
                    "%s <red>%%n%%s $n $actor \x1b[2J\x1b]0;x\a\xc2\x9b\x01\xff\xff\xfb\xc3 end",
                    verbs[i]);
        const char *heard = client_wait_text(bo, " end");
        const char *words = strstr(heard, "<red>%n%s $n $actor ");
        ck_assert_msg(words && text_is_clean(words, strlen(words)), "Bo got: %s", heard);
        assert_lacks(heard, "[2J");
    }
    Client *stranger = loam_dial(loam, NULL);
    assert_has(client_command(stranger, "create C\x1b[2Jy " TEST_PASSWORD), "Welcome, Cy.");
    assert_lacks(hear(bo, "Cy has entered"), "[2J");
    loam_stop(loam);
}

TEST_BOTH_LOOPS(a_ten_megabyte_line_is_refused_once_and_the_next_one_runs)
{
    Loam *loam = start_farm(.program = program, .limited = true);
    Client *bo = loam_create(loam, "Bo", NULL), *ana = loam_create(loam, "Ana", NULL);
    const char *megabyte = repeat("say words ", 100000);
    for (int i = 0; i < 10; i++) {
        client_send(ana, megabyte, strlen(megabyte));
        ask(bo, "score", "Level");
    }
    client_send_literal(ana, "\r\nsay short\r\n");
    assert_has(client_wait_prompt(ana), "too long");
    assert_has(client_wait_prompt(ana), "You say, \"short\"");
    hear(bo, "Ana says, \"short\"");
    assert_lacks(bo->text.data, "words");
    loam_stop(loam);
}

static void add_noise(Buf *out, Random *random)
{
    static const char *const pieces[] = {
        "\n",
        "\r\n",
        "\nsay ",
        "\nemote ",
        "\ntell bo ",
        "\nget ",
        "\nwidth 20\n",
        "\npassword\n",
        "\ncharacter play ",
        "\ncharacter new ",
        "\nscreenreader\n",
        "all",
        "testpass1",
        "界",
        "\x1b[",
        "\xff\xfd\xc9",
        "\xff\xfe\xc9",
        "\xff\xfd\x46",
        "\xff\xfb\x1f",
        "\xff\xfa\x1f\1\1\1\1",
        "\xff\xfa\x56\xff\xf0",
        "\xff\xfa\x27",
        "\xff\xfa\x46",
        "\xff\xf0",
        "\xff\xf0",
        "\xff",
        "\377\372\311Core.Supports.Set [\"UL 1\"",
        "\377\372\311Core.Ping\xff\xf0",
        "]\xff\xf0",
    };
    if (random_between(random, 0, 2))
        buf_add(out, pieces[random_between(random, 0, COUNT_OF(pieces) - 1)]);
    else
        buf_add_char(out, (char)random_next(random));
}

TEST_BOTH_LOOPS(random_bytes_in_the_lobby_and_the_game_harm_nobody)
{
    Loam *loam = start_farm(.program = program);
    Client *bo = loam_create(loam, "Bo", NULL);
    loam_create(loam, "Ana", NULL);
    ask(bo, "colour off", "Colour is off");
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Random random = {.state = seed};
        Client *noisy = seed % 3 ? loam_connect(loam, "Ana", NULL) : loam_dial(loam, NULL);
        Buf noise = {0};
        while (noise.length < 4000)
            add_noise(&noise, &random);
        if (seed % 10 == 0)
            buf_format(&noise, "\xff\xf0\xff\xfa\xc9%s", repeat("endless ", 3000));
        client_send(noisy, noise.data, noise.length);
        buf_free(&noise);
        client_end_input(noisy);
        client_wait_close(noisy);
        catch_up(bo);
    }
    ck_assert_int_gt(count_of(bo->text.data, "Ana says"), 30);
    for (char *rest = bo->text.data, *line; (line = strsep(&rest, "\r"));)
        ck_assert_msg(text_is_clean(line, strlen(line)), "Bo got: %s", line);
    loam_stop(loam);
}
