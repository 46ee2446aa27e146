/* Flags by name. Each dialect numbers its flags in its own way; by name they are all alike, and
 * whatever the mapping does not take is left over for the report. */
#ifndef LOAM_IMPORT_TAGS_H
#define LOAM_IMPORT_TAGS_H

#include "fields.h"
#include "report.h"

/* A set of lower-case words. Empty when zeroed; release it with buf_free. */
typedef Buf Tags;

/* `names` are words with a space between them, by bit or by number. `-` stands for a flag that
 * means nothing in a file, and `?` for a number that the stock server does not use. */

/* Adds each word of a list. */
void tags_add(Tags *tags, const char *words);
void tags_add_bits(Tags *tags, const char *names, uint64_t bits);
bool tags_has(const Tags *tags, const char *word);
/* Removes each word of a list, and returns whether any was there. */
bool tags_take(Tags *tags, const char *words);
/* Reports each that is left as `what: word`. */
void tags_report(const Tags *tags, Report *report, Origin origin, const char *what);

/* Copies the name that has this number. False, with `word` empty, if it has none. */
bool terms_get(const char *names, int64_t number, char word[WORD_SIZE]);
/* The number of a name, in any letter case, or -1. */
int64_t terms_find(const char *names, const char *word);
/* In a list of `old=new` pairs, copies what a word stands for. False if it is not there. */
bool terms_translate(const char *pairs, const char *old, char word[WORD_SIZE]);

#endif
