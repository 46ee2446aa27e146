/* Templates, objects and stacks. */
#include "fixture.h"

#include "loam/base/random.h"

TEST(a_template_edit_shows_in_instances_without_a_value_of_their_own)
{
    Fixture f = fixture_open(1);
    Object *plain = store_create(f.store, f.box, NULL), *own = store_create(f.store, f.box, NULL);
    store_set_int(f.store, own, F_SIZE, 9);
    fixture_next(f.store);
    store_template_set(f.store, f.box, F_SIZE, value_int(5));
    store_template_set(f.store, f.box, F_NAME, NULL_VALUE);
    ck_assert(object_int(plain, F_SIZE) == 5 && object_int(own, F_SIZE) == 9);
    ck_assert_str_eq(object_text(plain, F_NAME), "nameless");
    store_set(f.store, own, F_SIZE, NULL_VALUE);
    ck_assert_int_eq(object_int(own, F_SIZE), 5);
    const ChangeSet *changes = store_commit(f.store);
    ck_assert_uint_eq(changes->templates.count, 2);
    ck_assert_ptr_eq(changes->templates.items[1], f.box);
    store_free(f.store);
}

TEST(a_stand_in_becomes_the_template_with_its_instances)
{
    Fixture f = fixture_open(1);
    Kind *kind = f.box->kind;
    Object *saved = store_create(f.store, kind_template_or_stand_in(kind, "a:urn"), NULL);
    fixture_next(f.store);
    for (int round = 0; round < 2; round++) {
        ck_assert(saved->template->missing && !kind_template(kind, "a:urn"));
        ck_assert(object_int(saved, F_SIZE) == 3 && f.box->members.count == 0);
        ck_assert_ptr_eq(
            store_add_template(f.store, kind, "a:urn", f.box, &(Slot){F_SIZE, value_int(8)}, 1),
            saved->template);
        ck_assert(object_int(saved, F_SIZE) == 8 && f.box->members.count == 1);
        ck_assert_ptr_null(store_add_template(f.store, kind, "a:urn", NULL,
                                              &(Slot){F_NAME, value_new_text("x")}, 1));
        store_rollback(f.store);
        store_begin(f.store);
    }
    store_free(f.store);
}

TEST(caches_go_when_any_template_changes_or_changes_back)
{
    Fixture f = fixture_open(1);
    ck_assert_int_eq(*(int *)store_template_cache(f.store, f.box, sizeof(int)), 0);
    store_template_set(f.store, f.coin, F_SIZE, value_int(1));
    ck_assert_ptr_null(f.box->cache);
    store_template_cache(f.store, f.box, 1);
    store_rollback(f.store);
    ck_assert_ptr_null(f.box->cache);
    store_free(f.store);
}

TEST(a_field_outside_the_schema_is_kept_and_saved)
{
    Fixture f = fixture_open(1);
    FieldId mood = store_field(f.store, "mood");
    ck_assert(mood >= CONSTANT_FIELDS_END && store_field(f.store, "mood") == mood);
    ck_assert_str_eq(store_field_name(f.store, mood), "mood");
    ck_assert_uint_eq(store_field(f.store, "size"), F_SIZE);
    Object *box = store_create(f.store, f.box, NULL);
    store_set_text(f.store, box, mood, "glum");
    fixture_next(f.store);
    ck_assert_str_eq(object_text(box, mood), "glum");
    ck_assert(object_saves(box, mood) && object_saves(box, F_SIZE) && !object_saves(box, F_SECRET));
    store_free(f.store);
}

