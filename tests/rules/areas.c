/* What an area's rules can do: commands, statements, waits, brains and quests. */
#include "town.h"

#include "loam/world/ledger.h"

TEST(a_command_is_typed_listed_and_limited)
{
    Play *play =
        town_new("<q:command name=`wish` params=`count, what` limit=`1/5s` help=`Wishes.`>"
                 "<q:require condition=`{count + 1 > 1}` else=`Wish for more than {count}.`/>"
                 "<q:echo text=`{me} wishes for {count * 2} {what}.`/></q:command>");
    Seat *ana = play_join(play, "Ana");
    shows(ana, "help wish", "Wishes.");
    assert_has(play_ask_in_vain(ana, "wish 3"), "wish COUNT WHAT");
    refuses(ana, "wish 0 cats", "Wish for more than 0.");
    refuses(ana, "wish some cats",
            "The rule failed at test.q:1: cannot work out a text + a whole number");
    answers(ana, "wish 3 black cats", "Ana wishes for 6 black cats.");
    refuses(ana, "wish 3 cats", "Too fast. Wait 5 seconds.");
    play_free(play);
}

TEST(a_players_text_stays_text)
{
    Play *play =
        town_new("<q:command name=`chalk` params=`words`><q:echo text=`<red>Chalk:</> {words}`/>"
                 "<q:set name=`bell` value=`{find(me, 'bell')}`/>"
                 "<q:set name=`bell.name` value=`{bell.name} marked {words}`/></q:command>");
    Seat *ana = play_join(play, "Ana");
    answers(ana, "chalk <red>$actor {me} %n", "Chalk: <red>$actor {me} %n");
    answers(ana, "get bell", "You get a brass bell marked <red>$actor {me} %n.");
    play_free(play);
}

TEST(statements_load_move_and_remove_and_work_doors)
{
    Play *play = town_new(
        "<q:command name=`one`><q:load mob=`rat` into=`shed` as=`rat` for=`3s`/>"
        "<q:load item=`hat` into=`{rat}` count=`2`/><q:move entity=`{contents(rat)[0]}` to=`{me}`/>"
        "<q:door room=`yard` direction=`e` state=`locked`/><q:remove entity=`{find(me, 'bell')}`/>"
        "<q:echo text=`{door('shed', 'west')} {room(rat)} {distance(me, rat)} {exits('yard')}`/>"
        "<q:move entity=`{me}` to=`{rat}`/></q:command>");
    Seat *ana = play_join(play, "Ana");
    shows(ana, "one", "Locked The Shed 2 [\"north\", \"east\", \"south\"]\nThe Shed");
    shows(ana, "inventory", "a hat");
    ck_assert_int_eq(play_count(play, "test:bell"), 0);
    ck_assert_int_eq(play_count(play, "test:rat"), 1);
    play_wait(play, 3 * SECOND);
    ck_assert_int_eq(play_count(play, "test:rat"), 0);
    play_free(play);
}

TEST(an_echo_reaches_whom_it_names)
{
    Play *play = town_new(
        "<q:command name=`glow`><q:echo to=`{me}` text=`you`/><q:echo except=`{me}` text=`others`/>"
        "<q:echo at=`yard` text=`yard`/><q:echo to=`{null}` text=`nobody`/></q:command>");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo"), *cy = play_join(play, "Cy");
    play_type(cy, "north");
    answers(ana, "glow", "You");
    reads(bo, "Others");
    reads(cy, "Yard");
    play_free(play);
}

TEST(no_rule_reaches_past_what_a_builder_may)
{
    static const char *const tries[][2] = {
        {"<q:set name=`me.rank` value=`2`/>", "\"rank\" of a character cannot be set by a rule"},
        {"<q:set name=`me.name` value=`Bo`/>", "\"name\" of a character cannot be set by a rule"},
        {"<q:set name=`me.account` value=`1`/>", "cannot be set by a rule"},
        {"<q:set name=`me.gold` value=`5`/>", "only q:give, q:take, q:pay and q:loot change it"},
        {"<q:set name=`me['go' + 'ld']` value=`5`/>",
         "only q:give, q:take, q:pay and q:loot change it"},
        {"<q:set name=`me.posture` value=`flying`/>", "\"posture\" must be"},
        {"<q:set name=`room(me).num` value=`7`/>", "\"num\" of a room cannot be set by a rule"},
        {"<q:remove entity=`{me}`/>", "only an item or a mob can be removed"},
        {"<q:remove entity=`{room(me)}`/>", "only an item or a mob can be removed"},
        {"<q:do line=`quit`/>", "a rule cannot make a player quit"},
        {"<q:load item=`hat` count=`{10 ** 9}`/>", "must be from 0 to 1000"},
        {"<q:give to=`{me}` amount=`{-5}`/>", "An amount is a whole number"},
        {"<q:while condition=`true`><q:load mob=`rat`/></q:while>", "ran out of fuel"},
    };
    Buf rules = {0};
    for (size_t i = 0; i < COUNT_OF(tries); i++)
        buf_format(&rules, "<q:command name=`try%zu`>%s</q:command>", i, tries[i][0]);
    buf_add(&rules, "<q:command name=`sneak`><q:do line=`goto hill`/><q:echo "
                    "text=`{me.recent_talk}`/></q:command>");
    Play *play = town_new(test_keep(rules.data));
    Seat *ana = play_join_as(play, "Ana", (Player){.role = ROLE_BUILDER}),
         *bo = play_join(play, "Bo");
    for (size_t i = 0; i < COUNT_OF(tries); i++)
        assert_has(play_ask_in_vain(ana, test_format("try%zu", i)), tries[i][1]);
    play_type(bo, "tell ana a secret");
    answers(ana, "sneak", "\"goto\" works only when you type it yourself.\nNull");
    ck_assert_int_eq(ledger_balance(play->game->world, "gold"),
                     object_int(ana->character, F_GOLD) + object_int(bo->character, F_GOLD));
    play_free(play);
}

