/* Online creation: the commands with which builders change areas from inside the game. It is part
 * of the deterministic core. It changes templates, and leaves the files to whoever hears of that.
 */
#ifndef LOAM_OLC_H
#define LOAM_OLC_H

#include "loam/base/faults.h"
#include "loam/game.h"

typedef struct Olc Olc;

enum {
    EVENT_EDIT = GAME_EVENTS_END, /* News. `detail` is the text of its steps: see area/patch.h. */
    EVENT_COMPOSE, /* The actor's text editor has opened. `detail` has a "title" and a "text". */
    OLC_EVENTS_END
};

enum { OLC_LONGEST_TEXT = 64000 };

/* Defines its kinds and adds its commands. Outside a transaction. */
Olc *olc_new(Game *game);
/* After game_free. Accepts NULL. */
void olc_free(Olc *olc);

/* Whether the character is in the editor of long texts. */
bool olc_is_writing(const Olc *olc, const Object *character);
/* In a transaction: replaces what is in that editor, if it is open, with clean lines. */
void olc_replace_text(Olc *olc, Object *character, const char *text);

/* These three need a transaction. One that adds an error changes nothing. */

/* Before game_join: brings the character up to date with what has been renamed, and keeps it
 * out of a draft. */
void olc_prepare_character(Olc *olc, Object *character, Role role);
/* Before the boot: takes the steps of edits that their files do not have yet. */
bool olc_catch_up(Olc *olc, const json_t *steps, Faults *faults);
/* Replaces whole areas, for a builder or, with NULL, for the admin at the console. Each of `areas`
 * has an "id" and a "file", and unless that is gone its "json". A rule file has instead
 * "rules_of", which is its area's id, and its "text". */
bool olc_reload(Olc *olc, const Object *builder, const json_t *areas, Faults *faults);

#endif
