/* DG triggers and mob programs. Each is kept word for word, and translated whole or not at all. */
#ifndef LOAM_IMPORT_SCRIPT_H
#define LOAM_IMPORT_SCRIPT_H

#include "draft.h"

typedef enum {
    SCRIPT_DG,
    SCRIPT_MOBPROG, /* Merc's and SMAUG's. */
    SCRIPT_ROM,
} ScriptLanguage;

struct Script {
    ScriptLanguage language;
    Origin origin; /* Of the first line of its text. */
    DraftKind kind;
    char *title;    /* How the old builders knew it: `trigger 3017 "Mortal Greet"`. */
    Tags events;    /* In its own language's words. */
    int64_t figure; /* DG's numeric argument. */
    char *argument, *text;
    DraftArea *area;
    ARRAY(DraftRecord *) owners;
    bool is_copied; /* A ROM program, which each attachment has a copy of. */
    Buf obstacle;   /* Why it is not translated, or empty. */
};

/* Takes the title. */
Script *script_new(ScriptLanguage language, DraftKind kind, Origin origin, char *title,
                   const char *argument, const char *text);
void script_free(Script *script);
/* Gives it to an area, which then owns it. */
void script_file(Script *script, DraftArea *area);
/* Files one that records claim by number. It is kept even if the number is taken. */
void script_file_numbered(Draft *draft, Script *script, DraftArea *area, int64_t number);

/* Appends it to `rules` as a q:on for each of its events. False, with its obstacle set and nothing
 * appended, unless all of it can be said. */
bool script_translate(Draft *draft, Script *script, Buf *rules);

#endif
