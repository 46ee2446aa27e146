/* A rule world's blocks: how they steer, what they leave behind, and their limits. */
#include "pen.h"

#define is_done(pen, command, args) ck_assert_str_eq(pen_do(pen, command, args), "")
#define has_field(pen, entity, name, json) ck_assert_str_eq(pen_field(pen, entity, name), json)
#define notes(pen, json) has_field(pen, (pen)->ana, "note", json)

TEST(loops_branches_and_functions_steer_a_block)
{
    Pen *pen = pen_new(
        HERO
        "<q:function name=`fib` params=`n`><q:if condition=`n < 2`><q:return value=`{n}`/></q:if>"
        "<q:return value=`{fib(n - 1) + fib(n - 2)}`/></q:function>"
        "<q:function name=`jot` params=`a, b`><q:set name=`me.note` value=`{me.note}{a}{b} "
        "`/></q:function>"
        "<q:command name=`run`><q:set name=`me.note` value=``/>"
        "<q:loop var=`k` from=`1` to=`9`><q:if condition=`{k == 2}`><q:continue/>"
        "<q:elseif condition=`{k == 3}`><q:call function=`jot` args=`{'three'}, "
        "{fib(10)}`/></q:elseif>"
        "<q:elseif condition=`{k == 5}`><q:break/></q:elseif><q:else><q:call function=`jot` "
        "args=`'k', k`/></q:else></q:if></q:loop>"
        "<q:loop var=`k` from=`1` to=`0`><q:return/></q:loop>"
        "<q:loop var=`key` index=`i` items=`{ {'a': 0, 'b': 0} }`><q:call function=`jot` args=`i, "
        "key`/></q:loop>"
        "<q:set name=`k` value=`2`/><q:while condition=`k`><q:set name=`k` value=`{k - "
        "1}`/><q:call function=`jot` args=`'w', k`/></q:while>"
        "<q:return/><q:set name=`me.note`/></q:command>");
    is_done(pen, "run", NULL);
    notes(pen, "'k1 three55 k4 0a 1b w1 w0 '");
    pen_free(pen);
}

TEST(setting_a_part_changes_that_variable_or_field_alone)
{
    Pen *pen = pen_new(
        HERO "<q:set name=`tally` value=`{ {'seen': [0, 0]} }`/><q:set name=`born` value=`{tick() "
             "+ 5}`/>"
             "<q:command name=`run`><q:set name=`before` value=`{tally}`/><q:set "
             "name=`tally.seen[1]` value=`7`/>"
             "<q:set name=`me.note` value=`{before}`/><q:set name=`me.note.more` value=`{me}`/>"
             "<q:set name=`me.hp` value=`null`/></q:command>");
    is_done(pen, "run", NULL);
    notes(pen, "{'seen':[0,0],'more':'hero:ana'}");
    has_field(pen, pen->ana, "hp", "null");
    Value variables = realm_new_variables(pen->realm);
    Buf json = {0};
    value_add_json(&json, variables);
    ck_assert_str_eq(json.data, "{\"tally\":{\"seen\":[0,7]},\"born\":5}");
    value_release(variables);
    buf_free(&json);
    pen_free(pen);
}

TEST(a_field_reads_the_same_by_every_way_to_it)
{
    Pen *pen =
        pen_new(HERO "<q:entity name=`rat` kind=`Rat` hp=`{random(5, 5)}`/>"
                     "<q:on-death kind=`Rat`><q:set name=`killer.note` value=`{[it.hp, it.max_hp, "
                     "killer.hp]}`/></q:on-death>"
                     "<q:command name=`run`><q:spawn entity=`rat` area=`den` count=`9`/><q:spawn "
                     "entity=`rat` area=`far` count=`9`/>"
                     "<q:loop var=`k` from=`1` to=`3`><q:loop var=`r` items=`entities('Rat')`>"
                     "<q:set name=`r.hp` value=`{r.hp + 1}`/><q:set name=`me.hp` value=`{me.id.hp "
                     "+ r['hp'] - r.hp + 1}`/>"
                     "</q:loop></q:loop><q:kill entity=`{r}` by=`{me}`/></q:command>");
    is_done(pen, "run", NULL);
    notes(pen, "[8,5,84]");
    has_field(pen, pen_first(pen, "rat"), "hp", "8");
    pen_free(pen);
}

#define BUSY                                                                                       \
    "<q:set name=`me.hp` value=`{random(1, 999)}`/><q:set name=`me.hp` value=`{me.hp + 1}`/>"      \
    "<q:emit event=`e`/><q:give to=`{me}` amount=`5`/><q:spawn entity=`rat` area=`den`/>"          \
    "<q:travel entity=`{me}` to=`den`/>"

