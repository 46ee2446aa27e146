/* The history of edits, and undoing them. Its entries are saved objects, like any others. */
#include "internal.h"

#include <time.h>

enum {
    KEPT_ENTRIES = 10000,
    SHOWN_ENTRIES = 15,
    SHOWN_STEPS = 6,
    SHOWN_BYTES = 60,
    WHOLE_VALUE = 64000,
    RECENT_ENTRIES = 200, /* Among so many of the last hour, another's work is worth a word. */
};

static const FieldSpec entry_fields[] = {
    {F_NAME, "name", FIELD_TEXT, .help = "Who made the edit."},
    {0, "edit_number", FIELD_INT, .max = INT64_MAX, .help = "What builders know it by."},
    {0, "edited_at", FIELD_INT, .max = INT64_MAX, .help = "In Unix time."},
    {0, "edit_line", FIELD_ANY, .help = "What was typed."},
    {0, "edit_steps", FIELD_ANY, .help = "What it changed, as the text of a patch."},
    {0, "undone", FIELD_ANY, .help = "While it is: the last edit's number then, and a count."},
    {0, "renaming", FIELD_ANY, .help = "A kind, its old key and its new."},
};

const Schema entry_schema = {"edit", SCHEMA_FIELDS(entry_fields), .lasting = true};

static void add_path(Buf *out, const json_t *step)
{
    const json_t *path = json_object_get(step, "path"), *name;
    buf_add(out, json_text_at(step, "area"));
    for (size_t i = 0; (name = json_array_get(path, i)); i++)
        if (json_is_string(name))
            buf_format(out, " %s", json_string_value(name));
        else
            buf_format(out, " %lld", json_integer_value(name) + 1);
}

static void add_lines(Buf *out, char sign, const char *at, const char *end, size_t most)
{
    for (size_t count = 0; at < end; at = strchr(at, '\n') + 1) {
        if (most < WHOLE_VALUE && count++ == SHOWN_STEPS) {
            buf_format(out, "      %c ...\n", sign);
            return;
        }
        buf_format(out, "      %c %.*s\n", sign, (int)strcspn(at, "\n"), at);
    }
}

/* The lines of a rule that differ, in the builders' spelling. */
static void add_rule_step(Buf *out, const Olc *olc, const json_t *step, size_t most)
{
    Buf before = {0}, after = {0};
    rules_add_spelling_of_part(&before, olc->game->rules, json_text_at(step, "before"));
    rules_add_spelling_of_part(&after, olc->game->rules, json_text_at(step, "after"));
    const char *old = buf_text(&before), *new = buf_text(&after);
    size_t head = 0, tail = 0,
           shorter = before.length < after.length ? before.length : after.length;
    for (size_t i = 0; i < shorter && old[i] == new[i]; i++)
        head = old[i] == '\n' ? i + 1 : head;
    for (size_t i = 1;
         i <= shorter - head + (head > 0) && old[before.length - i] == new[after.length - i]; i++)
        tail = old[before.length - i] == '\n' ? i - 1 : tail;
    add_path(out, step);
    buf_add(out, !after.length ? ": removed\n" : before.length ? ": changed\n" : ": added\n");
    add_lines(out, '-', old + head, old + before.length - tail, most);
    add_lines(out, '+', new + head, new + after.length - tail, most);
    buf_free(&before);
    buf_free(&after);
}

static void add_step(Buf *out, const Olc *olc, const json_t *step, bool with_before, size_t most)
{
    if (rule_step_is(step)) {
        add_rule_step(out, olc, step, most);
        return;
    }
    const json_t *before = json_object_get(step, "before"), *after = json_object_get(step, "after");
    add_path(out, step);
    buf_add(out, !after ? ": removed" : before ? ":" : ": added");
    if (before && (with_before || !after)) {
        buf_add_char(out, ' ');
        add_briefly(out, before, most);
        buf_add(out, after ? " ->" : "");
    }
    if (after) {
        buf_add_char(out, ' ');
        add_briefly(out, after, most);
    }
    buf_add_char(out, '\n');
}

void history_add_steps(Buf *out, const Olc *olc, const json_t *steps, bool with_before)
{
    size_t count = json_array_size(steps);
    for (size_t i = 0; i < count && i < SHOWN_STEPS; i++) {
        buf_add(out, with_before ? "    " : "");
        add_step(out, olc, json_array_get(steps, i), with_before, SHOWN_BYTES);
    }
    if (count > SHOWN_STEPS)
        buf_format(out, "%sand %zu more changes.\n", with_before ? "    " : "",
                   count - SHOWN_STEPS);
}

static json_t *new_steps(const Olc *olc, const Object *entry)
{
    return json_loads(object_text(entry, olc->field.steps), 0, NULL);
}

static Object *newest(const Olc *olc)
{
    return olc->workshop->first_instance ? olc->workshop->first_instance->last : NULL;
}

