/* Who a character is. */
#include "means.h"

#include "loam/game/combat.h"

static const char town[] =
    "'rooms': {'gate': {'num': 1, 'name': 'The Gate', 'exits': {'north': 'yard', 'down': 'pit'}},"
    " 'yard': {'num': 2, 'name': 'The Yard', 'exits': {'south': 'gate'}},"
    " 'pit': {'num': 3, 'name': 'The Pit', 'dark': true, 'exits': {'up': 'gate'}}},"
    "'items': {'torc': {'name': 'a torc', 'wear': 'neck', 'cursed': true}},"
    "'mobs': {'coach': {'name': 'the coach', 'trains': 'all'}},"
    "'spawns': [{'mob': 'coach', 'in': 'yard'}]";

TEST(the_questions_are_never_in_the_way)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana");
    shows(ana, "begin", "Of what people are you?\n  1. dwarf: ");
    shows(ana, "north", "The Yard");
    refuses(ana, "9", "That is not one of the answers.");
    shows(ana, "Elf", "Your race is now elf.\nOf which branch of them?\n  1. greenwood");
    shows(ana, "2", "Your subrace is now starwatch.\nWhat is your calling?");
    shows(ana, "mage", "What is your gender?");
    shows(ana, "female", "From 80 to 400.\nType your answer, \"skip\" to stay 100, or \"done\".");
    shows(ana, "skip", "Which is your better hand?");
    shows(ana, "left", "Whom do you worship?");
    shows(ana, "none", "Your deity is still none.\nUnder which moon");
    shows(ana, "tallow", "Your moon is now tallow.\nThat is all.");
    shows(ana, "pearl", "There is no such command.");
    shows(ana, "choose",
          "  race        elf\n  subrace     starwatch\n  profession  mage\n  gender      female\n"
          "  age         100\n  hand        left\n  deity       none\n  moon        tallow\n");
    shows(ana, "score", "Level 1 elf mage, standing\nVitality 70/70, Essence 165/165,");
    play_type(ana, "begin");
    shows(ana, "done", "That is all.");
    shows(ana, "orc", "There is no such command.");
    play_free(play);
}

TEST(a_wrong_choice_changes_nothing)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "choose race ent", "That is not a choice. \"choose race\" lists them.");
    refuses(ana, "choose subrace forgekin", "That is not a choice. \"choose subrace\" lists them.");
    refuses(ana, "choose age 81", "That is not a choice. \"choose age\" lists them.");
    shows(ana, "choose hat", "You can choose your race,");
    shows(ana, "choose deity", "orrin: The Doorward");
    play_free(play);
}

TEST(choices_cost_a_lesson_once_one_is_settled)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana");
    set_number(ana, F_LEVEL, 3);
    shows(ana, "begin", "You are well begun.");
    refuses(ana, "choose race orc",
            "From level 3 on, it takes a trainer and a lesson to change your race.");
    answers(ana, "choose gender male", "Your gender is now male.");
    type_each(ana, "north;choose race orc;choose hand left;choose moon pearl");
    has(ana, F_LESSONS, 0);
    refuses(ana, "choose deity noll", "That takes a lesson, and you can take in no more for now.");
    play_free(play);
}

TEST(a_profession_only_lends_its_circles)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana");
    size_t common = value_count(object_get(ana->character, F_CIRCLES));
    play_type(ana, "choose profession mage");
    shows(ana, "prepare fire dart", "You ");
    ck_assert_str_eq(object_text(ana->character, F_PREPARED), "fire-dart");
    play_wait(play, 5 * SECOND);
    play_type(ana, "choose profession cleric");
    Value circles = object_get(ana->character, F_CIRCLES);
    ck_assert_uint_eq(value_count(circles), common + 1);
    ck_assert_str_eq(value_as_text(value_at(circles, common)), "grace");
    ck_assert_str_eq(object_text(ana->character, F_PREPARED), "");
    play_free(play);
}

TEST(race_age_and_hand_tell_in_play)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana");
    shows(ana, "down", "It is too dark");
    play_type(ana, "choose race dwarf");
    shows(ana, "look", "The Pit");
    has(ana, F_VITALITY_MAX, 115);
    play_type(ana, "choose age 150");
    has(ana, F_STAMINA_MAX, 150);
    has(ana, F_WILLPOWER_MAX, 130);
    answers(ana, "look me", "Ana is an old dwarf adventurer.");
    play_type(ana, "choose hand left");
    shows(ana, "figures", "  weapons      1\n  shields      -15\n");
    play_free(play);
}

