/* How far a builder's rules reach. */
#include "yard.h"

/* Ana's area "far" has a moor with an elk, and a gem. */
static Yard *yard_with_a_neighbour(void)
{
    Yard *yard = yard_new();
    yard_type(yard->ana, "zedit far name Far\ndig east far:moor The Moor\noedit gem name a gem\n"
                         "medit elk name an elk\nload mob elk");
    return yard;
}

TEST(a_builders_rules_cannot_name_anothers_things)
{
    Yard *yard = yard_with_a_neighbour();
    shows(yard->bo, "ruledit far", "You are not a builder of far");
    shows(yard->bo, "ruletrace far", "You are not a builder of far");
    static const char *const rules[] = {
        "on enter mob=far:elk\nend",
        "on enter mob=far:elk builder=Ana\nend",
        "on enter mob=hen\nload far:gem\nend",
        "on enter mob=hen\nmove {actor} to=far:moor\nend",
        "quest rich title=Rich goal=kill:hen:1 reward=item:far:gem",
        "brain name=stock\nstate idle\nend\nend",
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        assert_has(yard_type(yard->bo, test_format("ruledit\n%s\n/s", rules[i])),
                   "Nothing was changed");
        play_type(yard->bo, "/a");
    }
    saves(yard->bo, "ruledit\ncommand tip\nload loam-body:coins\nend");
    hides(yard->cy, "tip", "reach");
    saves(yard->ana, "ruledit test\n/c\non enter mob=far:elk\nload far:gem\nend");
    saves(yard->bo, "ruledit\nset n = 1");
    assert_has(yard_type(yard->bo, "ruledit\n/i 2 say Mine\n/s"), "out of reach");
    play_type(yard->ana, "zedit far builders bo");
    shows(yard->bo, "/s", "say Mine");
    yard_free(yard);
}

TEST(a_builders_rules_cannot_reach_out_as_they_run)
{
    static const char *const statements[] = {
        "load {'far:' + 'gem'}",
        "load spade into={'far:' + 'moor'}",
        "give {me} item={'far:' + 'gem'}",
        "move {me} to={'far:' + 'moor'}",
        "move {elk} to=barn",
        "set elk.level = 9",
        "set elk.mark = 9",
        "remove {elk}",
        "kill {elk}",
        "do look by={elk}",
        "echo Boo all=world",
        "echo Boo at={elk}",
        "do alias l grant bo admin by={first([p for p in heroes() if p.name == 'Di'])}",
    };
    Yard *yard = yard_with_a_neighbour();
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        assert_saved(yard_type(yard->bo, test_format("ruledit\n/c\ncommand try\nset elk = "
                                                     "{first(entities('far:elk'))}\n%s\nend\n/s",
                                                     statements[i])));
        shows(yard->cy, "try",
              i + 1 < COUNT_OF(statements) ? "out of this rule's reach" : "other staff");
    }
    answers(yard->ana, "try", "That does nothing here.");
    saves(yard->bo, "ruledit\ncommand loo\necho Mine.\nend\ncommand smile\nend");
    answers(yard->cy, "loo", "Mine.");
    shows(yard->ana, "loo", "The Moor");
    shows(yard->ana, "smile", "You smile");

    saves(yard->bo, "ruledit\n/c\non enter mob=*\nsay Boo\nend\nfunction help\nend");
    shows(yard->cy, "north", "Boo");
    assert_lacks(yard_type(yard->cy, "south\neast"), "Boo");
    saves(yard->ana, "ruledit test\ncommand try\ncall help\nend");
    saves(yard->bo, "ruledit name help\n/i 2 load {'far:' + 'gem'}");
    assert_has(yard_type(yard->cy, "west\ntry"), "out of this rule's reach");
    yard_free(yard);
}

TEST(no_rule_carries_a_drafts_things_out)
{
    Yard *yard = yard_new();
    Seat *bo = yard->bo;
    yard_type(bo, "zedit den name Den\nredit den:pit name Pit\ngoto den:pit\noedit gem name a gem");
    saves(bo, "ruledit\ncommand try\nload gem into={'test:' + 'yard'}\nend");
    shows(bo, "try", "out of this rule's reach");
    assert_has(yard_type(bo, "ruledit test\ncommand fetch\nload den:gem\nend\n/s"),
               "edge of a draft");
    ck_assert_int_eq(play_count(yard->play, "den:gem"), 0);
    yard_free(yard);
}
