/* UTF-8 text: safety, width, letter case, numbers and near misses. */
#ifndef LOAM_BASE_TEXT_H
#define LOAM_BASE_TEXT_H

#include "loam/base/buf.h"

/* Reads one character and returns its length in bytes. A byte that is not UTF-8 gives U+FFFD. */
size_t text_decode(const char *bytes, size_t length, int32_t *character);
/* The length of the byte order mark that a file begins with, or 0. */
size_t text_bom_length(const char *text);
/* Columns on a terminal: 0, 1 or 2. */
int text_character_width(int32_t character);

/* Appends bytes from outside as one line of harmless text: broken UTF-8 becomes U+FFFD, a tab
 * becomes a space, and escape sequences, controls and direction overrides are dropped. */
void text_add_clean(Buf *out, const char *bytes, size_t length);
/* Whether text_add_clean would change nothing but newlines. */
bool text_is_clean(const char *bytes, size_t length);

/* Both ignore letter case. */
bool text_equal(const char *a, const char *b);
bool text_begins(const char *text, const char *prefix);
/* Appends it in lower case. */
void text_add_lower(Buf *out, const char *text);
/* Puts the character at this offset, if there is one, in upper case. */
void text_capitalize(Buf *buf, size_t offset);

/* Moves *text past its next word, which it returns in `word`, cut to fit. False at the end. */
bool text_next_word(const char **text, char *word, size_t size);
/* Reads all of `text` as a decimal whole number. */
bool text_to_int(const char *text, int64_t *number);

/* Finds the likeliest meaning of a mistyped word: set `typed`, offer each candidate, read `best`.
 * The earlier of two equally near candidates wins. */
typedef struct {
    const char *typed;
    const char *best; /* NULL when nothing was near. */
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
/* Appends ` Did you mean "best"?`, or nothing. */
void suggestion_add(Buf *out, const Suggestion *suggestion);

#endif
