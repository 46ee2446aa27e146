/* The editors' menus. A choice in one is only a shorter way to type a one-line form, so it takes
 * effect at once and can be undone. A line that is no choice is an ordinary command. */
#include "internal.h"

#include "loam/game/comfort.h"

enum { MENU_VALUE = 56, COLUMN_WIDTH = 24 };

json_t *editing_new(const Call *call)
{
    const Olc *olc = call->context;
    Value editing = object_get(call->actor, olc->field.editing);
    return editing.type == VALUE_RECORD ? value_to_json(editing) : NULL;
}

void editing_set(Call *call, json_t *editing)
{
    const Olc *olc = call->context;
    Value value = value_new_from_json(editing);
    store_set(call->store, call->actor, olc->field.editing, value);
    value_release(value);
    const char *path = json_text_at(editing, "path");
    char *prompt = json_object_get(editing, "text")
                       ? mem_copy_text("] ")
                       : mem_format("[%s%s%s]%s ", json_text_at(editing, "key"), *path ? " " : "",
                                    path, json_object_get(editing, "asked") ? ":" : "");
    if (editing)
        store_set_text(call->store, call->actor, F_TASK_PROMPT, prompt);
    else
        store_set(call->store, call->actor, F_TASK_PROMPT, NULL_VALUE);
    free(prompt);
    json_decref(editing);
}

static int64_t mark_of(const json_t *value)
{
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    int64_t mark = text ? (int64_t)(hash_bytes(text, strlen(text)) >> 1) : 0;
    free(text);
    return mark;
}

/* ---- Showing ---- */

/* The field of that number, from 1; NULL past the last. */
static const FieldSpec *field_numbered(const Schema *schema, int64_t number)
{
    for (size_t i = 0; i < schema->field_count; i++)
        if (!(schema->fields[i].flags & FIELD_STATE) && --number == 0)
            return &schema->fields[i];
    return NULL;
}

static void add_record_menu(Buf *out, const Schema *schema, const json_t *record)
{
    Buf unset = {0}, spoken = {0};
    const FieldSpec *field;
    for (int number = 1; (field = field_numbered(schema, number)); number++) {
        const json_t *value = json_object_get(record, field->name);
        if (!value) {
            size_t column = unset.length ? strlen(strrchr(unset.data, *SIGHTED_ONLY) + 1) : 0;
            bool wraps = !unset.length || column > 2 * COLUMN_WIDTH;
            buf_format(&unset, "%s%*s%2d) %s", wraps ? "\n" SIGHTED_ONLY : "",
                       wraps ? 0 : (int)(COLUMN_WIDTH - column % COLUMN_WIDTH), "", number,
                       field->name);
            buf_format(&spoken, "%s%d %s", spoken.length ? ", " : "", number, field->name);
            continue;
        }
        buf_format(out, "%2d) %s: ", number, field->name);
        add_briefly(out, value, MENU_VALUE);
        buf_add_char(out, '\n');
    }
    if (unset.length)
        buf_format(out, "Not set:%s\n" SPOKEN_ONLY "%s.\n", unset.data, spoken.data);
    buf_add(out, "Type a number, or a field and its value. ");
    buf_free(&spoken);
    buf_free(&unset);
}

static void add_entries_menu(Buf *out, const FieldSpec *field, json_t *entries)
{
    void *at = json_object_iter(entries);
    for (size_t i = 0; at || i < json_array_size(entries);
         i++, at = json_object_iter_next(entries, at)) {
        buf_format(out, "%2zu) %s%s", i + 1, at ? json_object_iter_key(at) : "", at ? ": " : "");
        add_briefly(out, at ? json_object_iter_value(at) : json_array_get(entries, i), MENU_VALUE);
        buf_add_char(out, '\n');
    }
    buf_format(out, "%s\nType a number; a) adds one; d NUMBER deletes one. ", field->help);
}

