/* Keeps the area files up with the edits, and takes in files that were changed by hand.
 *
 * An edit is journaled as *patches*, one for each file that it touches, in the same frame as the
 * command. A patch is an object, and stays until its file has it.
 *
 * A file is known by an id: its area's or, for that area's rules, "AREA.q". */
#ifndef LOAM_SERVER_SCRIBE_H
#define LOAM_SERVER_SCRIBE_H

#include "internal.h"

#include "loam/area/save.h"
#include "loam/rules/revise.h"

extern const Schema patch_schema;

/* In the boot's transaction, before the world is booted: makes the edits that no file has yet. */
void scribe_catch_up(Server *server);
/* These do nothing in a rule world. */
bool scribe_open(Server *server, Buf *error);
/* While the journal is open: writes what it can, and waits for that. */
void scribe_finish(Server *server);
void scribe_close(Server *server);
/* After each input: journals its edits. */
void scribe_take_edits(Server *server);
/* With the chores. */
void scribe_tick(Server *server);
bool scribe_is_busy(const Server *server);

/* `done` is called once, later. `builder` is 0 for the admin at the console. */
typedef void Reloaded(void *context, bool done, const char *text);
void scribe_reload(Server *server, ObjectId builder, Reloaded *done, void *context);

/* ---- For the files behind this header ---- */

typedef struct Reload Reload;

struct Scribe {
    Worker *worker;
    ARRAY(Value) edits;    /* Those of the input that is being applied. */
    ARRAY(Reload *) asked; /* They wait until no save is under way. */
    bool busy;
    bool has_news; /* There are patches that have not been tried. */
    bool failing;
    Millis retry_at;
};

#define RULES_ID "%s.q"

/* The area, if the id is that of a rule file; otherwise NULL. */
char *scribe_new_ruled_area(const char *id);
/* Makes up a path for an area that has had none. It lasts until the next call. */
AreaFile *scribe_file_of(Server *server, const char *area_id);
/* An area's patches, or with NULL all, oldest first. */
Objects scribe_patches(const Server *server, const char *area_id);
/* Has the worker write the area as the game has it, beside its file, and appends that path. */
void scribe_keep_copy(Server *server, const char *area_id, Buf *path);
void scribe_begin_reload(Server *server, Reload *reload);
void scribe_add_command(Server *server);

#endif
