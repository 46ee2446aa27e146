/* The field of view, and maps. */
#include "internal.h"

#include <math.h>

enum { MIDDLE = VISTA_REACH * VISTA_SIZE + VISTA_REACH, WHOLE = 256 };

static const Glyph viewer_glyph = {"@", '@', "\033[97m", "you"};
static const Glyph landmark_glyph = {"Ω", 'X', "\033[91m", "landmark"};

Direction bearing_of(int32_t east, int32_t north)
{
    /* 5/12 is close to the tangent of 22.5 degrees. */
    if (12 * abs(east) <= 5 * abs(north))
        return north < 0 ? SOUTH : NORTH;
    if (12 * abs(north) <= 5 * abs(east))
        return east < 0 ? WEST : EAST;
    return north > 0 ? (east > 0 ? NORTHEAST : NORTHWEST) : east > 0 ? SOUTHEAST : SOUTHWEST;
}

static uint16_t cell_of(int east, int north)
{
    return (uint16_t)(MIDDLE + north * VISTA_SIZE + east);
}

static Ray ray_to(int east, int north)
{
    /* The line of sight crosses the ring inside this one between two tiles. */
    int ring = (int)max_int(abs(east), abs(north));
    int x = east * (ring - 1), y = north * (ring - 1);
    return (Ray){
        .east = (int8_t)east,
        .north = (int8_t)north,
        .bearing = (uint8_t)bearing_of(east, north),
        .cell = cell_of(east, north),
        .inner = {cell_of(x / ring, y / ring), cell_of(x / ring + (x % ring > 0) - (x % ring < 0),
                                                       y / ring + (y % ring > 0) - (y % ring < 0))},
        .share = (uint16_t)((abs(x % ring) + abs(y % ring)) * WHOLE / ring),
        .distance = (uint16_t)(sqrt(east * east + north * north) * WHOLE),
        .weight = (uint16_t)(NEAREST_WEIGHT / (east * east + north * north)),
    };
}

static int compare_rays(const void *left, const void *right)
{
    const Ray *a = left, *b = right;
    return a->distance != b->distance ? a->distance - b->distance : a->cell - b->cell;
}

void rays_cast(Wilds *wilds)
{
    for (int north = -VISTA_REACH; north <= VISTA_REACH; north++)
        for (int east = -VISTA_REACH; east <= VISTA_REACH; east++)
            if ((east || north) && east * east + north * north <= VISTA_REACH * (VISTA_REACH + 1))
                wilds->rays[wilds->ray_count++] = ray_to(east, north);
    qsort(wilds->rays, wilds->ray_count, sizeof *wilds->rays, compare_rays);
}

/* `shift` and `lift` are the column and row of the vista at which the patch's chunk begins. */
static void add_trace(Vista *vista, const Patch *patch, int shift, int lift)
{
    Trace *trace = vista->traces, *end = trace + vista->trace_count;
    while (trace < end && trace->feature != patch->feature)
        trace++;
    if (trace == vista->traces + MOST_TRACES)
        return;
    if (trace == end)
        vista->traces[vista->trace_count++] = (Trace){.feature = patch->feature};
    for (int row = (int)max_int(0, -lift); row < CHUNK_SIZE && row + lift < VISTA_SIZE; row++)
        trace->covers.rows[row + lift] |=
            (uint32_t)((uint64_t)patch->covers.rows[row] << (shift + CHUNK_SIZE) >> CHUNK_SIZE) &
            ((1U << VISTA_SIZE) - 1);
}

static Box overlap(Box a, Box b)
{
    int32_t x = (int32_t)max_int(a.x, b.x), y = (int32_t)max_int(a.y, b.y);
    return (Box){x, y, (int32_t)min_int(a.x + a.width, b.x + b.width) - x,
                 (int32_t)min_int(a.y + a.height, b.y + b.height) - y};
}

/* Copies the tiles of a window, by rows from the south, and leaves those that are off the map.
 * With a vista, the window is that vista's, and its traces are gathered too. */
static void copy_window(Land *land, Box window, Tile *tiles, Vista *vista)
{
    Box part = overlap(window, land->box);
    for (int32_t y = chunk_floor(part.y); y < part.y + part.height; y += CHUNK_SIZE) {
        for (int32_t x = chunk_floor(part.x); x < part.x + part.width; x += CHUNK_SIZE) {
            const Chunk *chunk = chunk_at((Spot){land, x, y});
            Box piece = overlap(part, (Box){x, y, CHUNK_SIZE, CHUNK_SIZE});
            for (int32_t row = piece.y; row < piece.y + piece.height; row++)
                memcpy(&tiles[(row - window.y) * window.width + piece.x - window.x],
                       &chunk->tiles[row - y][piece.x - x], (size_t)piece.width * sizeof(Tile));
            for (const Built *built = map_get_id(&land->built, chunk_key(chunk->corner)); built;
                 built = built->next_in_chunk)
                if (box_holds(piece, built->spot.x, built->spot.y))
                    built_overlay(built, &tiles[(built->spot.y - window.y) * window.width +
                                                built->spot.x - window.x]);
            for (size_t i = vista ? chunk->patches.count : 0; i-- > 0;)
                if (feature_names_tiles(chunk->patches.items[i].feature))
                    add_trace(vista, &chunk->patches.items[i], x - window.x, y - window.y);
        }
    }
}

