#include "meadow.h"

#include "loam/view.h"

static int count_seen(Spot spot, Moment moment)
{
    Vista vista;
    vista_take(&vista, spot, moment);
    int seen = 0;
    for (int row = 0; row < VISTA_SIZE; row++)
        seen += __builtin_popcount(vista.seen.rows[row]);
    return seen;
}

TEST(terrain_blocks_the_view_and_high_ground_sees_over_it)
{
    Play *play = play_new(
        meadow(.regions = test_format(
                   "'wood': {'type': 'sector', 'terrain': 'forest', 'shape': '%s'},"
                   "'wall': {'type': 'sector', 'terrain': 'high-mountain', 'shape': '%s'},"
                   "'knoll': {'type': 'sector', 'terrain': 'hills', 'shape': 'POINT(0 1)'}",
                   square(2, -20, 30, 20), square(-4, -20, -3, 20))));
    Seat *ana = play_join(play, "Ana");
    ck_assert_str_eq(minimap_row(ana, 0), "       ▲,,@,♣♣♣");
    play_type(ana, "north");
    ck_assert_str_eq(minimap_row(ana, 0), "       ▲,,@,♣♣♣♣♣♣♣♣♣");
    shows(ana, "map 3", ",,▲▲,,@,♣♣♣♣♣\n");
    assert_has(play_reply(ana),
               "@ you  , grassland  ▲ high peaks  ♣ forest  ∩ hills\nThe middle is 0,1");
    refuses(ana, "map 31", "A map reaches from 1 to 30 tiles north and south.");
    play_free(play);
}

TEST(night_and_weather_shorten_the_view_and_are_told_as_they_come)
{
    Play *play = play_new(meadow(.regions = NULL));
    Spot spot = spot_in(play, 0, 0);
    ck_assert_int_eq(count_seen(spot, (Moment){0, AT_DAY}), 349);
    ck_assert_int_eq(count_seen(spot, (Moment){0, AT_NIGHT}), 37);
    Moment storm = {HOUR, AT_DAY};
    while (spot_weather(spot, storm).sky != SKY_STORM && storm.now < 9 * DAY)
        storm.now += MINUTE;
    ck_assert_int_eq(count_seen(spot, storm), 69);

    play->game->world->day = MINUTE;
    Seat *ana = play_join(play, "Ana");
    play_wait(play, 46 * SECOND);
    reads(ana, "Night has fallen.");
    play_type(ana, "look");
    ck_assert_str_eq(minimap_row(ana, 0), "       ,,,@,,,");
    edit(play, "wilderness", "test:wilderness", "cloud_from", "0");
    play_wait(play, 15 * SECOND);
    reads(ana, "The day has begun.\nThe sky settles to a dry, even grey.");
    play_free(play);
}

static const char *described(Spot spot, Moment moment)
{
    Vista vista;
    vista_take(&vista, spot, moment);
    Buf out = {0};
    vista_describe(&out, &vista);
    return test_keep(out.data);
}

TEST(fifty_steps_over_one_terrain_never_read_the_same)
{
    Play *play = play_new(meadow(.regions = NULL));
    for (Direction way = NORTH; way <= EAST; way++) {
        const char *texts[50];
        Spot spot = spot_in(play, -25, -25);
        for (size_t i = 0; i < COUNT_OF(texts); i++, spot = spot_beside(spot, way)) {
            texts[i] = described(spot, (Moment){0, AT_DAY});
            for (size_t j = 0; j < i; j++)
                ck_assert_str_ne(texts[i], texts[j]);
            if (i > 0)
                ck_assert(strncmp(texts[i], texts[i - 1], strcspn(texts[i], ".")) != 0);
        }
    }
    play_free(play);
}

TEST(every_terrain_reads_as_clean_sentences_at_all_times)
{
    Play *play = play_new(meadow(
            .regions = test_format("'all': {'type': 'sector', 'terrain': 'field', 'shape': '%s'},"
                                   "'vale': {'name': 'The Vale', 'shape': '%s'}",
                                   square(0, 0, 15, 15), square(3, 3, 12, 12)),
            .paths =
                "'a': {'name': 'The Way', 'shape': 'LINESTRING(0 0, 15 9)'},"
                "'b': {'type': 'river', 'shape': 'LINESTRING(9 0, 9 15)'},"
                "'c': {'name': 'The Rill', 'type': 'stream', 'shape': 'LINESTRING(0 13, 9 13)'}"));
    for (int ground = 0, turn = 0; ground < GROUND_COUNT; ground++) {
        edit(play, "region", "test:all", "terrain", test_format("'%s'", ground_names[ground]));
        for (int i = 0; i < 100; i++, turn++) {
            const char *text = described(spot_in(play, turn % 17 - 1, turn / 17 % 17 - 1),
                                         (Moment){(Millis)turn * 37 * MINUTE, turn % DAY_PARTS});
            bool clean = *text >= 'A' && *text <= 'Z' && text[strlen(text) - 1] == '.' &&
                         !strpbrk(text, "{}[]|$") && !strstr(text, "  ") && !strstr(text, " .") &&
                         !strstr(text, " ,");
            if (!clean)
                ck_abort_msg("\"%s\"", text);
        }
    }
    play_free(play);
}

