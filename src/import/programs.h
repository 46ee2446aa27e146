/* Mob programs. Merc's and SMAUG's stand within their owner or in a file, as they do in many a
 * modified CircleMUD; ROM's have numbers. */
#ifndef LOAM_IMPORT_PROGRAMS_H
#define LOAM_IMPORT_PROGRAMS_H

#include "lexer.h"

/* Reads a program that is written within a record, or a claim on one. False if none stands here.
 * `is_sound` is whether it could be read. */
bool programs_read_part(Lexer *lexer, DraftRecord *record, bool *is_sound);
/* Adds a program of Merc or SMAUG, which may only name a file of them. */
void programs_add(Lexer *lexer, DraftRecord *record, Origin origin, const char *event,
                  const char *argument, const char *text);
/* Reads one of ROM's, whose header was just read. */
bool programs_read_numbered(Lexer *lexer, DraftArea *area, DraftKind kind);

#endif
