/* The index of all records, loaded or not: by id, by name and by owner. */
#ifndef LOAM_PERSIST_NAMES_H
#define LOAM_PERSIST_NAMES_H

#include "sql.h"
#include "tables.h"

#include "loam/persist.h"

/* Empty when zeroed. */
typedef struct {
    Map by_id, by_owner;
    Map by_name[TABLE_COUNT];
} Names;

void names_read(Names *names, Sql *sql);
/* Adds the record, or brings its entry up to date. An empty name cannot be found. */
void names_put(Names *names, const Table *table, ObjectId id, const char *name, ObjectId owner);
void names_remove(Names *names, ObjectId id);
void names_free(Names *names);

/* Each gives NULL if there is none. */
const Table *names_table(const Names *names, ObjectId id);
const RecordName *names_find(const Names *names, const Table *table, const char *name);
const RecordName *names_first_owned(const Names *names, ObjectId owner);

#endif
