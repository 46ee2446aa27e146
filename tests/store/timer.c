#include "fixture.h"

#include "loam/base/random.h"

enum { OWNERS = 60 };

typedef struct {
    Store *store;
    int64_t due[OWNERS + 1]; /* By id: the model. 0 is not running. */
    int64_t last_due;
    ObjectId last_id;
    int rings;
} Bells;

static void ring(void *context, Object *object)
{
    Bells *bells = context;
    int64_t due = bells->due[object->id];
    ck_assert(due > 0 && due <= store_tick(bells->store) && !object_int(object, F_RING_AT));
    ck_assert(due > bells->last_due || (due == bells->last_due && object->id > bells->last_id));
    bells->last_due = due;
    bells->last_id = object->id;
    bells->due[object->id] = 0;
    bells->rings++;
}

static void disturb(Bells *bells, Random *random, bool commits)
{
    Store *store = bells->store;
    Object *object = store_object(store, (ObjectId)random_between(random, 1, OWNERS));
    /* Far timers leave enough stale entries behind for the heap to be swept. */
    int64_t ticks = random_between(random, 0, random_next(random) % 2 ? 4 : 5000);
    if (ticks)
        store_start_timer(store, object, F_RING_AT, ticks * TICK_MILLIS);
    else
        store_set(store, object, F_RING_AT, NULL_VALUE);
    if (commits)
        bells->due[object->id] = ticks ? store_tick(store) + ticks : 0;
}

TEST(timers_fire_once_and_in_order_however_they_are_restarted)
{
    Fixture f = fixture_open(1);
    Bells bells = {.store = f.store};
    Random random = {.state = 11};
    store_on_timer(f.store, F_RING_AT, ring, &bells);
    for (int i = 0; i < OWNERS; i++)
        store_create(f.store, f.box, NULL);
    store_commit(f.store);
    for (int step = 0; step < 3000; step++) {
        bool commits = random_next(&random) % 4;
        store_begin(f.store);
        for (int i = 0; i < 8; i++)
            disturb(&bells, &random, commits);
        commits ? (void)store_commit(f.store) : store_rollback(f.store);
        for (int64_t ticks = random_between(&random, 0, 2); ticks > 0; ticks--)
            store_advance(f.store);
        while (store_run_timer(f.store))
            continue;
        int overdue = 0;
        for (int id = 1; id <= OWNERS; id++)
            overdue += bells.due[id] && bells.due[id] <= store_tick(f.store);
        ck_assert_int_eq(overdue, 0);
    }
    ck_assert_int_gt(bells.rings, 3000);
    store_free(f.store);
}

static void grow(void *store, Object *object)
{
    store_set_int(store, object, F_SIZE, object_int(object, F_SIZE) + 1);
    store_start_timer(store, object, F_RING_AT, TICK_MILLIS + 1);
}

static int run_ticks(Store *store, int ticks)
{
    int fired = 0;
    for (; ticks > 0; ticks--)
        for (store_advance(store); store_run_timer(store);)
            fired++;
    return fired;
}

TEST(a_timer_waits_at_least_a_tick_and_may_start_itself_again)
{
    Fixture f = fixture_open(1);
    store_on_timer(f.store, F_RING_AT, grow, f.store);
    Object *box = store_create(f.store, f.box, NULL);
    store_start_timer(f.store, box, F_RING_AT, 0);
    store_commit(f.store);
    ck_assert(!store_run_timer(f.store));
    ck_assert_int_eq(run_ticks(f.store, 6), 3);
    ck_assert_int_eq(object_int(box, F_SIZE), 6);
    store_free(f.store);
}

TEST(a_timer_goes_with_its_object_and_comes_back_with_it)
{
    Fixture f = fixture_open(1);
    store_on_timer(f.store, F_RING_AT, grow, f.store);
    Object *box = store_create(f.store, f.box, NULL), *ana = store_create(f.store, f.person, NULL);
    ObjectId id = ana->id;
    store_start_timer(f.store, store_create(f.store, f.coin, box), F_RING_AT, 0);
    store_start_timer(f.store, ana, F_RING_AT, 0);
    fixture_next(f.store);
    store_destroy(f.store, box);
    store_unload(f.store, ana);
    store_commit(f.store);
    ck_assert_int_eq(run_ticks(f.store, 5), 0);
    store_begin(f.store);
    store_load(f.store, id, f.person, NULL, 0, &(Slot){F_RING_AT, value_int(1)}, 1);
    store_commit(f.store);
    ck_assert_int_eq(run_ticks(f.store, 1), 1);
    store_free(f.store);
}
