/* How rooms and what is in them read. Everything is appended as whole lines. */
#ifndef LOAM_GAME_DESCRIBE_H
#define LOAM_GAME_DESCRIBE_H

#include "internal.h"

/* A builder's text. Nothing if it is empty. */
void describe_prose(Buf *out, const char *markup);
/* The items that a holder has and does not wear, alike ones together. With no sight, even the
 * unseen. */
void describe_items(Buf *out, const Object *holder, const Sight *sight);
/* Whether a container is open and, if so, what is in it. */
void describe_container(Buf *out, const Object *container, const Sight *sight);
/* What a close look at it shows. */
void describe_object(Buf *out, const Object *object, const Sight *sight);
/* The same, less its description. */
void describe_particulars(Buf *out, const Object *object, const Sight *sight);
/* What is in a vessel. */
void describe_liquid(Buf *out, const Object *vessel);
/* What it wears and holds, place by place. */
void describe_equipment(Buf *out, const Object *person, const Sight *sight);
/* Its name, as the start of a sentence, and then the rest. */
void describe_subject(Buf *out, const Object *object, const char *rest);
/* "a" or "an". */
const char *article_for(const char *word);

#endif
