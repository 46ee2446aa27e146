/* What a command needs to know of absent characters, letters and posts, which are on the disk. */
#ifndef LOAM_GAME_INQUIRY_H
#define LOAM_GAME_INQUIRY_H

#include "society_parts.h"

/* Each returns false if the server must be asked first. The command must then return DONE, having
 * changed nothing. It is run again with the answer, which lasts until it returns. */

typedef struct {
    ObjectId id;
    int64_t account; /* 0 if there is no such character. */
    const char *name;
} Person;

bool inquiry_find_person(Call *call, const char *name, Person *person);
/* The {id, name} of each record that it owns, oldest first. */
bool inquiry_list(Call *call, ObjectId owner, Value *shelf);
/* The same for the actor. */
bool inquiry_list_own(Call *call, Value *box);
/* The fields, by name, of `count` records of a shelf. One that cannot be read is null. */
bool inquiry_open(Call *call, Value shelf, size_t first, size_t count, Value *papers);

/* Runs a line for one who owns any records, as soon as the server can list them. */
void inquiry_if_owner(Game *game, Object *character, const char *line);
/* Whether this is such a line, which nobody typed. */
bool inquiry_is_unasked(const Call *call);

#endif
