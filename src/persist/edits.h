/* What an admin changes with sqlite3: how it is noticed, and how it meets the journal. */
#ifndef LOAM_PERSIST_EDITS_H
#define LOAM_PERSIST_EDITS_H

#include "effects.h"
#include "sql.h"

#include "loam/base/faults.h"

void edits_make_triggers(Sql *sql);
void edits_drop_triggers(Sql *sql);

/* At boot, after the fold: what the game changes from now on overwrites none of these edits, but
 * follows from them. Returns whether there are any. */
bool edits_mark_loaded(Sql *sql);
void edits_forget_loaded(Sql *sql);
/* Whether there is an edit that the game has not seen. */
bool edits_are_new(Sql *sql);

/* The three below are for a fold, before it writes the row. */

/* Notes each edit that the effect will overwrite. */
void edits_note_overwritten(Sql *sql, const Effect *effect, Faults *notes);
/* Gives another id to any row that has this one, and notes that. */
void edits_free_id(Sql *sql, ObjectId id, Faults *notes);
/* Gives another name to any row but `id` that has this one, and notes that. */
void edits_free_name(Sql *sql, const Table *table, ObjectId id, const char *name, Faults *notes);

#endif
