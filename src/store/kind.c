/* Kinds, and the names of their fields. */
#include "internal.h"

static FieldInfo *add_field(Store *store, const char *name, FieldId id)
{
    if (!id) {
        id = (FieldId)store->fields.count;
        array_push(&store->fields, NULL);
    }
    assert(!store->fields.items[id] && "two fields have one constant");
    FieldInfo *field = mem_new(sizeof *field);
    *field = (FieldInfo){.name = mem_copy_text(name), .id = id};
    store->fields.items[id] = field;
    map_put(&store->field_by_name, field->name, field);
    return field;
}

FieldId store_field(Store *store, const char *name)
{
    const FieldInfo *field = map_get(&store->field_by_name, name);
    return (field ? field : add_field(store, name, 0))->id;
}

const char *store_field_name(const Store *store, FieldId field)
{
    return store->fields.items[field]->name;
}

static FieldId declare(Store *store, const FieldSpec *spec)
{
    FieldInfo *field = map_get(&store->field_by_name, spec->name);
    if (!field)
        field = add_field(store, spec->name, spec->id);
    assert((!spec->id || spec->id == field->id) && "every row of this name needs its constant");
    field->is_timer |= spec->type == FIELD_TIMER;
    return field->id;
}

static Value new_default(const FieldSpec *spec)
{
    if (!spec->fallback)
        return NULL_VALUE;
    json_t *json = json_loads(spec->fallback, JSON_DECODE_ANY, NULL);
    assert(json && "a default must be JSON");
    Value value = value_new_from_json(json);
    json_decref(json);
    return value;
}

Kind *store_define_kind(Store *store, const Schema *schema)
{
    assert(!store_kind(store, schema->name));
    Kind *kind = mem_new(sizeof *kind);
    kind->schema = schema;
    for (size_t i = 0; i < schema->field_count; i++)
        kind->field_limit =
            (FieldId)max_int(kind->field_limit, declare(store, &schema->fields[i]) + 1);
    kind->specs = mem_new(kind->field_limit * sizeof *kind->specs);
    kind->defaults = mem_new(kind->field_limit * sizeof *kind->defaults);
    for (size_t i = 0; i < schema->field_count; i++) {
        FieldId field = store_field(store, schema->fields[i].name);
        kind->specs[field] = &schema->fields[i];
        kind->defaults[field] = new_default(&schema->fields[i]);
    }
    array_push(&store->kinds, kind);
    return kind;
}

Kind *store_kind(const Store *store, const char *name)
{
    array_each (kind, &store->kinds)
        if (strcmp((*kind)->schema->name, name) == 0)
            return *kind;
    return NULL;
}

Kind *store_kind_at(const Store *store, size_t index)
{
    return index < store->kinds.count ? store->kinds.items[index] : NULL;
}

void kind_free(Kind *kind)
{
    array_each (template, &kind->templates) {
        slots_free(&(*template)->fields);
        value_release((*template)->key);
        array_free(&(*template)->members);
        free((*template)->cache);
        free(*template);
    }
    for (FieldId field = 0; field < kind->field_limit; field++)
        value_release(kind->defaults[field]);
    array_free(&kind->templates);
    map_free(&kind->by_key);
    free(kind->specs);
    free(kind->defaults);
    free(kind);
}
