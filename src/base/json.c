#include "loam/base/json.h"

void json_add_text(Buf *out, const char *text, size_t length)
{
    buf_add_char(out, '"');
    size_t start = 0;
    for (size_t at = 0; at < length; at++) {
        unsigned char byte = (unsigned char)text[at];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        buf_add_bytes(out, text + start, at - start);
        start = at + 1;
        if (byte == '\n')
            buf_add(out, "\\n");
        else
            buf_format(out, byte < ' ' ? "\\u%04x" : "\\%c", byte);
    }
    buf_add_bytes(out, text + start, length - start);
    buf_add_char(out, '"');
}

void json_add_comma(Buf *out)
{
    if (out->length && out->data[out->length - 1] != '{' && out->data[out->length - 1] != '[')
        buf_add_char(out, ',');
}

void json_add_key(Buf *out, const char *key)
{
    json_add_comma(out);
    json_add_text(out, key, strlen(key));
    buf_add_char(out, ':');
}

void json_add_text_member(Buf *out, const char *key, const char *text)
{
    json_add_key(out, key);
    json_add_text(out, text, strlen(text));
}

void json_add_int_member(Buf *out, const char *key, int64_t number)
{
    json_add_key(out, key);
    buf_add_int(out, number);
}
