/* The parts of records that CircleMUD and the Merc family both have from DikuMUD. Those that return
 * a bool set the lexer's problem with false. */
#ifndef LOAM_IMPORT_PARTS_H
#define LOAM_IMPORT_PARTS_H

#include "lexer.h"

/* From the strings that were just read: a room's name and description, or the keywords, name and
 * line in a room of an item or a mob, and a mob's description. */
DraftRecord *parts_record_new(Lexer *lexer, DraftKind kind);
void parts_set_terrain(Lexer *lexer, DraftRecord *room, int64_t number);
/* From the strings that were just read: its description and its keywords. */
DraftExit parts_exit_new(Lexer *lexer, Origin origin);
/* Takes an exit whose flags are known. */
void parts_take_exit(Lexer *lexer, DraftRecord *room, DraftExit exit);
/* From the fields at `first`, as the item's type has them: numbers, flags, or names. */
void parts_set_values(Lexer *lexer, DraftRecord *item, const Fields *fields, size_t first,
                      size_t count);
void parts_add_spell(Lexer *lexer, DraftRecord *item, const char *number_or_name);
void parts_add_apply(Lexer *lexer, DraftRecord *item, int64_t location, int64_t amount);
/* From the fields of a reset that follow its letter. */
void parts_add_reset(Lexer *lexer, DraftArea *area, const char *line);

/* Reads, or passes over and reports, a part that only this dialect has. */
typedef bool PartReader(Lexer *lexer, DraftRecord *record, void *context);

/* Reads the exits, extras and applies up to the end of the record, and leaves all else to
 * `read_other`. A fault loses only the part that it is in. */
void parts_read_rest(Lexer *lexer, DraftRecord *record, PartReader *read_other, void *context);

#endif
