/* The ways a server stops. */
#include "server.h"
#include "test.h"

TEST(a_character_outlasts_a_stop_and_a_kill)
{
    Loam *loam = loam_start(.program = LOAM_ASAN);
    loam_create(loam, "Ana", NULL);
    ck_assert_int_eq(loam_stat(loam, "players"), 1);
    loam_stop(loam);
    loam = loam_start(.program = LOAM_POLL);
    loam_connect(loam, "Ana", NULL);
    loam_kill(loam);
}
