/* What the checker says of a rule world. */
#include "pen.h"

#include <unistd.h>

TEST(one_run_reports_every_fault_with_its_line_and_a_suggestion)
{
    ck_assert_str_eq(
        pen_faults(
            HERO
            "<q:comand name=`a`/>\n"
            "<q:command nmae=`b` limit=`often`>\n"
            "<q:set name=`total` value=`{totl + me.hpp}`/>\n"
            "<q:move entity=`{me}` to=`dne`/><q:field name=`x`/>\n"
            "<q:if condition=`{walkble(me) and now() > 1}`/><q:else/>\n"
            "<q:require condition=`{me.hp = 1}`/><q:give to=`{me}`/>\n"
            "<q:call function=`f` args=`1, 2`/><q:emit event=`e` value=`{sqrt('a') + "
            "len()}`/></q:command>\n"
            "<q:function name=`f` params=`x`><q:break/></q:function><q:function name=`f`/>\n"
            "<q:every interval=`soon`><q:set name=`me.hp` value=`1`/></q:every>\n"
            "<q:entity name=`rat` kind=`Rat` speeed=`2/s`><q:brain><q:state name=`roam` "
            "do=`wandre`>\n"
            "<q:when condition=`true` become=`raom`/></q:state></q:brain></q:entity>\n"
            "<q:spawn entity=`rta` area=`den` count=`-1`/><q:on-death kind=`Ratt`/>stray\n"
            "<q:view name=`v` where=`{chance(0.5) and in_area(it, 'wets')}`/><q:clock/><q:clock/>"),
        "warning: pen.q:10: \"speeed\" becomes a field. Did you mean \"speed\"?\n"
        "warning: pen.q:13: there is no area of the map named \"wets\". Did you mean \"west\"?\n"
        "pen.q:1: there is no tag \"q:comand\". Did you mean \"q:command\"?\n"
        "pen.q:2: q:command has no attribute \"nmae\". Did you mean \"name\"?\n"
        "pen.q:2: limit= of q:command must be a rate such as 8/s, 1/3s or 30/m, not \"often\".\n"
        "pen.q:3: there is no variable \"totl\". Did you mean \"total\"?\n"
        "pen.q:3: there is no field \"hpp\". Did you mean \"hp\"?\n"
        "pen.q:4: q:field cannot stand inside q:command: it goes inside q:entity or q:npc\n"
        "pen.q:4: there is no area of the map named \"dne\". Did you mean \"den\"?\n"
        "pen.q:5: q:else cannot stand inside q:command: it goes inside q:if\n"
        "pen.q:5: there is no function \"walkble\". Did you mean \"walkable\"?\n"
        "pen.q:5: now() is refused: it is the machine's clock, and a world is replayed. Use tick() "
        "or seconds()\n"
        "pen.q:6: q:give needs item= or amount=\n"
        "pen.q:6: in condition=: expected } at `= 1}`. Write and, or, not and == as in Python\n"
        "pen.q:7: f takes 1 argument, not 2\n"
        "pen.q:7: sqrt needs a number, not a text\n"
        "pen.q:7: len(x) is given 0 arguments\n"
        "pen.q:8: the name \"f\" is taken by line 8\n"
        "pen.q:8: q:break goes inside a q:loop or a q:while\n"
        "pen.q:9: interval= of q:every must be a duration such as 500ms, 2s, 5m or 1h, and at "
        "least 1ms, not \"soon\".\n"
        "pen.q:9: there is no \"me\" in a q:every. Name the entity some other way\n"
        "pen.q:10: do= of q:state must be one of stand, wander, chase, flee, not \"wandre\". Did "
        "you mean \"wander\"?\n"
        "pen.q:11: there is no q:state \"raom\". Did you mean \"roam\"?\n"
        "pen.q:12: q:gameserver holds the text \"stray\", which means nothing there\n"
        "pen.q:12: count= of q:spawn must be a whole number from 0 to 1000000, not \"-1\".\n"
        "pen.q:12: there is no entity of the kind \"Ratt\". Did you mean \"Rat\"?\n"
        "pen.q:12: there is no q:entity \"rta\". Did you mean \"rat\"?\n"
        "pen.q:13: q:gameserver has one q:clock, and that is on line 13\n"
        "pen.q:13: a view may change nothing, so it cannot use chance");
}

