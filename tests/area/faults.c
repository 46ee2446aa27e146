/* What a builder is told about a wrong area. */
#include "loading.h"

#define ROOM(members) "'rooms': {'r': {'num': 1, 'name': 'R'" members "}}"
#define EXIT(exit) ROOM(", 'exits': {'east': " exit "}")
#define SPAWNS(list) ROOM("") ", 'mobs': {'m': {'name': 'm'}}, 'spawns': [" list "]"

static void assert_one_error(Loaded world, const char *start, const char *part)
{
    ck_assert_msg(world.error_count == 1 && strncmp(world.errors, start, strlen(start)) == 0,
                  "expected one error at %s, not:\n%s", start, world.errors);
    assert_has(world.errors, part);
    ck_assert_str_eq(world.warnings, "");
}

TEST(each_slip_gives_one_error_with_its_place_and_what_is_allowed)
{
    static const struct {
        const char *members, *place, *part;
    } slips[] = {
        {ROOM(", 'storage': 'yes'"), "rooms.r.storage", "must be true or false, not \"yes\""},
        {ROOM(", 'descripton': ''"), "rooms.r.descripton", "Did you mean \"description\"?"},
        {ROOM(", 'zzz': 1"), "rooms.r.zzz", "unknown field; room fields are num, name, "},
        {ROOM(", 'description': 'a\\u001b[2J'"), "rooms.r.description", "not \"a\\u001b[2J\""},
        {ROOM(", 'exits': []"), "rooms.r.exits", "not a list"},
        {ROOM(", 'extras': [7]"), "rooms.r.extras[0]", "extra fields, not the number 7"},
        {ROOM(", 'extras': [{'keywords': ['a', 1], 'description': ''}]"),
         "rooms.r.extras[0].keywords", "a list of words"},
        {ROOM(", 'exits': {'up': 'r', 'UP': 'r'}"), "rooms.r.exits.UP", "only in letter case"},
        {ROOM(", 'exits': {'up': 'r', 'u': 'r'}"), "rooms.r.exits.u", "another exit up"},
        {ROOM(", 'exits': {'': 'r'}"), "rooms.r.exits.\"\"", "a name must be"},
        {EXIT("3001"), "rooms.r.exits.east", "in quotes"},
        {EXIT("'a:b:c'"), "rooms.r.exits.east", "\"area:id\""},
        {EXIT("'void'"), "rooms.r.exits.east", "there is no room \"void\"\n"},
        {EXIT("'far:r'"), "rooms.r.exits.east", "no area has the id \"far\""},
        {EXIT("{'door': 'open'}"), "rooms.r.exits.east.to", "is missing; it must be the id of"},
        {EXIT("{'to': 'r', 'door': 'open', 'key': 'r'}"), "rooms.r.exits.east.key",
         "there is no item \"r\"; that id is among the rooms"},
        {EXIT("{'to': 'r', 'door': 'lokced', 'key': 'k'}") ", 'items': {'k': {'name': 'k'}}",
         "rooms.r.exits.east.door",
         "open, closed, locked, not \"lokced\". Did you mean \"locked\""},
        {"'rooms': {'r': {'num': -1, 'name': 'R'}}, 'start': 'r'", "rooms.r.num", "from 0 to"},
        {"'rooms': {'r': {'num': 1.5, 'name': 'R'}}", "rooms.r.num", "not the number 1.5"},
        {"'rooms': {'r': {'num': 1, 'name': 'a\\nb'}}", "rooms.r.name", "a line of text"},
        {"'rooms': {'r': {'num': 1, 'nmae': 'R'}}", "rooms.r.nmae", "Did you mean \"name\"?"},
        {"'rooms': {'r': {'num': 1, 'name': null}}", "rooms.r.name", "is missing"},
        {"'rooms': {'r': 'R'}, 'start': 'r'", "rooms.r", "an object of room fields"},
        {"'rooms': [], 'start': 'r'", "rooms", "must be an object, by id, not a list"},
        {"'room': {'r': {}}, 'start': 'r'", "room", "Did you mean \"rooms\"?"},
        {"'spawns': {}", "spawns", "must be a list"},
        {"'reset_at': 5", "reset_at", "only the running game"},
        {"'reset': '0s'", "reset", "of at least 1s"},
        {"'reset': 30", "reset", "a duration such as"},
        {"'mobs': {'a rat': {'name': 'r'}}", "mobs.a rat", "an id must be 1 to 64"},
        {"'mobs': {'rat': {'name': 'r'}, 'Rat': {'name': 'r'}}", "mobs.Rat", "only in letter case"},
        {"'items': {'i': {'name': 'i', 'lid': 'open'}}", "items.i.lid", "only a container"},
        {"'items': {'i': {'name': 'i', 'lid': 'open', 'capacity': 0}}", "items.i.capacity",
         "from 1"},
        {SPAWNS("{'in': 'r'}"), "spawns[0].item", "either"},
        {SPAWNS("{'in': 'r', 'mob': 4}"), "spawns[0].mob", "the id of a mob"},
        {SPAWNS("{'in': 'r', 'mbo': 'm'}"), "spawns[0].mbo", "Did you mean \"mob\"?"},
        {SPAWNS("null, {'in': 'r', 'mob': 'm', 'contents': [null, 'x']}"), "spawns[1].contents[1]",
         "no item \"x\""},
        {SPAWNS("{'in': 'r', 'mob': 'm', 'key': 'k'}, {'in': 'r', 'mob': 'm', 'key': 'K'}"),
         "spawns[1].key", "spawns[0] has the same key"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_one_error(load_members(slips[i].members),
                         test_format("a.json: %s: ", slips[i].place), slips[i].part);
}

TEST(a_wrong_format_or_id_is_an_error)
{
    static const char *const files[][2] = {
        {"{'id': 'a', 'name': 'A'}", "format: is missing; it must be the number 1"},
        {"{'format': '1', 'id': 'a', 'name': 'A'}", "format: must be the number 1, not \"1\""},
        {"{'format': 2, 'id': 'a', 'new': 1}", "format: this Loam reads format 1; format 2 needs"},
        {"{'format': 1, 'name': 'A', 'start': 'r', " ROOM("") "}", "id: is missing"},
        {"{'format': 1, 'id': 'a:b', 'name': 'A'}", "id: must be 1 to 64"},
        {"{'name': 'a package', 'version': 3}", "not an area"},
        {"[]", "not an area"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        test_write_json("world/a.json", files[i][0]);
        assert_one_error(load_world(), "a.json: ", files[i][1]);
    }
}

TEST(an_id_has_at_most_64_characters)
{
    Buf text = {0};
    for (int length = 64; length <= 65; length++) {
        buf_clear(&text);
        buf_format(&text, "'mobs': {'%0*d': {'name': 'm'}}", length, 0);
        ck_assert(load_members(text.data).loaded == (length == 64));
    }
    buf_free(&text);
}

TEST(an_unknown_terrain_only_earns_a_warning)
{
    Loaded world = load_members(ROOM(", 'terrain': 'Forrest'"));
    ck_assert(world.loaded);
    assert_has(world.warnings, "a.json: rooms.r.terrain: should be ");
    assert_has(world.warnings, "Did you mean \"forest\"?");
    ck_assert_str_eq(field_json(world, "room", "a:r", "terrain"), "'forrest'");
}

TEST(near_misses_of_references_are_suggested)
{
    write_area("fen", "'rooms': {'hut': {'num': 2, 'name': 'H'}}");
    Loaded world = load_members("'rooms': {'cellar': {'num': 1, 'name': 'C', 'exits': {"
                                "'n': 'celar', 'e': 'fen:hot', 's': 'fenn:hut', 'w': 'hut'}}}");
    ck_assert_str_eq(
        world.errors,
        "a.json: rooms.cellar.exits.n: there is no room \"celar\". Did you mean \"cellar\"?\n"
        "a.json: rooms.cellar.exits.e: there is no room \"fen:hot\". Did you mean \"fen:hut\"?\n"
        "a.json: rooms.cellar.exits.s: there is no room \"fenn:hut\", since no area has the id "
        "\"fenn\". Did you mean \"fen\"?\n"
        "a.json: rooms.cellar.exits.w: there is no room \"hut\". Did you mean \"fen:hut\"?\n");
}

TEST(two_rooms_with_one_num_are_both_named)
{
    write_area("b", "'rooms': {'s': {'num': 1, 'name': 'S'}}");
    assert_one_error(load_members(ROOM("")),
                     "b.json: rooms.s.num: ", "1 is also the num of rooms.r in a.json");
}

TEST(a_copy_of_a_file_is_one_error_that_names_both)
{
    write_area("a", ROOM(""));
    test_write("world/copy.json", test_read(test_path("world/a.json")));
    assert_one_error(load_world(), "copy.json: id: ", "\"a\" is also the id of a.json");
}

TEST(one_run_reports_every_fault_and_none_that_follows_from_another)
{
    test_write_json("world/1.json", "{'format': 1, 'id': 'Cut', 'name': 'C',\n'rooms': {'r': {'nu");
    Loaded world =
        load_members("'barges': {}, 'items': {'i': {'name': 5, 'lid': 'open'}},"
                     "'spawns': [{'item': 'i', 'in': 'cut:r'}, {'item': 'i', 'in': 'other:r'},"
                     "{'item': 'j', 'in': 'cut:r'}]");
    assert_has(world.errors, "1.json:2: the file ends too soon");
    assert_has(world.errors, "a.json: barges: unknown field or section");
    assert_has(world.errors, "a.json: items.i.name: must be");
    assert_has(world.errors, "a.json: items.i.lid: only a container");
    assert_has(world.errors, "a.json: spawns[1].in: there is no room \"other:r\"");
    assert_has(world.errors, "a.json: spawns[2].item: there is no item \"j\"");
    ck_assert_uint_eq(world.error_count, 6);
}

TEST(references_into_a_file_with_no_legible_id_are_not_reported)
{
    test_write("world/b.json", "");
    assert_one_error(load_members("'start': 'b:r'"), "b.json:1: ", "empty");
}

TEST(a_path_that_holds_no_areas_says_so)
{
    const char *file = test_write("world/notes.txt", "");
    assert_one_error(load_world(), test_path("world"), ": no area files here");
    assert_one_error(load_into(loading_store(), file), file, "name the folder");
    assert_one_error(load_into(loading_store(), test_path("nowhere")), test_path("nowhere"),
                     "No such file");
    test_write("world/folder.json/x", "");
    assert_one_error(load_world(), "folder.json: ", "not a regular file");
}

TEST(records_nested_past_the_limit_are_refused)
{
    const char *contents = "'i'";
    for (int i = 0; i < 500; i++)
        contents = test_format("{'item': 'i', 'contents': [%s]}", contents);
    Loaded world = load_members(
        test_format(ROOM("") ", 'items': {'i': {'name': 'i'}}, 'spawns': [{'item': 'i', 'in': 'r', "
                             "'contents': [%s]}]",
                    contents));
    assert_has(world.errors, "records nest at most 32 deep");
}

TEST(faults_past_the_limit_are_counted)
{
    Buf members = {0};
    buf_add(&members, "'spawns': [0");
    for (int i = 1; i < 100007; i++)
        buf_add(&members, ",0");
    buf_add(&members, "]");
    Loaded world = load_members(members.data);
    ck_assert_uint_eq(world.error_count, 100001);
    assert_has(world.errors, "world: 7 more errors\n");
    buf_free(&members);
}
