/* The one-line form of every editor: a way down through fields, and then a value.
 *
 *     name The Quay                exits north door locked       remove exits north
 *     spawns add mob gull count 2  extras.2.description Faded.   spawns remove 3
 *
 * It only spells the JSON. Whether that is right is for the reader of area files to say. */
#include "internal.h"

typedef struct {
    Call *call;
    const char *rest;
    bool removes;
    Cursor *cursor;
} Form;

static bool at_end(const Form *form)
{
    return !*form->rest;
}

/* Names end at a space or a dot. One with either in it goes in quotes. */
static void take_name(Form *form, char name[WORD_ROOM])
{
    const char *closing = *form->rest == '"' ? strchr(form->rest + 1, '"') : NULL;
    const char *start = form->rest + (closing != NULL);
    size_t length = closing ? (size_t)(closing - start) : strcspn(start, " .");
    Buf lower = {0};
    char *typed = mem_copy(start, length < WORD_ROOM / 2 ? length : WORD_ROOM / 2);
    text_add_lower(&lower, typed);
    *name = '\0';
    strncat(name, buf_text(&lower), WORD_ROOM - 1);
    buf_free(&lower);
    free(typed);
    form->rest = start + length + (closing != NULL);
    form->rest += *form->rest == '.';
    form->rest += strspn(form->rest, " ");
}

static bool take_keyword(Form *form, const char *keyword)
{
    char name[WORD_ROOM];
    Form ahead = *form;
    take_name(&ahead, name);
    if (strcmp(name, keyword) != 0)
        return false;
    *form = ahead;
    return true;
}

static const FieldSpec *field_named(const Schema *schema, const char *name)
{
    const FieldSpec *field = schema_field(schema, name);
    return field && !(field->flags & FIELD_STATE) ? field : NULL;
}

bool form_begins_with_field(const Schema *schema, const char *line)
{
    char name[WORD_ROOM];
    take_name(&(Form){.rest = line}, name);
    return field_named(schema, name) || strcmp(name, "remove") == 0;
}

/* ---- Values ---- */

static json_t *new_prose(const char *typed)
{
    Buf text = {0};
    for (const char *mark; (mark = strstr(typed, "\\n")); typed = mark + 2)
        buf_format(&text, "%.*s\n", (int)(mark - typed), typed);
    buf_add(&text, typed);
    json_t *json = json_string(buf_text(&text));
    buf_free(&text);
    return json;
}

static json_t *new_word(const Form *form, const FieldSpec *field, const char *word)
{
    static const char *const truths[] = {"no", "yes", "off", "on", "false", "true"};
    int64_t number;
    for (size_t i = 0; field->type == FIELD_BOOL && i < COUNT_OF(truths); i++)
        if (text_equal(word, truths[i]))
            return json_boolean(i % 2);
    if (field->type == FIELD_INT && text_to_int(word, &number))
        return json_integer(number);
    if (field->type != FIELD_REFERENCE || !text_equal(word, "here"))
        return json_string(word);
    Value key = world_new_room_key(form->call->room);
    json_t *json = value_to_json(key);
    value_release(key);
    return json;
}

/* A text takes the rest of the line. Words do too, but in an entry they stop at its next field. */
static json_t *take_value(Form *form, const Schema *schema, const FieldSpec *field, bool is_entry)
{
    char word[LONGEST_WORD];
    const char *all = form->rest;
    if (field->type == FIELD_TEXT || field->type == FIELD_PROSE || field->type == FIELD_ANY) {
        form->rest = "";
        json_t *json = field->type == FIELD_ANY ? json_loads(all, JSON_DECODE_ANY, NULL) : NULL;
        return json ? json : field->type == FIELD_PROSE ? new_prose(all) : json_string(all);
    }
    text_next_word(&form->rest, word, sizeof word);
    if (field->type != FIELD_WORDS)
        return new_word(form, field, word);
    json_t *words = json_pack("[s]", word);
    while (!(is_entry && form_begins_with_field(schema, form->rest)) &&
           text_next_word(&form->rest, word, sizeof word))
        json_array_append_new(words, json_string(word));
    return words;
}

static bool is_section(const FieldSpec *field)
{
    return field && field->members && field->members->derive_id;
}

/* A new field goes where the schema has it, among those that are there, and before any section. */
void form_set(const Schema *schema, json_t *record, const FieldSpec *field, json_t *value)
{
    const char *next = NULL;
    for (void *at = json_object_iter(record); at && !next && !is_section(field);
         at = json_object_iter_next(record, at)) {
        const FieldSpec *other = schema_field(schema, json_object_iter_key(at));
        if (other ? other > field : json_is_true(json_object_iter_value(at)))
            next = json_object_iter_key(at);
    }
    json_object_insert(record, field->name, value, next);
}

json_t *form_new_expanded(const Schema *schema, json_t *record)
{
    const FieldSpec *shorthand = schema_shorthand(schema);
    if (json_is_object(record))
        return json_incref(record);
    return record && shorthand ? json_pack("{sO}", shorthand->name, record) : json_object();
}

/* ---- The way down ---- */

