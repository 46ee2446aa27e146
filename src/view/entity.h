#ifndef LOAM_VIEW_ENTITY_H
#define LOAM_VIEW_ENTITY_H

#include "loam/base/json.h"
#include "loam/view/realm.h"

Value entity_new_field(const Object *entity, const ShownField *field);
/* Appends `{"id":...`, to be followed by members and closed. */
void entity_open(Buf *out, const Realm *realm, const Object *entity);
void entity_add_field(Buf *out, const Object *entity, const ShownField *field);

/* Appends the entities that might be in a hero's view, going by its reach alone. */
void view_find_candidates(const Realm *realm, const ViewRule *view, const Object *hero,
                          Objects *found);

/* Appends a value as a person would write it, as clean text. */
void view_add_plain(Buf *out, Value value);

#endif
