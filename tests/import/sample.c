#include "sample.h"

#include "loam/area.h"
#include "loam/import.h"

#include <unistd.h>

const SampleFile tba_village[] = {
    {"zon/index", "1.zon\n2.zon\n$\n"},
    {"wld/index", "1.wld\n2.wld\n$\n"},
    {"obj/index", "1.obj\n$\n"},
    {"mob/index", "1.mob\n$\n"},
    {"shp/index", "1.shp\n$\n"},
    {"trg/index", "1.trg\n$\n"},
    {"zon/1.zon", "#1\nA. Builder~\n@gMiller's Ford@n~\n100 199 20 1 d 0 0 0 1 5\n"
                  "* The miller and his things\n"
                  "M 0 100 1 101 \t(the miller)\nE 1 102 5 16 \t(a flail)\nG 1 100 1 -1\n"
                  "R 0 101 101 -1\nO 0 101 99 101\nP 1 103 9 101\nP 1 103 9 101\n"
                  "D 0 100 0 2\nD 0 101 2 2\nS\n$\n"},
    {"zon/2.zon", "#2\nNone.~\nThe Fen~\n200 299 30 0\nM 0 101 2 200\nM 0 101 2 200\nS\n$\n"},
    {"wld/1.wld", "#100\nThe ~~ Ford~\n"
                  "   Shallow water runs over flat stones here, and a rutted track climbs the\n"
                  "far bank towards the mill.  Reeds close in to the northwest.\n~\n1 0 0 0 0 6\n"
                  "D0\nAn oak gate bars the track.\n~\ngate oak~\n2 100 101\n"
                  "D6\n~\n~\n0 0 200\nD1\nThe river winds away.\n~\n~\n0 -1 -1\n"
                  "E\nstones flat~\nThey are green with weed.\n~\nS\n"
                  "#101\nThe Mill~\nFlour hangs in the air.\n~\n1 adf 0 0 0 0\n"
                  "D2\n~\ngate~\n1 100 100\nD5\n~\nhatch~\n3 -1 200\nS\n$~\n"},
    {"wld/2.wld", "#200\nThe Fen~\nMud.\n~\n2 0 0 0 0 2\nD8\n~\n~\n0 0 100\nS\n$~\n"},
    {"obj/1.obj", "#100\nkey brass~\nA brass key~\na key lies here.~\n~\n"
                  "18 0 0 0 0 ao 0 0 0 0 0 0 0\n0 0 0 0\n1 0 0 0 0\n"
                  "E\nKEY~\nIt is worn smooth.\n~\nE\nteeth~\nThere are three.\n~\n"
                  "#101\nbin~\na meal bin~\nA bin stands here.~\n~\n"
                  "15 0 0 0 0 0 0 0 0 0 0 0 0\n80 13 100 0\n40 0 0 0 0\n"
                  "#102\nflail~\na flail~\nA flail lies here.~\n~\n"
                  "5 0 0 0 0 8193 0 0 0 0 0 0 0\n0 1 6 7\n4 20 2 0 0\nA\n18 1\n"
                  "#103\nsack~\na sack~\nA sack lies here.~\n~\n"
                  "15 0 0 0 0 a 0 0 0 0 0 0 0\n10 0 -1 0\n2 1 0 0 0\n$~\n"},
    {"mob/1.mob", "#100\nmiller~\nThe miller~\nThe miller wipes his hands.\n~\nShe is dusty.\n~\n"
                  "10 0 0 0 0 0 0 0 0 E\n7 18 5 1d1+70 1d2+1\n70 4900\n8 8 2\nStr: 16\nE\nT 100\n"
                  "#101\nheron~\na heron~\nA heron waits.\n~\n~\n"
                  "8 0 0 0 0 0 0 0 0 E\n1 20 9 1d1+10 1d2+0\n0 100\n8 8 0\nE\n$\n"},
    {"shp/1.shp",
     "CircleMUD v3.0 Shop File~\n#100~\n103\n-1\n1.40\n0.25\n5\nCONTAINER\n9leather\n-1\n"
     "%s a~\n%s b~\n%s c~\n%s d~\n%s e~\n%s f %d~\n%s g "
     "%d~\n0\n6\n100\n0\n101\n-1\n6\n12\n14\n20\n$~\n"},
    {"trg/1.trg", "#100\nGreeting~\n0 g 100\n~\nsay Hello, ~%actor.name%\n~\n$~\n"},
    {0},
};

