#include "fixture.h"

#include <inttypes.h>

static const FieldSpec fields[] = {
    TAG_FIELD,
    {F_AT, "at", .type = FIELD_ANY},
    {F_COUNT, "count", FIELD_INT, .min = 1, .max = 1000},
    {F_NAME, "name", FIELD_TEXT, .fallback = "\"nameless\""},
    {F_DESCRIPTION, "description", .type = FIELD_PROSE},
    {F_SIZE, "size", FIELD_INT, .fallback = "3", .max = 100},
    {F_SECRET, "secret", FIELD_INT, .flags = FIELD_UNSAVED},
    {F_RING_AT, "ring_at", .type = FIELD_TIMER},
    {F_FADE_AT, "fade_at", .type = FIELD_TIMER},
};

static const Schema thing_schema = {"thing", SCHEMA_FIELDS(fields)};
static const Schema person_schema = {"person", SCHEMA_FIELDS(fields), .on_demand = true};

Fixture fixture_open(uint64_t seed)
{
    Store *store = store_new(seed);
    Kind *things = store_define_kind(store, &thing_schema);
    Kind *people = store_define_kind(store, &person_schema);
    Fixture fixture = {.store = store};
    store_begin(store);
    fixture.box =
        store_add_template(store, things, "box", NULL, &(Slot){F_NAME, value_new_text("a box")}, 1);
    fixture.coin = store_add_template(store, things, "coin", NULL, NULL, 0);
    fixture.person = store_add_template(store, people, "person", NULL, NULL, 0);
    fixture_next(store);
    return fixture;
}

void fixture_next(Store *store)
{
    store_commit(store);
    store_begin(store);
}

void add_fields(Buf *out, const Slots *slots)
{
    for (FieldId field = 1; field < FIXTURE_FIELDS_END; field++) {
        const Slot *slot = slots_find(slots, field);
        buf_add_char(out, ',');
        if (slot)
            value_add_json(out, slot->value);
    }
}

void add_object(Buf *out, const Object *object)
{
    buf_format(out, "%" PRIu64 " %s in %" PRIu64 " at %" PRId64, object->id,
               template_key(object->template), object->holder ? object->holder->id : 0,
               object->position);
    add_fields(out, &object->fields);
}

const char *contents_of(const Object *holder)
{
    const char *ids = "";
    contents_each (thing, holder)
        ids = test_format("%s%" PRIu64 " ", ids, thing->id);
    return ids;
}
