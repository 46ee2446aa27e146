/* Turns another MUD's world into area files. */
#ifndef LOAM_IMPORT_H
#define LOAM_IMPORT_H

#include "loam/base/buf.h"

/* Writes the areas, and a report of all that was not carried over, into the folder `out`, which
 * must be new or empty. Appends a few lines for the user to `summary`. */
bool import_world(const char *source, const char *out, Buf *summary, Buf *error);

#endif