const SampleFile circle_village[] = {
    {"zon/index", "30.zon\n31.zon\n$\n"},
    {"wld/index", "30.wld\n$\n"},
    {"obj/index", "30.obj\n$\n"},
    {"mob/index", "30.mob\n$\n"},
    {"zon/30.zon", "#30\nOld Town~\n3000 3099 15 2\nM 0 3000 1 3001 A beadle\nG 1 3000 2\n"
                   "R 0 3001 3000\nD 0 3001 1 1\nS\n$\n"},
    {"zon/31.zon", "#31\nOld Town~\n3199 60 2\nS\n$\n"},
    {"wld/30.wld", "#3000\nThe Lane~\nWrite to clerk@road.example.\n~\n30 0 1\n"
                   "D3\n~\ndoor~\n1 -1 3001\nS\n"
                   "#3001\nThe Square~ \nIt is <bold> and bare.\n~\n30 32 1\n"
                   "D1\n~\ndoor~\n1 -1 3000\nS\n"
                   "#3100\nThe Common~\n~\n31 d 2\nS\n#99999\n$~\n"},
    {"obj/30.obj", "#3000\nbell~\na bell~\nA bell lies here.~\n~\n12 0 1\n0 0 0 0\n3 10 1\n$\n"},
    {"mob/30.mob", "#3000\nbeadle~\nthe beadle~\nThe beadle frowns.\n~\nHe is stout.\n~\n"
                   "b 0 500 S\n5 16 6 2d8+40 1d6+0\n20 900\n8 8 1\n"
                   "#3001\ncat~\na cat~\nA cat sleeps.\n~\n~\n"
                   "0 0 0 E\n1 20 9 1d4+1 1d2+0\n0 10\n4 4 2\nBareHandAttack: 8\nE\n$\n"},
    {0},
};

const SampleFile rom_village[] = {
    {"area/area.lst", "help.are\nford.are\n$\n"},
    {"area/help.are", "#HELPS\n\n0 EELS 'EEL PIE'~\n.  Eels are {Rcaught{x at dusk.\n~\n"
                      "52 SLAY~\nFor gods.\n~\n0 $~\n\n#$\n"},
    {"area/ford.are",
     "#AREA\nford.are~\nFord~\n{ 5 10} Alder   The Ford~\n3000 3099\n\n"
     "#MOBILES\n#3000\nmiller~\nthe miller~\nThe miller stands here.\n~\n~\nhuman~\n"
     "AB DH 900 0\n12 3 2d6+100 1d1+99 1d6+2 thwack\n-2 -2 -2 5\nF ABL 0 0\n"
     "stand stand female 300\n0 0 medium 0\nF aff H\nM greet 3000 100~\n"
     "#3001\nheron~\na heron~\nA heron waits.\n~\n~\nwater fowl~\nFGH 0 0 0\n"
     "2 0 1d4+8 1d1+0 1d3+0 peck\n9 9 9 9\nU 0 0 0\nstand stand none 0\n0 0 small unknown\n#0\n\n"
     "#OBJECTS\n#3000\nflail~\na flail~ \nA flail lies here.~\nwood~\nweapon H AN\n"
     "flail 2 4 smash F\n3 45 120 P\nA\n19 2\nF\nA 0 0 J\n"
     "#3001\ntonic~\na tonic~\nA tonic.~\nglass~\npotion 0 A\n8 'cure light' 'change sex' '' ''\n"
     "0 5 30 G\n"
     "#3002\nbin~\na bin~\nA bin.~\nwood~\ncontainer 0 0\n50 ACD 3003 50 100\n0 900 0 P\n"
     "#3003\nkey~\na key~\nA key.~\niron~\nkey 0 A\n0 0 0 0 0\n0 1 0 P\nE key~ It is bent.~\n"
     "#3004\njug~\na jug~\nA jug.~\nclay~\ndrink 0 A\n8 3 'red wine' 0 0\n0 20 9 P\n#0\n\n"
     "#ROOMS\n#3001\nThe {CFord{x~\nWater runs here.\n~\n0 D 6\nD0\n~\ngate~\n2 3003 3002\nS\n"
     "#3002\nThe Mill~\nFlour.\n~\n0 AK 0\nD2\n~\ngate~\n1 3003 3001\nH 150 M 150\nO "
     "Ana~\nS\n#0\n\n"
     "#SPECIALS\nM 3001 spec_breath_fire * a surprise\nS\n\n"
     "#RESETS\n* The mill\nM 0 3000 1 3002 1\nE 1 3000 2 16\nG 1 3001 -1\nG 1 3004 -1\n"
     "M 0 3001 5 3001 1\nM 0 3001 5 3001 1\nG 1 3003 0\nO 0 3002 0 3002\nP 1 3003 -1 3002 2\n"
     "D 0 3001 0 2\nR 0 3001 4\nS\n\n"
     "#SHOPS\n3000 5 10 0 0 0 150 40 6 19 * the miller\n0\n\n"
     "#MOBPROGS\n#3000\nsay Welcome, $n.\n~\n#0\n\n#$\n"},
    {0},
};

