/* Text that was wrapped by hand for an 80-column screen. */
#ifndef LOAM_IMPORT_PROSE_H
#define LOAM_IMPORT_PROSE_H

#include "loam/base/buf.h"

/* Appends markup with each paragraph as one line. Maps, lists, tables and verse keep their lines.
 */
void prose_reflow(Buf *out, const char *markup);
/* Appends markup as one line, with single spaces between its words. */
void prose_join(Buf *out, const char *markup);

#endif
