/* Aliases, routes, recall and settings. */
#include "town.h"

#include "loam/game/combat.h"
#include "loam/view.h"

TEST(an_alias_takes_arguments_and_runs_several_commands)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    answers(ana, "alias", "You have no aliases. See \"help alias\".");
    answers(ana, "alias Stow get $1 && put $1 bag",
            "\"stow\" now stands for: get $1 && put $1 bag");
    answers(ana, "STOW lamp and more", "You get a lamp.\nYou put a lamp in a bag.");
    play_type(ana, "alias hi say Hello,");
    answers(ana, "hi Bo && quit", "You say, \"Hello, Bo && quit\"");
    play_type(ana, "alias owe say $2 owes $1 $$5$9: $*$");
    answers(ana, "owe Al Bo", "You say, \"Bo owes Al $5: Al Bo$\"");
    play_type(ana, "alias try west west west && get moon && say done");
    shows(ana, "try", "You say, \"done\"");
    answers(ana, "alias hi", "\"hi\" stands for: say Hello,");
    shows(ana, "alias", "  hi: say Hello,\n");
    answers(ana, "unalias HI", "\"hi\" is no longer an alias.");
    refuses(ana, "unalias hi", "You have no such alias.");
    refuses(ana, "alias hi", "You have no such alias.");
    play_free(play);
}

TEST(an_alias_cannot_run_away_or_lock_its_owner_out)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "alias say say again && say again");
    answers(ana, "say", "You say, \"again\"\nYou say, \"again\"");
    play_type(ana, "alias ping pong");
    play_type(ana, "alias pong ping");
    shows(ana, "ping", "There is no such command.");
    refuses(ana, "alias unalias look", "That word must keep its meaning.");
    refuses(ana, "alias x look &&", "There must be a command on each side of &&.");
    refuses(ana, "alias x l&&l&&l&&l&&l&&l&&l&&l&&l&&l&&l",
            "An alias stands for at most 10 commands, and 300 bytes.");
    refuses(ana, "alias abcdefghijklmnopqrstu look", "An alias's name has at most 20 bytes.");
    play_type(ana, "alias big say $*$*$*");
    refuses(ana, test_format("big %0400d", 0), "That line is too long.");
    for (int i = 4; i < 100; i++)
        shows(ana, test_format("alias a%d look", i), "now stands for");
    refuses(ana, "alias more look", "You have 100 aliases already. \"unalias\" removes one.");
    shows(ana, "alias ping quit && say gone", "now stands for");
    hides(ana, "ping", "gone");
    ck_assert_ptr_null(ana->character);
    play_free(play);
}

TEST(an_alias_of_no_command_stays_off_the_record)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    play_type(ana, "alias do $*");
    ck_assert(!game_command(play->game, ana->character, "do hunter22"));
    ck_assert(game_command(play->game, ana->character, "do look"));
    refuses(ana, "!", "There is no command to repeat.");
    play_free(play);
}

TEST(a_route_is_walked_until_a_step_fails)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    shows(ana, "2n", "North Street");
    ck_assert_str_eq(place_of_seat(ana), "test:tower");
    play_type(ana, "run ssud");
    ck_assert_str_eq(place_of_seat(ana), "test:square");
    shows(ana, "3e2w", "The door is closed.");
    ck_assert_str_eq(place_of_seat(ana), "test:east");
    play_type(ana, "run west, 2 North");
    ck_assert_str_eq(place_of_seat(ana), "test:tower");
    play_type(ana, "2s1ne");
    ck_assert_str_eq(place_of_seat(ana), "test:hill");
    play_type(ana, "run sw n ne");
    ck_assert_str_eq(place_of_seat(ana), "test:loft");
    play_type(ana, "alias home 1d && say home");
    shows(ana, "home", "Cobbles shine.");
    assert_has(play_reply(ana), "You say, \"home\"");
    play_free(play);
}

