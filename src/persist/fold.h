/* Folds the journal into the database: for a checkpoint, for a boot and for `loam fold` alike.
 * It needs no store and no schema, and runs on any thread. */
#ifndef LOAM_PERSIST_FOLD_H
#define LOAM_PERSIST_FOLD_H

#include "sql.h"

#define ALL_SEGMENTS INT64_MAX

typedef struct {
    const char *folder;
    int64_t below;     /* It takes the segments with lower numbers. */
    int64_t expected;  /* A frame that the writer knows them to have, or 0. */
    bool forget_edits; /* They have the commits with which the game took in the loaded edits. */
    int64_t commits;   /* How many it folded. */
} Fold;

/* In one durable transaction, after which it deletes the segments. A failure changes nothing. */
bool fold_journal(Sql *sql, Fold *fold, Buf *error);

#endif
