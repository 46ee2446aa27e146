#include "tiles_objects.h"

#include "loam/base/text.h"

typedef struct {
    int64_t first_number;
    const Element *root; /* NULL if it could not be read. */
} Tileset;

typedef ARRAY(Tileset) TilesetList;

/* Either may be NULL: a tileset has elements only for the tiles that it says something of. */
typedef struct {
    const Element *tileset, *element;
} Tile;

static int compare_tilesets(const void *a, const void *b)
{
    return (int)(((const Tileset *)a)->first_number - ((const Tileset *)b)->first_number);
}

static const TilesetList *tilesets_of(MapReader *reader, Tilesets *tilesets, const Element *root)
{
    TilesetList *list = map_get_id(&tilesets->by_file, (uintptr_t)root);
    if (list)
        return list;
    list = mem_new(sizeof *list);
    map_put_id(&tilesets->by_file, (uintptr_t)root, list);
    for (const Element *element = root->first; element; element = element->next) {
        Tileset tileset = {1, element};
        if (!element_is(element, "tileset") ||
            !tiles_int(reader, element, "firstgid", 1, TILE_NUMBER_BITS, &tileset.first_number))
            continue;
        const char *source = tiles_text(element, "source");
        if (*source)
            tileset.root = tiles_open(reader, element, source, "tileset");
        array_push(list, tileset);
    }
    array_sort(list, compare_tilesets);
    return list;
}

static const Map *tiles_of(Tilesets *tilesets, const Element *tileset)
{
    Map *tiles = map_get_id(&tilesets->by_tileset, (uintptr_t)tileset);
    if (tiles)
        return tiles;
    tiles = mem_new(sizeof *tiles);
    map_put_id(&tilesets->by_tileset, (uintptr_t)tileset, tiles);
    for (Element *tile = tileset->first; tile; tile = tile->next) {
        int64_t id;
        if (element_is(tile, "tile") && text_to_int(tiles_text(tile, "id"), &id))
            map_put_id(tiles, (uint64_t)id + 1, tile);
    }
    return tiles;
}

void tiles_open_tilesets(MapReader *reader, Tilesets *tilesets)
{
    tilesets_of(reader, tilesets, reader->root);
}

void tiles_close_tilesets(Tilesets *tilesets)
{
    map_each (entry, &tilesets->by_file) {
        TilesetList *list = entry->value;
        array_free(list);
        free(list);
    }
    map_each (entry, &tilesets->by_tileset) {
        map_free(entry->value);
        free(entry->value);
    }
    map_free(&tilesets->by_file);
    map_free(&tilesets->by_tileset);
}

/* Its number counts within the tilesets of the file that the object is in. */
static Tile tile_of(MapReader *reader, Tilesets *tilesets, const Element *object)
{
    int64_t number = 0;
    if (!tiles_int(reader, object, "gid", 0, UINT32_MAX, &number))
        return (Tile){0};
    number &= TILE_NUMBER_BITS;
    const Element *root = object;
    while (root->parent)
        root = root->parent;
    const TilesetList *list = tilesets_of(reader, tilesets, root);
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (list->items[middle].first_number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0 || !list->items[low - 1].root)
        return (Tile){0};
    Tileset tileset = list->items[low - 1];
    return (Tile){tileset.root, map_get_id(tiles_of(tilesets, tileset.root),
                                           (uint64_t)(number - tileset.first_number) + 1)};
}

/* The object of its template; itself if it has none; NULL after an error. */
static const Element *base_of(MapReader *reader, const Element *element)
{
    const char *path = tiles_text(element, "template");
    if (!*path)
        return element;
    const Element *root = tiles_open(reader, element, path, "template");
    const Element *base = root ? tiles_child(root, "object") : NULL;
    if (root && !base)
        tiles_fail(reader, element, "the template \"%s\" has no <object>", root->file);
    return base;
}

static const Element *source_of(const char *attribute, const Element *element, const Element *base)
{
    return *tiles_text(element, attribute) ? element : base;
}

/* Tiled 1.9 writes class=, and the versions before and after it type=. */
const char *tiles_class_of(const Element *element)
{
    const char *name = tiles_text(element, "class");
    return *name ? name : tiles_text(element, "type");
}

static const char *shape_of(const Element *element)
{
    static const char *const shapes[] = {"point",   "ellipse",  "capsule",
                                         "polygon", "polyline", "text"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (tiles_child(element, shapes[i]))
            return shapes[i];
    return NULL;
}

/* A tile object's x and y are at the point that its tileset names, or else its bottom left. */
static void align(MapObject *object, const Element *tileset)
{
    const char *anchor = tileset ? tiles_text(tileset, "objectalignment") : "";
    if (!*anchor || strcmp(anchor, "unspecified") == 0)
        anchor = "bottomleft";
    object->corner.x -= object->size.x * (strstr(anchor, "left")    ? 0
                                          : strstr(anchor, "right") ? 1
                                                                    : 0.5);
    object->corner.y -= object->size.y * (strstr(anchor, "top")      ? 0
                                          : strstr(anchor, "bottom") ? 1
                                                                     : 0.5);
}

bool tiles_read_object(MapReader *reader, Tilesets *tilesets, const Element *element,
                       const char *class_name, MapObject *object)
{
    const Element *base = base_of(reader, element);
    if (!base)
        return false;
    const Element *pictured = source_of("gid", element, base);
    bool is_tile = *tiles_text(pictured, "gid");
    Tile tile = is_tile ? tile_of(reader, tilesets, pictured) : (Tile){0};
    const char *own_class =
        *tiles_class_of(element) ? tiles_class_of(element) : tiles_class_of(base);
    if (!text_equal(!*own_class && tile.element ? tiles_class_of(tile.element) : own_class,
                    class_name))
        return false;

    *object = (MapObject){.name = tiles_text(source_of("name", element, base), "name"),
                          .shape = shape_of(element) ? shape_of(element) : shape_of(base)};
    if (tile.tileset && !(tiles_real(reader, tile.tileset, "tilewidth", &object->size.x) &&
                          tiles_real(reader, tile.tileset, "tileheight", &object->size.y)))
        return false;
    if (!tiles_real(reader, element, "x", &object->corner.x) ||
        !tiles_real(reader, element, "y", &object->corner.y) ||
        !tiles_real(reader, source_of("width", element, base), "width", &object->size.x) ||
        !tiles_real(reader, source_of("height", element, base), "height", &object->size.y) ||
        !tiles_real(reader, source_of("rotation", element, base), "rotation", &object->rotation))
        return false;
    if (is_tile)
        align(object, tile.tileset);
    return true;
}
