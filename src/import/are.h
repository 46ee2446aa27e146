/* Merc 2, ROM 2.4 and SMAUG: a .are file for each area, in sections, and a list of those files. */
#ifndef LOAM_IMPORT_ARE_H
#define LOAM_IMPORT_ARE_H

#include "parts.h"
#include "programs.h"

#include <inttypes.h>

/* A line of #SPECIALS or of Merc's #MOBPROGS, which may name a mob of a later file. */
typedef struct {
    Origin origin;
    int64_t mob;
    const char *name;
} AreClaim;

typedef struct {
    Lexer lexer;
    DraftArea *area; /* The last that was begun, in this file. */
    ARRAY(AreClaim) specials, program_files;
    json_t *stray_help; /* Of files that have no area. */
} Are;

/* The file's area, which is begun, and named after the file, if it has no heading. */
DraftArea *are_area(Are *are);

/* ---- are_heading.c. Each reads the section whose name was just read. ---- */

void are_read_heading(Are *are);
/* #AREADATA, as online editors write it. */
void are_read_keyed_heading(Are *are);
void are_read_author(Are *are);
void are_read_reset_time(Are *are);

/* ---- are_lists.c ---- */

void are_read_resets(Are *are);
void are_read_shops(Are *are);
/* From the fields of a shop that follow its keeper. */
void are_add_shop(Are *are, int64_t keeper, const Fields *fields, size_t first);
void are_read_specials(Are *are);
void are_read_help(Are *are);
/* Reads lines such as `M 3000 name`, up to an S. False at the end. */
bool are_read_claim(Are *are, AreClaim *claim);

/* ---- Each reads the record whose header was just read. False if nothing came of it. ---- */

bool are_read_room(Are *are);
bool are_read_item(Are *are);
bool are_read_mob(Are *are);
/* Gives SMAUG's item what its line of values leaves to its type. */
void are_settle_smaug_item(DraftRecord *item);

/* ---- fuss.c: SMAUG's keyed records. Each reads what follows its #NAME. ---- */

void fuss_read_room(Are *are);
void fuss_read_item(Are *are);
void fuss_read_mob(Are *are);

#endif
