/* The numbers and words of one or more lines. */
#ifndef LOAM_IMPORT_FIELDS_H
#define LOAM_IMPORT_FIELDS_H

#include "loam/base/buf.h"

enum { MOST_FIELDS = 80, WORD_SIZE = 64 };

typedef struct {
    size_t count;
    char text[MOST_FIELDS][WORD_SIZE];
    bool begins_line[MOST_FIELDS];
} Fields;

typedef struct {
    int64_t count, sides, plus;
} OldDice;

/* Which letter stands for the lowest bit of a word of flags. The other case follows `z`. */
typedef enum { LOWER_FIRST, UPPER_FIRST } LetterOrder;

/* Blanks divide a line, but not within quotes. */
void fields_split(Fields *fields, const char *line);
void fields_add_line(Fields *fields, const char *line);
/* Adds a line in which each field ends with a tilde. */
void fields_add_strings(Fields *fields, const char *line);
/* How many, from the first, begin with a number. */
size_t fields_count_numbers(const Fields *fields);
/* The first field of the line after that of `index`, or the count. */
size_t fields_next_line(const Fields *fields, size_t index);

/* A field past the last is empty, and reads as 0. */
const char *field_text(const Fields *fields, size_t index);
bool field_is_number(const Fields *fields, size_t index);
/* The number that it begins with, or the sum of `1|64`; within 32 bits, as the old servers' are. */
int64_t field_number(const Fields *fields, size_t index);
/* A number or letters, several of those joined by `|`, or two words of 32 bits joined by `&`. */
uint64_t field_flags(const Fields *fields, size_t index, LetterOrder order);
/* False, with `dice` zeroed, unless it is like `2d8+10`. */
bool field_dice(const Fields *fields, size_t index, OldDice *dice);

#endif
