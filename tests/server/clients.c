/* The clients that people use, on the stock world. */
#include "fixture.h"
#include "terminal.h"

TEST_BOTH_LOOPS(tintin_and_telnet_play_and_find_their_things_after_a_kill)
{
    terminals_take_tour(program, (Tour){"areas", "The Ferry Jetty", NULL, "satchel",
                                        "a canvas satchel", WORDS("north"), "The Village Green"});
}

TEST(the_script_for_tintin_shows_vitals_and_maps_and_runs_no_name)
{
    test_write_json("hut/hut.json",
                    "{'format': 1, 'id': 'hut', 'name': 'Hut', 'start': 'a', 'rooms': {"
                    " 'a': {'num': 2000000000, 'name': 'The Porch', 'exits': {'north': 'b'}},"
                    " 'b': {'num': 7, 'name': 'Den};#math n 1;@f{} @f$loam_rooms;{',"
                    "  'exits': {'south': 'a', 'east': 'c', 'x;#math n 2': 'a'}},"
                    " 'c': {'num': 8, 'name': 'The Shed', 'exits': {'west': 'b'}}}}");
    Loam *loam = loam_start(.world = test_path("hut"), .args = WORDS("--web-port", "0"));
    Ran script = program_run("curl", "-q", "-fs", "--noproxy", "*",
                             test_format("http://127.0.0.1:%d/loam.tin", loam->web_port));
    const char *shown = terminals_play_with_script(
        loam, test_write("loam.tin", script.out),
        WORDS(("#var n 0;#function f {#math n 3};create Ana " TEST_PASSWORD),
              "Vitality 100/100  Essence 100/100  Stamina 200/200  Willpower 100/100", "north",
              "[Exits: east", "east", "[Exits: west]", "#map list",
              "x:   -1  y:   -1  z:    0  name: The Porch", "#showme {n is $n.}", "n is 0."));
    assert_lacks(shown, "#MAP");
    assert_lacks(shown, "#ERROR");
    loam_stop(loam);
}
