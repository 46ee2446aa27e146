/* Which files of a folder are read: those that its index names or, without one, all of them. */
#ifndef LOAM_IMPORT_LISTING_H
#define LOAM_IMPORT_LISTING_H

#include "lexer.h"

typedef ARRAY(const char *) Listing;

typedef struct {
    const char *folder; /* Within the root; "" is the root itself. */
    const char *index, *suffix;
    bool is_needed;
} ListingPlace;

/* The names are from the root, and the draft keeps them. Files that the index lacks are reported.
 * A name in the wrong letter case finds its file, as it does on Windows. */
Listing listing_read(Lexer *lexer, const char *root, ListingPlace place);
/* The real path of the first of these folders, under `source`, that holds an entry ending in
 * `suffix`. NULL if none does. */
char *listing_find_root(const char *source, const char *const *folders, size_t count,
                        const char *suffix);

#endif
