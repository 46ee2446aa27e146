#include "internal.h"

Template *kind_template(const Kind *kind, const char *key)
{
    Template *template = map_get(&kind->by_key, key);
    return template && !template->missing ? template : NULL;
}

Template *kind_template_or_stand_in(Kind *kind, const char *key)
{
    Template *template = map_get(&kind->by_key, key);
    if (template)
        return template;
    template = mem_new(sizeof *template);
    *template = (Template){
        .schema = kind->schema, .kind = kind, .key = value_new_text(key), .missing = true};
    map_put(&kind->by_key, template_key(template), template);
    array_push(&kind->templates, template);
    return template;
}

void *store_template_cache(Store *store, Template *template, size_t size)
{
    assert(!template->cache);
    array_push(&store->cached, template);
    return template->cache = mem_new(size);
}

/* One template's cache may rest on another's fields, as an exit does on the room it leads to. */
static void drop_caches(Store *store)
{
    array_each (template, &store->cached) {
        free((*template)->cache);
        (*template)->cache = NULL;
    }
    store->cached.count = 0;
    store->edition++;
}

uint64_t store_edition(const Store *store)
{
    return store->edition;
}

Template *store_add_template(Store *store, Kind *kind, const char *key, Template *area,
                             const Slot *fields, size_t count)
{
    assert(store->open);
    Template *template = kind_template_or_stand_in(kind, key);
    if (!template->missing) {
        for (size_t i = 0; i < count; i++)
            value_release(fields[i].value);
        return NULL;
    }
    template->missing = false;
    template->area = area;
    if (area)
        array_push(&area->members, template);
    slots_fill(&template->fields, fields, count);
    array_push(&store->undo, (Undo){UNDO_ADD_TEMPLATE, .template = template});
    drop_caches(store);
    return template;
}

void store_template_set(Store *store, Template *template, FieldId field, Value value)
{
    assert(store->open && !template->missing);
    Value before = slots_exchange(&template->fields, field, value_retain(value));
    array_push(&store->undo,
               (Undo){UNDO_SET_TEMPLATE, field, .template = template, .before = before});
    drop_caches(store);
}

void template_undo(Store *store, const Undo *undo)
{
    Template *template = undo->template;
    if (undo->kind == UNDO_SET_TEMPLATE) {
        value_release(slots_exchange(&template->fields, undo->field, undo->before));
    } else {
        slots_free(&template->fields);
        template->missing = true;
        if (template->area)
            template->area->members.count--;
        template->area = NULL;
    }
    drop_caches(store);
}
