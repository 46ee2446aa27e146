/* What sets an area's triggers off, and what they can stop. */
#include "town.h"

TEST(a_mob_greets_whoever_steps_in_after_the_room_is_shown)
{
    Play *play = town_new("<q:on event=`enter` mob=`guard`>"
                          "<q:say text=`Welcome from the {word}, {actor}.`/></q:on>");
    Seat *ana = play_join(play, "Ana");
    hides(ana, "north", "Welcome");
    const char *seen = play_ask(ana, "south");
    assert_has(seen, "A guard says, \"Welcome from the north, Ana.\"");
    ck_assert(strstr(seen, "The Gate") < strstr(seen, "Welcome"));
    play_free(play);
}

TEST(a_veto_cancels_the_action_and_keeps_what_the_trigger_did)
{
    Play *play =
        town_new("<q:on event=`leave` mob=`guard` direction=`n` condition=`{actor.tries != 2}`>"
                 "<q:veto/><q:set name=`actor.tries` value=`{(actor.tries or 0) + 1}`/>"
                 "<q:emote text=`bars the way with {their(self)} spear ({actor.tries}).`/></q:on>");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    answers(ana, "north", "A guard bars the way with her spear (1).");
    answers(ana, "north", "A guard bars the way with her spear (2).");
    answers(bo, "north", "A guard bars the way with her spear (1).");
    shows(ana, "north", "The Yard");
    play_free(play);
}

TEST(a_broken_trigger_is_undone_and_reported_and_seals_no_room)
{
    Play *play =
        town_new("<q:on event=`leave` room=`gate`><q:veto/>\n<q:load item=`hat`/>"
                 "<q:echo text=`Stop!`/>\n<q:set name=`x` value=`{1 // actor.nothing}`/></q:on>");
    Seat *ana = play_join(play, "Ana");
    const char *seen = play_ask(ana, "north");
    assert_has(seen, "The Yard");
    assert_lacks(seen, "Stop");
    ck_assert_int_eq(play_count(play, "test:hat"), 0);
    ck_assert_str_eq(town_errors(play), "test.q:3: cannot work out a whole number // null");
    shows(play_join_as(play, "Bo", (Player){.role = ROLE_BUILDER}), "rulelog",
          "\ntest.q:3: cannot work out");
    play_free(play);
}

TEST(an_unmet_requirement_undoes_the_trigger_and_stops_the_action)
{
    Play *play =
        town_new("<q:on event=`leave` room=`gate`><q:load item=`hat`/>"
                 "<q:require condition=`{has(actor, 'bell')}` else=`Bring the bell.`/></q:on>");
    Seat *ana = play_join(play, "Ana");
    answers(ana, "north", "Bring the bell.");
    ck_assert_int_eq(play_count(play, "test:hat"), 0);
    play_type(ana, "get bell");
    shows(ana, "north", "The Yard");
    ck_assert_str_eq(town_errors(play), "");
    play_free(play);
}

TEST(speech_is_heard_by_whole_words_in_any_case)
{
    Play *play = town_new(
        "<q:on event=`speech` mob=`guard` words=`hat, good day`><q:say text=`Indeed.`/></q:on>"
        "<q:on event=`speech` item=`bell` words=`ring`><q:say text=`Ding.`/></q:on>");
    Seat *ana = play_join_as(play, "Ana", (Player){.exempt = true});
    answers(ana, "say GOOD day!", "You say, \"GOOD day!\"\nA guard says, \"Indeed.\"");
    answers(ana, "say what is that", "You say, \"what is that\"");
    play_type(ana, "get bell");
    play_type(ana, "north");
    answers(ana, "say ring", "You say, \"ring\"\nA brass bell says, \"Ding.\"");
    play_free(play);
}

TEST(a_command_trigger_takes_the_line_unless_it_passes)
{
    Play *play =
        town_new("<q:on event=`command` item=`bell` command=`ri*ng, get`>"
                 "<q:if condition=`{word == 'get'}`><q:echo text=`It hums.`/><q:pass/></q:if>"
                 "<q:echo text=`Dong: {word}/{text}`/></q:on>");
    Seat *ana = play_join(play, "Ana");
    answers(ana, "RIN the bell", "Dong: rin/the bell");
    hides(ana, "ringer", "Dong");
    answers(ana, "get bell", "It hums.\nYou get a brass bell.");
    play_free(play);
}

