/* Writes JSON straight into a buffer, for the paths that run with every command. All reading,
 * and writing where speed does not matter, is jansson's. */
#ifndef LOAM_BASE_JSON_H
#define LOAM_BASE_JSON_H

#include "loam/base/buf.h"

/* Appends UTF-8 text as a quoted string. */
void json_add_text(Buf *out, const char *text, size_t length);
/* Appends a comma, unless an object or an array has just been opened. */
void json_add_comma(Buf *out);
/* Appends `"key":`, after a comma if one is due. */
void json_add_key(Buf *out, const char *key);
void json_add_text_member(Buf *out, const char *key, const char *text);
void json_add_int_member(Buf *out, const char *key, int64_t number);

#endif
