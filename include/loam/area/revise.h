/* Areas that change while the game runs: from templates to JSON, and from new JSON back.
 *
 * A *part* is what is replaced at once: one template of a section; or an area's own fields with its
 * sections that are lists, in whose JSON each other section stands as `true`, for its order. */
#ifndef LOAM_AREA_REVISE_H
#define LOAM_AREA_REVISE_H

#include "loam/base/faults.h"
#include "loam/store.h"

/* Both are in the one spelling that editors write: in the order of the file, as short as it goes.
 */
json_t *area_new_part(const Template *template);
json_t *area_new_whole(const Template *area);
/* Its fields, with every reference in full, so that they mean the same in any area. */
json_t *area_new_portable(const Template *template);
/* The next of its area's templates in the file: of its own kind, or of another. NULL if none is. */
const Template *area_next_member(const Template *template, bool of_its_kind);

typedef struct {
    Kind *kind;
    const char *key;
    json_t *json;     /* NULL removes it. */
    const char *file; /* If this is set, the JSON is all of an area, as that file has it. */
    /* Where a new template goes. Either may be NULL, or be gone. */
    const char *next_id, *next_section;
} AreaPart;

/* In a transaction, which the caller rolls back if this adds an error. It replaces the parts, makes
 * the checks of `loam check` that they bear on, and appends each template that it touched. */
bool area_revise(Store *store, const AreaPart *parts, size_t count, Templates *touched,
                 Faults *faults);

/* ---- References ---- */

typedef struct {
    Template *from;
    const char *path; /* "exits.north.to". A list's entries count from 1. */
    const FieldSpec *field;
    const char *key;
} Reference;

typedef void ReferenceVisit(void *context, const Reference *reference);

/* Visits those in one template, or those in all whose key begins so. */
void area_visit_references(Template *from, ReferenceVisit *visit, void *context);
void area_visit_references_to(Store *store, const char *beginning, ReferenceVisit *visit,
                              void *context);

#endif
