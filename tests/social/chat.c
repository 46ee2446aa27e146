#include "town.h"

static Town *chatty(Ground ground, int64_t lines, const char *filter)
{
    Town *town = town_new(ground);
    ck_assert(chat_open(town->world, " say:7, nudge : 0,party,\n help, ", (Rate){lines, 5 * SECOND},
                        filter, &town->why));
    return town;
}

static const char *as_heard(Town *town, const char *text)
{
    const char *start = strstr(RUN(chat_say, town->ana, "help", text), "'text':'");
    ck_assert_ptr_nonnull(start);
    start += strlen("'text':'");
    return test_format("%.*s", (int)(strlen(start) - strlen("'}\n")), start);
}

TEST(a_channel_reaches_so_many_tiles_or_exits)
{
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = chatty(ground, 100, NULL);
        town_put(town, town->bo, 7);
        town_put(town, town->cy, 8);
        town_put(town, town->di, 1);
        MUST(chat_say, town->ana, "say", " hi ");
        ck_assert_str_eq(town_hearers(town), "Ana Bo Di Ed ");
        ck_assert_str_eq(town_heard(town, "Bo"), "chat {'channel':'say','who':'Ana','text':'hi'}");
        MUST(chat_say, town->ana, "Nudge", "hi");
        ck_assert_str_eq(town_hearers(town), "Ana Ed ");
        ck_assert_str_eq(RUN(chat_say, town->cy, "help", "hi"),
                         "all chat {'channel':'help','who':'Cy','text':'hi'}\n");

        store_move(town->store, town->ed, NULL);
        MUST(chat_say, town->ed, "say", "hi");
        ck_assert_str_eq(town_hearers(town), "Ed ");
        town_free(town);
    }
}

TEST(the_party_channel_is_the_partys_alone)
{
    Town *town = chatty(ON_TILES, 100, NULL);
    ck_assert_str_eq(RUN(chat_say, town->ana, "party", "hi"), "refused: You are not in a party.");
    town_put(town, town->cy, 9);
    MUST(party_invite, town->ana, town->cy);
    MUST(party_accept, town->cy, town->ana);
    MUST(chat_say, town->cy, "party", "hi");
    ck_assert_str_eq(town_hearers(town), "Ana Cy ");
    town_free(town);
}

TEST(a_whisper_reaches_its_two_players)
{
    Town *town = chatty(ON_TILES, 100, chat_moderate_filter);
    store_set_text(town->store, town->ana, world_variable(town->store, "name"), "Lady Ana");
    MUST(chat_whisper, town->ana, town->bo, "shit");
    ck_assert_str_eq(town_hearers(town), "Bo Ana ");
    ck_assert_str_eq(town_heard(town, "Bo"),
                     "chat {'channel':'whisper','who':'Lady Ana','text':'****','to':'hero:bo'}");
    MUST(chat_whisper, town->bo, town->bo, "hi");
    ck_assert_str_eq(town_hearers(town), "Bo ");
    assert_has(RUN(chat_whisper, town->ana, NULL, "hi"), "no such player");
    assert_has(RUN(chat_whisper, town->ana, town->world->map, "hi"), "no such player");
    town_free(town);
}

TEST(the_limit_is_shared_and_counts_only_lines_that_are_sent)
{
    Town *town = chatty(ON_TILES, 3, NULL);
    ck_assert_str_eq(RUN(chat_say, town->ana, "shout", "hi"),
                     "refused: There is no such channel. Try: say, nudge, party, help");
    ck_assert_str_eq(RUN(chat_say, town->ana, "say", ""), "refused: Say what?");
    /* Even with no rollback. */
    ck_assert(!chat_say(town->world, town->ana, "say", " \t\x1b[31m\n", &town->why));
    buf_clear(&town->why);
    MUST(chat_say, town->ana, "say", "one");
    town_wait(town, 2 * SECOND);
    MUST(chat_say, town->ana, "help", "two");
    MUST(chat_whisper, town->ana, town->bo, "three");
    ck_assert_str_eq(RUN(chat_say, town->ana, "say", "four"),
                     "refused: You are talking too fast. Wait 3 seconds.");
    MUST(chat_say, town->bo, "say", "mine is my own");
    town_wait(town, 3 * SECOND);
    MUST(chat_say, town->ana, "say", "four");
    assert_has(RUN(chat_whisper, town->ana, town->bo, "five"), "too fast");
    town_free(town);
}

