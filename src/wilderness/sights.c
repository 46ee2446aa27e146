#include "sights.h"

bool vista_find_nearest(const Vista *vista, const VistaMask *mask, bool outside, Offset *nearest)
{
    int32_t best = INT32_MAX;
    for (int32_t row = 0; row < VISTA_SIZE; row++) {
        uint32_t bits = (outside ? ~mask->rows[row] : mask->rows[row]) & vista->seen.rows[row];
        uint32_t east = bits >> VISTA_REACH, west = bits << (31 - VISTA_REACH);
        if (!bits)
            continue;
        int32_t across = east && (!west || __builtin_ctz(east) <= __builtin_clz(west))
                             ? __builtin_ctz(east)
                             : -__builtin_clz(west);
        Offset at = {across, row - VISTA_REACH};
        if (at.east * at.east + at.north * at.north < best) {
            best = at.east * at.east + at.north * at.north;
            *nearest = at;
        }
    }
    return best < INT32_MAX;
}

static void add_named(Sightings *sightings, const Phrases *words, Value name, Offset at, int worth,
                      int close)
{
    array_push(sightings, (Sighting){words, name, bearing_of(at.east, at.north), steps_to(at),
                                     worth - 4 * steps_to(at), close});
}

void sight_named(const Vista *vista, Sightings *sightings)
{
    const Looks *looks = vista->spot.land->looks;
    for (const Trace *trace = vista->traces; trace < vista->traces + vista->trace_count; trace++) {
        const Feature *feature = trace->feature;
        Offset at;
        if (mask_holds(&trace->covers, 0, 0) ||
            !vista_find_nearest(vista, &trace->covers, false, &at))
            continue;
        if (feature->region)
            add_named(sightings, &looks->words[WORDS_REGION_AFAR], feature->name, at, 70, 5);
        else if (!feature->path->network || tile_at(vista, at).path)
            add_named(sightings, &looks->path_looks[feature->path - path_types].afar, feature->name,
                      at, 80, 3);
    }
    Builts rooms = {0};
    spot_find_built(vista->spot, VISTA_REACH, &rooms);
    array_each (built, &rooms) {
        Offset at = {(*built)->spot.x - vista->spot.x, (*built)->spot.y - vista->spot.y};
        if ((*built)->landmark && steps_to(at) > 0 && mask_holds(&vista->seen, at.east, at.north))
            add_named(sightings, &looks->words[WORDS_LANDMARK],
                      template_get((*built)->room, F_NAME), at, 120, 5);
    }
    array_free(&rooms);
}

void sight_terrains(const Vista *vista, Sightings *sightings)
{
    const Land *land = vista->spot.land;
    const Tile *tiles = (const Tile *)vista->tiles;
    Tile here = tile_at(vista, (Offset){0});
    int32_t weights[GROUND_COUNT][NO_DIRECTION] = {0};
    uint8_t steps[GROUND_COUNT][NO_DIRECTION] = {0};
    uint32_t found = 0;
    const Ray *end = land->wilds->rays + land->wilds->ray_count;
    for (const Ray *ray = land->wilds->rays; ray < end; ray++) {
        Tile tile = tiles[ray->cell];
        if (tile.ground == here.bed || tile.path ||
            !mask_holds(&vista->seen, ray->east, ray->north))
            continue;
        found |= 1U << tile.ground;
        weights[tile.ground][ray->bearing] += ray->weight;
        if (!steps[tile.ground][ray->bearing])
            steps[tile.ground][ray->bearing] = (uint8_t)steps_to((Offset){ray->east, ray->north});
    }
    for (; found; found &= found - 1) {
        Ground ground = __builtin_ctz(found);
        Direction way = NORTH;
        for (Direction other = NORTH; other < NO_DIRECTION; other++)
            way = weights[ground][other] > weights[ground][way] ? other : way;
        /* A speck in the distance is not worth a sentence. */
        if (weights[ground][way] >= SPECK_WEIGHT)
            array_push(sightings, (Sighting){&land->looks->grounds[ground].words[WORDS_AFAR],
                                             .way = way, .close = 1, .steps = steps[ground][way],
                                             .worth = 45 + 5 * ground_types[ground].interest -
                                                      4 * steps[ground][way]});
    }
}

/* ---- For a survey ---- */

static int compare_steps(const void *left, const void *right)
{
    const Sighting *a = left, *b = right;
    return a->steps != b->steps ? a->steps - b->steps
                                : strcmp(value_as_text(a->name), value_as_text(b->name));
}

static void add_sight(Buf *out, const char *name, int32_t steps, Direction way)
{
    buf_format(out, "  %s, %d step%s %s\n", name, steps, steps == 1 ? "" : "s",
               directions[way].name);
}

void vista_add_sight(Buf *out, const char *name, int32_t east, int32_t north)
{
    add_sight(out, name, steps_to((Offset){east, north}), bearing_of(east, north));
}

void vista_add_sights(Buf *out, const Vista *vista)
{
    Sightings sightings = {0};
    sight_named(vista, &sightings);
    array_sort(&sightings, compare_steps);
    array_each (sighting, &sightings)
        add_sight(out, value_as_text(sighting->name), sighting->steps, sighting->way);
    array_free(&sightings);
}

static const char *label_at(const Vista *vista, Offset at)
{
    Tile tile = tile_at(vista, at);
    return tile.path ? path_types[tile.path - 1].label : ground_types[tile.ground].label;
}

static void add_bearing(Buf *out, const Vista *vista, Direction way)
{
    buf_format(out, "  %s: ", directions[way].name);
    Spot next = spot_beside(vista->spot, way);
    if (!next.land) {
        buf_add(out, "the edge of the world\n");
        return;
    }
    Offset step = {next.x - vista->spot.x, next.y - vista->spot.y}, at = step;
    const char *last = label_at(vista, at);
    buf_add(out, last);
    for (; mask_holds(&vista->seen, at.east, at.north);
         at.east += step.east, at.north += step.north)
        if (label_at(vista, at) != last)
            buf_format(out, ", %s from %d", last = label_at(vista, at), steps_to(at));
    buf_add_char(out, '\n');
}

void vista_add_bearings(Buf *out, const Vista *vista)
{
    for (size_t i = 0; i < COUNT_OF(compass); i++)
        add_bearing(out, vista, compass[i]);
}