TEST(a_trigger_that_passes_may_go_on)
{
    Play *play = town_new("<q:on event=`command` room=`gate` command=`north`><q:pass end=`false`/>"
                          "<q:wait for=`1s`/><q:echo to=`{actor}` text=`Farewell.`/></q:on>");
    Seat *ana = play_join(play, "Ana");
    shows(ana, "north", "The Yard");
    play_wait(play, SECOND);
    reads(ana, "Farewell.");
    play_free(play);
}

TEST(no_trigger_traps_a_player_or_hinders_staff)
{
    Play *play =
        town_new("<q:on event=`command` room=`gate` command=`*`><q:echo text=`No.`/></q:on>");
    Seat *ana = play_join(play, "Ana"),
         *bo = play_join_as(play, "Bo", (Player){.role = ROLE_ADMIN});
    answers(ana, "north", "No.");
    shows(bo, "goto yard", "The Yard");
    play_type(ana, "quit");
    ck_assert_ptr_null(ana->character);
    play_free(play);
}

TEST(things_hear_of_being_handled)
{
    Play *play =
        town_new("<q:on event=`get, drop, put, give, wear, remove, use` item=`hat, bread`>"
                 "<q:echo at=`{actor}` text=`[{self.kind}]`/></q:on>"
                 "<q:on event=`drop` room=`gate` thing=`hat`><q:echo text=`[room]`/></q:on>"
                 "<q:on event=`put, open` item=`chest`><q:echo text=`[chest]`/></q:on>"
                 "<q:on event=`give` mob=`guard`><q:do line=`give {thing} {actor}`/></q:on>"
                 "<q:on-join><q:load item=`hat` into=`{me}`/><q:load item=`bread` "
                 "into=`{me}`/></q:on-join>");
    Seat *ana = play_join(play, "Ana");
    shows(ana, "wear hat", "[test:hat]");
    shows(ana, "remove hat", "[test:hat]");
    answers(ana, "drop hat", "You drop a hat.\n[test:hat]\n[room]");
    answers(ana, "get hat", "You get a hat.\n[test:hat]");
    answers(ana, "give hat guard",
            "You give a hat to a guard.\n[test:hat]\nA guard gives you a hat.");
    shows(ana, "open chest", "[chest]");
    shows(ana, "put hat chest", "[test:hat]\n[chest]");
    shows(ana, "eat loaf", "[test:bread]");
    ck_assert_str_eq(town_errors(play), "");
    play_free(play);
}

TEST(a_bribe_is_a_gift_of_coins)
{
    Play *play = town_new("<q:on-join><q:give to=`{me}` amount=`30`/></q:on-join>"
                          "<q:on event=`give` mob=`guard` condition=`{thing.money > 0}`>"
                          "<q:say text=`Only {thing.money}?`/></q:on>");
    Seat *ana = play_join(play, "Ana");
    shows(ana, "give 7 gold guard", "Only 7?");
    play_free(play);
}

TEST(loading_fighting_and_dying_set_triggers_off)
{
    Play *play = town_new("<q:on event=`load` mob=`guard`><q:load item=`hat` slot=`head`/></q:on>"
                          "<q:on event=`fight` mob=`guard`><q:say text=`Take that, {actor}! "
                          "{self.vitality_max}`/></q:on>"
                          "<q:on event=`death` mob=`guard`><q:say text=`Curse you, "
                          "{actor}.`/><q:load mob=`rat`/></q:on>"
                          "<q:command name=`smite`><q:harm entity=`{find(me, 'guard')}` "
                          "amount=`999` by=`{me}`/></q:command>");
    Seat *ana = play_join(play, "Ana");
    shows(ana, "look guard", "a hat");
    play_type(ana, "kill guard");
    play_wait(play, 4 * SECOND);
    assert_has(play_reply(ana), "Take that, Ana! 50");
    shows(ana, "smite", "Curse you, Ana.");
    ck_assert_int_eq(play_count(play, "test:guard"), 0);
    ck_assert_int_eq(play_count(play, "test:rat"), 1);
    play_free(play);
}