const SampleFile merc_village[] = {
    {"area.lst", "ford.are\n$\n"},
    {"ford.are",
     "#AREA\t{ 5 10} Alder   Ford~\n\n"
     "#MOBILES\n#100\nmiller~\nthe miller~\nThe miller stands here.\n~\n~\n2|32 128 0 S\n"
     "10 0 0 0d0+0 0d0+0\n50 0\n0 0 1\n>greet_prog 100~\nsay Begone, $n!\n~\n|\n#0\n\n"
     "#OBJECTS\n#100\nflail~\na flail~\nA flail.~\n~\n5 0 1|8192 0 0 0 8 4 0 0\n"
     "#101\nwand~\na wand~\nA wand.~\n~\n3 0 16385\n12 4 1 26\n1 500 0\n#0\n\n"
     "#ROOMS\n#100\nThe Ford~\nWater.\n~\n0 0 1\nD 0 ~ ~ 0 -1 101\nS\n"
     "#101\nThe Mill~\nFlour.\n~\n0 1|8 0\nD2\n~\n~\n0 0 100\nS\n#0\n\n"
     "#RESETS\nM 0 100 1 101\nE 1 100 0 16\nM 0 100 1 100\nG 1 101 0\nS\n\n"
     "#SPECIALS\nM 100 spec_thief\nS\n\n#GAMES\nM 100 game_dice\nS\n#$\n"},
    {0},
};

