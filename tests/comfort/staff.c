/* Staff commands, as far as the world alone can show them. tests/server/staff.c has the rest. */
#include "town.h"

#include "loam/game/command.h"
#include "loam/world/ledger.h"

TEST(no_staff_command_exists_below_its_role)
{
    Play *play = town_new();
    Seat *seats[] = {play_join(play, "Ana"), town_join_staff(play, "Bo", ROLE_BUILDER)};
    array_each (entry, &play->game->commands)
        for (Role role = ROLE_PLAYER; role < entry->command->role && role < ROLE_ADMIN; role++)
            hides(seats[role], test_format("help %s", entry->command->name), entry->command->help);
    assert_has(play_ask_in_vain(seats[0], "transfer bo"), "There is no such command.");
    assert_has(play_ask_in_vain(seats[1], "wizlock on"), "There is no such command.");
    play_type(seats[0], "alias x zreset");
    assert_has(play_ask_in_vain(seats[0], "x"), "There is no such command.");
    play_free(play);
}

TEST(where_finds_players_and_things_however_deep)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_BUILDER), *bo = play_join(play, "Bo");
    play_type(bo, "get all");
    play_type(bo, "put lamp bag");
    play_type(bo, "north");
    shows(ana, "where", " Bo, at North Street (test:north)");
    shows(ana, "where lamp", " a lamp, in a bag, on Bo, at North Street (test:north)");
    char *id = test_keep(mem_copy(play_reply(ana) + 2, strcspn(play_reply(ana) + 2, " ")));
    shows(ana, "where test:gull", " a gull, at The Square (test:square)");
    refuses(ana, "where moon", "Nothing of that name is in the game.");
    shows(ana, test_format("goto %s", id), "North Street");
    shows(ana, test_format("stat %s", id), "a lamp (item test:lamp), in a bag, on Bo");
    answers(ana, test_format("purge %s", id), "You unmake a lamp.");
    ck_assert_int_eq(play_count(play, "test:lamp"), 0);
    refuses(ana, test_format("stat %s", id), "You find nothing of that name.");
    refuses(ana, "purge here", "You see no such mob or item here.");
    play_free(play);
}

TEST(stat_shows_fields_but_nothing_private)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_BUILDER), *bo = play_join(play, "Bo");
    town_join_staff(play, "Cy", ROLE_ADMIN);
    play_type(bo, "alias secret say hush");
    play_type(bo, "tell cy hush");
    shows(ana, "stat", "The Square (room test:square)\n   num: 1\n");
    assert_has(play_reply(ana), " a gull");
    shows(ana, "stat bo", " * name: \"Bo\"\n");
    assert_has(play_reply(ana), " * pulse_at: in ");
    assert_lacks(play_reply(ana), "hush");
    shows(ana, "stat item bag", "The item test:bag, with 1 in the game\n");
    assert_has(play_reply(ana), "   capacity: 10");
    refuses(ana, "stat item bog", "There is no such item. Did you mean \"bag\"?");
    refuses(ana, "stat cy", "You do not outrank Cy.");
    play_free(play);
}

TEST(set_checks_the_value_and_books_gold)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_ADMIN), *bo = play_join(play, "Bo");
    int64_t vitality = object_int(bo->character, F_VITALITY_MAX);
    answers(ana, "set bo LEVEL 5", "The level of Bo is now 5.");
    ck_assert_int_gt(object_int(bo->character, F_VITALITY_MAX), vitality);
    answers(ana, "set gull name a fat gull", "The name of a fat gull is now \"a fat gull\".");
    answers(ana, "set gull name default", "The name of a gull is now \"a gull\".");
    answers(ana, "set here peaceful on", "The peaceful of The Square is now true.");
    answers(ana, "set gull swing 3s", "The swing of a gull is now 3s.");
    answers(ana, "set gull keywords Bird pest",
            "The keywords of a gull is now [\"bird\",\"pest\"].");
    play_type(ana, "set me gold 0");
    play_type(ana, "set bo gold 500");
    play_type(ana, "set bo gold 120");
    ck_assert_int_eq(ledger_balance(play->game->world, "gold"), 120);
    refuses(ana, "set bo level ten", "\"level\" must be a whole number from 0 to 1000.");
    refuses(ana, "set bo gender many", "\"gender\" must be one of neuter, male, female.");
    refuses(ana, "set bo race teapot", "There is no race \"teapot\".");
    refuses(ana, "set bo levl 2", "That has no such field. Did you mean \"level\"?");
    static const char *const guarded[] = {"rank",  "name",     "account",
                                          "place", "pulse_at", "aliases"};
    for (size_t i = 0; i < COUNT_OF(guarded); i++)
        refuses(ana, test_format("set bo %s 2", guarded[i]),
                test_format("\"%s\" cannot be set by hand.", guarded[i]));
    assert_lacks(play_ask_in_vain(ana, "set bo gold 9223372036854775807"), "is now");
    refuses(town_join_staff(play, "Cy", ROLE_BUILDER), "set bo level 2",
            "Only an admin can change another player.");
    play_free(play);
}

