/* A store with two small kinds of its own. */
#ifndef TESTS_STORE_FIXTURE_H
#define TESTS_STORE_FIXTURE_H

#include "loam/store.h"
#include "test.h"

enum { F_SIZE = STORE_FIELDS_END, F_SECRET, F_RING_AT, F_FADE_AT, FIXTURE_FIELDS_END };

typedef struct {
    Store *store;
    Template *box, *coin; /* Of the kind "thing". */
    Template *person;     /* Its objects are records. */
} Fixture;

/* With a transaction open. */
Fixture fixture_open(uint64_t seed);
/* Commits, and begins the next. */
void fixture_next(Store *store);
/* Appends an object's id, template, place and own fields, the last by number. */
void add_object(Buf *out, const Object *object);
void add_fields(Buf *out, const Slots *slots);
/* The ids of what it holds, in order: "2 3 ". */
const char *contents_of(const Object *holder);

#endif
