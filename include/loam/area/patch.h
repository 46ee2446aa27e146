/* A change to an area's JSON, as a list of steps. Each is as deep as it can be, so that it touches
 * few lines of the file and stands in the way of few other changes. It touches no store.
 *
 *     {"area": "harbor", "path": ["rooms", "quay", "name"], "before": "Quay", "after": "The Quay"}
 *
 * A step with no "before" adds, and one with no "after" removes. Such a step has "next": for each
 * name of the path, the name that follows it in its object, or null. An empty path is the file. */
#ifndef LOAM_AREA_PATCH_H
#define LOAM_AREA_PATCH_H

#include "loam/base/json.h"

/* Appends the steps between two values, either of which may be NULL, at a path with its "next". */
void patch_add_difference(json_t *steps, const char *area, json_t *path, json_t *next,
                          json_t *before, json_t *after);

/* The step that takes it back. */
json_t *patch_new_inverse(const json_t *step);

/* Changes the JSON of an area, or of as much of it as the step concerns; it is NULL for no file.
 * With `exactly`, it does nothing and returns false unless it finds the step's "before". */
bool patch_apply(json_t **area, const json_t *step, bool exactly);

/* Sets a member, in its old place or else before the one that is named, or else last. */
void json_object_insert(json_t *object, const char *name, json_t *value, const char *next);

#endif