TEST(a_room_hears_of_its_reset_and_a_mob_of_its_arrival)
{
    Play *play = town_new(
        "<q:on event=`reset` room=`1`><q:travel entity=`{mobs(self)[0]}` to=`lane`/></q:on>"
        "<q:on event=`arrive` mob=`guard`><q:echo all=`area` text=`{self} at "
        "{room(self)}`/></q:on>");
    Seat *ana = play_join_as(play, "Ana", (Player){.role = ROLE_ADMIN});
    play_type(ana, "zreset");
    play_wait(play, 2 * SECOND);
    assert_has(play_reply(ana), "A guard at The Yard\nA guard at The Lane");
    play_free(play);
}

static int times_in(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(pulses_come_once_each_and_only_near_players)
{
    Play *play = town_new(
        "<q:on event=`pulse` mob=`guard` interval=`2s`><q:echo all=`world` text=`[guard]`/></q:on>"
        "<q:on event=`pulse` room=`gate` interval=`5s`><q:echo all=`world` text=`[gate]`/></q:on>"
        "<q:command name=`hop` params=`where`><q:move entity=`{me}` to=`{where}`/></q:command>");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_wait(play, SECOND - TICK_MILLIS);
    play_wait(play, 10 * SECOND);
    ck_assert_int_eq(times_in(play_reply(ana), "[guard]"), 5);
    ck_assert_int_eq(times_in(play_reply(ana), "[gate]"), 2);
    play_type(bo, "hop hill");
    play_type(ana, "hop lane");
    play_wait(play, 10 * SECOND);
    ck_assert_int_eq(times_in(play_reply(ana), "[guard]"), 5);
    ck_assert_int_eq(times_in(play_reply(ana), "[gate]"), 0);
    play_type(ana, "hop 5");
    play_wait(play, 10 * SECOND);
    ck_assert_int_eq(times_in(play_reply(ana), "[guard]"), 0);
    play_free(play);
}

TEST(a_trigger_for_all_can_choose_by_a_field)
{
    Play *play = town_new("<q:on event=`speech` mob=`*` having=`scavenger, gender:male`><q:emote "
                          "text=`sniffs.`/></q:on>"
                          "<q:on-join><q:load mob=`rat`/></q:on-join>");
    Seat *ana = play_join(play, "Ana");
    answers(ana, "say hi", "You say, \"hi\"\nA rat sniffs.");
    play_free(play);
}

TEST(triggers_that_set_each_other_off_come_to_an_end)
{
    Play *play =
        town_new("<q:on event=`speech` mob=`*` who=`anyone`><q:do line=`say again`/><q:do "
                 "line=`say more`/></q:on>"
                 "<q:on event=`load` item=`hat`>\n<q:load item=`hat`/></q:on>"
                 "<q:on-join><q:load mob=`rat` count=`3`/><q:load item=`hat`/></q:on-join>");
    Seat *ana = play_join(play, "Ana");
    assert_has(town_errors(play), "test.q:1: more than 10 rules have set each other off");
    ck_assert_int_le(play_count(play, "test:hat"), 10);
    shows(ana, "say hi", "You say, \"hi\"");
    shows(ana, "look", "The Gate");
    play_free(play);
}

TEST(a_trade_sets_off_the_triggers_of_a_gift)
{
    Play *play = town_new("<q:on event=`give` item=`bell`>"
                          "<q:echo text=`From {actor.name} to {target.name}.`/></q:on>");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(ana, "get bell");
    play_type(ana, "trade bo add bell");
    hides(ana, "trade accept", "From");
    answers(bo, "trade accept", "Your trade with Ana is done.\nFrom Ana to Bo.");
    answers(bo, "give ana brass bell", "You give a brass bell to Ana.\nFrom Bo to Ana.");
    play_free(play);
}