static void add_field_help(Buf *out, const FieldSpec *field, const json_t *value)
{
    buf_format(out, "%s: %s\nIt takes ", field->name, field->help);
    field_describe(field, out);
    buf_add(out, value ? ".\nNow: " : ".\nIt is not set.");
    if (value)
        add_briefly(out, value, LONGEST_WORD);
    buf_add_char(out, '\n');
}

static void add_entry_help(Buf *out, const FieldSpec *field)
{
    const FieldSpec *member;
    for (int number = 1; (member = field_numbered(field->members, number)); number++)
        buf_format(out, "%s%s: %s\n", member->name,
                   member->flags & FIELD_REQUIRED ? " (needed)" : "", member->help);
    buf_format(out,
               "Type %sfields and their values, with any text last. An empty line adds nothing.",
               field->type == FIELD_MAP ? "its name, then " : "");
}

static json_t *new_editing(const Kind *kind, const char *key, const char *path)
{
    return json_pack("{ss ss ss}", "kind", kind->schema->name, "key", key, "path", path);
}

static Outcome open_at(Call *call, Kind *kind, const char *key, const Cursor *cursor, bool in_menu)
{
    const FieldSpec *field = cursor->field;
    json_t *editing = new_editing(kind, key, buf_text(&cursor->path));
    Buf *out = reply_begin(call);
    if (field && !field->members) {
        json_object_update_new(
            editing,
            json_pack("{sI sb}", "seen", (json_int_t)mark_of(cursor->value), "menu", in_menu));
        if (field->type == FIELD_PROSE)
            return (field->id == F_SHAPE ? shape_open : text_open)(
                call, editing,
                json_is_string(cursor->value) ? json_string_value(cursor->value) : "");
        add_field_help(out, field, cursor->value);
        if (!in_menu) {
            json_decref(editing);
            return reply_send(call);
        }
        buf_add(out, "Type its new value, \"remove\", or nothing to keep it.");
        json_object_set_new(editing, "asked", json_string(""));
    } else {
        buf_format(out, "Editing %s %s%s%s\n", kind->schema->name, key,
                   cursor->path.length ? ": " : "", buf_text(&cursor->path));
        if (field)
            add_entries_menu(out, field, cursor->value);
        else
            add_record_menu(out, cursor->schema, cursor->value);
        buf_add(out, cursor->path.length ? "q) goes back." : "q) leaves.");
    }
    editing_set(call, editing);
    return reply_send(call);
}

/* ---- Running a line ---- */

static Outcome run_line(Call *call, Kind *kind, const char *key, const char *line, bool in_menu)
{
    Olc *olc = call->context;
    Edit edit = {.olc = olc};
    Cursor cursor = {0};
    Part *part = edit_part_made(&edit, call, kind, key);
    Outcome outcome = form_apply(call, form_of(olc, kind), &part->now.json, line, &cursor);
    bool edits = outcome == DONE && (cursor.changed || !part->before);
    if (outcome == DONE && !edits)
        outcome = open_at(call, kind, key, &cursor, in_menu);
    if (edits) {
        char *noted = mem_format("%s %s%s%s", kind->schema->name, key, *line ? " " : "", line);
        outcome = edit_finish(&edit, call, noted);
        free(noted);
    } else {
        edit_free(&edit);
    }
    buf_free(&cursor.path);
    return edits && outcome == DONE && !cursor.changed ? run_line(call, kind, key, line, in_menu)
                                                       : outcome;
}

Outcome editor_run(Call *call, Kind *kind, const char *key, const char *line)
{
    return run_line(call, kind, key, line, false);
}

/* Where its last name begins, less the space before that. */
static size_t parent_length(const char *path)
{
    size_t length = strlen(path);
    bool quoted = false;
    while (length > 0 && (path[--length] != ' ' || quoted))
        quoted ^= path[length] == '"';
    return length;
}