TEST(birthdays_come_round)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana");
    set_number(ana, F_BIRTHDAY, 1);
    play_wait(play, 2 * MINUTE);
    reads(ana, "Another birthday has come round.");
    has(ana, F_AGE, 21);
    play_free(play);
}

TEST(a_world_can_have_origins_of_its_own)
{
    Play *play = play_new(test_format(
        "%s, 'replaces': 'races moons', 'races': {'ent': {'name': 'Ent', 'lifespan': 8000,"
        " 'bonuses': {'vitality': {'amount': 400, 'per_level': 90}}}},"
        "'moons': {'wheel': {'name': 'The Wheel', 'period': '20m', 'bonuses': {'power': 7}}}",
        town));
    Seat *ana = play_join(play, "Ana");
    shows(ana, "score", "Level 1 ent adventurer, standing\nVitality 500/500");
    shows(ana, "begin", "What is your calling?");
    set_number(ana, F_LEVEL, 2);
    has(ana, F_VITALITY_MAX, 600);
    answers(ana, "time", "It is past 6:00, and day.\nThe Wheel, your moon, is new.");
    hides(ana, "figures", "  power");
    play_wait(play, 12 * MINUTE);
    shows(ana, "moons", "is full.");
    shows(ana, "figures", "power        7");
    play_wait(play, 5 * MINUTE);
    hides(ana, "figures", "  power");
    play_free(play);
}

TEST(names_and_descriptions_are_plain_text)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "surname", "You have no surname.");
    refuses(ana, "surname van Dam", "A surname is one word, of 2 to 20 letters.");
    answers(ana, "surname o'Dell", "You are Ana O'Dell.");
    answers(ana, "title , the <red>$actor %n", "You are Ana O'Dell, the <red>$actor %n.");
    refuses(ana, test_format("title %041d", 0), "A title has at most 40 bytes.");
    answers(ana, "describe She is <bold>tall.", "Your description: She is <bold>tall.");
    answers(bo, "look ana",
            "Ana O'Dell, the <red>$actor %n is a young human adventurer.\nShe is <bold>tall.");
    answers(ana, "title none", "You have no title.");
    shows(bo, "look", "Ana O'Dell is here.");
    play_free(play);
}

TEST(fame_buys_honours)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana");
    refuses(ana, "honours goodfellow", "That honour takes 20 fame, and you have 0.");
    grant_fame(ana, 500);
    refuses(ana, "honours sir", "You must be level 10 for that honour.");
    refuses(ana, "honours king", "There is no such honour. \"honours\" lists them.");
    answers(ana, "honours good", "You are Goodfellow Ana.");
    shows(ana, "figures", "haggling     3");
    answers(ana, "honours none", "You are Ana.");
    shows(ana, "figures", "haggling     2");
    answers(ana, "honours goodfellow", "You are Goodfellow Ana.");
    shows(ana, "honours", "You have 480 fame, of 500 that you have earned.");
    play_free(play);
}

TEST(a_true_name_finds_its_bearer)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(bo, "north");
    answers(ana, "invoke bo", "You see Bo at The Yard, in The Test, with vitality 100/100.");
    reads(bo, "Somewhere, your true name is spoken.");
    has(ana, F_WILLPOWER, 75);
    answers(bo, "truename sparrow", "Your true name: Sparrow");
    play_wait(play, 3 * SECOND);
    answers(ana, "invoke bo", "You speak the name, and nothing answers.");
    reads(bo, "");
    play_wait(play, 3 * SECOND);
    shows(ana, "invoke bo SPARROW", "You see Bo at The Yard");
    play_wait(play, 3 * SECOND);
    set_number(ana, F_WILLPOWER, 24);
    refuses(ana, "invoke bo sparrow", "That takes 25 willpower.");
    play_free(play);
}

TEST(a_prayer_blesses_and_lifts_curses)
{
    Play *play = play_new(town);
    Seat *ana = play_join(play, "Ana");
    grant_item(ana, "torc", 1);
    refuses(ana, "drop torc", "You cannot let go of a torc: it is cursed.");
    play_type(ana, "wear torc");
    refuses(ana, "remove torc", "You cannot remove a torc: it is cursed.");
    refuses(ana, "pray", "You have no god to pray to. Try \"choose deity\".");
    play_type(ana, "choose deity ysolt");
    shows(ana, "pray", "You pray to Ysolt.\nThe curse lifts from a torc.");
    has(ana, F_WILLPOWER, 60);
    play_wait(play, MINUTE);
    refuses(ana, "pray", "Ysolt will not hear you again for 14 minutes.");
    answers(ana, "remove torc", "You stop using a torc.");
    shows(ana, "down", "The Pit");
    play_free(play);
}
