/* How a new character with bare hands fares against tbaMUD's mobs, as they are imported. */
#include "play.h"
#include "server.h"

#include "loam/game/combat.h"

enum { BOUTS = 5 };

/* Each bout is between a fresh character and a fresh mob, in a room of their own. */
static int wins_against(Play *play, Template *kind, const char *room_key)
{
    World *world = play->game->world;
    int wins = 0;
    for (int bout = 0; bout < BOUTS; bout++) {
        Seat *seat = play_join(play, "Ana");
        Object *her = seat->character;
        store_begin(world->store);
        Object *room = world_room_named(world, room_key, NULL);
        world_put(world, her, room);
        Object *mob = world_make(world, kind, 1, room);
        ObjectId id = mob->id;
        ck_assert(combat_attack(play->game, her, mob));
        store_commit(world->store);
        while (is_fighting(her))
            play_wait(play, SECOND);
        mob = store_object(world->store, id);
        wins += her->holder == room;
        store_begin(world->store);
        if (mob)
            world_remove(world, mob);
        game_leave(play->game, her);
        store_commit(world->store);
    }
    return wins;
}

TEST(a_new_character_beats_the_newbie_zone_and_not_a_city_guard)
{
    static const char room[] = "newbie-zone:18600";
    ck_assert_msg(getenv("LOAM_CORPUS"), "run this with `make test-corpus`");
    const char *source = test_format("%s/open/tbamud/world", getenv("LOAM_CORPUS"));
    ck_assert_int_eq(loam_run("import", source, "--out", test_path("world")).status, 0);
    Play *play = play_open(test_path("world"));
    int fought = 0;
    array_each (member, &kind_template(play->game->world->areas, "newbie-zone")->members) {
        /* Its two masters, of levels 6 and 7, are meant to need a weapon and a level or two. */
        if ((*member)->kind != play->game->mobs || template_int(*member, F_LEVEL) > 5)
            continue;
        ck_assert_int_ge(wins_against(play, *member, room), BOUTS - 1);
        fought++;
    }
    ck_assert_int_gt(fought, 10);
    Template *guard = kind_template(play->game->mobs, "northern-midgaard:3060");
    ck_assert_int_eq(wins_against(play, guard, room), 0);
    play_free(play);
}
