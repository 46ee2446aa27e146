/* What the records of each dialect become. */
#include "sample.h"

#define assert_ford(path, wanted) ck_assert_str_eq(sample_value(out, "millers-ford", path), wanted)
#define assert_town(path, wanted) ck_assert_str_eq(sample_value(out, "old-town", path), wanted)

TEST(a_zone_becomes_an_area)
{
    sample_write(tba_village);
    const char *out = sample_import_sound();
    assert_ford("name", "<green>Miller's Ford</>");
    assert_ford("credits", "A. Builder");
    assert_ford("reset", "20m");
    assert_ford("reset_when", "empty");
    assert_ford("start", "100");
    ck_assert_str_eq(sample_value(out, "the-fen", "reset"), "never");
    ck_assert_str_eq(sample_value(out, "the-fen", "credits"), "");
    ck_assert_str_eq(sample_value(out, "the-fen", "start"), "");
}

TEST(rooms_keep_their_exits_doors_and_extras)
{
    sample_write(tba_village);
    const char *out = sample_import_sound();
    assert_ford("rooms.100.num", "100");
    assert_ford("rooms.100.name", "The ~~ Ford");
    assert_ford("rooms.100.terrain", "water");
    assert_ford("rooms.100.exits",
                "{'north':{'to':'101','door':'locked','key':'100','keywords':['gate','oak'],"
                "'name':'gate','description':'An oak gate bars the track.'},"
                "'northwest':'the-fen:200'}");
    assert_ford("rooms.100.extras",
                "[{'keywords':['stones','flat'],'description':'They are green with weed.'},"
                "{'keywords':['east'],'description':'The river winds away.'}]");
    assert_ford("rooms.101.soundproof", "true");
    assert_ford("rooms.101.exits.down.hidden", "true");
    assert_ford("rooms.101.exits.down.door", "open");
    ck_assert_str_eq(sample_value(out, "the-fen", "rooms.200.exits.southeast"), "millers-ford:100");
}

TEST(items_and_mobs_keep_what_loam_has_fields_for)
{
    sample_write(tba_village);
    const char *out = sample_import_sound();
    assert_ford("items.100.name", "a brass key");
    assert_ford("items.100.presence", "A key lies here.");
    assert_ford("items.100.description", "It is worn smooth.");
    assert_ford("items.100.extras", "[{'keywords':['teeth'],'description':'There are three.'}]");
    assert_ford("items.100.fixed", "");
    assert_ford("items.101",
                "{'name':'a meal bin','keywords':['bin'],'presence':'A bin stands here.',"
                "'fixed':true,'capacity':80,'lid':'locked','weight':40,'lid_key':'100'}");
    assert_ford("items.103.lid", "");
    assert_ford("mobs.100",
                "{'name':'the miller','keywords':['miller'],'presence':'The miller wipes his "
                "hands.','description':'She is dusty.','level':7,'gender':'female'}");
}

TEST(the_report_places_all_that_is_left_behind)
{
    sample_write(tba_village);
    const char *report = sample_report(sample_import());
    assert_has(report, "An exit leads to no room, and is left out\n"
                       "    wld/1.wld:16: room 100 east to -1; its description is now an extra\n");
    assert_has(report, "Room flag: dark\n    wld/1.wld:31\n");
    assert_has(report, "Locks that cannot be picked\n    wld/1.wld:11\n");
    assert_has(report, "gold, experience and position\n    mob/1.mob:9, 22\n");
    assert_has(report, "Item type and values: weapon\n");
    assert_has(report, "Item affects\n");
    assert_has(report, "Shops\n    shp/1.shp:2: shop 100\n");
    assert_has(report, "Triggers\n    trg/1.trg:1: trigger 100\n");
    assert_has(report, "wld/1.wld:26: room 100 has trigger 100\n");
    assert_has(report, "Faults in the old world's files: 1\n");
}

TEST(circlemud_has_shorter_lines_and_no_colour)
{
    sample_write(circle_village);
    const char *out = sample_import_sound();
    assert_town("start", "3001");
    assert_town("credits", "");
    assert_town("rooms.3000.description", "Write to clerk@road.example.");
    assert_town("rooms.3001.name", "The Square");
    assert_town("rooms.3001.description", "It is <lt>bold> and bare.");
    assert_town("rooms.3001.terrain", "city");
    assert_town("rooms.3001.soundproof", "true");
    assert_town("rooms.3001.exits.east.door", "closed");
    assert_town("items.3000.fixed", "");
    assert_town("mobs.3000.level", "5");
    assert_town("mobs.3001.gender", "female");
    assert_town("spawns", "[{'mob':'3000','in':'3001','contents':[{'item':'3000','limit':2}]}]");
    ck_assert_str_eq(sample_value(out, "old-town-31", "reset"), "1h");
    ck_assert_str_eq(sample_value(out, "old-town-31", "rooms.3100.terrain"), "field");
    assert_has(sample_report(out), "Faults in the old world's files: 0\n");
}

TEST(without_room_3001_the_start_is_the_lowest_room_with_an_exit)
{
    sample_write(circle_village);
    sample_write_file("wld/30.wld", "#3005\nA~\n~\n30 0 0\nD0\n~\n~\n0 -1 3002\nS\n"
                                    "#3004\nB~\n~\n30 0 0\nD0\n~\n~\n0 -1 3002\nS\n"
                                    "#3002\nC~\n~\n30 0 0\nD0\n~\n~\n0 -1 -1\nS\n$\n");
    const char *out = sample_import_sound();
    assert_town("start", "3004");
}
