/* Every change to an object, each beside the way to undo it. */
#include "internal.h"

bool object_saves(const Object *object, FieldId field)
{
    const FieldSpec *spec = kind_spec(object->template->kind, field);
    return !spec || !(spec->flags & FIELD_UNSAVED);
}

bool object_within(const Object *object, const Object *holder)
{
    while (object && object != holder)
        object = object->holder;
    return object != NULL;
}

Object *object_walk(const Object *object, const Object *root)
{
    if (object->first)
        return object->first;
    while (object != root && !object->next)
        object = object->holder;
    return object == root ? NULL : object->next;
}

void object_free(Object *object)
{
    slots_free(&object->fields);
    free(object);
}

Object *store_object(const Store *store, ObjectId id)
{
    return map_get_id(&store->objects, id);
}

size_t store_object_count(const Store *store)
{
    return store->objects.count;
}

Object *store_tagged(const Store *store, const char *tag)
{
    return map_get(&store->tagged, tag);
}

/* ---- The lists that an object is in ---- */

static void enter_holder(Store *store, Object *object, Object *holder, Object *previous,
                         int64_t position)
{
    object->holder = holder;
    object->position = position;
    if (!holder)
        return;
    object->previous = previous;
    object->next = previous ? previous->next : holder->first;
    *(previous ? &previous->next : &holder->first) = object;
    *(object->next ? &object->next->previous : &holder->last) = object;
    cell_enter(store, object);
}

/* What a newcomer follows: the last record, if it is one, and otherwise the last of all. */
static Object *last_for(const Object *object, const Object *holder)
{
    if (!holder || !object_is_record(object))
        return holder ? holder->last : NULL;
    Object *last = NULL;
    records_each (record, holder)
        last = record;
    return last;
}

static void enter_holder_last(Store *store, Object *object, Object *holder)
{
    Object *last = last_for(object, holder);
    enter_holder(store, object, holder, last,
                 last ? last->position + (last->position < INT64_MAX) : 0);
}

static void leave_holder(Store *store, Object *object)
{
    cell_leave(store, object);
    if (object->holder) {
        *(object->previous ? &object->previous->next : &object->holder->first) = object->next;
        *(object->next ? &object->next->previous : &object->holder->last) = object->previous;
    }
    object->holder = object->previous = object->next = NULL;
}

static const char *tag_of(const Object *object)
{
    const Slot *slot = slots_find(&object->fields, F_TAG);
    return slot && slot->value.type == VALUE_TEXT ? slot->value.text->bytes : NULL;
}

/* The index borrows each key from the first object of its list. */
static void enter_tagged(Store *store, Object *object)
{
    const char *tag = tag_of(object);
    if (!tag)
        return;
    object->next_tagged = map_get(&store->tagged, tag);
    if (object->next_tagged)
        object->next_tagged->previous_tagged = object;
    map_put(&store->tagged, tag, object);
}

static void leave_tagged(Store *store, Object *object)
{
    const char *tag = tag_of(object);
    if (!tag)
        return;
    Object *previous = object->previous_tagged, *next = object->next_tagged;
    if (next)
        next->previous_tagged = previous;
    if (previous)
        previous->next_tagged = next;
    else if (next)
        map_put(&store->tagged, tag_of(next), next);
    else
        map_remove(&store->tagged, tag);
    object->previous_tagged = object->next_tagged = NULL;
}

static void revise(const Object *object)
{
    Kind *kind = object->template->kind;
    if (kind->last_revised != object->id)
        kind->revised_from = kind->revision;
    kind->last_revised = object->id;
    kind->revision++;
}

static void enter_store(Store *store, Object *object)
{
    Template *template = object->template;
    object->life = OBJECT_LIVE;
    object->next_instance = template->first_instance;
    if (object->next_instance)
        object->next_instance->previous_instance = object;
    template->first_instance = object;
    template->instance_count++;
    revise(object);
    map_put_id(&store->objects, object->id, object);
    enter_tagged(store, object);
    cell_enter(store, object);
}

static void leave_store(Store *store, Object *object, ObjectLife life)
{
    Template *template = object->template;
    Object *previous = object->previous_instance, *next = object->next_instance;
    *(previous ? &previous->next_instance : &template->first_instance) = next;
    if (next)
        next->previous_instance = previous;
    object->previous_instance = object->next_instance = NULL;
    object->life = life;
    template->instance_count--;
    revise(object);
    map_remove_id(&store->objects, object->id);
    leave_tagged(store, object);
    cell_leave(store, object);
}

/* ---- Changes ---- */

