/* Shops. Each goes into its keeper's area. */
#include "convert.h"

#include "loam/base/text.h"

#include <stdio.h>

enum { HOURS = 24, HIGHEST_RATE = 100000 };

static void add_reference(Draft *draft, const DraftShop *shop, const DraftArea *area, json_t *list,
                          DraftKind kind, int64_t number)
{
    const DraftRecord *record = draft_find(draft, kind, number);
    if (record)
        json_array_append_new(list, draft_reference_new(area, record));
    else
        report_fault(&draft->report, "A shop names a room or an item that does not exist",
                     shop->origin, "shop %" PRId64 ": %s %" PRId64, shop->number,
                     draft_kind_names[kind], number);
}

static void set_list(json_t *fields, const char *name, json_t *list)
{
    if (json_array_size(list) > 0)
        json_object_set(fields, name, list);
    json_decref(list);
}

static json_t *hours_new(const DraftShop *shop)
{
    json_t *spells = json_array();
    int64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(shop->hours); i += 2) {
        int64_t open = max_int(0, shop->hours[i]), close = min_int(shop->hours[i + 1], HOURS);
        if (open >= close)
            continue;
        json_array_append_new(
            spells, json_pack("{sIsI}", "open", (json_int_t)open, "close", (json_int_t)close));
        total += close - open;
    }
    if (total >= HOURS)
        json_array_clear(spells);
    return spells;
}

void convert_shop(Draft *draft, DraftShop *shop)
{
    const DraftRecord *keeper = draft_find(draft, DRAFT_MOB, shop->keeper);
    DraftArea *area = keeper ? keeper->area : shop->area;
    json_t *fields = json_object();
    if (keeper)
        json_object_set_new(fields, "keeper", draft_reference_new(area, keeper));
    else
        report_fault(&draft->report, "A shop's keeper is no mob, so the shop is shut", shop->origin,
                     "shop %" PRId64 " needs mob %" PRId64, shop->number, shop->keeper);
    json_t *rooms = json_array(), *goods = json_array();
    array_each (room, &shop->rooms)
        add_reference(draft, shop, area, rooms, DRAFT_ROOM, *room);
    array_each (good, &shop->goods)
        add_reference(draft, shop, area, goods, DRAFT_ITEM, *good);
    set_list(fields, "premises", rooms);
    set_list(fields, "sells", goods);
    char type[WORD_SIZE], category[WORD_SIZE];
    for (const char *rest = buf_text(&shop->buys); text_next_word(&rest, type, sizeof type);) {
        if (convert_category(type, category))
            convert_add_word(fields, "buys", category);
        else
            report_tally(&draft->report, shop->origin, "Shops that buy a type of item: %s", type);
    }
    convert_set_number(fields, "asks", max_int(1, min_int(shop->asks, HIGHEST_RATE)));
    json_object_set_new(fields, "pays",
                        json_integer(max_int(0, min_int(shop->pays, HIGHEST_RATE))));
    set_list(fields, "hours", hours_new(shop));

    json_t *shops = area->shops;
    char id[WORD_SIZE];
    snprintf(id, sizeof id, "%" PRId64, shop->number);
    if (json_object_get(shops, id))
        snprintf(id, sizeof id, "%" PRId64 "-%zu", shop->number, json_object_size(shops));
    json_object_set_new(shops, id, fields);
    draft->counts.shops++;
}
