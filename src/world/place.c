/* Places, and what is near them. */
#include "site.h"

enum { AWAKE_TILES = 32, AWAKE_EXITS = 2, FREE_TILE_GUESSES = 32 };

const Offset tile_offsets[NO_DIRECTION] = {
    [NORTH] = {0, -1},     [EAST] = {1, 0},        [SOUTH] = {0, 1},     [WEST] = {-1, 0},
    [NORTHEAST] = {1, -1}, [NORTHWEST] = {-1, -1}, [SOUTHEAST] = {1, 1}, [SOUTHWEST] = {-1, 1},
};

Object *world_room_of(Object *object)
{
    while (object && !is_room(object))
        object = object->holder;
    return object;
}

Place place_of(Object *object)
{
    for (; object; object = object->holder) {
        if (object->on_tile && object_is(object->holder, &map_schema))
            return (Place){object->holder, object->x, object->y};
        if (is_room(object))
            return (Place){.space = object};
    }
    return (Place){0};
}

Place place_tile(const World *world, int32_t x, int32_t y)
{
    return world->map ? (Place){world->map, x, y} : (Place){0};
}

Place place_named(const World *world, const char *name, const Template *near)
{
    if (!world->tiles)
        return (Place){.space = world_room_named(world, name, near)};
    const Zone *zone = tiles_zone(world->tiles, name);
    return zone ? place_tile(world, zone->middle_x, zone->middle_y) : (Place){0};
}

Value place_new_value(const World *world, Place place)
{
    if (!place.space)
        return NULL_VALUE;
    return is_tile(world, place) ? store_new_tile(world->store, place.x, place.y)
                                 : world_new_room_key(place.space);
}

Place place_read(const World *world, Value value)
{
    int32_t x, y;
    if (value_as_tile(value, &x, &y))
        return place_tile(world, x, y);
    const char *key = value_as_text(value);
    return (Place){.space = strchr(key, ':') ? world_room_named(world, key, NULL) : NULL};
}

bool place_is_walkable(const World *world, Place place)
{
    if (is_tile(world, place))
        return tiles_walkable(world->tiles, place.x, place.y);
    return place.space && !place.space->template->missing;
}

Place place_ahead(const World *world, Place place, Direction direction)
{
    if (!place.space || direction >= NO_DIRECTION)
        return (Place){0};
    if (!is_tile(world, place)) {
        const Exit *exit = world_exit(world, place.space, direction);
        return (Place){.space = exit ? world_beyond(world, place.space, exit) : NULL};
    }
    int64_t x = (int64_t)place.x + tile_offsets[direction].x;
    int64_t y = (int64_t)place.y + tile_offsets[direction].y;
    if (direction == UP || direction == DOWN || x != (int32_t)x || y != (int32_t)y)
        return (Place){0};
    return (Place){place.space, (int32_t)x, (int32_t)y};
}

int64_t place_distance(const World *world, Place a, Place b, int64_t farthest)
{
    if (!a.space || !b.space)
        return -1;
    if (a.space == b.space)
        return max_int(llabs((int64_t)a.x - b.x), llabs((int64_t)a.y - b.y));
    Spot from = world_spot_of(world, a.space), to = world_spot_of(world, b.space);
    if (from.land && from.land == to.land) {
        int64_t tiles = max_int(abs(from.x - to.x), abs(from.y - to.y));
        return tiles <= farthest ? tiles : -1;
    }
    Objects rooms = {0};
    array_push(&rooms, a.space);
    int64_t distance = rooms_spread(world, &rooms, min_int(farthest, FARTHEST_WAY), b.space);
    array_free(&rooms);
    return distance;
}

bool place_sees(const World *world, Place a, Place b)
{
    if (!a.space || a.space != b.space)
        return false;
    return !is_tile(world, a) ||
           (box_holds(world->tiles->box, a.x, a.y) && box_holds(world->tiles->box, b.x, b.y) &&
            tiles_sees(world->tiles, a.x, a.y, b.x, b.y));
}

/* Frees the rooms. */
static void find_around_rooms(const World *world, Objects *rooms, int64_t reach, unsigned which,
                              Objects *found)
{
    const Kind *mobs = store_kind(world->store, "mob");
    rooms_spread(world, rooms, min_int(reach, FARTHEST_WAY), NULL);
    array_each (room, rooms)
        contents_each (who, *room)
            if (which & (is_player(who)                ? NEAR_RECORDS
                         : who->template->kind == mobs ? NEAR_OTHERS
                                                       : 0))
                array_push(found, who);
    array_free(rooms);
}

