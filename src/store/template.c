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

void store_remove_template(Store *store, Template *template)
{
    assert(store->open && !template->missing);
    Template *area = template->area;
    size_t index = area ? area->members.count - 1 : 0;
    if (area) {
        Template **members = area->members.items;
        while (members[index] != template)
            index--;
        memmove(members + index, members + index + 1,
                (--area->members.count - index) * sizeof *members);
    }
    Slots *fields = mem_new(sizeof *fields);
    *fields = template->fields;
    array_push(&store->undo, (Undo){UNDO_REMOVE_TEMPLATE, .template = template,
                                    .removed = {fields, area, (uint32_t)index, template->in_file}});
    template->fields = (Slots){0};
    template->area = NULL;
    template->missing = true;
    template->in_file = false;
    drop_caches(store);
}

static void restore(const Undo *undo)
{
    Template *template = undo->template, *area = template->area = undo->removed.area;
    template->fields = *undo->removed.fields;
    template->missing = false;
    template->in_file = undo->removed.in_file;
    free(undo->removed.fields);
    if (!area)
        return;
    array_push(&area->members, NULL);
    Template **place = area->members.items + undo->removed.index;
    memmove(place + 1, place, (area->members.count - 1 - undo->removed.index) * sizeof *place);
    *place = template;
}

void store_order_members(Store *store, Template *area, Template *const *members)
{
    assert(store->open);
    size_t size = area->members.count * sizeof *members;
    if (size == 0)
        return;
    array_push(&store->undo, (Undo){UNDO_ORDER_MEMBERS, .template = area,
                                    .members = (Template **)mem_copy(area->members.items, size)});
    memcpy(area->members.items, members, size);
}

void undo_forget(const Undo *undo)
{
    if (undo->kind == UNDO_SET_TEMPLATE) {
        value_release(undo->before);
    } else if (undo->kind == UNDO_REMOVE_TEMPLATE) {
        slots_free(undo->removed.fields);
        free(undo->removed.fields);
    } else {
        free(undo->members);
    }
}

void template_undo(Store *store, const Undo *undo)
{
    Template *template = undo->template;
    if (undo->kind == UNDO_SET_TEMPLATE) {
        value_release(slots_exchange(&template->fields, undo->field, undo->before));
    } else if (undo->kind == UNDO_REMOVE_TEMPLATE) {
        restore(undo);
    } else if (undo->kind == UNDO_ORDER_MEMBERS) {
        memcpy(template->members.items, undo->members,
               template->members.count * sizeof *undo->members);
        free(undo->members);
    } else {
        slots_free(&template->fields);
        template->in_file = false;
        template->missing = true;
        if (template->area)
            template->area->members.count--;
        template->area = NULL;
    }
    drop_caches(store);
}
