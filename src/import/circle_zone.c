/* A zone's record: its names, its range of numbers, and its list of resets. */
#include "circle.h"

#include "loam/base/duration.h"
#include "loam/base/text.h"

#include <ctype.h>

enum { RESET_NEVER, RESET_WHEN_EMPTY };
enum { LONGEST_LIFESPAN = 365 * 24 * 60, TBA_FIELDS = 10 };

static const char zone_flags[] = "closed no-immortal quest grid no-build no-astral world-map";

/* The servers read a zone's names by the line, and do not need the tilde. */
static bool read_name(Circle *circle, Buf *out)
{
    const char *line = circle_peek(circle);
    LineFields fields;
    line_split(&fields, line ? line : "");
    if (!line || (line_count_numbers(&fields) >= 3 && !strchr(line, '~')))
        return false;
    circle->source.next++;
    buf_clear(out);
    circle_add_markup(circle, out, line, strcspn(line, "~"));
    return true;
}

static void set_reset_time(DraftArea *area, int64_t minutes, int64_t mode)
{
    Buf time = {0};
    if (mode == RESET_NEVER)
        buf_add(&time, "never");
    else
        duration_add(&time, max_int(1, min_int(minutes, LONGEST_LIFESPAN)) * MINUTE);
    json_object_set_new(area->fields, "reset", json_string(time.data));
    if (mode == RESET_WHEN_EMPTY)
        json_object_set_new(area->fields, "reset_when", json_string("empty"));
    buf_free(&time);
}

/* How many numbers follow the flag of a reset that is understood; otherwise -1. */
static int count_arguments(char letter)
{
    return strchr("MOEPD", letter) ? 3 : strchr("GRTV", letter) ? 2 : -1;
}

static void read_reset(Circle *circle, CircleZone *zone, const char *line)
{
    LineFields fields;
    line_split(&fields, line + 1);
    CircleReset reset = {
        source_origin(&circle->source),
        (char)toupper((unsigned char)*line),
        line_number(&fields, 0) != 0,
        {line_number(&fields, 1), line_number(&fields, 2), line_number(&fields, 3)},
    };
    int arguments = count_arguments(reset.letter);
    if (arguments < 0 || (int)line_count_numbers(&fields) <= arguments) {
        report_fault(circle->report, "A reset cannot be read, and is left out", reset.origin, "%s",
                     line);
        reset.letter = '\0';
    }
    array_push(&zone->resets, reset);
}

bool circle_read_zone(Circle *circle)
{
    Buf *names = circle->texts;
    size_t name_count = 0;
    while (name_count < 2 && read_name(circle, &names[name_count]))
        name_count++;
    LineFields fields;
    if (!circle_read_fields(circle, &fields, 3))
        return false;

    DraftArea *area = draft_add_area(circle->draft, circle->number, circle->origin);
    if (name_count > 0)
        draft_set_line(circle->draft, area->origin, area->fields, "name",
                       buf_text(&names[name_count - 1]));
    if (name_count == 2 && !text_equal(buf_text(names), "None."))
        draft_set_line(circle->draft, area->origin, area->fields, "credits", buf_text(names));

    /* CircleMUD 3.0 gives no bottom. */
    size_t top = line_count_numbers(&fields) > 3;
    CircleZone zone = {area, circle->zones.count, .bottom = top ? line_number(&fields, 0) : 0,
                       .top = line_number(&fields, top)};
    set_reset_time(area, line_number(&fields, top + 1), line_number(&fields, top + 2));
    if (fields.count >= TBA_FIELDS) {
        circle_report_flags(circle, "Zone flag", zone_flags, &fields, 4, CIRCLE_FLAG_WORDS, 0);
        report_tally(circle->report, source_origin(&circle->source), "Zone level ranges");
    }
    circle_report_surplus(circle, &fields, fields.count >= TBA_FIELDS ? TBA_FIELDS : 4);

    for (const char *line; (line = circle_peek(circle));) {
        circle->source.next++;
        if (toupper((unsigned char)*line) == 'S' && !line[1])
            break;
        read_reset(circle, &zone, line);
    }
    array_push(&circle->zones, zone);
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
    if (circle->zones.count == 0) {
        Origin origin = {"zon", 0};
        report_fault(circle->report, "No zone could be read", origin, "all goes into one area");
        DraftArea *area = draft_add_area(circle->draft, 0, origin);
        json_object_set_new(area->fields, "name", json_string("World"));
        array_push(&circle->zones, (CircleZone){area, .top = INT32_MAX});
    }
    array_sort(&circle->zones, compare_zones);
}

void circle_take_record(Circle *circle, DraftRecord *record)
{
    size_t low = 0, high = circle->zones.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (circle->zones.items[middle].top < record->number)
            low = middle + 1;
        else
            high = middle;
    }
    const CircleZone *zone = &circle->zones.items[low];
    bool is_outside = record->number < zone->bottom || record->number > zone->top;
    if (is_outside && record->kind == DRAFT_ROOM)
        report_fault(circle->report, "A room lies in no zone, and joins the next one",
                     record->origin, "room %" PRId64 " joins zone %" PRId64, record->number,
                     zone->area->number);
    draft_take_record(circle->draft, zone->area, record);
}
