#include "placed.h"

#include <inttypes.h>

#include "loam/world.h"

static Placed *add_placed(Draft *draft, DraftRecord *record, int64_t limit)
{
    Placed *placed = mem_new(sizeof *placed);
    *placed = (Placed){record, limit, .size = 1};
    record->population++;
    array_push(&draft->placed, placed);
    return placed;
}

Placed *placed_in_room(Draft *draft, DraftArea *area, const DraftRecord *room, DraftRecord *record,
                       int64_t limit)
{
    Placed *placed = add_placed(draft, record, limit);
    placed->room = room;
    array_push(&area->placed, placed);
    return placed;
}

Placed *placed_in_holder(Draft *draft, Origin origin, Placed *holder, DraftRecord *item,
                         int64_t limit)
{
    int depth = 1;
    const Placed *outermost = holder;
    for (; outermost->holder; outermost = outermost->holder)
        depth++;
    if (depth > DEEPEST_CONTENTS || outermost->size == MOST_SPAWNED) {
        report_gap(&draft->report, "A reset nests or heaps up more than one spawn can hold", origin,
                   "item %" PRId64, item->number);
        return NULL;
    }
    Placed *placed = add_placed(draft, item, limit);
    placed->holder = holder;
    array_push(&holder->contents, placed);
    for (; holder; holder = holder->holder)
        holder->size++;
    return placed;
}

void placed_remove(Placed *placed)
{
    placed->removed = true;
    placed->record->population--;
    array_each (content, &placed->contents)
        placed_remove(*content);
}

void placed_free(Placed *placed)
{
    array_free(&placed->contents);
    free(placed);
}

/* A limit can bind only on what players can carry off and keep. Loam fills spawns in an order of
 * its own, so the limit must leave room for all that the first reset made. */
static int64_t binding_limit(const Placed *placed)
{
    const DraftRecord *record = placed->record;
    if (record->kind == DRAFT_MOB || json_object_get(record->fields, "fixed") || !placed->limit)
        return 0;
    return max_int(placed->limit, record->population);
}

static json_t *list_new(const DraftArea *area, Placed *const *all, size_t count);

static json_t *entry_new(const DraftArea *area, const Placed *placed)
{
    json_t *entry = json_pack("{so}", draft_kind_names[placed->record->kind],
                              draft_reference_new(area, placed->record));
    if (placed->room)
        json_object_set_new(entry, "in", draft_reference_new(area, placed->room));
    json_object_set_new(entry, "count", json_integer(1));
    if (*placed->slot)
        json_object_set_new(entry, "slot", json_string(placed->slot));
    if (binding_limit(placed))
        json_object_set_new(entry, "limit", json_integer(binding_limit(placed)));
    if (placed->contents.count > 0)
        json_object_set_new(entry, "contents",
                            list_new(area, placed->contents.items, placed->contents.count));
    return entry;
}

static json_t *list_new(const DraftArea *area, Placed *const *all, size_t count)
{
    json_t *list = json_array(), *count_by_content = json_object(), *entry;
    for (size_t i = 0; i < count; i++) {
        if (all[i]->removed)
            continue;
        entry = entry_new(area, all[i]);
        char *content = json_dumps(entry, JSON_COMPACT);
        json_t *alike = json_object_get(count_by_content, content);
        /* What is worn stays apart: each takes a finger or a wrist of its own. */
        if (alike && !*all[i]->slot &&
            (json_integer_value(alike) + 1) * all[i]->size <= MOST_SPAWNED) {
            json_integer_set(alike, json_integer_value(alike) + 1);
        } else {
            json_object_set(count_by_content, content, json_object_get(entry, "count"));
            json_array_append(list, entry);
        }
        json_decref(entry);
        free(content);
    }
    size_t index;
    json_array_foreach (list, index, entry) {
        if (json_integer_value(json_object_get(entry, "count")) == 1)
            json_object_del(entry, "count");
    }
    json_decref(count_by_content);
    return list;
}

json_t *placed_spawns_new(const DraftArea *area)
{
    return list_new(area, area->placed.items, area->placed.count);
}
