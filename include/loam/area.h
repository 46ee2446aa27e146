/* Area files: JSON, read into templates as the schemas of a store's kinds direct. */
#ifndef LOAM_AREA_H
#define LOAM_AREA_H

#include "loam/base/faults.h"
#include "loam/rules.h"

enum { AREA_FORMAT = 1 };

#define ID_RULE "1 to 64 of the characters a-z 0-9 - _"

bool area_is_id(const char *text, size_t length);

/* Where an area was read from. */
typedef struct {
    char *id, *path;
    int64_t hash; /* Of its bytes. Never 0, which stands for no file. */
} AreaFile;

typedef ARRAY(AreaFile) AreaFiles;

int64_t area_hash(const Buf *bytes);
void area_files_free(AreaFiles *files);
/* The paths of a folder's area files, of which there must be one. */
bool area_list_files(const char *folder, FileNames *paths, Buf *error);
/* It touches no store. NULL after an error, and then `id` has what the file seems to call its area,
 * if anything. */
json_t *area_parse_file(const char *path, int64_t *hash, Buf *id, Buf *error);

/* Adds the templates of every .json file in the folder, then checks them against each other and
 * against those that the store had. It goes on after a fault, so that one run reports them all.
 * Returns false if there was an error; the store is then fit only to be counted and freed.
 * Call it outside a transaction, before anything listens to the store. `files` may be NULL. */
bool area_load_files(Store *store, const char *folder, AreaFiles *files, Faults *faults);

static inline bool area_load_folder(Store *store, const char *folder, Faults *faults)
{
    return area_load_files(store, folder, NULL, faults);
}

/* Reads every .q file in the folder, once all the areas are loaded; the base set's come first.
 * Returns false if there was an error. */
bool area_load_rules(Rules *rules, const char *folder, Faults *faults);

/* Appends an area as it is laid out in its file: always the same for the same content, with a line
 * for each field, so that a small change is a small diff. */
void area_format(Buf *out, const json_t *area);

/* Appends the reference of area files: a Markdown table for each schema that they can hold. */
void area_add_reference(Buf *out, const Store *store);

#endif
