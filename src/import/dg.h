/* From DG scripts to rules. A mob program is first reworded as a DG script.
 *
 * DG has only texts, and rules have types, so each value's type is worked out as it is translated.
 * Whatever cannot be said sets the obstacle; the work then runs on to its end and is thrown away.
 */
#ifndef LOAM_IMPORT_DG_H
#define LOAM_IMPORT_DG_H

#include "script.h"

typedef struct {
    const char *text;     /* With no indent. */
    const char *original; /* As its author wrote it. */
} DgLine;

typedef enum {
    DG_TEXT,
    DG_NUMBER,
    DG_TRUTH,
    DG_SAVED, /* An entity's variable: a text, a number or null. */
    DG_PERSON,
    DG_ITEM,
    DG_ROOM,
} DgType;

/* How tightly an expression of rules holds together. */
typedef enum { RANK_OR, RANK_AND, RANK_NOT, RANK_TEST, RANK_SUM, RANK_PRODUCT, RANK_WHOLE } DgRank;

typedef struct {
    DgType type;
    const char *code;
    DgRank rank;
    const char *literal; /* What it always is, or NULL. */
    const char *entity;  /* Whose name it is, or NULL. */
    bool is_lower;       /* It has no capitals. */
} DgValue;

typedef struct {
    const char *name, *code;
    DgType type;
    const char *literal;
} DgVariable;

/* What `return 0` does in a kind of trigger. */
typedef enum { DG_IGNORES, DG_VETOES, DG_PASSES, DG_CANNOT } DgReturn;

typedef struct {
    Draft *draft;
    Script *script;
    /* The script, in DG's terms. */
    Tags events;
    int64_t figure;
    const char *argument;
    ARRAY(DgLine) lines;
    /* The event being translated. */
    DgReturn returns;
    ARRAY(DgVariable) variables;
    Buf first, body; /* What gives variables their first values, and the rest. */
    size_t line, local_count;
    int depth;
    const char *place; /* The room that %at% has named, as an attribute has it, or NULL. */
    const char *moved; /* Whom the last statement teleported, or NULL. */
    bool waits, detaches, actor_may_be_gone;
    ARRAY(char *) texts;
} Dg;

/* ---- dg.c ---- */

/* The result lasts as long as the translation. */
PRINTF_LIKE(2, 3) const char *dg_format(Dg *dg, const char *format, ...);
const char *dg_copy(Dg *dg, const char *text, size_t length);
/* Sets the obstacle, with the line that is being translated. Returns a harmless value. */
PRINTF_LIKE(2, 3) DgValue dg_refuse(Dg *dg, const char *why, ...);
/* Adds a line of rules. Each %s is an attribute's value, and is escaped as one. */
PRINTF_LIKE(2, 3) void dg_emit(Dg *dg, const char *format, ...);
/* Moves past the next word, and returns it. */
const char *dg_word(Dg *dg, const char **rest);
/* A record, and how the script's area names it. Both refuse one that does not exist. */
const DraftRecord *dg_record(Dg *dg, DraftKind kind, const char *number);
const char *dg_id(Dg *dg, DraftKind kind, const char *number);

/* ---- dg_flow.c ---- */

void dg_translate_lines(Dg *dg);

/* ---- dg_command.c and dg_state.c ---- */

typedef struct {
    const char *name;
    void (*translate)(Dg *dg, const char *rest);
} DgVerb;

/* It ends with a NULL name. */
extern const DgVerb dg_state_verbs[];

void dg_command(Dg *dg, const char *line);
/* Moves past a word, and returns whom or what it names. A plain word is looked for where the
 * script's owner is. */
const char *dg_target(Dg *dg, const char **rest);

/* ---- dg_typed.c ---- */

/* A line that a mob or a player is made to type. */
void dg_type(Dg *dg, const char *who, const char *line);

/* ---- dg_value.c ---- */

DgValue dg_value(DgType type, const char *code);
/* A text in which %variables% are filled in. */
DgValue dg_filled(Dg *dg, const char *text);
DgValue dg_expression(Dg *dg, const char *text);
/* The same text as an attribute has it: markup, with its values in braces. */
const char *dg_message(Dg *dg, const char *text);
/* The same as a line to type, in which a name is the entity that has it. */
const char *dg_typed(Dg *dg, const char *text);
DgValue dg_as(Dg *dg, DgType type, DgValue value);
/* Its code, in brackets if it holds together less than that. */
const char *dg_code(Dg *dg, DgValue value, DgRank least);
const char *dg_quote(Dg *dg, const char *text);

/* ---- dg_variable.c ---- */

/* Makes a name of the event known. */
void dg_know(Dg *dg, const char *name, DgType type, const char *code);
/* What stands between two percent signs. */
DgValue dg_variable(Dg *dg, const char *path);
/* The variable whose name is `index` between these two. */
DgValue dg_look_up(Dg *dg, const char *before, DgValue index, const char *after);
void dg_assign(Dg *dg, const char *name, DgValue value);
/* How rules name an entity's variable. */
const char *dg_saved(Dg *dg, DgValue entity, const char *name);

/* ---- mobprog.c ---- */

/* Fills in the script in DG's terms. */
void mobprog_reword(Dg *dg);

#endif
