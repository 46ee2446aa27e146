/* The types of terrain, region and path. A new one is a row here. */
#include "internal.h"

const char *const ground_names[] = {
    "deep-water",    "water",  "beach", "marsh",  "field",  "desert",
    "tundra",        "forest", "taiga", "jungle", "hills",  "mountain",
    "high-mountain", "road",   "city",  "cave",   "inside", NULL};

_Static_assert(COUNT_OF(ground_names) == GROUND_COUNT + 1, "each ground needs its word");

// clang-format off
const GroundType ground_types[GROUND_COUNT] = {
    /*                        title             label            glyphs    colour    cover, stature, footing, interest */
    [GROUND_DEEP_WATER]    = {"Open Water",     "deep water",    "≈", "w", 0x2f62c4, 0, 0, 0, 5},
    [GROUND_WATER]         = {"The Shallows",   "shallow water", "~", "~", 0x4fb0dc, 0, 0, 0, 6},
    [GROUND_BEACH]         = {"The Shore",      "beach",         ":", ":", 0xe6d59a, 0, 0, 0, 2},
    [GROUND_MARSH]         = {"Marshland",      "marsh",         "\"", "\"", 0x4f9a86, 0, 0, 0, 4},
    [GROUND_FIELD]         = {"Grassland",      "grassland",     ",", ",", 0x88be5a, 0, 0, 0, 2},
    [GROUND_DESERT]        = {"Desert",         "desert",        "·", ".", 0xdcb96e, 0, 0, 0, 3},
    [GROUND_TUNDRA]        = {"Tundra",         "tundra",        "'", "'", 0xc2ccc4, 0, 0, 0, 2},
    [GROUND_FOREST]        = {"Forest",         "forest",        "♣", "Y", 0x3f8f3f, 2, 1, 0, 4},
    [GROUND_TAIGA]         = {"Pine Forest",    "pine forest",   "♠", "A", 0x3c7d5a, 2, 1, 0, 4},
    [GROUND_JUNGLE]        = {"Jungle",         "jungle",        "&", "&", 0x1f9a45, 3, 1, 0, 4},
    [GROUND_HILLS]         = {"Hill Country",   "hills",         "∩", "n", 0xa59f62, 2, 2, 2, 4},
    [GROUND_MOUNTAIN]      = {"The Mountains",  "mountains",     "^", "^", 0x9a9088, 4, 3, 3, 7},
    [GROUND_HIGH_MOUNTAIN] = {"The High Peaks", "high peaks",    "▲", "M", 0xe8ecf0, 8, 4, 4, 9},
    [GROUND_ROAD]          = {"Paved Ground",   "paving",        "░", "_", 0xb8b0a4, 0, 0, 0, 1},
    [GROUND_CITY]          = {"Streets",        "streets",       "#", "#", 0xc88c6c, 3, 1, 0, 9},
    [GROUND_CAVE]          = {"Caves",          "caves",         "○", "o", 0x80787c, 5, 2, 0, 6},
    [GROUND_INSIDE]        = {"Under a Roof",   "buildings",     "■", "H", 0xb08860, 5, 1, 0, 8},
};
// clang-format on

/* ---- Paths ---- */

enum { UNDRAWN, WATERS, ROADS };

static const char on_geographic[] =
    "$name {passes|comes} this way.\nYou are on the line of $name.\nYou have come upon $name.";
static const char geographic_afar[] = "$name {passes|runs} $where.";

static const char on_stream[] =
    "$name {runs|winds|threads its way} $where, narrow enough to {step|jump} across.\n"
    "[warm] $name {chatters over pebbles|slips between low banks} here, {leading|running} $where.\n"
    "[cold] Ice rims $name, which {runs|winds} $where.\n"
    "At your feet $name {trickles|runs clear}, its bed leading $where.\n"
    "You stand on the bank of $name, which {wanders|runs} $where.\n"
    "[wet] $name runs $where, {brown|swollen} with rain.";
static const char stream_afar[] =
    "You can hear $name $where.\n$name {runs|trickles past} $where.\n"
    "[light] {A line of rushes|A strip of greener ground} marks $name $where.";

static const char on_river[] =
    "You are {wading in|waist-deep in} $name, which {runs|stretches} $where.\n"
    "$name {pulls|drags} at your legs, its course leading $where.\n"
    "Stones {roll|shift} underfoot on the bed of $name, which {runs|winds} $where.\n"
    "$name {slides|pushes} past you, {cold and steady|broad and brown}, and reaches away $where.\n"
    "The banks of $name {lead|run|curve away} $where on either hand.";
static const char river_afar[] =
    "$name {flows|slides past|runs} $where.\n[light] $name {glints|shines} $where.\n"
    "The {sound|murmur} of $name reaches you from its bed $where.\n$where {flows|winds} $name.";

static const char on_dirt_road[] =
    "$name {runs|leads} $where, {two ruts with grass between|a strip of beaten earth}.\n"
    "You are on $name, which {wanders|goes on} $where.\n"
    "[dry] Dust {lies thick on|rises from} $name as it {leads|runs} $where.\n"
    "[wet] $name {leads|runs} $where, its ruts {full of water|turning to mud}.\n"
    "{Hoofprints|Old cart tracks|Boot marks} follow $name $where.\n"
    "$name {narrows|dips|widens} here, and carries on $where.\n"
    "Roots and stones {roughen|break through} $name, which {leads|runs} $where.";

