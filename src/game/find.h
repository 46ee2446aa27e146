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

/* Likewise "3 ", or "3*". */
int64_t read_count(const char **phrase);

/* The first three are searched in this order. */
enum {
    AMONG_PEOPLE = 1,
    AMONG_CARRIED = 2,
    AMONG_FLOOR = 4,
    ONLY_CONTAINERS = 8,
    ONLY_WORN = 16,
    ONLY_UNWORN = 32
};

/* Only what the actor can see is found. */
Object *find_one(const Call *call, const char *phrase, unsigned among);

typedef struct {
    Object *thing;
    int64_t count;
} Pick;

typedef struct {
    ARRAY(Pick) list; /* The caller frees it. */
    bool all;         /* They were not asked for one by one, so some may be passed over. */
    int64_t wanted;   /* The number that was typed, or 0. */
    int64_t total;    /* What the picks' counts add up to. */
} Picks;

/* Items in one holder. What is worn is found only by name, and only if nothing else has it. */
Picks find_items(const char *phrase, const Object *holder);
/* The same, of those that the actor can see. `only` may be 0. */
Picks find_seen_items(const Call *call, const char *phrase, const Object *holder, unsigned only);
/* `all` alone. */
bool phrase_is_all(const char *phrase);
/* `all` or `all.coin`. */
bool phrase_is_several(const char *phrase);

typedef struct {
    char head[PHRASE_SIZE];
    const char *tail;
    bool linked; /* A linking word stood between them. */
} Halves;

/* Parts "iron key in old chest" or "iron key old chest" at the first place where it `fits`,
 * leaving out one of the linking words (given with spaces between). Otherwise it returns false,
 * parted at the last linking word or else before the last word; one word leaves a NULL tail. */
bool find_halves(const Call *call, const char *links, bool (*fits)(const Call *, const Halves *),
                 Halves *halves);

#endif
