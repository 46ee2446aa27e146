/* Typing rules, and what becomes of the game and of the file. */
#include "yard.h"

static const char by_hand[] =
    "\xef\xbb\xbf<!-- Outside. -->\n"
    "<q:rules>\n"
    "  <q:set name='eggs' value='0'/>\n"
    "\n"
    "  <!-- She is shy,\n"
    "       and counts. -->\n"
    "  <q:on event='enter' mob='hen'>\n"
    "    <q:set name='eggs' value='{eggs + 1}'/>\n"
    "    <q:if condition='{eggs < 2}'><q:say text='Cluck & \"x=1\".'/>\n"
    "      <q:else><q:say text='Egg {eggs}.'/></q:else>\n"
    "    </q:if>\n"
    "  </q:on>\n"
    "  <q:command name='crow' help='a b=c'><q:echo text=' '/></q:command>\n"
    "</q:rules>";

static Yard *yard_with(const char *rules)
{
    test_write("areas/test.q", rules);
    return yard_new();
}

TEST(typed_rules_are_live_at_once_and_undone_leave_no_file)
{
    Yard *yard = yard_new();
    saves(yard->ana, "ruledit mob hen\non enter\nsay Hello, {actor}.\nend");
    shows(yard->cy, "north", "hen says, \"Hello, Cy.\"");
    ck_assert_str_eq(yard_rule_file(yard, "test"), "<!-- The rules of test. -->\n"
                                                   "<q:rules area=\"test\">\n"
                                                   "  <q:on event=\"enter\" mob=\"hen\">\n"
                                                   "    <q:say text=\"Hello, {actor}.\" />\n"
                                                   "  </q:on>\n"
                                                   "</q:rules>\n");
    saves(yard->ana, "ruledit\n/r Hello/Shoo");
    shows(yard->ana, "history",
          "test rules on enter mob=hen: changed\n      -   say Hello, {actor}.\n"
          "      +   say Shoo, {actor}.");
    yard_type(yard->ana, "undo\nundo");
    assert_lacks(yard_type(yard->cy, "south\nnorth"), "says");
    ck_assert_str_eq(yard_rule_file(yard, "test"), "");
    play_type(yard->ana, "redo");
    assert_has(yard_type(yard->cy, "south\nnorth"), "Hello");
    yard_free(yard);
}

TEST(a_file_is_shown_with_its_comments_and_keeps_every_byte_that_was_not_edited)
{
    Yard *yard = yard_with(by_hand);
    answers(yard->bo, "ruledit show mob hen",
            "# She is shy,\n# and counts.\non enter mob=hen\n  set eggs = {eggs + 1}\n"
            "  if {eggs < 2}\n    say Cluck & \"x=1\".\n  else\n    say Egg {eggs}.\n  end\nend");
    answers(yard->bo, "ruledit show name crow", "command crow help=\"a b=c\"\n  echo \" \"\nend");
    ck_assert_str_eq(yard_type(yard->bo, "ruledit\n/s"), "Nothing has changed.");
    saves(yard->ana, "ruledit mob hen\n/r Egg/Number");
    const char *egg = strstr(by_hand, "<q:say text='Egg");
    ck_assert_str_eq(yard_rule_file(yard, "test"),
                     test_format("%.*s<q:say text=\"Number {eggs}.\" />%s", (int)(egg - by_hand),
                                 by_hand, strstr(egg, "</q:else>")));
    saves(yard->ana, "ruledit\n/c");
    yard_type(yard->ana, "undo\nundo");
    ck_assert_str_eq(yard_rule_file(yard, "test"), by_hand);
    yard_free(yard);
}

TEST(a_root_with_no_room_in_it_takes_rules)
{
    Yard *yard = yard_with("<q:rules />\n");
    saves(yard->bo, "ruledit\nset n=1");
    assert_has(yard_rule_file(yard, "test"), "<q:set name=\"n\" value=\"1\" />\n</q:rules>\n");
    play_type(yard->bo, "undo");
    ck_assert_str_eq(yard_rule_file(yard, "test"), "<q:rules />\n");
    yard_free(yard);
}

TEST(a_fault_shows_its_line_and_keeps_both_the_text_and_the_old_rules)
{
    Yard *yard = yard_with(by_hand);
    static const char *const faults[][2] = {
        {"on enter mob=hen\nsya Hi\nend", "Line 2: sya Hi\n    there is no statement \"sya\"."},
        {"# a\n# b\non enter mob=hen\nload spede\nend", "Line 4: load spede\n    there is no item"},
        {"on enter mob=hen\nsay {1 +}\nend", "Line 2: say {1 +}\n    in text="},
        {"on enter mob=hen\nif 1\nend", "Line 1: on enter mob=hen\n    this has no \"end\""},
        {"end", "ends nothing"},
        {"on enter mob=hen\nelse\nend", "Line 2: else"},
        {"on enter mob=hen\nsay a text=b\nend", "text= is given twice"},
        {"say Hi", "Line 1: say Hi\n    say cannot stand inside rules"},
        {"command look\nend", "has a command \"look\" already"},
    };
    shows(yard->bo, "ruledit mob", "Say which rules");
    shows(yard->bo, "ruledit mob duck", "There is no mob test:duck.");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        yard_type(yard->bo, test_format("ruledit\n/c\n%s", faults[i][0]));
        shows(yard->bo, "/s", faults[i][1]);
        shows(yard->bo, "/l", test_format("1: %.3s", faults[i][0]));
        play_type(yard->bo, "/a");
    }
    ck_assert_str_eq(yard_rules(yard, "test"), by_hand);
    shows(yard->cy, "north", "Cluck");
    shows(yard->cy, "help crow", "a b=c");
    shows(yard->cy, "look", "The Barn");
    yard_free(yard);
}