static const char on_road[] =
    "$name {runs|leads} $where, its stones worn {smooth|hollow} by {wheels|long use}.\n"
    "You are on $name, which {goes on|stretches away} $where.\n"
    "{Weeds have|Moss has} crept between the stones of $name, which {leads|runs} $where.\n"
    "$name carries on $where between shallow ditches.\n"
    "[wet] Water runs off the crown of $name, which {leads|shines away} $where.\n"
    "The paving of $name is {cracked|patched|sunken} here, but leads on $where.\n"
    "Wheel ruts {score|have grooved} $name as it {runs|goes} $where.\n"
    "$name {lies|is laid} on a low bank here, and {runs|heads} $where.";

static const char road_afar[] = "$name {passes|goes by|runs past} $where.\n"
                                "[light] $name {crosses the view|cuts across the land} $where.\n"
                                "$where {runs|lies} $name.\n"
                                "[light] The {pale |}line of $name shows $where.\n"
                                "You could {join|pick up|reach} $name $where.";

// clang-format off
#define PATH_TYPES(ROW) \
    ROW("geographic", GROUND_NONE, UNDRAWN, false, 0xb070c8, "way", \
        "", "", on_geographic, geographic_afar) \
    ROW("stream", GROUND_NONE, WATERS, false, 0x6cc8ec, "stream", \
        "·│─╰││╭├─╯─┴╮┤┬┼", "+|-+||++-+-+++++", on_stream, stream_afar) \
    ROW("river", GROUND_WATER, WATERS, false, 0x3c8ce6, "river", \
        "○║═╚║║╔╠═╝═╩╗╣╦╬", "#|=#||##=#=#####", on_river, river_afar) \
    ROW("dirt-road", GROUND_ROAD, ROADS, true, 0xb4783c, "dirt road", \
        "·│─└││┌├─┘─┴┐┤┬┼", "+|-+||++-+-+++++", on_dirt_road, road_afar) \
    ROW("road", GROUND_ROAD, ROADS, true, 0xe8dcc0, "road", \
        "·│─└││┌├─┘─┴┐┤┬┼", "+|-+||++-+-+++++", on_road, road_afar)
// clang-format on

#define TYPE_ROW(...) {__VA_ARGS__},
#define TYPE_NAME(name, ...) name,

const PathType path_types[] = {PATH_TYPES(TYPE_ROW){0}};
const char *const path_type_names[] = {PATH_TYPES(TYPE_NAME) NULL};

_Static_assert(COUNT_OF(path_types) <= MOST_PATH_TYPES + 1, "raise MOST_PATH_TYPES");

/* ---- Regions ---- */

static void paint_sector(const Feature *region, const Climate *climate, Tile *tile)
{
    (void)climate;
    if (region->ground != GROUND_NONE)
        tile->ground = tile->bed = (uint8_t)region->ground;
}

static void check_sector(const Template *region, Complaints *complaints)
{
    bool lays = *template_text(region, F_TERRAIN);
    Value events = template_get(region, F_REGION_EVENTS);
    for (size_t i = 0; i < value_count(events); i++)
        lays |= value_member(value_at(events, i), "terrain").type != VALUE_NULL;
    if (!lays)
        complain(complaints, false, "terrain", "a sector with no \"terrain\" changes nothing");
}

static void paint_transform(const Feature *region, const Climate *climate, Tile *tile)
{
    tile->height = (uint16_t)clamp_int(tile->height + region->elevation * 256, 0, UINT16_MAX);
    tile->moisture = (uint8_t)clamp_int(tile->moisture + region->moisture, 0, UINT8_MAX);
    tile->temperature =
        (int8_t)clamp_int(tile->temperature + region->temperature, INT8_MIN, INT8_MAX);
    tile->ground = tile->bed = (uint8_t)climate_classify(climate, *tile);
}

static void check_encounter(const Template *region, Complaints *complaints)
{
    if (value_count(template_get(region, F_ENCOUNTERS)) == 0)
        complain(complaints, false, "rooms", "an encounter region with no \"rooms\" moves nothing");
}

#define REGION_TYPES(ROW)                                                                          \
    ROW("geographic", .names_tiles = true, .colour = 0x44284c)                                     \
    ROW("encounter", .colour = 0xe0443c, .moves_rooms = true, .check = check_encounter)            \
    ROW("sector", .paint = paint_sector, .check = check_sector)                                    \
    ROW("transform", .paint = paint_transform)

const RegionType region_types[] = {REGION_TYPES(TYPE_ROW){0}};
const char *const region_type_names[] = {REGION_TYPES(TYPE_NAME) NULL};

const PathType *path_type_named(const char *name)
{
    int index = choice_index(path_type_names, name);
    return index < 0 ? NULL : &path_types[index];
}

const RegionType *region_type_named(const char *name)
{
    int index = choice_index(region_type_names, name);
    return index < 0 ? NULL : &region_types[index];
}
