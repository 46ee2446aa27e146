/* Draws a land a band of chunks at a time, from the northwest, where the light comes from. */
#include "loam/wilderness/atlas.h"

#include "internal.h"

/* The palette: shades of each ground, then the paths, the regions' outlines, and rooms. */
enum {
    LANDMARK = ATLAS_COLOURS - 1,
    OUTLINES = LANDMARK - 16,
    PATHS = OUTLINES - MOST_PATH_TYPES,
    SHADES = PATHS / GROUND_COUNT,
    LEVEL_SHADE = SHADES * 3 / 5,
    SHADE_PERCENT = 7,
    LANDMARK_COLOUR = 0xff2020,
};

/* What a tile's neighbours to the east and south need to know of it. */
typedef struct {
    uint32_t regions; /* A hash of those that cover it and have an outline. */
    uint16_t height;
    uint8_t outline;
} Sample;

struct Atlas {
    Land *land;
    Box part;
    /* The bands begin a tile before the part each way, and hold whole chunks. */
    int32_t west, width, band_y, next_y;
    Sample *above;
    uint8_t *band;
    uint32_t palette[ATLAS_COLOURS];
    Listing in_band;
    Chunk chunk;
};

static uint32_t shaded(uint32_t colour, int shade)
{
    uint32_t result = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        int level = (int)(colour >> shift & 255) * (100 + (shade - LEVEL_SHADE) * SHADE_PERCENT);
        result |= (uint32_t)clamp_int(level / 100, 0, 255) << shift;
    }
    return result;
}

static void mix_palette(Atlas *atlas)
{
    const Looks *looks = atlas->land->looks;
    for (int i = 0; i < GROUND_COUNT * SHADES; i++)
        atlas->palette[i] = shaded(looks->grounds[i / SHADES].colour, i % SHADES);
    for (int i = 0; path_types[i].name; i++)
        atlas->palette[PATHS + i] = looks->path_looks[i].colour;
    for (int i = 0; region_types[i].name && OUTLINES + i < LANDMARK; i++)
        atlas->palette[OUTLINES + i] = region_types[i].colour;
    atlas->palette[LANDMARK] = LANDMARK_COLOUR;
}

static uint8_t ground_pixel(const Climate *climate, Tile tile, Sample west, Sample north)
{
    int shade;
    if (tile.ground == GROUND_DEEP_WATER) {
        shade = LEVEL_SHADE + 1 - (climate->deep_water_below * 256 - tile.height) / 2048;
        shade = clamp_int(shade, 1, LEVEL_SHADE + 1);
    } else {
        /* Larger lands have gentler slopes. */
        int slope = (2 * tile.height - west.height - north.height) * climate->land_scale / 512;
        shade = LEVEL_SHADE + (tile.ground == GROUND_WATER ? 0 : slope * 8 / (abs(slope) + 900));
    }
    return (uint8_t)(tile.ground * SHADES + clamp_int(shade, 0, SHADES - 1));
}

/* Regions go into the samples, and paths into the pixels. */
static void trace_patches(const Chunk *chunk, Sample samples[][CHUNK_SIZE],
                          uint8_t paths[][CHUNK_SIZE])
{
    array_each (patch, &chunk->patches) {
        const Feature *feature = patch->feature;
        if (feature->region && !feature->region->colour)
            continue;
        const Text *key = feature->template->key.text;
        uint32_t hash = (uint32_t)hash_bytes(key->bytes, key->length);
        for (int row = 0; row < CHUNK_SIZE; row++) {
            for (unsigned bits = patch->covers.rows[row]; bits; bits &= bits - 1) {
                int column = __builtin_ctz(bits), drawn = chunk->tiles[row][column].path;
                if (feature->region) {
                    samples[row][column].regions += hash;
                    samples[row][column].outline = (uint8_t)(feature->region - region_types);
                } else if (drawn || !feature->path->network) {
                    paths[row][column] =
                        (uint8_t)(PATHS + (drawn ? drawn - 1 : feature->path - path_types));
                }
            }
        }
    }
}

/* `beside` has the last column of the chunk to the west, and gets this one's. */
static void draw_chunk(Atlas *atlas, int32_t offset, Sample *beside)
{
    Chunk *chunk = &atlas->chunk;
    chunk->corner = (Spot){atlas->land, atlas->west + offset, atlas->band_y};
    chunk_paint(chunk, &atlas->in_band);
    Sample samples[CHUNK_SIZE][CHUNK_SIZE] = {0};
    uint8_t paths[CHUNK_SIZE][CHUNK_SIZE] = {0};
    trace_patches(chunk, samples, paths);
    for (int row = CHUNK_SIZE - 1; row >= 0; row--) {
        uint8_t *pixels = &atlas->band[row * atlas->width + offset];
        Sample west = beside[row];
        for (int column = 0; column < CHUNK_SIZE; column++) {
            Tile tile = chunk->tiles[row][column];
            Sample here = samples[row][column], north = atlas->above[offset + column];
            here.height = tile.height;
            if (paths[row][column])
                pixels[column] = paths[row][column];
            else if (here.regions != west.regions || here.regions != north.regions)
                pixels[column] =
                    (uint8_t)(OUTLINES +
                              max_int(here.outline, max_int(west.outline, north.outline)));
            else
                pixels[column] = ground_pixel(&atlas->land->climate, tile, west, north);
            atlas->above[offset + column] = west = here;
        }
        beside[row] = west;
    }
    for (const Built *built = map_get_id(&atlas->land->built, chunk_key(chunk->corner)); built;
         built = built->next_in_chunk)
        atlas->band[(built->spot.y - atlas->band_y) * atlas->width + built->spot.x - atlas->west] =
            LANDMARK;
}

static void draw_band(Atlas *atlas, int32_t y)
{
    Sample beside[CHUNK_SIZE] = {0};
    atlas->band_y = chunk_floor(y);
    atlas->in_band.count = 0;
    array_each (listed, &atlas->land->features)
        if (boxes_meet(listed->box, (Box){atlas->west, atlas->band_y, atlas->width, CHUNK_SIZE}))
            array_push(&atlas->in_band, *listed);
    for (int32_t offset = 0; offset < atlas->width; offset += CHUNK_SIZE)
        draw_chunk(atlas, offset, beside);
}

Atlas *atlas_new(Land *land, Box part)
{
    wilds_follow(land->wilds);
    Atlas *atlas = mem_new(sizeof *atlas);
    atlas->land = land;
    atlas->part = part;
    atlas->west = chunk_floor(part.x - 1);
    atlas->width = chunk_floor(part.x + part.width - 1) + CHUNK_SIZE - atlas->west;
    atlas->next_y = part.y + part.height - 1;
    atlas->above = mem_new((size_t)atlas->width * sizeof *atlas->above);
    atlas->band = mem_new((size_t)atlas->width * CHUNK_SIZE);
    mix_palette(atlas);
    draw_band(atlas, atlas->next_y + 1);
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    array_free(&atlas->chunk.patches);
    array_free(&atlas->in_band);
    free(atlas->above);
    free(atlas->band);
    free(atlas);
}

const uint32_t *atlas_palette(const Atlas *atlas)
{
    return atlas->palette;
}

const uint8_t *atlas_next_row(Atlas *atlas)
{
    int32_t y = atlas->next_y--;
    if (y < atlas->band_y)
        draw_band(atlas, y);
    return &atlas->band[(y - atlas->band_y) * atlas->width + atlas->part.x - atlas->west];
}
