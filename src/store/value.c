#include "loam/store/value.h"

#include "loam/base/json.h"

Value value_new_bytes(const char *bytes, size_t length)
{
    Text *text = mem_resize(NULL, sizeof *text + length + 1);
    *text = (Text){.references = 1, .length = (uint32_t)length};
    if (length)
        memcpy(text->bytes, bytes, length);
    text->bytes[length] = '\0';
    return (Value){VALUE_TEXT, .text = text};
}

Value value_new_text(const char *text)
{
    return value_new_bytes(text, strlen(text));
}

/* Its items are null until the caller fills them in. */
static Value new_sequence(ValueType type, size_t count)
{
    List *list = mem_new(sizeof *list + count * sizeof *list->items);
    *list = (List){.references = 1, .count = (uint32_t)count};
    return (Value){type, .list = list};
}

Value value_new_list(const Value *items, size_t count)
{
    Value list = new_sequence(VALUE_LIST, count);
    if (count)
        memcpy(list.list->items, items, count * sizeof *items);
    return list;
}

Value value_new_record(const Value *pairs, size_t count)
{
    Value record = value_new_list(pairs, 2 * count);
    record.type = VALUE_RECORD;
    return record;
}

/* The member's index, or the count of members. */
static size_t find_member(Value record, const char *key)
{
    size_t count = record.type == VALUE_RECORD ? value_count(record) : 0, at = 0;
    while (at < count && strcmp(value_key_at(record, at), key) != 0)
        at++;
    return at;
}

Value value_member(Value record, const char *key)
{
    size_t at = find_member(record, key);
    return record.type == VALUE_RECORD && at < value_count(record) ? value_at(record, at)
                                                                   : NULL_VALUE;
}

Value value_with(Value record, const char *key, Value value)
{
    size_t count = record.type == VALUE_RECORD ? value_count(record) : 0;
    size_t at = find_member(record, key);
    Value copy = new_sequence(VALUE_RECORD, 2 * (count + (at == count)));
    Value *pairs = copy.list->items;
    for (size_t i = 0; i < 2 * count; i++)
        if (i != 2 * at + 1)
            pairs[i] = value_retain(record.list->items[i]);
    if (at == count)
        pairs[2 * at] = value_new_text(key);
    pairs[2 * at + 1] = value_retain(value);
    return copy;
}

void value_free_shared(Value value)
{
    if (value.type == VALUE_TEXT) {
        if (--value.text->references == 0)
            free(value.text);
    } else if (--value.list->references == 0) {
        for (uint32_t i = 0; i < value.list->count; i++)
            value_release(value.list->items[i]);
        free(value.list);
    }
}

bool value_equal(Value a, Value b)
{
    if (a.type != b.type)
        return false;
    if (a.type == VALUE_NULL || a.integer == b.integer)
        return true;
    if (a.type == VALUE_TEXT)
        return a.text->length == b.text->length &&
               memcmp(a.text->bytes, b.text->bytes, a.text->length) == 0;
    if (a.type < VALUE_TEXT || a.list->count != b.list->count)
        return false;
    for (uint32_t i = 0; i < a.list->count; i++)
        if (!value_equal(a.list->items[i], b.list->items[i]))
            return false;
    return true;
}

static void add_real(Buf *out, double real)
{
    json_t *json = json_real(real);
    /* Fewer digits read better, where they give the same number back. */
    char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (text && strtod(text, NULL) != real) {
        free(text);
        text = json_dumps(json, JSON_ENCODE_ANY);
    }
    buf_add(out, text ? text : "null");
    free(text);
    json_decref(json);
}

void value_add_json(Buf *out, Value value)
{
    switch (value.type) {
    case VALUE_NULL:
    case VALUE_OBJECT:
        buf_add(out, "null");
        break;
    case VALUE_BOOL:
        buf_add(out, value.integer ? "true" : "false");
        break;
    case VALUE_INT:
        buf_add_int(out, value.integer);
        break;
    case VALUE_REAL:
        add_real(out, value.real);
        break;
    case VALUE_TEXT:
        json_add_text(out, value.text->bytes, value.text->length);
        break;
    case VALUE_LIST:
    case VALUE_RECORD:
        buf_add_char(out, value.type == VALUE_LIST ? '[' : '{');
        for (uint32_t i = 0; i < value.list->count; i++) {
            if (i > 0)
                buf_add_char(out, value.type == VALUE_RECORD && i % 2 ? ':' : ',');
            value_add_json(out, value.list->items[i]);
        }
        buf_add_char(out, value.type == VALUE_LIST ? ']' : '}');
        break;
    }
}

static Value new_record_from_json(json_t *object)
{
    Value record = new_sequence(VALUE_RECORD, 2 * json_object_size(object));
    Value *pair = record.list->items;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        *pair++ = value_new_text(json_object_iter_key(at));
        *pair++ = value_new_from_json(json_object_iter_value(at));
    }
    return record;
}

Value value_new_from_json(const json_t *json)
{
    if (json_is_boolean(json))
        return value_bool(json_is_true(json));
    if (json_is_integer(json))
        return value_int(json_integer_value(json));
    if (json_is_real(json))
        return value_real(json_real_value(json));
    if (json_is_string(json))
        return value_new_bytes(json_string_value(json), json_string_length(json));
    if (json_is_object(json))
        return new_record_from_json((json_t *)json);
    if (!json_is_array(json))
        return NULL_VALUE;
    Value list = new_sequence(VALUE_LIST, json_array_size(json));
    for (uint32_t i = 0; i < list.list->count; i++)
        list.list->items[i] = value_new_from_json(json_array_get(json, i));
    return list;
}

json_t *value_to_json(Value value)
{
    switch (value.type) {
    case VALUE_BOOL:
        return json_boolean(value.integer);
    case VALUE_INT:
        return json_integer(value.integer);
    case VALUE_REAL:
        return json_real(value.real);
    case VALUE_TEXT:
        return json_stringn_nocheck(value.text->bytes, value.text->length);
    case VALUE_LIST:
    case VALUE_RECORD:
        break;
    default:
        return json_null();
    }
    json_t *json = value.type == VALUE_LIST ? json_array() : json_object();
    for (size_t i = 0; i < value_count(value); i++)
        if (value.type == VALUE_LIST)
            json_array_append_new(json, value_to_json(value_at(value, i)));
        else
            json_object_set_new(json, value_key_at(value, i), value_to_json(value_at(value, i)));
    return json;
}
