/* Writes JSON straight into a buffer, for the paths that run with every command. All parsing,
 * and writing where speed does not matter, is jansson's. */
#ifndef LOAM_BASE_JSON_H
#define LOAM_BASE_JSON_H

#include "loam/base/buf.h"

#include <jansson.h>

/* Appends UTF-8 text as a quoted string. */
void json_add_text(Buf *out, const char *text, size_t length);
/* Appends a comma, unless an object or an array has just been opened. */
void json_add_comma(Buf *out);
/* Appends `"key":`, after a comma if one is due. */
void json_add_key(Buf *out, const char *key);
void json_add_text_member(Buf *out, const char *key, const char *text);
void json_add_int_member(Buf *out, const char *key, int64_t number);

/* An object's member; or 0, false or "" if it has none of that type. */
static inline int64_t json_int_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline bool json_bool_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static inline const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

#endif
