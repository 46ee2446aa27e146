/* A family of servers whose worlds share a format. */
#ifndef LOAM_IMPORT_FAMILY_H
#define LOAM_IMPORT_FAMILY_H

#include "draft.h"

typedef struct {
    const char *expects; /* What its SOURCE is, for a user who named something else. */
    /* False, with the draft untouched, if the source is not a world of this family. */
    bool (*read)(Draft *draft, const char *source);
} ImportFamily;

extern const ImportFamily circle_family, are_family;

#endif
