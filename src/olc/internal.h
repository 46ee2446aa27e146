#ifndef LOAM_OLC_INTERNAL_H
#define LOAM_OLC_INTERNAL_H

#include "loam/area.h"
#include "loam/area/patch.h"
#include "loam/area/revise.h"
#include "loam/base/text.h"
#include "loam/game/command.h"
#include "loam/olc.h"
#include "loam/rules/revise.h"

enum {
    WORD_ROOM = 160, /* For "area:id", and a little more so that a longer one is seen. */
    LONGEST_WORD = 1024
};

struct Olc {
    Game *game;
    Store *store;
    Template *workshop, *entry;
    Schema area_form; /* An area's own fields, and its sections that are lists. */
    ARRAY(FieldSpec) area_fields;
    struct {
        FieldId last_edit, last_num, renames;                /* The workshop's */
        FieldId number, time, line, steps, undone, renaming; /* An entry's */
        FieldId editing, buildwalk;                          /* A character's */
    } field;
    uint64_t drafts_edition;
    bool has_drafts;
};

/* The one object that keeps the counters, and holds the history's entries in order. */
Object *workshop_of(Olc *olc);
const Schema *form_of(const Olc *olc, const Kind *kind);
/* The area that the actor stands in; NULL in a place that no area has now. */
Template *area_here(const Call *call);
/* Makes "area:id" of what was typed, in lower case. Refuses what can be no key of the kind. */
Outcome key_read(Call *call, const Kind *kind, const char *typed, char key[WORD_ROOM]);
/* The first of STEM-1, STEM-2 and so on that this area does not have. */
Outcome key_make_up(Call *call, const Kind *kind, const char *stem, char key[WORD_ROOM]);
/* Takes the actor to a room. */
void builder_go(Call *call, const char *key);
/* Appends a value on one line, cut to about so many bytes. */
void add_briefly(Buf *out, const json_t *value, size_t most);

/* ---- edit.c. An edit replaces parts of areas, whole or not at all. ---- */

typedef struct {
    AreaPart now;
    json_t *before;
    json_t *next_before; /* What followed it then: [section, id]. */
} Part;

/* An area's rule file, as it is to be. An empty text is no file. */
typedef struct {
    char *area, *file;
    Buf text;
} RulePart;

typedef ARRAY(RulePart) RuleParts;

typedef struct {
    Olc *olc;
    ARRAY(Part *) parts;
    json_t *renaming; /* [kind, old key, new key], if it is a renaming. */
    json_t *steps;    /* Once it is made. */
    Faults faults;
    RuleParts rules;
    json_t *rule_steps;
    const RuleRewriting *rewriting; /* If the rules were typed; */
    const char *typed;              /* and as what. */
} Edit;

/* Its `now.json` begins as a copy of the template, or as NULL, and is the caller's to change. */
Part *edit_part(Edit *edit, Kind *kind, const char *key);
/* The part that a template is edited in: its own, or for a spawn its area's. */
Part *edit_part_of(Edit *edit, const Template *template);
/* A new template has what it must have, as far as that can be made up. */
Part *edit_part_made(Edit *edit, const Call *call, Kind *kind, const char *key);
/* Changes the parts as these steps say. False if something is not as a step expects it. */
bool edit_take_steps(Edit *edit, const json_t *steps);
/* Checks the builder's rights, makes the edit in the open transaction, and frees nothing. A refusal
 * has its reason in the reply. */
Outcome edit_make(Edit *edit, Call *call);
/* The same, and then notes it in the history, replies with what changed, and frees the edit. */
Outcome edit_finish(Edit *edit, Call *call, const char *line);
void edit_free(Edit *edit);
/* Frees it too. */
PRINTF_LIKE(3, 4) Outcome edit_refuse(Edit *edit, Call *call, const char *format, ...);

/* ---- history.c ---- */

extern const Command history_commands[];
extern const Schema entry_schema;
/* Appends to `news` what the builder should know, and tells whose work it has replaced. */
void history_note(Edit *edit, Call *call, const char *line, Buf *news);
void history_add_steps(Buf *out, const Olc *olc, const json_t *steps, bool with_before);

