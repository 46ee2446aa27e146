/* From a map's layers to its box and its walls. */
#include "tiles_reader.h"

#include "loam/base/text.h"

#include <math.h>

/* Bounds the work that a small, well packed file can ask for. */
enum { MOST_LAYER_TILES = 8 * MOST_MAP_TILES };

/* A rectangle of one layer: a chunk, or all of it. */
typedef struct {
    const Layer *layer;
    const Element *data, *element;
    Box box;
    uint8_t *bits;     /* Set where it has a tile. */
    uint32_t *numbers; /* NULL if it is not drawn. */
} Piece;

typedef struct {
    MapReader *reader;
    const char *walls;
    bool walls_found;
    Suggestion suggestion;
    ARRAY(Piece) pieces;
    int64_t tile_count, drawn_count;
} Layers;

/* Tiled has a tick box for it, but a property of text with no value means yes as well. */
static bool has_collision(const Element *element, bool inherited)
{
    const Element *properties = tiles_child(element, "properties");
    if (!properties)
        return inherited;
    for (const Element *property = properties->first; property; property = property->next) {
        const char *value = tiles_text(property, "value");
        if (text_equal(tiles_text(property, "name"), "collision"))
            return !text_equal(value, "false") && !text_equal(value, "no") &&
                   !text_equal(value, "0");
    }
    return inherited;
}

static bool is_wall(Layers *layers, const Element *element, bool inherited)
{
    if (!layers->walls)
        return has_collision(element, inherited);
    const char *name = tiles_text(element, "name");
    bool is_named = strcmp(name, layers->walls) == 0;
    suggestion_offer(&layers->suggestion, name);
    layers->walls_found |= is_named;
    return inherited || is_named;
}

static void find_layers(Layers *layers, Layer group)
{
    MapReader *reader = layers->reader;
    for (const Element *element = group.element->first; element; element = element->next) {
        bool has_objects = element_is(element, "objectgroup");
        if (!has_objects && !element_is(element, "layer") && !element_is(element, "group"))
            continue;
        Pixels own = {0};
        tiles_real(reader, element, "offsetx", &own.x);
        tiles_real(reader, element, "offsety", &own.y);
        Layer layer = {element,
                       {group.offset.x + own.x, group.offset.y + own.y},
                       !has_objects && is_wall(layers, element, group.is_wall),
                       group.hidden || strcmp(tiles_text(element, "visible"), "0") == 0};
        if (has_objects && !layers->walls && has_collision(element, false))
            tiles_warn(reader, element,
                       "the object layer \"%s\" has collision, but only tile layers make walls",
                       tiles_text(element, "name"));
        if (has_objects)
            array_push(&reader->object_layers, layer);
        else if (element_is(element, "layer"))
            array_push(&reader->tile_layers, layer);
        else
            find_layers(layers, layer);
    }
}

/* The nearest whole number of tiles. A shift of just half a tile is for looks, and moves nothing.
 */
static int64_t whole_tiles(double pixels, double tile_size)
{
    return (int64_t)copysign(ceil(fabs(pixels / tile_size) - 0.5), pixels);
}

static bool read_box(MapReader *reader, const Element *element, Box *box)
{
    int64_t x = 0, y = 0, width = box->width, height = box->height;
    if (!tiles_int(reader, element, "x", -FARTHEST_TILE, FARTHEST_TILE, &x) ||
        !tiles_int(reader, element, "y", -FARTHEST_TILE, FARTHEST_TILE, &y) ||
        !tiles_int(reader, element, "width", 0, FARTHEST_TILE, &width) ||
        !tiles_int(reader, element, "height", 0, FARTHEST_TILE, &height))
        return false;
    *box = (Box){(int32_t)x, (int32_t)y, (int32_t)width, (int32_t)height};
    return true;
}

