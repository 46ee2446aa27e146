/* What an old server keeps beside its world, in its settings and its source. */
#ifndef LOAM_IMPORT_HOME_H
#define LOAM_IMPORT_HOME_H

#include "lexer.h"

/* The folder that has `root` as its `within`, such as "lib/world". NULL if `root` is not so named.
 */
char *home_find(const char *root, const char *within);
/* If a line of the file gives `name` the number of a room, that room is the start. */
void home_read_start(Lexer *lexer, const char *home, const char *file, const char *name);

#endif
