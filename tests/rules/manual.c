/* docs/rules.md is true: its tutorial plays as it is shown, and its reference is the tables. */
#include "server.h"
#include "test.h"

#include "loam/game.h"

#include <stdio.h>

#define MANUAL "docs/rules.md"

/* The next fenced block after a mark, which moves past it. */
static char *next_block(const char **at, const char *mark)
{
    const char *start = strstr(*at, mark);
    ck_assert_msg(start, MANUAL " lacks %s", mark);
    start = strchr(strstr(start, "```"), '\n') + 1;
    *at = strstr(start, "```");
    return test_keep(mem_copy(start, (size_t)(*at - start)));
}

static void follow(const char *first, const char *second, const char *world)
{
    const char *at = test_read(MANUAL);
    test_write(first, next_block(&at, test_format("`%s`", first)));
    test_write(second, next_block(&at, test_format("`%s`", second)));
    Loam *loam = loam_start(.world = test_path(world));
    Client *client = loam_dial(loam, NULL);
    char *rest = next_block(&at, test_format("`loam run %s`", world));
    for (const char *line; *(line = strsep(&rest, "\n"));) {
        if (*line != '>') {
            client_wait_text(client, line);
            continue;
        }
        client_line(client, "%s", line + 2);
        if (*rest == '>')
            client_wait_prompt(client);
    }
    assert_lacks(loam_stop(loam), ".q:");
}

TEST(the_innkeeper_plays_as_the_tutorial_shows)
{
    follow("inn/inn.json", "inn/inn.q", "inn");
}

TEST(the_pond_plays_as_the_tutorial_shows)
{
    follow("pond/pond.tmx", "pond/pond.q", "pond/pond.q");
}

TEST(the_manual_ends_in_the_reference_and_names_every_event)
{
    const char *expected_path = "build/rules-reference.md", *heading = "\n## Reference\n\n";
    const char *manual = test_read(MANUAL);
    for (const char *const *event = trigger_event_names; *event; event++)
        assert_has(strstr(manual, "\n| Event |"), test_format(" `%s`", *event));

    Settings *settings = settings_new();
    Game *game = game_new(settings, 1);
    Buf reference = {0};
    rules_add_reference(&reference, game->rules);
    test_keep(reference.data);
    game_free(game);
    settings_free(settings);
    assert_has(reference.data, "| `respawn` | duration | `60s` |");
    assert_lacks(reference.data, "(null)");
    if (strcmp(strstr(manual, heading) + strlen(heading), reference.data) == 0)
        return;
    FILE *file = fopen(expected_path, "w");
    ck_assert(file && fputs(reference.data, file) >= 0 && fclose(file) == 0);
    ck_abort_msg(MANUAL " is out of date. Replace what follows \"## Reference\" with %s.",
                 expected_path);
}
