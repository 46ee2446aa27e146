/* DG triggers and mob programs, played as the rules that they become. */
#include "play.h"
#include "sample.h"

enum { MOB, ITEM, ROOM };

/* A lane, where a porter stands by a bell, and a yard to its north behind an open gate. `heading`
 * is the trigger's events, number and argument. */
static const char *import_trigger(int owner, const char *heading, const char *script)
{
    static const char claim[] = "T 100\n";
    sample_write_file("zon/1.zon",
                      "#1\nB~\nLane~\n100 199 20 2\nM 0 100 1 100\nO 0 100 9 100\nS\n$\n");
    sample_write_file("wld/1.wld",
                      test_format("#100\nThe Lane~\n~\n1 0 0 0 0 0\nD0\n~\ngate~\n1 -1 101\nS\n%s"
                                  "#101\nThe Yard~\n~\n1 0 0 0 0 0\nD2\n~\ngate~\n1 -1 100\nS\n$\n",
                                  owner == ROOM ? claim : ""));
    sample_write_file(
        "obj/1.obj",
        test_format("#100\nbell~\na bell~\nA bell lies here.~\n~\n12 0 1\n0 0 0 0\n1 9 0\n%s"
                    "#101\npear~\na pear~\nA pear lies here.~\n~\n19 0 1\n1 0 0 0\n1 1 0\n$\n",
                    owner == ITEM ? claim : ""));
    sample_write_file("mob/1.mob",
                      test_format("#100\nporter~\nthe porter~\nA porter waits.\n~\n~\n2 0 0 S\n"
                                  "1 20 9 1d1+20 1d2+0\n0 0\n8 8 1\n%s$\n",
                                  owner == MOB ? claim : ""));
    sample_write_file("trg/1.trg",
                      test_format("#100\nA Test~\n%d %s~\n%s~\n$~\n", owner, heading, script));
    return sample_import_sound();
}

static Seat *enter(const char *folder)
{
    return play_join(play_open(folder), "Ana");
}

TEST(a_greeting_waits_and_knows_whom_it_greets_and_from_where)
{
    Seat *ana = enter(import_trigger(MOB, "g 100\n",
                                     "* Only from the yard\n"
                                     "if %actor.is_pc% && %direction% == North\n"
                                     "  wait 2 sec\n"
                                     "  say Back so soon, %actor.name%? {Really} & \"truly\"?\n"
                                     "  %echo% @R%self.name% rubs %self.hisher% eyes.@n\n"
                                     "end\n"));
    play_type(ana, "north");
    hides(ana, "south", "Back so soon");
    play_wait(ana->play, 2 * SECOND);
    reads(
        ana,
        "The porter says, \"Back so soon, Ana? {Really} & \"truly\"?\"\nThe porter rubs his eyes.");
    play_free(ana->play);
}

TEST(a_command_trigger_takes_its_line_or_passes_it_on)
{
    Seat *ana = enter(import_trigger(ROOM, "c 100\nl",
                                     "if %cmd.mudcommand% == look && keyhole /= %arg% && %arg%\n"
                                     "  %send% %actor% The gate slams.\n"
                                     "  %door% 100 north flags abc\n"
                                     "else\n  return 0\nend\n"));
    shows(ana, "look", "The Lane");
    answers(ana, "l KEY", "The gate slams.");
    shows(ana, "open north", "locked");
    play_free(ana->play);
}

TEST(a_guard_bars_the_way_until_it_has_its_gift)
{
    Seat *ana =
        enter(import_trigger(MOB, "jq 100\n",
                             "if %object.vnum% == 100\n"
                             "  set paid 1\n  remote paid %actor.id%\n"
                             "  %purge% %object%\n  %load% obj 101\n  give pear %actor.name%\n"
                             "elseif !%actor.varexists(paid)%\n"
                             "  %send% %actor% The porter bars your way.\n  return 0\nend\n"));
    answers(ana, "north", "The porter bars your way.");
    play_type(ana, "get bell");
    shows(ana, "give bell porter", "gives you a pear");
    ck_assert_int_eq(play_count(ana->play, "lane:100"), 0);
    hides(ana, "inventory", "bell");
    shows(ana, "north", "The Yard");
    play_free(ana->play);
}

TEST(speech_teleports_and_a_switch_chooses)
{
    Seat *ana = enter(import_trigger(
        ROOM, "d 1\nyard \"far away\"",
        "eval place %speech.strlen% - 1 - 1\n"
        "switch %place%\n"
        "  case 3\n  case 4\n    %teleport% %actor% 101\n    %force% %actor% look\n    break\n"
        "  default\n    %echo% Too far, %speech.car%.\n    break\n"
        "done\n"));
    hides(ana, "say yardstick", "Too far");
    shows(ana, "say Far away", "Too far, Far.");
    const char *reply = play_ask(ana, "say yard");
    assert_has(reply, "The Yard");
    assert_lacks(strstr(reply, "The Yard") + 1, "The Yard");
    play_free(ana->play);
}

