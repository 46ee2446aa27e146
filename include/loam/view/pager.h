/* Shows a long answer a page at a time. It takes text as view_add_text gives it. */
#ifndef LOAM_VIEW_PAGER_H
#define LOAM_VIEW_PAGER_H

#include "loam/view.h"

/* Idle when zeroed. */
typedef struct {
    Buf text;
    size_t page, rest; /* Where the page that was last shown begins and ends. */
    int rows;
} Pager;

static inline bool pager_is_open(const Pager *pager)
{
    return pager->text.length > 0;
}

/* A place or a map, which begins with a line that is not wrapped, is always shown whole. */
static inline bool pager_suits(const char *message)
{
    return *message != *NO_WRAP && *message != *SIGHTED_ONLY;
}

/* The lines of a page, with its prompt; 0 for no paging. The character may be NULL. */
int pager_length(const Terminal *terminal, const Object *character);
/* If the text from `start` on needs more than a page, leaves the first in `out` and keeps the rest.
 * The pager must be idle. */
void pager_offer(Pager *pager, Buf *out, size_t start, int length);
/* If the line is one of its keys, appends what that shows. Otherwise it closes, and returns false.
 */
bool pager_take_line(Pager *pager, const char *line, Buf *out);
void pager_add_prompt(const Pager *pager, Buf *out);
void pager_close(Pager *pager);

#endif
