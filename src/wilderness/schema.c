#include "internal.h"

enum { SMALLEST_SIZE = 1, LARGEST_SIZE = 16384 };

#define COLOUR_HELP "As \"#rrggbb\", for maps and images."

static const FieldSpec terrain_look_fields[] = {
    {0, "name", FIELD_TEXT, .help = "The title of a tile that no path or region names."},
    {0, "glyph", FIELD_TEXT, .help = "One character, one column wide."},
    {0, "ascii", FIELD_TEXT, .help = "The same, for a client without UTF-8."},
    {0, "colour", FIELD_WORD, .help = COLOUR_HELP},
    {0, "cover", FIELD_INT, .max = VISTA_REACH,
     .help = "Tiles of sight that one tile of it takes."},
    {0, "description", FIELD_PROSE, .help = "Phrases for the ground, one on each line."},
    {0, "details", FIELD_PROSE, .help = "Phrases for what else is noticed there."},
    {0, "afar", FIELD_PROSE, .help = "Phrases for it when it lies `$where`."},
};

static const Schema terrain_look_schema = {"terrain look", SCHEMA_FIELDS(terrain_look_fields)};

static const FieldSpec path_look_fields[] = {
    {0, "glyphs", FIELD_TEXT,
     .help = "16 characters, by the sum of the sides that join: north 1, east 2, south 4, west 8."},
    {0, "ascii", FIELD_TEXT, .help = "The same, for a client without UTF-8."},
    {0, "colour", FIELD_WORD, .help = COLOUR_HELP},
    {0, "description", FIELD_PROSE, .help = "Phrases for being on `$name`, which runs `$where`."},
    {0, "afar", FIELD_PROSE, .help = "Phrases for it when it lies `$where`."},
};

static const Schema path_look_schema = {"path look", SCHEMA_FIELDS(path_look_fields)};