TEST(what_runs_away_is_undone_and_reported_with_its_line)
{
    static const char *const bodies[][2] = {
        {"<q:while condition=`true`/>", "ran out of fuel"},
        {"<q:loop var=`k` from=`1` to=`{10 ** 18}`/>", "ran out of fuel"},
        {"<q:call function=`deep`/>", "calls are nested more than 200 deep"},
        {"<q:set name=`t` value=`ab`/><q:loop var=`k` from=`1` to=`99`><q:set name=`t` value=`{t + "
         "t}`/></q:loop>",
         "ran out of fuel"},
        {"<q:set name=`x` value=`{[0] * 10 ** 12}`/>", "ran out of fuel"},
        {"<q:set name=`x` value=`{range(10 ** 18)}`/>", "ran out of fuel"},
        {"<q:set name=`x` value=`{'a' * 10 ** 12}`/>", "ran out of fuel"},
        {"<q:set name=`x` value=`{9 ** 10 ** 18}`/>", "the number is too large"},
        {"<q:loop var=`k` from=`1` to=`25`><q:set name=`x` value=`{[x, x]}`/></q:loop><q:set "
         "name=`me.note` value=`{x}`/>",
         "ran out of fuel"},
        {"<q:loop var=`k` from=`1` to=`30`><q:set name=`x` value=`{[x, x]}`/></q:loop><q:set "
         "name=`x` value=`{x == x}`/>",
         "ran out of fuel"},
        {"<q:loop var=`k` from=`1` to=`50000`><q:set name=`x` value=`{[x]}`/></q:loop><q:emit "
         "event=`e` value=`{x}`/>",
         "nested more than 32 deep"},
        {"<q:set name=`me.gold` value=`99`/>", "only q:give, q:take, q:pay and q:loot change it"},
        {"<q:set name=`me.bag.axe` value=`1`/>", "only q:give, q:take, q:pay and q:loot change it"},
        {"<q:set name=`me.at.x` value=`5`/>", "use q:move"},
    };
    Buf rules = {0};
    buf_add(&rules, HERO "<q:currency name=`gold`/><q:entity name=`rat` kind=`Rat`/>");
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        buf_format(&rules, "<q:command name=`c%zu`>" BUSY "\n%s</q:command>%s", i, bodies[i][0],
                   i == 2 ? "<q:function name=`deep`><q:call function=`deep`/></q:function>" : "");
    buf_add(&rules, "<q:command name=`refused`>" BUSY
                    "<q:require condition=`false` else=`No, {me.id}.`/></q:command>"
                    "<q:command name=`fine`>" BUSY "</q:command>");
    Pen *pen = pen_new(test_keep(rules.data));
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const char *why = pen_do(pen, test_format("c%zu", i), NULL);
        assert_has(why, test_format("pen.q:%zu: ", i + 2));
        assert_has(why, bodies[i][1]);
        assert_has(pen_errors(pen), strstr(why, "pen.q"));
    }
    ck_assert_str_eq(pen_do(pen, "refused", NULL), "No, hero:ana.");
    has_field(pen, pen->ana, "hp", "30");
    ck_assert_int_eq(ledger_balance(pen->realm->world, "gold"), 0);
    is_done(pen, "fine", NULL);
    ck_assert_int_eq(ledger_balance(pen->realm->world, "gold"), 5);
    pen_free(pen);
}

TEST(a_failing_timer_is_undone_and_the_others_go_on)
{
    Pen *pen =
        pen_new(HERO "<q:every interval=`200ms`><q:set name=`heroes()[0].hp` value=`0`/>\n<q:while "
                     "condition=`1`/></q:every>"
                     "<q:every interval=`300ms`><q:emit event=`bell` value=`{tick()}`/></q:every>");
    pen_wait(pen, 3);
    ck_assert_str_eq(pen->news.data, "{\"name\":\"bell\",\"value\":3}\n");
    ck_assert_str_eq(pen_errors(pen),
                     "pen.q:2: ran out of fuel: a rule may do only so much at once");
    has_field(pen, pen->ana, "hp", "30");
    pen_free(pen);
}