static Object *new_object(Store *store, ObjectId id, Template *template, UndoKind how)
{
    assert(store->open);
    Object *object = mem_new(sizeof *object);
    *object = (Object){.id = id, .template = template};
    array_push(&store->undo, (Undo){how, .object = object});
    return object;
}

Object *store_create(Store *store, Template *template, Object *holder)
{
    assert(!holder || holder->life == OBJECT_LIVE);
    Object *object = new_object(store, store->state.next_id++, template, UNDO_CREATE);
    enter_holder_last(store, object, holder);
    enter_store(store, object);
    return object;
}

Object *store_load(Store *store, ObjectId id, Template *template, Object *holder, int64_t position,
                   const Slot *fields, size_t count)
{
    Slots slots = {0};
    slots_fill(&slots, fields, count);
    if (store_object(store, id)) {
        slots_free(&slots);
        return NULL;
    }
    Object *object = new_object(store, id, template, UNDO_LOAD);
    object->fields = slots;
    enter_holder(store, object, holder, last_for(object, holder), position);
    enter_store(store, object);
    return object;
}

static void leave_place(Store *store, Object *object, UndoKind how)
{
    assert(store->open && object->life == OBJECT_LIVE);
    array_push(&store->undo, (Undo){how, .object = object,
                                    .place = {object->holder, object->previous, object->position}});
    leave_holder(store, object);
}

void store_destroy(Store *store, Object *object)
{
    leave_place(store, object, UNDO_DESTROY);
    for (Object *part = object; part; part = object_walk(part, object)) {
        assert(part == object || !part->template->schema->on_demand);
        leave_store(store, part, OBJECT_DESTROYED);
    }
}

void store_unload(Store *store, Object *record)
{
    assert(record->template->schema->on_demand);
    leave_place(store, record, UNDO_UNLOAD);
    for (Object *part = record; part; part = object_walk(part, record))
        leave_store(store, part, OBJECT_UNLOADED);
}

bool store_move(Store *store, Object *object, Object *holder)
{
    assert(!holder || holder->life == OBJECT_LIVE);
    if (object_within(holder, object))
        return false;
    leave_place(store, object, UNDO_MOVE);
    enter_holder_last(store, object, holder);
    return true;
}

static Value exchange(Store *store, Object *object, FieldId field, Value value)
{
    if (field == F_TAG)
        leave_tagged(store, object);
    Value before = slots_exchange(&object->fields, field, value);
    revise(object);
    if (field == F_TAG)
        enter_tagged(store, object);
    if (field == F_AT)
        cell_follow(store, object, value);
    return before;
}

void store_set(Store *store, Object *object, FieldId field, Value value)
{
    assert(store->open && object->life == OBJECT_LIVE);
    const Slot *slot = slots_find(&object->fields, field);
    if (value_equal(slot ? slot->value : NULL_VALUE, value))
        return;
    Value before = exchange(store, object, field, value_retain(value));
    array_push(&store->undo, (Undo){UNDO_SET, field, .object = object, .before = before});
}

void store_set_int(Store *store, Object *object, FieldId field, int64_t integer)
{
    store_set(store, object, field, value_int(integer));
}

void store_set_text(Store *store, Object *object, FieldId field, const char *text)
{
    Value value = value_new_text(text);
    store_set(store, object, field, value);
    value_release(value);
}

void store_sweep(Store *store, Object *object)
{
    if (!object->template->schema->fleeting || object->first || object->life != OBJECT_LIVE)
        return;
    array_each (slot, &object->fields)
        if (slot->field != F_AT && object_saves(object, slot->field))
            return;
    store_destroy(store, object);
}

void objects_sweep(Store *store)
{
    for (size_t i = 0, count = store->undo.count; i < count; i++) {
        const Undo *undo = &store->undo.items[i];
        if (undo->kind == UNDO_CREATE || undo->kind == UNDO_SET)
            store_sweep(store, undo->object);
        else if (undo->kind > UNDO_LOAD && undo->kind <= UNDO_MOVE && undo->place.holder)
            store_sweep(store, undo->place.holder);
    }
}

void object_undo(Store *store, const Undo *undo)
{
    Object *object = undo->object;
    if (undo->kind == UNDO_SET) {
        value_release(exchange(store, object, undo->field, undo->before));
        return;
    }
    leave_holder(store, object);
    if (undo->kind == UNDO_CREATE || undo->kind == UNDO_LOAD) {
        leave_store(store, object, OBJECT_DESTROYED);
        array_push(&store->removed, object);
        return;
    }
    enter_holder(store, object, undo->place.holder, undo->place.previous, undo->place.position);
    if (undo->kind != UNDO_MOVE)
        for (Object *part = object; part; part = object_walk(part, object))
            enter_store(store, part);
}
