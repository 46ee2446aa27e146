/* Where people and things are, and what follows when they move. */
#include "internal.h"

#include "loam/base/text.h"
#include "loam/world/act.h"

#include <ctype.h>

Object *world_room_of(Object *object)
{
    while (object && !object_is(object, &room_schema))
        object = object->holder;
    return object;
}

Template *world_template(const Kind *kind, const char *name, const Template *near)
{
    Buf key = {0};
    if (!strchr(name, ':') && near && near->area)
        buf_format(&key, "%s:", template_key(near->area));
    for (; *name; name++)
        buf_add_char(&key, (char)tolower((unsigned char)*name));
    Template *template = kind_template(kind, buf_text(&key));
    buf_free(&key);
    return template;
}

Template *world_find_room(const World *world, const char *name, const Template *near)
{
    Template *named = world_template(world->rooms, name, near);
    int64_t num;
    if (!named && text_to_int(name, &num))
        array_each (room, &world->rooms->templates)
            if (!(*room)->missing && template_int(*room, F_NUM) == num)
                return *room;
    return named;
}

void world_put(World *world, Object *mover, Object *room)
{
    store_move(world->store, mover, room);
    if (is_player(mover))
        store_set(world->store, mover, F_PLACE, room->template->key);
}

Object *world_make(World *world, Template *template, int64_t count, Object *holder)
{
    Object *thing = store_create(world->store, template, holder);
    if (count > 1 && object_bool(thing, F_STACKS))
        store_set_int(world->store, thing, F_COUNT, count);
    else
        while (--count > 0)
            thing = store_create(world->store, template, holder);
    return thing;
}

Object *world_transfer(World *world, Object *thing, int64_t count, Object *holder)
{
    Store *store = world->store;
    if (object_within(holder, thing))
        return NULL;
    thing = store_split(store, thing, count);
    spawn_release(world, thing);
    store_move(store, thing, holder);
    store_set(store, thing, F_STOCKED, NULL_VALUE);
    store_set(store, thing, F_SLOT, NULL_VALUE);
    if (object_is(holder, &room_schema) && !object_bool(holder, F_STORAGE))
        store_start_timer(store, thing, F_DECAY_AT, world->settings->world.litter);
    else
        store_set(store, thing, F_DECAY_AT, NULL_VALUE);
    return object_bool(thing, F_STACKS) ? store_merge(store, thing) : thing;
}

void world_remove(World *world, Object *thing)
{
    spawn_release(world, thing);
    store_destroy(world->store, thing);
}

void litter_on_timer(void *world, Object *litter)
{
    /* An admin may have moved its row, or a builder made the room safe, since it was dropped. */
    Object *room = litter->holder;
    if (!room || !object_is(room, &room_schema) || object_bool(room, F_STORAGE) ||
        room->template->missing)
        return;
    act(world, "$thing crumbles away.", .thing = litter, .count = object_count(litter),
        .room = room);
    world_remove(world, litter);
}
