/* A vista in words. */
#include "sights.h"

enum { REGION_EDGE = 2, PATH_LOOKAHEAD = 2, STEEP = 700, MOST_SIGHTS = 2, WHERE_SIZE = 80 };

typedef struct {
    const Vista *vista;
    const Looks *looks;
    Tile here;
    Wording wording;
    Buf *out;
} Teller;

static bool tell(Teller *teller, const Phrases *phrases, Value name, const char *where)
{
    teller->wording.name = value_as_text(name);
    teller->wording.where = where;
    return phrases_add(teller->out, phrases, &teller->wording);
}

static bool tell_common(Teller *teller, CommonWords sort, Value name, const char *where)
{
    return tell(teller, &teller->looks->words[sort], name, where);
}

static bool by_chance(Teller *teller, uint32_t percent)
{
    return wording_draw(&teller->wording, 100) < percent;
}

/* "just to the north", "far to the east" */
static const char *whereabouts(Teller *teller, char *text, Direction way, int32_t steps)
{
    static const char *const how_far[][2] = {
        {"just ", "close by "}, {"a short way ", ""}, {"some way ", ""}, {"far ", "well away "}};
    int band = (steps > 1) + (steps > 4) + (steps > 7);
    stpcpy(stpcpy(text, how_far[band][wording_draw(&teller->wording, 2)]), directions[way].towards);
    return text;
}

static const Trace *trace_of(const Vista *vista, const Feature *feature)
{
    for (size_t i = 0; i < vista->trace_count; i++)
        if (vista->traces[i].feature == feature)
            return &vista->traces[i];
    return NULL;
}

/* ---- Underfoot ---- */

/* Where an arm of a path has got to after two tiles, which tells a slant from a straight. */
static Direction follow_arm(const Vista *vista, Direction way)
{
    Offset at = {0};
    for (int steps = 0; steps < PATH_LOOKAHEAD; steps++) {
        at.east += (way == EAST) - (way == WEST);
        at.north += (way == NORTH) - (way == SOUTH);
        unsigned onward = tile_at(vista, at).joins & ~(1U << directions[way].opposite);
        if (onward == 0 || (onward & (onward - 1)))
            break;
        way = (Direction)__builtin_ctz(onward);
    }
    return bearing_of(at.east, at.north);
}

/* Writes "north, east and southwest", and returns how many there are. */
static int list_arms(const Teller *teller, char *text)
{
    unsigned ways = 0;
    for (Direction side = NORTH; side <= WEST; side++)
        if (teller->here.joins >> side & 1)
            ways |= 1U << follow_arm(teller->vista, side);
    int count = __builtin_popcount(ways), left = count;
    *text = '\0';
    for (size_t i = 0; i < COUNT_OF(compass); i++) {
        if (!(ways >> compass[i] & 1))
            continue;
        left--;
        text = stpcpy(stpcpy(text, directions[compass[i]].name), left > 1 ? ", "
                                                                 : left   ? " and "
                                                                          : "");
    }
    return count;
}

static void tell_path(Teller *teller, const Feature *path, bool is_uppermost)
{
    char ways[WHERE_SIZE];
    const PathType *type = path->path;
    const PathType *top = teller->here.path ? &path_types[teller->here.path - 1] : NULL;
    Value name = *value_as_text(path->name) ? path->name
                                            : teller->looks->path_looks[type - path_types].title;
    const Phrases *on = &teller->looks->path_looks[type - path_types].on;
    if (!type->network) {
        tell(teller, on, name, "");
    } else if (top && !is_uppermost) {
        tell_common(teller, top->bridges && !type->bridges ? WORDS_BRIDGE : WORDS_CROSSING, name,
                    "");
    } else if (top) {
        int arms = list_arms(teller, ways);
        const Phrases *words = arms == 1  ? &teller->looks->words[WORDS_PATH_END]
                               : arms > 2 ? &teller->looks->words[WORDS_PATH_FORK]
                                          : on;
        tell(teller, words, name, arms ? ways : "no further");
    }
}

/* Returns how many paths it has told of. */
static int tell_paths(Teller *teller, const Features *covering)
{
    int told = 0;
    bool uppermost = true;
    array_each (feature, covering) {
        if (!(*feature)->path || told == 2)
            continue;
        size_t before = teller->out->length;
        tell_path(teller, *feature, uppermost);
        uppermost &= !(*feature)->path->network;
        told += teller->out->length > before;
    }
    return told;
}