TEST(transfer_force_and_restore_respect_rank)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_ADMIN), *bo = play_join(play, "Bo");
    Seat *cy = town_join_staff(play, "Cy", ROLE_BUILDER);
    shows(ana, "transfer bo shop", "You transfer Bo to The Shop.");
    assert_has(play_reply(bo), "The staff have transferred you.\nThe Shop\n");
    reads(cy, "Bo vanishes.");
    shows(cy, "transfer bo", "Bo appears.");
    refuses(cy, "transfer bo", "Bo is there already.");
    refuses(cy, "transfer ana shop", "You do not outrank Ana.");
    refuses(cy, "transfer lamp shop", "You find no player or mob of that name.");
    answers(ana, "force bo get lamp", "You force Bo to: get lamp\nBo gets a lamp.");
    reads(bo, "The staff force you to: get lamp\nYou get a lamp.");
    refuses(ana, "force bo down", "Bo cannot, and would be told: You cannot go that way.");
    refuses(ana, "force cy zreset",
            "Cy cannot, and would be told: \"zreset\" works only when you type it yourself.");
    refuses(ana, "force bo 2n",
            "Bo cannot, and would be told: A route works only when you type it yourself.");
    town_join_staff(play, "Di", ROLE_ADMIN);
    refuses(ana, "force di sit", "You do not outrank Di.");
    play_type(ana, "set bo stamina 1");
    answers(cy, "restore bo", "You restore Bo.");
    ck_assert_int_eq(object_int(bo->character, F_STAMINA),
                     object_int(bo->character, F_STAMINA_MAX));
    shows(ana, "force bo quit", "Bo has left the game.");
    play_free(play);
}

TEST(invisible_staff_are_hidden_from_lower_roles_only)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_ADMIN), *bo = play_join(play, "Bo");
    Seat *cy = town_join_staff(play, "Cy", ROLE_BUILDER);
    answers(ana, "invis", "You are invisible to all but admins.");
    hides(bo, "look", "Ana");
    hides(bo, "who", "Ana");
    hides(bo, "tell ana hello", "Ana");
    reads(ana, "");
    hides(cy, "where", "Ana");
    shows(cy, "goto ana", "There is no such room.");
    play_type(ana, "north");
    reads(bo, "");
    answers(ana, "invis players", "You are invisible to players.");
    shows(cy, "who", "(admin) (invisible)");
    play_type(ana, "south");
    reads(bo, "");
    reads(cy, "Ana arrives from the north.");
    store_begin(play->game->store);
    game_set_role(play->game, ana->character, ROLE_PLAYER);
    store_commit(play->game->store);
    shows(bo, "look", "Ana");
    play_free(play);
}

TEST(a_mute_and_a_freeze_end_by_time_or_by_command)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_ADMIN), *bo = play_join(play, "Bo");
    answers(ana, "mute bo 2h too loud", "Bo is muted for 2 hours: too loud");
    reads(bo, "You are muted for 2 hours: too loud");
    static const char *const talk[] = {"say hi", "shout hi", "tell ana hi", "emote waves"};
    for (size_t i = 0; i < COUNT_OF(talk); i++)
        play_ask_in_vain(bo, talk[i]);
    play->game->wall_time += 2 * 3600;
    answers(bo, "say hi", "You say, \"hi\"");
    refuses(ana, "unmute bo", "Bo is not muted.");
    answers(ana, "mute bo", "Bo is muted until further notice.");
    answers(ana, "unmute bo", "Bo is no longer muted.");

    play_type(bo, "alias go1 north");
    answers(ana, "freeze bo 10m", "Bo is frozen for 10 minutes.");
    static const char *const tries[] = {"north", "2n", "go1", "get lamp"};
    for (size_t i = 0; i < COUNT_OF(tries); i++)
        refuses(bo, tries[i], "The staff have frozen you for 10 minutes. You can only quit.");
    answers(ana, "thaw bo", "Bo is no longer frozen.");
    shows(bo, "north", "North Street");
    refuses(ana, "freeze bo 10", "A time is written as 30s, 10m, 2h or 7d.");
    refuses(ana, "freeze ana", "You cannot do that to yourself.");
    town_join_staff(play, "Cy", ROLE_ADMIN);
    refuses(ana, "mute cy", "You do not outrank Cy.");
    play_type(ana, "freeze bo");
    shows(bo, "quit", "Goodbye");
    play_free(play);
}

TEST(the_message_of_the_day_greets_all_who_enter)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_ADMIN);
    answers(ana, "motd", "There is no message of the day.");
    answers(ana, "motd The fair is <red>today</>.", "The fair is today.");
    answers(ana, "motd add Bring 100% of $actor.", "The fair is today.\nBring 100% of $actor.");
    Seat *bo = play_join(play, "Bo");
    assert_has(play_reply(bo), "The fair is today.\nBring 100% of $actor.\n\n");
    refuses(bo, "motd mine", "Only an admin can change the message of the day.");
    answers(ana, "motd clear", "There is no message of the day.");
    answers(ana, "wizlock new Too many.", "The game is closed to new accounts: Too many.");
    answers(ana, "wizlock off", "The game is open to all.");
    play_free(play);
}

TEST(reports_are_numbered_and_limited)
{
    Play *play = town_new();
    play_set(play, "limits.reports", "3/h");
    Seat *ana = town_join_staff(play, "Ana", ROLE_BUILDER), *bo = play_join(play, "Bo");
    answers(bo, "bug it is", "Thank you. The staff will read your bug report, number 1.");
    reads(ana, "Bo has made bug report 1. \"reports\" lists them.");
    shows(bo, "typo teh", "typo report, number 2.");
    shows(bo, "idea more gulls", "idea report, number 3.");
    refuses(bo, "bug again", "You have made many reports. Please keep this one for 60 minutes.");
    refuses(bo, "bug", "Type it like this: bug TEXT");
    play_free(play);
}

TEST(an_admin_can_still_kick_a_mob)
{
    Play *play = town_new();
    Seat *ana = town_join_staff(play, "Ana", ROLE_ADMIN);
    play_join(play, "Bo");
    answers(ana, "kick bo", "");
    ck_assert_ptr_nonnull(strchr(play->events.data, EVENT_STAFF_REQUEST));
    shows(ana, "kick gull", "kick");
    ck_assert_ptr_null(strchr(buf_text(&play->events), EVENT_STAFF_REQUEST));
    play_free(play);
}
