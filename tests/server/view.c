/* Wrapping, colour and prompts. */
#include "fixture.h"

#include "loam/base/random.h"
#include "loam/base/text.h"
#include "loam/view.h"

static char *shown(const char *text, int width, ColourDepth colour)
{
    Buf out = {0};
    buf_reserve(&out, 0);
    view_add_text(&out, text, strlen(text), (Style){.width = width, .colour = colour});
    return test_keep(out.data);
}

TEST(rows_break_at_words_and_are_measured_in_columns)
{
    static const char *const cases[][2] = {
        {"one two three four\n", "one two\r\nthree four\r\n"},
        {"1234567890 next", "1234567890\r\nnext"},
        {"1234567890123", "1234567890\r\n123"},
        {"  indented words", "  indented\r\nwords"},
        {"a\n\nb\n", "a\r\n\r\nb\r\n"},
        {"x日本語日本語", "x日本語日\r\n本語"},
        {"cafe\u0301 cafe\u0301s x", "cafe\u0301 cafe\u0301s\r\nx"},
        {"123456789e\u0301e\u0301", "123456789e\u0301\r\ne\u0301"},
        {"\033[31mone\033[0m two 34 five", "one two 34\r\nfive"},
        {"\033[31m1234567890 \033[0m\n", "1234567890\r\n"},
        {"\033[31m1234567890 \033[0m next", "1234567890\r\nnext"},
        {NO_WRAP "[Exits: north south]\n", "[Exits: north south]\r\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(shown(cases[i][0], 10, COLOUR_NONE), cases[i][1]);
}

static int columns_of(const char *text, size_t length)
{
    int columns = 0;
    int32_t character;
    for (const char *end = text + length; text < end; columns += text_character_width(character))
        text += text_decode(text, (size_t)(end - text), &character);
    return columns;
}

static const char *without_spacing(const char *text)
{
    char *kept = test_keep(mem_new(strlen(text) + 1));
    for (char *end = kept; *text; text++)
        if (!strchr(" \r\n", *text))
            *end++ = *text;
    return kept;
}

static void check_rows(const char *rows, int width)
{
    for (const char *row = rows, *end; (end = strchr(row, '\r')); row = end + 2) {
        const char *next = end + 2;
        int columns = columns_of(row, (size_t)(end - row));
        ck_assert_msg(columns > 0 && columns <= width && *row != ' ' && *row != '\xcc' &&
                          text_is_clean(row, (size_t)(end - row)) && (!*next || end[-1] != ' '),
                      "a bad row at width %d:\n%s", width, rows);
        ck_assert_msg(!*next || columns + 3 + columns_of(next, strcspn(next, " \r")) > width,
                      "an early break at width %d:\n%s", width, rows);
    }
}

TEST(wrapping_loses_nothing_fills_each_row_and_ignores_colour)
{
    static const char *const letters[] = {"a", "b", "é", "e\u0301", "界", "😀"};
    static const char *const colours[] = {SGR_RESET, SGR_GREEN, "\033[38;2;255;136;0m"};
    for (uint64_t seed = 1; seed <= 2000; seed++) {
        Random random = {.state = seed};
        Buf plain = {0}, coloured = {0};
        for (int64_t words = random_between(&random, 1, 30); words--;) {
            int64_t length = random_between(&random, 1, random_between(&random, 0, 9) ? 8 : 50);
            for (int64_t left = length + random_between(&random, 1, 3); left--; length--) {
                const char *piece =
                    length > 0 ? letters[random_between(&random, 0, COUNT_OF(letters) - 1)] : " ";
                buf_add(&plain, piece);
                buf_add(&coloured, piece);
                if (!random_between(&random, 0, 5))
                    buf_add(&coloured, colours[random_between(&random, 0, COUNT_OF(colours) - 1)]);
            }
        }
        buf_add_char(&plain, '\n');
        buf_add_char(&coloured, '\n');
        int width = (int)random_between(&random, 20, 100);
        const char *rows = shown(plain.data, width, COLOUR_NONE);
        check_rows(rows, width);
        ck_assert_str_eq(without_spacing(rows), without_spacing(plain.data));
        ck_assert_str_eq(shown(coloured.data, width, COLOUR_NONE), rows);
        ck_assert_str_eq(without_spacing(shown(coloured.data, width, COLOUR_TRUE)),
                         without_spacing(coloured.data));
        buf_free(&plain);
        buf_free(&coloured);
    }
}

TEST(each_client_gets_the_colours_that_it_can_show)
{
    static const struct {
        ClientOptions client;
        const char *text;
    } cases[] = {
        {{.silent = true}, "A rusty pump"},
        {{.names = {"dumb"}}, "A rusty pump"},
        {{.names = {"vt100"}}, "A \033[93mrusty\033[0m pump"},
        {{.names = {"xterm-256color"}}, "A \033[38;5;208mrusty\033[0m pump"},
        {{.names = {"MUDLET", "ANSI-TRUECOLOR", "MTTS 2349"}, .mccp2 = true, .eor = true},
         "A \033[38;2;255;136;0mrusty\033[0m pump"},
    };
    Loam *loam = start_farm(.limited = false);
    loam_create(loam, "Ana", NULL);
    Client *ana = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ana = loam_connect(loam, "Ana", &cases[i].client);
        catch_up(ana);
        assert_has(client_command(ana, "look"), cases[i].text);
    }
    ck_assert(ana->compressed);
    client_wait_literal(ana, "sp> \xff\xef");
    client_command(ana, "colour off");
    assert_lacks(client_command(ana, "look"), "\033");
    client_command(ana, "colour 256");
    assert_has(client_command(loam_connect(loam, "Ana", NULL), "look"), "\033[38;5;208m");
    loam_stop(loam);
}

TEST(one_speech_is_wrapped_for_each_hearer)
{
    Loam *loam = start_farm(.limited = false);
    Client *narrow = loam_create(loam, "Ana", &(ClientOptions){.width = 21});
    Client *unknown = loam_create(loam, "Bo", NULL), *chosen = loam_create(loam, "Cy", NULL);
    client_command(chosen, "width 30");
    client_line(unknown, "say %s", repeat("界", 45));
    hear(narrow, test_format("Bo says,\r\n\"%s\r\n%s\r\n", repeat("界", 10), repeat("界", 10)));
    hear(unknown, test_format("You say,\r\n\"%s\r\n", repeat("界", 39)));
    hear(chosen, test_format("\"%s\r\n%s\r\n", repeat("界", 14), repeat("界", 15)));
    client_command(narrow, "open hatch");
    ask(narrow, "look", "\n[Exits: north east down]\r\n");
    loam_stop(loam);
}

TEST(a_screen_reader_gets_whole_lines_and_no_repeated_prompt)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = loam_dial(loam, &(ClientOptions){.width = 40, .names = {"xterm"}});
    client_command(ana, "screenreader");
    const char *first = client_command(ana, "create Ana " TEST_PASSWORD);
    assert_has(first, "100 vitality, ");
    assert_lacks(first, "\033");
    const char *speech = repeat("long words.", 30), *said = client_command(ana, "say %s", speech);
    assert_has(said, speech);
    assert_lacks(said, "vitality");
    assert_has(client_command(loam_connect(loam, "Ana", NULL), "say %s", speech), speech);

    Client *bo = loam_create(loam, "Bo", &(ClientOptions){.names = {"A", "B", "MTTS 77"}});
    /* Each of its three names takes a round trip. */
    for (int i = 0; i < 3; i++)
        catch_up(bo);
    assert_has(client_command(bo, "say %s", speech), speech);
    loam_stop(loam);
}
