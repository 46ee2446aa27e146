/* What the numbers in each server's files stand for, as lists of names (tags.h). A name means the
 * same in every dialect. Where SMAUG's keyed files have a word for it, the name is that word. */
#ifndef LOAM_IMPORT_DIALECT_H
#define LOAM_IMPORT_DIALECT_H

#include "tags.h"

#include "loam/room.h"

enum { OLD_DIRECTIONS = 10 };

typedef struct {
    const char *name;
    bool is_circle; /* Of the family with a folder for each kind of record, and not .are files. */
    LetterOrder letters;
    const Direction *directions;
    const char *room_flags, *terrains;
    const char *door_kinds; /* Each is its flags, with commas. Higher numbers are `exit_flags`. */
    const char *exit_flags;
    const char *item_types, *item_flags, *wear_flags, *slots, *applies;
    const char *mob_flags, *affects, *immunities, *positions, *attacks;
    const char *spells;
    int64_t start_room;
    int64_t staff_level; /* The lowest. */
} Dialect;

extern const Dialect dialect_circle, dialect_tba, dialect_merc, dialect_rom, dialect_smaug;

extern const char dialect_liquids[], dialect_genders[];

/* The name of a spell's number, with hyphens for spaces. False if it has none. */
bool dialect_spell(const Dialect *dialect, int64_t number, char name[WORD_SIZE]);

#endif
