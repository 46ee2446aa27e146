/* Screen-reader mode, through every command. */
#include "fixture.h"

#include <regex.h>

#define LONG_NAME "The Very Long Gallery of the Portraits of All the Lords and Ladies of the Moor"

static Client *reader_of(Loam *loam)
{
    Client *ana = loam_create(loam, "Ana", &(ClientOptions){.names = {"MTTS 335"}, .width = 40});
    catch_up(ana);
    return ana;
}

static Loam *start_moor(const char *description)
{
    test_write_json(
        "moor/moor.json",
        test_format(
            "{'format': 1, 'id': 'moor', 'name': 'The Moor', 'start': 'hut',"
            " 'wilderness': {'num': 1000000, 'size': 64, 'seed': 1}, 'rooms': {"
            " 'hut': {'num': 1, 'name': 'The Hut', 'at': [0, 0], 'exits': {'west': 'gallery'},"
            "  'description': '%s'},"
            " 'gallery': {'num': 2, 'name': '" LONG_NAME "', 'exits': {'east': 'hut'}}}}",
            description));
    return loam_start(.world = test_path("moor"));
}

/* Colour, a rule, a border, a forest, or a line of marks with no word. */
static bool has_drawing(const char *text)
{
    regex_t drawing;
    ck_assert_int_eq(regcomp(&drawing,
                             "\033|[-=_~#+]{3}|─|═|♣|♠|^ *[|].*[|]\r$|^-- |"
                             "^[ [:punct:]]+[[:punct:]] *\r$",
                             REG_EXTENDED | REG_NEWLINE | REG_NOSUB),
                     0);
    bool found = regexec(&drawing, text, 0, NULL, 0) == 0;
    regfree(&drawing);
    return found;
}

/* Up to the answer of a command that is typed after it. */
static const char *answer(Client *client, const char *line)
{
    client_line(client, "%s", line);
    return ask(client, "save", "is saved as you do it");
}

static void assert_spoken(Client *client, const char *line)
{
    const char *text = answer(client, line);
    ck_assert_msg(!has_drawing(text), "\"%s\" draws:\n%s", line, text);
}

TEST(a_screen_reader_gets_the_words_of_what_others_see_drawn)
{
    Loam *loam = start_moor("A sign says:\\n+------+\\n| <red>Café</> |\\n╚══════╝\\n /\\\\/\\\\\\n"
                            "=== Open - daily ===\\n\\n* Tea\\nMind the step --");
    Client *ana = reader_of(loam), *bo = loam_create(loam, "Bo", NULL);
    assert_has(answer(ana, "look"),
               "A sign says:\r\nCafé\r\nOpen - daily\r\n\r\n* Tea\r\nMind the step --\r\n");
    assert_has(answer(ana, "exits"), " - " LONG_NAME "\r\n");
    for (const char *const *line = WORDS("look", "west\r\nmap", "east", "north", "map"); *line;
         line++) {
        ck_assert_msg(has_drawing(answer(bo, *line)), "\"%s\" draws nothing", *line);
        assert_spoken(ana, *line);
    }
    const char *land = answer(ana, "map");
    assert_has(land, "You are at 0,1 in The Moor.");
    assert_lacks(land, "north is up");
    answer(bo, "screenreader on");
    assert_spoken(bo, "map");
    loam_stop(loam);
}

TEST(no_command_menu_or_help_draws_for_a_screen_reader)
{
    Loam *loam = start_moor("It is bare.");
    Client *ana = reader_of(loam);
    loam_admin(loam, "grant", "Ana", "admin");
    hear(ana, "Your role");
    char *index = (char *)test_format("%s", ask(ana, "help", "to read more"));
    int count = 0;
    for (char *line; (line = strsep(&index, "\n"));) {
        char *words = strchr(line, ':');
        for (const char *word; words && (word = strsep(&words, ": \r"));) {
            if (!*word || strstr(" quit reboot shutdown password screenreader save ! ",
                                 test_format(" %s ", word)))
                continue;
            assert_spoken(ana, test_format("%s\r\n/a\r\nq\r\ndone\r\nhelp %s", word, word));
            count++;
        }
    }
    ck_assert_int_gt(count, 150);
    assert_has(answer(ana, "goto moor:hut\r\nredit"), "Not set:\r\n4 terrain, 7 zoomed, ");
    assert_spoken(ana, "5\r\n1\r\nq\r\nq\r\nq\r\nmedit cat\r\nq\r\noedit cup\r\nq");
    loam_stop(loam);
}
