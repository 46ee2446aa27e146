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
    int64_t number; /* If records claim it by one. */
    char *title;    /* How the old builders knew it: `trigger 3017 "Mortal Greet"`. */
    Tags events;    /* In its own language's words. */
    int64_t figure; /* DG's numeric argument. */
    char *argument, *text;
    DraftArea *area;
    ARRAY(DraftRecord *) owners;
    bool is_copied; /* A ROM program, which each attachment has a copy of. */
    Tags globals;   /* The variables that it keeps for its owner, */
    Tags writes;    /* all that it keeps for anyone, */
    Tags reads;     /* and those of them that its translation reads. */
    bool bars;      /* Its translation may cancel an action. */
    Buf rules;      /* Its translation, which counts only if there is no obstacle. */
    Buf obstacle;
};

/* Takes the title. */
Script *script_new(ScriptLanguage language, DraftKind kind, Origin origin, char *title,
                   const char *argument, const char *text);
void script_free(Script *script);
/* Gives it to an area, which then owns it. */
void script_file(Script *script, DraftArea *area);
/* Files one that records claim by number. It is kept even if the number is taken. */
void script_file_numbered(Draft *draft, Script *script, DraftArea *area, int64_t number);

/* Sets its rules, a q:on for each of its events, or else its obstacle. */
void script_translate(Draft *draft, Script *script);
/* Appends the q:functions that these translations call. */
void script_add_functions(Buf *out, const char *rules);

#endif
