/* Edits with the sqlite3 program: to a stopped game, a crashed one and a running one. */
#include "saved.h"

enum { HALL = 1, ACCOUNT, ANA, BAG, COIN, BO, NEXT_ID };

/* Ana has a bag with a coin in it. */
static const char *stopped_game(void)
{
    const char *folder = test_path("data");
    Game *game = game_open(folder);
    game_add(game, "t:hall", NULL);
    game_add_record(game, "account", "Ana", 0);
    Object *ana = game_add_record(game, "character", "Ana", ACCOUNT);
    game_add(game, "t:coin", game_add(game, "t:bag", ana));
    game_add(game, "t:bag", game_add_record(game, "character", "Bo", ACCOUNT));
    game_close(game);
    take_log();
    return folder;
}

static Game *game_with_ana(void)
{
    Game *game = game_open(stopped_game());
    game_fetch(game, ANA);
    return game;
}

static Object *object(const Game *game, ObjectId id)
{
    Object *found = store_object(game->store, id);
    ck_assert_ptr_nonnull(found);
    return found;
}

static const char *crash(Game *game)
{
    const char *folder = game_crash_copy(game);
    game_close(game);
    take_log();
    return folder;
}

static Object *fetch_named(Game *game, const char *name)
{
    const RecordName *record = persist_find(game->persist, "character", name);
    ck_assert_ptr_nonnull(record);
    return game_fetch(game, record->id);
}

TEST(the_examples_in_the_manual_work)
{
    const char *folder = stopped_game();
    Buf output = {0};
    for (const char *at = test_read("docs/data.md"); (at = strstr(at, "```sql\n"));) {
        at += strlen("```sql\n");
        buf_add(&output, sqlite(folder, test_format("%.*s", (int)(strstr(at, "```") - at), at)));
    }
    ck_assert_str_eq(test_keep(output.data), "t:bag|1\n");

    Game *game = game_open(folder);
    ck_assert(persist_was_edited(game->persist));
    ck_assert_int_eq(persist_total(game->persist, "character", "gold"), 510);
    Object *ana = fetch_named(game, "Ana");
    ck_assert_int_eq(object_int(ana, F_GOLD), 510);
    ck_assert_int_eq(object_int(ana, F_LEVEL), 7);
    ck_assert_str_eq(object_text(ana, F_PLACE), "town:square");
    ck_assert_str_eq(object_text(ana->last, F_NAME), "a notched sword");
    ck_assert_ptr_null(slots_find(&ana->last->fields, F_COUNT));
    ck_assert_uint_gt(ana->last->id, FIRST_ADMIN_ID);
    ck_assert_str_eq(object_text(game_fetch(game, ACCOUNT), store_field(game->store, "role")),
                     "builder");
    ck_assert_str_eq(persist_first_owned(game->persist, ACCOUNT)->next_owned->name, "Cara");
    ck_assert_ptr_null(persist_find(game->persist, "character", "Bo"));

    /* The game changes added rows like any others, and what it does now overwrites nothing. */
    game_set_int(game, ana, F_GOLD, 3);
    game_move(game, ana->last, fetch_named(game, "Cara"));
    game = game_reopen(game);
    ck_assert_str_eq(object_text(fetch_named(game, "Cara")->first, F_NAME), "a notched sword");
    ck_assert_uint_eq(store_state(game->store).next_id, NEXT_ID + 1);
    game_close(game);
    ck_assert_str_eq(take_log(), "");
}

