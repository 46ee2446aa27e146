#include "loam/base/json.h"

/* How many bytes at the start need no escape. */
static size_t plain_length(const char *text, size_t length)
{
    const uint64_t each = 0x0101010101010101;
    size_t at = 0;
    /* Eight at a time: only an ASCII byte below what is taken from it gains the high bit. */
    for (uint64_t bytes; at + sizeof bytes <= length; at += sizeof bytes) {
        memcpy(&bytes, text + at, sizeof bytes);
        if (((bytes - each * ' ') | ((bytes ^ each * '"') - each) |
             ((bytes ^ each * '\\') - each)) &
            ~bytes & each * 0x80)
            break;
    }
    while (at < length && (unsigned char)text[at] >= ' ' && text[at] != '"' && text[at] != '\\')
        at++;
    return at;
}

void json_add_text(Buf *out, const char *text, size_t length)
{
    buf_add_char(out, '"');
    for (size_t at = 0; at < length; at++) {
        size_t plain = plain_length(text + at, length - at);
        buf_add_bytes(out, text + at, plain);
        if ((at += plain) == length)
            break;
        if (text[at] == '\n')
            buf_add(out, "\\n");
        else
            buf_format(out, text[at] < ' ' ? "\\u%04x" : "\\%c", text[at]);
    }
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
