/* The editor of an area's rules, and tracing them. */
#include "internal.h"

#define CHOICES "AREA | room [ID] | item ID | mob ID | region ID | name NAME"

/* ---- Which rules ---- */

typedef struct {
    const Template *area;
    RuleChoice choice;
    char word[WORD_ROOM]; /* The id or the name, as it was typed. */
} Subject;

static Outcome read_area(Call *call, const char *typed, Subject *subject)
{
    char key[WORD_ROOM];
    if (*typed && key_read(call, call->world->areas, typed, key) == REFUSED)
        return REFUSED;
    subject->area = *typed ? kind_template(call->world->areas, key) : area_here(call);
    return subject->area ? DONE
                         : refuse(call, "There is no such area. Say which rules: " CHOICES ".");
}

static Outcome read_name(Call *call, Subject *subject)
{
    char *name = subject->word;
    const char *area = strchr(name, ':') ? strsep(&name, ":") : "";
    subject->choice.name = name;
    return *name ? read_area(call, area, subject) : refuse(call, "Say which name.");
}

static Outcome read_subject(Call *call, const char *line, Subject *subject)
{
    static const char *const owners[] = {"room", "item", "mob", "region", NULL};
    char first[WORD_ROOM], *second = subject->word, key[WORD_ROOM];
    *subject = (Subject){0};
    text_next_word(&line, first, sizeof first);
    text_next_word(&line, second, WORD_ROOM);
    int owner = choice_index(owners, first);
    bool takes_word = owner >= 0 || text_equal(first, "name");
    if (*line || (*second ? !takes_word : takes_word && strcmp(first, "room") != 0))
        return refuse(call, "Say which rules: " CHOICES ".");
    if (owner < 0)
        return *second ? read_name(call, subject) : read_area(call, first, subject);
    const Kind *kind = store_kind(call->store, owners[owner]);
    if ((*second ? key_read(call, kind, second, key) : key_here(call, kind, key)) == REFUSED)
        return REFUSED;
    subject->choice.owner = kind_template(kind, key);
    if (!subject->choice.owner)
        return refuse(call, "There is no %s %s.", owners[owner], key);
    subject->area = subject->choice.owner->area;
    return DONE;
}

/* In words that mean the same wherever the builder stands. */
static char *new_subject_text(const Subject *subject)
{
    const Template *owner = subject->choice.owner;
    if (owner)
        return mem_format("%s %s", owner->schema->name, template_key(owner));
    return subject->choice.name
               ? mem_format("name %s:%s", template_key(subject->area), subject->choice.name)
               : mem_copy_text(template_key(subject->area));
}

/* Appends the rules, and returns a mark that changes when they do. */
static json_int_t add_rules(Buf *out, const Call *call, const Subject *subject)
{
    size_t start = out->length;
    rules_add_spelling(out, call->game->rules, template_key(subject->area), subject->choice);
    return (json_int_t)(hash_bytes(buf_text(out) + start, out->length - start) >> 1);
}

/* ---- Faults, at the lines that were typed ---- */

static void add_typed_line(Buf *out, const char *text, int number)
{
    for (int i = 1; i < number && strchr(text, '\n'); i++)
        text = strchr(text, '\n') + 1;
    text += strspn(text, " ");
    buf_format(out, "Line %d: %.*s\n    ", number, (int)strcspn(text, "\n"), text);
}

static void place_fault(const Edit *edit, const char *file, char **fault)
{
    const RuleRewriting *rewriting = edit->rewriting;
    char *words = *fault + strlen(file);
    long line = text_begins(*fault, file) && *words == ':' ? strtol(words + 1, &words, 10) : 0;
    if (line < 1 || (size_t)line > rewriting->typed_lines.count ||
        !rewriting->typed_lines.items[line - 1])
        return;
    Buf placed = {0};
    add_typed_line(&placed, edit->typed, rewriting->typed_lines.items[line - 1]);
    /* The builders' spelling has no q: before a tag. */
    for (const char *at = words + strlen(": "); *at; at++) {
        at += at[-1] == ' ' && text_begins(at, "q:") && at[2] ? strlen("q:") : 0;
        buf_add_char(&placed, *at);
    }
    free(*fault);
    *fault = placed.data;
}

void ruledit_place_faults(Edit *edit)
{
    array_each (error, &edit->faults.errors)
        place_fault(edit, edit->rules.items[0].file, error);
    array_each (warning, &edit->faults.warnings)
        place_fault(edit, edit->rules.items[0].file, warning);
}

/* ---- Saving ---- */