TEST(a_line_is_cleaned_and_cut_at_200_characters)
{
    Town *town = chatty(ON_TILES, 100, chat_moderate_filter);
    ck_assert_str_eq(as_heard(town, "a\x1b[2Jb\a %n\xff"), "ab %n\uFFFD");
    const char *most = "";
    for (int i = 0; i < 196; i++)
        most = test_format("%sé", most);
    ck_assert_str_eq(as_heard(town, test_format("%s%060000d", most, 0)),
                     test_format("%s0000", most));
    /* A word is judged whole, wherever the cut falls. */
    ck_assert_str_eq(as_heard(town, test_format("%s assign", most)), test_format("%s ass", most));
    ck_assert_str_eq(as_heard(town, test_format("%s shit", most)), test_format("%s ***", most));
    town_free(town);
}

TEST(the_filter_stars_whole_words_and_their_plurals)
{
    static const char *const cases[][2] = {
        {"SHIT, Shits! (shit's)", "****, *****! (****'s)"},
        {"bitches and asses", "******* and *****"},
        {"sh\u200bit_head", "*****_head"},
        {"Scunthorpe class assess shitake passes", "Scunthorpe class assess shitake passes"},
        {"éass assé cl\u00adass", "éass assé cl\u00adass"},
    };
    Town *town = chatty(ON_TILES, 100, chat_moderate_filter);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(as_heard(town, cases[i][0]), cases[i][1]);
    town_free(town);
}

TEST(a_word_file_is_read_as_people_save_it)
{
    Town *town = chatty(ON_TILES, 100,
                        "\xef\xbb\xbfTurnip\r\n\r\n# beet\r\n \tÄRGER \rbad egg\na$$\nspy\nspy");
    ck_assert_str_eq(
        as_heard(town, "turnips, Ärger, # beet, a bad egg, bad eggnog, a$$, spies, shit"),
        "*******, *****, # beet, a *******, bad eggnog, ***, *****, shit");
    town_free(town);
}

TEST(channels_and_filters_that_cannot_be_read_are_named)
{
    const char *const cases[][3] = {
        {"say:far", NULL, "\"say\" must reach from 0 to 1000000 tiles, not \"far\""},
        {"say:-1", NULL, "not \"-1\""},
        {"say, Say:3", NULL, "\"Say\" is named twice"},
        {"say help", NULL, "\"say help\" cannot name a channel"},
        {":3", NULL, "\"\" cannot name a channel"},
        {"party:3", NULL, "takes no number"},
        {"say", "fine\r\n\xe4rger", "line 2 of the filter is not UTF-8"},
        {"say", test_format("%0101d", 0), "line 1 of the filter is over 100 bytes"},
    };
    Town *town = town_new(ON_TILES);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_has(RUN(chat_open, cases[i][0], (Rate){1, SECOND}, cases[i][1]), cases[i][2]);
    ck_assert_ptr_null(chat_channel_at(town->world, 0));
    assert_has(RUN(chat_say, town->ana, "say", "hi"), "This world has no chat.");
    MUST(chat_open, "say:7, help", (Rate){1, SECOND}, NULL);
    ck_assert_str_eq(chat_channel_at(town->world, 1), "help");
    ck_assert_ptr_null(chat_channel_at(town->world, 2));
    town_free(town);
}

TEST(the_world_speaks_without_a_chat)
{
    Town *town = town_new(ON_TILES);
    chat_announce(town->world, "system", town->bo, "Welcome.");
    chat_announce(town->world, "news", NULL, "\x1b[2JDawn.");
    ck_assert_str_eq(town_settle(town, true),
                     "Bo chat {'channel':'system','who':'world','text':'Welcome.'}\n"
                     "all chat {'channel':'news','who':'world','text':'Dawn.'}\n");
    town_free(town);
}
