/* From JSON to values, as a schema directs. What is wrong is reported and left out. */
#include "internal.h"

#include "loam/room.h"

#include <ctype.h>

/* Lends the one copy of a text. */
static Value shared_text(Loader *loader, const char *bytes)
{
    Text *text = map_get(&loader->texts, bytes);
    if (!text) {
        text = value_new_text(bytes).text;
        map_put(&loader->texts, text->bytes, text);
    }
    return (Value){VALUE_TEXT, .text = text};
}

static Value shared_lower(Loader *loader, const char *text)
{
    buf_clear(&loader->scratch);
    text_add_lower(&loader->scratch, text);
    return shared_text(loader, buf_text(&loader->scratch));
}

const char *area_fold(Loader *loader, const char *text)
{
    return value_as_text(shared_lower(loader, text));
}

bool area_is_id(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)text[i]) && text[i] != '-' && text[i] != '_')
            return false;
    return length >= 1 && length <= LONGEST_ID;
}

/* Makes a list or a record of what was pushed since the stack held `base` values. */
static Value pop_sequence(Loader *loader, ValueType type, size_t base)
{
    size_t count = loader->stack.count - base;
    const Value *items = count ? &loader->stack.items[base] : NULL;
    loader->stack.count = base;
    return type == VALUE_LIST ? value_new_list(items, count) : value_new_record(items, count / 2);
}

static uint64_t identity_of(Value value)
{
    return value.type >= VALUE_TEXT ? (uintptr_t)value.text : (uint64_t)value.integer;
}

/* Takes a list or a record, and returns the one that all alike share. Its items are shared
 * already, so they are told apart by their addresses. */
static Value shared_sequence(Loader *loader, Value value)
{
    if (value.type != VALUE_LIST && value.type != VALUE_RECORD)
        return value;
    const List *list = value.list;
    uint64_t hash = value.type;
    for (uint32_t i = 0; i < list->count; i++)
        hash = (hash ^ hash >> 29 ^ identity_of(list->items[i])) * 0x9e3779b97f4a7c15U;
    List *known = map_get_id(&loader->sequences, hash);
    if (!known) {
        map_put_id(&loader->sequences, hash, value_retain(value).list);
        return value;
    }
    bool is_same = known->count == list->count;
    for (uint32_t i = 0; is_same && i < list->count; i++)
        is_same = known->items[i].type == list->items[i].type &&
                  identity_of(known->items[i]) == identity_of(list->items[i]);
    if (!is_same)
        return value;
    value_release(value);
    return value_retain((Value){value.type, .list = known});
}

static void push_member(Loader *loader, Value name, Value value)
{
    if (value.type == VALUE_NULL)
        return;
    array_push(&loader->stack, value_retain(name));
    array_push(&loader->stack, value);
}

static Value new_text(Loader *loader, const char *text)
{
    Buf *plain = &loader->scratch;
    buf_clear(plain);
    while (*text) {
        size_t length = strcspn(text, "\r\t");
        buf_add_bytes(plain, text, length);
        text += length;
        if (*text && strncmp(text, "\r\n", 2) != 0)
            buf_add_char(plain, *text == '\t' ? ' ' : *text);
        text += *text != '\0';
    }
    return value_retain(shared_text(loader, buf_text(plain)));
}

static bool push_words(Loader *loader, const json_t *json)
{
    if (!json_is_string(json))
        return json_is_null(json);
    char *text = mem_copy_text(json_string_value(json)), *rest = text;
    for (const char *word; (word = strsep(&rest, " \t\r\n"));)
        if (*word)
            array_push(&loader->stack, value_retain(shared_lower(loader, word)));
    free(text);
    return true;
}

static Value new_words(Loader *loader, const json_t *json)
{
    size_t base = loader->stack.count;
    bool right = json_is_array(json) || push_words(loader, json);
    for (size_t i = 0; right && i < json_array_size(json); i++)
        right = push_words(loader, json_array_get(json, i));
    Value words = pop_sequence(loader, VALUE_LIST, base);
    if (right)
        return words;
    value_release(words);
    return NULL_VALUE;
}

static Value read_duration(const FieldSpec *field, const char *text)
{
    Millis duration;
    if (text_equal(text, "never"))
        return value_int(0);
    /* "0s" must not pass for "never". */
    return duration_parse(text, &duration) && duration >= field->min ? value_int(duration)
                                                                     : NULL_VALUE;
}

