/* Lists and records in fields. A function that is given a value to keep takes it. */
#ifndef LOAM_GAME_KEEP_H
#define LOAM_GAME_KEEP_H

#include "loam/game.h"

void keep(Store *store, Object *object, FieldId field, Value value);
/* Null removes the member, and a record with none left is removed too. */
void keep_member(Store *store, Object *object, FieldId field, const char *key, Value value);
/* Puts it last, and drops the oldest beyond `most`. */
void keep_last(Store *store, Object *object, FieldId field, Value item, size_t most);
Value record_new_with(Value record, const char *key, Value value);
/* Null if nothing is left. */
Value list_new_without(Value list, size_t index);
/* The index of a text in a list, or -1. */
int list_find(Value list, const char *text);
/* The object of this template that is tagged "KIND/name". NULL if there is none, unless `make`. */
Object *keeper(Store *store, Template *template, const char *name, bool make);
/* The same, with an account's id for the name. */
Object *keeper_of_account(Store *store, Template *template, int64_t account, bool make);

/* Of a list of words. */
bool words_hold(Value words, const char *word);
void words_add(Store *store, Object *object, FieldId field, const char *word);
/* Of a list of object ids. Past `most`, the oldest gives way. */
bool ids_hold(Value ids, const Object *object);
void ids_add(Store *store, Object *object, FieldId field, const Object *added, size_t most);
void ids_remove(Store *store, Object *object, FieldId field, const Object *removed);
/* Sets one member of a field that is a record of numbers; 0 removes it. */
void tally_set(Store *store, Object *object, FieldId field, const char *key, int64_t number);

#endif
