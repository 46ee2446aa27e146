/* A circular list whose links live inside its members, so that joining and leaving cost nothing. */
#ifndef NET_LIST_H
#define NET_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* A member's link is zero while it is in no list. */
typedef struct Link {
    struct Link *next, *previous;
} Link;

static inline void list_init(Link *list)
{
    list->next = list->previous = list;
}

static inline bool list_is_empty(const Link *list)
{
    return list->next == list;
}

static inline void list_leave(Link *link)
{
    if (!link->next)
        return;
    link->next->previous = link->previous;
    link->previous->next = link->next;
    *link = (Link){0};
}

/* Joins at the end. A link that is already in a list keeps its place. */
static inline void list_join(Link *list, Link *link)
{
    if (link->next)
        return;
    *link = (Link){list, list->previous};
    list->previous->next = link;
    list->previous = link;
}

/* Takes out the first link. The list must not be empty. */
static inline Link *list_pop(Link *list)
{
    Link *first = list->next;
    list->next = first->next;
    list->next->previous = list;
    *first = (Link){0};
    return first;
}

#endif
