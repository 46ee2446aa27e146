/* A hash table to pointers, empty when zeroed. One map has either text keys or id keys.
 * A text key is borrowed, and must last as long as its entry. Values are never NULL. */
#ifndef LOAM_BASE_MAP_H
#define LOAM_BASE_MAP_H

#include "loam/base/mem.h"

typedef struct {
    uint64_t id; /* The id, or the hash of the text. */
    const char *key;
    void *value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

/* The same on every machine and in every version. It is not for secrets. */
uint64_t hash_bytes(const void *bytes, size_t length);

void *map_get(const Map *map, const char *key);
/* Replaces both the key and the value of an equal key. */
void map_put(Map *map, const char *key, void *value);
/* Returns the value that was removed, or NULL. */
void *map_remove(Map *map, const char *key);

void *map_get_id(const Map *map, uint64_t id);
void map_put_id(Map *map, uint64_t id, void *value);
void *map_remove_id(Map *map, uint64_t id);

/* Frees the table, and neither keys nor values. */
void map_free(Map *map);

/* The entry after `entry`, or the first after NULL, in no useful order. */
MapEntry *map_next(const Map *map, MapEntry *entry);

/* The map must not gain or lose entries meanwhile. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be bracketed
#define map_each(entry, map)                                                                       \
    for (MapEntry *entry = map_next(map, NULL); entry; entry = map_next(map, entry))
// NOLINTEND(bugprone-macro-parentheses)

#endif
