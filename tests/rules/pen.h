/* A rule world, played with no server. Its map is 100 by 10 tiles, with a wall down column 5 but
 * for the last row, and the areas `west` (1,1), `den` (10,1 to 12,3) and `far` (90,1 to 92,3). */
#ifndef TESTS_RULES_PEN_H
#define TESTS_RULES_PEN_H

#include "town.h"

#include "loam/rules/realm.h"
#include "loam/world/ledger.h"

#define HERO                                                                                       \
    "<q:entity name=`hero` kind=`Hero` per-player=`true` hp=`30`><q:field "                        \
    "name=`note`/></q:entity>"                                                                     \
    "<q:on-join><q:move entity=`{me}` to=`west`/></q:on-join>"

typedef struct {
    Settings *settings;
    Realm *realm;
    Object *ana;
    Buf news; /* Since the last command or wait: each as JSON, a line each. */
    size_t changes;
} Pen;

/* Both take what stands within <q:gameserver> after its q:map, with each ` for a ". It begins on
 * line 1. Ana has joined. */
Pen *pen_new(const char *rules);
const char *pen_faults(const char *rules);
/* The same for a whole file. */
const char *pen_file_faults(const char *file);
void pen_free(Pen *pen);

Object *pen_join(Pen *pen, const char *name);
/* Ana's command, with its arguments as JSON that has ' for ". Returns "", or why it was refused. */
const char *pen_do(Pen *pen, const char *command, const char *args);
void pen_wait(Pen *pen, int ticks);
/* An entity's field as JSON. */
const char *pen_field(Pen *pen, const Object *entity, const char *name);
/* The first entity that was made from a q:entity, or NULL. */
Object *pen_first(Pen *pen, const char *name);
const char *pen_errors(Pen *pen);

/* Each row is an expression, and either its value as JSON or a part of how it fails. */
typedef const char *const Sum[2];
void pen_check_sums(const char *rules, const Sum *sums, size_t count);

#endif
