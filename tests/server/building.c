/* Edits on their way to the area files, and files on their way into the game. */
#include "fixture.h"

#include <stdio.h>
#include <unistd.h>

static Client *admin_of(Loam *loam)
{
    Client *ana = loam_create(loam, "Ana", NULL);
    loam_admin(loam, "grant", "Ana", "admin");
    hear(ana, "Your role");
    return ana;
}

static const char *wait_in_file(const char *name, const char *part)
{
    for (Millis began = 0;
         access(test_path(name), F_OK) != 0 || !strstr(test_read(test_path(name)), part);)
        wait_a_moment(&began, part);
    return test_read(test_path(name));
}

static void change_by_hand(const char *script)
{
    ck_assert_int_eq(program_run("sed", "-i", script, test_path("farm/farm.json")).status, 0);
}

static Loam *start_as_it_is(void)
{
    return loam_start(.world = test_path("farm"));
}

TEST(an_edit_changes_only_its_own_lines_of_its_own_file)
{
    ck_assert_int_eq(loam_run("fmt", farm()).status, 0);
    change_by_hand("s/\"north\": \"barn\"/\"North\": \"farm:BARN\"/");
    test_write("before.json", test_read(test_path("farm/farm.json")));
    const char *other =
        test_write_json("farm/other.json", "{'format':1,'id':'other','name':'Other'}");
    Loam *loam = start_as_it_is();
    ask(admin_of(loam), "redit name The Court", "The Court");
    wait_in_file("farm/farm.json", "The Court");
    ck_assert_str_eq(
        program_run("diff", test_path("before.json"), test_path("farm/farm.json")).out,
        "9c9\n<       \"name\": \"The Yard\",\n---\n>       \"name\": \"The Court\",\n");
    assert_lacks(test_read(other), "\n");
    loam_stop(loam);
    assert_has(loam_run("fmt", test_path("farm")).out, "2 of 2");
    assert_has(loam_run("fmt", test_path("farm")).out, "0 of 2");
}

TEST(no_answered_edit_is_lost_to_a_kill_and_undo_outlasts_it)
{
    enum { ROUNDS = 8 };
    loam_run("fmt", farm());
    const char *first = test_read(test_path("farm/farm.json"));
    Loam *loam = start_as_it_is();
    Client *ana = admin_of(loam);
    ask(ana, "zedit far name Far", "Far");
    for (int round = 0; round < ROUNDS; round++) {
        ask(ana, test_format("dig up %s:floor-%d", round % 2 ? "farm" : "far", round), "Exits");
        /* The kills fall before, within and after the writing of the files. */
        for (Millis began = 0, waits = 0; waits < round * 9; waits++)
            wait_a_moment(&began, "a moment");
        loam_kill(loam);
        loam = start_as_it_is();
        ana = loam_connect(loam, "Ana", NULL);
        assert_has(ask(ana, "look", "Exits: down"), test_format("floor-%d", round));
    }
    for (int round = 0; round <= ROUNDS; round++)
        ask(ana, "undo", "Undid");
    assert_lacks(loam_stop(loam), "no longer fit");
    ck_assert_str_eq(test_read(test_path("farm/farm.json")), first);
    ck_assert_str_eq(program_run("ls", "-A", test_path("farm")).out, "farm.json\n");
}

TEST(a_file_changed_on_disk_is_never_overwritten)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = admin_of(loam);
    change_by_hand("s/The Barn/The Byre/");
    const char *by_hand = test_read(test_path("farm/farm.json"));
    ask(ana, "redit name The Court", "The Court");
    hear(ana, "has changed on disk");
    ask(ana, "zedit far name Far", "Far");
    wait_in_file("farm/far.json", "Far");
    ck_assert_str_eq(test_read(test_path("farm/farm.json")), by_hand);
    assert_has(program_run("sh", "-c", "cat \"$0\"/farm.json.game-*", test_path("farm")).out,
               "The Court");
    ask(ana, "reload", "Reloaded: farm.");
    ask(ana, "north", "The Byre");
    ask(ana, "redit name The Stall", "The Stall");
    assert_has(wait_in_file("farm/farm.json", "The Stall"), "The Yard");
    loam_stop(loam);
}

