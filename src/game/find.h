/* From what players type to what they mean: `sword`, `long sw`, `2.sword`, `3 coin`, `all`,
 * `all.coin`. */
#ifndef LOAM_GAME_FIND_H
#define LOAM_GAME_FIND_H

#include "internal.h"

/* How well words name something. A whole word always outranks a beginning. */
typedef enum { NO_MATCH, BEGINS_NAME, BEGINS_KEYWORD, IN_NAME, IS_KEYWORD } Match;

/* The worst match among the phrase's words. With no keywords, the name's words are those. */
Match match_words(const char *phrase, Value keywords, const char *name_markup);
Match match_object(const char *phrase, const Object *object);
/* Takes "2." from the front of a phrase. Without it, 0. */
int64_t read_ordinal(const char **phrase);

/* Searched in this order. */
enum { AMONG_PEOPLE = 1, AMONG_CARRIED = 2, AMONG_FLOOR = 4, ONLY_CONTAINERS = 8 };

Object *find_one(const Call *call, const char *phrase, unsigned among);

typedef struct {
    Object *thing;
    int64_t count;
} Pick;

typedef struct {
    ARRAY(Pick) list; /* The caller frees it. */
    bool all;         /* They were not asked for one by one, so some may be passed over. */
} Picks;

/* Items in one holder. Empty if there are none, or fewer than the number asked for. */
Picks find_items(const char *phrase, const Object *holder);
bool phrase_is_all(const char *phrase);

typedef struct {
    char head[PHRASE_SIZE];
    const char *tail;
} Halves;

/* Parts "iron key in old chest" at one of the linking words (with spaces between), or
 * "iron key old chest" at the first place where it `fits`. Otherwise it returns false, with the
 * last word as the tail, or with a NULL tail if there is only one word. */
bool find_halves(const Call *call, const char *links, bool (*fits)(const Call *, const Halves *),
                 Halves *halves);

#endif
