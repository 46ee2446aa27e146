#include "effects.h"

/* Each step is one of these bytes and its operands. All but the first two concern the object that
 * was last named. */
enum {
    STEP_OBJECT = 'O', /* table, id */
    STEP_DELETE = 'D', /* table, id */
    STEP_CREATE = 'C', /* kind, template */
    STEP_MOVE = 'M',   /* holder, position */
    STEP_SET = 'S',    /* name, JSON */
};

enum { LONGEST_NUMBER = 10 };

/* ---- Writing ---- */

static void add_number(Buf *out, uint64_t number)
{
    char *at = buf_reserve(out, LONGEST_NUMBER);
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at++ = (char)number;
    buf_set_length(out, (size_t)(at - out->data));
}

static void add_text(Buf *out, const char *text)
{
    buf_add_bytes(out, text, strlen(text) + 1);
}

static void add_numbers(Buf *out, char step, uint64_t first, uint64_t second)
{
    buf_add_char(out, step);
    add_number(out, first);
    add_number(out, second);
}

static void add_set(Buf *out, const char *name, Value value)
{
    buf_add_char(out, STEP_SET);
    add_text(out, name);
    value_add_json(out, value);
    buf_add_char(out, '\0');
}

static void add_field(Buf *out, const Store *store, const Table *table, const Object *object,
                      FieldId field)
{
    if (!object_saves(object, field))
        return;
    const char *name = store_field_name(store, field);
    /* A record's columns show what the game would: the template's value where it has no other. */
    bool shown = slots_find(&object->fields, field) || (table->kind && table_column(table, name));
    add_set(out, name, shown ? object_get(object, field) : NULL_VALUE);
}

static void add_creation(Buf *out, const Store *store, const Table *table, const Object *object)
{
    const Kind *kind = object->template->kind;
    buf_add_char(out, STEP_CREATE);
    add_text(out, kind->schema->name);
    add_text(out, template_key(object->template));
    for (uint32_t i = 0; i < object->fields.count; i++)
        add_field(out, store, table, object, object->fields.items[i].field);
    for (FieldId field = 0; table->kind && field < kind->field_limit; field++)
        if (kind->specs[field] && !slots_find(&object->fields, field) &&
            table_column(table, kind->specs[field]->name))
            add_field(out, store, table, object, field);
}

static void add_change(Buf *out, const Store *store, const Change *change)
{
    const Object *object = change->object;
    const Table *table = table_of_object(object);
    if (change->what & CHANGE_DESTROYED) {
        add_numbers(out, STEP_DELETE, table_index(table), object->id);
        return;
    }
    size_t start = out->length;
    add_numbers(out, STEP_OBJECT, table_index(table), object->id);
    size_t named = out->length;
    if (change->what & CHANGE_CREATED)
        add_creation(out, store, table, object);
    if (!table->kind && change->what & (CHANGE_CREATED | CHANGE_MOVED))
        add_numbers(out, STEP_MOVE, object->holder ? object->holder->id : 0,
                    (uint64_t)object->position);
    for (const FieldChange *field = change->fields; field; field = field->next)
        add_field(out, store, table, object, field->field);
    if (out->length == named)
        buf_set_length(out, start);
}

void effects_add(Buf *out, const Store *store, const ChangeSet *changes)
{
    array_each (change, &changes->changes)
        add_change(out, store, change);
}

/* ---- Reading. Running past the end leaves `at` beyond it. ---- */

typedef struct {
    const char *at, *end;
} Cursor;

static uint64_t read_number(Cursor *cursor)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && cursor->at <= cursor->end; shift += 7) {
        unsigned char byte = (unsigned char)*cursor->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

static const char *read_text(Cursor *cursor)
{
    if (cursor->at > cursor->end)
        return "";
    const char *text = cursor->at;
    cursor->at += strnlen(text, (size_t)(cursor->end - text)) + 1;
    return text;
}

/* NULL if there is no such table. */
static Effect *read_object(Effects *effects, Cursor *cursor)
{
    uint64_t table = read_number(cursor);
    ObjectId id = read_number(cursor);
    if (table >= TABLE_COUNT)
        return NULL;
    Effect *effect = map_get_id(&effects->by_id, id);
    if (!effect) {
        effect = mem_new(sizeof *effect);
        *effect = (Effect){.id = id, .table = &persist_tables[table]};
        map_put_id(&effects->by_id, id, effect);
        array_push(&effects->all, effect);
    }
    return effect;
}

FieldEffect *effect_field(const Effect *effect, const char *name)
{
    array_each (field, &effect->fields)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

static void read_set(Effect *effect, Cursor *cursor)
{
    const char *name = read_text(cursor);
    const char *json = read_text(cursor);
    FieldEffect *earlier = cursor->at <= cursor->end ? effect_field(effect, name) : NULL;
    if (earlier)
        earlier->json = json;
    else
        array_push(&effect->fields, (FieldEffect){name, json});
}

bool effects_gather(Effects *effects, const char *bytes, size_t length)
{
    Cursor cursor = {bytes, bytes + length};
    Effect *effect = NULL;
    while (cursor.at < cursor.end) {
        char step = *cursor.at++;
        if (step == STEP_OBJECT || step == STEP_DELETE)
            effect = read_object(effects, &cursor);
        if (!effect)
            return false;
        switch (step) {
        case STEP_OBJECT:
            break;
        case STEP_DELETE:
            effect->deleted = true;
            break;
        case STEP_CREATE:
            effect->created = true;
            effect->kind = read_text(&cursor);
            effect->template = read_text(&cursor);
            break;
        case STEP_MOVE:
            effect->moved = true;
            effect->holder = read_number(&cursor);
            effect->position = (int64_t)read_number(&cursor);
            break;
        case STEP_SET:
            read_set(effect, &cursor);
            break;
        default:
            return false;
        }
    }
    return cursor.at == cursor.end;
}

void effects_free(Effects *effects)
{
    array_each (effect, &effects->all) {
        array_free(&(*effect)->fields);
        free(*effect);
    }
    array_free(&effects->all);
    map_free(&effects->by_id);
}
