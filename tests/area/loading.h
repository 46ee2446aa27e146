/* Loads the folder test_path("world") into a game's store. */
#ifndef TESTS_AREA_LOADING_H
#define TESTS_AREA_LOADING_H

#include "loam/area.h"
#include "test.h"

typedef struct {
    Store *store;
    bool loaded;
    /* A line for each, without the folder's path. */
    const char *errors, *warnings;
    size_t error_count;
} Loaded;

/* It lasts until the test ends. */
Store *loading_store(void);
Loaded load_into(Store *store, const char *folder);
Loaded load_world(void);
/* Writes world/ID.json with a format, id and name, and these members, in which ' is ". */
void write_area(const char *id, const char *members);
/* Loads one area, "a", with these members. */
Loaded load_members(const char *members);
/* A template's field as JSON, with each " as '. */
const char *field_json(Loaded world, const char *kind, const char *key, const char *field);

#endif
