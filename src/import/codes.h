/* The old servers' colour codes. No file says which it uses, so they are told by their look. */
#ifndef LOAM_IMPORT_CODES_H
#define LOAM_IMPORT_CODES_H

#include "source.h"

typedef enum {
    CODES_NONE,
    CODES_AT,        /* tbaMUD: @r */
    CODES_BRACE,     /* ROM: {r */
    CODES_SMAUG,     /* &r and ^r */
    CODES_AMPERSAND, /* Modified CircleMUD: &r, and &n to end */
    CODES_SLASH,     /* Modified CircleMUD: /cr */
    CODES_BACKTICK,  /* EmberMUD: `r */
    CODES_HASH,      /* GodWars: #r */
    CODES_DOUBLE_AT, /* ACK: @@r */
    CODES_KINDS
} CodeKind;

/* A bit for each kind. */
typedef unsigned ColourCodes;

/* How often the code that ends a colour was seen, for each kind. Empty when zeroed. */
typedef struct {
    size_t seen[CODES_KINDS];
} ColourEvidence;

void codes_gather(ColourEvidence *evidence, const Source *source);
/* The dialect's `usual` kind, and those that the files plainly use. */
ColourCodes codes_choose(const ColourEvidence *evidence, CodeKind usual);

/* Appends a line as clean markup. False if something was left out: blinking, a link or a raw
 * escape sequence. */
bool codes_add_markup(ColourCodes codes, Buf *out, const char *line, size_t length);

#endif
