#ifndef LOAM_VIEW_PICTURE_H
#define LOAM_VIEW_PICTURE_H

#include "loam/view.h"

/* Takes a message from the line of a picture on, and returns where it has got to. */
const char *view_add_picture(Buf *out, const char *text, const char *end, Style style);

#endif