#define COUNTDOWN                                                                                  \
    "<q:on event=`speech` mob=`guard` alone=`true`><q:set name=`seen` value=`{ {'who': [actor]} "  \
    "}`/>"                                                                                         \
    "<q:loop var=`n` items=`{['three', 'two', 'one']}` index=`i`><q:say text=`{n} {i} "            \
    "{seen.who[0]}`/>"                                                                             \
    "<q:wait for=`2s`/></q:loop></q:on>"

TEST(a_rule_waits_within_a_loop_and_keeps_its_variables)
{
    Play *play = town_new(COUNTDOWN);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    shows(ana, "say go", "three 0 Ana");
    hides(bo, "say go", "three");
    play_wait(play, 2 * SECOND);
    reads(bo, "A guard says, \"two 1 Ana\"");
    play_type(ana, "quit");
    play_wait(play, 2 * SECOND);
    reads(bo, "A guard says, \"one 2 null\"");
    play_wait(play, 2 * SECOND);
    shows(bo, "say go", "three 0 Bo");
    play_free(play);
}

TEST(a_wait_outlasts_a_restart_but_not_a_change_of_its_rule)
{
    Play *play = town_new(COUNTDOWN);
    play_type(play_join(play, "Ana"), "say go");
    town_restart(play, "\n<q:set name=`other` value=`1`/>\n" COUNTDOWN);
    Seat *bo = play_join(play, "Bo");
    play_wait(play, 2 * SECOND);
    assert_has(play_reply(bo), "two 1");
    town_restart(play,
                 "<q:on event=`speech` mob=`guard`><q:wait for=`2s`/><q:say text=`new`/></q:on>");
    bo = play_join(play, "Cy");
    play_wait(play, 10 * SECOND);
    assert_lacks(play_reply(bo), "says");
    play_free(play);
}

TEST(a_wait_is_dropped_with_its_owner_and_undone_with_its_command)
{
    Play *play = town_new(
        "<q:on event=`speech` mob=`guard`><q:wait seconds=`{0.5}`/><q:echo all=`world` "
        "text=`Late`/></q:on>"
        "<q:command name=`banish`><q:remove entity=`{find(me, 'guard')}`/></q:command>"
        "<q:command name=`mumble`><q:do line=`say hm`/><q:require condition=`false`/></q:command>");
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "mumble", "Not allowed.");
    play_wait(play, SECOND);
    reads(ana, "");
    play_type(ana, "say go");
    play_type(ana, "banish");
    play_wait(play, SECOND);
    reads(ana, "");
    play_free(play);
}

TEST(variables_of_an_area_and_of_its_mobs_are_saved)
{
    static const char rules[] = "<q:set name=`rung` value=`10`/><q:every interval=`1s`><q:set "
                                "name=`rung` value=`{rung + 1}`/></q:every>"
                                "<q:on event=`speech` mob=`guard`><q:say text=`{rung} "
                                "{self.last}`/><q:set name=`self.last` value=`{text}`/></q:on>";
    Play *play = town_new(rules);
    Seat *ana = play_join(play, "Ana");
    shows(ana, "say plums", "10 null");
    play_wait(play, 3 * SECOND);
    town_restart(play, rules);
    shows(play_join(play, "Bo"), "say pears", "13 plums");
    play_free(play);
}

TEST(a_brain_chases_through_exits_and_sleeps_far_from_players)
{
    Play *play = town_new("<q:brain mob=`guard`><q:state name=`idle`><q:when "
                          "condition=`{nearest(it, 'player', 9).wanted}` become=`hunt`/></q:state>"
                          "<q:state name=`hunt` do=`chase` target=`{nearest(it, 'player', 9)}`>"
                          "<q:when condition=`{sees(it, it.target)}` become=`gloat`/></q:state>"
                          "<q:state name=`gloat` for=`1s` then=`done`/><q:state "
                          "name=`done`><q:emote text=`is {it.state}.`/></q:state></q:brain>"
                          "<q:command name=`hop` params=`where`><q:move entity=`{me}` "
                          "to=`{where}`/><q:set name=`me.wanted` value=`true`/></q:command>");
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "hop field");
    play_wait(play, 10 * SECOND);
    shows(ana, "hop lane", "The Lane");
    hides(ana, "look", "guard");
    play_wait(play, 6 * SECOND);
    assert_has(play_reply(ana), "A guard arrives from the south.\nA guard is done.");
    ck_assert_str_eq(town_errors(play), "");
    play_free(play);
}