const SampleFile smaug_village[] = {
    {"area.lst", "ford.are\nfen.are\n$\n"},
    {"ford.are",
     "#AREA Ford~\n#VERSION 1\n#AUTHOR Alder~\n#RANGES\n0 10 0 60\n$\n#RESETFREQ 7\n"
     "#MOBILES\n#100\nmiller~\nthe miller~\nThe miller stands here.\n~\n~\n3&1 128 0 C\n"
     "10 0 -20 5d10+40 2d4+1\n50 0\n112 112 2\n13 13 13 13 13 13 13\n0 0 0 0 0\n0 3 0 0 1 1 0\n"
     "2 3 0 0 1024 0 0 0\n> speech_prog p good day~\nmpechoat $n _yel The miller nods.\n~\n|\n#0\n"
     "#OBJECTS\n#100\ntonic~\na tonic~\nA tonic.~\n~\n10 0 1\n9 -1 -1 -1\n1 60 6\n"
     "'heal' 'NONE' 'NONE'\n#0\n"
     "#ROOMS\n#100\n&RThe Ford&w~\nWater.\n~\n0 1024 1\nD6\n~\nhatch~\n15 -1 200\n"
     "D10\n~\nladder~\n65536 -1 200\nS\n#0\n#RESETS\nM 1 100 1 100\n  G 1 100 1\nS\n"
     "#REPAIRS\n100 5 9 0 100 1 0 23\n0\n#$\n"},
    {"fen.are",
     "#FUSSAREA\n#AREADATA\nVersion 1\nName Fen~\nAuthor Reed~\n#ENDAREADATA\n\n"
     "#MOBILE\nVnum 200\nKeywords eel~\nShort an eel~\nLong An eel slides by.\n~\nGender male~\n"
     "Specfun spec_poison~\nActflags npc stayarea~\nStats1 0 3 0 0 5 0\nStats2 0 0 0\n"
     "ShopData 19 0 0 0 0 120 90 0 23\n#ENDMOBILE\n\n"
     "#OBJECT\nVnum 200\nKeywords spear~\nType weapon~\nShort a spear~\nLong A spear.~\n"
     "WFlags take wield~\nValues 12 3 8 11 0 0\nStats 4 70 7 0 0\nAffect -1 -1 10 13 0\n"
     "#ENDOBJECT\n\n"
     "#ROOM\nVnum 200\nName The Fen~\nSector swamp~\nFlags dark nomob~\nDesc Mud.\n~\n"
     "#EXIT\nDirection southwest~\nToRoom 100\nKeywords hatch~\nFlags isdoor closed~\n#ENDEXIT\n"
     "Reset M 0 200 1 200\n  Reset G 1 200 1\n"
     "#EXDESC\nExDescKey reeds~\nExDesc They sway.\n~\n#ENDEXDESC\n"
     "#MUDPROG\nProgtype entry_prog~\nArglist 100~\nComlist mpechoat $n You sink.\n~\n#ENDPROG\n"
     "#ENDROOM\n\n#ENDAREA\n"},
    {0},
};

void sample_write_file(const char *name, const char *text)
{
    const char *relative = test_format("old/%s", name);
    unlink(test_path(relative));
    test_write(relative, text);
}

void sample_write(const SampleFile *files)
{
    for (; files->name; files++)
        sample_write_file(files->name, files->text);
}

void sample_forget(void)
{
    char *aside = test_keep(mem_copy_text(test_path("aside-XXXXXX")));
    ck_assert(mkdtemp(aside));
    ck_assert_int_eq(rename(test_path("old"), aside), 0);
}

const char *sample_import(void)
{
    char *folder = test_keep(mem_copy_text(test_path("new-XXXXXX")));
    ck_assert(mkdtemp(folder));
    Buf summary = {0}, error = {0};
    ck_assert_msg(import_world(test_path("old"), folder, &summary, &error), "%s", error.data);
    buf_free(&summary);
    return folder;
}

Game *sample_boot(const char *folder)
{
    Game *game = game_new(settings_new(), 1);
    Faults faults = {0};
    if (area_load_folder(game->store, "lib/base", &faults) &&
        area_load_folder(game->store, folder, &faults))
        area_load_rules(game->rules, folder, &faults);
    faults_print(&faults);
    ck_assert_uint_eq(faults.errors.count + faults.warnings.count, 0);
    Buf error = {0};
    ck_assert_msg(world_choose_start(game->world, &error), "%s", error.data);
    store_begin(game->store);
    world_boot(game->world);
    store_commit(game->store);
    return game;
}

void sample_close(Game *game)
{
    Settings *settings = (Settings *)game->world->settings;
    game_free(game);
    settings_free(settings);
}

const char *sample_import_sound(void)
{
    const char *folder = sample_import();
    sample_close(sample_boot(folder));
    return folder;
}

const char *sample_value(const char *folder, const char *area, const char *path)
{
    json_t *file = json_load_file(test_format("%s/%s.json", folder, area), 0, NULL), *value = file;
    ck_assert_msg(file, "there is no area %s", area);
    for (char *rest = test_keep(mem_copy_text(path)); rest;)
        value = json_object_get(value, strsep(&rest, "."));
    char *text = !value                  ? mem_copy_text("")
                 : json_is_string(value) ? mem_copy_text(json_string_value(value))
                                         : json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    for (char *quote = text; !json_is_string(value) && (quote = strchr(quote, '"'));)
        *quote = '\'';
    json_decref(file);
    return test_keep(text);
}

const char *sample_report(const char *folder)
{
    return test_read(test_format("%s/import-report.txt", folder));
}
