#include "image.h"

#include <inttypes.h>

static const Object *record_around(const Object *object)
{
    while (!is_record(object))
        object = object->holder;
    return object;
}

void image_add_record(Image *image, const Object *record)
{
    for (const Object *part = record; part; part = object_walk(part, record)) {
        if (record_around(part) != record)
            continue;
        size_t first = image->slots.count;
        for (uint32_t i = 0; i < part->fields.count; i++) {
            Slot slot = part->fields.items[i];
            if (object_saves(part, slot.field))
                array_push(&image->slots, (Slot){slot.field, value_retain(slot.value)});
        }
        ImageObject object = {part->id, .template = part->template,
                              .slot_count = image->slots.count - first};
        if (part != record) {
            object.holder = part->holder->id;
            object.position = part->position;
        }
        array_push(&image->objects, object);
    }
}

/* NULL if the row cannot be loaded. */
static Template *template_of(Store *store, const Row *row, Oddities *oddities)
{
    Kind *kind = store_kind(store, row->kind);
    if (!kind || kind->schema->on_demand != (row->depth == 0)) {
        oddities_note(oddities, ODD_KIND,
                      "row %" PRIu64 ": its table takes no kind \"%s\" in this game. It is not "
                      "loaded, nor is what it holds",
                      row->id, row->kind);
        return NULL;
    }
    if (row->depth > DEEPEST_NESTING) {
        oddities_note(oddities, ODD_NESTING,
                      "objects %" PRIu64 ": nested more than %d deep. It is not loaded, nor is "
                      "what it holds",
                      row->id, DEEPEST_NESTING);
        return NULL;
    }
    if (row->id >= store_state(store).next_id && row->id < REACHABLE_IDS) {
        oddities_note(oddities, ODD_ID,
                      "objects %" PRIu64 ": the running game may yet use this id. The row is "
                      "loaded after a restart",
                      row->id);
        return NULL;
    }
    Template *template = kind_template_or_stand_in(kind, row->template);
    if (template->missing)
        oddities_note(oddities, ODD_TEMPLATE, "objects %" PRIu64 ": no area defines the %s %s",
                      row->id, row->kind, row->template);
    return template;
}

static bool accepts(const FieldSpec *spec, Value value, const Row *row, Oddities *oddities)
{
    Buf allowed = {0};
    if (field_accepts(spec, value, &allowed))
        return true;
    const Table *table = row->depth == 0 ? table_of_kind(row->kind) : OBJECTS_TABLE;
    const Column *column = table_column(table, spec->name);
    Buf shown = {0};
    if (column && column->secret)
        buf_add(&shown, "what it is");
    else
        value_add_json(&shown, value);
    oddities_note(oddities, ODD_VALUE, "%s %" PRIu64 ": %s must be %s, not %.200s. It is ignored",
                  table->name, row->id, spec->name, allowed.data, shown.data);
    buf_free(&shown);
    buf_free(&allowed);
    return false;
}

void image_add_row(Image *image, Store *store, const Row *row, Oddities *oddities)
{
    Template *template = template_of(store, row, oddities);
    if (!template)
        return;
    size_t first = image->slots.count;
    for (void *at = json_object_iter(row->fields); at;
         at = json_object_iter_next(row->fields, at)) {
        const char *name = json_object_iter_key(at);
        if (strcmp(name, UNREADABLE_KEY) == 0) {
            oddities_note(oddities, ODD_VALUE,
                          "row %" PRIu64 ": fields has text that is no JSON object. It is ignored",
                          row->id);
            continue;
        }
        Slot slot = {store_field(store, name), value_new_from_json(json_object_iter_value(at))};
        const FieldSpec *spec = kind_spec(template->kind, slot.field);
        if (slot.value.type != VALUE_NULL &&
            (!spec || (!(spec->flags & FIELD_UNSAVED) && accepts(spec, slot.value, row, oddities))))
            array_push(&image->slots, slot);
        else
            value_release(slot.value);
    }
    array_push(&image->objects, (ImageObject){row->id, row->holder, row->position, template,
                                              image->slots.count - first});
}

void image_load(const Image *image, Store *store)
{
    size_t first = 0;
    array_each (object, &image->objects) {
        const Slot *slots = object->slot_count ? &image->slots.items[first] : NULL;
        first += object->slot_count;
        Object *holder = object->holder ? store_object(store, object->holder) : NULL;
        if (object->holder && !holder)
            continue;
        for (size_t i = 0; i < object->slot_count; i++)
            value_retain(slots[i].value);
        store_load(store, object->id, object->template, holder, object->position, slots,
                   object->slot_count);
    }
}

void image_clear(Image *image)
{
    array_each (slot, &image->slots)
        value_release(slot->value);
    image->slots.count = image->objects.count = 0;
}

void image_free(Image *image)
{
    image_clear(image);
    array_free(&image->slots);
    array_free(&image->objects);
}