TEST(a_move_goes_last_and_never_into_itself)
{
    Fixture f = fixture_open(1);
    Object *outer = store_create(f.store, f.box, NULL),
           *inner = store_create(f.store, f.box, outer);
    store_create(f.store, f.coin, outer);
    Object *deep = store_create(f.store, f.box, inner);
    ck_assert(!store_move(f.store, outer, deep) && !store_move(f.store, inner, inner));
    ck_assert_str_eq(contents_of(outer), "2 3 ");
    ck_assert(object_walk(inner, outer) == deep && !object_walk(deep, inner));
    ck_assert(store_move(f.store, inner, outer));
    ck_assert_str_eq(contents_of(outer), "3 2 ");
    store_destroy(f.store, inner);
    ck_assert(deep->life == OBJECT_DESTROYED && store_object_count(f.store) == 2);
    fixture_next(f.store);
    ck_assert_uint_eq(store_create(f.store, f.box, NULL)->id, 5);
    store_free(f.store);
}

TEST(an_id_in_use_is_not_loaded_again)
{
    Fixture f = fixture_open(1);
    Object *ana = store_load(f.store, FIRST_ADMIN_ID, f.person, NULL, 0,
                             &(Slot){F_TAG, value_new_text("ana")}, 1);
    ck_assert_ptr_null(store_load(f.store, FIRST_ADMIN_ID, f.person, NULL, 0,
                                  &(Slot){F_TAG, value_new_text("bo")}, 1));
    ck_assert(store_tagged(f.store, "ana") == ana && !store_tagged(f.store, "bo"));
    store_free(f.store);
}

static Object *make_stack(Fixture f, Template *template, Object *holder, int64_t count)
{
    Object *stack = store_create(f.store, template, holder);
    store_set_int(f.store, stack, F_COUNT, count);
    return stack;
}

TEST(only_alike_stacks_merge_and_the_later_timer_holds)
{
    Fixture f = fixture_open(1);
    Object *purse = store_create(f.store, f.box, NULL), *pile = make_stack(f, f.coin, purse, 10);
    store_set_int(f.store, pile, F_FADE_AT, 50);
    ck_assert_ptr_eq(store_split(f.store, pile, 10), pile);

    Object *marked = store_split(f.store, pile, 1), *lasting = store_split(f.store, pile, 2);
    store_set_text(f.store, marked, F_NAME, "bent");
    store_set(f.store, lasting, F_FADE_AT, NULL_VALUE);
    Object *huge = make_stack(f, f.coin, purse, 999), *boxes = make_stack(f, f.box, purse, 2);
    Object *unlike[] = {marked, lasting, huge, boxes};
    for (size_t i = 0; i < COUNT_OF(unlike); i++)
        ck_assert_ptr_eq(store_merge(f.store, unlike[i]), unlike[i]);

    Object *later = store_split(f.store, pile, 3);
    store_set_int(f.store, later, F_FADE_AT, 60);
    ck_assert_ptr_eq(store_merge(f.store, later), pile);
    ck_assert(object_count(pile) == 7 && object_int(pile, F_FADE_AT) == 60);
    store_free(f.store);
}

TEST(splits_and_merges_conserve_the_count)
{
    for (int usual = 0; usual <= 5; usual += 5) {
        Fixture f = fixture_open(1);
        Random random = {.state = 10};
        if (usual)
            store_template_set(f.store, f.coin, F_COUNT, value_int(usual));
        Object *purses[] = {store_create(f.store, f.box, NULL), store_create(f.store, f.box, NULL)};
        for (int i = 0; i < 3; i++)
            make_stack(f, f.coin, purses[0], 900);
        for (int step = 0; step < 2000; step++) {
            Object *stack = f.coin->first_instance;
            uint64_t skip = random_next(&random) % f.coin->instance_count;
            while (skip-- > 0 && stack->next_instance)
                stack = stack->next_instance;
            stack = store_split(f.store, stack, random_between(&random, 1, step % 2 ? 5 : 900));
            store_move(f.store, stack, purses[random_next(&random) % 2]);
            if (step % 3)
                store_merge(f.store, stack);
            int64_t total = 0;
            for (stack = f.coin->first_instance; stack; stack = stack->next_instance)
                total += object_count(stack);
            ck_assert_int_eq(total, 2700);
            fixture_next(f.store);
        }
        store_free(f.store);
    }
}
