/* Chunks of 16 by 16 tiles: how one is drawn, and the bounded cache of them. */
#include "internal.h"

static void paint_region(Chunk *chunk, const Patch *patch)
{
    const Feature *region = patch->feature;
    for (int row = 0; region->region->paint && row < CHUNK_SIZE; row++)
        for (unsigned bits = patch->covers.rows[row]; bits; bits &= bits - 1)
            region->region->paint(region, &chunk->corner.land->climate,
                                  &chunk->tiles[row][__builtin_ctz(bits)]);
}

static void lay_path(const Feature *path, uint8_t joins, Tile *tile)
{
    const PathType *type = path->path;
    bool at_sea = !tile->path && tile->ground <= GROUND_WATER;
    if (at_sea && type->network && !type->bridges)
        return;
    if (path->ground != GROUND_NONE)
        tile->ground = (uint8_t)path->ground;
    if (!type->network)
        return;
    bool meets = tile->path && path_types[tile->path - 1].network == type->network;
    tile->joins = (uint8_t)(joins | (meets ? tile->joins : 0)) & 0xfU;
    tile->path = (uint8_t)(type - path_types + 1);
}

static ChunkMask paint_path(Chunk *chunk, const Feature *path)
{
    uint8_t joins[CHUNK_SIZE][CHUNK_SIZE] = {0};
    ChunkMask covers = raster_line(&path->shape, chunk->corner.x, chunk->corner.y, joins);
    for (int row = 0; row < CHUNK_SIZE; row++)
        for (unsigned bits = covers.rows[row]; bits; bits &= bits - 1)
            lay_path(path, joins[row][__builtin_ctz(bits)],
                     &chunk->tiles[row][__builtin_ctz(bits)]);
    return covers;
}

static Box box_of(const Chunk *chunk)
{
    return (Box){chunk->corner.x, chunk->corner.y, CHUNK_SIZE, CHUNK_SIZE};
}

void chunk_paint(Chunk *chunk, const Listing *features)
{
    Spot corner = chunk->corner;
    Box box = box_of(chunk);
    for (int row = 0; row < CHUNK_SIZE; row++)
        climate_generate(&corner.land->climate, corner.x, corner.y + row, chunk->tiles[row]);
    chunk->patches.count = 0;
    array_each (listed, features) {
        if (!boxes_meet(listed->box, box))
            continue;
        const Feature *feature = listed->feature;
        Patch patch = {feature, feature->path ? paint_path(chunk, feature)
                                              : raster_area(&feature->shape, corner.x, corner.y)};
        if (memcmp(&patch.covers, &(ChunkMask){0}, sizeof patch.covers) == 0)
            continue;
        if (feature->region)
            paint_region(chunk, &patch);
        array_push(&chunk->patches, patch);
    }
}

/* A new one or, once the cache is full, one that has gone unused for a whole round. */
static Chunk *spare_chunk(Wilds *wilds)
{
    if (wilds->chunks.count < wilds->most_chunks) {
        Chunk *chunk = mem_new(sizeof *chunk);
        chunk->index = wilds->chunks.count;
        array_push(&wilds->chunks, chunk);
        return chunk;
    }
    for (;;) {
        Chunk *chunk = wilds->chunks.items[wilds->next_dropped++ % wilds->chunks.count];
        if (!chunk->used) {
            map_remove_id(&wilds->chunk_of_key, chunk_key(chunk->corner));
            return chunk;
        }
        chunk->used = false;
    }
}

const Chunk *chunk_at(Spot spot)
{
    Wilds *wilds = spot.land->wilds;
    Chunk *chunk = map_get_id(&wilds->chunk_of_key, chunk_key(spot));
    if (!chunk) {
        chunk = spare_chunk(wilds);
        chunk->corner = (Spot){spot.land, chunk_floor(spot.x), chunk_floor(spot.y)};
        chunk_paint(chunk, &spot.land->features);
        map_put_id(&wilds->chunk_of_key, chunk_key(spot), chunk);
    }
    chunk->used = true;
    return chunk;
}

static void free_chunk(Chunk *chunk)
{
    array_free(&chunk->patches);
    free(chunk);
}

static void drop(Wilds *wilds, Chunk *chunk)
{
    Chunk *last = wilds->chunks.items[--wilds->chunks.count];
    wilds->chunks.items[last->index = chunk->index] = last;
    map_remove_id(&wilds->chunk_of_key, chunk_key(chunk->corner));
    free_chunk(chunk);
}

/* It goes through the box or through the cache, whichever has fewer chunks. */
void chunks_drop(Land *land, Box box)
{
    Wilds *wilds = land->wilds;
    if ((size_t)(box.width / CHUNK_SIZE + 2) * (size_t)(box.height / CHUNK_SIZE + 2) >
        wilds->chunks.count) {
        for (size_t i = wilds->chunks.count; i-- > 0;) {
            Chunk *chunk = wilds->chunks.items[i];
            if (chunk->corner.land == land && boxes_meet(box_of(chunk), box))
                drop(wilds, chunk);
        }
        return;
    }
    for (int32_t y = chunk_floor(box.y); y < box.y + box.height; y += CHUNK_SIZE) {
        for (int32_t x = chunk_floor(box.x); x < box.x + box.width; x += CHUNK_SIZE) {
            Chunk *chunk = map_get_id(&wilds->chunk_of_key, chunk_key((Spot){land, x, y}));
            if (chunk)
                drop(wilds, chunk);
        }
    }
}

void chunks_free(Wilds *wilds)
{
    array_each (chunk, &wilds->chunks)
        free_chunk(*chunk);
    array_free(&wilds->chunks);
    map_free(&wilds->chunk_of_key);
}

size_t wilds_chunk_count(const Wilds *wilds)
{
    return wilds->chunks.count;
}

void wilds_limit_chunks(Wilds *wilds, size_t most)
{
    wilds->most_chunks = most;
}
