/* The "tiles" message: the ground that a page draws. It has only what is in view, and after the
 * first only what has changed. */
#ifndef LOAM_VIEW_OUTLOOK_H
#define LOAM_VIEW_OUTLOOK_H

#include "loam/game.h"
#include "loam/rules/realm.h"

/* What one client has been told. */
typedef struct Outlook Outlook;

Outlook *outlook_new(void);
/* Accepts NULL. */
void outlook_free(Outlook *outlook);

/* Each writes a message into an empty buffer, or returns false if there is nothing new. Outside a
 * transaction. */
bool outlook_add_wild(Buf *out, Outlook *outlook, Game *game, const Object *viewer);
bool outlook_add_tiled(Buf *out, Outlook *outlook, const Realm *realm, const Object *hero);

#endif
