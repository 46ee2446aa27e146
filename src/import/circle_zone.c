/* A zone's record: its names, its range of numbers, and its list of resets. */
#include "circle.h"

#include "loam/base/text.h"

enum { RESET_NEVER, RESET_WHEN_EMPTY };
enum { TBA_FIELDS = 10 };

/* The servers read a zone's names by the line, and do not need the tilde. */
static bool read_name(Lexer *lexer, Buf *out)
{
    const char *line = lexer_peek_any(lexer);
    Fields fields;
    fields_split(&fields, line ? line : "");
    if (!line || *line == '$' || lexer_is_header(line) ||
        (fields_count_numbers(&fields) >= 3 && !strchr(line, '~')))
        return false;
    lexer_take_line(lexer);
    buf_clear(out);
    lexer_add_markup(lexer, out, line, strcspn(line, "~"));
    return true;
}

static void read_names(Lexer *lexer, json_t *fields)
{
    size_t count = 0;
    while (count < 2 && read_name(lexer, &lexer->texts[count]))
        count++;
    if (count > 0)
        draft_set_line(lexer->draft, lexer->origin, fields, "name", lexer_text(lexer, count - 1));
    if (count == 2 && !text_equal(lexer_text(lexer, 0), "None."))
        draft_set_line(lexer->draft, lexer->origin, fields, "credits", lexer_text(lexer, 0));
    while (read_name(lexer, &lexer->texts[2]))
        lexer_report_line(lexer, lexer_text(lexer, 2));
}

static void report_flags(Lexer *lexer, const Fields *fields)
{
    Tags flags = {0};
    lexer_flags(lexer, &flags, "closed noimmortal quest grid nobuild noastral worldmap", fields, 4,
                CIRCLE_FLAG_WORDS);
    tags_report(&flags, lexer->report, lexer_origin(lexer), "Zone flag");
    buf_free(&flags);
    report_tally(lexer->report, lexer_origin(lexer), "Areas' level ranges");
}

bool circle_read_zone(Circle *circle)
{
    Lexer *lexer = &circle->lexer;
    json_t *names = json_object();
    read_names(lexer, names);
    Fields fields;
    if (!lexer_fields(lexer, &fields, 3)) {
        json_decref(names);
        return false;
    }
    DraftArea *area = draft_add_area(lexer->draft, lexer->number, lexer->origin);
    json_object_update_new(area->fields, names);

    /* CircleMUD 3.0 gives no bottom. A modified one may add fields, and then the top is first. */
    size_t top = fields_count_numbers(&fields) > 3 &&
                 field_number(&fields, 0) <= field_number(&fields, 1) &&
                 field_number(&fields, 3) <= 3;
    array_push(&circle->zones,
               (CircleZone){area, circle->zones.count, .bottom = top ? field_number(&fields, 0) : 0,
                            .top = field_number(&fields, top)});
    int64_t mode = field_number(&fields, top + 2);
    if (mode == RESET_NEVER)
        json_object_set_new(area->fields, "reset", json_string("never"));
    else
        draft_set_reset_time(area, field_number(&fields, top + 1));
    if (mode == RESET_WHEN_EMPTY)
        json_object_set_new(area->fields, "reset_when", json_string("empty"));
    if (fields.count >= TBA_FIELDS)
        report_flags(lexer, &fields);
    lexer_report_surplus(lexer, &fields, fields.count >= TBA_FIELDS ? TBA_FIELDS : top + 3);

    while (lexer_peek(lexer) && !lexer_take_mark(lexer, 'S'))
        parts_add_reset(lexer, area, lexer_take_line(lexer));
    return true;
}

static int compare_zones(const void *a, const void *b)
{
    const CircleZone *left = a, *right = b;
    if (left->top != right->top)
        return left->top < right->top ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

void circle_order_zones(Circle *circle)
{
    Draft *draft = circle->lexer.draft;
    if (circle->zones.count == 0) {
        Origin origin = {"zon", 0};
        report_fault(&draft->report, "No zone could be read", origin, "all goes into one area");
        DraftArea *area = draft_add_area(draft, 0, origin);
        json_object_set_new(area->fields, "name", json_string("World"));
        array_push(&circle->zones, (CircleZone){area, .top = INT32_MAX});
    }
    array_sort(&circle->zones, compare_zones);
    for (size_t i = 0; i < circle->zones.count; i++)
        draft->areas.items[i] = circle->zones.items[i].area;
}

const CircleZone *circle_zone_of(const Circle *circle, int64_t number)
{
    size_t low = 0, high = circle->zones.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (circle->zones.items[middle].top < number)
            low = middle + 1;
        else
            high = middle;
    }
    return &circle->zones.items[low];
}
