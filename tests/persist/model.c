/* Random play against a model: a second store, which is given the same changes but is never saved,
 * unloaded or reopened. */
#include "saved.h"

#include "loam/base/random.h"

#include <inttypes.h>

enum { SEEDS = 8, STEPS = 1200, NAMES = 12 };

typedef struct {
    Game *game;
    Game model;
    Random random;
    int fetching, checkpointing;
    bool restores; /* Off while the game closes, when nothing should be committed. */
    int fetched;
} Run;

static int64_t draw(Run *run, int64_t below)
{
    return random_between(&run->random, 0, below - 1);
}

static bool is_record(const Object *object)
{
    return object->template->schema->on_demand;
}

static ObjectId id_limit(const Run *run)
{
    return store_state(run->model.store).next_id;
}

/* One that is in the game's store, or NULL. */
static Object *pick(Run *run)
{
    for (int tries = 0; tries < 20; tries++) {
        Object *object =
            store_object(run->game->store, (ObjectId)draw(run, (int64_t)id_limit(run)));
        if (object)
            return object;
    }
    return NULL;
}

static Object *twin(const Run *run, const Object *object)
{
    return object ? store_object(run->model.store, object->id) : NULL;
}

static void assert_same(const Run *run, const Game *game, const Object *object)
{
    Buf saved = {0}, modelled = {0};
    ck_assert_ptr_nonnull(twin(run, object));
    game_describe(game, object, &saved);
    game_describe(&run->model, twin(run, object), &modelled);
    ck_assert_str_eq(saved.data, modelled.data);
    buf_free(&saved);
    buf_free(&modelled);
}

static void set_both(Run *run, Object *object, const char *field, Value value)
{
    store_set(run->game->store, object, store_field(run->game->store, field), value);
    store_set(run->model.store, twin(run, object), store_field(run->model.store, field), value);
    value_release(value);
}

static Object *create_both(Run *run, const char *key, Object *holder)
{
    game_create(&run->model, key, twin(run, holder));
    return game_create(run->game, key, holder);
}

/* Names are few, so that they are often given up and taken again between two checkpoints. */
static void give_free_name(Run *run, Object *record)
{
    const char *name = test_format("Name%c", 'a' + (int)draw(run, NAMES));
    for (ObjectId id = 1; id < id_limit(run); id++) {
        const Object *other = store_object(run->model.store, id);
        if (other && is_record(other) && strcmp(object_text(other, F_NAME), name) == 0)
            name = test_format("Only%" PRIu64, record->id);
    }
    set_both(run, record, "name", value_new_text(name));
}

