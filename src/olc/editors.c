/* The editors' commands. All are one editor, on different kinds. */
#include "internal.h"

static const char *const kinds[] = {"room",  "item", "mob",    "area", "shop",
                                    "quest", "help", "region", "path", "wilderness"};

Outcome key_here(Call *call, const Kind *kind, char key[WORD_ROOM])
{
    const Template *here = call->room->template;
    if (kind->schema == &room_schema && here->schema == &room_schema)
        return key_read(call, kind, template_key(here), key);
    if ((kind->schema == &area_schema || kind->schema->single) && area_here(call))
        return key_read(call, kind, template_key(area_here(call)), key);
    return refuse(
        call,
        "Say which %s, by its id. A new id makes a new one, and \"list\" shows those of this area.",
        kind->schema->name);
}

static Outcome edit_kind(Call *call, Kind *kind, const char *line)
{
    char word[WORD_ROOM], key[WORD_ROOM];
    const char *rest = line;
    text_next_word(&rest, word, sizeof word);
    if (manage_knows(word))
        return manage_run(call, kind, word, NULL, rest);
    bool may_be_here =
        kind->schema == &room_schema || kind->schema == &area_schema || kind->schema->single;
    if (!*word || (may_be_here && form_begins_with_field(form_of(call->context, kind), line)))
        return key_here(call, kind, key) == DONE ? editor_run(call, kind, key, line) : REFUSED;
    if (key_read(call, kind, word, key) == REFUSED)
        return REFUSED;
    line = rest;
    text_next_word(&rest, word, sizeof word);
    return manage_knows(word) && !form_begins_with_field(kind->schema, line)
               ? manage_run(call, kind, word, key, rest)
               : editor_run(call, kind, key, line);
}

static Outcome editor_of_kind(Call *call)
{
    return edit_kind(call, store_kind(call->store, kinds[call->command->variant]), call->args);
}

static Outcome any_editor(Call *call)
{
    char word[WORD_ROOM];
    const char *rest = call->args;
    text_next_word(&rest, word, sizeof word);
    Buf *out = reply_begin(call);
    buf_add(out, "Say what to edit: area");
    Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(call->store, i)); i++) {
        const Schema *schema = kind->schema;
        bool has_own_entries = schema->section && !schema->derive_id;
        if ((has_own_entries || schema == &area_schema) &&
            (text_equal(word, schema->name) ||
             (has_own_entries && text_equal(word, schema->section))))
            return edit_kind(call, kind, rest);
        if (has_own_entries)
            buf_format(out, ", %s", schema->name);
    }
    buf_add_char(out, '.');
    return REFUSED;
}

#define FORMS "ID [FIELD [VALUE]]"
#define SEE " See \"help building\"."

const Command editor_commands[] = {
    {"redit", NULL, "[ID] [FIELD [VALUE]]", BUILDING,
     "Edits the room that you are in, or another." SEE
     "\nExamples: redit, redit name The Chandlery, redit description",
     editor_of_kind, 0, FOR_BUILDERS},
    {"oedit", NULL, FORMS, BUILDING,
     "Edits or makes an item." SEE "\nExample: oedit pearl name a black pearl", editor_of_kind, 1,
     FOR_BUILDERS},
    {"medit", NULL, FORMS, BUILDING, "Edits or makes a mob." SEE "\nExample: medit gull level 3",
     editor_of_kind, 2, FOR_BUILDERS},
    {"zedit", NULL, "[ID] [FIELD [VALUE]]", BUILDING,
     "Edits this area and its spawns, or edits or makes another." SEE
     "\nExamples: zedit mill name Alder Mill, zedit spawns add mob gull count 2",
     editor_of_kind, 3, FOR_BUILDERS},
    {"sedit", NULL, FORMS, BUILDING,
     "Edits or makes a shop." SEE "\nExamples: sedit stall keeper nan, sedit stall sells add bread",
     editor_of_kind, 4, FOR_BUILDERS},
    {"qedit", NULL, FORMS, BUILDING,
     "Edits or makes a quest." SEE "\nExample: qedit rats giver miller", editor_of_kind, 5,
     FOR_BUILDERS},
    {"hedit", NULL, FORMS, BUILDING,
     "Edits or makes a topic of help." SEE "\nExample: hedit tides description", editor_of_kind, 6,
     FOR_BUILDERS},
    {"regedit", NULL, FORMS, BUILDING,
     "Edits or makes a region of this area's wilderness." SEE
     "\nExample: regedit mere shape POLYGON((0 0, 9 0, 9 9, 0 0))",
     editor_of_kind, 7, FOR_BUILDERS},
    {"pathedit", NULL, FORMS, BUILDING,
     "Edits or makes a road or a river." SEE "\nExample: pathedit lane shape LINESTRING(0 0, 9 0)",
     editor_of_kind, 8, FOR_BUILDERS},
    {"wedit", NULL, "[AREA] [FIELD [VALUE]]", BUILDING,
     "Edits the parameters and glyphs of an area's wilderness, or gives it one." SEE
     "\nExample: wedit size 512",
     editor_of_kind, 9, FOR_BUILDERS},
    {"edit", NULL, "KIND " FORMS, BUILDING,
     "Edits anything that an area can hold, such as a race, a spell or a social. By itself it "
     "lists the kinds." SEE "\nExamples: edit spell list all, edit race elf",
     any_editor, FOR_BUILDERS},
    {0},
};
