/* What is wrong with some input, gathered so that one run reports all of it. Empty when zeroed. */
#ifndef LOAM_BASE_FAULTS_H
#define LOAM_BASE_FAULTS_H

#include "loam/base/mem.h"

/* Each is one line of clean text that begins with its place: `FILE:LINE: what is wrong`. */
typedef struct {
    ARRAY(char *) errors, warnings;
} Faults;

PRINTF_LIKE(2, 3) void faults_error(Faults *faults, const char *format, ...);
PRINTF_LIKE(2, 3) void faults_warning(Faults *faults, const char *format, ...);
/* Prints the warnings, then the errors, on standard error. */
void faults_print(const Faults *faults);
void faults_free(Faults *faults);

#endif
