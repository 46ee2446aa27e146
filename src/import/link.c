/* Turns the numbers by which records name each other into ids. */
#include "draft.h"

#include "loam/base/colour.h"

#include <ctype.h>
#include <inttypes.h>
#include <utf8proc.h>

enum { LONGEST_ID = 40 };

/* "Mordecai's Café" gives "mordecais-cafe". */
static void add_slug(Buf *id, const char *name)
{
    Buf shown = {0};
    markup_strip(&shown, name);
    uint8_t *folded = NULL;
    utf8proc_map((const uint8_t *)buf_text(&shown), 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD);
    bool between_words = false;
    for (const uint8_t *at = folded; at && *at && id->length < LONGEST_ID; at++) {
        if (*at < 0x80 && isalnum(*at)) {
            buf_add(id, between_words && id->length > 0 ? "-" : "");
            buf_add_char(id, (char)*at);
            between_words = false;
        } else if (*at != '\'') {
            between_words = true;
        }
    }
    free(folded);
    buf_free(&shown);
}

static void name_areas(Draft *draft)
{
    Map taken = {0};
    array_each (at, &draft->areas) {
        DraftArea *area = *at;
        if (!json_object_get(area->fields, "name"))
            json_object_set_new(area->fields, "name", json_sprintf("Zone %" PRId64, area->number));
        Buf id = {0};
        add_slug(&id, json_string_value(json_object_get(area->fields, "name")));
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

static void link_key(Draft *draft, const DraftRecord *owner, Origin origin, json_t *fields,
                     const char *name, int64_t number)
{
    const DraftRecord *key = draft_find(draft, DRAFT_ITEM, number);
    if (key)
        json_object_set_new(fields, name, draft_reference_new(owner->area, key));
    else if (number != NO_NUMBER)
        report_fault(&draft->report, "A lock's key is no item, so nothing unlocks it", origin,
                     "%s %" PRId64 " needs key %" PRId64, draft_kind_names[owner->kind],
                     owner->number, number);
}

/* Builders use these for what a look in that direction shows, which an extra can do too. */
static void drop_exit(Draft *draft, DraftRecord *room, const DraftExit *exit)
{
    const char *direction = directions[exit->direction].name;
    json_t *description = json_object_get(exit->details, "description");
    if (description)
        draft_take_extra(room,
                         json_pack("{s[s]sO}", "keywords", direction, "description", description));
    report_fault(&draft->report, "An exit leads to no room, and is left out", exit->origin,
                 "room %" PRId64 " %s to %" PRId64 "%s", room->number, direction, exit->to,
                 description ? "; its description is now an extra" : "");
}

static json_t *exit_new(Draft *draft, const DraftRecord *room, const DraftExit *exit,
                        const DraftRecord *to)
{
    json_t *fields = json_pack("{so}", "to", draft_reference_new(room->area, to));
    if (exit->door != DOOR_NONE) {
        json_object_set_new(fields, "door", json_string(door_state_names[exit->door]));
        link_key(draft, room, exit->origin, fields, "key", exit->key);
    } else {
        json_object_del(exit->details, "name");
        if (exit->key != NO_NUMBER)
            report_fault(&draft->report, "An exit has a key and no door; the key is left out",
                         exit->origin, "room %" PRId64 " %s, key %" PRId64, room->number,
                         directions[exit->direction].name, exit->key);
    }
    json_object_update(fields, exit->details);
    if (json_object_size(fields) > 1)
        return fields;
    json_t *shorthand = json_incref(json_object_get(fields, "to"));
    json_decref(fields);
    return shorthand;
}

static void link_room(Draft *draft, DraftRecord *room)
{
    json_t *exits = json_object();
    array_each (exit, &room->exits) {
        const DraftRecord *to = draft_find(draft, DRAFT_ROOM, exit->to);
        if (to)
            json_object_set_new(exits, directions[exit->direction].name,
                                exit_new(draft, room, exit, to));
        else
            drop_exit(draft, room, exit);
        json_decref(exit->details);
    }
    array_free(&room->exits);
    draft->exit_count += json_object_size(exits);
    if (json_object_size(exits) > 0)
        json_object_set(room->fields, "exits", exits);
    json_decref(exits);
}

static bool is_better_start(const DraftRecord *room, const DraftRecord *best)
{
    bool has_exit = json_object_get(room->fields, "exits") != NULL;
    if (has_exit != (json_object_get(best->fields, "exits") != NULL))
        return has_exit;
    return room->number < best->number;
}

void draft_link(Draft *draft)
{
    name_areas(draft);
    const DraftRecord *start = NULL;
    array_each (area, &draft->areas) {
        array_each (item, &(*area)->records[DRAFT_ITEM])
            link_key(draft, *item, (*item)->origin, (*item)->fields, "lid_key", (*item)->lid_key);
        array_each (room, &(*area)->records[DRAFT_ROOM]) {
            link_room(draft, *room);
            if (!start || is_better_start(*room, start))
                start = *room;
        }
    }
    const DraftRecord *usual = draft_find(draft, DRAFT_ROOM, draft->usual_start);
    start = usual ? usual : start;
    if (start)
        json_object_set_new(start->area->fields, "start", draft_reference_new(start->area, start));
}
