/* What a commit tells, and what a rollback does not. */
#include "fixture.h"

TEST(a_change_set_has_the_net_result)
{
    Fixture f = fixture_open(1);
    Object *here = store_create(f.store, f.box, NULL), *there = store_create(f.store, f.box, NULL);
    Object *coin = store_create(f.store, f.coin, here);
    store_set_int(f.store, coin, F_SIZE, 1);
    fixture_next(f.store);

    store_set_int(f.store, here, F_SIZE, 9);
    store_set(f.store, here, F_SIZE, NULL_VALUE);
    Object *passing = store_create(f.store, f.box, NULL);
    store_set_int(f.store, coin, F_SIZE, 2);
    store_move(f.store, coin, passing);
    store_move(f.store, coin, there);
    store_set_int(f.store, coin, F_SIZE, 3);
    store_destroy(f.store, passing);
    const ChangeSet *changes = store_commit(f.store);
    ck_assert_uint_eq(changes->changes.count, 1);
    const Change *change = changes->changes.items;
    ck_assert(change->object == coin && change->what == CHANGE_MOVED && change->old_holder == here);
    ck_assert(change->fields->field == F_SIZE && !change->fields->next);
    ck_assert_int_eq(value_as_int(change->fields->before), 1);
    store_free(f.store);
}

static void hear_all(void *heard, const ChangeSet *changes)
{
    array_each (event, &changes->events)
        buf_format(heard, "(%s)", value_as_text(event->detail));
    array_each (message, &changes->messages)
        buf_format(heard, "%d:%.*s", (int)message->reader->id, (int)message->length,
                   changes->words.data + message->offset);
}

static void hear_end(void *heard, const ChangeSet *changes)
{
    buf_format(heard, "[%zu]", changes->words.length);
}

static void announce(Store *store, Object *reader, const char *words)
{
    Buf text = {0};
    buf_add(&text, words);
    Value detail = value_new_bytes(words, 1);
    store_send(store, reader, &text);
    store_emit(store, (Event){.detail = detail});
    value_release(detail);
    buf_free(&text);
}

TEST(listeners_hear_in_order_only_what_commits)
{
    Fixture f = fixture_open(1);
    Object *ana = store_create(f.store, f.person, NULL),
           *bo = store_create(f.store, f.person, NULL);
    fixture_next(f.store);
    Buf heard = {0};
    store_listen(f.store, hear_all, &heard);
    store_listen(f.store, hear_end, &heard);
    announce(f.store, ana, "refused");
    store_rollback(f.store);
    store_begin(f.store);
    announce(f.store, ana, "one");
    Savepoint savepoint = store_savepoint(f.store);
    announce(f.store, ana, "undone");
    store_rollback_to(f.store, savepoint);
    store_send_again(f.store, bo);
    announce(f.store, bo, "two\n");
    store_destroy(f.store, bo);
    store_commit(f.store);
    ck_assert_str_eq(heard.data, "(o)(t)1:one\n2:one\n2:two\n[8]");
    buf_free(&heard);
    store_free(f.store);
}

static int64_t draw_and_refuse(Store *store)
{
    store_begin(store);
    int64_t draw = store_random(store, 0, INT64_MAX);
    store_rollback(store);
    return draw;
}

TEST(a_refused_draw_repeats_until_the_next_tick_and_after_a_restart)
{
    Store *store = store_new(1), *resumed = store_new(2);
    int64_t draw = draw_and_refuse(store);
    ck_assert(draw_and_refuse(store) == draw && draw_and_refuse(resumed) != draw);
    store_advance(store);
    ck_assert_int_ne(draw_and_refuse(store), draw);
    store_resume(resumed, store_state(store));
    ck_assert_int_eq(draw_and_refuse(resumed), draw_and_refuse(store));
    store_free(store);
    store_free(resumed);
}