#define PARAMETER_ROW(name, fallback, least, most, meaning)                                        \
    {0, #name, FIELD_INT, 0, fallback, least, most, .help = (meaning)},

/* A tile has these from its land, so they are never saved and never keep it in being. */
#define DERIVED (FIELD_STATE | FIELD_UNSAVED)
#define TILE_FLAG(id, name)                                                                        \
    {                                                                                              \
        id, name, FIELD_BOOL, DERIVED, .help = "As for a room, if a region has this property."     \
    }

static const FieldSpec wilderness_fields[] = {
    {F_NUM, "num", FIELD_INT, FIELD_REQUIRED | FIELD_UNSAVED, .min = 0, .max = INT32_MAX,
     .help = "The number of its southwestern tile. The rest follow, row by row."},
    {F_SIZE, "size", FIELD_INT, FIELD_REQUIRED, .min = SMALLEST_SIZE, .max = LARGEST_SIZE,
     .help = "Tiles along each side. Terrain and numbers depend on it, so never change it."},
    {F_SEED, "seed", FIELD_INT, .fallback = "0", .max = UINT32_MAX,
     .help = "The same seed and parameters always give the same land."},
    // clang-format off
    PARAMETERS(PARAMETER_ROW)
    {F_TERRAIN_LOOKS, "terrains", FIELD_MAP, .members = &terrain_look_schema,
     .help = "By terrain: its own glyphs and words, in place of the stock ones."},
    // clang-format on
    {F_PATH_LOOKS, "path_types", FIELD_MAP, .members = &path_look_schema,
     .help = "The same, by type of path."},
    {F_AT, "at", FIELD_ANY, FIELD_STATE, .help = "A tile's x and y."},
    {F_NAME, "name", FIELD_TEXT, DERIVED, "\"A Forgotten Place\"", .help = "A tile's title."},
    {F_TERRAIN, "terrain", FIELD_WORD, DERIVED, "\"field\"", .help = "A tile's terrain."},
    {F_RECOVERY, "recovery", FIELD_INT, DERIVED, "100", .max = 1000, .help = "As for a room."},
    {F_PROPERTIES, "properties", FIELD_ANY, DERIVED, .help = "Those of a tile's regions."},
    {F_TILE_KEY, "tile_key", FIELD_TEXT, DERIVED, .help = "A tile as `goto` takes it."},
    TILE_FLAG(F_DARK, "dark"),
    TILE_FLAG(F_SOUNDPROOF, "soundproof"),
    TILE_FLAG(F_STORAGE, "storage"),
    TILE_FLAG(F_PEACEFUL, "peaceful"),
    TILE_FLAG(F_ARENA, "arena"),
    TILE_FLAG(F_NO_MAGIC, "no_magic"),
    TILE_FLAG(F_NO_MOBS, "no_mobs"),
    TILE_FLAG(F_WARDED, "warded"),
    TILE_FLAG(F_DEADLY, "deadly"),
};

const Schema wilderness_schema = {"wilderness",
                                  SCHEMA_FIELDS(wilderness_fields),
                                  .section = "wilderness",
                                  .check = wilderness_check,
                                  .single = true,
                                  .fleeting = true};

static const FieldSpec property_fields[] = {
    {0, "value", FIELD_ANY, FIELD_REQUIRED | FIELD_SHORTHAND, .help = "Whatever it is."},
};

static const Schema property_schema = {"property", SCHEMA_FIELDS(property_fields)};

static const FieldSpec encounter_fields[] = {
    {0, "room", FIELD_REFERENCE, FIELD_REQUIRED | FIELD_SHORTHAND, .refers_to = "room",
     .help = "It needs an `at` to begin at, and moves only to tiles of its `terrain`."},
};

static const Schema encounter_schema = {"encounter", SCHEMA_FIELDS(encounter_fields)};

// clang-format off
#define TRANSFORM_FIELDS                                                                           \
    {F_ELEVATION, "elevation", FIELD_INT, .min = -255, .max = 255,                                 \
     .help = "What a transform adds, before the terrain is chosen again."},                        \
    {F_MOISTURE, "moisture", FIELD_INT, .min = -255, .max = 255, .help = "Likewise."},             \
    {F_TEMPERATURE, "temperature", FIELD_INT, .min = -100, .max = 100, .help = "Likewise."}

#define FEATURE_FIELDS                                                                             \
    {F_PRIORITY, "priority", FIELD_INT, .fallback = "0", .min = -1000000, .max = 1000000,          \
     .help = "Where two overlap, the higher wins. Among equals, the smaller."},                    \
    {F_DESCRIPTION, "description", FIELD_PROSE,                                                    \
     .help = "Phrases for its tiles' descriptions, one on each line."},                            \
    {F_PROPERTIES, "properties", FIELD_MAP, .members = &property_schema,                           \
     .help = "Names and values that its tiles have, for rules. A room's flags, such as "           \
             "`peaceful`, work as they do in a room."}
// clang-format on

static const FieldSpec event_fields[] = {
    {0, "after", FIELD_DURATION, FIELD_REQUIRED, .min = SECOND,
     .help = "How long after the one before. With \"never\", the round ends before it."},
    {0, "name", FIELD_WORD, .help = "The `word` of the region's `change` triggers."},
    {0, "message", FIELD_TEXT, .help = "What players in the region read."},
    {0, "shape", FIELD_PROSE, .help = "The region's shape until the next event."},
    {0, "terrain", FIELD_WORD, .choices = ground_names, .help = "Likewise."},
    {0, "description", FIELD_PROSE, .help = "Likewise."},
    {0, "properties", FIELD_MAP, .members = &property_schema, .help = "Likewise."},
    TRANSFORM_FIELDS,
};

static const Schema event_schema = {"region event", SCHEMA_FIELDS(event_fields)};

static const FieldSpec region_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "A geographic region's tiles have it as their title."},
    {F_TYPE, "type", FIELD_WORD, .fallback = "\"geographic\"", .choices = region_type_names,
     .help = "What it does to its tiles."},
    {F_SHAPE, "shape", FIELD_PROSE,
     .help = "In WKT: a POLYGON, which may have holes, a POINT, or a MULTI of either."},
    FEATURE_FIELDS,
    {F_TERRAIN, "terrain", FIELD_WORD, .choices = ground_names, .help = "What a sector lays."},
    TRANSFORM_FIELDS,
    {F_ENCOUNTERS, "rooms", FIELD_LIST, .members = &encounter_schema,
     .help = "The rooms that move about in an encounter region."},
    {F_MOVES_EVERY, "moves_every", FIELD_DURATION, .fallback = "720000", .min = SECOND,
     .help = "How often they move."},
    {F_REGION_EVENTS, "events", FIELD_LIST, .members = &event_schema,
     .help = "They happen in turn, round and round."},
    {F_LAST_EVENT, "last_event", FIELD_INT, FIELD_STATE, .max = INT32_MAX,
     .help = "Which of them holds, from 1."},
    {F_EVENT_AT, "event_at", FIELD_TIMER, FIELD_STATE, .help = "The next of them."},
    {F_MOVED_TO, "moved_to", FIELD_ANY, FIELD_STATE, .help = "Where its rooms are, by their keys."},
    {F_MOVE_AT, "move_at", FIELD_TIMER, FIELD_STATE, .help = "When they next move."},
};

const Schema region_schema = {"region", SCHEMA_FIELDS(region_fields), .section = "regions",
                              .check = region_check};

static const FieldSpec path_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "Its tiles have it as their title."},
    {F_TYPE, "type", FIELD_WORD, .fallback = "\"road\"", .choices = path_type_names,
     .help = "Decides its glyphs, its words and the terrain that it lays."},
    {F_SHAPE, "shape", FIELD_PROSE, .help = "In WKT: a LINESTRING or a MULTILINESTRING."},
    FEATURE_FIELDS,
    {F_TERRAIN, "terrain", FIELD_WORD, .choices = ground_names,
     .help = "What it lays, in place of its type's terrain."},
};

const Schema path_schema = {"path", SCHEMA_FIELDS(path_fields), .section = "paths",
                            .check = path_check};
