/* Staff requests that read the audit log and the players' reports. */
#include "staff.h"

#include <time.h>

enum { MOST_SHOWN = 100 };

static void add_time(Buf *out, const json_t *row)
{
    char text[sizeof "9999-12-31 23:59"];
    struct tm parts;
    time_t time = (time_t)row_int(row, "noted_at");
    bool known = gmtime_r(&time, &parts) && strftime(text, sizeof text, "%Y-%m-%d %H:%M", &parts);
    buf_add(out, known ? text : "?");
}

static void add_column(Buf *out, const char *before, const json_t *row, const char *column)
{
    buf_add(out, before);
    row_add_text(out, row, column);
}

static void add_row(Buf *out, const json_t *row, bool is_report)
{
    add_time(out, row);
    add_column(out, is_report ? " #" : " ", row, "name");
    if (is_report) {
        add_column(out, " ", row, "topic");
        add_column(out, " from ", row, "noted_by");
    }
    if (json_string_length(json_object_get(row, "place")))
        add_column(out, " at ", row, "place");
    add_column(out, ": ", row, "note");
    buf_add_char(out, '\n');
}

static void on_rows(void *context, const json_t *rows, const char *failure)
{
    Errand *errand = context;
    size_t count = json_array_size(rows);
    if (!rows) {
        errand_finish(errand, false, "They cannot be read just now: %s.", failure);
        return;
    }
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++)
        add_row(&errand->text, json_array_get(rows, i),
                errand->request.kind == REQUEST_READ_REPORTS);
    if (count > MOST_SHOWN)
        errand_finish(errand, true, "These are the newest %d, in UTC. Add words to find others.",
                      MOST_SHOWN);
    else
        errand_finish(errand, true, "%s", count ? "The newest is first. Times are UTC." : "None.");
}

void errand_read(Errand *errand)
{
    const Schema *kind =
        errand->request.kind == REQUEST_READ_REPORTS ? &report_schema : &audit_schema;
    persist_search(errand->server->persist, kind->name, errand->request.text, MOST_SHOWN + 1,
                   on_rows, errand);
}

static void on_closed(void *errand, bool deleted)
{
    errand_finish(errand, deleted, "%s",
                  deleted ? "The report is closed." : "There is no open report of that number.");
}

void errand_close_report(Errand *errand)
{
    const char *number = errand->request.subject;
    const RecordName *report =
        persist_find(errand->server->persist, report_schema.name, number + (*number == '#'));
    if (report)
        staff_delete_record(errand->server, report->id, on_closed, errand);
    else
        on_closed(errand, false);
}
