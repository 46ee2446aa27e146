/* Buffers, arrays, maps and the random source. */
#include "loam/base/map.h"
#include "loam/base/random.h"
#include "output.h"

#include <stdio.h>

TEST(a_buffer_holds_any_bytes_and_ends_in_a_nul)
{
    Buf buf = {0};
    ck_assert_str_eq(buf_text(&buf), "");
    buf_drop_front(&buf, 0);
    buf_add_bytes(&buf, "a\0b", 3);
    ck_assert(!buf_fail(&buf, "%d", 7));
    buf_drop_front(&buf, 1);
    ck_assert_uint_eq(buf.length, 3);
    ck_assert_mem_eq(buf.data, "\0b7", 4);
    buf_free(&buf);
    ck_assert_ptr_null(buf.data);
}

TEST(formatting_is_whole_at_every_size)
{
    for (int width = 1; width < 300; width++) {
        Buf buf = {0};
        buf_add_char(&buf, '>');
        buf_format(&buf, "%*d", width, 7);
        ck_assert_uint_eq(buf.length, (size_t)width + 1);
        ck_assert_str_eq(buf.data + width, "7");
        buf_free(&buf);
    }
}

TEST(whole_numbers_are_written_to_their_extremes)
{
    assert_adds(buf_add_int(&out, 0), "0");
    assert_adds(buf_add_int(&out, INT64_MAX), "9223372036854775807");
    assert_adds(buf_add_int(&out, INT64_MIN), "-9223372036854775808");
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

TEST(an_array_grows_and_sorts)
{
    ARRAY(int) numbers = {0};
    array_sort(&numbers, compare_ints);
    for (int i = 0; i < 100; i++)
        array_push(&numbers, i * 37 % 100);
    array_sort(&numbers, compare_ints);
    int next = 0;
    array_each (number, &numbers)
        ck_assert_int_eq(*number, next++);
    ck_assert_int_eq(next, 100);
    array_free(&numbers);
}

enum { KEYS = 700 };

static void assert_agrees(const Map *map, void *const model[KEYS], char names[KEYS][12], bool by_id)
{
    size_t count = 0, walked = 0;
    bool agrees = true;
    for (uint64_t key = 0; key < KEYS; key++) {
        agrees &= (by_id ? map_get_id(map, key << 20) : map_get(map, names[key])) == model[key];
        count += model[key] != NULL;
    }
    map_each (entry, map) {
        agrees &= entry->value == model[by_id ? entry->id >> 20 : strtoul(entry->key, NULL, 10)];
        walked++;
    }
    ck_assert(agrees && map->count == count && walked == count);
}

TEST(a_map_agrees_with_a_plain_table)
{
    char names[KEYS][12];
    for (int key = 0; key < KEYS; key++)
        snprintf(names[key], sizeof names[key], "%d", key);
    for (int by_id = 0; by_id <= 1; by_id++) {
        Random random = {.state = 3};
        Map map = {0};
        void *model[KEYS] = {0};
        for (int step = 0; step < 30000; step++) {
            uint64_t key = random_next(&random) % KEYS;
            /* It fills and empties by turns, so that removals meet both crowded and bare tables. */
            if (random_between(&random, 0, 9) < (step / 3000 % 2 ? 1 : 9)) {
                model[key] = names[step % KEYS];
                by_id ? map_put_id(&map, key << 20, model[key])
                      : map_put(&map, names[key], model[key]);
            } else {
                ck_assert_ptr_eq(by_id ? map_remove_id(&map, key << 20)
                                       : map_remove(&map, names[key]),
                                 model[key]);
                model[key] = NULL;
            }
            if (step % 100 == 0)
                assert_agrees(&map, model, names, by_id);
        }
        map_free(&map);
    }
}

TEST(a_put_replaces_the_borrowed_key)
{
    Map map = {0};
    char *first = mem_copy_text("key");
    map_put(&map, first, &map);
    map_put(&map, "key", &first);
    free(first);
    ck_assert_ptr_eq(map_get(&map, "key"), &first);
    map_free(&map);
}

TEST(draws_cover_their_range_evenly)
{
    Random random = {.state = 4};
    int counts[5] = {0};
    for (int i = 0; i < 10000; i++)
        counts[random_between(&random, -2, 2) + 2]++;
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        ck_assert(counts[i] > 1800 && counts[i] < 2200);
    ck_assert_int_eq(random_between(&random, 7, 7), 7);
    ck_assert_int_ne(random_between(&random, INT64_MIN, INT64_MAX),
                     random_between(&random, INT64_MIN, INT64_MAX));
}

TEST(salt_changes_a_draw_and_uses_none_up)
{
    Random plain = {5, 0}, again = plain, salted = {5, 1};
    uint64_t draw = random_next(&plain);
    ck_assert_uint_eq(random_next(&again), draw);
    ck_assert_uint_ne(random_next(&salted), draw);
    ck_assert_uint_eq(salted.state, plain.state);
}
