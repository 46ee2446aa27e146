/* Stacks: one object that stands for several alike things. */
#include "internal.h"

static void set_count(Store *store, Object *stack, int64_t count)
{
    int64_t usual = max_int(1, template_int(stack->template, F_COUNT));
    store_set(store, stack, F_COUNT, count == usual ? NULL_VALUE : value_int(count));
}

Object *store_split(Store *store, Object *stack, int64_t count)
{
    int64_t total = object_count(stack);
    assert(count >= 1);
    if (count >= total)
        return stack;
    Object *part = store_create(store, stack->template, stack->holder);
    for (uint32_t i = 0; i < stack->fields.count; i++)
        store_set(store, part, stack->fields.items[i].field, stack->fields.items[i].value);
    set_count(store, part, count);
    set_count(store, stack, total - count);
    return part;
}

static bool is_timer(const Store *store, FieldId field)
{
    return store->fields.items[field]->is_timer;
}

/* Whether b has each of a's own fields. */
static bool covers(const Store *store, const Object *a, const Object *b)
{
    for (const Slot *slot = a->fields.items; slot && slot < a->fields.items + a->fields.count;
         slot++) {
        const Slot *other = slots_find(&b->fields, slot->field);
        if (slot->field != F_COUNT &&
            !(other && (is_timer(store, slot->field) || value_equal(slot->value, other->value))))
            return false;
    }
    return true;
}

static bool can_join(const Store *store, const Object *a, const Object *b)
{
    if (a == b || a->template != b->template || a->first || b->first)
        return false;
    const FieldSpec *count = kind_spec(a->template->kind, F_COUNT);
    return count && object_count(a) <= count->max - object_count(b) && covers(store, a, b) &&
           covers(store, b, a);
}

Object *store_merge(Store *store, Object *stack)
{
    Object *other = stack->holder ? stack->holder->first : NULL;
    while (other && !can_join(store, stack, other))
        other = other->next;
    if (!other)
        return stack;
    for (uint32_t i = 0; i < stack->fields.count; i++) {
        FieldId field = stack->fields.items[i].field;
        if (is_timer(store, field))
            store_set_int(store, other, field,
                          max_int(object_int(stack, field), object_int(other, field)));
    }
    set_count(store, other, object_count(other) + object_count(stack));
    store_destroy(store, stack);
    return other;
}
