/* Talk, coming and going, the commands about the game, and the staff's. */
#include "play.h"

static const char inn[] =
    "'credits': 'a test',"
    "'rooms': {'bar': {'num': 1, 'name': 'The Bar', 'exits': {'up': 'cell', 'east': 'yard'}},"
    " 'cell': {'num': 2, 'name': 'The Cell', 'soundproof': true},"
    " 'yard': {'num': 30, 'name': 'The Yard'}},"
    "'items': {'pearl': {'name': 'a pearl', 'stacks': true}, 'well': {'name': 'a well', 'fixed': "
    "true}},"
    "'mobs': {'gull': {'name': 'a gull'}},"
    "'spawns': [{'mob': 'gull', 'in': 'bar', 'respawn': '1h'}],"
    "'help': {'darts': {'keywords': 'games', 'description': 'Throw them.'}}";

TEST(speech_arrives_as_typed)
{
    Play *play = play_new(inn);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "say", "Type it like this: say WORDS");
    const char *words = "%n %s $n $actor $(x) <red>é  日本</>; ok";
    answers(ana, test_format("SA  %s ", words), test_format("You say, \"%s\"", words));
    reads(bo, test_format("Ana says, \"%s\"", words));
    answers(ana, test_format("t BO %s", words), test_format("You tell Bo, \"%s\"", words));
    reads(bo, test_format("Ana tells you, \"%s\"", words));
    answers(ana, test_format("em %s", words), test_format("Ana %s", words));
    reads(bo, test_format("Ana %s", words));
    answers(ana, test_format("sh %s", words), test_format("You shout, \"%s\"", words));
    reads(bo, test_format("Ana shouts, \"%s\"", words));
    answers(ana, "'hi", "You say, \"hi\"");
    answers(ana, ":'s hat slips.", "Ana's hat slips.");
    answers(ana, test_format("say %0990d", 1), test_format("You say, \"%0990d\"", 1));
    refuses(ana, test_format("say %02000d", 1), "That line is too long.");
    play_free(play);
}

TEST(tells_reach_only_whom_they_name)
{
    Play *play = play_new(inn);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo"), *cy = play_join(play, "Cyril");
    refuses(ana, "tell bo", "Type it like this: tell NAME WORDS");
    refuses(ana, "tell ana hi", "You know that already.");
    refuses(ana, "tell cy hi", "Nobody of that name is in the game. Did you mean \"Cyril\"?");
    refuses(ana, test_format("tell %0900d hi", 1), "Nobody of that name is in the game.");
    refuses(bo, "reply hi", "Nobody has told you anything to reply to.");
    play_type(ana, "tell bo hi");
    reads(cy, "");
    answers(bo, "rep yes?", "You tell Ana, \"yes?\"");
    play_lose_link(ana);
    refuses(bo, "r well?", "Ana has lost the link, and would not hear you.");
    play_wait(play, 5 * MINUTE);
    refuses(bo, "r well?", "Ana has left the game.");
    play_free(play);
}

TEST(shouts_stop_at_soundproof_walls)
{
    Play *play = play_new(inn);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo"), *cy = play_join(play, "Cy");
    play_type(bo, "up");
    play_type(cy, "east");
    play_type(ana, "yell Oi");
    reads(bo, "");
    reads(cy, "Ana shouts, \"Oi\"");
    refuses(bo, "shout Oi", "These walls would swallow your shout.");
    play_free(play);
}

