/* A world's folder in memory. In its files each ' stands for a ", which keeps XML readable in C. */
#ifndef TESTS_TILES_FOLDER_H
#define TESTS_TILES_FOLDER_H

#include "test.h"

#include "loam/room/tiles.h"

#define COLLISION "<properties><property name='collision' type='bool' value='true'/></properties>"

typedef struct {
    const char *path, *text;
} File;

/* A map of 16-pixel tiles. What is inside begins on line 3. */
const char *bounded(int width, int height, const char *inside);
const char *infinite(const char *inside);
/* A layer in CSV. `start` is the rest of its start tag, and anything that comes before its data. */
const char *layer(const char *start, const char *csv);
/* A <data> in base64, with Tiled's word for the compression. It lacks the last `cut` bytes. */
const char *packed(const char *compression, const uint32_t *tiles, size_t count, size_t cut);

/* The first file is the map, and the list ends with a NULL path. */
TileMap *folder_read(const File *files, const char *walls, Faults *faults);
/* The faults, a line each; then, if the map was read, its rows as "#" and ".", each after a "|";
 * then its zones, as " NAME X,Y WxH at X,Y". */
const char *folder_outcome(const File *files, const char *walls);
/* The same, for "map.tmx" alone. */
const char *outcome(const char *text);

#endif
