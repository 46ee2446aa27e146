#include "home.h"

#include <ctype.h>

char *home_find(const char *root, const char *within)
{
    size_t length = strlen(root), tail = strlen(within) + 1;
    if (length <= tail || root[length - tail] != '/' ||
        strcmp(root + length - tail + 1, within) != 0)
        return NULL;
    return mem_copy(root, length - tail);
}

void home_read_start(Lexer *lexer, const char *home, const char *file, const char *name)
{
    if (lexer->draft->start || !lexer_open(lexer, home, file, false))
        return;
    array_each (line, &lexer->source.lines) {
        const char *at = strstr(*line, name);
        if (!at)
            continue;
        at += strlen(name);
        at += strspn(at, " \t=");
        int64_t number = isdigit((unsigned char)*at) ? strtoll(at, NULL, 10) : NO_NUMBER;
        if (!lexer->draft->start && draft_find(lexer->draft, DRAFT_ROOM, number))
            lexer->draft->start = number;
    }
    lexer_close(lexer);
}
