/* The value of a field. Texts, lists and records never change once made, and are shared by
 * counting references, so only the thread that owns the store may touch them.
 * A function that returns a Value lends it, unless its name has _new, _with or _retain. */
#ifndef LOAM_STORE_VALUE_H
#define LOAM_STORE_VALUE_H

#include "loam/base/buf.h"

#include <jansson.h>

typedef enum {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INT,
    VALUE_REAL,
    VALUE_OBJECT, /* Only for rules while they run. It is never stored, emitted or written. */
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_RECORD
} ValueType;

typedef struct Text Text;
typedef struct List List;

/* Null when zeroed. */
typedef struct {
    ValueType type;
    union {
        int64_t integer; /* A bool is 0 or 1. */
        double real;
        struct Object *object;
        Text *text;
        List *list; /* A record is a list of key, value, key, value, in the order written. */
    };
} Value;

struct Text {
    uint32_t references, length;
    char bytes[];
};

struct List {
    uint32_t references, count;
    Value items[];
};

#define NULL_VALUE ((Value){0})

static inline Value value_bool(bool truth)
{
    return (Value){VALUE_BOOL, .integer = truth};
}

static inline Value value_int(int64_t integer)
{
    return (Value){VALUE_INT, .integer = integer};
}

static inline Value value_real(double real)
{
    return (Value){VALUE_REAL, .real = real};
}

static inline Value value_object(struct Object *object)
{
    return object ? (Value){VALUE_OBJECT, .object = object} : NULL_VALUE;
}

Value value_new_bytes(const char *bytes, size_t length);
Value value_new_text(const char *text);
/* Both take the items. A record's are `count` pairs of a text and a value, with no key twice. */
Value value_new_list(const Value *items, size_t count);
Value value_new_record(const Value *pairs, size_t count);
/* A copy of a record (or of null, as an empty one) in which `key` has this value. */
Value value_with(Value record, const char *key, Value value);

void value_free_shared(Value value);

static inline Value value_retain(Value value)
{
    if (value.type == VALUE_TEXT)
        value.text->references++;
    else if (value.type > VALUE_TEXT)
        value.list->references++;
    return value;
}

static inline void value_release(Value value)
{
    if (value.type >= VALUE_TEXT)
        value_free_shared(value);
}

/* Each of these gives 0, false, "" or null for a value of another type. */
static inline int64_t value_as_int(Value value)
{
    return value.type == VALUE_INT ? value.integer : 0;
}

static inline bool value_as_bool(Value value)
{
    return value.type == VALUE_BOOL && value.integer;
}

static inline const char *value_as_text(Value value)
{
    return value.type == VALUE_TEXT ? value.text->bytes : "";
}

/* A list's items, or a record's members. */
static inline size_t value_count(Value value)
{
    return value.type == VALUE_LIST     ? value.list->count
           : value.type == VALUE_RECORD ? value.list->count / 2
                                        : 0;
}

/* The index must be below value_count. */
static inline Value value_at(Value value, size_t index)
{
    return value.list->items[value.type == VALUE_RECORD ? 2 * index + 1 : index];
}

static inline const char *value_key_at(Value record, size_t index)
{
    return record.list->items[2 * index].text->bytes;
}

Value value_member(Value record, const char *key);

/* Same type, same content, same order. */
bool value_equal(Value a, Value b);

void value_add_json(Buf *out, Value value);
json_t *value_to_json(Value value);
Value value_new_from_json(const json_t *json);

#endif
