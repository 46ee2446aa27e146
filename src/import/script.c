#include "script.h"

#include "loam/base/text.h"

#include <inttypes.h>

Script *script_new(ScriptLanguage language, DraftKind kind, Origin origin, char *title,
                   const char *argument, const char *text)
{
    Script *script = mem_new(sizeof *script);
    Buf clean = {0};
    text_add_clean(&clean, title, strlen(title));
    free(title);
    *script = (Script){language,
                       origin,
                       kind,
                       .title = clean.data,
                       .argument = mem_copy_text(argument),
                       .text = mem_copy_text(text)};
    return script;
}

void script_free(Script *script)
{
    array_free(&script->owners);
    buf_free(&script->events);
    buf_free(&script->globals);
    buf_free(&script->writes);
    buf_free(&script->reads);
    buf_free(&script->rules);
    buf_free(&script->obstacle);
    free(script->title);
    free(script->argument);
    free(script->text);
    free(script);
}

void script_file(Script *script, DraftArea *area)
{
    script->area = area;
    array_push(&area->scripts, script);
}

void script_file_numbered(Draft *draft, Script *script, DraftArea *area, int64_t number)
{
    Map *programs = &draft->programs[script->language == SCRIPT_DG ? DRAFT_ROOM : script->kind];
    script->number = number;
    const Script *first = map_get_id(programs, (uint64_t)number);
    if (first)
        report_fault(&draft->report, "A number is used twice; the later record is left out",
                     script->origin, "%s is also at %s:%zu", script->title, first->origin.file,
                     first->origin.line);
    else
        map_put_id(programs, (uint64_t)number, script);
    script_file(script, area);
}

/* ---- Owners ---- */

/* A ROM program has no event of its own, so there is a script for each way that it is claimed. */
static Script *copy_for(Draft *draft, Map *copies, Script *program, const DraftAttachment *claim)
{
    const char *key =
        draft_take_text(draft, mem_format("%d %" PRId64 " %s %s", program->kind, claim->number,
                                          claim->event, claim->argument));
    Script *copy = map_get(copies, key);
    if (!copy) {
        copy = script_new(SCRIPT_ROM, program->kind, program->origin, mem_copy_text(program->title),
                          claim->argument, program->text);
        tags_add(&copy->events, claim->event);
        script_file(copy, program->area);
        map_put(copies, key, copy);
        program->is_copied = true;
    }
    return copy;
}

static void attach(Draft *draft, Map *copies, DraftRecord *owner, const DraftAttachment *claim)
{
    Script *script = map_get_id(&draft->programs[claim->event ? owner->kind : DRAFT_ROOM],
                                (uint64_t)claim->number);
    if (!script || script->kind != owner->kind) {
        report_fault(&draft->report,
                     script ? "A record claims a script that is for another kind of record"
                            : "A record claims a script that does not exist",
                     claim->origin, "%s %" PRId64 " claims %" PRId64, draft_kind_names[owner->kind],
                     owner->number, claim->number);
        return;
    }
    if (claim->event)
        script = copy_for(draft, copies, script, claim);
    if (script->owners.count == 0 || script->owners.items[script->owners.count - 1] != owner)
        array_push(&script->owners, owner);
}

static void attach_all(Draft *draft)
{
    Map copies = {0};
    array_each (area, &draft->areas)
        for (DraftKind kind = 0; kind < DRAFT_KINDS; kind++)
            array_each (record, &(*area)->records[kind])
                array_each (claim, &(*record)->attachments)
                    attach(draft, &copies, *record, claim);
    map_free(&copies);
}

/* ---- Word for word ---- */

static void add_original(DraftArea *area, const Script *script, DraftRecord *const *owners,
                         size_t count)
{
    Buf *out = &area->originals;
    buf_format(out, "==== %s, from %s:%zu\n", script->title, script->origin.file,
               script->origin.line);
    for (size_t i = 0; i < count; i++)
        buf_format(out, "Owner: %s %" PRId64 ", %s\n", draft_kind_names[owners[i]->kind],
                   owners[i]->number,
                   json_string_value(json_object_get(owners[i]->fields, "name")));
    buf_format(out, "Event: %s\nArgument: %s\n", buf_text(&script->events), script->argument);
    if (script->language == SCRIPT_DG)
        buf_format(out, "Number: %" PRId64 "\n", script->figure);
    if (script->obstacle.length > 0)
        buf_format(out, "Not translated: %s\n", script->obstacle.data);
    else
        buf_format(out, "Translated in %s.q\n", script->area->id);
    size_t length = strlen(script->text);
    buf_format(out, "----\n%s%s\n", script->text,
               length > 0 && script->text[length - 1] != '\n' ? "\n" : "");
}