TEST(edits_hold_while_their_file_cannot_be_written)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = admin_of(loam);
    test_write("farm/.farm.json.new/in-the-way", "");
    ask(ana, "dig up loft The Loft", "The Loft");
    hear(ana, "cannot be written");
    loam_kill(loam);
    loam = start_as_it_is();
    ask(loam_connect(loam, "Ana", NULL), "look", "The Loft");
    loam_stop(loam);

    program_run("rm", "-r", test_path("farm/.farm.json.new"));
    change_by_hand("s/The Barn/The Byre/");
    assert_has(loam_stop(start_as_it_is()), "no longer fit it");
    assert_has(program_run("sh", "-c", "cat \"$0\"/farm.json.edits-*", test_path("farm")).out,
               "The Loft");
}

TEST(reload_takes_all_the_files_or_none)
{
    program_run("cp", "-r", farm(), test_path("as-it-was"));
    Loam *loam =
        loam_start(.world = test_path("farm"), .args = WORDS("--record", test_path("recording")));
    Client *ana = admin_of(loam);
    ask(ana, "get spade", "spade");
    ask(ana, "reload", "No area file has changed");
    change_by_hand("s/The Yard/The Court/; s/\"north\": \"barn\"/\"north\": \"far:moor\"/");
    test_write_json("farm/far.json",
                    "{'format': 1, 'id': 'far', 'name': 'Far',\n'rooms': {'moor': {'num': 1, 'na");
    assert_has(ask(ana, "reload", "Nothing was reloaded"), "far.json:2:");
    test_write_json("farm/far.json", "{'format': 1, 'id': 'far', 'name': 'Far', 'rooms': {'moor': "
                                     "{'num': 10, 'name': 'The Moor'}}}");
    assert_has(loam_admin(loam, "reload").errors, "10 is also the num");
    ask(ana, "look", "The Yard");
    test_write_json("farm/far.json", "{'format': 1, 'id': 'far', 'name': 'Far', 'rooms': {'moor': "
                                     "{'num': 1, 'name': 'The Moor'}}}");
    assert_has(loam_admin(loam, "reload").out, "Reloaded: far, farm.");
    ck_assert_int_eq(count_of(ask(ana, "look", "The Court"), "spade"), 0);
    ask(ana, "north", "The Moor");

    unlink(test_path("farm/far.json"));
    ask(ana, "reload", "far:moor is needed by the room farm:yard");
    change_by_hand("s/far:moor/barn/");
    assert_has(ask(ana, "reload", "far (removed)"), "The Court");
    ask(ana, "oedit spade weight 3", "weight");
    loam_stop(loam);
    Ran replay = loam_run("conform", test_path("as-it-was"), test_path("recording"));
    ck_assert_msg(replay.status == 0, "%s", replay.errors);
}

TEST(an_absent_character_follows_a_renaming)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = admin_of(loam), *bo = loam_create(loam, "Bo", NULL);
    client_line(bo, "get spade\r\nnorth\r\nquit");
    client_wait_close(bo);
    ask(ana, "oedit rename spade shovel", "added");
    ask(ana, "redit rename barn byre", "added");
    loam_stop(loam);
    loam = start_as_it_is();
    bo = loam_connect(loam, "Bo", NULL);
    ask(bo, "look", "The Barn");
    assert_has(ask(bo, "inventory", "carrying"), "a spade");
    loam_stop(loam);
}

/* ---- Rules ---- */

static const char greeting[] = "<q:rules>\n"
                               "  <q:on event='enter' room='barn'>\n"
                               "    <q:echo text='Dust rises.'/>\n"
                               "    <q:echo text='An owl stirs.'/>\n"
                               "  </q:on>\n"
                               "</q:rules>\n";

static void edit_rules(Client *client, const char *which, const char *lines)
{
    ask(client, test_format("ruledit %s", which), "/s saves");
    client_line(client, "%s\r\n/s", lines);
    hear(client, "      + ");
}

