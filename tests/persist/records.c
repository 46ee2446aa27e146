/* Records: their index, and their ways into and out of the store. */
#include "saved.h"

#include <limits.h>
#include <poll.h>
#include <sqlite3.h>
#include <stdatomic.h>

TEST(the_index_follows_commits_and_outlasts_a_restart)
{
    Game *game = game_open(test_path("data"));
    ObjectId account = game_add_record(game, "account", "Ana", 0)->id;
    ObjectId other = game_add_record(game, "account", "Other", 0)->id;
    Object *ana = game_add_record(game, "character", "Ana", other);
    Object *bo = game_add_record(game, "character", "Bo", account);
    ObjectId ana_id = ana->id, bo_id = bo->id;
    game_destroy(game, game_add_record(game, "character", "Cy", account));
    game_set_int(game, ana, F_ACCOUNT, (int64_t)account);
    ck_assert_pstr_eq(game_checkpoint(game), NULL);
    store_begin(game->store);
    store_set_text(game->store, ana, F_NAME, "Bo");
    store_set_text(game->store, bo, F_NAME, "Ana");
    store_commit(game->store);

    take_log();
    for (int boot = 0; boot < 2; boot++) {
        ck_assert_uint_eq(persist_find(game->persist, "account", "aNA")->id, account);
        ck_assert_uint_eq(persist_find(game->persist, "character", "ANA")->id, bo_id);
        ck_assert_ptr_null(persist_find(game->persist, "character", "Cy"));
        ck_assert_ptr_null(persist_find(game->persist, "item", "Ana"));
        ck_assert_ptr_null(persist_first_owned(game->persist, other));
        const RecordName *first = persist_first_owned(game->persist, account);
        ck_assert_uint_eq(first->id, ana_id);
        ck_assert_str_eq(first->name, "Bo");
        ck_assert_uint_eq(first->owner, account);
        ck_assert_uint_eq(first->next_owned->id, bo_id);
        ck_assert_ptr_null(first->next_owned->next_owned);
        game = game_reopen(game);
    }
    ck_assert_str_eq(take_log(), "");
    game_close(game);
}

TEST(a_crash_leaves_those_in_the_game_as_absent_characters)
{
    Game *game = game_open(test_path("data"));
    Object *hall = game_add(game, "t:hall", NULL), *bag = game_add(game, "t:bag", hall);
    Object *ana = game_add_record(game, "character", "Ana", 0);
    game_move(game, ana, hall);
    game_add(game, "t:coin", bag);
    game_move(game, bag, ana);
    take_log();

    Game *recovered = game_open(game_crash_copy(game));
    ck_assert_uint_eq(store_object_count(recovered->store), 1);
    ck_assert_int_eq(persist_total(recovered->persist, "character", "gold"), 10);
    Object *back = game_fetch(recovered, ana->id);
    ck_assert_ptr_null(back->holder);
    ck_assert_str_eq(template_key(back->first->first->template), "t:coin");
    ck_assert_ptr_eq(game_fetch(recovered, ana->id), back);
    game_close(recovered);
    game_close(game);
}

TEST(an_unloaded_record_rests_until_a_checkpoint_has_it)
{
    Game *game = game_open(test_path("data"));
    Object *ana = game_add_record(game, "character", "Ana", 0);
    ObjectId id = ana->id;
    game_set_int(game, ana, F_GOLD, 77);
    game_unload(game, ana);
    ck_assert_int_eq(persist_stats(game->persist, game->now).resting_records, 1);
    ana = game_fetch(game, id);
    ck_assert_int_eq(object_int(ana, F_GOLD), 77);
    ck_assert_int_eq(persist_stats(game->persist, game->now).resting_records, 0);

    /* One that leaves with nothing to write must not rest for ever. */
    ck_assert_pstr_eq(game_checkpoint(game), NULL);
    game_unload(game, ana);
    game_turn(game, game->settings->data.checkpoint_every);
    while (persist_stats(game->persist, game->now).resting_records)
        game_turn(game, 0);
    ck_assert_int_eq(object_int(game_fetch(game, id), F_GOLD), 77);
    game_close(game);
}

typedef struct {
    Game *game;
    Object *hall;
    int visits, checkpoints;
} Race;

static void count_checkpoint(void *context, const char *failure)
{
    ck_assert_pstr_eq(failure, NULL);
    ((Race *)context)->checkpoints++;
}

/* The first visit drops the coin and leaves. A later one must not find it in her hands again. */
static void visit(void *context, const SavedRecord *record)
{
    Race *race = context;
    Store *store = race->game->store;
    store_begin(store);
    Object *ana = persist_restore(race->game->persist, record);
    ck_assert_int_eq(object_int(ana, F_GOLD), 10 + race->visits);
    ck_assert_int_eq(ana->first != NULL, race->visits++ == 0);
    if (ana->first)
        store_move(store, ana->first, race->hall);
    store_set_int(store, ana, F_GOLD, 10 + race->visits);
    store_unload(store, ana);
    store_commit(store);
}

