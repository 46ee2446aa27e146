/* From templates to JSON: what record.c reads, the other way. */
#include "internal.h"

#include "loam/room.h"

static json_t *new_field(const char *area_id, const FieldSpec *field, Value value);

static json_t *new_reference(const char *area_id, const FieldSpec *field, const char *key)
{
    size_t length = strlen(area_id);
    int32_t x, y;
    if (strncmp(key, area_id, length) != 0 || key[length] != ':')
        return json_string(key);
    return field->id == F_AT && tile_key_read(key, &x, &y) ? json_pack("[ii]", x, y)
                                                           : json_string(key + length + 1);
}

static json_t *new_duration(Millis duration)
{
    Buf text = {0};
    if (duration)
        duration_add(&text, duration);
    json_t *json = json_string(duration ? text.data : "never");
    buf_free(&text);
    return json;
}

/* An empty list says nothing, unless there is a default that it overrules. */
static void add_member(json_t *record, const char *area_id, const FieldSpec *field, Value value)
{
    if (field && !(field->flags & FIELD_STATE) &&
        (value.type < VALUE_LIST || value_count(value) || field->fallback ||
         field->flags & FIELD_REQUIRED))
        json_object_set_new(record, field->name, new_field(area_id, field, value));
}

/* Takes the record. */
static json_t *shortened(const Schema *schema, json_t *record)
{
    const FieldSpec *shorthand = schema_shorthand(schema);
    json_t *alone = shorthand ? json_object_get(record, shorthand->name) : NULL;
    if (!alone || json_object_size(record) > 1 || json_is_object(alone))
        return record;
    json_incref(alone);
    json_decref(record);
    return alone;
}

static json_t *new_record(const char *area_id, const Schema *schema, Value members)
{
    json_t *record = json_object();
    for (size_t i = 0; i < value_count(members); i++)
        add_member(record, area_id, schema_field(schema, value_key_at(members, i)),
                   value_at(members, i));
    return shortened(schema, record);
}

static json_t *new_field(const char *area_id, const FieldSpec *field, Value value)
{
    if (field->type == FIELD_REFERENCE)
        return new_reference(area_id, field, value_as_text(value));
    if (field->type == FIELD_DURATION)
        return new_duration(value.integer);
    if (field->type != FIELD_LIST && field->type != FIELD_MAP)
        return value_to_json(value);
    json_t *json = field->type == FIELD_LIST ? json_array() : json_object();
    for (size_t i = 0; i < value_count(value); i++) {
        json_t *record = new_record(area_id, field->members, value_at(value, i));
        if (field->type == FIELD_LIST)
            json_array_append_new(json, record);
        else
            json_object_set_new(json, value_key_at(value, i), record);
    }
    return json;
}

static json_t *add_fields(json_t *record, const Template *template, const char *area_id)
{
    for (uint32_t i = 0; i < template->fields.count; i++)
        add_member(record, area_id, kind_spec(template->kind, template->fields.items[i].field),
                   template->fields.items[i].value);
    return record;
}

static void add_to_section(json_t *json, const Template *member, bool whole)
{
    const Schema *schema = member->schema;
    json_t *section = json_object_get(json, schema->section);
    if (!whole && !schema->derive_id) {
        if (!section)
            json_object_set_new(json, schema->section, json_true());
        return;
    }
    json_t *record =
        shortened(schema, add_fields(json_object(), member, template_key(member->area)));
    if (schema->single) {
        json_object_set_new(json, schema->section, record);
        return;
    }
    if (!section)
        json_object_set_new(json, schema->section,
                            section = schema->derive_id ? json_array() : json_object());
    if (schema->derive_id)
        json_array_append_new(section, record);
    else
        json_object_set_new(section, strchr(template_key(member), ':') + 1, record);
}

static json_t *new_area(const Template *area, bool whole)
{
    json_t *json = add_fields(json_pack("{si ss}", "format", AREA_FORMAT, "id", template_key(area)),
                              area, template_key(area));
    array_each (member, &area->members)
        if ((*member)->in_file)
            add_to_section(json, *member, whole);
    return json;
}

json_t *area_new_part(const Template *template)
{
    return template->area ? shortened(template->schema, add_fields(json_object(), template,
                                                                   template_key(template->area)))
                          : new_area(template, false);
}

json_t *area_new_portable(const Template *template)
{
    return add_fields(json_object(), template, "");
}

json_t *area_new_whole(const Template *area)
{
    return new_area(area, true);
}

const Template *area_next_member(const Template *template, bool of_its_kind)
{
    bool passed = false;
    array_each (member, &template->area->members) {
        if (passed && (*member)->in_file && ((*member)->kind == template->kind) == of_its_kind)
            return *member;
        passed |= *member == template;
    }
    return NULL;
}
