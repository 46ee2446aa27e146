/* A schema is the table of one kind's fields. It drives the area reader, the checker, saving and
 * the reference manual, so a new field is one row. */
#ifndef LOAM_STORE_SCHEMA_H
#define LOAM_STORE_SCHEMA_H

#include "loam/store/value.h"

/* An interned field name; 0 is none. A field that C code names is a constant: each module
 * continues the numbers of the one below it. All others are numbered as they are met. */
typedef uint32_t FieldId;

enum {
    F_TAG = 1, /* A key by which store_tagged finds the object. */
    F_COUNT,   /* How many alike things the object stands for. */
    F_AT,      /* Its tile within its holder, as {x, y}. The store keeps an index of these. */
    F_NAME,
    F_DESCRIPTION,
    STORE_FIELDS_END,
    CONSTANT_FIELDS_END = 640
};

typedef struct Schema Schema;

/* How a value is written in an area file, and what it is in memory. */
typedef enum {
    FIELD_BOOL,
    FIELD_INT,       /* From `min` to `max`. */
    FIELD_TEXT,      /* One line. */
    FIELD_PROSE,     /* Any number of lines. */
    FIELD_WORD,      /* One word, kept in lower case. With `choices`, one of them. */
    FIELD_WORDS,     /* A list of words, or one text that holds them; a list in memory. */
    FIELD_DURATION,  /* "5m", at least `min`; milliseconds in memory. "never" is 0. */
    FIELD_REFERENCE, /* "id" or "area:id" of a template of the kind `refers_to`; the latter in
                        memory. */
    FIELD_LIST,      /* A list of records that follow `members`. */
    FIELD_MAP,       /* From names, kept in lower case, to records that follow `members`. */
    FIELD_TIMER,     /* The tick at which it is due. See store_on_timer. */
    FIELD_ANY,       /* Any value. For state alone. */
} FieldType;

enum {
    FIELD_REQUIRED = 1 << 0,
    FIELD_STATE = 1 << 1,        /* Only objects have it; an area file may not set it. */
    FIELD_UNSAVED = 1 << 2,      /* It reaches no disk. */
    FIELD_SHORTHAND = 1 << 3,    /* A record may be written as this member's value alone. */
    FIELD_OPEN_CHOICES = 1 << 4, /* A word outside `choices` earns a warning, not an error. */
    FIELD_RESETS = 1 << 5,       /* An area's reset returns it to the template's value. */
    FIELD_TAKES_TILE = 1 << 10,  /* A reference that may be "x,y" or "area:x,y" instead. */
};

typedef struct {
    FieldId id; /* 0 for a field that no C code names, and in `members`. */
    const char *name;
    FieldType type;
    unsigned flags;
    const char *fallback; /* The default, as the JSON of its form in memory. NULL is null. */
    int64_t min, max;
    const char *const *choices; /* Ends with NULL. */
    const char *refers_to;
    const Schema *members;
    const char *help;
} FieldSpec;

/* Where `loam check` and the editors hear what a schema's own check finds. */
typedef struct Complaints {
    /* `field` is a path within the template, such as "exits.east.key". Where a complaint rests on
     * a field's absence, its text quotes that field's name: it is then left out if the field was
     * there but wrong, which has been reported already. */
    void (*add)(struct Complaints *complaints, bool is_error, const char *field, const char *text);
} Complaints;

struct Store;
struct Template;

struct Schema {
    const char *name; /* The kind: "room". */
    const FieldSpec *fields;
    size_t field_count;
    /* The member of an area file that holds its templates, or NULL if areas have none. */
    const char *section;
    /* NULL where the section maps ids to templates. Otherwise the section is a list, and this
     * appends an id for one of its entries, a record in its form in memory. Entries with the same
     * id are told apart by "#2", "#3" and so on. */
    void (*derive_id)(Buf *id, Value entry);
    /* Checks what the rows cannot say, once every area is read. May be NULL. */
    void (*check)(struct Store *store, struct Template *template, Complaints *complaints);
    bool checks_others; /* That check looks up templates which no reference names. */
    /* Its objects are records: they are saved by themselves, wherever they are, and are in the
     * store only while they are needed. */
    bool on_demand;
    /* The section is one template's record, and that template's id is the section's name. */
    bool single;
    /* A commit destroys an object of it that holds nothing, and has no saved field but F_AT. */
    bool fleeting;
    bool lasting;        /* Its objects stay when the world starts anew. */
    bool owner_optional; /* A record of it may be nobody's, as a guest's hero is. */
    /* A FIELD_INT that no two templates of the kind may share, or 0. */
    FieldId unique;
};

#define SCHEMA_FIELDS(table) .fields = (table), .field_count = COUNT_OF(table)

/* Rows that several kinds share. */
#define TAG_FIELD                                                                                  \
    {                                                                                              \
        F_TAG, "tag", FIELD_TEXT, FIELD_STATE, .help = "The key of the spawn that it stands for."  \
    }

const FieldSpec *schema_field(const Schema *schema, const char *name);
/* The member that a record may be written as; or NULL. */
const FieldSpec *schema_shorthand(const Schema *schema);
/* Whether a value, in its form in memory, suits the field. If not, appends what would, to follow
 * "must be ". It looks neither inside a list or map of records nor at what a reference names. */
bool field_accepts(const FieldSpec *field, Value value, Buf *allowed);
/* Appends what the field takes, as field_accepts words it. */
void field_describe(const FieldSpec *field, Buf *out);
/* The index of a word among choices that end with NULL, or -1. */
int choice_index(const char *const *choices, const char *word);

PRINTF_LIKE(4, 5)
void complain(Complaints *complaints, bool is_error, const char *field, const char *format, ...);

#endif
