/* A map's objects, as they are once their templates and their tiles have had their say. */
#ifndef LOAM_ROOM_TILES_OBJECTS_H
#define LOAM_ROOM_TILES_OBJECTS_H

#include "tiles_reader.h"

typedef struct {
    const char *name;
    const char *shape; /* Tiled's word, such as "point" or "ellipse"; NULL for a rectangle. */
    Pixels corner, size;
    double rotation;
} MapObject;

/* An index of the tilesets that are in use. Empty when zeroed. */
typedef struct {
    Map by_file;    /* From the root of a map or a template to the tilesets that it lists. */
    Map by_tileset; /* From a tileset to its tiles. */
} Tilesets;

/* Reads the tilesets of the map, and reports those that are missing or broken. */
void tiles_open_tilesets(MapReader *reader, Tilesets *tilesets);
void tiles_close_tilesets(Tilesets *tilesets);

const char *tiles_class_of(const Element *element);

/* False if the object is of another class, or after an error. */
bool tiles_read_object(MapReader *reader, Tilesets *tilesets, const Element *element,
                       const char *class_name, MapObject *object);

#endif
