/* A world on its way in. A family's reader fills it with records that still name each other by
 * number; the rest of the module turns those into ids and writes the areas. */
#ifndef LOAM_IMPORT_DRAFT_H
#define LOAM_IMPORT_DRAFT_H

#include "report.h"

#include "loam/room.h"

enum { NO_NUMBER = -1 };

typedef enum { DRAFT_ROOM, DRAFT_ITEM, DRAFT_MOB, DRAFT_KINDS } DraftKind;

typedef struct DraftRecord DraftRecord;
typedef struct Placed Placed;

typedef struct {
    int64_t number;
    Origin origin;
    json_t *fields; /* As in an area file, without the id and the sections. */
    char *id;       /* Known after draft_link. */
    ARRAY(DraftRecord *) records[DRAFT_KINDS];
    ARRAY(Placed *) placed; /* What its resets put straight into rooms. */
} DraftArea;

typedef struct {
    Origin origin;
    Direction direction;
    int64_t to, key;
    DoorState door;
    json_t *details; /* The exit's other fields. */
} DraftExit;

struct DraftRecord {
    DraftKind kind;
    int64_t number;
    Origin origin;
    DraftArea *area;
    json_t *fields;         /* As in an area file, without those that name other records. */
    ARRAY(DraftExit) exits; /* A room's. */
    int64_t lid_key;        /* A container's. */
    int64_t population;     /* How many the first reset leaves in the world. */
};

/* Empty when zeroed. */
typedef struct {
    const char *dialect;
    int64_t usual_start; /* The room where the family's characters begin. */
    ARRAY(DraftArea *) areas;
    Map records[DRAFT_KINDS]; /* By number. */
    ARRAY(Placed *) placed;
    ARRAY(char *) file_names; /* What origins point to. */
    Report report;
    size_t exit_count, spawn_count;
} Draft;

/* "room", "item" and "mob". */
extern const char *const draft_kind_names[DRAFT_KINDS];

void draft_free(Draft *draft);
/* Takes a file's name and keeps it for origins. */
const char *draft_take_file_name(Draft *draft, char *name);
DraftArea *draft_add_area(Draft *draft, int64_t number, Origin origin);

DraftRecord *draft_record_new(DraftKind kind, int64_t number, Origin origin);
void draft_record_free(DraftRecord *record);
/* Where its number is taken, it is reported and freed. */
void draft_take_record(Draft *draft, DraftArea *area, DraftRecord *record);
/* NULL if there is none. */
DraftRecord *draft_find(const Draft *draft, DraftKind kind, int64_t number);
DraftExit *draft_find_exit(const DraftRecord *room, Direction direction);

/* ---- Text fields. Each takes clean markup, and sets nothing where that shows nothing. ---- */

void draft_set_line(Draft *draft, Origin origin, json_t *fields, const char *name,
                    const char *markup);
void draft_set_prose(Draft *draft, Origin origin, json_t *fields, const char *name,
                     const char *markup);
void draft_set_keywords(Draft *draft, Origin origin, json_t *fields, const char *markup);
/* Takes an extra description. */
void draft_take_extra(DraftRecord *record, json_t *extra);
/* A Diku item has no description: a look at it shows the extra that has one of its keywords. */
void draft_describe_by_extra(DraftRecord *item);

/* ---- Once all is read ---- */

/* Gives the areas ids, settles exits and keys, and chooses the start. */
void draft_link(Draft *draft);
/* How a file of the area `from` names a record. */
json_t *draft_reference_new(const DraftArea *from, const DraftRecord *record);
/* Whether `folder` is new or empty. */
bool draft_may_write(const char *folder, Buf *error);
/* Writes the areas and the report, or nothing. */
bool draft_write(Draft *draft, const char *folder, Buf *error);

#define DRAFT_REPORT_FILE "import-report.txt"

#endif