static Outcome save(Call *call, const Subject *subject, const char *line, const char *typed)
{
    RuleRewriting rewriting = {0};
    Edit edit = {call->context, .rewriting = &rewriting, .typed = typed};
    Outcome outcome = REFUSED;
    if (!rules_rewrite(&rewriting, call->game->rules, template_key(subject->area), subject->choice,
                       typed, signature_of(call->actor))) {
        Buf *out = reply_begin(call);
        buf_add(out, "Nothing was changed:\n  ");
        add_typed_line(out, typed, rewriting.faulty_line);
        buf_format(out, "%s\n", rewriting.fault.data);
    } else if (json_array_size(rewriting.steps) == 0) {
        outcome = reply(call, "Nothing has changed.");
    } else {
        edit_take_steps(&edit, rewriting.steps);
        outcome = edit_finish(&edit, call, line);
    }
    Buf *out = &call->game->reply;
    if (outcome == REFUSED)
        buf_format(out, "%sYour text is kept: /e N TEXT mends a line, and /a abandons it.",
                   out->data[out->length - 1] == '\n' ? "" : "\n");
    rule_rewriting_free(&rewriting);
    return outcome;
}

Outcome ruledit_save(Call *call, json_t *editing, const char *typed)
{
    Subject subject;
    if (read_subject(call, json_text_at(editing, "rules"), &subject) == REFUSED)
        return REFUSED;
    Buf now = {0};
    json_int_t mark = add_rules(&now, call, &subject);
    bool is_stale = mark != json_int_at(editing, "seen");
    Outcome outcome;
    if (is_stale) {
        json_object_set_new(editing, "seen", json_integer(mark));
        editing_set(call, json_incref(editing));
        outcome = reply(call,
                        "Someone has changed these rules since you began. They are now:\n%s"
                        "Save again to replace them with yours.",
                        buf_text(&now));
    } else {
        char *line = mem_format("ruledit %s", json_text_at(editing, "rules"));
        outcome = save(call, &subject, line, typed);
        free(line);
    }
    buf_free(&now);
    return outcome == DONE && !is_stale ? editing_close_field(call, editing) : outcome;
}

/* ---- The commands ---- */

static Outcome open_editor(Call *call, const Subject *subject)
{
    if (rights_check_area(call, subject->area) == REFUSED)
        return REFUSED;
    Buf text = {0};
    json_int_t mark = add_rules(&text, call, subject);
    if (text.length > OLC_LONGEST_TEXT) {
        buf_free(&text);
        return refuse(call, "Those rules are too long for the editor. \"ruledit list\" shows what "
                            "they hold. Choose some: " CHOICES ".");
    }
    if (text.length == 0)
        reply(call, "There are no such rules yet. \"help ruledit\" shows how they are written.");
    else
        buf_set_length(&text, text.length - 1);
    char *words = new_subject_text(subject);
    const Template *named = subject->choice.owner ? subject->choice.owner : subject->area;
    Outcome outcome =
        text_open(call,
                  json_pack("{ss ss ss ss sI}", "kind", area_schema.name, "key",
                            template_key(named), "path", "rules", "rules", words, "seen", mark),
                  buf_text(&text));
    free(words);
    buf_free(&text);
    return outcome;
}

static Outcome ruledit_run(Call *call)
{
    char verb[WORD_ROOM];
    const char *rest = call->args;
    text_next_word(&rest, verb, sizeof verb);
    bool lists = text_equal(verb, "list"), shows = text_equal(verb, "show");
    Subject subject;
    if (read_subject(call, lists || shows ? rest : call->args, &subject) == REFUSED)
        return REFUSED;
    if (!lists && !shows)
        return open_editor(call, &subject);
    Buf *out = reply_begin(call);
    if (lists)
        rules_add_headings(out, call->game->rules, template_key(subject.area));
    else
        add_rules(out, call, &subject);
    return out->length ? reply_send(call) : refuse(call, "There are no such rules.");
}

static Outcome ruletrace_run(Call *call)
{
    Subject subject;
    if (text_equal(call->args, "off")) {
        rules_trace(call->game->rules, call->actor, NULL);
        return reply(call, "You trace no rules.");
    }
    if (read_subject(call, call->args, &subject) == REFUSED)
        return REFUSED;
    if (subject.choice.name)
        return refuse_with_usage(call);
    /* A trace shows what players type and say. */
    if (!may_edit_area(call->actor, subject.area))
        return rights_check_area(call, subject.area);
    const Template *traced = subject.choice.owner ? subject.choice.owner : subject.area;
    rules_trace(call->game->rules, call->actor, traced);
    return reply(call, "You trace the rules of %s. \"ruletrace off\" ends that.",
                 template_key(traced));
}

const Command rule_commands[] = {
    {"ruledit", NULL, "[show | list] [" CHOICES "]", BUILDING,
     "Edits the rules of this area or another; or only those of one template, or of one name. "
     "Each statement has a line, and \"end\" closes a block. A value runs to the next NAME=, and "
     "what is in braces is worked out.\n"
     "Example: ruledit mob miller, and then\n"
     "  on enter\n"
     "    set actor.visits = {(actor.visits or 0) + 1}\n"
     "    if actor.visits == 1\n"
     "      say Welcome, {actor}.\n"
     "    else\n"
     "      echo The miller nods. to={actor}\n"
     "    end\n"
     "  end\n"
     "  /s",
     ruledit_run, FOR_BUILDERS},
    {"ruletrace", NULL, "[AREA | room [ID] | item ID | mob ID | off]", BUILDING,
     "Shows each run of the rules of this area, another, or one template, with all that it does.",
     ruletrace_run, FOR_BUILDERS},
    {0},
};
