/* The wording of faults, and the path that says where in a file one is. */
#include "internal.h"

#include "loam/base/json.h"

/* So that a huge name is not repeated in every fault below it. */
static void add_cut(Buf *out, const char *text)
{
    enum { LONGEST_QUOTED = 2 * LONGEST_ID + 1 };
    size_t length = strnlen(text, LONGEST_QUOTED);
    while (((unsigned char)text[length] & 0xc0) == 0x80)
        length--;
    buf_add_bytes(out, text, length);
    if (text[length])
        buf_add(out, "...");
}

size_t area_enter(Loader *loader, const char *name)
{
    size_t mark = loader->path.length;
    if (mark)
        buf_add_char(&loader->path, '.');
    add_cut(&loader->path, *name ? name : "\"\"");
    return mark;
}

size_t area_enter_index(Loader *loader, size_t index)
{
    size_t mark = loader->path.length;
    buf_add_char(&loader->path, '[');
    buf_add_int(&loader->path, (int64_t)index);
    buf_add_char(&loader->path, ']');
    return mark;
}

void area_leave(Loader *loader, size_t mark)
{
    buf_set_length(&loader->path, mark);
}

void area_fault(Loader *loader, bool is_error, const char *format, ...)
{
    if (++*(is_error ? &loader->errors : &loader->warnings) > MOST_FAULTS)
        return;
    Buf line = {0};
    buf_format(&line, "%s: %s%s", loader->file, buf_text(&loader->path),
               loader->path.length ? ": " : "");
    va_list args;
    va_start(args, format);
    buf_vformat(&line, format, args);
    va_end(args);
    (is_error ? faults_error : faults_warning)(loader->faults, "%s", line.data);
    buf_free(&line);
}

/* In JSON's escapes, so that a control code shows. */
void area_add_quoted(Buf *out, const char *text)
{
    Buf cut = {0};
    add_cut(&cut, text);
    json_add_text(out, buf_text(&cut), cut.length);
    buf_free(&cut);
}

void area_add_found(Buf *out, const json_t *json)
{
    if (json_is_string(json)) {
        area_add_quoted(out, json_string_value(json));
    } else if (json_is_object(json) || json_is_array(json)) {
        buf_add(out, json_is_object(json) ? "an object" : "a list");
    } else {
        buf_add(out, json_is_number(json) ? "the number " : "");
        value_add_json(out, value_new_from_json(json));
    }
}
