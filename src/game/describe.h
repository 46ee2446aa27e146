/* How rooms and what is in them read. Everything is appended as whole lines. */
#ifndef LOAM_GAME_DESCRIBE_H
#define LOAM_GAME_DESCRIBE_H

#include "internal.h"

/* A builder's text. Nothing if it is empty. */
void describe_prose(Buf *out, const char *markup);
/* The items that a holder has and does not wear, alike ones together. */
void describe_items(Buf *out, const Object *holder);
/* Whether a container is open and, if so, what is in it. */
void describe_container(Buf *out, const Object *container);
/* What a close look at it shows. */
void describe_object(Buf *out, const Object *object);

#endif
