/* The cell index and the sort, against their plain definitions. */
#include "fixture.h"

#include "loam/base/random.h"

enum { THINGS = 600, SPAN = 24 };

static void assert_finds_the_near(Store *store, Object *holder, int32_t x, int32_t y, int64_t reach)
{
    Objects found = {0};
    store_find_near(store, holder, x, y, reach, NEAR_ALL, &found);
    objects_sort(&found);
    size_t count = 0;
    bool is_taken = false;
    contents_each (thing, holder) {
        int32_t its_x, its_y;
        if (!value_as_tile(object_get(thing, F_AT), &its_x, &its_y) ||
            max_int(abs(its_x - x), abs(its_y - y)) > reach)
            continue;
        is_taken |= its_x == x && its_y == y;
        if (count == found.count || found.items[count++] != thing)
            ck_abort_msg("a thing at %d,%d is missing or out of order", its_x, its_y);
    }
    ck_assert_uint_eq(found.count, count);
    ck_assert_int_eq(store_on_tile(store, holder, x, y, false) != NULL, is_taken);
    array_free(&found);
}

TEST(what_is_near_is_found_oldest_first_after_steps_jumps_and_rollbacks)
{
    Random random = {.state = 1};
    Fixture fixture = fixture_open(1);
    Store *store = fixture.store;
    Object *holders[] = {store_create(store, fixture.box, NULL),
                         store_create(store, fixture.box, NULL)};
    Object *things[THINGS];
    for (size_t i = 0; i < THINGS; i++)
        things[i] = store_create(store, fixture.box, holders[i % 3 == 0]);
    store_commit(store);

    for (int round = 0; round < 200; round++) {
        store_begin(store);
        for (int i = 0; i < 50; i++) {
            Object *thing = things[random_next(&random) % THINGS];
            int64_t stride = thing->on_tile && i % 2 ? 1 : SPAN;
            int32_t x = (stride == 1 ? thing->x : 0), y = (stride == 1 ? thing->y : 0);
            Value at = store_new_tile(store, x + (int32_t)random_between(&random, -stride, stride),
                                      y + (int32_t)random_between(&random, -stride, stride));
            store_set(store, thing, F_AT, i % 10 ? at : NULL_VALUE);
            value_release(at);
        }
        if (round % 3)
            store_commit(store);
        else
            store_rollback(store);
        for (int64_t reach = 0; reach < 200; reach = 3 * reach + 1)
            assert_finds_the_near(store, holders[round % 2],
                                  (int32_t)random_between(&random, -SPAN, SPAN),
                                  (int32_t)random_between(&random, -SPAN, SPAN), reach);
    }
    store_free(store);
}
