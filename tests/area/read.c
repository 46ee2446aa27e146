/* What a sound area becomes in memory. */
#include "loading.h"

static Loaded load_sound(const char *members)
{
    Loaded world = load_members(members);
    ck_assert_str_eq(world.errors, "");
    ck_assert_str_eq(world.warnings, "");
    return world;
}

static const char *member_keys(Loaded world, const char *area_id)
{
    const char *keys = "";
    array_each (member, &kind_template(store_kind(world.store, "area"), area_id)->members)
        keys = test_format("%s%s ", keys, template_key(*member));
    return keys;
}

TEST(fields_take_their_form_in_memory)
{
    Loaded world = load_sound(
        "'start': 'yard', 'reset': '1h30m',"
        "'rooms': {'yard': {'num': 7, 'name': 'The Yard', 'storage': true, 'exits': {"
        "  'up': 'yard', 'east': {'key': 'key', 'to': 'a:yard', 'door': 'locked'}}}},"
        "'items': {'key': {'name': 'a key', 'keywords': ' bent  brass '}},"
        "'spawns': [{'item': 'key', 'in': 'yard', 'respawn': 'never', 'contents': ['key']}]");
    ck_assert_str_eq(field_json(world, "area", "a", "start"), "'a:yard'");
    ck_assert_str_eq(field_json(world, "area", "a", "reset"), "5400000");
    ck_assert_str_eq(field_json(world, "room", "a:yard", "num"), "7");
    ck_assert_str_eq(field_json(world, "room", "a:yard", "storage"), "true");
    ck_assert_str_eq(field_json(world, "room", "a:yard", "terrain"), "'inside'");
    ck_assert_str_eq(field_json(world, "room", "a:yard", "exits"),
                     "{'up':{'to':'a:yard'},'east':{'key':'a:key','to':'a:yard','door':'locked'}}");
    ck_assert_str_eq(field_json(world, "item", "a:key", "keywords"), "['bent','brass']");
    ck_assert_str_eq(field_json(world, "spawn", "a:item/a:key@a:yard", "respawn"), "0");
    ck_assert_str_eq(field_json(world, "spawn", "a:item/a:key@a:yard", "contents"),
                     "[{'item':'a:key'}]");
}

TEST(ids_and_words_are_folded_to_lower_case_and_text_is_not)
{
    test_write_json(
        "world/x.JSON",
        "{'format': 1, 'id': 'Fen', 'name': 'The Fen', 'reset': 'NEVER', 'rooms': {"
        "'Hut': {'num': 1, 'name': 'A Hut', 'terrain': 'CITY', 'exits': {"
        "'North': {'to': 'FEN:HUT', 'door': 'Open', 'keywords': ['TÜR', 'Old Gate']}}}}}");
    Loaded world = load_world();
    ck_assert_str_eq(world.errors, "");
    ck_assert_str_eq(field_json(world, "area", "fen", "reset"), "0");
    ck_assert_str_eq(field_json(world, "room", "fen:hut", "name"), "'A Hut'");
    ck_assert_str_eq(field_json(world, "room", "fen:hut", "terrain"), "'city'");
    ck_assert_str_eq(field_json(world, "room", "fen:hut", "exits"),
                     "{'north':{'to':'fen:hut','door':'open','keywords':['tür','old','gate']}}");
}

TEST(null_means_absent)
{
    Loaded world = load_sound(
        "'start': null, 'mobs': null, 'spawns': [null], 'rooms': {'gone': null, 'r': {'num': 1,"
        "'name': 'R', 'terrain': null, 'extras': [null],"
        "'exits': {'up': null, 'down': {'to': 'r', 'door': null, 'keywords': [null]}}}}");
    ck_assert_str_eq(member_keys(world, "a"), "a:r ");
    ck_assert_str_eq(field_json(world, "room", "a:r", "extras"), "[]");
    ck_assert_str_eq(field_json(world, "room", "a:r", "exits"),
                     "{'down':{'to':'a:r','keywords':[]}}");
}

TEST(a_file_saved_on_windows_reads_like_any_other)
{
    test_write_json("world/a.json",
                    "\xef\xbb\xbf{'format': 1,\r\n\r\n\t'id': 'a', 'name': 'A\\tB',\r\n"
                    "'help': {'h': {'description': 'one\\r\\ntwo\\r\\n'}}}\r\n\r\n");
    Loaded world = load_world();
    ck_assert_str_eq(world.errors, "");
    ck_assert_str_eq(field_json(world, "area", "a", "name"), "'A B'");
    ck_assert_str_eq(field_json(world, "help", "a:h", "description"), "'one\\ntwo\\n'");
}

TEST(templates_come_in_file_order_and_files_by_name)
{
    write_area("b",
               "'mobs': {'z': {'name': 'z'}}, 'items': {'y': {'name': 'y'}, 'x': {'name': 'x'}}");
    write_area("a",
               "'items': {'w': {'name': 'w', 'capacity': 1, 'lid': 'open', 'lid_key': 'b:x'}}");
    test_write("world/notes.txt", "not an area");
    test_write("world/.a.json", "an editor's leavings");
    Loaded world = load_world();
    ck_assert_str_eq(world.errors, "");
    ck_assert_str_eq(member_keys(world, "b"), "b:z b:y b:x ");
    const Template *first = store_kind(world.store, "item")->templates.items[0];
    ck_assert_str_eq(template_key(first), "a:w");
    ck_assert_str_eq(template_key(first->area), "a");
}

TEST(repeated_spawns_are_numbered)
{
    Loaded world = load_sound(
        "'rooms': {'r': {'num': 1, 'name': 'R'}}, 'mobs': {'m': {'name': 'm'}}, 'spawns': ["
        "{'mob': 'm', 'in': 'r'}, {'mob': 'm', 'in': 'r', 'key': 'Boss'},"
        "{'mob': 'M', 'in': 'a:r'}, {'mob': 'm', 'in': 'r'}]");
    ck_assert_str_eq(member_keys(world, "a"),
                     "a:r a:m a:mob/a:m@a:r a:boss a:mob/a:m@a:r#2 a:mob/a:m@a:r#3 ");
}

TEST(equal_short_texts_are_shared_between_files)
{
    write_area("a", "'items': {'i': {'name': 'a pot', 'keywords': ['clay']}}");
    write_area("b", "'items': {'i': {'name': 'a pot', 'keywords': 'CLAY'}}");
    Store *store = load_world().store;
    Template *const *items = store_kind(store, "item")->templates.items;
    FieldId keywords = store_field(store, "keywords");
    ck_assert_ptr_eq(template_text(items[0], F_NAME), template_text(items[1], F_NAME));
    ck_assert_ptr_eq(value_at(template_get(items[0], keywords), 0).text,
                     value_at(template_get(items[1], keywords), 0).text);
}

TEST(a_second_folder_is_checked_against_the_first)
{
    Loaded first = load_sound("'rooms': {'r': {'num': 1, 'name': 'R'}}");
    test_write_json("more/a.json", "{'format': 1, 'id': 'a', 'name': 'A'}");
    test_write_json("more/b.json", "{'format': 1, 'id': 'b', 'name': 'B', 'start': 'a:r',"
                                   "'rooms': {'s': {'num': 1, 'name': 'S'}}}");
    ck_assert_str_eq(
        load_into(first.store, test_path("more")).errors,
        "a.json: id: \"a\" is also the id of an area that is loaded already; give each "
        "area its own\n"
        "b.json: rooms.s.num: 1 is also the num of a:r; give each room its own\n");
}