static bool is_own(const Object *entry, const Object *builder)
{
    return strcmp(object_text(entry, F_NAME), object_text(builder, F_NAME)) == 0;
}

static bool is_undone(const Olc *olc, const Object *entry)
{
    return object_get(entry, olc->field.undone).type != VALUE_NULL;
}

/* The last recent entry that changed this very place; or NULL. */
static const Object *last_at(const Olc *olc, const json_t *step)
{
    char *path = json_dumps(json_object_get(step, "path"), JSON_COMPACT);
    char *mark = mem_format("{\"area\":\"%s\",\"path\":%s", json_text_at(step, "area"), path);
    const Object *entry = newest(olc);
    for (int left = RECENT_ENTRIES;
         entry && (is_undone(olc, entry) || !strstr(object_text(entry, olc->field.steps), mark));)
        entry = --left ? entry->previous : NULL;
    free(mark);
    free(path);
    return entry && olc->game->wall_time - object_int(entry, olc->field.time) < HOUR / SECOND
               ? entry
               : NULL;
}

static void tell_of_overwriting(const Olc *olc, Call *call, const json_t *step, Buf *news)
{
    const Object *entry = json_object_get(step, "before") ? last_at(olc, step) : NULL;
    if (!entry || is_own(entry, call->actor))
        return;
    buf_format(news, "That replaces what %s has just written: ", object_text(entry, F_NAME));
    add_briefly(news, json_object_get(step, rule_step_is(step) ? "path" : "before"), SHOWN_BYTES);
    buf_add(news, "\n\"undo\" brings it back.\n");
    Object *other = world_player_named(call->world, object_text(entry, F_NAME));
    Buf *out = reply_begin(call);
    buf_format(out, "%s has changed what you wrote. ", object_text(call->actor, F_NAME));
    add_step(out, olc, step, true, SHOWN_BYTES);
    if (other)
        store_send(call->store, other, out);
}

void history_note(Edit *edit, Call *call, const char *line, Buf *news)
{
    Olc *olc = edit->olc;
    Store *store = olc->store;
    for (size_t i = 0; i < json_array_size(edit->steps) && i < SHOWN_STEPS; i++)
        tell_of_overwriting(olc, call, json_array_get(edit->steps, i), news);
    Object *workshop = workshop_of(olc), *entry = store_create(store, olc->entry, workshop);
    int64_t number = object_int(workshop, olc->field.last_edit) + 1;
    char *steps = json_dumps(edit->steps, JSON_COMPACT);
    Value renaming = value_new_from_json(edit->renaming);
    store_set_int(store, workshop, olc->field.last_edit, number);
    store_set(store, entry, F_NAME, object_get(call->actor, F_NAME));
    store_set_int(store, entry, olc->field.number, number);
    store_set_int(store, entry, olc->field.time, olc->game->wall_time);
    store_set_text(store, entry, olc->field.line, line);
    store_set_text(store, entry, olc->field.steps, steps);
    store_set(store, entry, olc->field.renaming, renaming);
    value_release(renaming);
    free(steps);
    if (olc->entry->instance_count > KEPT_ENTRIES)
        store_destroy(store, workshop->first);
}

/* ---- Undoing ---- */

static Object *entry_numbered(const Olc *olc, const char *typed)
{
    int64_t number;
    Object *entry = text_to_int(typed + (*typed == '#'), &number) ? newest(olc) : NULL;
    while (entry && object_int(entry, olc->field.number) != number)
        entry = entry->previous;
    return entry;
}

static Object *last_done(const Olc *olc, const Object *builder)
{
    Object *entry = newest(olc);
    while (entry && (!is_own(entry, builder) || is_undone(olc, entry)))
        entry = entry->previous;
    return entry;
}

static int64_t undone_part(const Olc *olc, const Object *entry, size_t index)
{
    Value undone = object_get(entry, olc->field.undone);
    return value_count(undone) == 2 ? value_as_int(value_at(undone, index)) : 0;
}

/* The builder's that was undone last; or NULL, also if they have made an edit since. */
static Object *last_undone(const Olc *olc, const Object *builder)
{
    Object *best = NULL;
    int64_t latest_edit = 0;
    for (Object *entry = newest(olc); entry; entry = entry->previous) {
        if (!is_own(entry, builder))
            continue;
        latest_edit = max_int(latest_edit, object_int(entry, olc->field.number));
        if (undone_part(olc, entry, 0) >= latest_edit &&
            (!best || undone_part(olc, entry, 1) > undone_part(olc, best, 1)))
            best = entry;
    }
    return best;
}

static void mark_undone(Olc *olc, Object *entry, const Object *builder)
{
    const Object *before = last_undone(olc, builder);
    Value parts[] = {object_get(workshop_of(olc), olc->field.last_edit),
                     value_int(before ? undone_part(olc, before, 1) + 1 : 1)};
    Value undone = value_new_list(parts, COUNT_OF(parts));
    store_set(olc->store, entry, olc->field.undone, undone);
    value_release(undone);
}