TEST(no_argument_makes_money)
{
    static const char *const amounts[] = {"-1",  "0.5",  "-0.5", "1e300", "9223372036854775807",
                                          "'3'", "true", "null", "[1]",   "{}",
                                          "11"};
    Pen *pen = pen_new(
        HERO "<q:currency name=`gold` start=`10`/><q:item name=`axe`/>"
             "<q:command name=`pay` params=`n`><q:pay from=`{me}` to=`'hero:bo'` "
             "amount=`{n}`/></q:command>"
             "<q:command name=`burn` params=`n`><q:take from=`{me}` amount=`{n}`/></q:command>"
             "<q:command name=`sell` params=`n`><q:take from=`{me}` item=`axe` "
             "count=`{n}`/><q:give to=`{me}` amount=`1`/></q:command>"
             "<q:command name=`wish` params=`n`><q:give to=`{me}` item=`{n}`/></q:command>");
    Object *bo = pen_join(pen, "Bo");
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        static const char *const commands[] = {"pay", "burn", "sell", "wish"};
        for (size_t j = 0; j < COUNT_OF(commands); j++)
            ck_assert_str_ne(pen_do(pen, commands[j], test_format("{'n':%s}", amounts[i])), "");
    }
    ck_assert_str_eq(pen_do(pen, "burn", "{'n':11}"), "Not enough gold.");
    is_done(pen, "pay", "{'n':4.0}");
    has_field(pen, pen->ana, "gold", "6");
    has_field(pen, bo, "gold", "14");
    ck_assert_int_eq(ledger_balance(pen->realm->world, "gold"), 20);
    pen_free(pen);
}

TEST(arguments_are_exactly_the_params_and_are_made_harmless)
{
    Pen *pen = pen_new(
        HERO
        "<q:command name=`jot` params=`text` limit=`2/s`><q:set name=`me.note` "
        "value=`{text}`/></q:command>"
        "<q:command name=`tool` by=`npc`><q:set name=`me.note` value=`{npc.id}`/></q:command>");
    ck_assert_str_eq(pen_do(pen, "jot", NULL), "The argument text is missing: jot takes text.");
    ck_assert_str_eq(pen_do(pen, "jot", "{'text':1,'me':2}"),
                     "An argument is unknown: jot takes text.");
    ck_assert_str_eq(pen_do(pen, "jto", "{}"), "There is no such command. Did you mean \"jot\"?");
    ck_assert_str_eq(pen_do(pen, "tool", NULL), "Only an NPC can do that.");
    assert_has(pen_do(pen, "jot", "{'text':{'\\u0001':1}}"), "odd key");
    assert_has(pen_do(pen, "jot", "{'text':[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]}"),
               "nested too deep");
    is_done(pen, "jot", "{'text':['\\u0001{me.hp}\\u001b[2J']}");
    notes(pen, "['{me.hp}']");
    is_done(pen, "jot", "{'text':null}");
    ck_assert_str_eq(pen_do(pen, "jot", "{'text':1}"), "Too fast. Wait 1 second.");
    pen_wait(pen, 10);
    is_done(pen, "jot", "{'text':1}");
    pen_free(pen);
}

TEST(an_event_that_happens_nowhere_reaches_nobody)
{
    Pen *pen = pen_new(
        HERO "<q:command name=`ring` params=`at`><q:emit event=`ring` at=`{at}`/></q:command>");
    is_done(pen, "ring", "{'at':null}");
    ck_assert_uint_eq(pen->news.length, 0);
    assert_has(pen_do(pen, "ring", "{'at':'moon'}"), "is no area, tile or entity");
    is_done(pen, "ring", "{'at':'den'}");
    assert_has(pen->news.data, "\"at\":{\"x\":11,\"y\":2}}");
    pen_free(pen);
}

TEST(a_world_with_no_ledger_still_has_loot_and_any_item)
{
    Pen *pen = pen_new(
        HERO
        "<q:entity name=`rat` kind=`Rat`><q:loot><q:drop item=`fur` count=`2`/><q:drop gold=`3`/>"
        "<q:drop item=`tail` chance=`0`/></q:loot></q:entity><q:spawn entity=`rat` area=`den` "
        "respawn=`1s`/>"
        "<q:on-death kind=`Rat`><q:loot of=`{it}` to=`{killer}`/><q:kill "
        "entity=`{it}`/></q:on-death>"
        "<q:command name=`slay` params=`prize`><q:kill entity=`{nearest(me, 'Rat')}` "
        "by=`{me}`/><q:give to=`{me}` item=`{prize}`/></q:command>");
    ck_assert_str_eq(pen_do(pen, "slay", "{'prize':'no name'}"), "There is no such item.");
    is_done(pen, "slay", "{'prize':'cup'}");
    has_field(pen, pen->ana, "bag", "{'cup':1,'fur':2}");
    has_field(pen, pen->ana, "gold", "3");
    pen_wait(pen, 9);
    ck_assert_ptr_null(pen_first(pen, "rat"));
    pen_wait(pen, 1);
    ck_assert_ptr_nonnull(pen_first(pen, "rat"));
    pen_free(pen);
}

