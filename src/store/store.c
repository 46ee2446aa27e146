/* The store's life, and its transactions. */
#include "internal.h"

#include "loam/base/random.h"

/* Loading a world is one huge transaction, whose tables should not stay that size. */
enum { KEPT_CAPACITY = 16384 };

#define array_reset(array)                                                                         \
    ((array)->capacity > KEPT_CAPACITY ? (void)array_free(array) : (void)((array)->count = 0))

Store *store_new(uint64_t seed)
{
    Store *store = mem_new(sizeof *store);
    store->state = (StoreState){.next_id = 1, .random = seed};
    store->tick_rate = SECOND / TICK_MILLIS;
    store->tile_keys[0] = value_new_text("x");
    store->tile_keys[1] = value_new_text("y");
    while (store->fields.count < CONSTANT_FIELDS_END)
        array_push(&store->fields, NULL);
    return store;
}

static void drop_events_from(Store *store, size_t first)
{
    while (store->result.events.count > first)
        value_release(store->result.events.items[--store->result.events.count].detail);
}

/* Lets go of what the last transaction's listeners could still read. */
static void forget_last(Store *store)
{
    array_each (undo, &store->undo)
        if (undo->kind == UNDO_SET)
            value_release(undo->before);
        else if (undo->kind > UNDO_ADD_TEMPLATE)
            undo_forget(undo);
    array_each (object, &store->removed)
        object_free(*object);
    drop_events_from(store, 0);
    array_reset(&store->undo);
    array_reset(&store->removed);
    array_reset(&store->field_changes);
    array_reset(&store->result.changes);
    array_reset(&store->result.templates);
    array_reset(&store->result.events);
    array_reset(&store->result.messages);
    buf_clear(&store->result.words);
}

void store_free(Store *store)
{
    if (store->open)
        store_rollback(store);
    forget_last(store);
    map_each (entry, &store->objects)
        object_free(entry->value);
    array_each (kind, &store->kinds)
        kind_free(*kind);
    array_each (field, &store->fields) {
        if (*field)
            free((*field)->name);
        free(*field);
    }
    map_free(&store->objects);
    map_free(&store->tagged);
    map_each (entry, &store->cells)
        cell_free(entry->value);
    map_free(&store->cells);
    value_release(store->tile_keys[0]);
    value_release(store->tile_keys[1]);
    map_free(&store->field_by_name);
    array_free(&store->kinds);
    array_free(&store->fields);
    array_free(&store->cached);
    array_free(&store->undo);
    array_free(&store->removed);
    array_free(&store->field_changes);
    array_free(&store->listeners);
    array_free(&store->timers);
    array_free(&store->result.changes);
    array_free(&store->result.templates);
    array_free(&store->result.events);
    array_free(&store->result.messages);
    buf_free(&store->result.words);
    free(store);
}

void store_listen(Store *store, CommitListener *listener, void *context)
{
    array_push(&store->listeners, (Listener){listener, context});
}

void store_before_commit(Store *store, Settler *settler, void *context)
{
    store->settler = settler;
    store->settler_context = context;
}

void store_begin(Store *store)
{
    assert(!store->open);
    forget_last(store);
    store->open = true;
    store->beginning = store_savepoint(store);
}

Savepoint store_savepoint(const Store *store)
{
    assert(store->open);
    return (Savepoint){store->undo.count, store->result.events.count, store->result.messages.count,
                       store->result.words.length, store->state};
}

void store_rollback_to(Store *store, Savepoint savepoint)
{
    assert(store->open && savepoint.undo <= store->undo.count);
    while (store->undo.count > savepoint.undo) {
        const Undo *undo = &store->undo.items[--store->undo.count];
        if (undo->kind >= UNDO_ADD_TEMPLATE)
            template_undo(store, undo);
        else
            object_undo(store, undo);
    }
    drop_events_from(store, savepoint.events);
    store->result.messages.count = savepoint.messages;
    buf_set_length(&store->result.words, savepoint.words);
    store->state = savepoint.state;
}

void store_rollback(Store *store)
{
    store_rollback_to(store, store->beginning);
    store->open = false;
}

const ChangeSet *store_commit(Store *store)
{
    assert(store->open);
    if (store->undo.count > 0) {
        if (store->settler)
            store->settler(store->settler_context);
        objects_sweep(store);
        changes_gather(store);
    }
    /* It stays open meanwhile, so that a listener which begins another is caught. */
    array_each (listener, &store->listeners)
        listener->listener(listener->context, &store->result);
    store->open = false;
    return &store->result;
}

StoreState store_state(const Store *store)
{
    return store->state;
}

void store_resume(Store *store, StoreState state)
{
    assert(!store->open);
    store->state = state;
}

void store_emit(Store *store, Event event)
{
    assert(store->open);
    value_retain(event.detail);
    array_push(&store->result.events, event);
}

void store_send(Store *store, Object *reader, const Buf *text)
{
    assert(store->open);
    Buf *words = &store->result.words;
    size_t offset = words->length;
    buf_add_bytes(words, text->data, text->length);
    if (text->length == 0 || text->data[text->length - 1] != '\n')
        buf_add_char(words, '\n');
    array_push(&store->result.messages,
               (Message){reader, (uint32_t)offset, (uint32_t)(words->length - offset)});
}

void store_send_again(Store *store, Object *reader)
{
    assert(store->open && store->result.messages.count > 0);
    Message message = store->result.messages.items[store->result.messages.count - 1];
    message.reader = reader;
    array_push(&store->result.messages, message);
}

int64_t store_random(Store *store, int64_t low, int64_t high)
{
    assert(store->open);
    /* With the tick as salt, a draw that a refusal gave back differs on a later try. */
    Random random = {store->state.random, (uint64_t)store->state.tick};
    int64_t draw = random_between(&random, low, high);
    store->state.random = random.state;
    return draw;
}