void place_find_near(const World *world, Place place, int64_t reach, unsigned which, Objects *found)
{
    if (is_tile(world, place)) {
        store_find_near(world->store, place.space, place.x, place.y, reach, which, found);
    } else if (place.space && reach >= 0) {
        Objects rooms = {0};
        array_push(&rooms, place.space);
        find_around_rooms(world, &rooms, reach, which, found);
    }
}

/* A bit for each cell of the map. */
typedef struct {
    Box box;
    uint8_t *bits;
} CellSet;

/* The cells that some player has wholly in reach are taken first, once each, so that in a crowd
 * hardly any object is measured against a player. */
static void wake_cells(const World *world, const Object *player, bool whole, CellSet taken,
                       Objects *found)
{
    int32_t reach = whole ? AWAKE_TILES - CELL_SIZE : AWAKE_TILES;
    for (int32_t y = player->y - reach; y <= player->y + reach; y += CELL_SIZE) {
        for (int32_t x = player->x - reach; x <= player->x + reach; x += CELL_SIZE) {
            int64_t at =
                (store_cell_of(y) - taken.box.y) * taken.box.width + store_cell_of(x) - taken.box.x;
            if (!box_holds(taken.box, store_cell_of(x), store_cell_of(y)) ||
                taken.bits[at / 8] >> at % 8 & 1)
                continue;
            taken.bits[at / 8] |= (uint8_t)(whole << at % 8);
            const Cell *cell = store_cell(world->store, world->map, x, y, false);
            if (cell)
                array_each (mob, &cell->objects)
                    if (abs(mob->x - player->x) <= AWAKE_TILES &&
                        abs(mob->y - player->y) <= AWAKE_TILES)
                        array_push(found, mob->object);
        }
    }
}

static void find_awake_on_tiles(const World *world, Objects *found)
{
    Box map = world->tiles->box;
    CellSet taken = {.box = {(int32_t)store_cell_of(map.x), (int32_t)store_cell_of(map.y),
                             map.width / CELL_SIZE + 2, map.height / CELL_SIZE + 2}};
    taken.bits = mem_new((size_t)taken.box.width * (size_t)taken.box.height / 8 + 1);
    for (int pass = 0; pass < 2; pass++)
        for (Object *player = world_first_player(world); player; player = player->next_instance)
            if (player->on_tile)
                wake_cells(world, player, pass == 0, taken, found);
    free(taken.bits);
}

void world_find_awake(const World *world, Objects *found)
{
    Objects awake = {0}, rooms = {0};
    if (world->map) {
        find_awake_on_tiles(world, &awake);
    } else {
        for (Object *player = world_first_player(world); player; player = player->next_instance)
            if (player->holder)
                array_push(&rooms, player->holder);
        find_around_rooms(world, &rooms, AWAKE_EXITS, NEAR_OTHERS, &awake);
    }
    objects_sort(&awake);
    array_each (mob, &awake)
        if (mob == awake.items || mob[-1] != *mob)
            array_push(found, *mob);
    array_free(&awake);
}

static bool is_free(const World *world, Place tile)
{
    return place_is_walkable(world, tile) &&
           !store_on_tile(world->store, tile.space, tile.x, tile.y, true) &&
           !store_on_tile(world->store, tile.space, tile.x, tile.y, false);
}

Place place_for_newcomer(World *world, const char *where, const Template *near)
{
    if (!world->tiles)
        return place_named(world, where, near);
    const Zone *zone = tiles_zone(world->tiles, where);
    int64_t size = zone && zone->has_walkable ? (int64_t)zone->box.width * zone->box.height : 0;
    /* Guesses first, for an even spread; then every tile in turn, so that a free one is found. */
    for (int64_t tries = 0, index = 0; size > 0 && tries < FREE_TILE_GUESSES + size; tries++) {
        index = tries < FREE_TILE_GUESSES ? store_random(world->store, 0, size - 1)
                                          : (index + 1) % size;
        Place tile = place_tile(world, zone->box.x + (int32_t)(index % zone->box.width),
                                zone->box.y + (int32_t)(index / zone->box.width));
        if (is_free(world, tile))
            return tile;
    }
    return (Place){0};
}