static bool tell_slope(Teller *teller)
{
    const Vista *vista = teller->vista;
    int32_t east = tile_at(vista, (Offset){1, 0}).height - tile_at(vista, (Offset){-1, 0}).height;
    int32_t north = tile_at(vista, (Offset){0, 1}).height - tile_at(vista, (Offset){0, -1}).height;
    Box inner = vista->spot.land->box;
    inner = (Box){inner.x + 1, inner.y + 1, inner.width - 2, inner.height - 2};
    return ground_types[teller->here.ground].footing > 0 && abs(east) + abs(north) > STEEP &&
           box_holds(inner, vista->spot.x, vista->spot.y) &&
           tell_common(teller, WORDS_SLOPE, NULL_VALUE,
                       directions[bearing_of(east, north)].towards);
}

static bool tell_own_words(Teller *teller, const Features *covering)
{
    array_each (feature, covering)
        if (tell(teller, feature_words(*feature), (*feature)->name, ""))
            return true;
    return false;
}

/* The title names it at every step, so the text does so only at its edge, or now and then. */
static void tell_region(Teller *teller, const Features *covering, bool in_title)
{
    const Feature *region = NULL;
    array_each (feature, covering)
        if (!region && (*feature)->region && feature_names_tiles(*feature))
            region = *feature;
    const Trace *trace = trace_of(teller->vista, region);
    Offset edge;
    if (region && trace && vista_find_nearest(teller->vista, &trace->covers, true, &edge) &&
        steps_to(edge) <= REGION_EDGE)
        tell_common(teller, WORDS_REGION_EDGE, region->name,
                    directions[bearing_of(edge.east, edge.north)].name);
    else if (region && by_chance(teller, in_title ? 10 : 20))
        tell_common(teller, WORDS_IN_REGION, region->name, "");
}

/* ---- In sight ---- */

/* The worthiest, with enough chance in it that a long view is not told the same at each step. */
static int tell_sights(Teller *teller, int most)
{
    Sightings sightings = {0};
    sight_named(teller->vista, &sightings);
    sight_terrains(teller->vista, &sightings);
    /* On two of any five steps in a line. */
    bool looks_far = teller->wording.turn % 5 % 3 == 0;
    array_each (sighting, &sightings) {
        sighting->worth += (int32_t)wording_draw(&teller->wording, 40);
        sighting->worth *= looks_far || sighting->steps <= sighting->close;
    }
    int told = 0;
    for (int32_t least = 45; told < most; least += 15) {
        Sighting *best = NULL;
        array_each (sighting, &sightings)
            if (sighting->worth >= least && (!best || sighting->worth > best->worth))
                best = sighting;
        if (!best)
            break;
        char where[WHERE_SIZE];
        told += tell(teller, best->words, best->name,
                     whereabouts(teller, where, best->way, best->steps));
        best->worth = 0;
        teller->wording.turn++;
    }
    array_free(&sightings);
    return told;
}

static void tell_map_edge(Teller *teller)
{
    Spot spot = teller->vista->spot;
    int32_t east = !spot_beside(spot, EAST).land - !spot_beside(spot, WEST).land;
    int32_t north = !spot_beside(spot, NORTH).land - !spot_beside(spot, SOUTH).land;
    if (east || north)
        tell_common(teller, WORDS_MAP_EDGE, NULL_VALUE, directions[bearing_of(east, north)].name);
}

void vista_describe(Buf *out, const Vista *vista)
{
    Teller teller = {vista, vista->spot.land->looks, tile_at(vista, (Offset){0}),
                     wording_for(vista->spot, vista->weather), out};
    size_t start = out->length;
    Features covering = {0};
    spot_find_features(vista->spot, &covering);
    bool on_path = tell_paths(&teller, &covering) > 0;
    /* On a road or in a river, the details are those of the land that it runs through. */
    const Phrases *words = teller.looks->grounds[teller.here.bed].words;
    if (!on_path || teller.here.ground == teller.here.bed)
        tell(&teller, &words[WORDS_GROUND], NULL_VALUE, "");
    bool detailed = tell_own_words(&teller, &covering);
    tell_region(&teller, &covering, !on_path);
    int sights = tell_sights(&teller, MOST_SIGHTS);
    detailed = detailed || (by_chance(&teller, 40) && tell_slope(&teller));
    if (!detailed && by_chance(&teller, sights == 0 ? 85 : sights == 1 ? 55 : 25))
        detailed = tell(&teller, &words[WORDS_DETAIL], NULL_VALUE, "");
    tell_map_edge(&teller);
    bool fair = vista->weather.sky <= SKY_CLOUDY;
    if (!fair || vista->weather.day_part != AT_DAY ||
        by_chance(&teller, detailed || sights ? 30 : 100))
        tell_common(&teller, fair ? WORDS_FAIR_SKY : WORDS_FOUL_SKY, NULL_VALUE, "");
    if (out->length > start)
        buf_set_length(out, out->length - 1);
    array_free(&covering);
}