TEST(all_that_rules_declare_is_replaced_and_variables_keep_their_values)
{
    Yard *yard = yard_with(by_hand);
    Seat *ana = yard->ana, *cy = yard->cy;
    play_type(cy, "north");
    saves(ana, "ruledit name crow\n/c\ncommand count\necho {eggs} eggs.\nwait 2s\necho Late.\nend\n"
               "every 1s\necho Tick. at=barn\nend\nquest fowl title=Fowl goal=kill:hen:1\n"
               "brain mob=hen\nstate idle\nemote pecks.\nend\nend");
    hides(cy, "help crow", "a b=c");
    shows(ana, "qedit list", "test:fowl");
    answers(cy, "count", "1 eggs.");
    saves(ana, "ruledit mob hen\n/r shy/bold");
    play_wait(yard->play, 2 * SECOND);
    assert_has(play_reply(cy), "Late.");
    assert_has(play_reply(cy), "Tick.");
    assert_has(play_reply(cy), "pecks.");

    play_type(cy, "count");
    saves(ana, "ruledit name count\n/r Late/Later");
    yard_type(ana, "undo\nundo\nundo");
    play_wait(yard->play, 3 * SECOND);
    reads(cy, "");
    hides(ana, "qedit list", "test:fowl");
    shows(cy, "help crow", "a b=c");

    play_type(ana, "redo");
    play_type(cy, "count");
    saves(ana, "ruledit name count\n/r Late/Later");
    play_type(ana, "undo");
    play_wait(yard->play, 3 * SECOND);
    assert_lacks(play_reply(cy), "Late");
    yard_free(yard);
}

TEST(two_builders_do_not_overwrite_each_other_unknowingly)
{
    Yard *yard = yard_with(by_hand);
    Seat *bo = yard->bo, *di = yard->di;
    yard_type(bo, "ruledit mob hen\n/r Egg/Bo");
    saves(di, "ruledit\n/i 1 set first = 1");
    assert_has(play_ask(bo, "/s"), "say Bo");
    saves(di, "ruledit name crow\n/r a b/z");
    shows(bo, "undo", "Undid");
    assert_has(yard_rule_file(yard, "test"), "first");

    yard_type(bo, "ruledit mob hen\n/r Egg/Bo");
    saves(di, "ruledit mob hen\n/r Egg/Di");
    shows(bo, "/s", "Someone has changed these rules");
    shows(bo, "/s", "That replaces what Di has just written");
    shows(di, "undo", "Someone has changed that since");
    ck_assert_str_eq(yard_rule_file(yard, "test"), yard_rules(yard, "test"));
    yard_free(yard);
}

TEST(what_rules_name_cannot_be_taken_from_them)
{
    Yard *yard = yard_with(by_hand);
    Seat *ana = yard->ana;
    shows(ana, "medit hen uses", "rules test.q:7: on enter mob=hen");
    shows(ana, "medit hen delete all", "Rules name test:hen");
    shows(ana, "medit hen rename duck", "Rules name test:hen");
    shows(ana, "zedit test delete all", "It has rules");
    yard_type(yard->bo, "oedit egg name an egg");
    saves(ana, "ruledit mob hen\n/i 4 load egg");
    shows(yard->bo, "undo", "there is no item \"egg\"");
    shows(yard->cy, "north", "Cluck");

    saves(ana, "ruledit\nquest fowl title=Fowl goal=kill:hen:1");
    play_type(ana, "zedit far name Far");
    saves(ana, "ruledit far\non-join\nassign {me} quest=test:fowl\nend");
    assert_has(yard_type(ana, "ruledit name fowl\n/c\n/s"), "far.q:4: there is no quest");
    yard_free(yard);
}

TEST(builders_hear_of_failures_and_can_trace_runs)
{
    Yard *yard = yard_new();
    saves(yard->bo, "ruledit mob hen\non enter\nset actor.n = 2\nsay Hi {actor}\nsay {1 // "
                    "(actor.n - 2)}\nend");
    shows(yard->di, "ruletrace mob hen", "You trace");
    play_type(yard->cy, "north");
    play_wait(yard->play, SECOND);
    assert_has(play_reply(yard->bo), "A rule has failed: test.q:6:");
    assert_has(play_reply(yard->bo), "\n  say {1 // (actor.n - 2)}");
    assert_lacks(play_reply(yard->bo), "[trace]");
    assert_has(play_reply(yard->di),
               "[trace] test.q:3: trigger runs on a hen, for Cy\n[trace]   set n of Cy = 2\n"
               "[trace]   5: say text=\"Hi Cy\" by=a hen\n[trace]   is undone: test.q:6:");
    reads(yard->cy, "");
    play_type(yard->di, "ruletrace off");
    yard_type(yard->cy, "south\nnorth");
    play_wait(yard->play, SECOND);
    reads(yard->di, "");
    yard_free(yard);
}