TEST(an_item_counts_its_uses_and_draws_from_a_table)
{
    Seat *ana = enter(import_trigger(ITEM, "c 2\nring",
                                     "eval rung %rung% + 1\nglobal rung\n"
                                     "set note[1] Ding\nset note[2] Dong\n"
                                     "set sound %%note[%rung%]%%\neval sound %sound%\n"
                                     "%echo% %sound%!\nnop %actor.gold(%rung%)%\n"));
    hides(ana, "ring", "Ding");
    play_type(ana, "get bell");
    int64_t gold = object_int(ana->character, F_GOLD);
    shows(ana, "ring", "Ding!");
    shows(ana, "ring bell", "Dong!");
    ck_assert_int_eq(object_int(ana->character, F_GOLD), gold + 3);
    play_free(ana->play);
}

TEST(harm_that_would_only_stun_does_not_kill)
{
    Seat *ana = enter(
        import_trigger(ROOM, "c 100\njump", "set all %actor.hitp%\n%damage% %actor% %all%\n"));
    play_type(ana, "jump");
    ck_assert_int_eq(object_int(ana->character, F_VITALITY), 1);
    play_free(ana->play);
}

TEST(what_cannot_be_said_in_full_is_only_kept)
{
    static const char *const scripts[][2] = {
        {"say One.\n%transform% 101\nsay Two.\n", "in: %transform% 101"},
        {"say One.\nif %actor.align% > 0\nsay Two.\nend\n", "nothing like align"},
        {"say One.\n%load% obj 999\n", "there is no item 999"},
        {"say One.\n%door% 100 east room 101\n", "cannot make or change an exit"},
        {"say One.\nwait until 7:00\n", "a time of day"},
        {"switch 1\ncase 1\nsay One.\ncase 2\nsay Two.\ndone\n", "runs on into the next"},
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const char *out = import_trigger(MOB, "g 100\n", scripts[i][0]);
        const char *kept = test_read(test_format("%s/lane.scripts.txt", out));
        assert_has(kept, "trigger 100 \"A Test\", from trg/1.trg:5\nOwner: mob 100, the porter\n");
        assert_has(kept, scripts[i][0]);
        assert_has(sample_report(out), "trg/1.trg:5: trigger 100 \"A Test\": ");
        assert_has(sample_report(out), scripts[i][1]);
        Seat *ana = enter(out);
        play_type(ana, "north");
        hides(ana, "south", "One.");
        play_free(ana->play);
    }
}

TEST(rom_programs_run)
{
    sample_write(rom_village);
    const char *out = sample_import_sound();
    assert_has(test_read(test_format("%s/ford.scripts.txt", out)), "----\nsay Welcome, $n.\n");
    Seat *ana = enter(out);
    store_begin(ana->play->game->store);
    Template *ford = kind_template(ana->play->game->world->rooms, "ford:3001");
    door_set(ana->play->game->store, room_exit(ana->play->game->store, ford, NORTH), DOOR_OPEN);
    store_commit(ana->play->game->store);
    shows(ana, "north", "says, \"Welcome, Ana.\"");
    play_free(ana->play);
}

TEST(smaug_programs_run)
{
    sample_write(smaug_village);
    Seat *ana = enter(sample_import_sound());
    hides(ana, "say good", "nods");
    shows(ana, "say Good day!", "The miller nods.");
    shows(ana, "ladder", "You sink.");
    play_free(ana->play);
}

TEST(merc_programs_come_from_files_too_and_have_conditions)
{
    sample_write_file("ford.are",
                      "#AREA Ford~\n#MOBILES\n#100\neel~\nan eel~\nAn eel.\n~\n~\n2 0 0 S\n"
                      "1 0 0 0d0+0 0d0+0\n0 0\n0 0 0\n#0\n"
                      "#ROOMS\n#100\nThe Ford~\n~\n0 0 0\nS\n#0\n#RESETS\nM 0 100 1 100\nS\n"
                      "#MOBPROGS\nM 100 eel.prg\nS\n#$\n");
    sample_write_file(
        "MOBProgs/eel.prg",
        ">speech_prog eel eels~\nif level($n) > 5\nor isnpc($n)\n  say Sir.\n  break\n"
        "endif\nif ispc($n)\n  mpecho $I is 100% eel.\nelse\n  say No.\nendif\n~\n|\n");
    Seat *ana = enter(sample_import_sound());
    answers(ana, "say two eels", "You say, \"two eels\"\nAn eel is 100% eel.");
    play_free(ana->play);
}
