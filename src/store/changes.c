/* Turns the undo log, which has every step, into the change set, which has the net result. */
#include "internal.h"

/* Marks a change whose old_holder is settled. It never reaches a listener. */
enum { HOLDER_KNOWN = 1 << 15 };

static Change *change_for(Store *store, Object *object)
{
    if (!object->change) {
        array_push(&store->result.changes, (Change){object, .old_holder = object->holder});
        object->change = (uint32_t)store->result.changes.count;
    }
    return &store->result.changes.items[object->change - 1];
}

static void note_holder(Change *change, Object *old_holder)
{
    if (!(change->what & HOLDER_KNOWN))
        change->old_holder = old_holder;
    change->what |= HOLDER_KNOWN;
}

static void note_field(Store *store, Change *change, const Undo *undo)
{
    if (change->what & CHANGE_CREATED)
        return;
    for (const FieldChange *field = change->fields; field; field = field->next)
        if (field->field == undo->field)
            return;
    FieldChange *field = &store->field_changes.items[store->field_changes.count++];
    *field = (FieldChange){undo->field, undo->before, change->fields};
    change->fields = field;
}

static void note_object_step(Store *store, const Undo *undo)
{
    Object *object = undo->object;
    Change *change = change_for(store, object);
    if (undo->kind == UNDO_SET) {
        note_field(store, change, undo);
    } else if (undo->kind == UNDO_CREATE || undo->kind == UNDO_LOAD) {
        note_holder(change, NULL);
        change->what |= undo->kind == UNDO_CREATE ? CHANGE_CREATED : CHANGE_LOADED;
    } else if (undo->kind == UNDO_MOVE) {
        note_holder(change, undo->place.holder);
        change->what |= CHANGE_MOVED;
    } else {
        note_holder(change, undo->place.holder);
        change->what |= undo->kind == UNDO_UNLOAD ? CHANGE_UNLOADED : 0;
        for (Object *part = object; part; part = object_walk(part, object)) {
            array_push(&store->removed, part);
            if (undo->kind == UNDO_DESTROY)
                change_for(store, part)->what |= CHANGE_DESTROYED;
        }
    }
}

/* Drops the fields that ended as they began, and queues the timers among the rest. */
static void settle_fields(Store *store, Change *change)
{
    const Object *object = change->object;
    for (const FieldChange **link = &change->fields; *link;) {
        FieldChange *field = (FieldChange *)*link;
        const Slot *now = slots_find(&object->fields, field->field);
        if (value_equal(field->before, now ? now->value : NULL_VALUE)) {
            *link = field->next;
            continue;
        }
        if (!(change->what & CHANGE_LOADED))
            timer_queue(store, object, field->field);
        link = &field->next;
    }
    if (change->what & (CHANGE_CREATED | CHANGE_LOADED))
        for (uint32_t i = 0; i < object->fields.count; i++)
            timer_queue(store, object, object->fields.items[i].field);
}

/* Returns whether anything is left to tell. */
static bool settle(Store *store, Change *change)
{
    change->object->change = 0;
    change->what &= ~(unsigned)HOLDER_KNOWN;
    if (change->what & (CHANGE_CREATED | CHANGE_DESTROYED))
        change->what &= ~(unsigned)CHANGE_MOVED;
    if (change->what & CHANGE_DESTROYED) {
        change->fields = NULL;
        return !(change->what & CHANGE_CREATED);
    }
    settle_fields(store, change);
    return change->what || change->fields;
}

void changes_gather(Store *store)
{
    /* Field changes point at each other, so they must not move while they are added. */
    if (store->field_changes.capacity < store->undo.count) {
        store->field_changes.capacity = store->undo.capacity;
        store->field_changes.items =
            mem_resize(store->field_changes.items, store->undo.capacity * sizeof(FieldChange));
    }
    array_each (undo, &store->undo) {
        if (undo->kind < UNDO_ADD_TEMPLATE)
            note_object_step(store, undo);
        else
            array_push(&store->result.templates, undo->template);
    }
    size_t kept = 0;
    array_each (change, &store->result.changes)
        if (settle(store, change))
            store->result.changes.items[kept++] = *change;
    store->result.changes.count = kept;
}
