/* Real worlds, through the real program. */
#include "terminal.h"
#include "test.h"

static const char *corpus(const char *world)
{
    ck_assert_msg(getenv("LOAM_CORPUS"), "run this with `make test-corpus`");
    return test_format("%s/%s", getenv("LOAM_CORPUS"), world);
}

static void assert_counts(const char *world, const char *counts)
{
    Ran ran = loam_run("check", world, "--json");
    ck_assert_int_eq(ran.status, 0);
    assert_has(ran.out, counts);
    assert_has(ran.out, "\"errors\": [], \"warnings\": []");
}

TEST(tbamud_is_imported_checked_and_played_with_tintin_and_telnet)
{
    const char *world = test_path("tbamud");
    ck_assert_int_eq(loam_run("import", corpus("open/tbamud/world"), "--out", world).status, 0);
    assert_counts(world, "\"areas\": 189, \"rooms\": 12700, \"exits\": 29219, \"mobs\": 3705, "
                         "\"items\": 4765,");
    terminals_take_tour(LOAM_ASAN,
                        (Tour){world, "The Temple Of Midgaard", WORDS("west"), "teleporter",
                               "the teleporter", WORDS("e", "s", "s"), "Market Square"});
}

TEST(harbor_is_played_as_it_is)
{
    assert_counts(corpus("harbor"), "\"areas\": 1, \"rooms\": 3, \"exits\": 4, \"mobs\": 1, "
                                    "\"items\": 2, \"shops\": 0, \"spawns\": 3,");
    Loam *loam = loam_start(.world = corpus("harbor"));
    Client *ana = loam_create(loam, "Ana", NULL);
    assert_has(client_command(ana, "east"), "The door is ");
    client_command(ana, "north");
    assert_has(client_command(ana, "get key"), "You get an iron key.");
    client_command(ana, "south");
    assert_has(client_command(ana, "unlock door"), "You unlock");
    assert_has(client_command(ana, "open east"), "You open");
    loam_kill(loam);

    loam = loam_start(.world = corpus("harbor"));
    ana = loam_connect(loam, "Ana", NULL);
    assert_has(client_command(ana, "east"), "one-legged gull");
    assert_has(client_command(ana, "inventory"), "an iron key");
    loam_stop(loam);
}
