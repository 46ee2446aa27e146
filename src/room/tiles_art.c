/* A map's tilesets, as a page needs them. Nothing here is a fault of the map: a tile that cannot be
 * drawn from its image is drawn from its class. */
#include "tiles_objects.h"

#include "loam/base/text.h"

static void copy_number(json_t *to, const char *key, const Element *element, const char *name)
{
    int64_t number;
    if (element && text_to_int(tiles_text(element, name), &number))
        json_object_set_new(to, key, json_integer(number));
}

static void copy_image(json_t *to, TileArt *art, const Element *owner)
{
    const Element *image = tiles_child(owner, "image");
    if (!image || !*tiles_text(image, "source"))
        return;
    json_object_set_new(to, "image", json_integer((json_int_t)art->images.count));
    array_push(&art->images, tiles_new_path(image, tiles_text(image, "source")));
}

static json_t *new_tiles(TileArt *art, const Element *tileset)
{
    json_t *tiles = json_object();
    for (const Element *element = tileset->first; element; element = element->next) {
        if (!element_is(element, "tile"))
            continue;
        json_t *tile = json_pack("{ss}", "class", tiles_class_of(element));
        copy_image(tile, art, element);
        json_object_set_new(tiles, tiles_text(element, "id"), tile);
    }
    return tiles;
}

void tiles_read_art(MapReader *reader)
{
    static const char *const numbers[] = {"tilewidth", "tileheight", "margin", "spacing"};
    TileArt *art = &reader->map->art;
    json_t *list = json_array();
    for (const Element *entry = reader->root->first; entry; entry = entry->next) {
        if (!element_is(entry, "tileset"))
            continue;
        const char *source = tiles_text(entry, "source");
        const Element *root = *source ? tiles_open(reader, entry, source, "tileset") : entry;
        if (!root)
            continue;
        json_t *tileset = json_pack("{si so}", "firstgid", 1, "tiles", new_tiles(art, root));
        copy_number(tileset, "firstgid", entry, "firstgid");
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            copy_number(tileset, numbers[i], root, numbers[i]);
        copy_image(tileset, art, root);
        json_array_append_new(list, tileset);
    }
    art->tilesets = json_pack("{si si so}", "tilewidth", (int)reader->tile_size.x, "tileheight",
                              (int)reader->tile_size.y, "tilesets", list);
}