TEST(sqlite3_refuses_a_bad_edit_at_once)
{
    static const char *const cases[][2] = {
        {"UPDATE characters SET gold = -1", "gold must be a whole number, 0 or more"},
        {"UPDATE characters SET gold = 'lots'", "gold must be"},
        {"UPDATE characters SET gold = NULL", "gold must be"},
        {"UPDATE characters SET level = 1.5", "level must be"},
        {"UPDATE characters SET account = 'Ana'", "account must be an id"},
        {"UPDATE characters SET name = 'ANA' WHERE name = 'Bo'", "UNIQUE"},
        {"UPDATE accounts SET role = 'god'", "role must be player, builder or admin"},
        {"UPDATE objects SET count = 0", "count must be"},
        {"UPDATE objects SET fields = '{oops'", "fields must be a JSON object"},
        {"UPDATE objects SET fields = '[]'", "fields must be a JSON object"},
        {"UPDATE objects SET fields = NULL", "fields must be a JSON object"},
        {"UPDATE objects SET fields = '{\"x\":[99999999999999999999]}'", "too large"},
        {"UPDATE objects SET fields = '{\"x\":1e999}'", "too large"},
        {"UPDATE objects SET id = 99 WHERE id = 1", "an id cannot be changed"},
        {"INSERT INTO objects (holder) VALUES (1)", "template must be"},
        {"INSERT INTO objects (id, template) VALUES (3, 't:coin')", "characters has this id"},
        {"INSERT INTO accounts (id, name) VALUES (0, 'Cy')", "id must be"},
        {"INSERT INTO characters (level) VALUES (1)", "name must be"},
    };
    const char *folder = stopped_game();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_has(sqlite_refusal(folder, cases[i][0]), cases[i][1]);
    ck_assert_str_eq(sqlite(folder, "SELECT count(*) FROM hand_edits"), "0\n");
}

TEST(the_journal_overwrites_only_the_same_field_and_says_so)
{
    Game *game = game_with_ana();
    game_set_int(game, object(game, ANA), F_GOLD, 20);
    game_set_int(game, object(game, COIN), F_WEIGHT, 4);
    game_move(game, object(game, COIN), object(game, HALL));
    game_set_text(game, game_fetch(game, ACCOUNT), F_HASH, "$the-games");
    const char *folder = crash(game);
    sqlite(folder, "UPDATE characters SET gold = 9999, level = 5 WHERE name = 'Ana';"
                   "UPDATE accounts SET password_hash = '$the-admins';"
                   "UPDATE objects SET holder = 6, fields = '{\"weight\":8,\"note\":\"mine\"}' "
                   "WHERE id = 5");
    ck_assert_int_eq(game_fold(folder), 4);

    const char *log = take_log();
    assert_has(log, "characters 3 (Ana): the hand edit gold = 9999 is overwritten by the journal, "
                    "which has 20");
    assert_has(log, "objects 5 (t:coin): the hand edit weight = 8 is overwritten");
    assert_has(log, "the hand edit holder = 6 is overwritten");
    assert_has(log, "password_hash = (not shown)");
    assert_lacks(log, "$the-");
    ck_assert_int_eq(count_of(log, "\n"), 4);
    ck_assert_str_eq(sqlite(folder, "SELECT gold, level FROM characters WHERE id = 3;"
                                    "SELECT holder, fields FROM objects WHERE id = 5"),
                     "20|5\n1|{\"weight\":4,\"note\":\"mine\"}\n");
}

TEST(rows_that_one_side_deleted_are_reported)
{
    Game *game = game_with_ana();
    game_set_int(game, object(game, ANA), F_GOLD, 20);
    game_destroy(game, object(game, BAG));
    const char *folder = crash(game);
    sqlite(folder, "DELETE FROM characters WHERE id = 3; DELETE FROM objects WHERE id = 4;"
                   "UPDATE objects SET count = 50 WHERE id = 5");
    game_fold(folder);
    const char *log = take_log();
    assert_has(log, "characters 3: the journal changes this row, but it was deleted by hand");
    assert_has(log, "a hand edit is overwritten. It had holder = 4 count = 50");
    ck_assert_int_eq(count_of(log, "\n"), 2);
    ck_assert_str_eq(sqlite(folder, "SELECT name FROM characters"), "Bo\n");
}

TEST(a_name_that_both_sides_took_costs_no_row)
{
    Game *game = game_with_ana();
    ObjectId cy = game_add_record(game, "character", "Cy", ACCOUNT)->id;
    game_set_text(game, object(game, ANA), F_NAME, "Di");
    const char *folder = crash(game);
    sqlite(folder, "INSERT INTO characters (name, account, gold) VALUES ('CY', 2, 77), "
                   "('Cydup', 2, 0); UPDATE characters SET name = 'Di' WHERE name = 'Bo'");
    game = game_open(folder);
    const char *log = take_log();
    assert_has(log, "now named Cydupa");
    assert_has(log, "characters 6: the journal gives the name Di to row 3");
    ck_assert_uint_eq(fetch_named(game, "Cy")->id, cy);
    ck_assert_int_eq(object_int(fetch_named(game, "Cydupa"), F_GOLD), 77);
    ck_assert_uint_eq(fetch_named(game, "Di")->id, ANA);
    ck_assert_uint_eq(fetch_named(game, "Didup")->id, BO);
    game_close(game);
}

