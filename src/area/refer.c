/* Finds the references that templates hold. */
#include "internal.h"

typedef struct {
    Template *from;
    const char *beginning;
    size_t length;
    Buf path;
    ReferenceVisit *visit;
    void *context;
} Walk;

static bool begins_so(const Walk *walk, const Text *text)
{
    return text->length >= walk->length && memcmp(text->bytes, walk->beginning, walk->length) == 0;
}

/* Far quicker than following the schema, and it rules out nearly every field. */
static bool may_hold(const Walk *walk, Value value)
{
    if (value.type == VALUE_TEXT)
        return begins_so(walk, value.text);
    for (size_t i = 0; i < value_count(value); i++)
        if (may_hold(walk, value_at(value, i)))
            return true;
    return false;
}

static void walk_field(Walk *walk, const FieldSpec *field, Value value)
{
    if (!field || (field->type != FIELD_REFERENCE && !field->members) || !may_hold(walk, value))
        return;
    size_t outer = walk->path.length;
    buf_format(&walk->path, "%s%s", outer ? "." : "", field->name);
    size_t own = walk->path.length;
    if (field->type == FIELD_REFERENCE)
        walk->visit(walk->context,
                    &(Reference){walk->from, walk->path.data, field, value_as_text(value)});
    for (size_t i = 0; i < value_count(value); i++) {
        Value record = value_at(value, i);
        buf_set_length(&walk->path, own);
        if (field->type == FIELD_MAP)
            buf_format(&walk->path, ".%s", value_key_at(value, i));
        else
            buf_format(&walk->path, ".%zu", i + 1);
        for (size_t member = 0; member < value_count(record); member++)
            walk_field(walk, schema_field(field->members, value_key_at(record, member)),
                       value_at(record, member));
    }
    buf_set_length(&walk->path, outer);
}

static void walk_template(Walk *walk, Template *from)
{
    walk->from = from;
    for (uint32_t i = 0; i < from->fields.count; i++)
        walk_field(walk, kind_spec(from->kind, from->fields.items[i].field),
                   from->fields.items[i].value);
}

void area_visit_references(Template *from, ReferenceVisit *visit, void *context)
{
    Walk walk = {.beginning = "", .visit = visit, .context = context};
    walk_template(&walk, from);
    buf_free(&walk.path);
}

void area_visit_references_to(Store *store, const char *beginning, ReferenceVisit *visit,
                              void *context)
{
    Walk walk = {
        .beginning = beginning, .length = strlen(beginning), .visit = visit, .context = context};
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(store, i)); i++)
        array_each (template, &kind->templates)
            walk_template(&walk, *template);
    buf_free(&walk.path);
}
