/* What the parts of the map reader share. */
#ifndef LOAM_ROOM_TILES_READER_H
#define LOAM_ROOM_TILES_READER_H

#include "loam/room/tiles.h"

typedef struct Element Element;

/* The <tile> elements of a layer are too many to keep, so they become its text, as CSV. */
struct Element {
    const char *file;
    unsigned long line;
    Buf text;
    Element *parent, *first, *last, *next;
    char name[]; /* Then each attribute's name and value, and an empty name. */
};

typedef struct {
    double x, y;
} Pixels;

/* A layer of tiles or of objects, with what the groups around it add. */
typedef struct {
    const Element *element;
    Pixels offset;
    bool is_wall, hidden;
} Layer;

typedef struct {
    TileFileReader *read;
    void *context;
    Faults *faults;
    bool failed;

    Map files; /* Each is read once. */
    ARRAY(Element *) elements;

    const Element *root;
    Pixels tile_size;
    bool infinite;
    ARRAY(Layer) tile_layers, object_layers;
    TileMap *map;
} MapReader;

/* ---- tiles_xml.c ---- */

/* The root element of a file, which must be a `kind`. `path` is from the folder of the file that
 * `referrer` is in, if that is not NULL. Returns NULL after an error. */
const Element *tiles_open(MapReader *reader, const Element *referrer, const char *path,
                          const char *kind);
/* That path from the world's folder. */
char *tiles_new_path(const Element *referrer, const char *path);
void tiles_close_files(MapReader *reader);

/* Returns false. */
PRINTF_LIKE(3, 4) bool tiles_fail(MapReader *reader, const Element *at, const char *format, ...);
PRINTF_LIKE(3, 4) void tiles_warn(MapReader *reader, const Element *at, const char *format, ...);

static inline bool element_is(const Element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

/* The first of that name, or NULL. */
const Element *tiles_child(const Element *element, const char *name);
/* An attribute, or "". */
const char *tiles_text(const Element *element, const char *name);
/* Both leave *number alone if the attribute is absent, and return false after an error. */
bool tiles_int(MapReader *reader, const Element *element, const char *name, int64_t least,
               int64_t most, int64_t *number);
bool tiles_real(MapReader *reader, const Element *element, const char *name, double *number);

/* ---- tiles_data.c ---- */

/* The top four bits of a tile's number say how it is flipped. */
enum { TILE_NUMBER_BITS = 0x0fffffff };

/* Decodes the `count` tiles of a <data> or of one of its chunks, and sets a bit for each that is
 * not empty. `numbers`, unless it is NULL, gets them whole. A failure appends its cause, to follow
 * the layer's name. */
bool tiles_decode(const Element *data, const Buf *text, size_t count, uint8_t *bits,
                  uint32_t *numbers, Buf *error);

/* ---- The steps, in their order ---- */

/* Finds the layers, then fills in the map's box and where it is open. */
void tiles_read_layers(MapReader *reader, const char *walls);
void tiles_read_zones(MapReader *reader);
void tiles_read_art(MapReader *reader);

/* The part of a box that lies in another; it may have no width or height. */
Box tiles_overlap(Box a, Box b);

#endif
