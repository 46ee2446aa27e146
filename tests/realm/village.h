/* The world of these tests: 24 by 5 tiles, with a well in the west and a barn in the east. */
#ifndef TESTS_REALM_VILLAGE_H
#define TESTS_REALM_VILLAGE_H

#include "table.h"

#define NORTH "{'dir':'north'}"
#define EAST "{'dir':'east'}"

/* Writes it into a folder of that name, and returns the path of its .q file. `changes` is NULL, or
 * pairs of a text in it and what replaces that. */
const char *village_write(const char *folder, const char *const *changes);
/* As it is, under --step. */
Table *village_open(void);

#endif
