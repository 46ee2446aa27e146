#include "fixture.h"

const char *farm(void)
{
    test_write_json(
        "farm/farm.json",
        "{'format': 1, 'id': 'farm', 'name': 'Home <green>Farm</>', 'start': 'yard', 'rooms': {"
        " 'yard': {'num': 10, 'name': 'The Yard', 'terrain': 'field',"
        "  'description': 'A <#ff8800>rusty</> pump is marked \\'dry\\'.',"
        "  'exits': {'north': 'barn', 'east': {'to': 'maze', 'door': 'closed', 'name': 'gate'},"
        "   'down': {'to': 'cellar', 'door': 'closed', 'name': 'hatch', 'hidden': true}}},"
        " 'barn': {'num': 11, 'name': 'The Barn', 'storage': true,"
        "  'exits': {'south': 'yard', 'ladder': 'cellar'}},"
        " 'maze': {'num': 12, 'name': 'The Maze', 'unmappable': true,"
        "  'exits': {'west': {'to': 'yard', 'door': 'closed', 'name': 'gate'}}},"
        " 'cellar': {'num': 13, 'name': 'The Cellar',"
        "  'exits': {'up': {'to': 'yard', 'door': 'closed', 'name': 'hatch'}}}},"
        " 'items': {'spade': {'name': 'a spade'}, 'sack': {'name': 'a sack', 'capacity': 10}},"
        " 'spawns': [{'item': 'spade', 'in': 'yard'}, {'item': 'sack', 'in': 'yard'}]}");
    return test_path("farm");
}

const char *hear(Client *client, const char *text)
{
    const char *before = client_wait_text(client, text);
    return test_format("%s%s", before, client_wait_prompt(client));
}

const char *ask(Client *client, const char *line, const char *text)
{
    client_line(client, "%s", line);
    return hear(client, text);
}

const char *catch_up(Client *client)
{
    return ask(client, "save", "is saved");
}

int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

const char *repeat(const char *text, int times)
{
    Buf all = {0};
    while (times--)
        buf_add(&all, text);
    return test_keep(all.data);
}

void wait_for_stat(const Loam *loam, const char *name, int64_t value)
{
    for (Millis began = 0; loam_stat(loam, name) != value;)
        wait_a_moment(&began, name);
}

const char *sql(const char *statements)
{
    Ran ran = program_run("sqlite3", "-init", "/dev/null", test_path("data/loam.db"), statements);
    ck_assert_msg(ran.status == 0, "sqlite3: %s", ran.errors);
    return ran.out;
}
