#include "draft.h"

#include "placed.h"
#include "script.h"

#include <inttypes.h>

enum { LONGEST_RESET_MINUTES = 365 * 24 * 60 };

const char *const draft_kind_names[DRAFT_KINDS] = {"room", "item", "mob"};

/* ---- The draft and its areas ---- */

static void free_area(DraftArea *area)
{
    for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++) {
        array_each (record, &area->records[kind])
            draft_record_free(*record);
        array_free(&area->records[kind]);
    }
    array_each (script, &area->scripts)
        script_free(*script);
    array_free(&area->scripts);
    array_free(&area->resets);
    array_free(&area->placed);
    buf_free(&area->rules);
    buf_free(&area->originals);
    json_decref(area->fields);
    json_decref(area->help);
    json_decref(area->shops);
    free(area->id);
    free(area);
}

void draft_free(Draft *draft)
{
    array_each (area, &draft->areas)
        free_area(*area);
    array_each (placed, &draft->placed)
        placed_free(*placed);
    array_each (shop, &draft->shops)
        draft_shop_free(*shop);
    array_each (text, &draft->texts)
        free(*text);
    for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++) {
        map_free(&draft->records[kind]);
        map_free(&draft->programs[kind]);
    }
    map_free(&draft->shop_by_keeper);
    map_free(&draft->saved_variables);
    array_free(&draft->areas);
    array_free(&draft->placed);
    array_free(&draft->shops);
    array_free(&draft->texts);
    report_free(&draft->report);
}

const char *draft_take_text(Draft *draft, char *text)
{
    array_push(&draft->texts, text);
    return text;
}

DraftArea *draft_add_area(Draft *draft, int64_t number, Origin origin)
{
    DraftArea *area = mem_new(sizeof *area);
    *area = (DraftArea){number, origin, .fields = json_object(), .help = json_object(),
                        .shops = json_object()};
    array_push(&draft->areas, area);
    return area;
}

void draft_set_reset_time(DraftArea *area, int64_t minutes)
{
    Buf time = {0};
    duration_add(&time, max_int(1, min_int(minutes, LONGEST_RESET_MINUTES)) * MINUTE);
    json_object_set_new(area->fields, "reset", json_string(time.data));
    buf_free(&time);
}

void draft_name_areas(Draft *draft)
{
    Map taken = {0};
    array_each (at, &draft->areas) {
        DraftArea *area = *at;
        if (!json_object_get(area->fields, "name"))
            json_object_set_new(area->fields, "name", json_sprintf("Zone %" PRId64, area->number));
        Buf id = {0};
        draft_add_slug(&id, json_string_value(json_object_get(area->fields, "name")));
        if (id.length == 0)
            buf_format(&id, "zone-%" PRId64, area->number);
        if (map_get(&taken, id.data))
            buf_format(&id, "-%" PRId64, area->number);
        while (map_get(&taken, id.data))
            buf_format(&id, "-%zu", taken.count);
        area->id = id.data;
        map_put(&taken, area->id, area);
    }
    map_free(&taken);
}

json_t *draft_reference_new(const DraftArea *from, const DraftRecord *record)
{
    if (record->area == from)
        return json_sprintf("%" PRId64, record->number);
    return json_sprintf("%s:%" PRId64, record->area->id, record->number);
}

/* ---- Records ---- */

DraftRecord *draft_record_new(DraftKind kind, int64_t number, Origin origin, const Dialect *dialect)
{
    DraftRecord *record = mem_new(sizeof *record);
    *record = (DraftRecord){kind, number, origin, dialect, .fields = json_object()};
    if (kind == DRAFT_ROOM)
        json_object_set_new(record->fields, "num", json_integer(number));
    else if (kind == DRAFT_ITEM)
        record->item = mem_new(sizeof *record->item);
    else
        record->mob = mem_new(sizeof *record->mob);
    return record;
}

void draft_record_free(DraftRecord *record)
{
    array_each (exit, &record->exits)
        draft_exit_free(exit);
    array_each (script, &record->scripts)
        script_free(*script);
    if (record->item) {
        buf_free(&record->item->wear);
        buf_free(&record->item->spells);
        array_free(&record->item->applies);
    }
    if (record->mob) {
        buf_free(&record->mob->immunities);
        buf_free(&record->mob->specials);
    }
    array_free(&record->exits);
    array_free(&record->scripts);
    array_free(&record->attachments);
    buf_free(&record->flags);
    buf_free(&record->affects);
    json_decref(record->fields);
    free(record->item);
    free(record->mob);
    free(record);
}

void draft_take_record(Draft *draft, DraftArea *area, DraftRecord *record)
{
    const char *kind = draft_kind_names[record->kind];
    const DraftRecord *first = draft_find(draft, record->kind, record->number);
    if (first) {
        report_fault(&draft->report, "A number is used twice; the later record is left out",
                     record->origin, "%s %" PRId64 " is also at %s:%zu", kind, record->number,
                     first->origin.file, first->origin.line);
        draft_record_free(record);
        return;
    }
    if (!json_object_get(record->fields, "name")) {
        report_fault(&draft->report, "A record has no name, and is named after its number",
                     record->origin, "%s %" PRId64, kind, record->number);
        json_object_set_new(record->fields, "name",
                            json_sprintf("%s %" PRId64, kind, record->number));
    }
    record->area = area;
    array_each (script, &record->scripts) {
        array_push(&(*script)->owners, record);
        script_file(*script, area);
    }
    array_free(&record->scripts);
    array_push(&area->records[record->kind], record);
    map_put_id(&draft->records[record->kind], (uint64_t)record->number, record);
}

DraftRecord *draft_find(const Draft *draft, DraftKind kind, int64_t number)
{
    return map_get_id(&draft->records[kind], (uint64_t)number);
}

DraftExit *draft_find_exit(const DraftRecord *room, Direction direction)
{
    array_each (exit, &room->exits)
        if (exit->direction == direction)
            return exit;
    return NULL;
}

void draft_take_exit(Draft *draft, DraftRecord *room, DraftExit exit)
{
    DraftExit *earlier =
        exit.direction < NO_DIRECTION ? draft_find_exit(room, exit.direction) : NULL;
    if (earlier) {
        report_fault(&draft->report, "A room has two exits one way; the earlier is left out",
                     earlier->origin, "room %" PRId64 " %s", room->number,
                     directions[exit.direction].name);
        draft_exit_free(earlier);
        *earlier = exit;
    } else {
        array_push(&room->exits, exit);
    }
}

void draft_exit_free(DraftExit *exit)
{
    json_decref(exit->details);
    buf_free(&exit->flags);
}

/* ---- Shops ---- */

void draft_take_shop(Draft *draft, DraftShop *shop)
{
    array_push(&draft->shops, shop);
    map_put_id(&draft->shop_by_keeper, (uint64_t)shop->keeper, shop);
}

void draft_shop_free(DraftShop *shop)
{
    array_free(&shop->goods);
    array_free(&shop->rooms);
    buf_free(&shop->buys);
    free(shop);
}
