/* Resets, as spawns and door states. */
#include "sample.h"

static const char *import_resets(const char *resets)
{
    sample_write(tba_village);
    sample_write_file("zon/1.zon", test_format("#1\nB~\nFord~\n100 199 20 2\n%sS\n$\n", resets));
    return sample_import_sound();
}

#define assert_spawns(out, wanted) ck_assert_str_eq(sample_value(out, "ford", "spawns"), wanted)

TEST(resets_become_spawns_with_contents)
{
    sample_write(tba_village);
    const char *out = sample_import_sound();
    ck_assert_str_eq(sample_value(out, "millers-ford", "spawns"),
                     "[{'mob':'100','in':'101','contents':[{'item':'102','slot':'wield','limit':5},"
                     "{'item':'100','limit':1}]},"
                     "{'item':'101','in':'101','contents':[{'item':'103','count':2,'limit':9}]}]");
    ck_assert_str_eq(sample_value(out, "the-fen", "spawns"),
                     "[{'mob':'millers-ford:101','in':'200','count':2}]");
}

TEST(a_reset_past_its_limit_makes_nothing_and_nor_do_those_that_depend_on_it)
{
    const char *out = import_resets("M 0 100 1 100\nM 0 100 1 101\nG 1 102 9\nG 0 100 9\n");
    assert_spawns(out, "[{'mob':'100','in':'100','contents':[{'item':'100','limit':9}]}]");
    assert_has(sample_report(out), "limit is already reached\n    zon/1.zon:6: M 0 100 1 101\n");
    assert_has(sample_report(out), "does nothing at boot\n    zon/1.zon:7: G 1 102 9");
}

TEST(a_limit_leaves_room_for_the_first_boot_and_then_binds)
{
    Game *game = sample_boot(import_resets("O 0 102 1 100\nO 0 102 2 101\n"));
    Template *flail = kind_template(game->items, "ford:102");
    ck_assert_uint_eq(flail->instance_count, 2);
    Object *heron = kind_template(game->mobs, "ford:101")->first_instance;
    store_begin(game->store);
    Object *taken = world_transfer(game->world, flail->first_instance, 1, heron);
    world_reset_area(game->world, flail->area, false);
    ck_assert_uint_eq(flail->instance_count, 2);
    world_remove(game->world, taken);
    ck_assert_uint_eq(flail->instance_count, 1);
    world_reset_area(game->world, flail->area, false);
    ck_assert_uint_eq(flail->instance_count, 2);
    store_commit(game->store);
    sample_close(game);
}

TEST(an_item_goes_into_the_newest_container_of_its_kind)
{
    assert_spawns(import_resets("O 0 101 9 100\nO 0 101 9 101\nP 1 103 9 101\nP 1 100 9 103\n"),
                  "[{'item':'101','in':'100'},{'item':'101','in':'101','contents':[{'item':'103',"
                  "'limit':9,'contents':[{'item':'100','limit':9}]}]}]");
}

TEST(a_removal_undoes_an_earlier_load)
{
    assert_spawns(import_resets("O 0 101 9 100\nP 1 100 1 101\nR 0 100 101\nO 1 100 1 100\n"),
                  "[{'item':'100','in':'100','limit':1}]");
}

TEST(a_pair_of_rings_is_worn_and_a_third_is_carried)
{
    const char *out = import_resets("M 0 100 1 100\nE 1 100 9 1\nE 1 100 9 2\nE 1 100 9 2\n");
    assert_spawns(out, "[{'mob':'100','in':'100','contents':[{'item':'100','slot':'finger',"
                       "'limit':9},{'item':'100','slot':'finger','limit':9},"
                       "{'item':'100','limit':9}]}]");
}

TEST(resets_that_name_nothing_are_reported_and_the_rest_run)
{
    const char *out =
        import_resets("G 0 100 9\nM 0 999 1 100\nO 0 100 9 999\nP 0 100 9 101\n"
                      "D 0 100 3 1\nZ 0 1 2 3\nM 0 100\nD 0 100 6 1\nO 0 101 1 100\n");
    assert_spawns(out, "[{'item':'101','in':'100'}]");
    ck_assert_str_eq(sample_value(out, "ford", "rooms.100.exits.northwest.door"), "closed");
    for (int line = 5; line <= 12; line++)
        assert_has(sample_report(out), test_format("    zon/1.zon:%d: ", line));
}

TEST(resets_beyond_what_a_spawn_holds_still_load)
{
    Buf resets = {0};
    buf_add(&resets, "O 0 103 99999 100\n");
    for (int i = 0; i < 9; i++)
        buf_add(&resets, "P 0 103 99999 103\n");
    for (int i = 0; i < 10001; i++)
        buf_add(&resets, "O 0 101 99999 101\n");
    const char *out = import_resets(resets.data);
    buf_free(&resets);
    assert_has(sample_value(out, "ford", "spawns"),
               "{'item':'101','in':'101','count':10000},{'item':'101','in':'101'}]");
    assert_has(sample_report(out), "one spawn can hold\n    zon/1.zon:14: item 103\n");
}