/* The menu at that path or, where that is gone, the nearest above it. */
static Outcome show_menu(Call *call, Kind *kind, const char *key, const char *path, size_t length)
{
    char *shorter = mem_copy(path, length);
    Outcome outcome = run_line(call, kind, key, shorter, true);
    if (outcome == REFUSED && length > 0)
        outcome = show_menu(call, kind, key, shorter, parent_length(shorter));
    free(shorter);
    return outcome;
}

static Kind *kind_edited(const Call *call, const json_t *editing)
{
    return store_kind(call->store, json_text_at(editing, "kind"));
}

Outcome editing_close_field(Call *call, const json_t *editing)
{
    const char *path = json_text_at(editing, "path");
    editing_set(call, NULL);
    if (!json_bool_at(editing, "menu"))
        return DONE;
    return show_menu(call, kind_edited(call, editing), json_text_at(editing, "key"), path,
                     *json_text_at(editing, "asked") ? strlen(path) : parent_length(path));
}

/* The edit has the part that `cursor` points into. */
static Outcome find(Edit *edit, Call *call, const json_t *editing, Cursor *cursor)
{
    Kind *kind = kind_edited(call, editing);
    Part *part = edit_part(edit, kind, json_text_at(editing, "key"));
    if (!part->now.json) {
        refuse(call, "%s is gone.", part->now.key);
        return REFUSED;
    }
    return form_apply(call, form_of(edit->olc, kind), &part->now.json,
                      json_text_at(editing, "path"), cursor);
}

static Outcome warn_of_change(Call *call, json_t *editing, const json_t *value)
{
    Buf *out = reply_begin(call);
    buf_add(out, "Someone has changed this since you began. It is now: ");
    add_briefly(out, value, LONGEST_WORD);
    buf_add(out, "\nDo that again to replace it with yours.");
    json_object_set_new(editing, "seen", json_integer(mark_of(value)));
    editing_set(call, json_incref(editing));
    return reply_send(call);
}

Outcome editing_answer(Call *call, json_t *editing, const char *words, bool is_prose)
{
    if (json_object_get(editing, "rules"))
        return ruledit_save(call, editing, words);
    Edit edit = {.olc = call->context};
    Cursor cursor = {0};
    const char *key = json_text_at(editing, "key"), *path = json_text_at(editing, "path");
    Kind *kind = kind_edited(call, editing);
    Outcome outcome = find(&edit, call, editing, &cursor);
    bool is_stale = outcome == DONE && json_object_get(editing, "seen") &&
                    mark_of(cursor.value) != json_int_at(editing, "seen");
    bool is_same =
        is_prose && strcmp(words, cursor.value ? json_string_value(cursor.value) : "") == 0;
    Buf line = {0};
    if (is_prose ? !*words : text_equal(words, "remove"))
        buf_format(&line, "remove %s", path);
    else
        buf_format(&line, "%s %s %s", path, is_prose ? "" : json_text_at(editing, "asked"),
                   is_prose ? "..." : words);
    if (is_stale && !is_same) {
        outcome = warn_of_change(call, editing, cursor.value);
    } else if (outcome == DONE && is_prose && *words && !is_same) {
        char *noted = mem_format("%s %s %s", kind->schema->name, key, path);
        form_set(cursor.schema, cursor.record, cursor.field, json_string(words));
        outcome = edit_finish(&edit, call, noted);
        edit = (Edit){0};
        free(noted);
    } else if (outcome == DONE) {
        outcome = is_same ? reply(call, "Nothing has changed.")
                          : run_line(call, kind, key, line.data, true);
    }
    edit_free(&edit);
    buf_free(&cursor.path);
    buf_free(&line);
    return outcome == DONE && (!is_stale || is_same) ? editing_close_field(call, editing) : outcome;
}

/* ---- Choices ---- */

static void add_choice(Buf *line, const Cursor *cursor, int64_t number)
{
    void *at = json_object_iter(cursor->value);
    const FieldSpec *field = cursor->field ? NULL : field_numbered(cursor->schema, number);
    for (int64_t i = 1; at && i != number; i++)
        at = json_object_iter_next(cursor->value, at);
    if (field)
        buf_format(line, " %s", field->name);
    else if (cursor->field && at)
        buf_format(line, " \"%s\"", json_object_iter_key(at));
    else if (cursor->field && number >= 1 && (size_t)number <= json_array_size(cursor->value))
        buf_format(line, " %lld", (long long)number);
    else
        buf_clear(line);
}

