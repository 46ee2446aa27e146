/* What a client's terminal names (TTYPE, MTTS) and window size (NAWS) say of it. */
#ifndef NET_TERMINAL_H
#define NET_TERMINAL_H

#include "loam/net.h"

/* How far the asking for names has come. */
typedef struct {
    int count;
    bool done;
    bool charset_agreed; /* That then counts for more than what MTTS says of UTF-8. */
    char last[41];       /* RFC 1091 allows 40 characters. */
} TerminalNames;

/* Returns whether to ask for another name. */
bool net_terminal_take_name(Terminal *terminal, TerminalNames *names, const char *bytes,
                            size_t length);
void net_terminal_take_size(Terminal *terminal, const char *bytes, size_t length);

#endif