TEST(descriptions_tell_what_is_near_and_take_a_builder_s_own_phrases)
{
    Play *play = play_new(meadow(
            .wilderness =
                "'terrains': {'field': {'description': '[winter] Snow.\\n[spring night] Dark.\\n"
                "[spring day] {Green|Green} grass.'}, 'water': {'afar': 'Wet $where.'}}",
            .regions = test_format(
                "'vale': {'name': 'The Vale', 'description': 'Mist fills $name.', 'shape': '%s'},"
                "'pond': {'type': 'sector', 'terrain': 'water', 'shape': 'POINT(-1 -1)'}",
                square(-20, -20, 20, 0)),
            .paths = "'a': {'name': 'The Way', 'shape': 'LINESTRING(20 20, 35 35)'}"));
    const char *text = described(spot_in(play, 0, 0), (Moment){0, AT_DAY});
    assert_has(text, "Green grass. Mist fills the Vale. ");
    assert_has(text, " north");
    assert_has(strstr(text, "Wet "), "to the southwest.");
    assert_has(described(spot_in(play, 0, 0), (Moment){0, AT_NIGHT}), "Dark. ");
    assert_has(described(spot_in(play, 0, 0), (Moment){19 * (Millis)HOUR, AT_DAY}), "Snow. ");
    assert_has(described(spot_in(play, 28, 28), (Moment){0, AT_DAY}), "northeast and southwest");
    play_free(play);
}

TEST(the_minimap_can_be_ascii_or_off_and_brief_keeps_it)
{
    Play *play = play_new(meadow(.paths = "'a': {'shape': 'LINESTRING(1 -1, 1 1, 3 1)'}"));
    Seat *ana = play_join(play, "Ana");
    assert_has(minimap_row(ana, 1), ",┌──,");
    answers(ana, "minimap ASCII", "The minimap is on, in ASCII.");
    play_type(ana, "brief");
    play_type(ana, "west");
    assert_has(minimap_row(ana, 1), ",+--,");
    assert_has(minimap_row(ana, -VISTA_REACH - 1), "[Exits:");
    answers(ana, "minimap off", "The minimap is off.");
    hides(ana, "look", "@");
    assert_has(play_ask_in_vain(ana, "minimap maybe"), "minimap [on | ascii | off]");
    play_free(play);
}

static const char *laid_out(const char *text, unsigned options, Style style)
{
    static const Glyph tree = {"♣", 'Y', "\033[38;2;0;200;0m", "forest"};
    Picture picture;
    picture_begin(&picture, 3, 3);
    *picture_cell(&picture, 0, 1) = *picture_cell(&picture, 1, 1) = picture_ink(&picture, &tree);
    Buf message = {0}, out = {0};
    picture_add(&message, &picture, options);
    buf_add(&message, text);
    view_add_text(&out, message.data, message.length, style);
    buf_free(&message);
    return test_keep(out.data);
}

TEST(a_picture_is_laid_out_for_each_terminal)
{
    const char *text =
        "\033[31mRed words that are too long for one row.\033[0m\n" NO_WRAP "Under.\n";
    ck_assert_str_eq(laid_out(text, 0, (Style){.width = 35, .ascii = true}),
                     " YY  Red words that are too long\r\n     for one row.\r\n\r\nUnder.\r\n");
    ck_assert_str_eq(laid_out(text, 0, (Style){.width = 35, .colour = COLOUR_16}),
                     " \033[32m♣♣\033[0m  \033[31mRed words that are too long\033[0m\r\n"
                     "     \033[31mfor one row.\033[0m\r\n\r\nUnder.\r\n");
    ck_assert_str_eq(laid_out("Short.\n", PICTURE_KEYED, (Style){.width = 20}),
                     " ♣♣\r\n\r\n\r\n♣ forest\r\nShort.\r\n");
    ck_assert_str_eq(laid_out("a\nb\nc\nd\n", 0, (Style){.width = 80}),
                     " ♣♣  a\r\n     b\r\n     c\r\n     d\r\n");
    ck_assert_str_eq(laid_out("Short.\n", PICTURE_KEYED, (Style){.screen_reader = true}),
                     "Short.\r\n");
}
