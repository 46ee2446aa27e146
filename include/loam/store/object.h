/* Templates and objects. Anyone may read these structs; only the store changes them.
 * A Template lasts as long as its store. An Object lasts until the transaction after the one that
 * removed it begins, so across transactions hold an ObjectId. */
#ifndef LOAM_STORE_OBJECT_H
#define LOAM_STORE_OBJECT_H

#include "loam/base/map.h"
#include "loam/store/schema.h"

typedef uint64_t ObjectId; /* Never reused. 0 is no object. */

/* The store numbers objects below this. Rows that an admin adds are numbered from it. */
#define FIRST_ADMIN_ID ((ObjectId)1 << 40)

typedef struct Object Object;
typedef struct Template Template;

typedef struct {
    FieldId field;
    Value value;
} Slot;

typedef struct {
    Slot *items;
    uint32_t count, capacity;
} Slots;

/* A schema, as one store knows it. */
typedef struct {
    const Schema *schema;
    ARRAY(Template *) templates; /* In the order they were added, missing ones included. */
    Map by_key;
    const FieldSpec **specs; /* These two are indexed by field, below `field_limit`. */
    Value *defaults;
    FieldId field_limit;
    uint64_t revision; /* Rises whenever one of its objects comes, goes or has a field changed. */
    /* Every rise since `revised_from` has been for this one object. */
    ObjectId last_revised;
    uint64_t revised_from;
} Kind;

struct Template {
    const Schema *schema;
    Kind *kind;
    Value key;      /* The text "area:id", or a bare word for an area or a built-in template. */
    Template *area; /* NULL for an area itself, and for built-in and missing templates. */
    ARRAY(Template *) members; /* An area's templates, in the order they were added. */
    Slots fields;
    Object *first_instance; /* The others follow by next_instance, in no lasting order. */
    uint32_t instance_count;
    bool missing; /* No area defines it; it stands in for what saved objects were made from. */
    bool in_file; /* An area's JSON file has it, and not its rules. */
    void *cache;  /* One allocation for the kind's module, freed when any template changes. */
};

typedef enum { OBJECT_LIVE, OBJECT_DESTROYED, OBJECT_UNLOADED } ObjectLife;

struct Object {
    ObjectId id;
    Template *template;
    Slots fields; /* Those in which it differs from its template. */
    Object *holder, *first, *last, *previous, *next;
    int64_t position; /* Rises along its holder's things, so that their order can be saved. */
    Object *previous_instance, *next_instance;
    Object *previous_tagged, *next_tagged;
    struct Cell *cell; /* While it is `on_tile`, it is this cell's item `cell_index`. */
    size_t cell_index;
    int32_t x, y;    /* Its F_AT, while it is `on_tile`. */
    void *observer;  /* The server's: whoever hears this object's messages. */
    uint8_t life;    /* An ObjectLife. */
    bool on_tile;    /* It has both a holder and an F_AT. */
    uint32_t change; /* The store's, during a commit. */
};

typedef ARRAY(Object *) Objects;
typedef ARRAY(Template *) Templates;

/* Oldest first. The store's own lists have no lasting order, and a replay needs one. */
void objects_sort(Objects *objects);

/* Records come first, so that a room's players are found without passing its things. Otherwise they
 * are in the order they arrived. Neither loop may move or remove them. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be bracketed
#define contents_each(thing, holder)                                                               \
    for (Object *thing = (holder)->first; thing; thing = thing->next)
#define records_each(record, holder)                                                               \
    for (Object *record = (holder)->first; record && object_is_record(record);                     \
         record = record->next)
// NOLINTEND(bugprone-macro-parentheses)

static inline Slot *slots_find(const Slots *slots, FieldId field)
{
    for (uint32_t i = 0; i < slots->count; i++)
        if (slots->items[i].field == field)
            return &slots->items[i];
    return NULL;
}

/* For a loop over thousands: has the processor fetch those that come soon after `item`. */
static inline void objects_look_ahead(const Objects *objects, Object *const *item)
{
    enum { AHEAD = 4 };
    if (objects->items + objects->count - item <= (ptrdiff_t)2 * AHEAD)
        return;
    __builtin_prefetch(item[(ptrdiff_t)2 * AHEAD]);
    __builtin_prefetch(&item[(ptrdiff_t)2 * AHEAD]->x);
    for (uint32_t i = 0; i < item[AHEAD]->fields.count; i += 2)
        __builtin_prefetch(&item[AHEAD]->fields.items[i]);
}

/* NULL for a field that the kind's schema lacks. Such a field may still be set, and is saved. */
static inline const FieldSpec *kind_spec(const Kind *kind, FieldId field)
{
    return field < kind->field_limit ? kind->specs[field] : NULL;
}

static inline const char *template_key(const Template *template)
{
    return template->key.text->bytes;
}

/* The template's value, or else the schema's default. */
static inline Value template_get(const Template *template, FieldId field)
{
    const Slot *slot = slots_find(&template->fields, field);
    if (slot)
        return slot->value;
    return field < template->kind->field_limit ? template->kind->defaults[field] : NULL_VALUE;
}

static inline const char *template_text(const Template *template, FieldId field)
{
    return value_as_text(template_get(template, field));
}

static inline int64_t template_int(const Template *template, FieldId field)
{
    return value_as_int(template_get(template, field));
}

/* The object's own value, or else its template's. */
static inline Value object_get(const Object *object, FieldId field)
{
    const Slot *slot = slots_find(&object->fields, field);
    return slot ? slot->value : template_get(object->template, field);
}

static inline int64_t object_int(const Object *object, FieldId field)
{
    return value_as_int(object_get(object, field));
}

static inline bool object_bool(const Object *object, FieldId field)
{
    return value_as_bool(object_get(object, field));
}

static inline const char *object_text(const Object *object, FieldId field)
{
    return value_as_text(object_get(object, field));
}

static inline bool object_is(const Object *object, const Schema *schema)
{
    return object->template->schema == schema;
}

static inline bool object_is_record(const Object *object)
{
    return object->template->schema->on_demand;
}

/* How many things it stands for. */
static inline int64_t object_count(const Object *object)
{
    return max_int(1, object_int(object, F_COUNT));
}

bool object_saves(const Object *object, FieldId field);
/* Whether it is `holder`, or inside it at any depth. */
bool object_within(const Object *object, const Object *holder);
/* The object after this one in a walk of `root` and all inside it, holders first; or NULL. */
Object *object_walk(const Object *object, const Object *root);

#endif
