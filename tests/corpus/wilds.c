/* The sample wilderness, as it is. */
#include "play.h"

static Play *open_wilds(void)
{
    ck_assert_msg(getenv("LOAM_CORPUS"), "run this with `make test-corpus`");
    return play_open(test_format("%s/wilds", getenv("LOAM_CORPUS")));
}

TEST(the_wilds_lead_over_the_downs_into_the_barrow_and_along_the_road)
{
    Play *play = open_wilds();
    Seat *ana = play_join(play, "Ana");
    assert_has(play_reply(ana), "The Long Downs\n");
    ck_assert_int_eq(object_int(ana->character->holder, F_NUM), 1000000 + 1024 * 2048 + 1024);
    shows(ana, "north", "the Leaning Cairn");
    shows(ana, "north", "A heap of grey stones");
    shows(ana, "down", "Inside the Barrow\n");
    shows(ana, "up", "[Exits: north east south west down northeast");
    play_type(ana, "2e");
    shows(ana, "east", "The Salt Road\n");
    assert_has(play_reply(ana), "north and south");
    assert_has(play_reply(ana), ",┌─────");
    play_free(play);
}

TEST(the_copse_is_a_horseshoe)
{
    Play *play = open_wilds();
    Seat *ana = play_join_as(play, "Ana", (Player){.role = ROLE_BUILDER});
    play_type(ana, "goto -14,18");
    assert_has(play_reply(ana), "♣♣♣,,@,,♣♣♣\n");
    shows(ana, "survey", "Terrain: field");
    play_type(ana, "goto -20,22");
    shows(ana, "survey", "Terrain: forest");
    assert_has(play_reply(ana), "region copse: sector, priority 1");
    play_free(play);
}