static Outcome arrive(Form *form, const Schema *schema, const FieldSpec *field, json_t *record)
{
    Cursor *cursor = form->cursor;
    if (cursor->changed)
        return field ? refuse(form->call, "Give %s a value.", field->name) : DONE;
    cursor->schema = schema;
    cursor->field = field;
    cursor->record = record;
    cursor->value = field ? json_object_get(record, field->name) : record;
    return DONE;
}

static void descend(Form *form, const char *name)
{
    Buf *path = &form->cursor->path;
    buf_format(path, strpbrk(name, " .") ? "%s\"%s\"" : "%s%s", path->length ? " " : "", name);
}

static Outcome take_record(Form *form, const Schema *schema, json_t *record, bool is_entry);

static Outcome add_entry(Form *form, const FieldSpec *field, json_t *list)
{
    json_t *entry = json_object();
    json_array_append_new(list, entry);
    if (at_end(form))
        return refuse(form->call, "Say what to add, as fields and their values.");
    Outcome outcome = take_record(form, field->members, entry, true);
    const FieldSpec *place = field->members->derive_id ? schema_field(field->members, "in") : NULL;
    if (place && !json_object_get(entry, place->name))
        form_set(field->members, entry, place, new_word(form, place, "here"));
    return outcome;
}

/* An exit is found by any spelling of its direction, and a new one gets the long one. */
static const char *name_in_map(const FieldSpec *field, json_t *map, const char *name)
{
    Direction direction =
        field->id == F_EXITS || field->id == F_WALLS ? direction_named(name) : NO_DIRECTION;
    if (direction == NO_DIRECTION)
        return name;
    return json_object_get(map, directions[direction].short_name) ? directions[direction].short_name
                                                                  : directions[direction].name;
}

static Outcome take_entry(Form *form, const FieldSpec *field, json_t *holder)
{
    char typed[WORD_ROOM];
    int64_t number = 0;
    bool is_list = field->type == FIELD_LIST;
    if (is_list && !form->removes && take_keyword(form, "add"))
        return add_entry(form, field, holder);
    take_name(form, typed);
    const char *name = is_list ? typed : name_in_map(field, holder, typed);
    size_t index = is_list && text_to_int(typed, &number) ? (size_t)number - 1 : SIZE_MAX;
    json_t *entry = is_list ? json_array_get(holder, index) : json_object_get(holder, name);
    if (!entry && is_list)
        return refuse(form->call,
                      "After %s comes \"add\" or the number of an entry, of which there are %zu.",
                      field->name, json_array_size(holder));
    if (!entry && (form->removes || at_end(form)))
        return refuse(form->call, "There is no \"%s\" among the %s.", name, field->name);
    if (form->removes && at_end(form)) {
        form->cursor->changed =
            is_list ? !json_array_remove(holder, index) : !json_object_del(holder, name);
        return DONE;
    }
    descend(form, name);
    entry = form_new_expanded(field->members, entry);
    if (is_list)
        json_array_set_new(holder, index, entry);
    else
        json_object_set_new(holder, name, entry);
    return take_record(form, field->members, entry, true);
}

static Outcome refuse_unknown(Form *form, const Schema *schema, const char *name)
{
    Suggestion suggestion = {.typed = name};
    Buf *out = reply_begin(form->call);
    buf_format(out, "There is no field \"%s\". The %s fields are:", name, schema->name);
    for (const FieldSpec *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (field->flags & FIELD_STATE)
            continue;
        buf_format(out, " %s", field->name);
        suggestion_offer(&suggestion, field->name);
    }
    buf_add_char(out, '.');
    suggestion_add(out, &suggestion);
    return REFUSED;
}

static Outcome take_record(Form *form, const Schema *schema, json_t *record, bool is_entry)
{
    for (bool is_first = true; !at_end(form); is_first = false) {
        char name[WORD_ROOM];
        form->removes |= take_keyword(form, "remove");
        const FieldSpec *field =
            is_first && !form->removes && !form_begins_with_field(schema, form->rest)
                ? schema_shorthand(schema)
                : NULL;
        if (!field) {
            take_name(form, name);
            if (!(field = field_named(schema, name)))
                return refuse_unknown(form, schema, name);
        }
        json_t *value = json_object_get(record, field->name);
        form->removes |= field->members && take_keyword(form, "remove");
        if (form->removes && (at_end(form) || !field->members)) {
            json_object_del(record, field->name);
            form->cursor->changed = true;
            return at_end(form) ? DONE : refuse(form->call, "Nothing may follow what is removed.");
        }
        descend(form, field->name);
        if (at_end(form))
            return arrive(form, schema, field, record);
        if (field->members) {
            if (!value)
                form_set(schema, record, field,
                         value = field->type == FIELD_LIST ? json_array() : json_object());
            return take_entry(form, field, value);
        }
        form_set(schema, record, field, take_value(form, schema, field, is_entry));
        form->cursor->changed = true;
    }
    return arrive(form, schema, NULL, record);
}

Outcome form_apply(Call *call, const Schema *schema, json_t **json, const char *line,
                   Cursor *cursor)
{
    json_t *record = form_new_expanded(schema, *json);
    json_decref(*json);
    *json = record;
    return take_record(&(Form){call, line + strspn(line, " "), .cursor = cursor}, schema, record,
                       false);
}