static Value new_reference(Loader *loader, const FieldSpec *field, const char *text)
{
    const char *colon = strchr(text, ':'), *id = colon ? colon + 1 : text;
    int32_t x, y;
    bool is_tile = field->flags & FIELD_TAKES_TILE && tile_key_read(text, &x, &y);
    bool is_id = field->id != F_AT && area_is_id(id, strlen(id));
    if ((!is_id && !is_tile) || (colon && !area_is_id(text, (size_t)(colon - text))))
        return NULL_VALUE;
    buf_clear(&loader->scratch);
    if (!colon) {
        buf_add(&loader->scratch, loader->area_id);
        buf_add_char(&loader->scratch, ':');
    }
    text_add_lower(&loader->scratch, text);
    if (is_tile) {
        buf_set_length(&loader->scratch, strcspn(loader->scratch.data, ":") + 1);
        buf_format(&loader->scratch, "%d,%d", x, y);
    }
    Value key = shared_text(loader, loader->scratch.data);
    if (!kind_template(store_kind(loader->store, field->refers_to), value_as_text(key))) {
        array_push(&loader->pending, (Pending){value_as_text(key), field->refers_to, loader->file,
                                               loader->pending_paths.length});
        buf_add_bytes(&loader->pending_paths, loader->path.data, loader->path.length + 1);
    }
    return value_retain(key);
}

/* [x, y] */
static Value new_tile_reference(Loader *loader, const FieldSpec *field, json_t *json)
{
    json_int_t x, y;
    if (!(field->flags & FIELD_TAKES_TILE) || json_unpack(json, "[II!]", &x, &y) != 0)
        return NULL_VALUE;
    char *text = mem_format("%lld,%lld", x, y);
    Value key = new_reference(loader, field, text);
    free(text);
    return key;
}

static Value new_list(Loader *loader, const Schema *members, const json_t *json)
{
    size_t base = loader->stack.count;
    for (size_t i = 0; i < json_array_size(json); i++) {
        size_t mark = area_enter_index(loader, i);
        Value record = area_new_record(loader, members, json_array_get(json, i), NULL);
        if (record.type != VALUE_NULL)
            array_push(&loader->stack, shared_sequence(loader, record));
        area_leave(loader, mark);
    }
    return pop_sequence(loader, VALUE_LIST, base);
}

static bool is_name(Value name)
{
    const Text *text = name.text;
    return text->length > 0 && text->bytes[0] != ' ' && text->bytes[text->length - 1] != ' ' &&
           text_is_clean(text->bytes, text->length) && !strchr(text->bytes, '\n');
}

static Value new_map(Loader *loader, const Schema *members, json_t *json)
{
    size_t base = loader->stack.count;
    Map seen = {0};
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        if (json_is_null(json_object_iter_value(at)))
            continue;
        size_t mark = area_enter(loader, json_object_iter_key(at));
        Value name = shared_lower(loader, json_object_iter_key(at));
        Value record = area_new_record(loader, members, json_object_iter_value(at), NULL);
        if (!is_name(name)) {
            area_fault(loader, true, "a name must be a line of text, with no space at either end");
            value_release(record);
        } else if (map_get_id(&seen, (uintptr_t)name.text)) {
            area_fault(loader, true, "another name here differs only in letter case");
            value_release(record);
        } else {
            map_put_id(&seen, (uintptr_t)name.text, name.text);
            push_member(loader, name, shared_sequence(loader, record));
        }
        area_leave(loader, mark);
    }
    map_free(&seen);
    return pop_sequence(loader, VALUE_RECORD, base);
}

/* Null if the JSON has not the field's form. */
static Value convert(Loader *loader, const FieldSpec *field, json_t *json)
{
    const char *text = json_string_value(json);
    switch (field->type) {
    case FIELD_BOOL:
        return json_is_boolean(json) ? value_bool(json_is_true(json)) : NULL_VALUE;
    case FIELD_INT:
    case FIELD_TIMER:
        return json_is_integer(json) ? value_int(json_integer_value(json)) : NULL_VALUE;
    case FIELD_TEXT:
    case FIELD_PROSE:
        return text ? new_text(loader, text) : NULL_VALUE;
    case FIELD_WORD:
        return text ? value_retain(shared_lower(loader, text)) : NULL_VALUE;
    case FIELD_WORDS:
        return new_words(loader, json);
    case FIELD_DURATION:
        return text ? read_duration(field, text) : NULL_VALUE;
    case FIELD_REFERENCE:
        return text ? new_reference(loader, field, text) : new_tile_reference(loader, field, json);
    case FIELD_LIST:
        return json_is_array(json) ? new_list(loader, field->members, json) : NULL_VALUE;
    case FIELD_MAP:
        return json_is_object(json) ? new_map(loader, field->members, json) : NULL_VALUE;
    case FIELD_ANY:
        return text ? new_text(loader, text) : value_new_from_json(json);
    }
    return NULL_VALUE;
}

/* Ends the message as a sentence, with the suggestion after it if there is one. */
static void report_near(Loader *loader, bool is_error, const Suggestion *suggestion)
{
    if (suggestion->best)
        buf_add_char(&loader->message, '.');
    suggestion_add(&loader->message, suggestion);
    area_fault(loader, is_error, "%s", loader->message.data);
}

static void report_value(Loader *loader, bool is_error, const FieldSpec *field, const json_t *json)
{
    Buf *message = &loader->message;
    buf_clear(message);
    buf_add(message, is_error ? "must be " : "should be ");
    field_describe(field, message);
    if (field->type == FIELD_REFERENCE && field->id != F_AT)
        buf_add(message, " (\"id\" or \"area:id\" in quotes, each " ID_RULE ")");
    buf_add(message, ", not ");
    area_add_found(message, json);
    Suggestion suggestion = {.typed = json_string_value(json)};
    for (const char *const *choice = field->choices; suggestion.typed && choice && *choice;
         choice++)
        suggestion_offer(&suggestion, *choice);
    report_near(loader, is_error, &suggestion);
}

