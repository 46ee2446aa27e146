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
                  "E\nstones flat~\nThey are green with weed.\n~\nS\nT 100\n"
                  "#101\nThe Mill~\nFlour hangs in the air.\n~\n1 adf 0 0 0 0\n"
                  "D2\n~\ngate~\n1 100 100\nD5\n~\nhatch~\n3 -1 200\nS\n$~\n"},
    {"wld/2.wld", "#200\nThe Fen~\nMud.\n~\n2 0 0 0 0 2\nD8\n~\n~\n0 0 100\nS\n$~\n"},
    {"obj/1.obj", "#100\nkey brass~\nA brass key~\na key lies here.~\n~\n"
                  "18 0 0 0 0 ao 0 0 0 0 0 0 0\n0 0 0 0\n1 0 0 0 0\n"
                  "E\nKEY~\nIt is worn smooth.\n~\nE\nteeth~\nThere are three.\n~\n"
                  "#101\nbin~\na meal bin~\nA bin stands here.~\n~\n"
                  "15 0 0 0 0 0 0 0 0 0 0 0 0\n80 13 100 0\n40 0 0 0 0\n"
                  "#102\nflail~\na flail~\nA flail lies here.~\n~\n"
                  "5 0 0 0 0 8193 0 0 0 0 0 0 0\n0 1 6 7\n4 20 2 0 0\nT 100\nA\n18 1\n"
                  "#103\nsack~\na sack~\nA sack lies here.~\n~\n"
                  "15 0 0 0 0 a 0 0 0 0 0 0 0\n10 0 -1 0\n2 1 0 0 0\n$~\n"},
    {"mob/1.mob", "#100\nmiller~\nThe miller~\nThe miller wipes his hands.\n~\nShe is dusty.\n~\n"
                  "10 0 0 0 0 0 0 0 0 E\n7 18 5 1d1+70 1d2+1\n70 4900\n8 8 2\nStr: 16\nE\nT 100\n"
                  "#101\nheron~\na heron~\nA heron waits.\n~\n~\n"
                  "8 0 0 0 0 0 0 0 0 E\n1 20 9 1d1+10 1d2+0\n0 100\n8 8 0\nE\n$\n"},
    {"shp/1.shp", "CircleMUD v3.0 Shop File~\n#100~\n103\n-1\n$~\n"},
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
    area_load_folder(game->store, folder, &faults);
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
