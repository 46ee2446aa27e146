/* What builders write of fights, and what `loam check` says of it. */
#include "server.h"
#include "test.h"

#include "loam/base/dice.h"

TEST(dice_are_read_whole_or_not_at_all)
{
    static const struct {
        const char *text;
        Dice dice;
    } good[] = {{"2d6+1", {2, 6, 1}}, {"D20", {1, 20, 0}},    {"1d4-1", {1, 4, -1}},
                {"25", {0, 0, 25}},   {"0d0+20", {0, 0, 20}}, {"1000d100000", {1000, 100000, 0}}};
    static const char *const bad[] = {
        "",       "d",      "2d",     "2d6+",      "-1",
        "2d6+1x", "1001d2", "2d6+-1", "100000001", "1d99999999999999999999"};
    Dice dice;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        ck_assert(dice_parse(good[i].text, &dice));
        ck_assert_mem_eq(&dice, &good[i].dice, sizeof dice);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!dice_parse(bad[i], &dice) && dice_double_mean(dice) == 0, "%s", bad[i]);
}

TEST(check_names_bad_dice_and_unknown_ids)
{
    test_write_json("world/a.json",
                    "{'format': 1, 'id': 'a', 'name': 'A', 'rooms': {'r': {'num': 1, 'name': 'R'}},"
                    "'items': {'wand': {'name': 'a wand', 'spells': ['firebal']}},"
                    "'mobs': {'rat': {'name': 'a rat', 'hit_dice': '2x6', 'habits': 'theif',"
                    "  'immune': ['stun', 'poison']}},"
                    "'spells': {'ouch': {'name': 'Ouch', 'damage': '1d4'}}}");
    const char *said = loam_run("check", test_path("world")).errors;
    assert_has(said, "mobs.rat.hit_dice: must be dice such as 2d6+1");
    assert_has(said, "\"firebal\" is no known spell, and does nothing. Did you mean \"fireball\"?");
    assert_has(said, "Did you mean \"thief\"?");
    assert_has(said, "spells.ouch.damage: a spell that harms has the \"aim\" foe or foes");
    assert_lacks(said, "immune");
}

TEST(check_names_a_brain_that_does_not_exist)
{
    test_write_json("world/a.json",
                    "{'format': 1, 'id': 'a', 'name': 'A', 'rooms': {'r': {'num': 1, 'name': 'R'}},"
                    "'mobs': {'rat': {'name': 'a rat', 'brain': 'clever'}}}");
    assert_has(loam_run("check", test_path("world")).errors,
               "mob a:rat: brain: there is no q:brain named \"clever\"");
}

TEST(die_holding_the_only_sword_and_kill_the_server)
{
    test_write_json("world/a.json",
                    "{'format': 1, 'id': 'a', 'name': 'A', 'start': 'yard', 'rooms': {"
                    "'yard': {'num': 1, 'name': 'Yard', 'exits': {'down': 'den'}},"
                    "'den': {'num': 2, 'name': 'Den', 'exits': {'up': 'yard'}}},"
                    "'items': {'sword': {'name': 'the only sword', 'damage': '1d4'}},"
                    "'mobs': {'bear': {'name': 'a bear', 'hit_dice': '9999', 'damage': '9999',"
                    "  'accuracy': 99, 'swing': '500ms'}},"
                    "'spawns': [{'item': 'sword', 'in': 'yard'}, {'mob': 'bear', 'in': 'den'}]}");
    Loam *loam = loam_start(.world = test_path("world"));
    Client *ana = loam_create(loam, "Ana", NULL);
    client_send_literal(ana, "get sword\nwield sword\ndown\nkill bear\n");
    client_wait_text(ana, "A bear has slain you!");
    loam_kill(loam);

    loam = loam_start(.world = test_path("world"));
    ana = loam_connect(loam, "Ana", NULL);
    assert_lacks(client_command(ana, "look"), "sword");
    assert_lacks(client_command(ana, "inventory"), "sword");
    assert_lacks(client_command(ana, "down"), "sword");
    assert_has(client_command(ana, "loot"), "You get the only sword from the corpse of Ana.");
    loam_stop(loam);
    assert_has(program_run("sqlite3", test_path("data/loam.db"),
                           "SELECT 'swords: ' || count(*) FROM objects WHERE template = 'a:sword'")
                   .out,
               "swords: 1\n");
}
