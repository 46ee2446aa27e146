#include "village.h"

TEST(followers_take_their_leaders_steps)
{
    Village v = village_new();
    answers(v.bo, "follow ana", "You now follow Ana.");
    reads(v.ana, "Bo now follows you.");
    play_type(v.cy, "follow bo");
    refuses(v.ana, "follow cy", "You would be walking in circles.");
    refuses(v.bo, "follow ana", "You are following Ana already.");
    shows(v.ana, "north", "Bo arrives from the south.\nCy arrives from the south.");
    assert_has(play_reply(v.bo), "You follow Ana.\nThe Hall");
    answers(v.bo, "lose cy", "Cy stops following you.");
    answers(v.bo, "follow", "You are following Ana.");
    answers(v.bo, "unfollow", "You stop following Ana.");
    refuses(v.bo, "follow me", "You are following nobody.");
    refuses(v.ana, "lose all", "Nobody of that name is following you.");
    hides(v.ana, "south", "arrives");
    play_free(v.play);
}

TEST(a_follower_who_cannot_come_stays_and_is_told_why)
{
    Village v = village_new();
    play_type(v.bo, "follow ana");
    play_type(v.bo, "sit");
    hides(v.ana, "north", "Bo");
    assert_has(play_reply(v.bo), "You cannot go anywhere until you stand up.");
    play_type(v.bo, "stand");
    hides(v.ana, "south", "Bo arrives");
    play_type(v.ana, "quit");
    assert_has(play_reply(v.bo), "You stop following Ana.");
    play_free(v.play);
}

TEST(a_party_is_made_by_invitation)
{
    Village v = village_new();
    refuses(v.ana, "party", "You are not in a party. \"party invite NAME\" starts one.");
    refuses(v.ana, "party create",
            "A party forms when someone accepts your \"party invite NAME\".");
    refuses(v.bo, "party accept", "Nobody has invited you.");
    refuses(v.bo, "party join ana", "They have not invited you.");
    answers(v.ana, "party invite bo", "You invite Bo to your party.");
    reads(v.bo, "Ana invites you to a party. Type \"party accept Ana\".");
    answers(v.bo, "party decline", "You decline Ana's invitation.");
    reads(v.ana, "Bo declines your invitation.");
    refuses(v.bo, "party accept ana", "They have not invited you.");
    play_type(v.ana, "group bo");
    answers(v.bo, "party accept", "You join Ana's party.");
    reads(v.ana, "Bo joins the party.");
    play_type(v.bo, "east");
    shows(v.ana, "party", "Your party:\n  Ana (leader), level 1, vitality ");
    assert_has(play_reply(v.ana), ", at The Barn");
    answers(v.bo, "gsay Over here.", "You tell the party, \"Over here.\"");
    reads(v.ana, "Bo tells the party, \"Over here.\"");
    reads(v.cy, "");
    play_type(v.bo, "party invite cy");
    play_type(v.cy, "party accept");
    refuses(v.bo, "party kick cy", "Only the party's leader can do that.");
    answers(v.ana, "party kick cy", "Cy has left the party.");
    reads(v.cy, "You have been dismissed from the party.");
    answers(v.ana, "party leave", "You leave the party.");
    reads(v.bo, "Ana has left the party, and that is the end of it.");
    play_free(v.play);
}

TEST(a_real_kill_pays_the_whole_party)
{
    Village v = village_new();
    play_type(v.ana, "party invite bo");
    play_type(v.bo, "party accept");
    Seat *dot = play_join_as(v.play, "Dot", (Player){.role = ROLE_ADMIN});
    play_type(dot, "load mob rat");
    play_type(v.ana, "kill rat");
    for (int i = 0; i < 200 && play_count(v.play, "test:rat"); i++)
        play_wait(v.play, SECOND);
    ck_assert_int_eq(deed_count(v.bo->character, "kills"), 1);
    ck_assert_int_gt(object_int(v.bo->character, F_EXPERIENCE_POOL) +
                         object_int(v.bo->character, F_EXPERIENCE),
                     0);
    ck_assert_int_eq(object_int(v.cy->character, F_EXPERIENCE_POOL), 0);
    play_free(v.play);
}

TEST(those_who_are_there_share_by_level_with_a_bonus)
{
    Village v = village_new();
    play_type(v.ana, "party invite bo");
    play_type(v.ana, "party invite cy");
    play_type(v.bo, "party accept");
    play_type(v.cy, "party accept");
    play_type(v.cy, "north");
    put(v.bo, F_LEVEL, value_int(3));
    Objects present = {0};
    party_find_present(v.play->game, v.ana->character, &present);
    ck_assert_uint_eq(present.count, 2);
    ck_assert_int_eq(party_share(&present, v.ana->character, 1000), 275);
    ck_assert_int_eq(party_share(&present, v.bo->character, 1000), 825);
    array_free(&present);
    slay(v.ana, "rat");
    ck_assert_int_eq(deed_count(v.bo->character, "ratcatching"), 1);
    ck_assert_int_eq(deed_count(v.cy->character, "ratcatching"), 0);
    play_free(v.play);
}

TEST(tiles_of_a_wilderness_serve_as_rooms)
{
    Play *play =
        play_new("'start': '0,0', 'wilderness': {'num': 1000, 'size': 64, 'seed': 7},"
                 "'regions': {'turf': {'name': 'Turf', 'type': 'sector', 'terrain': 'field',"
                 "  'shape': 'POLYGON((-9 -9, 9 -9, 9 9, -9 9, -9 -9))'}}");
    Seat *ana = play_join(play, "Ana"), *bo = play_join(play, "Bo");
    play_type(bo, "follow ana");
    shows(ana, "north", "Bo arrives from the south.");
    play_type(ana, "say hi");
    reads(bo, "Ana says, \"hi\"");
    answers(ana, "trade bo", "You open a trade with Bo.");
    shows(bo, "east", "Your trade with Ana is off.");
    play_type(ana, "say hi");
    reads(bo, "");
    play_free(play);
}
