/* What chat, parties and trades share. */
#ifndef LOAM_WORLD_SOCIAL_PARTS_H
#define LOAM_WORLD_SOCIAL_PARTS_H

#include "loam/world/social.h"

/* With NULL, to all. Borrows the value. */
void social_tell(World *world, Object *hearer, const char *name, Value value);
/* Whether it is a player in the game. It may be NULL. */
bool social_check_player(const Object *who, Buf *why);

/* For world_dismiss. The player itself is told nothing. */
void party_dismiss(World *world, Object *player);

/* ---- The chat's filter. Empty when zeroed. ---- */

typedef struct {
    Map words;      /* In lower case, each its own key. */
    size_t longest; /* In bytes. */
} WordFilter;

bool word_filter_read(WordFilter *filter, const char *file, Buf *error);
void word_filter_free(WordFilter *filter);
/* Appends the first `most` characters of clean text, with a star for each in a filtered word. */
void word_filter_apply(const WordFilter *filter, const char *text, size_t most, Buf *out);

#endif