/* The piece's box comes counted from the corner of its layer, which is at (x, y). */
static bool add_piece(Layers *layers, Piece piece, int64_t x, int64_t y)
{
    x += piece.box.x;
    y += piece.box.y;
    if (min_int(x, y) < -FARTHEST_TILE ||
        max_int(x + piece.box.width, y + piece.box.height) > FARTHEST_TILE)
        return tiles_fail(layers->reader, piece.element,
                          "the layer \"%s\" reaches more than %d tiles from column 0, row 0",
                          tiles_text(piece.layer->element, "name"), FARTHEST_TILE);
    piece.box.x = (int32_t)x;
    piece.box.y = (int32_t)y;
    layers->tile_count += (int64_t)piece.box.width * piece.box.height;
    layers->drawn_count += piece.layer->hidden ? 0 : (int64_t)piece.box.width * piece.box.height;
    if (layers->tile_count > MOST_LAYER_TILES)
        return tiles_fail(layers->reader, piece.element,
                          "the layers have more than %d tiles between them; merge some",
                          MOST_LAYER_TILES);
    array_push(&layers->pieces, piece);
    return true;
}

static bool find_pieces(Layers *layers, const Layer *layer)
{
    MapReader *reader = layers->reader;
    const Element *data = tiles_child(layer->element, "data");
    Box box = reader->map->box;
    if (!data)
        return true;
    if (!read_box(reader, layer->element, &box))
        return false;
    Pixels offset = layer->offset, size = reader->tile_size;
    if (layer->is_wall && (fmod(offset.x, size.x) != 0 || fmod(offset.y, size.y) != 0))
        tiles_warn(
            reader, layer->element,
            "the layer \"%s\" is offset by part of a tile; its walls are on the nearest tiles",
            tiles_text(layer->element, "name"));
    int64_t x = box.x + whole_tiles(offset.x, size.x), y = box.y + whole_tiles(offset.y, size.y);

    if (!tiles_child(data, "chunk")) {
        const char *text = buf_text(&data->text);
        if (reader->infinite && !text[strspn(text, " \t\r\n")])
            return true;
        return add_piece(
            layers, (Piece){layer, data, data, {0, 0, box.width, box.height}, NULL, NULL}, x, y);
    }
    for (const Element *chunk = data->first; chunk; chunk = chunk->next) {
        Piece piece = {.layer = layer, .data = data, .element = chunk};
        if (element_is(chunk, "chunk") &&
            !(read_box(reader, chunk, &piece.box) && add_piece(layers, piece, x, y)))
            return false;
    }
    return true;
}

static void decode_pieces(Layers *layers)
{
    Buf error = {0};
    const Layer *broken = NULL;
    array_each (piece, &layers->pieces) {
        if (piece->layer == broken)
            continue;
        size_t count = (size_t)piece->box.width * (size_t)piece->box.height;
        piece->bits = mem_new(count / 8 + 1);
        if (!piece->layer->hidden && layers->drawn_count <= MOST_DRAWN_TILES)
            piece->numbers = mem_new((count + 1) * sizeof *piece->numbers);
        if (tiles_decode(piece->data, &piece->element->text, count, piece->bits, piece->numbers,
                         &error))
            continue;
        broken = piece->layer;
        tiles_fail(layers->reader, piece->element, "the layer \"%s\" %s",
                   tiles_text(broken->element, "name"), buf_text(&error));
        buf_clear(&error);
    }
    buf_free(&error);
}

static bool has_tile(const Piece *piece, int32_t x, int32_t y)
{
    return tiles_walkable(&(TileMap){.box = piece->box, .open = piece->bits}, x, y);
}

static Box extent_of_tiles(const Layers *layers)
{
    int64_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    array_each (piece, &layers->pieces) {
        Box box = piece->box;
        for (int32_t y = box.y; box.width > 0 && y < box.y + box.height; y++) {
            int32_t first = box.x, end = box.x + box.width;
            while (first < end && !has_tile(piece, first, y))
                first++;
            while (first < end && !has_tile(piece, end - 1, y))
                end--;
            if (first == end)
                continue;
            left = min_int(left, first);
            right = max_int(right, end);
            top = min_int(top, y);
            bottom = max_int(bottom, y + 1);
        }
    }
    if (left > right)
        return (Box){0};
    return (Box){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)};
}

