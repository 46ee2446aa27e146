/* The exits of tiles, and of the rooms that stand on them. Open tiles with the same terrain share
 * theirs, so the cache grows with the rooms that builders made, and not with the map. */
#include "site.h"

void tile_ways_forget(TileWays *cache)
{
    map_each (entry, &cache->by_key)
        free(entry->value);
    map_free(&cache->by_key);
}

static Exit compass_exit(Direction direction, Spot beyond)
{
    Template *built = spot_room(beyond);
    return (Exit){.name = directions[direction].name,
                  .direction = direction,
                  .built = built,
                  .at_reset = DOOR_NONE,
                  .gated = built && value_count(template_get(built, F_GATES))};
}

/* A room's own exit, or its wall, takes the place of the tile's. */
static Ways *new_ways(Spot spot, const Ways *own)
{
    size_t own_count = own ? own->count : 0, taken = 0;
    Ways *ways = mem_new(sizeof *ways + (NO_DIRECTION + own_count) * sizeof(Exit));
    if (own)
        *ways = *own;
    else
        ways_set_terrain(ways, value_as_text(spot_terrain(spot)));
    ways->count = 0;
    for (Direction direction = NORTH; direction < NO_DIRECTION; direction++) {
        Spot beyond = spot_beside(spot, direction);
        if (taken < own_count && own->exits[taken].direction == direction)
            ways->exits[ways->count++] = own->exits[taken++];
        else if (beyond.land && !(own && *room_wall(spot_room(spot), direction)))
            ways->exits[ways->count++] = compass_exit(direction, beyond);
    }
    while (taken < own_count)
        ways->exits[ways->count++] = own->exits[taken++];
    return ways;
}

/* Everything that the exits depend on, while rooms stay where they are. */
static uint64_t key_of(Spot spot)
{
    Box box = land_box(spot.land);
    uint64_t edges = (uint64_t)(spot.x == box.x) | (uint64_t)(spot.y == box.y) << 1 |
                     (uint64_t)(spot.x == box.x + box.width - 1) << 2 |
                     (uint64_t)(spot.y == box.y + box.height - 1) << 3;
    Builts near = {0};
    spot_find_built(spot, 1, &near);
    uint64_t place = near.count ? (uint64_t)spot_num(spot) + 1 : 0;
    array_free(&near);
    return place << 16 | (uint64_t)spot_tile(spot).ground << 4 | edges;
}

const Ways *tile_ways(const World *world, Spot spot, const Ways *own)
{
    TileWays *cache = world->tile_ways;
    if (cache->layout != wilds_layout(world->wilds))
        tile_ways_forget(cache);
    cache->layout = wilds_layout(world->wilds);
    uint64_t key = key_of(spot) << 1 | (own != NULL);
    Ways *ways = map_get_id(&cache->by_key, key);
    if (!ways)
        map_put_id(&cache->by_key, key, ways = new_ways(spot, own));
    return ways;
}
