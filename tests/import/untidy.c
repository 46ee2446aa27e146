/* Worlds as they are really found, and the folder that an import writes. */
#include "sample.h"

#include "loam/base/file.h"
#include "loam/base/random.h"
#include "loam/import.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static const char *all_files(const char *folder)
{
    FileNames names = {0};
    Buf all = {0}, error = {0};
    ck_assert(folder_list(folder, "", &names, &error));
    array_each (name, &names)
        buf_format(&all, "%s\n%s", *name, test_read(test_format("%s/%s", folder, *name)));
    file_names_free(&names);
    return test_keep(all.data);
}

static const char *refusal(const char *source, const char *out)
{
    Buf summary = {0}, error = {0};
    ck_assert(!import_world(source, out, &summary, &error));
    ck_assert_uint_eq(summary.length, 0);
    return test_keep(error.data);
}

static const SampleFile *const villages[] = {tba_village, circle_village, rom_village, merc_village,
                                             smaug_village};

static void write_resaved(const SampleFile *village, const char *start, const char *line_end)
{
    for (const SampleFile *file = village; file->name; file++) {
        Buf text = {0};
        buf_add(&text, start);
        for (const char *at = file->text; *at; at++)
            buf_add_bytes(&text, *at == '\n' ? line_end : at, *at == '\n' ? strlen(line_end) : 1);
        sample_write_file(file->name, text.data);
        buf_free(&text);
    }
}

TEST(the_output_is_the_same_however_the_files_were_saved)
{
    static const char *const ways[][2] = {
        {"", "\n"}, {"\xef\xbb\xbf", "\r\n"}, {"", "\r"}, {"", "\n\r"}, {"", " \t\n"}};
    for (size_t village = 0; village < COUNT_OF(villages); village++) {
        sample_write(villages[village]);
        const char *clean = all_files(sample_import());
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            write_resaved(villages[village], ways[i][0], ways[i][1]);
            ck_assert_msg(strcmp(all_files(sample_import()), clean) == 0,
                          "village %zu differs in way %zu", village, i);
        }
        sample_forget();
    }
}

TEST(a_broken_record_is_skipped_and_later_ones_arrive)
{
    sample_write(tba_village);
    sample_write_file("wld/2.wld",
                      "#200\nNo Tilde~\nIt never ends.\n"
                      "#201\nNo Numbers~\n~\nD0\n~\n~\n0 0 100\nS\n"
                      "#202\nBad Exit~\n~\n2 0 0 0 0 2 7\nD0\n~\n~\nD1\n~\n~\n0 0 100\n"
                      "#202\nDoubled~\n~\n2 0 0 0 0 2\nS\n"
                      "#203\nLast~\n~\n2 0 0 0 0 2\nX 1 2");
    const char *out = sample_import_sound(), *report = sample_report(out);
    ck_assert_str_eq(sample_value(out, "the-fen", "rooms"),
                     "{'202':{'num':202,'name':'Bad Exit','terrain':'field','exits':{'east':"
                     "'millers-ford:100'}},'203':{'num':203,'name':'Last','terrain':'field'}}");
    assert_has(report, "wld/2.wld:1: room 200: a text lacks its closing ~");
    assert_has(report, "wld/2.wld:4: room 201: a line of numbers is short or missing");
    assert_has(report, "the stock server lacks\n    wld/2.wld:15\n");
    assert_has(report, "wld/2.wld:16: room 202: a line of numbers");
    assert_has(report, "wld/2.wld:23: room 202 is also at wld/2.wld:12\n");
    assert_has(report, "wld/2.wld:32: X 1 2\n");
}

TEST(an_index_decides_what_is_read_and_cannot_lead_outside)
{
    sample_write(tba_village);
    const char *outside = test_write("outside.wld", "#150\nOutside~\n~\n1 0 0 0 0 0\nS\n$\n");
    ck_assert_int_eq(symlink(outside, test_path("old/wld/link.wld")), 0);
    sample_write_file("wld/index",
                      test_format("../../outside.wld\n%s\nlink.wld\n9.wld\n1.wld\n1.wld", outside));
    unlink(test_path("old/mob/index"));
    const char *out = sample_import_sound(), *report = sample_report(out);
    ck_assert_str_eq(sample_value(out, "millers-ford", "rooms.150"), "");
    ck_assert_str_eq(sample_value(out, "millers-ford", "mobs.101.name"), "a heron");
    ck_assert_str_eq(sample_value(out, "the-fen", "rooms"), "");
    assert_has(report, "wld/../../outside.wld: it lies outside the world's folder\n");
    assert_has(report, "wld/link.wld: it lies outside the world's folder\n");
    assert_has(report, "wld/9.wld: No such file");
    assert_has(report, "index, and is left out\n    wld/2.wld: records in it: 1\n");
    assert_lacks(report, "used twice");
}

