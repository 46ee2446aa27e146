/* Allocation and growing arrays. Running out of memory ends the process: the journal already
 * holds every answered command, so a restart is the safest recovery. */
#ifndef LOAM_BASE_MEM_H
#define LOAM_BASE_MEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Zeroed memory. Release all of these with free(). */
NEVER_NULL void *mem_new(size_t size);
NEVER_NULL void *mem_resize(void *memory, size_t size);
/* A copy with a NUL after it. */
NEVER_NULL char *mem_copy(const void *bytes, size_t length);
NEVER_NULL char *mem_copy_text(const char *text);
NEVER_NULL PRINTF_LIKE(1, 2) char *mem_format(const char *format, ...);
/* Doubles an array's capacity. For array_push. */
NEVER_NULL void *mem_grow(void *items, size_t *capacity, size_t item_size);

/* A growing array, empty when zeroed. A push may move the items. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */          \
        size_t count, capacity;                                                                    \
    }

#define array_push(array, ...)                                                                     \
    do {                                                                                           \
        if (!(array)->items || (array)->count == (array)->capacity)                                \
            (array)->items = mem_grow((array)->items, &(array)->capacity, sizeof *(array)->items); \
        (array)->items[(array)->count] = (__VA_ARGS__);                                            \
        (array)->count++;                                                                          \
    } while (0)

#define array_free(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* Declares `item` as a pointer to each element in turn. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be bracketed
#define array_each(item, array)                                                                    \
    for (__typeof__(*(array)->items) *item = (array)->items;                                       \
         item && item < (array)->items + (array)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

#define array_sort(array, compare)                                                                 \
    ((array)->count ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare)       \
                    : (void)0)

static inline int64_t min_int(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max_int(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