static Race race_new(ObjectId *id)
{
    Game *game = game_open(test_path("data"));
    Object *ana = game_add_record(game, "character", "Ana", 0);
    *id = ana->id;
    game_add(game, "t:coin", ana);
    game = game_reopen(game);
    return (Race){game, .hall = game_add(game, "t:hall", NULL)};
}

TEST(a_second_fetch_sees_what_the_first_one_changed)
{
    ObjectId id;
    Race race = race_new(&id);
    for (int i = 0; i < 3; i++)
        persist_fetch(race.game->persist, id, visit, &race);
    while (race.visits < 3)
        game_turn(race.game, 0);
    game_close(race.game);
}

/* How many more reads of a record may finish before one stalls, with its snapshot taken. */
static atomic_int reads_allowed = INT_MAX;

static int stall_read(unsigned event, void *context, void *statement, void *text)
{
    (void)event, (void)context, (void)statement;
    if (strstr(text, "WITH RECURSIVE") && --reads_allowed < 0)
        while (reads_allowed < 0)
            poll(NULL, 0, 1);
    return 0;
}

static int watch_connection(sqlite3 *db, char **error, const sqlite3_api_routines *api)
{
    (void)error, (void)api;
    return sqlite3_trace_v2(db, SQLITE_TRACE_STMT, stall_read, NULL);
}

TEST(fetches_that_a_checkpoint_overtakes_read_again)
{
    sqlite3_auto_extension((void (*)(void))watch_connection);
    ObjectId id;
    Race race = race_new(&id);
    Game *game = race.game;
    reads_allowed = 1;
    persist_fetch(game->persist, id, visit, &race);
    persist_fetch(game->persist, id, visit, &race);
    while (race.visits < 1 || reads_allowed >= 0)
        game_turn(game, 0);
    /* The second has read an old row. This one finds her resting, and so reads nothing. */
    persist_fetch(game->persist, id, visit, &race);

    ck_assert_pstr_eq(game_checkpoint(game), NULL);
    ck_assert_int_eq(persist_stats(game->persist, game->now).resting_records, 0);
    reads_allowed = INT_MAX;
    while (race.visits < 3)
        game_turn(game, 0);
    game_close(game);
    sqlite3_reset_auto_extension();
}

TEST(a_close_delivers_what_is_waiting)
{
    ObjectId id;
    Race race = race_new(&id);
    persist_fetch(race.game->persist, id, visit, &race);
    persist_checkpoint(race.game->persist, count_checkpoint, &race);
    game_close(race.game);
    ck_assert_int_eq(race.checkpoints, 1);
    ck_assert_str_eq(sqlite(test_path("data"), "SELECT gold FROM characters"), "11\n");
}

TEST(a_record_that_is_not_there_gives_null)
{
    Game *game = game_open(test_path("data"));
    ObjectId hall = game_add(game, "t:hall", NULL)->id;
    ObjectId ana = game_add_record(game, "character", "Ana", 0)->id;
    game = game_reopen(game);
    take_log();
    ck_assert_ptr_null(game_fetch(game, hall));
    assert_has(take_log(), "there is no such record");
    sqlite(game->folder, "DELETE FROM characters");
    ck_assert_ptr_null(game_fetch(game, ana));
    assert_has(take_log(), "deleted by hand");
    game_close(game);
}

TEST(nothing_that_the_server_writes_can_stop_a_fold)
{
    Game *game = game_open(test_path("data"));
    Object *ana = game_add_record(game, "character", "Ana", 0);
    Object *coin = game_add(game, "t:coin", ana);
    game_add_record(game, "character", "ANA", 0);
    game_add(game, "character", NULL);
    game_add(game, "character", NULL);
    game_set_int(game, ana, F_GOLD, -5);
    game_set_text(game, ana, F_LEVEL, "high");
    game_set_int(game, ana, F_PLACE, 7);
    game_set_text(game, ana, F_NOTE, "caf\xe9");
    game_set_int(game, coin, F_COUNT, 0);
    Value deep = value_int(1);
    for (int i = 0; i < 3000; i++)
        deep = value_new_list(&deep, 1);
    store_begin(game->store);
    store_set(game->store, coin, store_field(game->store, "x"), deep);
    store_commit(game->store);
    value_release(deep);

    take_log();
    game = game_reopen(game);
    assert_has(take_log(), "x is nested too deeply");
    ck_assert_str_eq(sqlite(game->folder,
                            "SELECT name, gold, level, fields ->> 'level', fields ->> "
                            "'place', fields ->> 'note' FROM characters WHERE id = 1"),
                     "ANAdup|-5|1|high|7|caf\uFFFD\n");
    ck_assert_str_eq(sqlite(game->folder, "SELECT count(*) FROM characters"), "4\n");
    ck_assert_ptr_nonnull(game_fetch(game, 1)->first);
    game_close(game);
}
