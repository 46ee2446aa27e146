/* The schemas of areas, maps and spawns. */
#include "loam/world.h"

const char *const slot_names[] = {"light", "finger", "neck",   "body",  "head",  "legs",  "feet",
                                  "hands", "arms",   "shield", "about", "waist", "wrist", "ears",
                                  "eyes",  "face",   "ankle",  "float", "wield", "hold",  NULL};

static const char *const reset_times[] = {"always", "empty", NULL};

static const FieldSpec area_fields[] = {
    {F_NAME, "name", FIELD_TEXT, FIELD_REQUIRED, .help = "What players call it."},
    {F_CREDITS, "credits", FIELD_TEXT, .help = "Who made it. `areas` shows this."},
    {F_START, "start", FIELD_REFERENCE, FIELD_TAKES_TILE, .refers_to = "room",
     .help = "Where new characters begin, if this is the first area by id to say so."},
    {F_RESET, "reset", FIELD_DURATION, .fallback = "1800000", .min = SECOND,
     .help = "How often doors are relocked, containers refilled, and spawns with no `respawn` "
             "brought back."},
    {F_RESET_WHEN, "reset_when", FIELD_WORD, .fallback = "\"always\"", .choices = reset_times,
     .help = "With `empty`, a reset waits until no player is in the area."},
    {F_REPLACES, "replaces", FIELD_WORDS,
     .help = "Sections of the base set that this world does without, such as `races`."},
    {F_BUILDERS, "builders", FIELD_WORDS,
     .help = "The characters that may edit it, besides admins."},
    {F_DRAFTED, "draft", FIELD_BOOL,
     .help = "It is closed to players, and its items and mobs cannot leave it."},
    {F_RESET_AT, "reset_at", FIELD_TIMER, FIELD_STATE, .help = "The next reset."},
};

const Schema area_schema = {"area", SCHEMA_FIELDS(area_fields)};

/* A rule world's one map. Its rows also give the store the names of fields that the world uses,
 * whichever kinds a world goes on to define. */
static const FieldSpec map_fields[] = {
    MOVER_FIELDS,
    PLAYER_FIELDS,
    {F_SINGLE, "single", FIELD_BOOL, .help = "There is only one, and its id has no number."},
    {F_STACKS, "stacks", FIELD_BOOL, .help = "Alike ones are kept as one stack."},
    {F_STOCK_HASH, "stock_hash", FIELD_ANY, FIELD_STATE, .help = "Of the contents it was given."},
    {F_DECAY_AT, "decay_at", FIELD_TIMER, FIELD_STATE, .help = "When litter crumbles."},
};

const Schema map_schema = {"map", SCHEMA_FIELDS(map_fields)};

static const Schema content_schema;

static const FieldSpec content_fields[] = {
    {0, "item", FIELD_REFERENCE, FIELD_REQUIRED | FIELD_SHORTHAND, .refers_to = "item",
     .help = "What is put in, or given."},
    {0, "count", FIELD_INT, .min = 1, .max = MOST_SPAWNED, .help = "How many. Without it: one."},
    {0, "slot", FIELD_WORD, .choices = slot_names, .help = "Where a mob wears or holds it."},
    {0, "limit", FIELD_INT, .min = 1, .max = INT32_MAX,
     .help = "None is made while this many are in the game."},
    {0, "contents", FIELD_LIST, .members = &content_schema, .help = "What is in it."},
};

static const Schema content_schema = {"content", SCHEMA_FIELDS(content_fields)};

static const FieldSpec spawn_fields[] = {
    {F_ITEM, "item", FIELD_REFERENCE, .refers_to = "item", .help = "The item to make."},
    {F_MOB, "mob", FIELD_REFERENCE, .refers_to = "mob", .help = "Or the mob to make."},
    {F_IN, "in", FIELD_REFERENCE, FIELD_REQUIRED | FIELD_TAKES_TILE, .refers_to = "room",
     .help = "Where."},
    {F_COUNT, "count", FIELD_INT, .fallback = "1", .min = 1, .max = MOST_SPAWNED,
     .help = "How many to keep."},
    {F_NIGHT_COUNT, "night_count", FIELD_INT, .max = MOST_SPAWNED,
     .help = "How many to keep at night, where rules give the world a clock."},
    {F_RESPAWN, "respawn", FIELD_DURATION, .min = TICK_MILLIS,
     .help = "How long after one is taken or gone another comes. Without it: at the next reset."},
    {F_LIMIT, "limit", FIELD_INT, .min = 1, .max = INT32_MAX,
     .help = "None is made while this many are in the game, wherever they came from."},
    {F_CONTENTS, "contents", FIELD_LIST, .members = &content_schema,
     .help = "What each one holds or carries. A reset refills it."},
    {0, "key", FIELD_WORD,
     .help = "What the saved world knows the spawn by. Without one: what it makes, and where."},
    {F_RESPAWN_AT, "respawn_at", FIELD_TIMER, FIELD_STATE, .help = "When a vacancy is filled."},
};

static void derive_spawn_id(Buf *id, Value entry)
{
    const char *key = value_as_text(value_member(entry, "key"));
    const char *kind = value_member(entry, "mob").type == VALUE_NULL ? "item" : "mob";
    if (*key)
        buf_add(id, key);
    else
        buf_format(id, "%s/%s@%s", kind, value_as_text(value_member(entry, kind)),
                   value_as_text(value_member(entry, "in")));
}

/* How many objects a list of contents makes, counted no further than the limit needs. */
static int64_t count_contents(Value contents, int depth)
{
    int64_t total = 0;
    for (size_t i = 0; i < value_count(contents) && total <= MOST_SPAWNED; i++) {
        Value entry = value_at(contents, i);
        if (depth == DEEPEST_CONTENTS)
            return MOST_SPAWNED + 1;
        total += max_int(1, value_as_int(value_member(entry, "count"))) *
                 (1 + count_contents(value_member(entry, "contents"), depth + 1));
    }
    return min_int(total, MOST_SPAWNED + 1);
}

static void check_spawn(Store *store, Template *spawn, Complaints *complaints)
{
    (void)store;
    bool has_item = *template_text(spawn, F_ITEM), has_mob = *template_text(spawn, F_MOB);
    if (has_item == has_mob)
        complain(complaints, true, "item", "a spawn has either an \"item\" or a \"mob\"");
    if (template_int(spawn, F_COUNT) * (1 + count_contents(template_get(spawn, F_CONTENTS), 0)) >
        MOST_SPAWNED)
        complain(complaints, true, "contents",
                 "a spawn makes at most %d things in all, nested at most %d deep", MOST_SPAWNED,
                 DEEPEST_CONTENTS);
}

const Schema spawn_schema = {"spawn", SCHEMA_FIELDS(spawn_fields), .section = "spawns",
                             .derive_id = derive_spawn_id, .check = check_spawn};
