/* Colour. Builders write markup such as <red>, <on-blue>, <#ff8800>, <bold> and </>. Messages
 * carry it as SGR escape sequences, which no player can type, so a player's text needs no
 * escaping: it is simply never read as markup. */
#ifndef LOAM_BASE_COLOUR_H
#define LOAM_BASE_COLOUR_H

#include "loam/base/buf.h"

typedef enum { COLOUR_NONE, COLOUR_16, COLOUR_256, COLOUR_TRUE } ColourDepth;

#define SGR_RESET "\033[0m"
#define SGR_BOLD "\033[1m"
#define SGR_GREEN "\033[32m"
#define SGR_YELLOW "\033[33m"
#define SGR_MAGENTA "\033[35m"
#define SGR_CYAN "\033[36m"

/* Appends a builder's text with its tags as SGR sequences; no colour outlasts the text.
 * Anything in angle brackets that is no tag stays as it is, and <lt> is a plain "<". */
void markup_render(Buf *out, const char *markup);
/* Appends a builder's text without its tags. */
void markup_strip(Buf *out, const char *markup);
/* Appends plain text as markup that shows exactly that text. */
void markup_escape(Buf *out, const char *text);

/* Appends the SGR sequence at `sgr` as the nearest that `depth` can show, and returns the length
 * of the sequence that it read. */
size_t colour_convert(Buf *out, const char *sgr, size_t length, ColourDepth depth);

#endif
