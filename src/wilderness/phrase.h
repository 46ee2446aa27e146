/* Sentences to choose from, one on each line:
 *
 *     [night dusk winter] {An owl|A fox} calls $where.
 *
 * Of the conditions in brackets, one of each sort that is named must hold. One of the parts in
 * braces is picked. $name and $where are filled in. */
#ifndef LOAM_WILDERNESS_PHRASE_H
#define LOAM_WILDERNESS_PHRASE_H

#include "loam/wilderness/vista.h"

typedef struct {
    const char *text;
    uint32_t length;
    uint32_t barred_by; /* Conditions. */
} Phrase;

typedef ARRAY(Phrase) Phrases;

/* All that decides which is picked, and how it reads. */
typedef struct {
    uint32_t conditions;
    uint32_t turn; /* It differs between neighbouring tiles, so that they read differently. */
    uint32_t
        district; /* It decides which phrases sit out, where there are more than a round takes. */
    uint64_t luck;
    const char *name, *where;
} Wording;

/* Borrows the text. Lines that are wrong are left out; the first is explained in `why`, which may
 * be NULL. */
bool phrases_read(Phrases *phrases, const char *text, Buf *why);
Wording wording_for(Spot spot, Weather weather);
/* From 0 to below `count`. */
uint32_t wording_draw(Wording *wording, uint32_t count);
/* Appends one that fits, and a space. False if none does. */
bool phrases_add(Buf *out, const Phrases *phrases, Wording *wording);

#endif
