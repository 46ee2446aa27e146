#include "draft.h"

#include "placed.h"
#include "prose.h"

#include "loam/base/colour.h"
#include "loam/base/text.h"

#include <inttypes.h>
#include <utf8proc.h>

enum { LONGEST_KEYWORD = 100 };

const char *const draft_kind_names[DRAFT_KINDS] = {"room", "item", "mob"};

static void free_area(DraftArea *area)
{
    for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++) {
        array_each (record, &area->records[kind])
            draft_record_free(*record);
        array_free(&area->records[kind]);
    }
    array_free(&area->placed);
    json_decref(area->fields);
    free(area->id);
    free(area);
}

void draft_free(Draft *draft)
{
    array_each (area, &draft->areas)
        free_area(*area);
    array_each (placed, &draft->placed)
        placed_free(*placed);
    array_each (name, &draft->file_names)
        free(*name);
    for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++)
        map_free(&draft->records[kind]);
    array_free(&draft->areas);
    array_free(&draft->placed);
    array_free(&draft->file_names);
    report_free(&draft->report);
}

const char *draft_take_file_name(Draft *draft, char *name)
{
    array_push(&draft->file_names, name);
    return name;
}

DraftArea *draft_add_area(Draft *draft, int64_t number, Origin origin)
{
    DraftArea *area = mem_new(sizeof *area);
    *area = (DraftArea){.number = number, .origin = origin, .fields = json_object()};
    array_push(&draft->areas, area);
    return area;
}

DraftRecord *draft_record_new(DraftKind kind, int64_t number, Origin origin)
{
    DraftRecord *record = mem_new(sizeof *record);
    *record = (DraftRecord){kind, number, origin, .fields = json_object(), .lid_key = NO_NUMBER};
    if (kind == DRAFT_ROOM)
        json_object_set_new(record->fields, "num", json_integer(number));
    return record;
}

void draft_record_free(DraftRecord *record)
{
    array_each (exit, &record->exits)
        json_decref(exit->details);
    array_free(&record->exits);
    json_decref(record->fields);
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

/* ---- Text fields ---- */

static bool shows_nothing(const char *markup)
{
    Buf shown = {0};
    markup_strip(&shown, markup);
    bool is_blank = strspn(buf_text(&shown), " \n") == shown.length;
    buf_free(&shown);
    return is_blank;
}

static bool fits(const Buf *text, FieldType type)
{
    Buf allowed = {0};
    Value value = value_new_bytes(text->data, text->length);
    bool accepted = field_accepts(&(FieldSpec){.type = type}, value, &allowed);
    value_release(value);
    buf_free(&allowed);
    return accepted;
}

static void set_text(Draft *draft, Origin origin, json_t *fields, const char *name, FieldType type,
                     const char *markup)
{
    if (shows_nothing(markup))
        return;
    Buf text = {0};
    (type == FIELD_PROSE ? prose_reflow : prose_join)(&text, markup);
    size_t whole = text.length;
    while (!fits(&text, type)) {
        size_t length = text.length * 9 / 10;
        while (((unsigned char)text.data[length] & 0xc0) == 0x80)
            length--;
        buf_set_length(&text, length);
    }
    if (text.length < whole)
        report_fault(&draft->report, "A text is too long, and is cut short", origin,
                     "%zu of the %zu bytes of its %s are kept", text.length, whole, name);
    json_object_set_new(fields, name, json_stringn(text.data, text.length));
    buf_free(&text);
}

void draft_set_line(Draft *draft, Origin origin, json_t *fields, const char *name,
                    const char *markup)
{
    set_text(draft, origin, fields, name, FIELD_TEXT, markup);
}

void draft_set_prose(Draft *draft, Origin origin, json_t *fields, const char *name,
                     const char *markup)
{
    set_text(draft, origin, fields, name, FIELD_PROSE, markup);
}

void draft_set_keywords(Draft *draft, Origin origin, json_t *fields, const char *markup)
{
    Buf shown = {0}, line = {0};
    markup_strip(&shown, markup);
    prose_join(&line, buf_text(&shown));
    json_t *keywords = json_array();
    char word[LONGEST_KEYWORD];
    for (const char *rest = buf_text(&line); *rest;) {
        if (strcspn(rest, " ") >= sizeof word)
            report_fault(&draft->report, "A text is too long, and is cut short", origin,
                         "a keyword");
        text_next_word(&rest, word, sizeof word);
        json_array_append_new(keywords, json_string(word));
    }
    if (json_array_size(keywords) > 0)
        json_object_set(fields, "keywords", keywords);
    json_decref(keywords);
    buf_free(&shown);
    buf_free(&line);
}

void draft_take_extra(DraftRecord *record, json_t *extra)
{
    if (!json_object_get(record->fields, "extras"))
        json_object_set_new(record->fields, "extras", json_array());
    json_array_append_new(json_object_get(record->fields, "extras"), extra);
}

static char *fold_case(const json_t *word)
{
    return (char *)utf8proc_NFKC_Casefold((const uint8_t *)json_string_value(word));
}

static size_t count_shared(const json_t *words, const json_t *set)
{
    size_t shared = 0;
    for (size_t i = 0; i < json_array_size(words); i++) {
        char *folded = fold_case(json_array_get(words, i));
        shared += json_object_get(set, folded) != NULL;
        free(folded);
    }
    return shared;
}

void draft_describe_by_extra(DraftRecord *item)
{
    json_t *extras = json_object_get(item->fields, "extras");
    if (!extras || json_object_get(item->fields, "description"))
        return;
    json_t *keywords = json_object_get(item->fields, "keywords"), *own = json_object();
    for (size_t i = 0; i < json_array_size(keywords); i++) {
        char *folded = fold_case(json_array_get(keywords, i));
        json_object_set_new(own, folded, json_true());
        free(folded);
    }
    for (size_t i = 0; i < json_array_size(extras); i++) {
        json_t *extra = json_array_get(extras, i), *words = json_object_get(extra, "keywords");
        size_t shared = count_shared(words, own);
        if (shared == 0)
            continue;
        json_object_set(item->fields, "description", json_object_get(extra, "description"));
        if (shared == json_array_size(words))
            json_array_remove(extras, i);
        break;
    }
    if (json_array_size(extras) == 0)
        json_object_del(item->fields, "extras");
    json_decref(own);
}