TEST(talk_is_limited_unless_exempt)
{
    Play *play = play_new(inn);
    play_set(play, "limits.talk", "3/6s");
    play_set(play, "limits.shouts", "1/m");
    Seat *ana = play_join(play, "Ana"), *bo = play_join_as(play, "Bo", (Player){.exempt = true});
    shows(ana, "say 1", "You say");
    shows(ana, "tell bo 2", "You tell");
    shows(ana, "emote 3", "Ana 3");
    refuses(ana, "say 4", "You are talking too fast. Wait 6 seconds.");
    refuses(ana, "tell bo 4", "You are talking too fast. Wait 6 seconds.");
    refuses(ana, "emote 4", "You are talking too fast. Wait 6 seconds.");
    play_wait(play, 6 * SECOND);
    shows(ana, "say 4", "You say");
    shows(ana, "shout 1", "You shout");
    shows(ana, "shout 2", "You are talking too fast.");
    for (int i = 0; i < 10; i++)
        shows(bo, "shout again", "You shout");
    play_free(play);
}

TEST(the_link_dead_stay_for_a_time)
{
    Play *play = play_new(inn);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    reads(ana, "Bo has entered the game.");
    play_lose_link(bo);
    reads(ana, "Bo has lost the link.");
    shows(ana, "look", "Bo is here. (link-dead)");
    answers(ana, "wh", "  Ana, level 1\n  Bo, level 1 (link-dead)\n2 players in the game.");
    play_wait(play, 4 * MINUTE);
    play_reconnect(bo);
    reads(ana, "Bo has reconnected.");
    play_wait(play, 10 * MINUTE);
    play_lose_link(bo);
    play_wait(play, 5 * MINUTE - TICK_MILLIS);
    reads(ana, "");
    play_wait(play, TICK_MILLIS);
    reads(ana, "Bo has left the game.");
    ck_assert_ptr_null(bo->character);
    play_free(play);
}

TEST(quit_is_typed_in_full)
{
    Play *play = play_new(inn);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "save", "Everything you do is saved as you do it.");
    refuses(ana, "q", "To be sure, type \"quit\" in full.");
    answers(ana, "QUIT", "Goodbye, Ana. Your things will be as you left them.");
    reads(bo, "Ana has left the game.");
    answers(bo, "who a", "0 players found.");
    play_free(play);
}

TEST(abbreviations_mean_what_they_do_in_a_diku)
{
    static const char *const meanings[][2] = {
        {"n", "north"},   {"so", "south"},    {"l", "look"},
        {"lo", "look"},   {"i", "inventory"}, {"sc", "score"},
        {"ex", "exits"},  {"exa", "examine"}, {"g", "get"},
        {"tak", "get"},   {"dr", "drop"},     {"do", "down"},
        {"p", "put"},     {"o", "open"},      {"c", "cast"},
        {"un", "unlock"}, {"t", "tell"},      {"rep", "reply"},
        {"wh", "who"},    {"sa", "say"},      {"h", "help"},
        {"ye", "shout"},  {"gi", "give"},     {"col", "colour"},
        {"k", "kill"},    {"cl", "close"},    {"gold", "score"},
        {"exp", "score"}, {"stats", "score"}, {"broadcast", "announce"}};
    Play *play = play_new(inn);
    Seat *ana = play_join_as(play, "Ana", (Player){.role = ROLE_ADMIN});
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        const char *help = play_ask(ana, test_format("help %s", meanings[i][0]));
        ck_assert_str_eq(test_format("%.*s", (int)strcspn(help, " \n"), help), meanings[i][1]);
    }
    refuses(ana, "lokk", "There is no such command. Did you mean \"look\"?");
    refuses(ana, test_format("%0900d", 1), "There is no such command. Type \"help\" for the list.");
    refuses(ana, "日本", "There is no such command. Type \"help\" for the list.");
    play_free(play);
}

TEST(the_game_explains_itself)
{
    Play *play = play_new(inn);
    Seat *ana = play_join(play, "Ana");
    answers(ana, "sc",
            "Ana\nLevel 1 human adventurer, standing\n"
            "Vitality 100/100, Essence 100/100, Stamina 200/200, Willpower 100/100\n"
            "Experience 0/500\nSkill points 5, Lessons 3/3, Arcana 5, Fame 0\nGold 0, Load 0/100");
    shows(ana, "?", "Things: get inventory drop put give ");
    shows(ana, "help", " darts ");
    shows(ana, "help newbie", "You play by typing commands.");
    shows(ana, "help take", "Also typed as: take");
    refuses(ana, "help GAMES", "Throw them.");
    refuses(ana, "help drats", "There is no help on that. Did you mean \"darts\"?");
    refuses(ana, "areas", "  The Test, by a test - you are here");
    refuses(ana, "areas moon", "No area has such a name.");
    play_free(play);
}