TEST(the_world_is_found_within_a_servers_folder_even_without_zones)
{
    sample_write_file("lib/world/wld/1.wld", "#1\nAlone~\n~\n0 0 0\nS\n$\n");
    ck_assert_str_eq(sample_value(sample_import_sound(), "world", "rooms.1.name"), "Alone");
}

TEST(what_is_no_world_is_refused_and_nothing_is_written)
{
    const char *out = test_path("out");
    assert_has(refusal(test_path("old"), out), "old: No such file");
    sample_write_file("notes.txt", "");
    assert_has(refusal(test_path("old"), out), "name the folder that holds wld");
    sample_write_file("wld/index", "1.wld\n$\n");
    assert_has(refusal(test_path("old"), out), "no room could be read");
    assert_has(refusal(test_path("old"), out), "wld/1.wld: No such file");
    ck_assert_int_ne(access(out, F_OK), 0);
}

TEST(a_folder_with_files_is_left_alone)
{
    sample_write(tba_village);
    const char *kept = test_write("out/.notes", "mine");
    assert_has(refusal(test_path("old"), test_path("out")), "has files in it");
    assert_has(refusal(test_path("old"), kept), "Not a directory");
    ck_assert_str_eq(test_read(kept), "mine");
}

TEST(a_failed_write_takes_back_what_was_written)
{
    sample_write(tba_village);
    sample_write_file("wld/2.wld", test_format("#200\nFen~\n%050000d~\n2 0 0 0 0 2\nS\n$\n", 0));
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){40000, before.rlim_max});
    const char *error = refusal(test_path("old"), test_path("out"));
    setrlimit(RLIMIT_FSIZE, &before);
    assert_has(error, "the-fen.json: File too large");
    ck_assert_int_ne(access(test_path("out"), F_OK), 0);
}

static void mutate(Buf *text, Random *random)
{
    static const char *const pieces[] = {"~",
                                         "\n",
                                         "~\n",
                                         "#",
                                         "\n#100\n",
                                         "\n$\n",
                                         "-",
                                         "0",
                                         "99999999999999999999",
                                         " ",
                                         "\t",
                                         "@",
                                         "@[",
                                         "@[u1114112]",
                                         "<red>",
                                         "\xff",
                                         "\xe2\x80\xae",
                                         "\033[",
                                         "\nS\n",
                                         "\nE\n",
                                         "\nD9\n",
                                         "\nP 0 103 99 103\n",
                                         "\nD 0 100 1 2\n",
                                         "\"",
                                         "%s",
                                         ":",
                                         "'",
                                         "|",
                                         "&",
                                         "{",
                                         "\n#0\n",
                                         "\n>",
                                         "\n#ROOMS\n",
                                         "1d",
                                         "%",
                                         "$n"};
    size_t at = (size_t)random_between(random, 0, (int64_t)text->length);
    size_t cut = (size_t)min_int(random_between(random, 0, 12), (int64_t)(text->length - at));
    Buf changed = {0};
    buf_add_bytes(&changed, buf_text(text), at);
    buf_add(&changed, pieces[random_between(random, 0, COUNT_OF(pieces) - 1)]);
    buf_add(&changed, buf_text(text) + at + (random_next(random) % 2 ? cut : 0));
    buf_free(text);
    *text = changed;
}

/* With one sound room, so that there is always a world to import. */
static void write_mutated(const SampleFile *village, Random *random)
{
    for (const SampleFile *file = village; file->name; file++) {
        Buf text = {0};
        bool lists_rooms = strcmp(file->name, "wld/index") == 0,
             lists_areas = strstr(file->name, ".lst");
        buf_format(&text, "%s%s",
                   lists_rooms   ? "9.wld\n"
                   : lists_areas ? "9.are\n"
                                 : "",
                   file->text);
        int64_t most =
            lists_areas || strstr(file->name, "index") ? 0 : 5 + (int64_t)text.length / 150;
        for (int64_t n = random_between(random, 0, most); n > 0; n--)
            mutate(&text, random);
        sample_write_file(file->name, text.data);
        buf_free(&text);
        if (lists_rooms)
            sample_write_file("wld/9.wld", "#900\nSound~\n~\n9 0 0\nS\n$\n");
        if (lists_areas)
            sample_write_file(village == rom_village ? "area/9.are" : "9.are",
                              "#ROOMS\n#900\nSound~\n~\n9 0 0\nS\n#0\n");
    }
}

TEST(whatever_is_done_to_the_files_the_output_loads)
{
    enum { ROUNDS = 40 };
    Random random = {.state = 1};
    for (size_t village = 0; village < COUNT_OF(villages); village++) {
        for (int round = 0; round < ROUNDS; round++) {
            write_mutated(villages[village], &random);
            sample_import_sound();
        }
        sample_forget();
    }
}
