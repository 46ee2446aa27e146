#include "town.h"

#define NO_PARTY "party {'id':'','members':[]}"

static const char *party_id(const Object *player)
{
    return test_format("%s", object_text(player, F_PARTY));
}

static const char *names_with(const Town *town, Object *player)
{
    Objects members = {0};
    party_members(town->world, player, &members);
    const char *names = "";
    array_each (member, &members)
        names = test_format("%s%s ", names, object_text(*member, F_NAME));
    array_free(&members);
    return names;
}

static void bring_in(Town *town, Object *host, Object *guest)
{
    MUST(party_invite, host, guest);
    MUST(party_accept, guest, host);
}

TEST(a_party_forms_grows_and_dissolves)
{
    for (Ground ground = ON_TILES; ground <= IN_ROOMS; ground++) {
        Town *town = town_new(ground);
        ck_assert_str_eq(RUN(party_invite, town->bo, town->ana),
                         "Ana party-invite {'from':'hero:bo'}\n");
        ck_assert_str_eq(names_with(town, town->bo), "Bo ");
        MUST(party_accept, town->ana, town->bo);
        const char *id = party_id(town->ana);
        ck_assert_str_ne(id, "");
        ck_assert_str_eq(town_heard(town, "Bo"),
                         test_format("party {'id':'%s','members':['hero:bo','hero:ana']}", id));
        bring_in(town, town->ana, town->cy);
        ck_assert_str_eq(town_hearers(town), "Bo Ana Cy ");

        MUST(party_leave, town->bo);
        ck_assert_str_eq(town_heard(town, "Bo"), NO_PARTY);
        ck_assert_str_eq(party_id(town->bo), "");
        ck_assert_str_eq(party_id(town->cy), id);
        ck_assert_str_eq(names_with(town, town->cy), "Ana Cy ");

        /* Its founder's next party is another, even within the tick. */
        bring_in(town, town->bo, town->di);
        ck_assert_str_ne(party_id(town->bo), id);

        ck_assert_str_eq(RUN(party_leave, town->cy), "Ana " NO_PARTY "\nCy " NO_PARTY "\n");
        ck_assert_str_eq(party_id(town->ana), "");
        ck_assert_str_eq(RUN(party_leave, town->ana), "refused: You are not in a party.");
        town_free(town);
    }
}

TEST(a_party_has_the_same_id_after_a_rollback)
{
    Town *town = town_new(ON_TILES);
    MUST(party_invite, town->ana, town->bo);
    ck_assert(party_accept(town->world, town->bo, town->ana, &town->why));
    const char *id = party_id(town->ana);
    town_settle(town, buf_fail(&town->why, "Something later failed."));
    ck_assert_str_eq(party_id(town->ana), "");
    MUST(party_accept, town->bo, town->ana);
    ck_assert_str_eq(party_id(town->ana), id);
    town_free(town);
}

TEST(an_invitation_is_needed_and_used_up)
{
    Town *town = town_new(ON_TILES);
    assert_has(RUN(party_invite, town->ana, town->ana), "yourself");
    assert_has(RUN(party_invite, town->ana, NULL), "no such player");
    MUST(party_invite, town->ana, town->bo);
    assert_has(RUN(party_accept, town->ana, town->bo), "not invited");
    assert_has(RUN(party_accept, town->cy, town->ana), "not invited");
    bring_in(town, town->ana, town->bo);
    MUST(party_leave, town->bo);
    assert_has(RUN(party_accept, town->bo, town->ana), "not invited");
    town->world->party_size = 0;
    assert_has(RUN(party_invite, town->ana, town->bo), "no parties");
    town_free(town);
}

TEST(a_party_has_a_size_and_a_player_one_party)
{
    Town *town = town_new(ON_TILES);
    MUST(party_invite, town->ana, town->di);
    MUST(party_invite, town->ed, town->bo);
    bring_in(town, town->ana, town->bo);
    bring_in(town, town->ana, town->cy);
    assert_has(RUN(party_accept, town->di, town->ana), "The party is full.");
    assert_has(RUN(party_invite, town->cy, town->ed), "The party is full.");
    assert_has(RUN(party_accept, town->bo, town->ed), "You are in a party already.");
    assert_has(RUN(party_invite, town->ed, town->cy), "They are in a party already.");
    MUST(party_leave, town->cy);
    MUST(party_accept, town->di, town->ana);
    town_free(town);
}

TEST(leaving_the_game_ends_a_party_and_invitations_both_ways)
{
    Town *town = town_new(ON_TILES);
    MUST(party_invite, town->cy, town->ana);
    MUST(party_invite, town->ana, town->di);
    bring_in(town, town->ana, town->bo);
    world_dismiss(town->world, town->ana);
    ck_assert_str_eq(town_settle(town, true), "Bo " NO_PARTY "\n");
    assert_has(RUN(party_accept, town->ana, town->cy), "not invited");
    assert_has(RUN(party_accept, town->di, town->ana), "not invited");
    town_free(town);
}

TEST(the_oldest_of_too_many_invitations_lapses)
{
    Town *town = town_new(ON_TILES);
    Object *others[MOST_INVITATIONS + 1];
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        others[i] = town_join(town, test_format("Guest%c", (int)('a' + i)));
        MUST(party_invite, town->ana, others[i]);
        MUST(party_invite, others[i], town->bo);
    }
    assert_has(RUN(party_accept, others[0], town->ana), "not invited");
    assert_has(RUN(party_accept, town->bo, others[0]), "not invited");
    MUST(party_accept, town->bo, others[1]);
    MUST(party_leave, town->bo);
    MUST(party_accept, others[1], town->ana);
    town_free(town);
}
