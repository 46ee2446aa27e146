/* The map, help and the pager. */
#include "town.h"

#include "loam/game/command.h"
#include "loam/view/pager.h"

#define LEGEND "@ you, + closed door, ^ up, v down, % both, ? unknown"

TEST(a_map_shows_only_what_open_and_obvious_ways_lead_to)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    answers(ana, "map",
            "      [ ]-[v]\n"
            "       |\n"
            "  [?]-[ ] [ ]\n"
            "       | /\n"
            "  [?]-[@]-[ ]+\n" LEGEND);
    play_type(ana, "east");
    play_type(ana, "open door");
    answers(ana, "map 1",
            "    |\n"
            "  -[ ] [ ]\n"
            "    | /\n"
            "  -[^]-[@]-[ ]\n" LEGEND);
    refuses(ana, "map 10", "A map reaches from 1 to 9 rooms each way.");
    play_type(ana, "2w");
    refuses(ana, "map", "You cannot make sense of how this place lies.");
    play_type(ana, "run e n w");
    refuses(ana, "map", "You cannot see well enough to draw a map.");
    play_free(play);
}

TEST(the_widest_map_fits_its_picture)
{
    enum { SIDE = 21 };
    static const struct {
        const char *name;
        int x, y;
    } ways[] = {{"north", 0, -1},    {"south", 0, 1},      {"east", 1, 0},
                {"west", -1, 0},     {"northeast", 1, -1}, {"southwest", -1, 1},
                {"southeast", 1, 1}, {"northwest", -1, -1}};
    Buf rooms = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        buf_format(&rooms, "%s'r%d': {'num': %d, 'name': 'R', 'exits': {", i ? "," : "", i, i);
        for (size_t j = 0; j < COUNT_OF(ways); j++)
            buf_format(&rooms, "%s'%s': 'r%d'", j ? "," : "", ways[j].name,
                       (i / SIDE + ways[j].y + SIDE) % SIDE * SIDE +
                           (i % SIDE + ways[j].x + SIDE) % SIDE);
        buf_add(&rooms, "}}");
    }
    Play *play = play_new(test_format("'rooms': {%s}", (char *)test_keep(rooms.data)));
    Seat *ana = play_join(play, "Ana");
    int count = 0;
    for (const char *at = play_ask(ana, "map 9"); (at = strchr(at, '[')); at++)
        count++;
    ck_assert_int_eq(count, 19 * 19);
    assert_has(play_reply(ana), " | X | X ");
    play_free(play);
}

static void keep_words(void *spoken, const ChangeSet *changes)
{
    view_add_text(spoken, changes->words.data, changes->words.length,
                  (Style){.screen_reader = true});
}

TEST(a_screen_reader_gets_the_map_in_words)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    Buf spoken = {0};
    store_listen(play->game->store, keep_words, &spoken);
    play_type(ana, "map 1");
    ck_assert_str_eq(test_keep(spoken.data),
                     "Here: The Square.\r\n1 north: North Street.\r\n1 east: East Street.\r\n"
                     "1 west: unknown.\r\n1 north, 1 east: The Hill.\r\n"
                     "1 north, 1 west: unknown.\r\n");
    play_free(play);
}

TEST(every_command_has_help_and_a_word_of_its_own)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_ADMIN);
    const char *list = test_format("%s", play_ask(ana, "help"));
    array_each (entry, &play->game->commands) {
        const Command *command = entry->command;
        ck_assert_msg(command->help && strlen(command->help) >= 10 && command->group,
                      "\"%s\" lacks help", command->name);
        ck_assert_msg(command->usage || !command->needs_args, "\"%s\" lacks usage", command->name);
        assert_has(list, test_format(" %s", command->name));
        /* This also fails where an earlier command has the same word. */
        shows(ana, test_format("help %s", command->name), command->help);
    }
    ck_assert_uint_gt(play->game->commands.count, 60);
    play_free(play);
}

TEST(help_is_found_by_name_by_keyword_and_by_search)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana"), *bo = town_join_staff(play, "Bo", ROLE_BUILDER);
    answers(ana, "help DARTS", "Three each. Aim high.");
    answers(ana, "help games", "Three each. Aim high.");
    shows(ana, "help speedw", "run ROUTE\n");
    shows(ana, "help human", "(race)\n");
    answers(ana, "help search HIGH aim",
            "These have to do with that. Type \"help\" and one of them to read it.\n"
            "  darts - Three each.");
    shows(ana, "apropos warded", "  recall - Takes you back");
    shows(ana, "help dollar sign", "  alias - ");
    refuses(ana, "help recalll", "There is no help on that. Did you mean \"recall\"?");
    refuses(ana, "help search gull did it plot", "There is no help on that.");
    hides(ana, "help plot", "The gull did it.");
    hides(ana, "help search spawns", "zreset");
    hides(ana, "help", "goto");
    answers(bo, "help plot", "The gull did it.");
    shows(bo, "help search spawns", "zreset");
    play_free(play);
}

static const char *turn(Pager *pager, const char *line)
{
    Buf out = {0};
    bool taken = pager_take_line(pager, line, &out);
    return !taken ? "not taken" : out.data ? test_keep(out.data) : "";
}

static void open_pager(Pager *pager)
{
    Buf out = {0};
    buf_add(&out, "\r\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n");
    pager_offer(pager, &out, 2, 5);
    ck_assert_str_eq(test_keep(out.data), "\r\n1\n2\n3\n");
}

TEST(the_pager_takes_its_own_keys_and_no_other_line)
{
    Pager pager = {0};
    open_pager(&pager);
    ck_assert_str_eq(turn(&pager, "b"), "1\n2\n3\n");
    ck_assert_str_eq(turn(&pager, ""), "4\n5\n6\n");
    ck_assert_str_eq(turn(&pager, " "), "7\n8\n9\n");
    ck_assert_str_eq(turn(&pager, "B"), "4\n5\n6\n");
    ck_assert_str_eq(turn(&pager, "a"), "7\n8\n9\n10\n");
    ck_assert(!pager_is_open(&pager));
    static const char *const lines[] = {"q", "n", "quit", "q now", "a b", "buy", "!", "é"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        open_pager(&pager);
        ck_assert_str_eq(turn(&pager, lines[i]), i ? "not taken" : "");
        ck_assert(!pager_is_open(&pager));
    }
}
