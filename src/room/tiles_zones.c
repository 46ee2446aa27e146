/* From objects in pixels to zones in tiles. */
#include "tiles_objects.h"

#include <math.h>

enum { MOST_ZONES = 100000, MOST_SEARCHED_TILES = 4 * MOST_MAP_TILES };

/* An edge that was drawn by hand takes no tile of which it covers less than this. */
#define SLIVER 0.1

typedef struct {
    MapReader *reader;
    Map elements; /* By the zones' names. */
    int64_t searched_tiles;
} Zones;

typedef struct {
    const TileMap *map;
    Box within;
    int32_t from_x, from_y;
    int32_t x, y;
    int64_t distance; /* Squared; INT64_MAX until a tile is found. */
    int64_t work;
} Search;

static void search_strip(Search *search, Box strip)
{
    strip = tiles_overlap(strip, search->within);
    search->work++;
    for (int32_t y = strip.y; strip.width > 0 && y < strip.y + strip.height; y++) {
        search->work += strip.width;
        for (int32_t x = strip.x; x < strip.x + strip.width; x++) {
            if (!tiles_walkable(search->map, x, y))
                continue;
            int64_t across = x - search->from_x, down = y - search->from_y;
            int64_t distance = across * across + down * down;
            if (distance < search->distance) {
                search->distance = distance;
                search->x = x;
                search->y = y;
            }
        }
    }
}

/* Looks outward from the zone's middle, ring by ring, until no further ring could be nearer. */
static bool find_middle(Zones *zones, Zone *zone, Box within)
{
    int32_t x = zone->box.x + zone->box.width / 2, y = zone->box.y + zone->box.height / 2;
    Search search = {zones->reader->map, within, x, y, x, y, INT64_MAX, 0};
    int64_t rings = max_int(within.width, within.height);
    for (int32_t ring = 0; ring < rings && (int64_t)ring * ring < search.distance; ring++) {
        int32_t side = 2 * ring + 1;
        search_strip(&search, (Box){x - ring, y - ring, side, 1});
        search_strip(&search, (Box){x - ring, y - ring, 1, side});
        search_strip(&search, (Box){x + ring, y - ring, 1, side});
        search_strip(&search, (Box){x - ring, y + ring, side, 1});
    }
    zone->middle_x = search.x;
    zone->middle_y = search.y;
    zones->searched_tiles += search.work;
    return search.distance != INT64_MAX;
}

static int32_t clamp_tile(double tile)
{
    return (int32_t)fmax(-2.0 * FARTHEST_TILE, fmin(tile, 2.0 * FARTHEST_TILE));
}

/* Along one axis, in tiles. What is too small to cover any has the tile that its middle is on. */
static void cover(double start, double length, int32_t *first, int32_t *count)
{
    *first = clamp_tile(floor(start + SLIVER));
    *count = clamp_tile(ceil(start + length - SLIVER)) - *first;
    if (*count < 1 || length == 0) {
        *first = clamp_tile(floor(start + length / 2));
        *count = 1;
    }
}

static bool check_object(Zones *zones, const Element *element, MapObject *object)
{
    MapReader *reader = zones->reader;
    if (!*object->name) {
        tiles_warn(reader, element, "a zone has no name, so no rule can use it");
        return false;
    }
    const Element *twin = map_get(&zones->elements, object->name);
    if (twin)
        return tiles_fail(reader, element,
                          "there is a zone \"%s\" on line %lu already; rename one of them",
                          object->name, twin->line);
    map_put(&zones->elements, object->name, (void *)element);
    if (object->shape && strcmp(object->shape, "point") == 0) {
        object->size = (Pixels){0};
        return true;
    }
    if (object->shape)
        return tiles_fail(reader, element,
                          "the zone \"%s\" has the shape \"%s\"; draw it as a rectangle or a point",
                          object->name, object->shape);
    if (fmod(object->rotation, 360) != 0)
        return tiles_fail(reader, element, "the zone \"%s\" is rotated; set its rotation to 0",
                          object->name);
    return (object->size.x >= 0 && object->size.y >= 0) ||
           tiles_fail(reader, element, "the zone \"%s\" has a negative size", object->name);
}

static void add_zone(Zones *zones, const Layer *layer, const Element *element, MapObject object)
{
    MapReader *reader = zones->reader;
    Pixels tile = reader->tile_size;
    Box box;
    cover((object.corner.x + layer->offset.x) / tile.x, object.size.x / tile.x, &box.x, &box.width);
    cover((object.corner.y + layer->offset.y) / tile.y, object.size.y / tile.y, &box.y,
          &box.height);
    Zone zone = {.box = tiles_overlap(box, reader->map->box)};
    if (zone.box.width == 0 || zone.box.height == 0) {
        tiles_fail(reader, element, "the zone \"%s\" is off the map, at column %d, row %d",
                   object.name, box.x, box.y);
        return;
    }
    zone.name = mem_copy_text(object.name);
    zone.has_walkable = find_middle(zones, &zone, zone.box);
    if (!zone.has_walkable) {
        find_middle(zones, &zone, reader->map->box);
        tiles_warn(reader, element, "the zone \"%s\" has no tile that can be walked on", zone.name);
    }
    array_push(&reader->map->zones, zone);
}

/* False once a limit is passed. */
static bool read_layer(Zones *zones, Tilesets *tilesets, const Layer *layer)
{
    MapReader *reader = zones->reader;
    for (const Element *element = layer->element->first; element; element = element->next) {
        MapObject object;
        if (element_is(element, "object") &&
            tiles_read_object(reader, tilesets, element, "zone", &object) &&
            check_object(zones, element, &object) && reader->map->open)
            add_zone(zones, layer, element, object);
        if (zones->elements.count > MOST_ZONES)
            return tiles_fail(reader, element, "the map has more than %d zones", MOST_ZONES);
        if (zones->searched_tiles > MOST_SEARCHED_TILES)
            return tiles_fail(reader, element,
                              "the zones have more than %d tiles of wall around their middles; "
                              "put their middles nearer to open ground",
                              MOST_SEARCHED_TILES);
    }
    return true;
}

void tiles_read_zones(MapReader *reader)
{
    Zones zones = {.reader = reader};
    Tilesets tilesets = {0};
    tiles_open_tilesets(reader, &tilesets);
    array_each (layer, &reader->object_layers)
        if (!read_layer(&zones, &tilesets, layer))
            break;
    array_each (zone, &reader->map->zones)
        map_put(&reader->map->zones_by_name, zone->name, zone);
    tiles_close_tilesets(&tilesets);
    map_free(&zones.elements);
}