TEST(what_is_no_route_moves_nobody)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    static const char *const wrong[] = {"run 3",   "run 0n",  "run nxe",
                                        "run -2n", "run 2n3", "run é"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        refuses(ana, wrong[i], "A route is directions with counts, such as: run 3n2e u");
    refuses(ana, "26n25s", "You cannot go more than 50 steps at once.");
    refuses(ana, "99999999999999999999999n", "You cannot go more than 50 steps at once.");
    assert_has(play_ask_in_vain(ana, "need"), "There is no such command.");
    assert_has(play_ask_in_vain(ana, "2 nuns2x"), "There is no such command.");
    play_free(play);
}

TEST(a_route_waits_out_roundtime)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    store_begin(play->game->store);
    combat_start_roundtime(play->game, ana->character, SECOND);
    store_commit(play->game->store);
    play_type(ana, "2n");
    ck_assert_str_eq(place_of_seat(ana), "test:square");
    play_wait(play, 2 * SECOND);
    ck_assert_str_eq(place_of_seat(ana), "test:tower");
    play_free(play);
}

TEST(recall_costs_stamina_and_fails_in_a_warded_place)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "recall", "You are there already.");
    play_type(ana, "run n w");
    refuses(ana, "recall", "Something about this place holds you here.");
    play_type(ana, "east");
    int64_t before = object_int(ana->character, F_STAMINA);
    shows(ana, "recall", "The Square");
    reads(bo, "Ana fades into view.");
    ck_assert_int_eq(object_int(ana->character, F_STAMINA), before - before / 4);
    play_free(play);
}

TEST(brief_mode_leaves_descriptions_to_look)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    answers(ana, "brief", "Brief mode is on: only \"look\" shows a room's description.");
    answers(ana, "north", "North Street\n[Exits: north south west]");
    shows(ana, "look", "It is long.");
    refuses(ana, "brief maybe", "Type it like this: brief [on | off]");
    answers(ana, "brief off", "Brief mode is off.");
    shows(ana, "south", "Cobbles shine.");
    play_free(play);
}

static const char *prompt_of(const Seat *seat, ColourDepth colour)
{
    Buf out = {0};
    view_add_prompt(&out, seat->play->game, seat->character, (Style){.width = 20, colour});
    return out.data ? test_keep(out.data) : "";
}

TEST(a_prompt_is_filled_in_and_tells_no_more_than_a_look)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    const char *usual = prompt_of(ana, COLOUR_NONE);
    answers(ana, "prompt %n L%l <red>%g</>g %p %t in %r%o 100%%>",
            "Your prompt is: %n L%l <red>%g</>g %p %t in %r%o 100%%>");
    int gold = (int)object_int(ana->character, F_GOLD);
    ck_assert_str_eq(prompt_of(ana, COLOUR_NONE),
                     test_format("Ana L1 %dg standing 0 in The Square 100%%> ", gold));
    assert_has(prompt_of(ana, COLOUR_16), "\033[31m");
    play_type(ana, "run n w");
    assert_has(prompt_of(ana, COLOUR_NONE), " in darkness ");
    assert_has(play_ask_in_vain(ana, "prompt %z"), "After each % comes one of the letters");
    assert_has(play_ask_in_vain(ana, "prompt 5%"), "After each % comes one of the letters");
    refuses(ana, test_format("prompt %0201d", 0), "A prompt has at most 200 bytes.");
    play_type(ana, "prompt all");
    assert_has(prompt_of(ana, COLOUR_NONE), "wp ");
    answers(ana, "prompt off", "You have no prompt.");
    ck_assert_str_eq(prompt_of(ana, COLOUR_NONE), "");
    answers(ana, "prompt default", "You have the usual prompt.");
    ck_assert_mem_eq(prompt_of(ana, COLOUR_NONE), usual, strlen("<100hp"));
    play_free(play);
}

TEST(the_length_of_a_page_is_checked)
{
    Play *play = town_new();
    Seat *ana = play_join(play, "Ana");
    shows(ana, "pager", "paged to fit your window");
    answers(ana, "pager 30", "Long answers come in pages of 30 lines.");
    refuses(ana, "pager 4", "A page is auto, off, or from 5 to 1000 lines.");
    answers(ana, "pager off", "Long answers are not paged.");
    play_free(play);
}