/* ---- rights.c ---- */

Template *area_of_key(const World *world, const char *key);
bool may_edit_area(const Object *builder, const Template *area);
Outcome rights_check_area(Call *call, const Template *area);
/* The name that the builder's rules bear, and are confined by; NULL for an admin. */
const char *signature_of(const Object *builder);
/* Before an edit is made, and after it. */
Outcome rights_check_parts(const Edit *edit, Call *call);
Outcome rights_check_reach(const Edit *edit, Call *call, const Templates *touched);
void drafts_guard(Olc *olc);

/* ---- rename.c ---- */

/* Moves what was made from the old template, which is gone, to the new. */
void renaming_follow(Olc *olc, const json_t *renaming);

/* ---- form.c ---- */

/* Where a line that sets nothing has led. */
typedef struct {
    bool changed;
    Buf path;               /* "exits north" */
    const FieldSpec *field; /* The field there; or NULL, at a record, */
    const Schema *schema;   /* which follows this, as the field's record does. */
    json_t *record, *value; /* Borrowed from the part. The value may be NULL. */
} Cursor;

/* Reads "FIELD VALUE" and its kin into a part's JSON. */
Outcome form_apply(Call *call, const Schema *schema, json_t **json, const char *line,
                   Cursor *cursor);

bool form_begins_with_field(const Schema *schema, const char *line);
/* Takes the value. */
void form_set(const Schema *schema, json_t *record, const FieldSpec *field, json_t *value);
/* An object, for a record that may be NULL or be written as its shorthand. */
json_t *form_new_expanded(const Schema *schema, json_t *record);

/* ---- menu.c, text.c ---- */

/* What a character is editing: "kind", "key" and "path"; and "asked" or "text" with "seen". */
json_t *editing_new(const Call *call);
/* Takes it. NULL ends the editing. */
void editing_set(Call *call, json_t *editing);
/* Runs a line of an editor on one template: changes it, or shows or opens what the line names. */
Outcome editor_run(Call *call, Kind *kind, const char *key, const char *line);
/* Sets what `editing` asks for, unless someone else has changed that meanwhile. */
Outcome editing_answer(Call *call, json_t *editing, const char *words, bool is_prose);
/* Goes back to the menu that the field was chosen from, if it was. */
Outcome editing_close_field(Call *call, const json_t *editing);
Outcome menu_take_line(Call *call, const char *line);
/* Takes `editing`. */
Outcome text_open(Call *call, json_t *editing, const char *text);
Outcome text_take_line(Call *call, json_t *editing, const char *line);

/* As the last two, for the vertices of a shape. */
Outcome shape_open(Call *call, json_t *editing, const char *wkt);
Outcome shape_take_line(Call *call, json_t *editing, const char *line);

/* ---- ruledit.c. While rules are typed, `editing` says which as "rules". ---- */

extern const Command rule_commands[];
Outcome ruledit_save(Call *call, json_t *editing, const char *typed);
/* Words the faults of typed rules by the lines that were typed. */
void ruledit_place_faults(Edit *edit);

/* ---- Commands. Their context is the Olc. ---- */

extern const Command editor_commands[], dig_commands[], land_commands[];
/* That of the room, the area or the wilderness where the actor is. Refuses for other kinds. */
Outcome key_here(Call *call, const Kind *kind, char key[WORD_ROOM]);
/* "list", "copy" and the like. With no key, a verb that needs one finds it in the arguments. */
bool manage_knows(const char *verb);
Outcome manage_run(Call *call, Kind *kind, const char *verb, const char *key, const char *args);
/* Makes a room of the tile that way, and goes there. PASSED if there is no bare tile. */
Outcome paint_step(Call *call, Direction direction);
Outcome buildwalk_take_line(Call *call, const char *line);

#define BUILDING "Building"
#define FOR_BUILDERS .role = ROLE_BUILDER, .needs = NEEDS_NOTHING

#endif
