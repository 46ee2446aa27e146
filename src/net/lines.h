/* Makes clean lines of typed bytes. Empty when zeroed. */
#ifndef NET_LINES_H
#define NET_LINES_H

#include "charset.h"

typedef struct {
    Buf clean; /* The start of the line, as UTF-8. */
    Buf typed; /* The rest of it, as it came. */
    bool after_cr, too_long;
} Lines;

typedef enum { LINE_UNFINISHED, LINE_READY, LINE_TOO_LONG } LineState;

/* Takes bytes that hold at most one line ending, at their end. A line that is ready is in
 * `clean`. After any line has ended, call net_lines_next. */
LineState net_lines_take(Lines *lines, Charsets *charsets, Charset charset, const char *bytes,
                         size_t length);
void net_lines_next(Lines *lines);
void net_lines_free(Lines *lines);

#endif
