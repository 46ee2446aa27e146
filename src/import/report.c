#include "report.h"

#include "loam/base/text.h"

enum { LONGEST_DETAIL = 200, NUMBERS_ON_A_LINE = 14 };

struct ReportGroup {
    char *reason;
    ReportPart part;
    size_t count;
    Buf places;
    const char *tallied_file; /* The file of the last line of numbers, and how many it has. */
    int tallied;
};

static ReportGroup *count_in_group(Report *report, ReportPart part, const char *reason)
{
    ReportGroup *group = map_get(&report->by_reason, reason);
    if (!group) {
        group = mem_new(sizeof *group);
        *group = (ReportGroup){.reason = mem_copy_text(reason), .part = part};
        map_put(&report->by_reason, group->reason, group);
        array_push(&report->groups, group);
    }
    group->count++;
    report->counts[part]++;
    return group;
}

static void begin_line(ReportGroup *group, Origin origin)
{
    buf_add(&group->places, "\n    ");
    text_add_clean(&group->places, origin.file, strlen(origin.file));
    if (origin.line)
        buf_format(&group->places, ":%zu", origin.line);
}

void report_add(Report *report, ReportPart part, const char *reason, Origin origin,
                const char *detail, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, detail);
    buf_vformat(&text, detail, args);
    va_end(args);
    ReportGroup *group = count_in_group(report, part, reason);
    begin_line(group, origin);
    buf_add(&group->places, ": ");
    text_add_clean(&group->places, buf_text(&text), strnlen(buf_text(&text), LONGEST_DETAIL));
    buf_free(&text);
}

void report_tally(Report *report, Origin origin, const char *reason, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, reason);
    buf_vformat(&text, reason, args);
    va_end(args);
    ReportGroup *group = count_in_group(report, REPORT_GAP, buf_text(&text));
    buf_free(&text);
    if (group->tallied_file == origin.file && group->tallied < NUMBERS_ON_A_LINE) {
        buf_format(&group->places, ", %zu", origin.line);
    } else {
        begin_line(group, origin);
        group->tallied_file = origin.file;
        group->tallied = 0;
    }
    group->tallied++;
}

static int compare_reasons(const void *a, const void *b)
{
    return strcmp((*(ReportGroup *const *)a)->reason, (*(ReportGroup *const *)b)->reason);
}

static void add_groups(const Report *report, Buf *out, bool with_places)
{
    static const char *const titles[] = {"Faults in the old world's files",
                                         "What has no match in Loam"};
    for (ReportPart part = 0; part < REPORT_PARTS; part++) {
        buf_format(out, "\n%s: %zu\n", titles[part], report->counts[part]);
        array_each (at, &report->groups) {
            const ReportGroup *group = *at;
            if (group->part == part && with_places)
                buf_format(out, "\n  %s%s\n", group->reason, group->places.data);
            else if (group->part == part)
                buf_format(out, "%8zu  %s\n", group->count, group->reason);
        }
    }
}

void report_format(const Report *report, Buf *out)
{
    array_sort(&report->groups, compare_reasons);
    buf_add(out, "WHAT WAS NOT CARRIED OVER\n");
    add_groups(report, out, false);
    buf_add(out, "\n\nWHERE, AS FILE:LINE\n");
    add_groups(report, out, true);
}

void report_add_first_faults(const Report *report, Buf *out)
{
    array_each (group, &report->groups) {
        if ((*group)->part != REPORT_FAULT)
            continue;
        const char *place = (*group)->places.data + strspn((*group)->places.data, "\n ");
        buf_format(out, " %s: %.*s.", (*group)->reason, (int)strcspn(place, "\n"), place);
    }
}

void report_free(Report *report)
{
    array_each (group, &report->groups) {
        free((*group)->reason);
        buf_free(&(*group)->places);
        free(*group);
    }
    array_free(&report->groups);
    map_free(&report->by_reason);
}