static Value new_any_value(Run *run)
{
    static const char *const samples[] = {"null", "true",  "-9223372036854775808",
                                          "0.1",  "1e300", "\"\\\"é\\n\\u0000\"",
                                          "[]",   "2.0",   "{\"b\":[1,null],\"a\":{}}"};
    json_t *json =
        json_loads(samples[draw(run, COUNT_OF(samples))], JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    Value value = value_new_from_json(json);
    json_decref(json);
    return value;
}

static void change_field(Run *run, Object *object)
{
    bool item = strcmp(object->template->schema->name, "item") == 0;
    Value number = draw(run, 4) ? value_int(2 + draw(run, 90)) : NULL_VALUE;
    switch (draw(run, 5)) {
    case 0:
        set_both(run, object, item ? "count" : "gold", number);
        break;
    case 1:
        set_both(run, object, item ? "weight" : "level", number);
        break;
    case 2:
        set_both(run, object, draw(run, 2) ? "x" : "holder", new_any_value(run));
        break;
    case 3:
        set_both(run, object, "mood", value_new_text("calm"));
        break;
    default:
        if (is_record(object))
            give_free_name(run, object);
    }
}

static bool holds_record(const Object *object)
{
    for (const Object *part = object->first; part; part = object_walk(part, object))
        if (is_record(part))
            return true;
    return false;
}

/* The model's records are never in a holder, since where they are is not saved. */
static void change_something(Run *run)
{
    Object *object = pick(run), *other = pick(run);
    int64_t choice = draw(run, 20);
    if (!object || !other || choice == 0) {
        create_both(run, "t:hall", NULL);
    } else if (choice < 3) {
        give_free_name(run, create_both(run, "character", NULL));
    } else if (choice < 6) {
        create_both(run, draw(run, 2) ? "t:bag" : "t:coin", other);
    } else if (choice < 11) {
        if (store_move(run->game->store, object, other) && !is_record(object))
            ck_assert(store_move(run->model.store, twin(run, object), twin(run, other)));
    } else if (choice < 16) {
        change_field(run, object);
    } else if (choice < 17 && !holds_record(object)) {
        store_destroy(run->model.store, twin(run, object));
        store_destroy(run->game->store, object);
    } else {
        while (object && !is_record(object))
            object = object->holder;
        if (object)
            store_unload(run->game->store, object);
    }
}

static void transact(Run *run)
{
    store_begin(run->game->store);
    store_begin(run->model.store);
    for (int64_t left = draw(run, 5); left >= 0; left--)
        change_something(run);
    if (draw(run, 6) == 0) {
        store_rollback(run->game->store);
        store_rollback(run->model.store);
    } else {
        store_commit(run->game->store);
        store_commit(run->model.store);
    }
}

typedef struct {
    Run *run;
    ObjectId id;
} Asked;

static void fetch_done(void *context, const SavedRecord *record)
{
    const Asked *asked = context;
    Run *run = asked->run;
    run->fetching--;
    ck_assert_int_eq(record != NULL, store_object(run->model.store, asked->id) != NULL);
    if (!record || !run->restores)
        return;
    store_begin(run->game->store);
    assert_same(run, run->game, persist_restore(run->game->persist, record));
    run->fetched++;
    if (draw(run, 5) == 0)
        store_rollback(run->game->store);
    else
        store_commit(run->game->store);
}

static void start_fetch(Run *run)
{
    for (int tries = 0; tries < 20; tries++) {
        const Object *record =
            store_object(run->model.store, (ObjectId)draw(run, (int64_t)id_limit(run)));
        if (!record || !is_record(record))
            continue;
        Asked *asked = test_keep(mem_new(sizeof *asked));
        *asked = (Asked){run, record->id};
        run->fetching++;
        persist_fetch(run->game->persist, record->id, fetch_done, asked);
        return;
    }
}

static void checkpoint_done(void *context, const char *failure)
{
    ck_assert_pstr_eq(failure, NULL);
    ((Run *)context)->checkpointing--;
}

/* On a game that has just been opened. It leaves every record loaded. */
static void assert_all_saved(Run *run, Game *game)
{
    for (ObjectId id = 1; id < id_limit(run); id++) {
        const Object *expected = store_object(run->model.store, id);
        if (!expected || expected->holder)
            continue;
        if (is_record(expected)) {
            ck_assert_ptr_null(store_object(game->store, id));
            const char *name = object_text(expected, F_NAME);
            ck_assert_uint_eq(persist_find(game->persist, "character", name)->id, id);
            game_fetch(game, id);
        }
        ck_assert_ptr_nonnull(store_object(game->store, id));
        assert_same(run, game, store_object(game->store, id));
    }
    ck_assert_uint_eq(store_object_count(game->store), store_object_count(run->model.store));
}

static void check_a_crash(Run *run)
{
    while (run->checkpointing)
        game_turn(run->game, 0);
    Game *recovered = game_open(game_crash_copy(run->game));
    assert_all_saved(run, recovered);
    game_close(recovered);
}

static void reopen(Run *run)
{
    run->restores = false;
    run->game = game_reopen(run->game);
    run->restores = true;
    ck_assert_int_eq(run->fetching + run->checkpointing, 0);
    ck_assert_uint_eq(store_state(run->game->store).next_id, id_limit(run));
}

static void step(Run *run)
{
    int64_t choice = draw(run, 300);
    if (choice < 160) {
        transact(run);
    } else if (choice < 215) {
        start_fetch(run);
    } else if (choice < 255) {
        persist_flush(run->game->persist, run->game->now);
    } else if (choice < 285) {
        game_turn(run->game, 0);
    } else if (choice < 298) {
        run->checkpointing++;
        persist_checkpoint(run->game->persist, checkpoint_done, run);
    } else if (choice < 299) {
        check_a_crash(run);
    } else {
        reopen(run);
    }
}

TEST(random_play_is_saved_as_the_model_has_it)
{
    take_log();
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Run run = {game_open(test_path(test_format("data-%" PRIu64, seed))),
                   {.store = game_new_store()},
                   {.state = seed},
                   .restores = true};
        for (int i = 0; i < STEPS; i++)
            step(&run);
        reopen(&run);
        assert_all_saved(&run, run.game);
        ck_assert_int_gt(run.fetched, 50);
        game_close(run.game);
        store_free(run.model.store);
    }
    assert_lacks(take_log(), "warning");
}