static json_t *new_inverse(const json_t *steps)
{
    json_t *inverse = json_array();
    for (size_t i = json_array_size(steps); i-- > 0;)
        json_array_append_new(inverse, patch_new_inverse(json_array_get(steps, i)));
    return inverse;
}

static Outcome replay(Call *call, Object *entry, bool backwards)
{
    Olc *olc = call->context;
    long long number = object_int(entry, olc->field.number);
    json_t *forwards = new_steps(olc, entry);
    json_t *steps = backwards ? new_inverse(forwards) : json_incref(forwards);
    Value renaming = object_get(entry, olc->field.renaming);
    Edit edit = {.olc = olc};
    if (value_count(renaming) == 3)
        edit.renaming = json_pack("[sss]", value_as_text(value_at(renaming, 0)),
                                  value_as_text(value_at(renaming, 1 + backwards)),
                                  value_as_text(value_at(renaming, 2 - backwards)));
    Outcome outcome = edit_take_steps(&edit, steps)
                          ? edit_make(&edit, call)
                          : refuse(call,
                                   "Someone has changed that since edit %lld, so it stays as "
                                   "it is. See \"history\".",
                                   number);
    if (outcome == DONE) {
        if (backwards)
            mark_undone(olc, entry, call->actor);
        else
            store_set(olc->store, entry, olc->field.undone, NULL_VALUE);
        Buf *out = reply_begin(call);
        buf_format(out, "%s edit %lld: %s\n", backwards ? "Undid" : "Redid", number,
                   object_text(entry, olc->field.line));
        history_add_steps(out, olc, edit.steps, false);
        reply_send(call);
    }
    edit_free(&edit);
    json_decref(steps);
    json_decref(forwards);
    return outcome;
}

static Outcome undo_run(Call *call)
{
    Olc *olc = call->context;
    bool backwards = call->command->variant;
    Object *entry = *call->args ? entry_numbered(olc, call->args)
                                : (backwards ? last_done : last_undone)(olc, call->actor);
    if (!entry && *call->args)
        return refuse(call, "The history has no edit of that number.");
    if (!entry)
        return refuse(call, "You have nothing to %s.", call->command->name);
    if (is_undone(olc, entry) == backwards)
        return refuse(call,
                      backwards ? "That edit is undone already." : "That edit is not undone.");
    return replay(call, entry, backwards);
}

/* ---- Showing it ---- */

static void add_entry(Buf *out, const Olc *olc, const Object *entry, bool in_full)
{
    char when[32];
    struct tm parts;
    time_t made = (time_t)object_int(entry, olc->field.time);
    strftime(when, sizeof when, "%F %H:%M UTC", gmtime_r(&made, &parts));
    json_t *steps = new_steps(olc, entry), *line = json_string(object_text(entry, olc->field.line));
    buf_format(out, "%lld. %s, %s%s: ", (long long)object_int(entry, olc->field.number),
               object_text(entry, F_NAME), when, is_undone(olc, entry) ? " (undone)" : "");
    add_briefly(out, line, in_full ? WHOLE_VALUE : SHOWN_BYTES);
    buf_add_char(out, '\n');
    for (size_t i = 0; in_full && i < json_array_size(steps); i++)
        add_step(out, olc, json_array_get(steps, i), true, WHOLE_VALUE);
    if (!in_full)
        history_add_steps(out, olc, steps, true);
    json_decref(steps);
    json_decref(line);
}

static Outcome history_run(Call *call)
{
    const Olc *olc = call->context;
    const Object *numbered = entry_numbered(olc, call->args), *found[SHOWN_ENTRIES];
    size_t count = 0;
    for (const Object *entry = numbered ? NULL : newest(olc); entry && count < SHOWN_ENTRIES;
         entry = entry->previous)
        if (text_equal(object_text(entry, F_NAME), call->args) ||
            strcasestr(object_text(entry, olc->field.steps), call->args))
            found[count++] = entry;
    if (!numbered && count == 0)
        return refuse(call, *call->args ? "No edit matches that." : "Nothing has been edited yet.");
    Buf *out = reply_begin(call);
    if (numbered)
        add_entry(out, olc, numbered, true);
    while (count > 0)
        add_entry(out, olc, found[--count], false);
    return reply_send(call);
}

const Command history_commands[] = {
    {"undo", NULL, "[NUMBER]", BUILDING,
     "Takes back your last edit, or the one of that number in the history. It refuses if someone "
     "has changed the same thing since.",
     undo_run, true, FOR_BUILDERS, .in_full = true},
    {"redo", NULL, "[NUMBER]", BUILDING, "Makes again the edit that you undid last, or that one.",
     undo_run, false, FOR_BUILDERS, .in_full = true},
    {"history", NULL, "[NUMBER | BUILDER | WORDS]", BUILDING,
     "Lists the last edits: who made each and when, with what was there before and after. A number "
     "shows one in full.",
     history_run, FOR_BUILDERS},
    {0},
};