TEST(options_are_set_and_shown)
{
    Play *play = play_new(inn);
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "color", "Colour is auto: red, green, orange.");
    answers(ana, "colour ON", "Colour is 16: red, green, orange.");
    shows(ana, "colour mauve", "Type it like this: colour [");
    answers(ana, "width 60", "Lines are wrapped at 60 columns.");
    refuses(ana, "width 99999999999999999999", "The width is auto, or from 20 to 1000.");
    answers(ana, "width auto", "Lines are wrapped to fit your window.");
    answers(ana, "screenreader", "Screen reader mode is on.");
    answers(ana, "screenreader off", "Screen reader mode is off.");
    answers(ana, "screenreader auto", "Screen reader mode is as your client asks.");
    refuses(ana, "screenreader x", "Type it like this: screenreader [on | off | auto]");
    play_free(play);
}

TEST(staff_commands_do_not_exist_for_players)
{
    Play *play = play_new(inn);
    Seat *ana = play_join(play, "Ana");
    const char *commands[] = {"goto", "load", "purge", "zreset"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_has(play_ask_in_vain(ana, commands[i]), "There is no such command.");
        hides(ana, test_format("%sx", commands[i]), commands[i]);
        hides(ana, test_format("help %s", commands[i]), test_format("%s ", commands[i]));
        hides(ana, "help", commands[i]);
    }
    play_free(play);
}

TEST(staff_go_anywhere)
{
    Play *play = play_new(inn);
    Seat *ana = play_join_as(play, "Ana", (Player){.role = ROLE_BUILDER}),
         *bo = play_join(play, "Bo");
    refuses(ana, "goto yrad", "There is no such room. Did you mean \"yard\"?");
    refuses(ana, "goto 99999999999999999999", "There is no such room.");
    shows(ana, "goto TEST:Cell", "The Cell");
    reads(bo, "Ana vanishes.");
    shows(ana, "goto 30", "The Yard");
    shows(ana, "goto bo", "The Bar");
    reads(bo, "Ana appears.");
    shows(bo, "who", "Ana, level 1 (builder)");
    play_free(play);
}

TEST(staff_make_and_unmake)
{
    Play *play = play_new(inn);
    Seat *ana = play_join_as(play, "Ana", (Player){.role = ROLE_BUILDER}),
         *bo = play_join(play, "Bo");
    refuses(ana, "load pearl", "Type it like this: load item | mob ID [COUNT]");
    refuses(ana, "load item perl", "There is no such item. Did you mean \"pearl\"?");
    refuses(ana, "load item pearl 10001", "The count is from 1 to 10000.");
    answers(ana, "load obj pearl 3", "You conjure a pearl (x3).");
    answers(ana, "load m gull", "You conjure a gull.");
    play_type(ana, "load item well");
    shows(bo, "look", "A well lies here.\nA gull is here. (x2)");
    refuses(ana, "purge bo", "You see no such mob or item here.");
    refuses(ana, "pur", "To be sure, type \"purge\" in full.");
    answers(ana, "purge pearl", "You unmake a pearl (x3).");
    answers(ana, "purge", "You sweep the place clean.");
    answers(bo, "look", "The Bar\n[Exits: east up]\nAna is here.");
    refuses(ana, "zreset moon", "There is no such area. \"areas\" lists their ids.");
    answers(ana, "zreset", "A gull arrives.\nYou reset The Test.");
    play_free(play);
}
