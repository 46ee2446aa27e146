#ifndef LOAM_AREA_INTERNAL_H
#define LOAM_AREA_INTERNAL_H

#include "loam/area.h"
#include "loam/area/revise.h"
#include "loam/base/text.h"

enum {
    LARGEST_FILE = 256 * 1024 * 1024,
    LONGEST_ID = 64,
    DEEPEST_RECORD = 32,
    MOST_FAULTS = 100000, /* Of each sort. Past it they are only counted. */
};

/* Where a template was written. */
typedef struct {
    Template *template;
    const char *file;
    size_t index;  /* Its place in a section that is a list. */
    char *dropped; /* The names of its fields that were wrong, each in quotes; or NULL. */
} Origin;

/* A reference to what had not been read when it was met. */
typedef struct {
    const char *key, *kind; /* The key is in `texts`. */
    const char *file;
    size_t path; /* An offset in `pending_paths`. */
} Pending;

/* One run over a folder. */
typedef struct {
    Store *store;
    Kind *areas;
    Faults *faults;
    size_t errors, warnings;

    /* What is being read or checked. */
    const char *file, *area_id;
    Buf path, dropped;
    int depth;

    Map texts;          /* To the one Text of each text. */
    Map sequences;      /* From a hash of its items to the one List of a list or a record. */
    ARRAY(Value) stack; /* The parts of the lists and records that are being read. */
    Buf scratch, message;

    ARRAY(Origin) origins;
    Map file_of_area; /* From an area's id to its file. */
    ARRAY(Pending) pending;
    Buf pending_paths;
    Map unread;          /* The areas, by id, and sections that could not be read. */
    bool unnamed_unread; /* One could not be read whose id is not known. */
} Loader;

/* ---- fault.c ---- */

/* Both lengthen the path, and return what to give area_leave. */
size_t area_enter(Loader *loader, const char *name);
size_t area_enter_index(Loader *loader, size_t index);
void area_leave(Loader *loader, size_t mark);
/* Reports a fault at the loader's file and path. */
PRINTF_LIKE(3, 4) void area_fault(Loader *loader, bool is_error, const char *format, ...);
/* Appends a text in quotes, cut short if it is long. */
void area_add_quoted(Buf *out, const char *text);
/* Appends what a file has in some place, to follow "not ". */
void area_add_found(Buf *out, const json_t *json);

/* ---- load.c. Each of the loads needs a transaction, and `file` and `area_id` set. ---- */

/* Whether it is an area of a format that can be read. If so, sets `area_id`. */
bool area_read_heading(Loader *loader, const json_t *json);
void area_load_whole(Loader *loader, json_t *json);
void area_load_section(Loader *loader, Kind *kind, Template *area, json_t *section);
void area_loader_free(Loader *loader);

/* ---- record.c ---- */

/* Lends the text in lower case, until the loader is freed. */
const char *area_fold(Loader *loader, const char *text);
/* Whether the template that is being read has a member of this name that is wrong or misspelt. */
bool area_was_dropped(const Loader *loader, const char *name);
/* Holds the members that were right, or is null if `json` is no record. It passes over the members
 * named in `others`, which ends with NULL or is NULL. */
Value area_new_record(Loader *loader, const Schema *schema, json_t *json,
                      const char *const *others);

/* ---- check.c ---- */

/* Lends the key in `unread` of one section of an area. */
const char *area_section_key(Loader *loader, const char *area_id, const Kind *kind);
/* Checks what needs every area: references, unique fields, and the schemas' own checks. */
void area_check_world(Loader *loader);

#endif