bool area_was_dropped(const Loader *loader, const char *name)
{
    char *quoted = mem_format("\"%s\"", name);
    bool found = strstr(buf_text(&loader->dropped), quoted) != NULL;
    free(quoted);
    return found;
}

static void note_dropped(Loader *loader, const char *name)
{
    if (!area_was_dropped(loader, name))
        buf_format(&loader->dropped, "\"%s\"", name);
}

static Value new_value(Loader *loader, const FieldSpec *field, json_t *json)
{
    Value value = shared_sequence(loader, convert(loader, field, json));
    buf_clear(&loader->message);
    if (!field_accepts(field, value, &loader->message)) {
        report_value(loader, true, field, json);
        note_dropped(loader, field->name);
        value_release(value);
        return NULL_VALUE;
    }
    if (field->flags & FIELD_OPEN_CHOICES && choice_index(field->choices, value_as_text(value)) < 0)
        report_value(loader, false, field, json);
    return value;
}

static void offer_name(Loader *loader, Suggestion *suggestion, const char *name)
{
    buf_format(&loader->message, " %s,", name);
    suggestion_offer(suggestion, name);
}

/* Returns the name that was likely meant, or NULL. */
static const char *report_unknown(Loader *loader, const Schema *schema, const char *name,
                                  const char *const *others)
{
    Suggestion suggestion = {.typed = name};
    buf_clear(&loader->message);
    buf_format(&loader->message, "unknown field%s; %s fields are", others ? " or section" : "",
               schema->name);
    for (size_t i = 0; i < schema->field_count; i++)
        if (!(schema->fields[i].flags & FIELD_STATE))
            offer_name(loader, &suggestion, schema->fields[i].name);
    for (; others && *others; others++)
        offer_name(loader, &suggestion, *others);
    buf_set_length(&loader->message, loader->message.length - 1);
    report_near(loader, true, &suggestion);
    if (suggestion.best)
        note_dropped(loader, suggestion.best);
    return suggestion.best;
}

typedef ARRAY(const char *) Names;

static bool names_hold(const Names *names, const char *name)
{
    array_each (held, names)
        if (*held == name)
            return true;
    return false;
}

/* A field that was only misspelt has been reported already. */
static void report_missing(Loader *loader, const Schema *schema, const json_t *json,
                           const Names *misspelt)
{
    for (const FieldSpec *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (!(field->flags & FIELD_REQUIRED))
            continue;
        const json_t *given = json_object_get(json, field->name);
        if ((given && !json_is_null(given)) || names_hold(misspelt, field->name))
            continue;
        size_t mark = area_enter(loader, field->name);
        buf_clear(&loader->message);
        field_describe(field, &loader->message);
        area_fault(loader, true, "is missing; it must be %s", loader->message.data);
        note_dropped(loader, field->name);
        area_leave(loader, mark);
    }
}

static void push_members(Loader *loader, const Schema *schema, json_t *json,
                         const char *const *others)
{
    Names misspelt = {0};
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *name = json_object_iter_key(at);
        json_t *given = json_object_iter_value(at);
        if (others && choice_index(others, name) >= 0)
            continue;
        size_t mark = area_enter(loader, name);
        const FieldSpec *field = schema_field(schema, name);
        if (!field)
            array_push(&misspelt, report_unknown(loader, schema, name, others));
        else if (field->flags & FIELD_STATE)
            area_fault(loader, true, "only the running game sets this field; remove it");
        else if (!json_is_null(given))
            push_member(loader, shared_text(loader, name), new_value(loader, field, given));
        area_leave(loader, mark);
    }
    report_missing(loader, schema, json, &misspelt);
    array_free(&misspelt);
}

Value area_new_record(Loader *loader, const Schema *schema, json_t *json, const char *const *others)
{
    if (json_is_null(json))
        return NULL_VALUE;
    if (loader->depth == DEEPEST_RECORD) {
        area_fault(loader, true, "records nest at most %d deep", DEEPEST_RECORD);
        return NULL_VALUE;
    }
    const FieldSpec *shorthand = schema_shorthand(schema);
    if (!json_is_object(json) && !shorthand) {
        buf_clear(&loader->message);
        area_add_found(&loader->message, json);
        area_fault(loader, true, "must be an object of %s fields, not %s", schema->name,
                   loader->message.data);
        return NULL_VALUE;
    }
    size_t base = loader->stack.count;
    loader->depth++;
    if (json_is_object(json))
        push_members(loader, schema, json, others);
    else
        push_member(loader, shared_text(loader, shorthand->name),
                    new_value(loader, shorthand, json));
    loader->depth--;
    return pop_sequence(loader, VALUE_RECORD, base);
}
