/* Objects in the order of their ids. Each tick sorts every view and all who are awake, which with
 * qsort took a tenth of its time. */
#include "internal.h"

enum { FEW_TO_SORT = 48, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

typedef struct {
    ObjectId id;
    Object *object;
} Keyed;

static void sort_by_insertion(Objects *objects)
{
    Object **items = objects->items;
    for (size_t end = 1; end < objects->count; end++) {
        Object *next = items[end];
        size_t at = end;
        for (; at > 0 && items[at - 1]->id > next->id; at--)
            items[at] = items[at - 1];
        items[at] = next;
    }
}

static void sort_by_digit(const Keyed *from, Keyed *to, size_t count, int shift)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].id >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].id >> shift) % DIGITS]++] = from[i];
}

void objects_sort(Objects *objects)
{
    size_t count = objects->count;
    if (count <= FEW_TO_SORT) {
        sort_by_insertion(objects);
        return;
    }
    Keyed *both = mem_resize(NULL, 2 * count * sizeof *both), *sorted = both, *spare = both + count;
    ObjectId differing = 0;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (Keyed){objects->items[i]->id, objects->items[i]};
        differing |= sorted[i].id ^ sorted[0].id;
    }
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS == 0)
            continue;
        Keyed *from = sorted;
        sort_by_digit(from, sorted = spare, count, shift);
        spare = from;
    }
    for (size_t i = 0; i < count; i++)
        objects->items[i] = sorted[i].object;
    free(both);
}
