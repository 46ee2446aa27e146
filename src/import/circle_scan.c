#include "circle.h"

#include <ctype.h>

bool circle_is_header(const char *line)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return false;
    size_t digits = strspn(line + 1, "0123456789");
    return digits > 0 && (!line[1 + digits] || strchr(" \t~", line[1 + digits]));
}

const char *circle_peek(Circle *circle)
{
    for (const char *line; (line = source_peek(&circle->source, 0)); circle->source.next++) {
        line += strspn(line, " \t");
        if (*line && *line != '*')
            return *line == '$' || circle_is_header(line) ? NULL : line;
    }
    return NULL;
}

static bool fail(Circle *circle, const char *problem)
{
    circle->problem = problem;
    return false;
}

bool circle_read_fields(Circle *circle, LineFields *fields, size_t numbers)
{
    const char *line = circle_peek(circle);
    if (!line)
        return fail(circle, "it ends too soon");
    line_split(fields, line);
    if (line_count_numbers(fields) < numbers)
        return fail(circle, "a line of numbers is short or missing");
    circle->source.next++;
    return true;
}

/* tbaMUD lets a string hold tildes, so there only one at the end of a line counts. */
static const char *find_end(const Circle *circle, const char *line)
{
    if (!circle->is_tba)
        return strchr(line, '~');
    const char *last = strrchr(line, '~');
    return last && !last[1] ? last : NULL;
}

/* Prose may have a line such as `#1` too, but only a record goes on with a one-line string. */
static bool is_at_record(const Circle *circle)
{
    const char *line = source_peek(&circle->source, 0), *next = source_peek(&circle->source, 1);
    if (*line != '#' || line[1 + strspn(line + 1, "0123456789")] || !line[1])
        return false;
    return next && *next != '~' && find_end(circle, next);
}

static bool read_string(Circle *circle, Buf *out)
{
    buf_clear(out);
    for (const char *line; (line = source_peek(&circle->source, 0)) && !is_at_record(circle);) {
        circle->source.next++;
        const char *end = find_end(circle, line);
        circle_add_markup(circle, out, line, end ? (size_t)(end - line) : strlen(line));
        if (end && end[strspn(end, "~")])
            circle_report_line(circle, end + 1);
        if (end)
            return true;
        buf_add_char(out, '\n');
    }
    return fail(circle, "a text lacks its closing ~");
}

bool circle_read_strings(Circle *circle, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!read_string(circle, &circle->texts[i]))
            return false;
    return true;
}

void circle_report_flags(Circle *circle, const char *what, const char *names,
                         const LineFields *fields, size_t first, size_t words, uint64_t carried)
{
    Origin origin = source_origin(&circle->source);
    uint64_t flags = line_flags(fields, first) & ~carried;
    for (; flags && *names; flags >>= 1) {
        int length = (int)strcspn(names, " ");
        if (flags & 1)
            report_tally(circle->report, origin, "%s: %.*s", what, length, names);
        names += length + (names[length] == ' ');
    }
    for (size_t i = 1; i < words; i++)
        flags |= line_flags(fields, first + i);
    if (flags)
        report_tally(circle->report, origin, "%s: one that the stock server lacks", what);
}

void circle_report_surplus(Circle *circle, const LineFields *fields, size_t known)
{
    if (fields->count > known)
        report_tally(circle->report, source_origin(&circle->source),
                     "Fields at the end of a line that the stock server lacks");
}

void circle_report_line(Circle *circle, const char *line)
{
    report_fault(circle->report, "Text that is no part of the format is left out",
                 source_origin(&circle->source), "%s", line);
}