static Outcome ask_for_entry(Call *call, json_t *editing, const FieldSpec *field)
{
    add_entry_help(reply_begin(call), field);
    json_object_update_new(
        editing,
        json_pack("{ss sb}", "asked", field->type == FIELD_LIST ? "add" : " ", "menu", true));
    editing_set(call, json_incref(editing));
    return reply_send(call);
}

static Outcome choose(Call *call, json_t *editing, const Cursor *cursor, const char *typed)
{
    char word[WORD_ROOM];
    int64_t number;
    const char *rest = typed, *path = json_text_at(editing, "path"),
               *key = json_text_at(editing, "key");
    Kind *kind = kind_edited(call, editing);
    text_next_word(&rest, word, sizeof word);
    if (cursor->field && text_equal(typed, "a"))
        return ask_for_entry(call, editing, cursor->field);
    bool deletes = cursor->field && text_equal(word, "d") && text_to_int(rest, &number);
    Buf line = {0};
    buf_format(&line, "%s%s", deletes ? "remove " : "", path);
    if (deletes || text_to_int(word, &number)) {
        add_choice(&line, cursor, number);
        if (line.length && !deletes)
            buf_format(&line, " %s", rest);
    } else if (!cursor->field && form_begins_with_field(cursor->schema, typed)) {
        buf_format(&line, " %s", typed);
    } else {
        buf_free(&line);
        return PASSED;
    }
    uint64_t edition = store_edition(call->store);
    Outcome outcome = line.length ? run_line(call, kind, key, line.data + (*line.data == ' '), true)
                                  : refuse(call, "The menu has no such number.");
    buf_free(&line);
    return outcome == DONE && edition != store_edition(call->store)
               ? show_menu(call, kind, key, path, strlen(path))
               : outcome;
}

static Outcome take_choice(Call *call, json_t *editing, const char *line)
{
    const char *path = json_text_at(editing, "path"), *key = json_text_at(editing, "key");
    Kind *kind = kind_edited(call, editing);
    bool leaves = text_equal(line, "q");
    if (!kind_template(kind, key) || (leaves && !*path)) {
        editing_set(call, NULL);
        return leaves ? reply(call, "You leave the editor. All that you changed is saved.")
                      : PASSED;
    }
    if (leaves || !*line)
        return show_menu(call, kind, key, path, leaves ? parent_length(path) : strlen(path));
    Edit edit = {.olc = call->context};
    Cursor cursor = {0};
    Outcome outcome =
        find(&edit, call, editing, &cursor) == DONE ? choose(call, editing, &cursor, line) : PASSED;
    edit_free(&edit);
    buf_free(&cursor.path);
    return outcome;
}

Outcome menu_take_line(Call *call, const char *line)
{
    if (!slots_find(&call->actor->fields, F_TASK_PROMPT))
        return PASSED;
    json_t *editing = editing_new(call);
    Outcome outcome = PASSED;
    if (!editing || !kind_edited(call, editing) || object_int(call->actor, F_RANK) < ROLE_BUILDER ||
        object_int(call->actor, F_FROZEN_UNTIL) > call->game->wall_time)
        editing_set(call, NULL);
    else if (json_object_get(editing, "vertices"))
        outcome = shape_take_line(call, editing, line);
    else if (json_object_get(editing, "text"))
        outcome = text_take_line(call, editing, line);
    else if (!json_object_get(editing, "asked"))
        outcome = take_choice(call, editing, line + strspn(line, " "));
    else if (line[strspn(line, " ")])
        outcome = editing_answer(call, editing, line + strspn(line, " "), false);
    else
        outcome = editing_close_field(call, editing);
    json_decref(editing);
    return outcome;
}
