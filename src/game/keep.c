/* Lists and records in fields. */
#include "keep.h"

#include <inttypes.h>
#include <stdio.h>

void keep(Store *store, Object *object, FieldId field, Value value)
{
    store_set(store, object, field, value);
    value_release(value);
}

/* All but `length` items from `at`, as a sequence of the same type. */
static Value new_cut(Value sequence, size_t at, size_t length)
{
    ARRAY(Value) items = {0};
    for (size_t i = 0; i < sequence.list->count; i++)
        if (i < at || i >= at + length)
            array_push(&items, value_retain(sequence.list->items[i]));
    Value rest = !items.count                    ? NULL_VALUE
                 : sequence.type == VALUE_RECORD ? value_new_record(items.items, items.count / 2)
                                                 : value_new_list(items.items, items.count);
    array_free(&items);
    return rest;
}

Value record_new_with(Value record, const char *key, Value value)
{
    if (value.type != VALUE_NULL) {
        Value with = value_with(record, key, value);
        value_release(value);
        return with;
    }
    for (size_t i = 0; record.type == VALUE_RECORD && i < value_count(record); i++)
        if (strcmp(value_key_at(record, i), key) == 0)
            return new_cut(record, 2 * i, 2);
    return value_retain(record);
}

Value list_new_without(Value list, size_t index)
{
    return list.type == VALUE_LIST ? new_cut(list, index, 1) : NULL_VALUE;
}

void keep_member(Store *store, Object *object, FieldId field, const char *key, Value value)
{
    keep(store, object, field, record_new_with(object_get(object, field), key, value));
}

void keep_last(Store *store, Object *object, FieldId field, Value item, size_t most)
{
    Value before = object_get(object, field);
    size_t count = value_count(before);
    ARRAY(Value) items = {0};
    for (size_t i = count < most ? 0 : count + 1 - most; i < count; i++)
        array_push(&items, value_retain(value_at(before, i)));
    array_push(&items, item);
    keep(store, object, field, value_new_list(items.items, items.count));
    array_free(&items);
}

int list_find(Value list, const char *text)
{
    for (size_t i = 0; i < value_count(list); i++)
        if (strcmp(value_as_text(value_at(list, i)), text) == 0)
            return (int)i;
    return -1;
}

Object *keeper(Store *store, Template *template, const char *name, bool make)
{
    char *tag = mem_format("%s/%s", template->schema->name, name);
    Object *object = store_tagged(store, tag);
    if (!object && make) {
        object = store_create(store, template, NULL);
        store_set_text(store, object, F_TAG, tag);
    }
    free(tag);
    return object;
}

Object *keeper_of_account(Store *store, Template *template, int64_t account, bool make)
{
    char name[24];
    snprintf(name, sizeof name, "%" PRId64, account);
    return keeper(store, template, name, make);
}

bool words_hold(Value words, const char *word)
{
    return list_find(words, word) >= 0;
}

void words_add(Store *store, Object *object, FieldId field, const char *word)
{
    if (!words_hold(object_get(object, field), word))
        keep_last(store, object, field, value_new_text(word), SIZE_MAX);
}

static int ids_find(Value ids, const Object *object)
{
    for (size_t i = 0; i < value_count(ids); i++)
        if (value_as_int(value_at(ids, i)) == (int64_t)object->id)
            return (int)i;
    return -1;
}

bool ids_hold(Value ids, const Object *object)
{
    return ids_find(ids, object) >= 0;
}

void ids_add(Store *store, Object *object, FieldId field, const Object *added, size_t most)
{
    if (!ids_hold(object_get(object, field), added))
        keep_last(store, object, field, value_int((int64_t)added->id), most);
}

void ids_remove(Store *store, Object *object, FieldId field, const Object *removed)
{
    Value ids = object_get(object, field);
    int at = ids_find(ids, removed);
    if (at >= 0)
        keep(store, object, field, list_new_without(ids, (size_t)at));
}

void tally_set(Store *store, Object *object, FieldId field, const char *key, int64_t number)
{
    keep_member(store, object, field, key, number ? value_int(number) : NULL_VALUE);
}