TEST(an_id_that_both_sides_took_costs_no_row)
{
    Game *game = game_with_ana();
    ck_assert_uint_eq(game_add(game, "t:coin", object(game, HALL))->id, 8);
    ck_assert_uint_eq(game_add(game, "t:coin", object(game, HALL))->id, 9);
    const char *folder = crash(game);
    sqlite(folder, "INSERT INTO accounts (id, name) VALUES (8, 'Cy');"
                   "INSERT INTO characters (id, name, account) VALUES (9, 'Cy', 8);"
                   "INSERT INTO objects (id, template, holder) VALUES (500, 'town:sword', 9)");
    game = game_open(folder);
    ck_assert_int_eq(count_of(take_log(), "The row now has the id"), 2);
    ck_assert_uint_eq(object(game, HALL)->last->id, 9);
    Object *cy = fetch_named(game, "Cy");
    ck_assert_uint_eq(cy->first->id, 500);
    ck_assert_uint_eq((ObjectId)object_int(cy, F_ACCOUNT),
                      persist_find(game->persist, "account", "Cy")->id);
    ck_assert_uint_eq(game_add(game, "t:coin", cy)->id, 501);
    game_close(game);
}

TEST(an_edit_is_remembered_until_a_running_game_has_checkpointed)
{
    const char *folder = stopped_game();
    Game *game = game_open(folder);
    ck_assert(!persist_was_edited(game->persist));
    game_close(game);
    sqlite(folder, "UPDATE characters SET gold = 1000");
    game_fold(folder);

    /* A boot that gives up, and then one that crashes. */
    game = game_reopen(game_open(folder));
    ck_assert(persist_was_edited(game->persist));
    game_add(game, "t:coin", object(game, HALL));
    game = game_open(crash(game));
    ck_assert(persist_was_edited(game->persist));

    ck_assert_pstr_eq(game_checkpoint(game), NULL);
    game = game_open(crash(game));
    ck_assert(!persist_was_edited(game->persist));
    game_close(game);
}

TEST(edits_to_a_running_game_are_reported_and_do_no_harm)
{
    Game *game = game_with_ana();
    sqlite(game->folder, "UPDATE characters SET gold = 9999; DELETE FROM objects WHERE id = 5;"
                         "UPDATE objects SET holder = 6 WHERE id = 4;"
                         "INSERT INTO objects (id, template, holder) VALUES (8, 'town:sword', 6)");
    Object *bo = game_fetch(game, BO);
    ck_assert_int_eq(object_int(bo, F_GOLD), 9999);
    ck_assert_ptr_eq(bo->first, bo->last);
    assert_has(take_log(), "objects 8: the running game may yet use this id");

    ck_assert_uint_eq(game_add(game, "t:coin", object(game, HALL))->id, 8);
    game_set_int(game, object(game, ANA), F_GOLD, 20);
    game_set_int(game, object(game, COIN), F_WEIGHT, 4);
    ck_assert_pstr_eq(game_checkpoint(game), NULL);
    const char *log = take_log();
    assert_has(log, "gold = 9999 is overwritten");
    assert_has(log, "objects 5: the journal changes this row, but it was deleted by hand");

    game_set_int(game, object(game, ANA), F_GOLD, 21);
    game = game_reopen(game);
    ck_assert_str_eq(take_log(), "");
    ck_assert(persist_was_edited(game->persist));
    ck_assert_str_eq(template_key(game_fetch(game, BO)->last->template), "town:sword");
    game_close(game);
}

