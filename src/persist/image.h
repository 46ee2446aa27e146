/* Images: objects that are outside the store, ready to be loaded into it. */
#ifndef LOAM_PERSIST_IMAGE_H
#define LOAM_PERSIST_IMAGE_H

#include "oddities.h"
#include "rows.h"

#include "loam/store.h"

typedef struct {
    ObjectId id, holder;
    int64_t position;
    Template *template;
    size_t slot_count;
} ImageObject;

/* Empty when zeroed. Holders come before their contents. */
typedef struct {
    ARRAY(ImageObject) objects;
    ARRAY(Slot) slots; /* Those of each object in turn. */
} Image;

/* Adds a record and what it holds, but for other records and what those hold. */
void image_add_record(Image *image, const Object *record);
/* Adds as much of a row as the store can take, and notes the rest. */
void image_add_row(Image *image, Store *store, const Row *row, Oddities *oddities);
/* In a transaction. Leaves out an object whose id is in use, or whose holder is not there. */
void image_load(const Image *image, Store *store);
/* Empties it, and keeps its memory. */
void image_clear(Image *image);
void image_free(Image *image);

#endif
