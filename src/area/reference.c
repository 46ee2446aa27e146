/* The reference of area files, written from the schemas. */
#include "internal.h"

typedef ARRAY(const Schema *) Schemas;

/* Adds a schema, then those of the records within it, each once. */
static void gather(Schemas *schemas, const Schema *schema)
{
    array_each (known, schemas)
        if (*known == schema)
            return;
    array_push(schemas, schema);
    for (size_t i = 0; i < schema->field_count; i++)
        if (schema->fields[i].members && !(schema->fields[i].flags & FIELD_STATE))
            gather(schemas, schema->fields[i].members);
}

static void add_default(Buf *out, const FieldSpec *field)
{
    int64_t duration;
    if (field->flags & FIELD_REQUIRED) {
        buf_add(out, "required");
    } else if (field->fallback && field->type == FIELD_DURATION &&
               text_to_int(field->fallback, &duration)) {
        buf_add(out, "`\"");
        if (duration)
            duration_add(out, duration);
        else
            buf_add(out, "never");
        buf_add(out, "\"`");
    } else if (field->fallback || field->type == FIELD_BOOL) {
        buf_format(out, "`%s`", field->fallback ? field->fallback : "false");
    }
}

static void add_table(Buf *out, const Schema *schema)
{
    buf_format(out, "### %s\n\n", schema->name);
    if (schema->section)
        buf_format(out, "The section `%s` is %s.\n\n", schema->section,
                   schema->single      ? "one of these"
                   : schema->derive_id ? "a list of these"
                                       : "an object from ids to these");
    buf_add(out, "| Field | Value | Default | Meaning |\n|---|---|---|---|\n");
    for (size_t i = 0; i < schema->field_count; i++) {
        const FieldSpec *field = &schema->fields[i];
        if (field->flags & FIELD_STATE)
            continue;
        buf_format(out, "| `%s` | ", field->name);
        field_describe(field, out);
        buf_add(out, " | ");
        add_default(out, field);
        buf_format(out, " | %s%s |\n", field->help,
                   field->flags & FIELD_SHORTHAND ? " This value alone may stand for the record."
                                                  : "");
    }
}

void area_add_reference(Buf *out, const Store *store)
{
    Schemas schemas = {0};
    gather(&schemas, store_kind(store, "area")->schema);
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(store, i)); i++)
        if (kind->schema->section)
            gather(&schemas, kind->schema);
    array_each (schema, &schemas) {
        buf_add(out, schema == schemas.items ? "" : "\n");
        add_table(out, *schema);
    }
    array_free(&schemas);
}
