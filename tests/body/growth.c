/* Vitals, experience and training. */
#include "means.h"

#include "loam/world/ledger.h"

static const char school[] =
    "'rooms': {'hall': {'num': 1, 'name': 'The Hall', 'exits': {'up': 'bed',"
    "  'east': {'to': 'bed', 'door': 'locked', 'key': 'key'},"
    "  'west': {'to': 'hall', 'door': 'locked', 'key': 'key', 'pickproof': true}}},"
    " 'bed': {'num': 2, 'name': 'The Bed', 'recovery': 200, 'exits': {'down': 'hall'}}},"
    "'items': {'key': {'name': 'a key'},"
    " 'box': {'name': 'a box', 'capacity': 5, 'lid': 'locked', 'lid_key': 'key'}},"
    "'mobs': {'coach': {'name': 'the coach',"
    "  'trains': 'toughness lockpicking spellcraft dodging haggling'}},"
    "'spawns': [{'mob': 'coach', 'in': 'hall'}]";

#define PULSE (5 * SECOND)

TEST(vitals_come_back_by_position_and_place)
{
    static const struct {
        const char *line;
        int64_t regained;
    } cases[] = {{"sit", 10}, {"rest", 15}, {"sleep", 20}, {"wake", 5}, {"up", 10}};
    Play *play = play_new(school);
    Seat *ana = play_join(play, "Ana");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        play_type(ana, cases[i].line);
        for (size_t v = 0; v < COUNT_OF(vitals); v++)
            set_number(ana, vitals[v].field, 1);
        play_wait(play, PULSE);
        for (size_t v = 0; v < COUNT_OF(vitals); v++)
            has(ana, vitals[v].field,
                1 + cases[i].regained * (vitals[v].field == F_STAMINA ? 2 : 1));
    }
    play_free(play);
}

TEST(a_sleeper_notices_nothing_until_woken)
{
    Play *play = play_new(school);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    refuses(ana, "wake", "You are already awake.");
    answers(ana, "sleep", "You lie down and go to sleep.");
    reads(bo, "Ana lies down and goes to sleep.");
    refuses(ana, "look", "You cannot do that while you are asleep.");
    refuses(ana, "wake bo", "You must wake yourself first.");
    shows(ana, "score", "sleeping");
    shows(bo, "look", "Ana is asleep here.");
    play_type(bo, "sit");
    reads(ana, "");
    answers(bo, "wake ana", "You shake Ana awake.");
    reads(ana, "Bo shakes you awake.");
    refuses(bo, "wake ana", "Ana is already awake.");
    play_type(ana, "sleep");
    answers(ana, "stand", "You wake.\nYou stand up.");
    play_free(play);
}

TEST(experience_is_absorbed_on_the_pulse)
{
    Play *play = play_new(school);
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    grant_experience(ana, 520);
    shows(ana, "score", "Experience 0/500, yet to absorb 520");
    play_wait(play, PULSE);
    has(ana, F_EXPERIENCE, 12);
    play_type(ana, "sleep");
    play_wait(play, PULSE);
    has(ana, F_EXPERIENCE, 62);
    play_wait(play, MINUTE);
    reads(ana, "You rise to level 2! You gain 5 skill points, 3 arcana and 20 fame.");
    reads(bo, "Ana has gained a level.");
    shows(ana, "score",
          "Vitality 110/110, Essence 105/105, Stamina 208/208, Willpower 103/103\n"
          "Experience 520/2900\nSkill points 10, Lessons 3/3, Arcana 8, Fame 20");
    play_free(play);
}

TEST(experience_and_levels_have_a_ceiling)
{
    Play *play = play_new(school);
    Seat *ana = play_join(play, "Ana");
    set_number(ana, F_LEVEL, HIGHEST_LEVEL - 1);
    grant_experience(ana, INT64_MAX);
    grant_experience(ana, INT64_MAX);
    grant_fame(ana, INT64_MAX);
    has(ana, F_EXPERIENCE_POOL, MOST_MONEY);
    play_wait(play, 20 * MINUTE);
    has(ana, F_LEVEL, HIGHEST_LEVEL);
    has(ana, F_FAME, MOST_POINTS);
    play_free(play);
}

TEST(training_takes_points_and_lessons)
{
    Play *play = play_new(school);
    Seat *ana = play_join(play, "Ana");
    hides(ana, "train", "swimming");
    shows(ana, "skills", "  swimming     rank 0/5, next for 1 (swimming +1)\n");
    answers(ana, "skills tough", "toughness: Staying upright. (vitality +10)");
    refuses(ana, "train swimming", "Nobody here can train you in swimming.");
    refuses(ana, "train juggling", "There is no such skill. \"skills\" lists them.");
    answers(ana, "train tough", "You train with the coach.\nYou now have rank 1 in toughness.");
    has(ana, F_VITALITY_MAX, 110);
    refuses(ana, "train tough", "You must be level 2 for that rank.");
    type_each(ana, "train spellcraft;train dodging");
    refuses(ana, "train haggling", "You can take in no more lessons for now.");
    play_wait(play, 10 * MINUTE + PULSE);
    reads(ana, "You are ready for another lesson.");
    play_type(ana, "practice haggling");
    refuses(ana, "train lockpicking", "That rank takes 1 skill point, and you have 0.");
    play_wait(play, HOUR);
    has(ana, F_LESSONS, 3);
    play_type(ana, "up");
    refuses(ana, "train", "Nobody here can train you.");
    play_free(play);
}

static int tries_to_pick(Seat *seat, const char *line)
{
    int tries = 1;
    for (; tries < 50 && strstr(play_ask(seat, line), "but it holds"); tries++) {
        has(seat, F_WILLPOWER, 90);
        play_wait(seat->play, 2 * PULSE);
    }
    return tries;
}

TEST(locks_yield_to_skill_in_the_end)
{
    Play *play = play_new(school);
    Seat *ana = play_join(play, "Ana");
    grant_item(ana, "box", 1);
    refuses(ana, "pick east", "You have no skill at lockpicking.");
    play_type(ana, "train lockpicking");
    refuses(ana, "pick west", "That lock is beyond any pick.");
    int tries = tries_to_pick(ana, "pick east");
    reads(ana, "You pick the lock of the door.");
    play_wait(play, 2 * PULSE);
    answers(ana, "open east", "You open the door.");
    tries += tries_to_pick(ana, "pick box");
    reads(ana, "You pick the lock of a box.");
    ck_assert_int_gt(tries, 2);
    play_free(play);
}
