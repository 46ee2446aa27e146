/* A few fields, searched in order: at this size that beats any index. */
#include "internal.h"

Value slots_exchange(Slots *slots, FieldId field, Value value)
{
    Slot *slot = slots_find(slots, field);
    Value before = slot ? slot->value : NULL_VALUE;
    if (slot && value.type == VALUE_NULL) {
        *slot = slots->items[--slots->count];
    } else if (slot) {
        slot->value = value;
    } else if (value.type != VALUE_NULL) {
        if (!slots->items || slots->count == slots->capacity) {
            slots->capacity += slots->capacity / 2 + 1;
            slots->items = mem_resize(slots->items, slots->capacity * sizeof *slots->items);
        }
        slots->items[slots->count++] = (Slot){field, value};
    }
    return before;
}

void slots_fill(Slots *slots, const Slot *fields, size_t count)
{
    assert(!slots->items);
    if (count == 0)
        return;
    *slots =
        (Slots){.items = mem_resize(NULL, count * sizeof *fields), .capacity = (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        value_release(slots_exchange(slots, fields[i].field, fields[i].value));
}

void slots_free(Slots *slots)
{
    for (uint32_t i = 0; i < slots->count; i++)
        value_release(slots->items[i].value);
    free(slots->items);
    *slots = (Slots){0};
}
