#include "lines.h"

#include "queue.h"

#include "loam/base/text.h"
#include "loam/net.h"

enum { DELETE = 127 };

static bool is_ending(char byte)
{
    return byte == '\r' || byte == '\n';
}

static void add_typed(Lines *lines, const char *bytes, size_t length)
{
    if (lines->clean.length + lines->typed.length + length > LONGEST_INPUT_LINE)
        lines->too_long = true;
    else
        buf_add_bytes(&lines->typed, bytes, length);
}

static void clean_typed(Lines *lines, Charsets *charsets, Charset charset)
{
    size_t length = lines->typed.length;
    const char *text = net_charset_decode(charsets, charset, buf_text(&lines->typed), &length);
    text_add_clean(&lines->clean, text, length);
    buf_clear(&lines->typed);
    lines->too_long |= lines->clean.length > LONGEST_INPUT_LINE;
}

static void erase_character(Buf *text)
{
    size_t length = text->length;
    while (length && (text->data[--length] & 0xc0) == 0x80)
        continue;
    buf_set_length(text, length);
}

LineState net_lines_take(Lines *lines, Charsets *charsets, Charset charset, const char *bytes,
                         size_t length)
{
    const char *end = bytes + length;
    if (lines->after_cr && (*bytes == '\n' || *bytes == '\0'))
        bytes++;
    lines->after_cr = end[-1] == '\r';
    bool ended = bytes < end && is_ending(end[-1]);
    while (bytes < end && is_ending(end[-1]))
        end--;

    while (bytes < end && !lines->too_long) {
        const char *run = bytes;
        while (bytes < end && *bytes != '\b' && *bytes != DELETE)
            bytes++;
        add_typed(lines, run, (size_t)(bytes - run));
        if (bytes < end) {
            /* Cleaning comes first, so that what goes is a character that the player can see. */
            clean_typed(lines, charsets, charset);
            erase_character(&lines->clean);
            bytes++;
        }
    }
    if (!ended)
        return LINE_UNFINISHED;
    clean_typed(lines, charsets, charset);
    return lines->too_long ? LINE_TOO_LONG : LINE_READY;
}

void net_lines_next(Lines *lines)
{
    buf_clear(&lines->clean);
    shrink_if_idle(&lines->clean);
    shrink_if_idle(&lines->typed);
    lines->too_long = false;
}

void net_lines_free(Lines *lines)
{
    buf_free(&lines->clean);
    buf_free(&lines->typed);
}
