#include "loam/store/schema.h"

#include "loam/base/duration.h"
#include "loam/base/text.h"

#include <inttypes.h>

enum { LONGEST_LINE = 1000, LONGEST_PROSE = 64000 };

const FieldSpec *schema_field(const Schema *schema, const char *name)
{
    for (size_t i = 0; i < schema->field_count; i++)
        if (strcmp(schema->fields[i].name, name) == 0)
            return &schema->fields[i];
    return NULL;
}

const FieldSpec *schema_shorthand(const Schema *schema)
{
    for (size_t i = 0; i < schema->field_count; i++)
        if (schema->fields[i].flags & FIELD_SHORTHAND)
            return &schema->fields[i];
    return NULL;
}

int choice_index(const char *const *choices, const char *word)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], word) == 0)
            return i;
    return -1;
}

static bool is_text(Value value, size_t longest, const char *forbidden)
{
    return value.type == VALUE_TEXT && value.text->length <= longest &&
           text_is_clean(value.text->bytes, value.text->length) &&
           !strpbrk(value.text->bytes, forbidden);
}

static bool is_word(Value value)
{
    return is_text(value, LONGEST_LINE, " \n") && value.text->length > 0;
}

static bool has_closed_choices(const FieldSpec *field)
{
    return field->choices && !(field->flags & FIELD_OPEN_CHOICES);
}

static bool suits(const FieldSpec *field, Value value)
{
    switch (field->type) {
    case FIELD_BOOL:
        return value.type == VALUE_BOOL;
    case FIELD_INT:
        return value.type == VALUE_INT && value.integer >= field->min &&
               value.integer <= field->max;
    case FIELD_TEXT:
        return is_text(value, LONGEST_LINE, "\n");
    case FIELD_PROSE:
        return is_text(value, LONGEST_PROSE, "");
    case FIELD_WORD:
        return is_word(value) &&
               (!has_closed_choices(field) || choice_index(field->choices, value.text->bytes) >= 0);
    case FIELD_WORDS:
        for (size_t i = 0; i < value_count(value); i++)
            if (!is_word(value_at(value, i)))
                return false;
        return value.type == VALUE_LIST;
    case FIELD_DURATION:
    case FIELD_TIMER:
        return value.type == VALUE_INT && (value.integer == 0 || value.integer >= field->min);
    case FIELD_REFERENCE:
        return is_word(value);
    case FIELD_LIST:
        return value.type == VALUE_LIST;
    case FIELD_MAP:
        return value.type == VALUE_RECORD;
    case FIELD_ANY:
        return true;
    }
    return false;
}

void field_describe(const FieldSpec *field, Buf *out)
{
    switch (field->type) {
    case FIELD_BOOL:
        buf_add(out, "true or false");
        break;
    case FIELD_INT:
        buf_format(out, "a whole number from %" PRId64 " to %" PRId64, field->min, field->max);
        break;
    case FIELD_TEXT:
        buf_format(out, "a line of text, of at most %d bytes and no control codes", LONGEST_LINE);
        break;
    case FIELD_PROSE:
        buf_format(out, "text, of at most %d bytes and no control codes", LONGEST_PROSE);
        break;
    case FIELD_WORD:
        buf_add(out, !field->choices ? "a word" : has_closed_choices(field) ? "one of" : "a word:");
        for (const char *const *choice = field->choices; choice && *choice; choice++)
            buf_format(out, "%s %s", choice == field->choices ? "" : ",", *choice);
        break;
    case FIELD_WORDS:
        buf_add(out, "a list of words");
        break;
    case FIELD_DURATION:
        buf_add(out, "\"never\" or a duration such as \"30s\", \"5m\" or \"1h\", of at least ");
        duration_add(out, field->min);
        break;
    case FIELD_ANY:
        buf_add(out, "any value");
        break;
    case FIELD_TIMER:
        buf_add(out, "the number of a tick");
        break;
    case FIELD_REFERENCE:
        if (field->id != F_AT)
            buf_format(out, "the id of %s %s%s", strchr("aeiou", *field->refers_to) ? "an" : "a",
                       field->refers_to, field->flags & FIELD_TAKES_TILE ? ", or " : "");
        if (field->flags & FIELD_TAKES_TILE)
            buf_add(out, "a tile, as [x, y] or \"area:x,y\"");
        break;
    case FIELD_LIST:
        buf_format(out, "a list of %s records", field->members->name);
        break;
    case FIELD_MAP:
        buf_format(out, "an object from names to %s records", field->members->name);
        break;
    }
}

bool field_accepts(const FieldSpec *field, Value value, Buf *allowed)
{
    if (suits(field, value))
        return true;
    field_describe(field, allowed);
    return false;
}

void complain(Complaints *complaints, bool is_error, const char *field, const char *format, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    complaints->add(complaints, is_error, field, text.data);
    buf_free(&text);
}
