/* What the files behind society.h share. */
#ifndef LOAM_GAME_SOCIETY_PARTS_H
#define LOAM_GAME_SOCIETY_PARTS_H

#include "find.h"

#include "loam/game/catalog.h"
#include "loam/game/comfort.h"
#include "loam/game/society.h"
#include "loam/world/move.h"
#include "loam/world/social.h"

struct Society {
    Kind *languages, *socials, *channels, *achievements, *boards;
    Template *blocks, *history, *postings;
    Objects hearers; /* Scratch space. */
};

extern const Schema language_schema, social_schema, channel_schema, achievement_schema,
    board_schema, blocks_schema, history_schema, postings_schema;

/* ---- Lists and records in fields. Each takes the value that it is given. ---- */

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

static inline const char *member_text(Value record, const char *key)
{
    return value_as_text(value_member(record, key));
}

static inline int64_t member_int(Value record, const char *key)
{
    return value_as_int(value_member(record, key));
}

/* ---- Talk ---- */

typedef struct {
    const char *channel;
    Act act;     /* Its actor, or else its thing, is the speaker. Its text is the words. */
    bool spoken; /* It is in the speaker's language, and $markup is " in Elvish" or nothing. */
} Talk;

/* To the speaker, the target and the audience, less all who block it. */
void talk_send(Game *game, const Talk *talk, const Objects *audience);
/* The players where it is. The list lasts until the next is asked for. */
const Objects *players_with(Game *game, Object *who);
bool are_together(Object *one, Object *other);

/* ---- Blocks ---- */

bool blocks_class(const Object *hearer, const char *class);
/* For what was written earlier, by one who may be gone. */
bool blocks_author(Value blocks, const char *name, int64_t account);
Value blocks_of_account(Game *game, int64_t account);

/* ---- Languages ---- */

/* NULL if all understand it. */
const Template *language_in_use(Game *game, const Object *speaker);
bool language_is_known(Game *game, const Object *hearer, const Template *language);
/* A word always comes out the same, and only punctuation is left as it was. */
void language_add_garbled(Buf *out, const Template *language, const char *words);

/* ---- Gates and deeds ---- */

/* The first that it fails, staff or not; null if there is none. */
Value gate_failed(const Object *who, Value gates);
/* Appends what it lacks, to follow "You must ": "be level 5 or higher". */
void gate_add_need(Buf *out, Store *store, const Object *who, Value gate);

static inline int64_t deed_count(const Object *character, const char *deed)
{
    return member_int(object_get(character, F_DEEDS), deed);
}

#endif
