#ifndef TESTS_BASE_OUTPUT_H
#define TESTS_BASE_OUTPUT_H

#include "test.h"

/* Asserts what a call appends to the Buf `out`, which this declares. */
#define assert_adds(call, expected)                                                                \
    do {                                                                                           \
        Buf out = {0};                                                                             \
        call;                                                                                      \
        ck_assert_str_eq(buf_text(&out), expected);                                                \
        buf_free(&out);                                                                            \
    } while (0)

#endif