TEST(declarations_are_checked_against_each_other)
{
    static const char *const faults[][2] = {
        {"", "the world needs a q:entity with per-player=\"true\""},
        {HERO "<q:entity name=`b` kind=`B` per-player=`true`/>",
         "only one q:entity can be per-player"},
        {HERO "<q:entity name=`b` kind=`B` at=`3`/>", "the world keeps the field \"at\" itself"},
        {HERO "<q:currency name=`hp`/>", "\"hp\" is a q:currency"},
        {HERO "<q:spawn entity=`hero` area=`den`/>", "cannot make a player's entity"},
        {HERO "<q:on-leave><q:spawn entity=`hero` area=`den`/></q:on-leave>",
         "cannot make a player's entity"},
        {HERO "<q:on-leave><q:give to=`me` amount=`1`/></q:on-leave>",
         "the world has no q:currency"},
        {HERO "<q:item name=`axe`/><q:on-leave><q:give to=`me` item=`ax`/></q:on-leave>",
         "there is no q:item \"ax\""},
        {HERO "<q:quest name=`q` title=`Q` goal=`kill:Hero:1` reward=`xp:5`/>",
         "\"xp\" in the reward is no currency"},
        {HERO "<q:quest name=`q` title=`Q` goal=`hug:Hero:1`/>", "a goal is kill:Kind:n"},
        {HERO "<q:chat channels=`say:far`/>", "must reach from 0"},
        {HERO "<q:chat/><q:command name=`chat`/>", "the name \"chat\" is taken"},
        {HERO "<q:command name=`a` params=`me`/>", "the name \"me\" is taken here"},
        {HERO "<q:command name=`a` predict=`true`><q:emit event=`e`/></q:command>",
         "holds q:require tags and one q:move"},
        {HERO "<q:command name=`a`><q:wait for=`1s`/></q:command>",
         "q:wait is only for an area's rules"},
        {HERO "<q:npc name=`n` kind=`N` at=`den`><q:agent knowledge=`lore`/></q:npc>",
         "there is no q:knowledge \"lore\""},
        {HERO "<q:npc name=`n` kind=`N` at=`den`><q:agent budget=`lots`/></q:npc>",
         "so many a day"},
        {HERO "<q:command name=`a`/><q:npc name=`n` kind=`N` at=`den`><q:agent><q:tool "
              "command=`a`/></q:agent></q:npc>",
         "by=\"npc\""},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_has(pen_faults(faults[i][0]), faults[i][1]);
}

TEST(no_path_leaves_the_worlds_folder)
{
    test_write("secret.txt", "word\n");
    test_write("pen/words.txt", "word\n");
    ck_assert_int_eq(symlink(test_path("secret.txt"), test_path("pen/link.txt")), 0);
    ck_assert_str_eq(pen_faults(HERO "<q:chat filter=`words.txt`/>"), "");
    const char *paths[] = {"../secret.txt", "../nothing.txt", "link.txt", test_path("secret.txt")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_has(pen_faults(test_format(HERO "<q:chat filter=`%s`/>", paths[i])),
                   "leads outside the world's folder");
        assert_has(pen_faults(test_format(
                       HERO "<q:knowledge name=`k`><q:source type=`file` path=`%s`/></q:knowledge>",
                       paths[i])),
                   "leads outside the world's folder");
        assert_has(pen_file_faults(test_format("<q:application type=`gameserver`><q:gameserver "
                                               "name=`w`><q:map name=`m` tiled=`%s`/>"
                                               "</q:gameserver></q:application>",
                                               paths[i])),
                   "leads outside the world's folder");
    }
}

TEST(the_reader_takes_what_authors_write_and_no_entities)
{
    ck_assert_str_eq(
        pen_file_faults(
            "\xef\xbb\xbf<?xml version=`1.0`?>\r\n<q:application xmlns:q=`urn:q` "
            "type=`gameserver`>\r\n"
            "<!-- it's < & ` -->\r\n<Q:GameServer NAME=`w`>\r\n<q:entity name=`h` kind=`H` "
            "per-player=`True`/>\r\n"
            "<q:set name=`a` value=`{1 <\r\n2 and 'R&D &lt;' != ''}`/>\r\n<q:nothing/>\r\n"
            "</Q:GameServer></q:application>"),
        "pen.q:8: there is no tag \"q:nothing\".");
    test_write("pen/secret.txt", "word");
    assert_has(pen_file_faults(
                   "<!DOCTYPE q [<!ENTITY a SYSTEM `secret.txt`>]>\n<q:application id=`&a;`/>"),
               "pen.q:1: a rule file has no DOCTYPE");
    ck_assert_str_eq(pen_file_faults("<q:application>\n<q:gameserver>\n</q:application>"),
                     "pen.q:3: the <q:gameserver> of line 2 is not closed");
    assert_has(pen_file_faults(""), "pen.q:1: the file has no tags");
}

static const char *repeated(const char *text, int times)
{
    Buf out = {0};
    for (int i = 0; i < times; i++)
        buf_add(&out, text);
    return test_keep(out.data);
}

TEST(what_is_too_large_to_compile_is_refused)
{
    const char *const bodies[][2] = {
        {repeated("<q:if condition=`1`>", 5000), "nested more than 64 deep"},
        {test_format("<q:return value=`{%s1}`/>", repeated("(", 5000)), "nested too deep"},
        {test_format("<q:return value=`{1%s}`/>", repeated("+me.hp", 5000)), "too long"},
        {test_format("<q:return value=`{max(1%s)}`/>", repeated(",1", 5000)),
         "too many variables or arguments"},
        {repeated("\n<q:nothing/>", 600), "100 more errors"},
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_has(pen_faults(test_format(HERO "<q:on-leave>%s</q:on-leave>", bodies[i][0])),
                   bodies[i][1]);
}

TEST(the_listing_shows_each_expression_or_each_block)
{
    Pen *pen = pen_new(HERO "\n<q:command name=`heal` params=`n`><q:set name=`me.hp` "
                            "value=`{min(me.hp + n, 9)}`/></q:command>");
    Buf expressions = {0}, blocks = {0};
    realm_add_bytecode(&expressions, pen->realm, false);
    realm_add_bytecode(&blocks, pen->realm, true);
    assert_has(expressions.data, "pen.q:2: q:set value=\"{min(me.hp + n, 9)}\"\n     0  GET ");
    assert_has(expressions.data, "r2 = min(r3, r4)\n");
    assert_lacks(expressions.data, "RETURN");
    assert_has(blocks.data, "pen.q:2: q:command heal (parameters 2, registers 5)\n");
    assert_has(blocks.data, "q:move(entity=r2, to=r3)\n");
    buf_free(&expressions);
    buf_free(&blocks);
    pen_free(pen);
}