TEST(odd_rows_are_reported_and_kept)
{
    const char *folder = stopped_game();
    sqlite(folder,
           "INSERT INTO objects (id, kind, template, holder, fields) VALUES"
           " (20, 'item', 'gone:lamp', 1, '{\"weight\":\"heavy\",\"mood\":\"sad\",\"x\":[1]}'),"
           " (21, 'ghost', 't:bag', 1, '{}'), (22, 'item', 't:coin', 21, '{}'),"
           " (23, 'character', 'character', 1, '{}'), (24, 'item', 't:bag', 999, '{}'),"
           " (25, 'item', 't:bag', 26, '{}'), (26, 'item', 't:bag', 25, '{}'),"
           " (27, 'item', 't:bag', 27, '{}');"
           "INSERT INTO characters (name) VALUES ('Cy');"
           "UPDATE characters SET level = 101 WHERE name = 'Ana';"
           "PRAGMA ignore_check_constraints = ON; DROP TRIGGER objects_update;"
           "UPDATE objects SET fields = '{oops' WHERE id = 1");
    Game *game = game_open(folder);
    const char *log = take_log();
    assert_has(log, "objects 20: no area defines the item gone:lamp");
    assert_has(log, "objects 20: weight must be a whole number from 0 to 1000000, not \"heavy\"");
    assert_has(log, "row 21: its table takes no kind \"ghost\"");
    assert_has(log, "row 23: its table takes no kind \"character\"");
    assert_has(log, "objects 24: its holder 999 does not exist");
    assert_has(log, "(Cy): it has no account");
    assert_has(log, "row 1: fields has text that is no JSON object");
    ck_assert_int_eq(count_of(log, "inside itself"), 2);
    ck_assert_int_eq(count_of(log, "\n"), 9);

    ck_assert_uint_eq(store_object_count(game->store), 2);
    ck_assert(object(game, 20)->template->missing);
    ck_assert_uint_eq(object(game, 20)->fields.count, 1);
    ck_assert_int_eq(object_int(game_fetch(game, ANA), F_LEVEL), 1);
    assert_has(take_log(), "characters 3: level must be");
    game_set_text(game, object(game, 20), F_NAME, "a lamp");
    game_set_text(game, object(game, HALL), F_NAME, "The Hall");
    game_close(game);
    ck_assert_str_eq(sqlite(folder,
                            "SELECT count(*) FROM objects;"
                            "SELECT fields ->> 'weight' FROM objects WHERE id = 20;"
                            "SELECT fields ->> 'unreadable_fields' FROM objects WHERE id = 1"),
                     "12\nheavy\n{oops\n");
}

TEST(many_odd_rows_are_summed_up_and_deep_ones_are_not_loaded)
{
    const char *folder = stopped_game();
    sqlite(folder, "WITH RECURSIVE n (i) AS (SELECT 100 UNION SELECT i + 1 FROM n WHERE i < 5000)"
                   "INSERT INTO objects (id, template, holder)"
                   " SELECT i, 'gone:box', iif(i = 100, 1, i - 1) FROM n");
    Game *game = game_open(folder);
    ck_assert_uint_eq(store_object_count(game->store), 1000);
    const char *log = take_log();
    assert_has(log, "and 994 more objects whose template no area defines");
    assert_has(log, "objects 1099: nested more than 1000 deep");
    ck_assert_int_eq(count_of(log, "\n"), 7);
    game_close(game);
}

TEST(contents_load_by_position_then_id)
{
    const char *folder = stopped_game();
    sqlite(folder,
           "INSERT INTO objects (id, template, holder, position) VALUES (20, 't:coin', 1, 5),"
           "(21, 't:coin', 1, 2), (22, 't:coin', 1, 5), (23, 't:coin', 1, 0)");
    Game *game = game_open(folder);
    game_add(game, "t:coin", object(game, HALL));
    game = game_reopen(game);
    Buf order = {0};
    contents_each (coin, object(game, HALL))
        buf_format(&order, " %d", (int)coin->id);
    ck_assert_str_eq(test_keep(order.data), " 23 21 20 22 24");
    game_close(game);
}

TEST(a_total_too_large_to_hold_is_the_largest_number)
{
    const char *folder = stopped_game();
    sqlite(folder, "UPDATE characters SET gold = 9223372036854775807");
    Game *game = game_open(folder);
    ck_assert_int_eq(persist_total(game->persist, "character", "gold"), INT64_MAX);
    game_close(game);
}