TEST(edited_rules_outlast_kills_and_undone_leave_the_files_as_they_were)
{
    farm();
    test_write("farm/farm.q", greeting);
    Loam *loam = start_as_it_is();
    Client *ana = admin_of(loam);
    ask(ana, "zedit far name Far", "Far");
    for (int round = 0; round < 4; round++) {
        edit_rules(ana, round % 2 ? "far" : "farm",
                   test_format("command word%d\r\necho Said %d.\r\nend", round, round));
        for (Millis began = 0, waits = 0; waits < round * 20; waits++)
            wait_a_moment(&began, "a moment");
        loam_kill(loam);
        loam = start_as_it_is();
        ana = loam_connect(loam, "Ana", NULL);
        ask(ana, test_format("word%d", round), test_format("Said %d.", round));
    }
    wait_in_file("farm/far.q", "word3");
    for (int round = 0; round <= 4; round++)
        ask(ana, "undo", "Undid");
    assert_lacks(loam_stop(loam), "no longer fit");
    ck_assert_str_eq(test_read(test_path("farm/farm.q")), greeting);
    ck_assert_str_eq(program_run("ls", "-A", test_path("farm")).out, "farm.json\nfarm.q\n");
}

TEST(edited_rules_hold_while_their_file_cannot_be_written)
{
    Loam *loam = start_farm(.limited = false);
    Client *ana = admin_of(loam);
    test_write("farm/.farm.q.new/in-the-way", "");
    edit_rules(ana, "farm",
               "set n = 0\r\ncommand count\r\nset n = {n + 1}\r\necho Now {n}.\r\nend");
    hear(ana, "cannot be written");
    ask(ana, "medit owl name an owl", "an owl");
    ask(ana, "count", "Now 1.");
    loam_kill(loam);
    loam = start_as_it_is();
    ask(loam_connect(loam, "Ana", NULL), "count", "Now 2.");
    loam_stop(loam);
    assert_lacks(test_read(test_path("farm/farm.json")), "owl");

    program_run("rm", "-r", test_path("farm/.farm.q.new"));
    loam_stop(start_as_it_is());
    assert_has(test_read(test_path("farm/farm.q")), "Now {n}.");
    assert_has(test_read(test_path("farm/farm.json")), "owl");
}

TEST(reload_takes_rules_with_their_areas_and_no_rule_file_is_overwritten)
{
    farm();
    test_write("farm/farm.q", greeting);
    program_run("cp", "-r", test_path("farm"), test_path("as-it-was"));
    Loam *loam =
        loam_start(.world = test_path("farm"), .args = WORDS("--record", test_path("recording")));
    Client *ana = admin_of(loam);
    ask(ana, "reload", "No area file has changed");
    ask(ana, "ruletrace", "You trace");
    const char *by_hand = "<q:rules><q:on event='load' mob='owl'><q:set name='self.name' "
                          "value='a wise owl'/></q:on></q:rules>";
    test_write("farm/farm.q", by_hand);
    edit_rules(ana, "room barn", "/r Dust/Chaff");
    hear(ana, "farm.q has changed on disk");
    assert_has(ask(ana, "reload", "Nothing was reloaded"), "farm.q:1: there is no mob \"owl\"");
    ask(ana, "north", "Chaff rises.");
    ck_assert_str_eq(test_read(test_path("farm/farm.q")), by_hand);
    assert_has(program_run("sh", "-c", "cat \"$0\"/farm.q.game-*", test_path("farm")).out, "Chaff");

    change_by_hand("s/\"spawns\": \\[/\"mobs\": {\"owl\": {\"name\": \"an owl\"}}, &"
                   "{\"mob\": \"owl\", \"in\": \"barn\"}, /");
    test_write_json("farm/far.json", "{'format': 1, 'id': 'far', 'name': 'Far'}");
    test_write("farm/Other.q",
               "<q:rules area='far'>\n<q:command name='hoot'>\n<q:echo text='Hoo.'/>\n"
               "</q:command>\n</q:rules>");
    ask(ana, "reload", "Reloaded: far, farm, far.q, farm.q.");
    ask(ana, "look", "wise owl");
    edit_rules(ana, "far", "/r Hoo/Whit");
    wait_in_file("farm/Other.q", "Whit");
    ask(ana, "hoot", "Whit.");

    unlink(test_path("farm/far.json"));
    ask(ana, "reload", "there is no area \"far\"");
    unlink(test_path("farm/Other.q"));
    ask(ana, "reload", "far.q (removed)");
    ask(ana, "hoot", "no such command");
    loam_stop(loam);
    Ran replay = loam_run("conform", test_path("as-it-was"), test_path("recording"));
    ck_assert_msg(replay.status == 0, "%s", replay.errors);
}
