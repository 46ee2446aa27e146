/* The tests' common ground. Each runs in a process of its own, at the top of the tree.
 * CK_RUN_CASE=NAME runs one, and CK_INCLUDE_TAGS=items.c those of one file. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include "loam/base/buf.h"

#include <check.h>

void test_register(const TTest *test);

/* Defines a test and adds it to the suite, so that none can be forgotten. */
#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    START_TEST(name)                                                                               \
    {                                                                                              \
        name##_body();                                                                             \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        test_register(name);                                                                       \
    }                                                                                              \
    static void name##_body(void)

#define assert_has(text, part) test_assert_part(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) test_assert_part(text, part, false, __FILE__, __LINE__)
void test_assert_part(const char *text, const char *part, bool wanted, const char *file, int line);

/* What the functions below return lasts until the test ends. */
PRINTF_LIKE(1, 2) const char *test_format(const char *format, ...);
/* A path in a folder that is this test's alone, and is removed after the run. */
const char *test_path(const char *name);
/* Writes a file at test_path(name), with the folders above it, and returns the path. */
const char *test_write(const char *name, const char *text);
/* The same, with each ' as ", which keeps JSON readable in C. */
const char *test_write_json(const char *name, const char *text);
const char *test_read(const char *path);
/* Takes memory, to be freed when the test ends. */
void *test_keep(void *memory);

#endif