TEST(a_quest_is_assigned_counted_and_rewarded_by_rules)
{
    Play *play = town_new("<q:quest name=`rats` title=`Rats` goal=`kill:rat:1, bring:bell:1` "
                          "reward=`gold:20, item:hat`/>"
                          "<q:on event=`speech` mob=`guard`><q:if condition=`{quest_state(actor, "
                          "'rats') == 'untaken'}`>"
                          "<q:assign to=`{actor}` quest=`rats`/><q:load mob=`rat` "
                          "as=`rat`/><q:kill entity=`{rat}` by=`{actor}`/>"
                          "<q:else><q:reward to=`{actor}` quest=`rats`/></q:else></q:if></q:on>");
    Seat *ana = play_join(play, "Ana");
    int64_t gold = object_int(ana->character, F_GOLD);
    shows(ana, "say work", "You take on the quest \"Rats\".");
    shows(ana, "say done", "You have not done all that it asks.");
    play_type(ana, "get bell");
    shows(ana, "say done", "You have finished the quest \"Rats\".");
    ck_assert_int_eq(object_int(ana->character, F_GOLD), gold + 20);
    shows(ana, "inventory", "a hat");
    play_free(play);
}

TEST(rules_heal_enchant_and_grant)
{
    Play *play = town_new("<q:command name=`bless`><q:set name=`me.vitality` value=`0`/><q:echo "
                          "text=`{me.vitality}`/>"
                          "<q:heal entity=`{me}` amount=`9`/><q:echo text=`{me.vitality}`/>"
                          "<q:affect entity=`{me}` affect=`flight` for=`1m`/><q:cast "
                          "spell=`armour` at=`{me}` by=`{room(me)}`/>"
                          "<q:grant to=`{me}` deed=`blessed` fame=`3`/><q:echo text=`Deeds "
                          "{deeds(me, 'blessed')}`/></q:command>");
    Seat *ana = play_join(play, "Ana");
    const char *seen = play_ask(ana, "bless");
    assert_has(seen, "1\n10\n");
    assert_has(seen, "Deeds 1");
    shows(ana, "affects", "light");
    shows(ana, "affects", "rmour");
    play_free(play);
}

TEST(the_checker_names_each_fault_of_an_areas_rules)
{
    ck_assert_str_eq(
        town_faults("<q:on event=`entr` mob=`gaurd`/>\n"
                    "<q:on event=`wear` room=`gate`><q:load item=`bel`/><q:move entity=`{actr}` "
                    "to=`yrd`/></q:on>\n"
                    "<q:on event=`command` room=`gate` item=`bell`/>\n"
                    "<q:function name=`f`><q:wait for=`1s`/><q:veto/></q:function>\n"
                    "<q:command name=`look`/><q:view name=`all`/>\n"
                    "<q:every interval=`1s`><q:say text=`hi`/></q:every>\n"
                    "<q:set name=`x` value=`{tick()}`/><q:on event=`pulse` mob=`*` "
                    "having=`scavengr`><q:veto/></q:on>"),
        "warning: test.q:7: q:veto does nothing in a trigger that runs after the action\n"
        "test.q:1: there is no event \"entr\". Did you mean \"enter\"?\n"
        "test.q:1: there is no mob \"gaurd\". Did you mean \"guard\"?\n"
        "test.q:2: the event \"wear\" never comes to room=\n"
        "test.q:2: there is no item \"bel\". Did you mean \"bell\"?\n"
        "test.q:2: there is no variable \"actr\". Did you mean \"actor\"?\n"
        "test.q:2: there is no room \"yrd\". Did you mean \"yard\"?\n"
        "test.q:3: q:on takes only one of room= or item= or mob= or region=\n"
        "test.q:3: event=\"command\" needs command=; \"*\" takes every line\n"
        "test.q:4: q:wait goes inside a q:on, q:command, q:every or q:on-join, not a q:function\n"
        "test.q:4: q:veto goes inside a q:on\n"
        "test.q:5: q:view is only for a rule world\n"
        "test.q:5: the game has a command \"look\" already. To take it over in one place, use a "
        "q:on with event=\"command\"\n"
        "test.q:6: there is no \"self\" in a q:every. Name the entity some other way\n"
        "test.q:7: the first value of an area's variable must be a constant\n"
        "test.q:7: there is no field \"scavengr\". Did you mean \"scavenger\"?");
}

TEST(a_rule_file_must_belong_to_an_area)
{
    test_write("areas/other.q", "<q:rules/>");
    test_write("areas/twin.Q", "<q:rules area='TEST'/>");
    test_write("areas/world.q", "<q:application/>");
    ck_assert_str_eq(town_faults(""),
                     "other.q:1: there is no area \"other\". Name the file after its area's id, or "
                     "give that as area=\n"
                     "twin.Q:1: the area has its rules in test.q already\n"
                     "world.q:1: an area's rule file begins with <q:rules>, not <q:application>");
}
