#include "village.h"

#include "loam/area.h"

static const char quests[] =
    "'quests': {"
    "  'rats': {'name': 'Rats in the Barn', 'giver': 'reeve', 'description': 'Clear them out.',"
    "           'goal': 'kill:rat:2, bring:bag:1, deed:saw-the-barn:1', 'thanks': 'Well done.',"
    "           'reward': 'gold:60, xp:100, fame:5, item:sword'},"
    "  'more': {'name': 'More Rats', 'giver': 'reeve', 'goal': 'kill:rat:1', 'again': '10s',"
    "           'gates': [{'quest': 'rats', 'hides': true}]},"
    "  'dragon': {'name': 'The Dragon', 'giver': 'reeve', 'level': 9, 'goal': 'kill:rat:99'}},"
    "'achievements': {"
    "  'catcher': {'name': 'Ratcatcher', 'description': 'Kill three rats.', 'reward': 'pearl:2',"
    "              'gates': [{'deed': 'ratcatching', 'count': 3}]},"
    "  'piper': {'name': 'Piper', 'description': 'Be known for it.', 'secret': true,"
    "            'gates': [{'achievement': 'catcher'}]}}";

static Seat *arrive(void)
{
    return play_join(play_new(test_format("%s, %s", village_area, quests)), "Ana");
}

TEST(a_quest_is_taken_done_and_handed_in)
{
    Seat *ana = arrive();
    answers(ana, "quest", "You are on no quest, and none is on offer here.");
    refuses(ana, "quest accept rats",
            "There is no such quest. \"quest\" lists yours, and those on offer here.");
    shows(ana, "north", "The reeve has a task for you. Type \"quest\".");
    shows(ana, "quest", "\n  Rats in the Barn\n  The Dragon (level 9)");
    assert_lacks(play_reply(ana), "More Rats");
    shows(ana, "quest info rats", "Reward: 60 gold, 100 experience, 5 fame, a sword");
    refuses(ana, "quest accept dragon", "You must be level 9 or higher.");
    answers(ana, "quest accept barn",
            "You take on the quest \"Rats in the Barn\".\nClear them out.");
    refuses(ana, "quest accept rats", "You are on that quest already.");
    refuses(ana, "quest finish", "You have not done all that it asks.");
    play_type(ana, "south");
    slay(ana, "rat");
    reads(ana, "Rats in the Barn - Kill a rat: 1 of 2.");
    answers(ana, "quest",
            "Your quests:\n  Rats in the Barn\n    Kill a rat: 1 of 2\n    Bring a bag: 0 of 1\n"
            "    Saw the barn: 0 of 1");
    slay(ana, "rat");
    give_item(ana, "bag", 1);
    give_item(ana, "pearl", 1);
    play_type(ana, "put pearl bag");
    play_type(ana, "east");
    shows(ana, "quest", "Ready: type \"quest finish\" beside the reeve.");
    refuses(ana, "quest finish", "You must go to the reeve for that.");
    play_type(ana, "west");
    shows(ana, "north", "The reeve is waiting to hear from you.");
    int64_t gold = object_int(ana->character, F_GOLD);
    answers(ana, "quest finish",
            "You have finished the quest \"Rats in the Barn\".\nWell done.\n"
            "You receive 60 gold, 100 experience, 5 fame, a sword.");
    ck_assert_int_eq(object_int(ana->character, F_GOLD), gold + 60);
    ck_assert_int_eq(object_int(ana->character, F_EXPERIENCE_POOL), 100);
    ck_assert_int_eq(object_int(ana->character, F_FAME), 5);
    ck_assert_int_eq(play_count(ana->play, "test:bag"), 0);
    shows(ana, "inventory", "a pearl");
    refuses(ana, "quest accept barn", "You have finished that quest already.");
    answers(ana, "quest done", "You have finished:\n  Rats in the Barn");

    shows(ana, "quest accept more", "You take on");
    slay(ana, "rat");
    shows(ana, "quest finish", "You have finished the quest \"More Rats\".");
    refuses(ana, "quest accept more", "You can take that quest again in 10 seconds.");
    play_wait(ana->play, 10 * SECOND);
    play_type(ana, "quest accept more");
    shows(ana, "quest", "Kill a rat: 0 of 1");
    answers(ana, "quest abandon more", "You abandon the quest \"More Rats\".");
    play_free(ana->play);
}

TEST(deeds_earn_achievements_once)
{
    Seat *ana = arrive();
    slay(ana, "rat");
    slay(ana, "rat");
    shows(ana, "achievements", "Ratcatcher: Kill three rats. (2 of 3)");
    assert_lacks(play_reply(ana), "Piper");
    slay(ana, "rat");
    reads(ana, "Achievement: Ratcatcher\nYou receive a pearl (x2).\nAchievement: Piper");
    slay(ana, "rat");
    reads(ana, "");
    shows(ana, "achievements",
          "Earned:\n  Ratcatcher: Kill three rats.\n  Piper: Be known for it.\nStill to earn:");
    play_free(ana->play);
}

TEST(a_quest_that_cannot_be_done_is_a_fault_of_its_area)
{
    static const char *const cases[][2] = {
        {"'goal': 'kill:yeti:1'", "there is no mob \"yeti\""},
        {"'goal': 'bring:moon:1'", "there is no item \"moon\""},
        {"'goal': 'deed:x:1, dance'", "a goal is"},
        {"'goal': 'deed:x:1', 'reward': 'item:moon'", "unknown item, \"moon\""},
    };
    Settings *settings = settings_new();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_write_json("bad/bad.json", test_format("{'format': 1, 'id': 'bad', 'name': 'Bad',"
                                                    " 'quests': {'q': {'name': 'Q', %s}}}",
                                                    cases[i][0]));
        Game *game = game_new(settings, 1);
        Faults faults = {0};
        ck_assert(!area_load_folder(game->store, test_path("bad"), &faults));
        assert_has(faults.errors.items[0], cases[i][1]);
        faults_free(&faults);
        game_free(game);
    }
    settings_free(settings);
}
