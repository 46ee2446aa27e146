/* What each player of a rule world sees: as changes, tick by tick, for a program, and as a drawn
 * map for a terminal. No private field leaves here but to its own player. */
#ifndef LOAM_VIEW_REALM_H
#define LOAM_VIEW_REALM_H

#include "loam/rules/realm.h"

typedef struct Views Views;
typedef struct Viewer Viewer;

/* Listens to the store from now on, so free it after the last commit. */
Views *views_new(Realm *realm);
void views_free(Views *views);

/* Its first frame has all that it sees. The hero must be in the world until it is removed. */
Viewer *views_add(Views *views, Object *hero, void *owner);
void views_remove(Views *views, Viewer *viewer);

/* Each goes out with the viewer's next frame. */
void viewer_ack(Viewer *viewer, int64_t seq);
void viewer_refuse(Viewer *viewer, int64_t seq, const char *name, const char *reason);
void viewer_hear(Viewer *viewer, const Buf *news_json);

/* Outside a transaction, at the end of a tick: makes the "tick" frame of each viewer that has
 * something to hear or, with `even_empty`, of all. */
typedef void FrameReady(void *owner, const Buf *frame);
void views_send(Views *views, bool even_empty, FrameReady *ready);

/* Appends it as a JSON object, with its private fields or without. */
void view_add_entity(Buf *out, const Realm *realm, const Object *entity, bool private);

/* The two below append a message's lines. Call them outside a transaction. */
void view_add_surroundings(Buf *out, Realm *realm, Object *hero, bool with_map);
void view_add_own_fields(Buf *out, const Realm *realm, const Object *hero);

/* Appends an EVENT_NEWS as a line for a text player, in either kind of world. */
void view_add_news(Buf *out, Value news);

#endif