static void paint(TileMap *map, const Piece *piece, bool open)
{
    Box box = tiles_overlap(piece->box, map->box);
    for (int32_t y = box.y; box.width > 0 && y < box.y + box.height; y++) {
        size_t index = box_index(map->box, box.x, y);
        for (int32_t x = box.x; x < box.x + box.width; x++, index++) {
            if (!has_tile(piece, x, y))
                continue;
            uint8_t *byte = &map->open[index / 8], bit = (uint8_t)(1 << index % 8);
            *byte = (uint8_t)(open ? *byte | bit : *byte & ~bit);
        }
    }
}

/* Joins each drawn layer's pieces, which follow one another, into one array over the map's box. */
static void keep_numbers(const Layers *layers, TileMap *map)
{
    int64_t area = (int64_t)map->box.width * map->box.height, count = 0;
    array_each (layer, &layers->reader->tile_layers)
        count += !layer->hidden;
    const Layer *last = NULL;
    uint32_t *numbers = NULL;
    array_each (piece, &layers->pieces) {
        if (!piece->numbers || count * area > MOST_DRAWN_TILES)
            continue;
        if (!numbers || piece->layer != last) {
            numbers = mem_new((size_t)area * sizeof *numbers);
            array_push(&map->art.layers, numbers);
        }
        last = piece->layer;
        Box box = tiles_overlap(piece->box, map->box);
        for (int32_t y = box.y; box.width > 0 && y < box.y + box.height; y++)
            memcpy(numbers + box_index(map->box, box.x, y),
                   piece->numbers + box_index(piece->box, box.x, y),
                   (size_t)box.width * sizeof *numbers);
    }
}

static bool check_size(MapReader *reader)
{
    Box box = reader->map->box;
    if (box.width == 0 || box.height == 0)
        return tiles_fail(reader, reader->root,
                          "the map has no tiles, so nobody could stand on it");
    return (int64_t)box.width * box.height <= MOST_MAP_TILES ||
           tiles_fail(reader, reader->root,
                      "the map spans %d by %d tiles; the most is %d tiles, such as 8192 by 8192",
                      box.width, box.height, MOST_MAP_TILES);
}

static void fill_map(Layers *layers)
{
    MapReader *reader = layers->reader;
    TileMap *map = reader->map;
    if (!read_box(reader, reader->root, &map->box) || (!reader->infinite && !check_size(reader)))
        return;
    array_each (layer, &reader->tile_layers)
        if (!find_pieces(layers, layer))
            return;
    decode_pieces(layers);
    if (reader->failed)
        return;
    if (reader->infinite)
        map->box = extent_of_tiles(layers);
    if (!check_size(reader))
        return;

    size_t size = (size_t)map->box.width * (size_t)map->box.height / 8 + 1;
    map->open = memset(mem_new(size), reader->infinite ? 0 : 0xff, size);
    array_each (piece, &layers->pieces)
        if (reader->infinite && !piece->layer->is_wall)
            paint(map, piece, true);
    array_each (piece, &layers->pieces)
        if (piece->layer->is_wall)
            paint(map, piece, false);
    keep_numbers(layers, map);
}

void tiles_read_layers(MapReader *reader, const char *walls)
{
    Layers layers = {.reader = reader, .walls = walls, .suggestion.typed = walls};
    find_layers(&layers, (Layer){.element = reader->root});
    if (walls && !layers.walls_found) {
        Buf hint = {0};
        suggestion_add(&hint, &layers.suggestion);
        tiles_fail(reader, reader->root, "walls= names \"%s\", but no tile layer has that name.%s",
                   walls, buf_text(&hint));
        buf_free(&hint);
    }
    fill_map(&layers);
    array_each (piece, &layers.pieces) {
        free(piece->bits);
        free(piece->numbers);
    }
    array_free(&layers.pieces);
}