TEST(a_view_knows_its_reach_and_changes_nothing)
{
    Pen *pen = pen_new(HERO "<q:view name=`a` where=`{near(it, me, 9)}`/><q:view name=`b` "
                            "where=`it.hp > 0 and near(me, it, 4)`/>"
                            "<q:view name=`c` where=`{near(it, me, 2) or sly(it)}`/>"
                            "<q:function name=`sly` params=`x`>\n<q:set name=`x.hp` "
                            "value=`0`/><q:return value=`true`/></q:function>"
                            "<q:command name=`hop`><q:move entity=`{me}` to=`den`/></q:command>");
    const ViewRule *views = pen->realm->views.items;
    ck_assert(views[0].reach == 9 && !views[0].asks_more);
    ck_assert(views[1].reach == 4 && views[1].asks_more);
    ck_assert(views[2].reach == -1 && views[2].asks_more);
    Object *bo = pen_join(pen, "Bo");
    ck_assert(realm_view_holds(pen->realm, 2, bo, pen->ana));
    is_done(pen, "hop", NULL);
    ck_assert(!realm_view_holds(pen->realm, 2, bo, pen->ana));
    assert_has(pen_errors(pen), "pen.q:2: \"hp\" cannot be set: a view may change nothing");
    pen_free(pen);
}

TEST(an_npc_thinks_and_then_says_a_fallback_line)
{
    Pen *pen = pen_new(
        HERO "<q:npc name=`sage` kind=`Sage` at=`den`><q:agent><q:instruction>Be wise & "
             "kind.</q:instruction></q:agent>"
             "<q:fallback><q:line text=`Later, {me.id}.`/></q:fallback></q:npc>"
             "<q:command name=`ask` params=`who`><q:ask npc=`{who}` text=`'Why?'`/></q:command>");
    ck_assert_str_eq(pen_do(pen, "ask", "{'who':'hero:ana'}"),
                     "There is nobody of that name to ask.");
    is_done(pen, "ask", "{'who':'sage'}");
    assert_has(pen->news.data,
               "{\"name\":\"npc-thinking\",\"value\":{\"npc\":\"sage\",\"who\":\"hero:ana\"}");
    pen_wait(pen, 10);
    ck_assert_str_eq(pen->news.data, "{\"name\":\"npc-says\",\"value\":{\"npc\":\"sage\",\"who\":"
                                     "\"hero:ana\",\"text\":\"Later, hero:ana.\"},"
                                     "\"at\":{\"x\":11,\"y\":2},\"of\":\"sage\"}\n");
    pen_free(pen);
}

#define HUNTER                                                                                     \
    HERO "<q:entity name=`rat` kind=`Rat` speed=`10/s` hp=`5`><q:brain>"                           \
         "<q:state name=`run` do=`flee` from=`{nearest(it, 'Hero')}` for=`1s` "                    \
         "then=`rest`/><q:state name=`rest`/>"                                                     \
         "<q:state name=`hunt` initial=`true` do=`chase` target=`{nearest(it, 'Hero', 99)}`>"      \
         "<q:when condition=`{it.hp < 3}` become=`run`/></q:state></q:brain></q:entity>"           \
         "<q:command name=`hop` params=`x`><q:move entity=`{me}` to=`{ {'x': x, 'y': 2} "          \
         "}`/></q:command>"                                                                        \
         "<q:command name=`hit`><q:set name=`me.note` value=`{[fighting(), in_fight(me)]}`/>"      \
         "<q:set name=`nearest(me, 'Rat').hp` value=`1`/></q:command><q:spawn entity=`rat` "       \
         "area=`far`/>"

TEST(a_brain_sleeps_beyond_32_tiles_then_chases_flees_and_rests)
{
    Pen *pen = pen_new(HUNTER);
    Object *rat = pen_first(pen, "rat");
    is_done(pen, "hop", test_format("{'x':%d}", rat->x - 33));
    pen_wait(pen, 20);
    ck_assert_uint_eq(pen->changes, 0);
    is_done(pen, "hop", test_format("{'x':%d}", rat->x - 32));
    pen_wait(pen, 40);
    ck_assert_int_eq(rat->x, pen->ana->x + 1);
    has_field(pen, rat, "target", "'hero:ana'");
    is_done(pen, "hit", NULL);
    notes(pen, test_format("[['rat-%d'],true]", (int)rat->id));
    pen_wait(pen, 10);
    has_field(pen, rat, "state", "'run'");
    has_field(pen, rat, "target", "''");
    ck_assert_int_ge(rat->x, pen->ana->x + 9);
    pen_wait(pen, 1);
    has_field(pen, rat, "state", "'rest'");
    pen_free(pen);
}
