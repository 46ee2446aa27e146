/* CircleMUD 3 and its descendant tbaMUD: a folder for each kind of record, each with an index. */
#ifndef LOAM_IMPORT_CIRCLE_H
#define LOAM_IMPORT_CIRCLE_H

#include "draft.h"
#include "source.h"

#include <inttypes.h>

enum { CIRCLE_DIRECTIONS = 10, CIRCLE_FLAG_WORDS = 4 };

typedef struct {
    Origin origin;
    char letter;
    bool conditional; /* It runs only if the one before it did. */
    int64_t args[3];
} CircleReset;

typedef struct {
    DraftArea *area;
    size_t order;        /* In the index. */
    int64_t bottom, top; /* The numbers of its records. */
    ARRAY(CircleReset) resets;
} CircleZone;

typedef struct {
    Draft *draft;
    Report *report;
    char *root;
    bool is_tba;
    ARRAY(CircleZone) zones; /* By `top`, once they are all read. */
    Source source;           /* The file being read. */
    int64_t number;          /* The record being read, and where it begins. */
    Origin origin;
    const char *problem; /* Why it cannot be read. */
    Buf texts[4];        /* Its strings, as markup. */
} Circle;

/* By their numbers in the files. */
extern const Direction circle_directions[CIRCLE_DIRECTIONS];

/* ---- circle_scan.c: the parts of a record ---- */

/* Whether the line is `#NUMBER`. */
bool circle_is_header(const char *line);
/* Moves to the next line that is not blank or a comment, and returns it unread, without its
 * indent. NULL where the record ends: at a header, an end mark or the end of the file. */
const char *circle_peek(Circle *circle);
/* The next two return false, and set the problem, if the record has no such thing here. */
/* Reads a line that begins with at least so many numbers. */
bool circle_read_fields(Circle *circle, LineFields *fields, size_t numbers);
/* Reads so many strings into `texts`. */
bool circle_read_strings(Circle *circle, size_t count);
/* Reports each flag in `words` fields from `first` but those in `carried`. `names` is by bit, with
 * a space between them. */
void circle_report_flags(Circle *circle, const char *what, const char *names,
                         const LineFields *fields, size_t first, size_t words, uint64_t carried);
/* Reports the fields of the last line that come after those that its format has. */
void circle_report_surplus(Circle *circle, const LineFields *fields, size_t known);
/* Reports the line just read as one that the format lacks. */
void circle_report_line(Circle *circle, const char *line);

/* ---- circle_colour.c ---- */

/* Appends a line of a string as clean markup. */
void circle_add_markup(Circle *circle, Buf *out, const char *line, size_t length);

/* ---- Each reads the record whose header was just read. False if nothing came of it. ---- */

bool circle_read_zone(Circle *circle);
bool circle_read_room(Circle *circle);
bool circle_read_item(Circle *circle);
bool circle_read_mob(Circle *circle);

/* ---- circle_zone.c and circle_reset.c ---- */

/* Once zones are read. */
void circle_order_zones(Circle *circle);
/* Gives the record to the area of the zone that its number lies in. */
void circle_take_record(Circle *circle, DraftRecord *record);
/* Once everything is read. */
void circle_run_resets(Circle *circle);

#endif
