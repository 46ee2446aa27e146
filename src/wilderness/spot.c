/* What can be asked of one tile. */
#include "internal.h"

Spot spot_beside(Spot spot, Direction direction)
{
    static const Corner steps[NO_DIRECTION + 1] = {
        [NORTH] = {0, 1},     [EAST] = {1, 0},       [SOUTH] = {0, -1},     [WEST] = {-1, 0},
        [NORTHEAST] = {1, 1}, [NORTHWEST] = {-1, 1}, [SOUTHEAST] = {1, -1}, [SOUTHWEST] = {-1, -1},
    };
    Corner step = steps[direction];
    spot.x += step.x;
    spot.y += step.y;
    return spot.land && (step.x || step.y) && box_holds(land_box(spot.land), spot.x, spot.y)
               ? spot
               : (Spot){0};
}

int64_t spot_num(Spot spot)
{
    Box box = land_box(spot.land);
    return spot.land->num + (int64_t)(spot.y - box.y) * box.width + (spot.x - box.x);
}

void spot_add_key(Buf *out, Spot spot)
{
    buf_add(out, template_key(spot.land->area));
    buf_add_char(out, ':');
    buf_add_int(out, spot.x);
    buf_add_char(out, ',');
    buf_add_int(out, spot.y);
}

Value spot_new_key(Spot spot)
{
    Buf *key = &spot.land->wilds->key;
    buf_clear(key);
    spot_add_key(key, spot);
    return value_new_bytes(key->data, key->length);
}

static const Chunk *current_chunk(Spot spot)
{
    wilds_follow(spot.land->wilds);
    return chunk_at(spot);
}

Tile spot_tile(Spot spot)
{
    const Chunk *chunk = current_chunk(spot);
    Tile tile = chunk->tiles[spot.y - chunk->corner.y][spot.x - chunk->corner.x];
    const Built *built = built_at(spot);
    if (built)
        built_overlay(built, &tile);
    return tile;
}

void spot_find_features(Spot spot, Features *found)
{
    const Chunk *chunk = current_chunk(spot);
    for (size_t i = chunk->patches.count; i-- > 0;)
        if (patch_holds(&chunk->patches.items[i], spot))
            array_push(found, chunk->patches.items[i].feature);
}

Value spot_name(Spot spot)
{
    const Chunk *chunk = current_chunk(spot);
    for (size_t i = chunk->patches.count; i-- > 0;) {
        const Patch *patch = &chunk->patches.items[i];
        if (patch_holds(patch, spot) && feature_names_tiles(patch->feature))
            return patch->feature->name;
    }
    return spot.land->looks->grounds[spot_tile(spot).ground].title;
}

Value spot_terrain(Spot spot)
{
    Ground ground = spot_tile(spot).ground;
    return spot.land->looks->grounds[ground].word;
}

Value spot_new_properties(Spot spot)
{
    Value all = NULL_VALUE;
    array_each (patch, &current_chunk(spot)->patches) {
        Value own = patch_holds(patch, spot) ? patch->feature->properties : NULL_VALUE;
        if (all.type == VALUE_NULL) {
            all = value_retain(own);
            continue;
        }
        for (size_t i = 0; i < value_count(own); i++) {
            Value more = value_with(all, value_key_at(own, i), value_at(own, i));
            value_release(all);
            all = more;
        }
    }
    return all;
}
