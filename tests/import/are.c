/* What the .are files of Merc, ROM and SMAUG become. */
#include "sample.h"

#include "loam/import.h"

#define assert_ford(path, wanted) ck_assert_str_eq(sample_value(out, "ford", path), wanted)
#define assert_fen(path, wanted) ck_assert_str_eq(sample_value(out, "fen", path), wanted)

static const char *import_village(const SampleFile *village)
{
    sample_write(village);
    return sample_import_sound();
}

TEST(rom_rooms_keep_their_flags_doors_and_colour)
{
    const char *out = import_village(rom_village);
    assert_ford("credits", "Alder");
    assert_ford("start", "3001");
    assert_ford("rooms.3001.name", "The <bright-cyan>Ford</>");
    assert_ford("rooms.3001.exits.north", "{'to':'3002','door':'locked','key':'3003',"
                                          "'pickproof':true,'name':'gate','keywords':['gate']}");
    assert_ford("rooms.3002.recovery", "150");
    assert_ford("rooms.3002.dark", "true");
    assert_ford("rooms.3002.peaceful", "true");
    assert_ford("help.eels", "{'keywords':['eels','eel-pie'],"
                             "'description':'Eels are <bright-red>caught</> at dusk.'}");
    assert_ford("help.slay.staff_only", "true");
}

TEST(rom_items_have_values_by_name)
{
    const char *out = import_village(rom_village);
    assert_ford("items.3000",
                "{'name':'a flail','keywords':['flail'],'presence':'A flail lies here.',"
                "'category':'weapon','damage':'2d4','attack':'crush','two_handed':true,'weight':5,"
                "'value':120,'level':3,'power':2,'affects':['night-sight'],'cursed':true}");
    assert_ford("items.3001.spells", "['mend-light']");
    assert_ford("items.3001.spell_level", "8");
    assert_ford("items.3002.lid", "locked");
    assert_ford("items.3002.lid_key", "3003");
    assert_ford("items.3003.description", "It is bent.");
    assert_ford("items.3004.liquid", "red wine");
    assert_ford("items.3004.sips", "3");
    assert_has(sample_report(out), "Spell: change-sex\n    ford.are:");
}

TEST(rom_mobs_have_dice_conduct_and_special_procedures)
{
    const char *out = import_village(rom_village);
    assert_ford("mobs.3000.hit_dice", "2d6+100");
    assert_ford("mobs.3000.damage", "1d6+2");
    assert_ford("mobs.3000.armour", "120");
    assert_ford("mobs.3000.gender", "female");
    assert_ford("mobs.3000.affects", "['true-sight']");
    assert_ford("mobs.3000.immune", "['summon','poison']");
    assert_ford("mobs.3001.affects", "['flight']");
    assert_ford("mobs.3001.aggression", "always");
    assert_ford("mobs.3001.wanders", "area");
    assert_ford("mobs.3001.wimpy", "25");
    assert_ford("mobs.3001.friends", "['3001']");
    assert_ford("mobs.3001.spells", "['fire-breath']");
}

TEST(rom_resets_mind_each_rooms_limit_and_stock_shops)
{
    const char *out = import_village(rom_village);
    assert_ford("spawns",
                "[{'mob':'3000','in':'3002','contents':[{'item':'3000','slot':'wield','limit':2}]},"
                "{'mob':'3001','in':'3001'},"
                "{'item':'3002','in':'3002','contents':[{'item':'3003','count':2}]}]");
    assert_ford("shops.3000", "{'keeper':'3000','sells':['3001','3004'],'buys':['weapon','potion'],"
                              "'asks':150,'pays':40,'hours':[{'open':6,'close':20}]}");
    assert_has(sample_report(out), "as its room has enough\n");
    assert_has(sample_report(out), "Resets that shuffle a room's exits\n");
}

TEST(merc_works_its_figures_out_from_levels)
{
    const char *out = import_village(merc_village);
    assert_ford("credits", "Alder");
    assert_ford("rooms.100.exits.north", "101");
    assert_ford("rooms.101.dark", "true");
    assert_ford("mobs.100.hit_dice", "1d76+104");
    assert_ford("mobs.100.damage", "1d11+4");
    assert_ford("mobs.100.aggression", "always");
    assert_ford("mobs.100.affects", "['sanctuary']");
    assert_ford("mobs.100.habits", "['thief']");
    assert_ford("items.100.damage", "1d9+3");
    assert_ford("items.100.level", "8");
    assert_ford("items.101.spells", "['fireball']");
    assert_ford("items.101.charges", "4");
    assert_ford("spawns", "[{'mob':'100','in':'101','contents':[{'item':'100','slot':'wield'}]}]");
    assert_has(sample_report(out), "Section #GAMES\n    ford.are:");
}