/* It goes beside each area that has an owner of it. Those of one area lie together. */
static void keep(const Script *script)
{
    DraftRecord *const *owners = script->owners.items;
    if (script->owners.count == 0)
        add_original(script->area, script, NULL, 0);
    for (size_t first = 0, end = 0; first < script->owners.count; first = end) {
        while (end < script->owners.count && owners[end]->area == owners[first]->area)
            end++;
        add_original(owners[first]->area, script, owners + first, end - first);
    }
}

/* ---- Translation ---- */

static void note_variables(Draft *draft, Script *script)
{
    char verb[WORD_SIZE], name[WORD_SIZE];
    for (const char *line = script->text; *(line += strspn(line, " \t\n"));
         line += strcspn(line, "\n")) {
        const char *rest = line;
        if (!text_begins(line, "global ") && !text_begins(line, "remote "))
            continue;
        text_next_word(&rest, verb, sizeof verb);
        text_next_word(&rest, name, sizeof name);
        name[strcspn(name, "\n")] = '\0';
        tags_add(&script->writes, name);
        if (text_equal(verb, "global"))
            tags_add(&script->globals, name);
    }
    for (const char *rest = buf_text(&script->writes); text_next_word(&rest, name, sizeof name);)
        if (!map_get(&draft->saved_variables, name))
            map_put(&draft->saved_variables, draft_take_text(draft, mem_copy_text(name)), script);
}

/* A guard who waits for a variable that no translated script sets would bar the way for ever. */
static void drop_if_orphaned(Script *script, const json_t *lost)
{
    char name[WORD_SIZE];
    for (const char *rest = buf_text(&script->reads);
         script->bars && text_next_word(&rest, name, sizeof name);)
        if (script->obstacle.length == 0 && json_object_get(lost, name))
            buf_format(&script->obstacle,
                       "it bars an action by %s, which an untranslated script sets", name);
}

static void settle(Draft *draft, Script *script)
{
    draft->counts.scripts++;
    if (script->owners.count == 0) {
        buf_add(&script->obstacle, "nothing has it");
        report_gap(&draft->report, "Scripts that nothing has, which are only kept", script->origin,
                   "%s", script->title);
    } else if (script->obstacle.length > 0) {
        report_gap(&draft->report, "Scripts that rules cannot say in full, which are only kept",
                   script->origin, "%s: %s", script->title, script->obstacle.data);
    } else {
        Buf *rules = &script->area->rules;
        buf_add(rules, "\n  <!-- ");
        for (const char *at = script->title; *at; at++)
            if (*at != '-' || at[1] != '-')
                buf_add_char(rules, *at);
        buf_format(rules, " -->\n%s", script->rules.data);
        draft->counts.translated++;
    }
    keep(script);
}

void draft_translate_scripts(Draft *draft)
{
    attach_all(draft);
    ARRAY(Script *) scripts = {0};
    array_each (area, &draft->areas)
        array_each (script, &(*area)->scripts)
            if (!(*script)->is_copied)
                array_push(&scripts, *script);
    array_each (script, &scripts)
        if ((*script)->language == SCRIPT_DG)
            note_variables(draft, *script);

    json_t *lost = json_object();
    char name[WORD_SIZE];
    array_each (script, &scripts) {
        if ((*script)->owners.count > 0)
            script_translate(draft, *script);
        const char *rest = (*script)->obstacle.length > 0 ? buf_text(&(*script)->writes) : "";
        while (text_next_word(&rest, name, sizeof name))
            json_object_set_new(lost, name, json_true());
    }
    array_each (script, &scripts) {
        drop_if_orphaned(*script, lost);
        settle(draft, *script);
    }
    json_decref(lost);
    array_free(&scripts);
}
