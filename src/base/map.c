/* Open addressing with linear probing. A removal shifts entries back, and leaves no tombstone. */
#include "loam/base/map.h"

#include <endian.h>
#include <sodium.h>
#include <string.h>

uint64_t hash_bytes(const void *bytes, size_t length)
{
    static const unsigned char key[crypto_shorthash_KEYBYTES] = {0};
    uint64_t hash;
    crypto_shorthash((unsigned char *)&hash, bytes, length, key);
    return le64toh(hash);
}

static uint64_t hash_text(const char *text)
{
    return hash_bytes(text, strlen(text));
}

static size_t home_of(const Map *map, uint64_t id)
{
    /* Only the top bits of the product depend on every bit of the id. */
    return (size_t)((id * 0x9e3779b97f4a7c15U) >> (__builtin_clzll(map->capacity) + 1));
}

/* The entry with this key, or the empty one where it would go. */
static MapEntry *probe(const Map *map, uint64_t id, const char *key)
{
    for (size_t at = home_of(map, id);; at = (at + 1) & (map->capacity - 1)) {
        MapEntry *entry = &map->entries[at];
        if (!entry->value || (entry->id == id && (!key || strcmp(entry->key, key) == 0)))
            return entry;
    }
}

static void grow(Map *map)
{
    Map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    grown.entries = mem_new(grown.capacity * sizeof *grown.entries);
    map_each (entry, map)
        *probe(&grown, entry->id, entry->key) = *entry;
    free(map->entries);
    *map = grown;
}

static void put(Map *map, uint64_t id, const char *key, void *value)
{
    if (4 * (map->count + 1) > 3 * map->capacity)
        grow(map);
    MapEntry *entry = probe(map, id, key);
    map->count += !entry->value;
    *entry = (MapEntry){id, key, value};
}

static void *take_out(Map *map, uint64_t id, const char *key)
{
    MapEntry *found = map->count ? probe(map, id, key) : NULL;
    if (!found || !found->value)
        return NULL;
    void *value = found->value;
    size_t mask = map->capacity - 1, hole = (size_t)(found - map->entries);
    for (size_t at = (hole + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].id)) & mask) >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole] = (MapEntry){0};
    map->count--;
    return value;
}

void *map_get(const Map *map, const char *key)
{
    return map->count ? probe(map, hash_text(key), key)->value : NULL;
}

void map_put(Map *map, const char *key, void *value)
{
    put(map, hash_text(key), key, value);
}

void *map_remove(Map *map, const char *key)
{
    return take_out(map, hash_text(key), key);
}

void *map_get_id(const Map *map, uint64_t id)
{
    return map->count ? probe(map, id, NULL)->value : NULL;
}

void map_put_id(Map *map, uint64_t id, void *value)
{
    put(map, id, NULL, value);
}

void *map_remove_id(Map *map, uint64_t id)
{
    return take_out(map, id, NULL);
}

void map_free(Map *map)
{
    free(map->entries);
    *map = (Map){0};
}

MapEntry *map_next(const Map *map, MapEntry *entry)
{
    for (size_t at = entry ? (size_t)(entry - map->entries) + 1 : 0; at < map->capacity; at++)
        if (map->entries[at].value)
            return &map->entries[at];
    return NULL;
}
