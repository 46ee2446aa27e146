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
                "{'north':{'to':'101','door':'locked','key':'100','pickproof':true,'name':'gate',"
                "'keywords':['gate','oak'],'description':'An oak gate bars the track.'},"
                "'northwest':'the-fen:200'}");
    assert_ford("rooms.100.extras",
                "[{'keywords':['stones','flat'],'description':'They are green with weed.'}]");
    assert_ford("rooms.100.walls", "{'east':'The river winds away.'}");
    assert_ford("rooms.101.dark", "true");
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
                "'category':'container','capacity':80,'lid':'locked','lid_key':'100','fixed':true,'"
                "weight':40}");
    assert_ford(
        "items.102",
        "{'name':'a flail','keywords':['flail'],'presence':'A flail lies here.',"
        "'category':'weapon','damage':'1d6','attack':'pound','weight':4,'value':20,'accuracy':1}");
    assert_ford("items.103.lid", "");
    assert_ford(
        "mobs.100",
        "{'name':'the miller','keywords':['miller'],'presence':'The miller wipes his "
        "hands.','description':'She is dusty.','level':7,'gender':'female','hit_dice':'71',"
        "'damage':'1d2+1','armour':50,'accuracy':2,'coins':'70','sentinel':true,'protected':true}");
    assert_ford("mobs.101.wanders", "anywhere");
}

TEST(a_shop_keeps_its_goods_rates_and_hours)
{
    sample_write(tba_village);
    const char *out = sample_import_sound();
    assert_ford(
        "shops.100",
        "{'keeper':'100','premises':['101'],'sells':['103'],'buys':['weapon','container',"
        "'armour'],'asks':140,'pays':25,'hours':[{'open':6,'close':12},{'open':14,'close':20}]}");
    sample_write_file("shp/1.shp", "#100~\n103\n-1\n-1\n-1\n-1\n1.1\n0.9\n0\n0\n0\n0\n19\n"
                                   "~\n~\n~\n~\n~\n~\n~\n0\n0\n100\n0\n101\n0\n28\n0\n0\n$~\n");
    out = sample_import_sound();
    assert_ford(
        "shops.100",
        "{'keeper':'100','premises':['101'],'sells':['103'],'buys':['food'],'asks':110,'pays':90}");
}

TEST(the_report_places_all_that_is_left_behind)
{
    sample_write(tba_village);
    const char *report = sample_report(sample_import());
    assert_has(report, "An exit leads to no room, and is left out\n"
                       "    wld/1.wld:16: room 100 east to -1; its description is now a wall's\n");
    assert_has(report, "Item flag: rent\n    obj/1.obj:25\n");
    assert_has(report, "Mob abilities and saving throws\n    mob/1.mob:12\n");
    assert_has(report, "they buy the whole type\n    shp/1.shp:9\n");
    assert_has(report, "Faults in the old world's files: 1\n");
}

TEST(a_servers_folder_gives_help_special_procedures_and_the_start)
{
    for (const SampleFile *file = circle_village; file->name; file++)
        sample_write_file(test_format("lib/world/%s", file->name), file->text);
    sample_write_file("lib/text/help/index", "a.hlp\n$\n");
    sample_write_file("lib/text/help/a.hlp",
                      "BELL \"TOWN BELL\"\n\nRing it.\n#\nPURGE\n\nZap.\n#34\n$\n");
    sample_write_file("src/spec_assign.c",
                      "  ASSIGNMOB(3000, cityguard); /* beadle */\n  ASSIGNOBJ(3000, bank);\n");
    sample_write_file("src/config.c", "room_vnum mortal_start_room = 3100;\n");
    const char *out = sample_import_sound();
    assert_town("help", "{'bell':{'keywords':['bell','town-bell'],'description':'Ring it.'},"
                        "'purge':{'keywords':['purge'],'description':'Zap.','staff_only':true}}");
    assert_town("mobs.3000.habits", "['guard']");
    assert_town("items.3000.bank", "true");
    ck_assert_str_eq(sample_value(out, "old-town-31", "start"), "3100");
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
