/* The layout of an area file. */
#include "loam/area.h"
#include "loam/base/json.h"

enum { INDENT = 2, LONGEST_ONE_LINE_LIST = 72 };

static void add_json(Buf *out, json_t *json, int depth);

static void start_line(Buf *out, int depth)
{
    buf_add_char(out, '\n');
    for (int i = 0; i < INDENT * depth; i++)
        buf_add_char(out, ' ');
}

/* Adds nothing, and returns false, unless the list is short and holds no list or object. */
static bool add_on_one_line(Buf *out, const json_t *list)
{
    size_t start = out->length;
    buf_add_char(out, '[');
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        bool nests = json_is_object(item) || json_is_array(item);
        if (!nests) {
            buf_add(out, i ? ", " : "");
            add_json(out, item, 0);
        }
        if (nests || out->length - start >= LONGEST_ONE_LINE_LIST) {
            buf_set_length(out, start);
            return false;
        }
    }
    buf_add_char(out, ']');
    return true;
}

static void add_list(Buf *out, const json_t *list, int depth)
{
    buf_add_char(out, '[');
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_add_comma(out);
        start_line(out, depth + 1);
        add_json(out, json_array_get(list, i), depth + 1);
    }
    start_line(out, depth);
    buf_add_char(out, ']');
}

static void add_object(Buf *out, json_t *object, int depth)
{
    buf_add_char(out, '{');
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_add_comma(out);
        start_line(out, depth + 1);
        json_add_text(out, json_object_iter_key(at), json_object_iter_key_len(at));
        buf_add(out, ": ");
        add_json(out, json_object_iter_value(at), depth + 1);
    }
    if (json_object_size(object) > 0)
        start_line(out, depth);
    buf_add_char(out, '}');
}

static void add_json(Buf *out, json_t *json, int depth)
{
    if (json_is_object(json))
        add_object(out, json, depth);
    else if (json_is_string(json))
        json_add_text(out, json_string_value(json), json_string_length(json));
    else if (!json_is_array(json))
        value_add_json(out, value_new_from_json(json));
    else if (!add_on_one_line(out, json))
        add_list(out, json, depth);
}

void area_format(Buf *out, const json_t *area)
{
    add_json(out, (json_t *)area, 0);
    buf_add_char(out, '\n');
}