/* Sight is a budget: distance spends it, and so does the cover of each tile on the way. */
static void look_out(Vista *vista)
{
    const Land *land = vista->spot.land;
    const Tile *tiles = (const Tile *)vista->tiles;
    int footing = ground_types[tiles[MIDDLE].ground].footing, covers[GROUND_COUNT];
    for (Ground ground = 0; ground < GROUND_COUNT; ground++) {
        int stature = ground_types[ground].stature;
        int share = footing == 0 || stature > footing ? WHOLE : stature == footing ? WHOLE / 4 : 0;
        covers[ground] = land->looks->grounds[ground].cover * share;
    }
    int hidden[VISTA_SIZE * VISTA_SIZE] = {0}; /* What is spent once a tile has been passed. */
    int budget = vista->weather.sight * WHOLE + WHOLE / 2;
    vista->seen = (VistaMask){.rows[VISTA_REACH] = 1U << VISTA_REACH};
    const Ray *end = land->wilds->rays + land->wilds->ray_count;
    for (const Ray *ray = land->wilds->rays; ray < end && ray->distance <= budget; ray++) {
        int spent =
            (hidden[ray->inner[0]] * (WHOLE - ray->share) + hidden[ray->inner[1]] * ray->share) /
            WHOLE;
        hidden[ray->cell] = spent + covers[tiles[ray->cell].ground];
        bool seen = ray->distance + spent <= budget &&
                    box_holds(land->box, vista->spot.x + ray->east, vista->spot.y + ray->north);
        vista->seen.rows[ray->north + VISTA_REACH] |= (uint32_t)seen << (ray->east + VISTA_REACH);
    }
}

void vista_take(Vista *vista, Spot spot, Moment moment)
{
    vista->spot = spot;
    vista->weather = spot_weather(spot, moment);
    vista->trace_count = 0;
    memset(vista->tiles, 0, sizeof vista->tiles);
    copy_window(spot.land,
                (Box){spot.x - VISTA_REACH, spot.y - VISTA_REACH, VISTA_SIZE, VISTA_SIZE},
                (Tile *)vista->tiles, vista);
    look_out(vista);
}

static const Glyph *glyph_of(const Looks *looks, Tile tile)
{
    return tile.landmark ? &landmark_glyph
           : tile.path   ? &looks->path_looks[tile.path - 1].glyphs[tile.joins]
                         : &looks->grounds[tile.ground].glyph;
}

/* `seen` may be NULL. */
static void draw(Picture *picture, const Land *land, Box window, const Tile *tiles,
                 const VistaMask *seen)
{
    picture_begin(picture, window.width, window.height);
    char viewer = picture_ink(picture, &viewer_glyph), ink = ' ';
    const Glyph *last = NULL;
    for (int32_t row = 0; row < window.height; row++) {
        char *cells = &picture->cells[(window.height - 1 - row) * window.width];
        for (int32_t column = 0; column < window.width; column++) {
            if (seen ? !(seen->rows[row] >> column & 1)
                     : !box_holds(land->box, window.x + column, window.y + row))
                continue;
            const Glyph *glyph = glyph_of(land->looks, tiles[row * window.width + column]);
            if (glyph != last)
                ink = picture_ink(picture, last = glyph);
            cells[column] = ink;
        }
    }
    *picture_cell(picture, 0, 0) = viewer;
}

void vista_draw(Picture *picture, const Vista *vista)
{
    draw(picture, vista->spot.land, (Box){.width = VISTA_SIZE, .height = VISTA_SIZE},
         (const Tile *)vista->tiles, &vista->seen);
}

void spot_draw_chart(Picture *picture, Spot spot, int32_t across, int32_t down)
{
    wilds_follow(spot.land->wilds);
    Box window = {spot.x - across, spot.y - down, 2 * across + 1, 2 * down + 1};
    Tile *tiles = mem_new((size_t)window.width * (size_t)window.height * sizeof *tiles);
    copy_window(spot.land, window, tiles, NULL);
    draw(picture, spot.land, window, tiles, NULL);
    free(tiles);
}
