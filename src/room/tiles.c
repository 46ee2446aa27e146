#include "tiles_reader.h"

enum { LARGEST_TILE = 65536 };

static bool read_grid(MapReader *reader)
{
    const Element *root = reader->root;
    const char *orientation = tiles_text(root, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0)
        return tiles_fail(reader, root,
                          "%.40s maps are not supported; the orientation must be orthogonal",
                          orientation);
    int64_t width = 0, height = 0, infinite = 0;
    if (!tiles_int(reader, root, "tilewidth", 1, LARGEST_TILE, &width) ||
        !tiles_int(reader, root, "tileheight", 1, LARGEST_TILE, &height) ||
        !tiles_int(reader, root, "infinite", 0, 1, &infinite))
        return false;
    reader->tile_size = (Pixels){(double)width, (double)height};
    reader->infinite = infinite;
    return true;
}

TileMap *tiles_read(const char *path, const char *walls, TileFileReader *read, void *context,
                    Faults *faults)
{
    MapReader reader = {
        .read = read, .context = context, .faults = faults, .map = mem_new(sizeof(TileMap))};
    reader.root = tiles_open(&reader, NULL, path, "map");
    if (reader.root && read_grid(&reader)) {
        tiles_read_layers(&reader, walls);
        tiles_read_zones(&reader);
        if (!reader.failed)
            tiles_read_art(&reader);
    }
    tiles_close_files(&reader);
    array_free(&reader.tile_layers);
    array_free(&reader.object_layers);
    if (!reader.failed)
        return reader.map;
    tiles_free(reader.map);
    return NULL;
}

void tiles_free(TileMap *map)
{
    if (!map)
        return;
    array_each (zone, &map->zones)
        free(zone->name);
    array_free(&map->zones);
    map_free(&map->zones_by_name);
    array_each (layer, &map->art.layers)
        free(*layer);
    array_free(&map->art.layers);
    json_decref(map->art.tilesets);
    array_each (image, &map->art.images)
        free(*image);
    array_free(&map->art.images);
    free(map->open);
    free(map);
}

Box tiles_overlap(Box a, Box b)
{
    int64_t x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    int64_t right = min_int(a.x + a.width, b.x + b.width);
    int64_t bottom = min_int(a.y + a.height, b.y + b.height);
    return (Box){(int32_t)x, (int32_t)y, (int32_t)max_int(right - x, 0),
                 (int32_t)max_int(bottom - y, 0)};
}

const Zone *tiles_zone(const TileMap *map, const char *name)
{
    return map_get(&map->zones_by_name, name);
}

/* Bresenham's line, always drawn from the upper end so that both ends see the same tiles. */
bool tiles_sees(const TileMap *map, int32_t x, int32_t y, int32_t to_x, int32_t to_y)
{
    if (!box_holds(map->box, x, y) || !box_holds(map->box, to_x, to_y))
        return false;
    if (y > to_y)
        return tiles_sees(map, to_x, to_y, x, y);
    int32_t across = abs(to_x - x), down = to_y - y, error = across - down;
    for (int64_t between = max_int(across, down) - 1; between > 0; between--) {
        int32_t doubled = 2 * error;
        if (doubled > -down) {
            error -= down;
            x += to_x > x ? 1 : -1;
        }
        if (doubled < across) {
            error += across;
            y++;
        }
        if (!tiles_walkable(map, x, y))
            return false;
    }
    return true;
}
