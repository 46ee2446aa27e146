/* Reads the pieces that every dialect's records are made of: strings that end with a tilde, lines
 * of fields, and the letters that begin a part. */
#ifndef LOAM_IMPORT_LEXER_H
#define LOAM_IMPORT_LEXER_H

#include "draft.h"

typedef struct {
    Draft *draft;
    Report *report;
    const Dialect *dialect; /* Of the file being read. */
    char *root, *home;      /* The world's folder, and the old server's or NULL. It owns them. */
    Source source;
    size_t line;    /* The last that was read from. */
    int64_t number; /* The record being read, and where it begins. */
    Origin origin;
    const char *problem; /* Why it cannot be read. */
    Buf texts[4];        /* Its strings. */
} Lexer;

/* Opens a file under `root`. The draft keeps its name. Where it must exist, a failure is
 * reported. */
bool lexer_open(Lexer *lexer, const char *root, const char *name, bool must_exist);
void lexer_close(Lexer *lexer);
void lexer_free(Lexer *lexer);

static inline Origin lexer_origin(const Lexer *lexer)
{
    return (Origin){lexer->source.name, lexer->line};
}

static inline const char *lexer_text(const Lexer *lexer, size_t index)
{
    return buf_text(&lexer->texts[index]);
}

/* Whether the line is `#NUMBER`. */
bool lexer_is_header(const char *line);
/* Whether it is `#NAME` or `#$`. */
bool lexer_is_section(const char *line);
/* Moves past blank lines and comments, and returns what is left of the next line, unread and
 * without its indent. NULL at the end of the file. */
const char *lexer_peek_any(Lexer *lexer);
/* The same, but NULL where a record ends: at a header, a section or an end mark. */
const char *lexer_peek(Lexer *lexer);
/* Each reads from what a peek returned. */
const char *lexer_take_line(Lexer *lexer);
void lexer_take(Lexer *lexer, size_t length);
/* Reads `#NUMBER`, and begins that record. False if the number is too large. */
bool lexer_take_header(Lexer *lexer);
/* Reads this letter, if it stands next, alone or before a number. */
bool lexer_take_mark(Lexer *lexer, char letter);

/* These return false, and set the problem, if the record has no such thing here. */
bool lexer_fail(Lexer *lexer, const char *problem);
bool lexer_word(Lexer *lexer, char word[WORD_SIZE]);
/* Reads a line that begins with at least so many numbers. In a .are file they may lie on several.
 */
bool lexer_fields(Lexer *lexer, Fields *fields, size_t numbers);
/* Reads so many strings into `texts`, as markup. */
bool lexer_strings(Lexer *lexer, size_t count);
bool lexer_string(Lexer *lexer, Buf *out);
/* Reads a string as it stands. */
bool lexer_raw_string(Lexer *lexer, Buf *out);
/* Appends part of a line as markup. */
void lexer_add_markup(Lexer *lexer, Buf *out, const char *text, size_t length);

/* Reports the line just read as one that the format lacks. */
void lexer_report_line(Lexer *lexer, const char *line);
/* Reports the fields that come after those that the format has. */
void lexer_report_surplus(Lexer *lexer, const Fields *fields, size_t known);
/* Reports the record as unreadable, for its problem. */
void lexer_report_record(Lexer *lexer, const char *what);
/* Copies the name of a number, or else reports it and copies the first name. */
void lexer_name(Lexer *lexer, const char *what, const char *names, int64_t number,
                char word[WORD_SIZE]);
/* Adds the flags in so many fields. Only the first field's have names. */
void lexer_flags(const Lexer *lexer, Tags *tags, const char *names, const Fields *fields,
                 size_t first, size_t words);

#endif
