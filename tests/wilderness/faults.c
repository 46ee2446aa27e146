#include "meadow.h"

#include "loam/area.h"

/* The errors and then the warnings of the folder, with its path left out. */
static const char *faults_of(const char *sections)
{
    test_write_json("world/a.json",
                    test_format("{'format': 1, 'id': 'a', 'name': 'A', %s}", sections));
    Settings *settings = settings_new();
    Game *game = game_new(settings, 1);
    Faults faults = {0};
    area_load_folder(game->store, test_path("world"), &faults);
    const char *all = "";
    size_t skipped = strlen(test_path("world/"));
    array_each (error, &faults.errors)
        all = test_format("%s%s%s", all, *all ? "\n" : "", *error + skipped);
    array_each (warning, &faults.warnings)
        all = test_format("%s%swarning: %s", all, *all ? "\n" : "", *warning + skipped);
    faults_free(&faults);
    game_free(game);
    settings_free(settings);
    return all;
}

static void expect(const char *sections, const char *fault)
{
    const char *faults = faults_of(sections);
    assert_has(faults, fault);
    assert_lacks(faults, "\n");
}

TEST(a_wrong_shape_is_named_with_its_cause)
{
    static const char *const cases[][2] = {
        {"POLYGON((0 0, 9 9, 9 0, 0 9, 0 0))", "crosses itself (Self-intersection) at 4.5 4.5"},
        {"POLYGON((0 0, 9 0, 9 9, 0 0)", "is broken WKT: a bracket is never closed"},
        {"POLYGON((0 0, 9 0, 9 9, 0 9))", "is broken WKT: a ring is not closed"},
        {"POLYGON((0 0, 9 x, 9 9, 0 0))", "is broken WKT: Expected number"},
        {"POLYGN((0 0, 9 0, 9 9, 0 0))", "is broken WKT: Unknown type"},
        {"POINT(1 1) POINT(2 2)", "is broken WKT: there is more after its last bracket"},
        {"GEOMETRYCOLLECTION((((", "is broken WKT: it has brackets more than three deep"},
        {"LINESTRING(0 0, 1 1)", "must be a POLYGON"},
        {"POINT(1e30 0)", "has a corner at 1e+30 0"},
        {"POINT(nan 0)", "has a corner at"},
        {"POLYGON((0 0,4 0,4 4,0 0),(7 7,8 7,8 8,7 7))", "is not a valid shape (Hole lies outside"},
        {"POINT(500 0)", "is wholly off the map, where x and y are from -64 to 63"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect(meadow(.regions = test_format("'mere': {'shape': '%s'}", cases[i][0])),
               test_format("a.json: regions.mere.shape: %s", cases[i][1]));
    expect(meadow(.paths = "'lane': {'shape': 'POINT(0 0)'}"),
           "paths.lane.shape: must be a LINESTRING");
    expect(meadow(.regions = "'a': {'events': [{'after': '1s', 'shape': 'x'}]}"),
           "regions.a.events[0].shape: is broken WKT");
    ck_assert_str_eq(faults_of(meadow(.paths = "'loop': {'shape': 'LINESTRING(0 0,9 9,9 0,0 9)'}")),
                     "");
}

static const char *with_rooms(const char *regions, const char *rooms)
{
    return meadow(.regions = regions, .more = test_format("'rooms': {%s}", rooms));
}

TEST(rooms_must_be_on_the_map_and_apart)
{
    expect(with_rooms(NULL, "'hut': {'num': 1, 'name': 'A', 'at': [64, 0]}"),
           "rooms.hut.at: a:64,0 is off the map, where x and y are from -64 to 63");
    expect(with_rooms(NULL, "'hut': {'num': 1, 'name': 'A', 'at': [1]}"),
           "rooms.hut.at: must be a tile");
    expect(with_rooms(NULL, "'hut': {'num': 1, 'name': 'A', 'at': 'wilderness'}"),
           "must be a tile");
    expect(with_rooms(NULL, "'hut': {'num': 1, 'name': 'A', 'exits': {'up': '0,-65'}}"),
           "rooms.hut.exits.up: a:0,-65 is off the map");
    expect(with_rooms(NULL, "'hut': {'num': 1, 'name': 'A', 'at': 'b:0,0'}"),
           "no area has the id \"b\"");
    expect(with_rooms(NULL, "'x': {'num': 1, 'name': 'A', 'at': [1, 1]}, 'y': {'num': 2, 'name': "
                            "'B', 'at': '1, 01'}"),
           "a:x and a:y are both at 1,1");
    expect("'rooms': {'hut': {'num': 1, 'name': 'A', 'at': [0, 0]}}",
           "the area \"a\" has no wilderness");
    expect("'regions': {'mere': {}}",
           "regions.mere.shape: a region needs its area to have a \"wilderness\"");
    expect(with_rooms("'r': {'type': 'encounter', 'rooms': ['hut']}",
                      "'hut': {'num': 1, 'name': 'A'}"),
           "regions.r.rooms[0]: a:hut needs an \"at\"");
    expect(with_rooms("'r': {'type': 'encounter', 'rooms': ['hut', 'hut']}",
                      "'hut': {'num': 1, 'name': 'A', 'at': [0, 0], 'terrain': 'field'}"),
           "regions.r.rooms[1]: a:hut is moved by a:r already");
}

TEST(numbers_may_not_overlap_or_overflow)
{
    expect(with_rooms(NULL, "'hut': {'num': 17383, 'name': 'A'}"),
           "wilderness.num: its tiles' numbers, 1000 to 17383, overlap the num of the room a:hut, "
           "17383");
    expect("'wilderness': {'num': 2000000000, 'size': 16384}", "none may pass 2147483647");
    expect("'start': '0,0', 'wilderness': {'num': 0, 'size': 16385}",
           "wilderness.size: must be a whole number from 1 to 16384");
    expect("'start': '0,0', 'wilderness': []", "wilderness: must be an object");
    test_write_json(
        "world/b.json",
        "{'format': 1, 'id': 'b', 'name': 'B', 'wilderness': {'num': 17383, 'size': 2}}");
    expect(meadow(.regions = NULL), "b.json: wilderness.num: its tiles' numbers, 17383 to 17386, "
                                    "overlap those of the area a, 1000 to 17383");
    ck_assert_str_eq(faults_of("'wilderness': {'num': 999, 'size': 128}"), "");
}

TEST(glyphs_colours_and_phrases_are_checked)
{
    static const char *const cases[][2] = {
        {"'terrains': {'lava': {}}",
         "wilderness.terrains.lava: its name must be one of deep-water"},
        {"'terrains': {'field': {'glyph': '草'}}",
         "field.glyph: must be 1 character, one column wide"},
        {"'terrains': {'field': {'ascii': '♣'}}", "field.ascii: must be 1 ASCII character"},
        {"'terrains': {'field': {'colour': 'green'}}", "field.colour: must be a colour such as"},
        {"'terrains': {'field': {'afar': 'Fine.\\n[nite] Dark.'}}",
         "field.afar: line 2: \"nite\" is no"},
        {"'terrains': {'field': {'details': '{a|b'}}", "line 1: braces must come in pairs"},
        {"'path_types': {'road': {'glyphs': '|-+'}}", "road.glyphs: must be 16 characters"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect(meadow(.wilderness = cases[i][0]), cases[i][1]);
}