TEST(smaug_has_ten_directions_and_named_exits)
{
    const char *out = import_village(smaug_village);
    assert_ford("reset", "7m");
    assert_ford("credits", "Alder");
    assert_ford("rooms.100.name", "<bright-red>The Ford<white>");
    assert_ford("rooms.100.exits",
                "{'northeast':{'to':'fen:200','door':'locked','name':'hatch','hidden':true,"
                "'keywords':['hatch']},'ladder':{'to':'fen:200','keywords':['ladder']}}");
    assert_ford("mobs.100.hit_dice", "5d10+40");
    assert_ford("mobs.100.damage", "2d4+4");
    assert_ford("mobs.100.immune", "['slumber']");
    assert_ford("items.100.spells", "['heal']");
    assert_has(sample_report(out), "Section #REPAIRS\n");
}

TEST(smaugs_keyed_files_give_the_same)
{
    const char *out = import_village(smaug_village);
    assert_fen("credits", "Reed");
    assert_fen("rooms.200",
               "{'num':200,'name':'The Fen','description':'Mud.','terrain':'marsh','extras':[{"
               "'keywords':['reeds'],'description':'They sway.'}],'dark':true,'no_mobs':true,"
               "'exits':{'southwest':{'to':'ford:100','door':'closed','name':'hatch',"
               "'keywords':['hatch']}}}");
    assert_fen("items.200.damage", "1d6+2");
    assert_fen("items.200.bonuses", "{'vitality':10}");
    assert_fen("mobs.200.habits", "['poisoner']");
    assert_fen("shops.200",
               "{'keeper':'200','sells':['200'],'buys':['food'],'asks':120,'pays':90}");
}

TEST(one_file_is_a_world)
{
    sample_write(smaug_village);
    Buf summary = {0}, error = {0};
    const char *out = test_path("out");
    ck_assert(import_world(test_path("old/fen.are"), out, &summary, &error));
    assert_has(summary.data, "Imported a SMAUG world");
    assert_has(summary.data, "areas 1, rooms 1, exits 0, mobs 1, items 1, shops 1\n");
    buf_free(&summary);
    sample_close(sample_boot(out));
    assert_has(sample_report(out), "room 200 southwest to 100\n");
}

TEST(a_modified_servers_extra_fields_cost_nothing_else)
{
    sample_write_file("AREA.LST", "FORD.are\nlost.are\n");
    sample_write_file(
        "ford.are",
        "#AREADATA\nName Ford~\nBuilders Alder~\nContinent 3\nEnd\n"
        "#MOBILES\n#100\neel~\nan eel~\nAn eel.\n~\n~\nfish~\nAB A D AHMV -400 0\n"
        "9 1 3d3+70 1d1+0 2d3+1 bite\n4 4 4 4\n0 0 0 0\nstand stand male 12\n0 0 small 0\nV -1\n"
        "#101\nbroken~\nno end\n"
        "#102\nrat~\na rat~\nA rat.\n~\n~\nrodent~\nA 0 0 0\n1 0 1d2+3 1d1+0 1d2+0 bite\n9 9 9 9\n"
        "0 0 0 0\nstand stand none 0\n0 0 tiny 0\n"
        "#OBJECTS\n#100\ncap~\na cap~\nA cap.~\nwool~\narmor G 0 AE\n3 3 3 0 0\n1 10 5 P\n"
        "#WEATHER\n1 2 3\n#ROOMS\n#100\nFord~\n~\n0 0 77\nT\nodd~\nD0\n~\n~\nABC -1 101\nS\n"
        "#101\nMill~\n~\n0 0 0\nS\n");
    const char *out = sample_import_sound(), *report = sample_report(out);
    assert_ford("mobs.100.level", "9");
    assert_ford("mobs.100.hit_dice", "3d3+70");
    assert_ford("mobs.100.coins", "12");
    assert_ford("mobs.102.name", "a rat");
    assert_ford("items.100.wear", "['head']");
    assert_ford("items.100.armour", "15");
    assert_ford("rooms.100.exits.north.door", "locked");
    assert_has(report, "ford.are:21: mob 101: a text lacks its closing ~");
    assert_has(report, "lost.are: No such file");
    assert_has(report, "Section #WEATHER\n");
    assert_has(report, "Area setting: Continent\n");
    assert_has(report, "terrain 77\n");
}
