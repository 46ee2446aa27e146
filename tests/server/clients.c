/* The clients that people use, on the stock world. */
#include "fixture.h"
#include "terminal.h"

TEST_BOTH_LOOPS(tintin_and_telnet_play_and_find_their_things_after_a_kill)
{
    terminals_take_tour(program, (Tour){"areas", "The Ferry Jetty", NULL, "satchel",
                                        "a canvas satchel", WORDS("north"), "The Village Green"});
}
