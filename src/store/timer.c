/* The timers' heap. The fields are the truth: an entry is added when a timer is committed, never
 * taken out early, and ignored if its field no longer agrees with it. */
#include "internal.h"

enum { SMALLEST_SWEEP = 1024 };

/* Ties are broken by object and field, so that the order does not depend on the heap's history. */
static int compare(const void *left, const void *right)
{
    const Timer *a = left, *b = right;
    if (a->due != b->due)
        return a->due < b->due ? -1 : 1;
    if (a->object != b->object)
        return a->object < b->object ? -1 : 1;
    return (a->field > b->field) - (a->field < b->field);
}

static void sift_down(Store *store, size_t at)
{
    Timer *heap = store->timers.items, moving = heap[at];
    for (size_t child; (child = 2 * at + 1) < store->timers.count; at = child) {
        child += child + 1 < store->timers.count && compare(&heap[child + 1], &heap[child]) < 0;
        if (compare(&heap[child], &moving) >= 0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

/* The timer's object, or NULL if the entry is stale. */
static Object *owner_of(const Store *store, Timer timer)
{
    Object *object = store_object(store, timer.object);
    const Slot *slot = object ? slots_find(&object->fields, timer.field) : NULL;
    return slot && value_equal(slot->value, value_int(timer.due)) ? object : NULL;
}

/* Keeps a timer that is started over and over from filling the heap. */
static void sweep(Store *store)
{
    size_t kept = 0;
    array_each (timer, &store->timers)
        if (owner_of(store, *timer))
            store->timers.items[kept++] = *timer;
    store->timers.count = store->timers_after_sweep = kept;
    for (size_t at = kept / 2; at-- > 0;)
        sift_down(store, at);
}

void timer_queue(Store *store, const Object *object, FieldId field)
{
    if (!store->fields.items[field]->is_timer || object->life != OBJECT_LIVE)
        return;
    Value due = object_get(object, field);
    if (due.type != VALUE_INT)
        return;
    if (store->timers.count > 2 * store->timers_after_sweep + SMALLEST_SWEEP)
        sweep(store);
    Timer timer = {due.integer, object->id, field};
    array_push(&store->timers, timer);
    Timer *heap = store->timers.items;
    size_t at = store->timers.count - 1;
    for (; at > 0 && compare(&timer, &heap[(at - 1) / 2]) < 0; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = timer;
}

void store_on_timer(Store *store, FieldId timer, TimerHandler *handler, void *context)
{
    FieldInfo *field = store->fields.items[timer];
    assert(field->is_timer);
    field->on_timer = handler;
    field->timer_context = context;
}

void store_start_timer(Store *store, Object *object, FieldId timer, Millis delay)
{
    store_set_int(store, object, timer, store->state.tick + store_ticks_in(store, delay));
}

void store_set_tick_rate(Store *store, int rate)
{
    store->tick_rate = rate;
}

int store_tick_rate(const Store *store)
{
    return store->tick_rate;
}

int64_t store_ticks_in(const Store *store, Millis duration)
{
    return max_int(1, (duration * store->tick_rate + SECOND - 1) / SECOND);
}

Millis store_now(const Store *store)
{
    return store->state.tick * SECOND / store->tick_rate;
}

int64_t store_tick(const Store *store)
{
    return store->state.tick;
}

void store_advance(Store *store)
{
    assert(!store->open);
    store->state.tick++;
}

bool store_run_timer(Store *store)
{
    while (store->timers.count > 0 && store->timers.items[0].due <= store->state.tick) {
        Timer timer = store->timers.items[0];
        store->timers.items[0] = store->timers.items[--store->timers.count];
        sift_down(store, 0);
        Object *object = owner_of(store, timer);
        if (!object)
            continue;
        const FieldInfo *field = store->fields.items[timer.field];
        const FieldSpec *spec = kind_spec(object->template->kind, timer.field);
        /* Another kind may use a timer's name for a plain field. */
        if (!field->on_timer || !spec || spec->type != FIELD_TIMER)
            continue;
        store_begin(store);
        store_set(store, object, timer.field, NULL_VALUE);
        field->on_timer(field->timer_context, object);
        store_commit(store);
        return true;
    }
    return false;
}
