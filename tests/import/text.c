/* Colour codes, character sets and hard-wrapped prose. */
#include "sample.h"

static const char *described_as(const char *description)
{
    sample_write(tba_village);
    sample_write_file("wld/2.wld",
                      test_format("#200\nFen~\n%s~\n2 0 0 0 0 2\nS\n$\n", description));
    return sample_value(sample_import_sound(), "the-fen", "rooms.200.description");
}

#define assert_unchanged(text) ck_assert_str_eq(described_as(text "\n"), text)

TEST(each_paragraph_becomes_one_line)
{
    ck_assert_str_eq(
        described_as("   Reeds stand taller than a man on every side, and the path between them\n"
                     "is no more than a line of sunken planks.  Something calls, far off in the\n"
                     "West.\n"
                     "   A second paragraph follows the first, and it too is long enough to be\n"
                     "wrapped.\n\nThe end.\n"),
        "Reeds stand taller than a man on every side, and the path between them is no more than a "
        "line of sunken planks. Something calls, far off in the West.\n"
        "A second paragraph follows the first, and it too is long enough to be wrapped.\n\n"
        "The end.");
}

TEST(maps_lists_tables_and_verse_keep_their_lines)
{
    assert_unchanged("   +---+   +---+\n   | A |---| B |\n   +---+   +---+");
    assert_unchanged("The rules of the house, which are to be kept by every guest, are these:\n"
                     "1. No guest shall bring a horse, a mule or a goat into the upper rooms\n"
                     "2. No guest shall sing");
    assert_unchanged("eel pie        three pennies, or two for those who bring their own eel\n"
                     "small beer     one penny");
    assert_unchanged("The heron stands,\n  the water slides,\nthe miller counts\n  and hides.");
    assert_unchanged("#1\nis painted here.");
}

TEST(colour_codes_become_markup_and_nothing_else_does)
{
    ck_assert_str_eq(described_as("@RHot@n, @[f520]warm\tn, a@@b, @[u9829/v], @q, <red>\n@n\n"),
                     "<bright-red>Hot</>, <#ff8700>warm</>, a@b, ♥, @q, <lt>red></>");
    ck_assert_str_eq(described_as("<@(red> <\001blue> \033[31mplain\n"),
                     "<lt>red> <lt>blue> plain");
}

TEST(latin_1_and_utf_8_give_the_same_text)
{
    ck_assert_str_eq(described_as("No\xa0gap\n"), "No gap");
    ck_assert_str_eq(described_as("Caf\xe9 \x93open\x94\n"), "Café “open”");
    ck_assert_str_eq(described_as("Café “open”\n"), "Café “open”");
}

TEST(a_text_too_long_for_an_area_is_cut_and_reported)
{
    Buf text = {0};
    while (text.length < 100000)
        buf_add(&text, "éé ");
    sample_write(tba_village);
    sample_write_file("wld/2.wld",
                      test_format("#200\n%s~\n%s~\n2 0 0 0 0 2\nS\n$\n", text.data, text.data));
    buf_free(&text);
    const char *report = sample_report(sample_import_sound());
    assert_has(report, "bytes of its name are kept");
    assert_has(report, "bytes of its description are kept");
}
