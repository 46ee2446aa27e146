/* Text, colour markup and JSON. */
#include "loam/base/text.h"
#include "loam/base/colour.h"
#include "loam/base/json.h"
#include "loam/base/random.h"
#include "output.h"

#include <jansson.h>

/* A run of the pieces, and of single bytes if `with_bytes`. */
static Buf new_jumble(Random *random, const char *const *pieces, size_t count, bool with_bytes)
{
    Buf text = {0};
    buf_reserve(&text, 0);
    for (int64_t left = random_between(random, 0, 16); left > 0; left--) {
        if (with_bytes && random_next(random) % 2)
            buf_add_char(&text, (char)random_next(random));
        else
            buf_add(&text, pieces[random_next(random) % count]);
    }
    return text;
}

TEST(cleaning_keeps_text_and_drops_what_steers_a_terminal)
{
    static const char *const rows[][2] = {
        {"café 漢 %n $n", "café 漢 %n $n"},
        {"a\tb\r\nc\a\x7f", "a bc"},
        {"a\033[2Jb\033[38;5;1mc", "abc"},
        {"a\033]0;title\ab\033]0;title\033\\c", "abc"},
        {"a\033OAb\033(Bc\033", "abc"},
        {"a\xc2\x9b"
         "2J",
         "a2J"},
        {"a\xe2\x80\xa8z", "az"},
        {"\xff\xc0\xaf", "\ufffd\ufffd\ufffd"},
        {"\xed\xa0\x80", "\ufffd\ufffd\ufffd"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_adds(text_add_clean(&out, rows[i][0], strlen(rows[i][0])), rows[i][1]);
        ck_assert(text_is_clean(rows[i][0], strlen(rows[i][0])) == (i == 0));
    }
    const char override[] = {'\xe2', '\x80', '\xae'};
    assert_adds(text_add_clean(&out, override, sizeof override), "");
    ck_assert(text_is_clean("a\nb", 3));
}

TEST(any_bytes_come_out_clean_and_stay_so)
{
    static const char *const pieces[] = {"\033", "[", "]", "m", "é", "\xe2\x80", "\xf0\x9f", "\n"};
    Random random = {.state = 6};
    for (int round = 0; round < 20000; round++) {
        Buf raw = new_jumble(&random, pieces, COUNT_OF(pieces), true), clean = {0};
        /* With nothing after the bytes, the sanitizer sees a read past them. */
        char *exact = memcpy(mem_new(raw.length), raw.data, raw.length);
        text_add_clean(&clean, exact, raw.length);
        const char *text = buf_text(&clean);
        json_t *utf8 = json_stringn(text, clean.length);
        ck_assert(utf8 && text_is_clean(text, clean.length) && strlen(text) == clean.length &&
                  !strpbrk(text, "\033\n\r\xff"));
        assert_adds(text_add_clean(&out, text, clean.length), text);
        json_decref(utf8);
        free(exact);
        buf_free(&raw);
        buf_free(&clean);
    }
}

TEST(characters_have_a_length_and_a_width)
{
    int32_t character;
    ck_assert_uint_eq(text_decode("漢", 3, &character), 3);
    ck_assert_int_eq(text_character_width(character), 2);
    ck_assert_uint_eq(text_decode("漢", 2, &character), 1);
    ck_assert_int_eq(character, 0xfffd);
    ck_assert_int_eq(text_character_width('a'), 1);
    ck_assert_int_eq(text_character_width(0x301), 0);
}

TEST(letter_case_is_ignored_beyond_ascii)
{
    ck_assert(text_equal("ÉPÉE", "épée") && !text_equal("épée", "épé") && !text_equal("a", "ab"));
    ck_assert(text_begins("Épée", "éP") && text_begins("a", "") && !text_begins("", "a"));
    assert_adds(text_add_lower(&out, "ÉPÉE-1 Ⱥ"), "épée-1 ⱥ");
    assert_adds((buf_add(&out, "a \033[31mélan"), text_capitalize(&out, 2)), "a \033[31mÉlan");
    assert_adds((buf_add(&out, "a"), text_capitalize(&out, 1)), "a");
}

TEST(a_word_is_cut_between_characters)
{
    const char *text = "  get  ééé ";
    char word[4];
    ck_assert(text_next_word(&text, word, sizeof word));
    ck_assert_str_eq(word, "get");
    ck_assert_str_eq(text, "ééé ");
    ck_assert(text_next_word(&text, word, sizeof word));
    ck_assert_str_eq(word, "é");
    ck_assert(!text_next_word(&text, word, sizeof word));
}

TEST(a_number_is_all_of_its_text)
{
    int64_t number;
    ck_assert(text_to_int("-012", &number) && number == -12);
    static const char *const wrong[] = {"", "-", "1x", "0x1", "1.0", "9223372036854775808"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!text_to_int(wrong[i], &number), "%s", wrong[i]);
}

static const char *nearest(const char *typed, const char *first, const char *second)
{
    Suggestion suggestion = {.typed = typed};
    suggestion_offer(&suggestion, first);
    suggestion_offer(&suggestion, second);
    return suggestion.best ? suggestion.best : "";
}

TEST(the_nearest_word_is_suggested)
{
    ck_assert_str_eq(nearest("LOKO", "lock", "look"), "look");
    ck_assert_str_eq(nearest("lok", "lock", "look"), "lock");
    ck_assert_str_eq(nearest("invntry", "invent", "inventory"), "inventory");
    ck_assert_str_eq(nearest("go", "do", "get"), "");
    assert_adds(suggestion_add(&out, &(Suggestion){.best = "a"}), " Did you mean \"a\"?");
    assert_adds(suggestion_add(&out, &(Suggestion){.typed = "a"}), "");
}

TEST(long_words_are_compared_to_their_ends)
{
    const char *north = test_format("%050d-north", 0), *cellar = test_format("%050d-cellar", 0);
    ck_assert_str_eq(nearest(test_format("%050d-celar", 0), north, cellar), cellar);
    ck_assert_str_eq(nearest(test_format("%0500d-up", 0), test_format("%0500d-cellar", 0), ""), "");
}

TEST(markup_becomes_colour_that_ends_with_the_text)
{
    static const char *const rows[][3] = {
        {"<Red>a</>b", "\033[31ma\033[0mb", "ab"},
        {"<on-bright-blue><bold>a", "\033[104m\033[1ma\033[0m", "a"},
        {"<#ff8800>a<lt>", "\033[38;2;255;136;0ma<\033[0m", "a<"},
        {"a <b> <#ff88> <<red", "a <b> <#ff88> <<red", "a <b> <#ff88> <<red"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_adds(markup_render(&out, rows[i][0]), rows[i][1]);
        assert_adds(markup_strip(&out, rows[i][0]), rows[i][2]);
    }
}

TEST(escaped_text_shows_as_itself)
{
    static const char *const pieces[] = {"<",   ">",       "/",   "lt",    "red",
                                         "on-", "#00ff00", "</>", "<red>", "<LT>"};
    Random random = {.state = 7};
    for (int round = 0; round < 10000; round++) {
        Buf text = new_jumble(&random, pieces, COUNT_OF(pieces), false), markup = {0};
        markup_escape(&markup, text.data);
        assert_adds(markup_strip(&out, buf_text(&markup)), text.data);
        assert_adds(markup_render(&out, buf_text(&markup)), text.data);
        buf_free(&text);
        buf_free(&markup);
    }
}

TEST(colour_comes_down_to_what_a_client_shows)
{
    static const char *const rows[][COLOUR_TRUE + 1] = {
        {"", "\033[91m", "\033[38;5;196m", "\033[38;2;255;0;0m"},
        {"", "\033[44m", "\033[48;5;18m", "\033[48;2;0;0;135m"},
        {"", "\033[90m", "\033[38;5;244m", "\033[38;2;128;128;128m"},
        {"", "\033[30m", "\033[38;5;16m", "\033[38;2;0;0;0m"},
        {"", SGR_BOLD, SGR_BOLD, SGR_BOLD},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text = test_format("%smore", rows[i][COLOUR_TRUE]);
        for (ColourDepth depth = COLOUR_NONE; depth <= COLOUR_TRUE; depth++) {
            size_t used;
            assert_adds(used = colour_convert(&out, text, strlen(text), depth), rows[i][depth]);
            ck_assert_str_eq(text + used, "more");
        }
    }
}

TEST(written_json_reads_back)
{
    char every[128];
    for (size_t i = 0; i < sizeof every; i++)
        every[i] = (char)i;
    Buf out = {0};
    buf_add_char(&out, '{');
    json_add_text_member(&out, "a\"", "é{");
    json_add_int_member(&out, "n", -1);
    json_add_key(&out, "every");
    json_add_text(&out, every, sizeof every);
    buf_add_char(&out, '}');
    json_t *read = json_loads(out.data, JSON_ALLOW_NUL, NULL);
    json_t *meant = json_pack("{sssiss%}", "a\"", "é{", "n", -1, "every", every, sizeof every);
    ck_assert(json_equal(read, meant));
    json_decref(read);
    json_decref(meant);
    buf_free(&out);
}
