#include "yard.h"

#include "loam/area.h"
#include "loam/base/random.h"

TEST(undo_and_redo_walk_a_builders_own_edits)
{
    Yard *yard = yard_new();
    Seat *bo = yard->bo;
    refuses(bo, "undo", "You have nothing to undo.");
    play_type(bo, "medit hen level 2");
    play_type(bo, "medit hen level 3");
    play_type(yard->di, "medit hen name a red hen");
    answers(bo, "undo", "Undid edit 2: mob test:hen level 3\ntest mobs hen level: 2");
    play_type(bo, "undo");
    shows(bo, "redo", "level: 2");
    shows(bo, "history",
          "2. Bo, 1970-01-01 00:00 UTC (undone): mob test:hen level 3\n    test mobs hen level: 2 "
          "-> 3\n3. Di");
    hides(bo, "history di", "Bo");
    assert_has(yard_file(yard, "test"), "a red hen");

    play_type(yard->di, "medit hen level 9");
    refuses(bo, "undo",
            "Someone has changed that since edit 1, so it stays as it is. See \"history\".");
    play_type(bo, "oedit key weight 1");
    refuses(bo, "redo", "You have nothing to redo.");
    yard_free(yard);
}

static const char *any_of(Random *random, const char *const *words)
{
    int64_t count = 0;
    while (words[count])
        count++;
    return words[random_between(random, 0, count - 1)];
}

#define ANY(...) any_of(random, (const char *const[]){__VA_ARGS__, NULL})

/* Each of R, I, M, D and N stands for a room, an item, a mob, a direction and a number. */
static const char *any_edit(Random *random)
{
    const char *form =
        ANY("dig D R", "dig D", "link D R", "unlink D", "unlink D oneway", "door D locked key I",
            "door D none", "goto R", "redit R name room N", "redit R description text N",
            "redit R remove description", "redit R dark yes",
            "redit extras add keywords sign description N", "redit extras remove N",
            "redit exits D hidden yes", "redit delete R", "redit rename R R", "redit copy R R",
            "oedit I weight N", "oedit I keywords a N", "oedit I delete all", "oedit rename I I",
            "medit M level N", "medit M delete all", "medit rename M M",
            "zedit spawns add mob M in R", "zedit spawns add item I", "zedit spawns N count N",
            "zedit spawns N contents add I", "zedit spawns remove N", "zedit credits by N",
            "zedit remove credits", "zedit start R", "zedit far name far N", "zedit far delete",
            "sedit shop sells add I", "sedit shop delete", "hedit topic description N",
            "hedit delete topic", "wedit test size 64", "wedit test delete all", "undo", "undo",
            "redo", "ruledit mob M\n/c\non enter\n# note N\nsay N\nload I\nend\n/s\n/a",
            "ruledit room R\non leave\nif chance(0.N)\nveto\nelse\nwait Ns\nend\nend\n/s\n/a",
            "ruledit test\n/i 1 set v-N = N\n/r v-/v\n/s\n/a", "ruledit test\n/d N\n/s\n/a",
            "ruledit far\ncommand wordN\nset me.n = N\nend\nquest qN title=Q goal=kill:M:1\n/s\n/a",
            "ruledit test\n/r say/emote\n/s\n/a", "ruledit test\n/c\n/s\n/a",
            "ruledit far\n/c\n/s\n/a");
    Buf line = {0};
    for (; *form; form++)
        buf_add(&line, *form == 'R'
                           ? ANY("test:yard", "test:barn", "test:loft", "test:pit", "far:moor")
                       : *form == 'I' ? ANY("test:spade", "test:key", "far:pin")
                       : *form == 'M' ? ANY("test:hen", "test:fox", "far:elk")
                       : *form == 'D' ? ANY("north", "south", "up", "down")
                       : *form == 'N' ? ANY("1", "2", "3")
                                      : (char[]){*form, '\0'});
    return test_keep(line.data);
}

static void assert_passes_check(const Yard *yard, int64_t seed)
{
    const char *far = yard_file(yard, "far");
    test_write(test_format("%lld/test.json", (long long)seed), yard_file(yard, "test"));
    if (far)
        test_write(test_format("%lld/far.json", (long long)seed), far);
    for (const char *const *area = (const char *const[]){"test", "far", NULL}; *area; area++)
        if (*yard_rule_file(yard, *area))
            test_write(test_format("%lld/%s.q", (long long)seed, *area),
                       yard_rule_file(yard, *area));
    play_free(play_open(test_path(test_format("%lld", (long long)seed))));
}

TEST(any_run_of_edits_keeps_the_files_true_and_undone_leaves_them_as_they_were)
{
    const char *rules = "<q:rules>\r\n\t<!-- By hand. -->\r\n\t<q:on event='enter' room='barn'>"
                        "<q:say text='1 < 2 & 3'/></q:on>\r\n</q:rules>";
    test_write("areas/test.q", rules);
    int undone = 0, of_rules = 0;
    for (int64_t seed = 1; seed <= 12; seed++) {
        Random random = {.state = (uint64_t)seed};
        Yard *yard = yard_new();
        const char *first = yard_file(yard, "test");
        for (int i = 0; i < 150; i++) {
            const char *line = any_edit(&random);
            yard_type(yard->ana, line);
            for (const char *const *area = (const char *const[]){"test", "far", NULL}; *area;
                 area++) {
                const char *file = yard_file(yard, *area), *game = yard_formatted(yard, *area);
                ck_assert_msg(file && game ? strcmp(file, game) == 0 : file == game,
                              "seed %lld, after \"%s\":\n%.1500s\n%.1500s", (long long)seed, line,
                              file, game);
                ck_assert_str_eq(yard_rule_file(yard, *area), yard_rules(yard, *area));
            }
        }
        assert_passes_check(yard, seed);
        for (; strstr(play_ask(yard->ana, "undo"), "Undid"); undone++)
            of_rules += strstr(play_reply(yard->ana), "ruledit") != NULL;
        reads(yard->ana, "You have nothing to undo.");
        ck_assert_str_eq(yard_file(yard, "test"), first);
        ck_assert_ptr_null(yard_file(yard, "far"));
        ck_assert_str_eq(yard_rule_file(yard, "test"), rules);
        ck_assert_str_eq(yard_rule_file(yard, "far"), "");
        yard_free(yard);
    }
    ck_assert_int_gt(undone, 400);
    ck_assert_int_gt(of_rules, 60);
}
