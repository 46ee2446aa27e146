/* A world on its way in. A family's reader fills it with records that still name each other by
 * number, and say what they are in the old servers' terms. The rest of the module runs the resets,
 * maps those terms to Loam's, translates the scripts and writes the areas. */
#ifndef LOAM_IMPORT_DRAFT_H
#define LOAM_IMPORT_DRAFT_H

#include "codes.h"
#include "dialect.h"
#include "facts.h"

#include "loam/base/duration.h"

enum { NO_NUMBER = -1 };

typedef enum { DRAFT_ROOM, DRAFT_ITEM, DRAFT_MOB, DRAFT_KINDS } DraftKind;

typedef struct DraftRecord DraftRecord;
typedef struct Placed Placed;
typedef struct Script Script;

typedef struct {
    Origin origin;
    const Dialect *dialect;
    char letter;  /* 0 where the line could not be read. */
    int64_t flag; /* The number before the arguments. */
    int64_t args[4];
} DraftReset;

typedef struct {
    int64_t number;
    Origin origin;
    json_t *fields; /* As in an area file, without the id and the sections. */
    json_t *help, *shops;
    char *id; /* Known after draft_name_areas. */
    ARRAY(DraftRecord *) records[DRAFT_KINDS];
    ARRAY(DraftReset) resets;
    ARRAY(Placed *) placed; /* What its resets put straight into rooms. */
    ARRAY(Script *) scripts;
    Buf rules;     /* The translations of its scripts. */
    Buf originals; /* Its records' scripts as they were. */
} DraftArea;

typedef struct {
    Origin origin;
    Direction direction; /* NO_DIRECTION where it is taken by its first keyword. */
    int64_t to, key;
    DoorState door;
    Tags flags;
    json_t *details; /* The exit's texts. */
} DraftExit;

/* A record's claim on a script that is written elsewhere. */
typedef struct {
    Origin origin;
    int64_t number;
    const char *event, *argument; /* Where the script itself has none. The draft keeps them. */
} DraftAttachment;

struct DraftRecord {
    DraftKind kind;
    int64_t number;
    Origin origin;
    const Dialect *dialect;
    DraftArea *area;
    json_t *fields; /* As in an area file. */
    Tags flags, affects;
    ARRAY(DraftExit) exits; /* A room's. */
    ItemFacts *item;        /* Each is NULL in the other kinds. */
    MobFacts *mob;
    ARRAY(DraftAttachment) attachments;
    ARRAY(Script *) scripts; /* Those written within it. It owns them until the draft takes it. */
    int64_t population;      /* How many the first reset leaves in the world. */
};

typedef struct {
    Origin origin;
    int64_t number, keeper;
    DraftArea *area; /* Where it goes if it has no keeper. */
    ARRAY(int64_t) goods, rooms;
    Tags buys;          /* Types of item. */
    int64_t asks, pays; /* In hundredths of an item's cost. */
    int64_t hours[4];   /* It opens, closes, opens and closes. */
} DraftShop;

/* Empty when zeroed. */
typedef struct {
    const Dialect *dialect;
    ColourCodes colour;
    int64_t start; /* The room where the old server began its characters. */
    ARRAY(DraftArea *) areas;
    Map records[DRAFT_KINDS];  /* By number. */
    Map programs[DRAFT_KINDS]; /* The scripts that have numbers. DG's are all under DRAFT_ROOM. */
    Map saved_variables;       /* The names that DG scripts keep values under, in lower case. */
    ARRAY(DraftShop *) shops;
    Map shop_by_keeper;
    ARRAY(Placed *) placed;
    ARRAY(char *) texts;
    Report report;
    struct {
        size_t exits, spawns, resets, shops, help, scripts, translated;
    } counts;
} Draft;

/* "room", "item" and "mob". */
extern const char *const draft_kind_names[DRAFT_KINDS];

void draft_free(Draft *draft);
/* Takes a text, and keeps it as long as the draft lasts. */
const char *draft_take_text(Draft *draft, char *text);
DraftArea *draft_add_area(Draft *draft, int64_t number, Origin origin);
void draft_set_reset_time(DraftArea *area, int64_t minutes);

DraftRecord *draft_record_new(DraftKind kind, int64_t number, Origin origin,
                              const Dialect *dialect);
void draft_record_free(DraftRecord *record);
/* Where its number is taken, it is reported and freed. */
void draft_take_record(Draft *draft, DraftArea *area, DraftRecord *record);
/* NULL if there is none. */
DraftRecord *draft_find(const Draft *draft, DraftKind kind, int64_t number);

/* Replaces, and reports, an earlier exit that leads the same way. */
void draft_take_exit(Draft *draft, DraftRecord *room, DraftExit exit);
DraftExit *draft_find_exit(const DraftRecord *room, Direction direction);
void draft_exit_free(DraftExit *exit);

void draft_take_shop(Draft *draft, DraftShop *shop);
void draft_shop_free(DraftShop *shop);

/* ---- draft_text.c. Each takes clean markup, and sets nothing where that shows nothing. ---- */

void draft_set_line(Draft *draft, Origin origin, json_t *fields, const char *name,
                    const char *markup);
void draft_set_prose(Draft *draft, Origin origin, json_t *fields, const char *name,
                     const char *markup);
void draft_set_keywords(Draft *draft, Origin origin, json_t *fields, const char *markup);
void draft_add_extra(Draft *draft, Origin origin, DraftRecord *record, const char *keywords,
                     const char *markup);
/* Takes an extra description. */
void draft_take_extra(DraftRecord *record, json_t *extra);
/* A Diku item has no description: a look at it shows the extra that has one of its keywords. */
void draft_describe_by_extra(DraftRecord *item);
/* Its keywords may be phrases in quotes. */
void draft_add_help(Draft *draft, Origin origin, DraftArea *area, const char *keywords,
                    const char *markup, bool is_for_staff);
/* Appends a name as an id: "Mordecai's Café" gives "mordecais-cafe". */
void draft_add_slug(Buf *id, const char *markup);

/* ---- Once all is read, in this order ---- */

void draft_name_areas(Draft *draft);
void draft_run_resets(Draft *draft);
void draft_translate_scripts(Draft *draft);
/* Turns what each record says into Loam's fields, and chooses the start. */
void draft_convert(Draft *draft);
/* Writes the areas and the report, or nothing. */
bool draft_write(Draft *draft, const char *folder, Buf *error);

/* How a file of the area `from` names a record. */
json_t *draft_reference_new(const DraftArea *from, const DraftRecord *record);
/* Whether `folder` is new or empty. */
bool draft_may_write(const char *folder, Buf *error);

#define DRAFT_REPORT_FILE "import-report.txt"

#endif
